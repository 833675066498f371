//! One bucket at one level, segment by segment. Everything is inlined into each instruction set's entry point.

use super::bit_plane::BitPlane;
use super::census::MAX_BASELINES;
use super::layer::NO_REST;
use super::lists::List;
use super::merge::{ANY_WORDS, Merger, SCRATCH_SEGMENTS, Scratch};
use super::pool::Buffer;
use super::program::Programs;
use super::pulls::{Pull, Pulls, Way};
use super::set::{Address, Segment, Set, SetWriter, flip_all};
use super::sizes::Sizes;

/// What the kernel reads and writes.
pub(super) struct Task<'a, 'p, 's> {
    pub(super) sizes: &'a Sizes,
    pub(super) programs: &'a Programs,
    pub(super) pulls: &'a Pulls<'a>,
    /// The bucket's set of two levels ago, if it is recorded.
    pub(super) before: Set<'a>,
    pub(super) directions: &'a mut [BitPlane<'p>],
    /// The distance plane that this level flips.
    pub(super) distance: Option<&'a mut BitPlane<'p>>,
    pub(super) set: &'a mut SetWriter<'s>,
}

/// As in [`Tally`](super::Tally).
pub(super) type Beyond = [u64; MAX_BASELINES];

/// Writes the task's set and planes, and returns what it counted. `swizzler` makes the swizzle of a number
/// ready for the processor. Segments of labels are worked on in `spare` buffers.
#[inline(always)]
pub(super) fn run<A: Fn(u64) -> u64>(
    task: Task,
    spare: &mut [Buffer],
    swizzler: impl Fn(u32) -> A,
) -> Beyond {
    if let Ok(spare) = <&mut [Buffer; SCRATCH_SEGMENTS]>::try_from(spare) {
        let sizes = task.sizes;
        let scratch = spare.each_mut().map(|buffer| {
            buffer[sizes.used_words..sizes.segment_words].fill(0);
            &mut buffer[..sizes.segment_words]
        });
        return run_sized::<ANY_WORDS, A>(task, scratch, swizzler);
    }
    // With the segment's size a constant, every loop over it is unrolled into whole vectors.
    match task.sizes.segment_words {
        1 => run_on_stack::<1, A>(task, swizzler),
        6 => run_on_stack::<6, A>(task, swizzler),
        42 => run_on_stack::<42, A>(task, swizzler),
        _ => run_on_stack::<336, A>(task, swizzler),
    }
}

#[inline(always)]
fn run_on_stack<const WORDS: usize, A: Fn(u64) -> u64>(task: Task, swizzler: impl Fn(u32) -> A) -> Beyond {
    let mut scratch = Aligned([[0; WORDS]; SCRATCH_SEGMENTS]);
    run_sized::<WORDS, A>(task, scratch.0.each_mut().map(|segment| &mut segment[..]), swizzler)
}

#[inline(always)]
fn run_sized<const WORDS: usize, A: Fn(u64) -> u64>(
    mut task: Task,
    mut scratch: Scratch,
    swizzler: impl Fn(u32) -> A,
) -> Beyond {
    let task = &mut task;
    let mut merger = Merger::<WORDS, _>::new(task.sizes, task.programs, swizzler, &task.pulls.merged);
    let mut list =
        List::new(task.programs, if task.sizes.list_limit > 0 { task.sizes.segment_words } else { 0 });
    let mut later = &task.pulls.all[..];
    let mut later_baselines = &task.pulls.baselines[..];
    for (segment, plan) in task.pulls.segments.iter().enumerate() {
        let pulls = later.split_off(..plan.pulls as usize).expect("each segment's pulls are listed");
        let baselines = later_baselines.split_off(..plan.baselines.into()).expect("and so are its baselines");
        if !baselines.is_empty() {
            merger.count_unmerged(plan.way, pulls, baselines, scratch[0]);
        }
        match plan.way {
            Way::Empty => task.set.push_few(&[]),
            Way::Grow => grow(task, segment, pulls, &mut list),
            Way::Merge => {
                let target = task.set.next_bits();
                let count = match &mut *task.directions {
                    [] => merger.merge(target, pulls, baselines, &mut scratch),
                    planes => merger.merge_recording(
                        target,
                        (pulls, baselines),
                        task.before.segment(segment),
                        (planes, segment),
                        scratch[0],
                    ),
                };
                task.set.push_bits(count);
            }
            Way::Shrink => shrink(task, segment, pulls, &mut list),
            Way::Full => task.set.push_all_but(&[]),
        }
        if let Some(plane) = &mut task.distance {
            plane.flip_unreached(segment, task.before.segment(segment));
        }
    }
    merger.counter.beyond
}

#[inline(always)]
fn grow(task: &mut Task, segment: usize, pulls: &[Pull], list: &mut List) {
    if let (Segment::Few(before), false) = (task.before.segment(segment), task.directions.is_empty()) {
        list.add(before, NO_REST);
    }
    for pull in pulls {
        if let Segment::Few(source) = pull.source {
            record_direction(task.directions, segment, pull, list.add(source, pull.rest));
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
fn shrink(task: &mut Task, segment: usize, pulls: &[Pull], list: &mut List) {
    let missing =
        |pull: &Pull| if let Segment::AllBut(missing) = pull.source { missing.len() } else { usize::MAX };
    // Only what the fullest source lacks can be missing. But a direction is owed to all that is new.
    let fullest =
        (0..pulls.len()).min_by_key(|&at| missing(&pulls[at])).filter(|_| task.directions.is_empty());
    let (start, rest) =
        fullest.map_or((task.before.segment(segment), NO_REST), |at| (pulls[at].source, pulls[at].rest));
    if let Segment::AllBut(missing) = start {
        list.start_shrinking(missing, rest);
    }
    for (_, pull) in pulls.iter().enumerate().filter(|&(at, _)| Some(at) != fullest) {
        record_direction(task.directions, segment, pull, list.strike(pull));
    }
    task.set.push_all_but(list.addresses());
    list.finish_shrinking();
}

/// Gives the pull's direction to arrangements that have none yet.
#[inline(always)]
fn record_direction(planes: &mut [BitPlane], segment: usize, pull: &Pull, new: &[Address]) {
    for (bit, plane) in planes.iter_mut().enumerate() {
        if pull.direction >> bit & 1 == 1 && !new.is_empty() {
            flip_all(plane.segment_mut(segment), new);
        }
    }
}

/// Keeps vectors from straddling cache lines.
#[repr(align(64))]
struct Aligned<T>(T);
