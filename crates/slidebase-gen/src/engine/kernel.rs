//! One book at one level, page by page. Everything is inlined into each instruction set's entry point.

use super::layer::NO_REST;
use super::lists::List;
use super::merge::{ANY_WORDS, Merger, SCRATCH_PAGES, Scratch};
use super::plane::Plane;
use super::pool::Buffer;
use super::program::Programs;
use super::pulls::{Pull, Pulls, Way};
use super::set::{Address, Page, Set, SetWriter, flip_all};
use super::sizes::Sizes;

/// What the kernel reads and writes.
pub(super) struct Task<'a, 'p, 's> {
    pub(super) sizes: &'a Sizes,
    pub(super) programs: &'a Programs,
    pub(super) pulls: &'a Pulls<'a>,
    /// The book's set of two levels ago, if it is recorded.
    pub(super) before: Set<'a>,
    pub(super) directions: &'a mut [Plane<'p>],
    /// The distance plane that this level flips.
    pub(super) distance: Option<&'a mut Plane<'p>>,
    pub(super) set: &'a mut SetWriter<'s>,
}

/// Writes the task's set and planes, and returns the crossings that it counted. `twister` makes the twist of
/// a number ready for the processor. Pages of labels are worked on in `spare` buffers.
#[inline(always)]
pub(super) fn run<A: Fn(u64) -> u64>(task: Task, spare: &mut [Buffer], twister: impl Fn(u32) -> A) -> u64 {
    if let Ok(spare) = <&mut [Buffer; SCRATCH_PAGES]>::try_from(spare) {
        let sizes = task.sizes;
        let scratch = spare.each_mut().map(|buffer| {
            buffer[sizes.used_words..sizes.page_words].fill(0);
            &mut buffer[..sizes.page_words]
        });
        return run_sized::<ANY_WORDS, A>(task, scratch, twister);
    }
    // With the page's size a constant, every loop over it is unrolled into whole vectors.
    match task.sizes.page_words {
        1 => run_on_stack::<1, A>(task, twister),
        6 => run_on_stack::<6, A>(task, twister),
        42 => run_on_stack::<42, A>(task, twister),
        _ => run_on_stack::<336, A>(task, twister),
    }
}

#[inline(always)]
fn run_on_stack<const WORDS: usize, A: Fn(u64) -> u64>(task: Task, twister: impl Fn(u32) -> A) -> u64 {
    let mut scratch = Aligned([[0; WORDS]; SCRATCH_PAGES]);
    run_sized::<WORDS, A>(task, scratch.0.each_mut().map(|page| &mut page[..]), twister)
}

#[inline(always)]
fn run_sized<const WORDS: usize, A: Fn(u64) -> u64>(
    mut task: Task,
    [own_scratch, scratch @ ..]: [&mut [u64]; SCRATCH_PAGES],
    twister: impl Fn(u32) -> A,
) -> u64 {
    let task = &mut task;
    let mut scratch: Scratch = scratch;
    let mut merger = Merger::<WORDS, _>::new(task.sizes, task.programs, twister, &task.pulls.merged);
    let mut list =
        List::new(task.programs, if task.sizes.list_limit > 0 { task.sizes.page_words } else { 0 });
    let mut later = &task.pulls.all[..];
    for (page, plan) in task.pulls.pages.iter().enumerate() {
        let pulls = later.split_off(..plan.pulls as usize).expect("each page's pulls are listed");
        let own = match plan.counts_crossings && !pulls.is_empty() {
            true => Some(merger.count_crossings(plan.way, pulls, own_scratch, scratch[0])),
            false => None,
        };
        match plan.way {
            Way::Empty => task.set.push_few(&[]),
            Way::Grow => grow(task, page, pulls, &mut list),
            Way::Merge => {
                let target = task.set.next_bits();
                let count = match &mut *task.directions {
                    [] => merger.merge(target, pulls, own, &mut scratch),
                    planes => merger.merge_recording(
                        target,
                        pulls,
                        task.before.page(page),
                        (planes, page),
                        scratch[0],
                    ),
                };
                task.set.push_bits(count);
            }
            Way::Shrink => shrink(task, page, pulls, &mut list),
            Way::Full => task.set.push_all_but(&[]),
        }
        if let Some(plane) = &mut task.distance {
            plane.flip_unreached(page, task.before.page(page));
        }
    }
    merger.crossings
}

#[inline(always)]
fn grow(task: &mut Task, page: usize, pulls: &[Pull], list: &mut List) {
    if let (Page::Few(before), false) = (task.before.page(page), task.directions.is_empty()) {
        list.add(before, NO_REST);
    }
    for pull in pulls {
        if let Page::Few(source) = pull.source {
            record_direction(task.directions, page, pull, list.add(source, pull.rest));
        }
    }
    if list.addresses().len() <= task.sizes.list_limit {
        task.set.push_few(list.addresses());
    } else {
        task.set.next_bits().copy_from_slice(list.bits());
        task.set.push_bits(list.addresses().len());
    }
    list.finish_growing();
}

#[inline(always)]
fn shrink(task: &mut Task, page: usize, pulls: &[Pull], list: &mut List) {
    let missing =
        |pull: &Pull| if let Page::AllBut(missing) = pull.source { missing.len() } else { usize::MAX };
    // Only what the fullest source lacks can be missing. But a direction is owed to all that is new.
    let fullest = pulls.iter().min_by_key(|pull| missing(pull)).filter(|_| task.directions.is_empty());
    let (start, rest) = fullest.map_or((task.before.page(page), NO_REST), |pull| (pull.source, pull.rest));
    if let Page::AllBut(missing) = start {
        list.start_shrinking(missing, rest);
    }
    for pull in pulls.iter().filter(|pull| fullest.is_none_or(|fullest| fullest.direction != pull.direction))
    {
        record_direction(task.directions, page, pull, list.strike(pull));
    }
    task.set.push_all_but(list.addresses());
    list.finish_shrinking();
}

/// Gives the pull's direction to arrangements that have none yet.
#[inline(always)]
fn record_direction(planes: &mut [Plane], page: usize, pull: &Pull, new: &[Address]) {
    for (bit, plane) in planes.iter_mut().enumerate() {
        if pull.direction >> bit & 1 == 1 && !new.is_empty() {
            flip_all(plane.page_mut(page), new);
        }
    }
}

/// Keeps vectors from straddling cache lines.
#[repr(align(64))]
struct Aligned<T>(T);
