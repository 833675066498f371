//! One book at one level, page by page. Everything is inlined into each instruction set's entry point.
//!
//! Memory and arithmetic take about equally long, so every loop also asks for a page that is needed later.

use prefetch_index::prefetch_index;
use slidebase_table::index::Lift;

use super::lists::List;
use super::plane::Plane;
use super::program::{GROUP_WORDS, Programs, Twist};
use super::pulls::{Pull, Pulls, Way};
use super::set::{Address, Page, Set, SetWriter, flip_all};
use super::sizes::{LINE_WORDS, Sizes};

/// How many source pages ahead memory is asked: far enough for it to answer in time.
const PREFETCH_PAGES: usize = 6;
/// The most sources that one pass merges: a cell's neighbours.
const PASS_SOURCES: usize = 4;

type Line = [u64; LINE_WORDS];

/// What the kernel reads and writes.
pub(super) struct Task<'a, 'p> {
    pub(super) sizes: &'a Sizes,
    pub(super) programs: &'a Programs,
    pub(super) pulls: &'a Pulls<'a>,
    /// The book's set of two levels ago, if it is recorded.
    pub(super) before: Set<'a>,
    pub(super) directions: &'a mut [Plane<'p>],
    /// The distance plane that this level flips.
    pub(super) distance: Option<&'a mut Plane<'p>>,
    pub(super) set: &'a mut SetWriter<'p>,
}

/// Writes the task's set and planes. `twist` permutes a word's bits.
#[inline(always)]
pub(super) fn run(task: &mut Task, twist: impl Fn(&Twist, u64) -> u64) {
    // With the page's size a constant, every loop over it is unrolled into whole vectors.
    match task.sizes.page_words {
        1 => run_sized::<1>(task, twist),
        6 => run_sized::<6>(task, twist),
        42 => run_sized::<42>(task, twist),
        _ => run_sized::<336>(task, twist),
    }
}

#[inline(always)]
fn run_sized<const WORDS: usize>(task: &mut Task, twist: impl Fn(&Twist, u64) -> u64) {
    let mut kernel =
        Kernel::<WORDS, _> { programs: task.programs, twist, merged: &task.pulls.merged, next_merged: 0 };
    let mut scratch = Aligned([[0; WORDS]; PASS_SOURCES]);
    let mut list = List::new(task.programs, WORDS);
    let mut later = &task.pulls.all[..];
    for (page, &(way, count)) in task.pulls.pages.iter().enumerate() {
        let pulls = later.split_off(..count as usize).expect("each page's pulls are listed");
        match way {
            Way::Empty => task.set.push_few(&[]),
            Way::Grow => grow(task, page, pulls, &mut list),
            Way::Merge => {
                let count = match task.directions.is_empty() {
                    true => kernel.merge(sized_mut(task.set.next_bits()), pulls, &mut scratch.0),
                    false => kernel.merge_recording(task, page, pulls, &mut scratch.0[0]),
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
}

#[inline(always)]
fn grow(task: &mut Task, page: usize, pulls: &[Pull], list: &mut List) {
    if let (Page::Few(before), false) = (task.before.page(page), task.directions.is_empty()) {
        list.add(before, Lift::NONE);
    }
    for pull in pulls {
        if let Page::Few(source) = pull.source {
            record_direction(task.directions, page, pull, list.add(source, pull.lift));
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
    let (start, lift) = fullest.map_or((task.before.page(page), Lift::NONE), |pull| (pull.source, pull.lift));
    if let Page::AllBut(missing) = start {
        list.start_shrinking(missing, lift);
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

struct Kernel<'a, const WORDS: usize, T> {
    programs: &'a Programs,
    twist: T,
    merged: &'a [&'a [u64]],
    next_merged: usize,
}

impl<'a, const WORDS: usize, T: Fn(&Twist, u64) -> u64> Kernel<'a, WORDS, T> {
    /// Writes the union of the sources, and returns how many bits that sets.
    #[inline(always)]
    fn merge(
        &mut self,
        target: &mut [u64; WORDS],
        pulls: &[Pull<'a>],
        scratch: &mut [[u64; WORDS]; PASS_SOURCES],
    ) -> usize {
        let mut count = match WORDS.is_multiple_of(LINE_WORDS) && pulls.len() <= PASS_SOURCES {
            true => self.merge_at_once(target, pulls, scratch),
            false => self.merge_in_turn(target, pulls, &mut scratch[0]),
        };
        for pull in pulls {
            if let Page::Few(list) = pull.source {
                let back = self.programs.of(Lift::new(pull.lift.to, pull.lift.from));
                for &address in list {
                    let address = self.programs.lifted(back, address);
                    let word = &mut target[usize::from(address / 64)];
                    count += usize::from(*word >> (address % 64) & 1 == 0);
                    *word |= 1 << (address % 64);
                }
            }
        }
        count
    }

    /// Merges the sources that are bits, all in one pass.
    #[inline(always)]
    fn merge_at_once(
        &mut self,
        target: &mut [u64; WORDS],
        pulls: &[Pull<'a>],
        scratch: &mut [[u64; WORDS]; PASS_SOURCES],
    ) -> usize {
        let first = self.merged[self.next_merged];
        let mut pages = [(sized(first), first); PASS_SOURCES];
        let mut len = 0;
        for (pull, scratch) in pulls.iter().zip(scratch) {
            if let Page::Bits(bits) = pull.source {
                let later = self.later();
                pages[len] = (self.moved(sized(bits), pull.lift, later, scratch), later);
                len += 1;
            }
        }
        let [a, b, c, d] = pages;
        match len {
            1 => merge_pass(target, [a]),
            2 => merge_pass(target, [a, b]),
            3 => merge_pass(target, [a, b, c]),
            _ => merge_pass(target, [a, b, c, d]),
        }
    }

    /// Merges the sources that are bits, one after another.
    #[inline(always)]
    fn merge_in_turn(
        &mut self,
        target: &mut [u64; WORDS],
        pulls: &[Pull<'a>],
        scratch: &mut [u64; WORDS],
    ) -> usize {
        target.fill(0);
        for pull in pulls {
            if let Page::Bits(bits) = pull.source {
                let later = self.later();
                add(target, self.moved(sized(bits), pull.lift, later, scratch), later);
            }
        }
        count_ones(target)
    }

    /// Adds the sources in turn to what the page had, and records the direction of what each brings.
    #[inline(always)]
    fn merge_recording(
        &mut self,
        task: &mut Task,
        page: usize,
        pulls: &[Pull<'a>],
        scratch: &mut [u64; WORDS],
    ) -> usize {
        let word_mask = task.sizes.word_mask;
        let target = sized_mut::<WORDS>(task.set.next_bits());
        match task.before.page(page) {
            Page::Bits(bits) => {
                target.fill(0);
                // A set's pages lie one after another, so what follows this one is wanted next.
                add_prefetching(target, sized(bits), bits, 2 * WORDS);
            }
            before => before.expand(target, word_mask),
        }
        for pull in pulls {
            let (moved, later) = if let Page::Bits(bits) = pull.source {
                let later = self.later();
                (self.moved(sized(bits), pull.lift, later, scratch), later)
            } else {
                self.expand_moved(pull, word_mask, scratch);
                (&*scratch, &scratch[..])
            };
            for (bit, plane) in task.directions.iter_mut().enumerate() {
                if pull.direction >> bit & 1 == 1 {
                    add_new(sized_mut(plane.page_mut(page)), moved, target);
                }
            }
            add(target, moved, later);
        }
        count_ones(target)
    }

    /// The page to ask memory for while the next page of bits is merged.
    #[inline(always)]
    fn later(&mut self) -> &'a [u64] {
        self.next_merged += 1;
        self.merged[(self.next_merged + PREFETCH_PAGES).min(self.merged.len()) - 1]
    }

    /// A source that is not bits, as the bits that its target sees.
    #[inline(always)]
    fn expand_moved(&self, pull: &Pull, word_mask: u64, scratch: &mut [u64; WORDS]) {
        scratch.fill(if matches!(pull.source, Page::Few(_)) { 0 } else { word_mask });
        if let Page::Few(list) | Page::AllBut(list) = pull.source {
            let back = self.programs.of(Lift::new(pull.lift.to, pull.lift.from));
            list.iter().for_each(|&address| flip_all(scratch, &[self.programs.lifted(back, address)]));
        }
    }

    /// A source as its target sees it: the page itself, or `scratch` filled from it.
    #[inline(always)]
    fn moved<'s>(
        &self,
        source: &'s [u64; WORDS],
        lift: Lift,
        later: &[u64],
        scratch: &'s mut [u64; WORDS],
    ) -> &'s [u64; WORDS] {
        if lift == Lift::NONE {
            return source;
        }
        let program = self.programs.of(lift);
        let twists = &self.programs.twists;
        if WORDS <= GROUP_WORDS {
            // So small a page has no groups to reorder.
            for (word, &(from, twist)) in scratch.iter_mut().zip(&program.words[..WORDS]) {
                *word = (self.twist)(&twists[usize::from(twist)], source[usize::from(from)]);
            }
            return scratch;
        }
        let groups = scratch.as_chunks_mut::<GROUP_WORDS>().0.iter_mut().zip(&program.groups);
        for (at, (group, &from)) in groups.enumerate() {
            prefetch_index(later, at * GROUP_WORDS);
            *group = source.as_chunks().0[usize::from(from)];
        }
        for &(to, from) in &program.shifted {
            scratch[usize::from(to)] = source[usize::from(from)];
        }
        for (number, words) in &program.twisted {
            let twist = &twists[usize::from(*number)];
            for &(to, from) in words {
                scratch[usize::from(to)] = (self.twist)(twist, source[usize::from(from)]);
            }
        }
        scratch
    }
}

/// Reads, counts and writes in one pass, so that none of the three waits for the others. Each source comes
/// with a page to ask memory for.
#[inline(always)]
fn merge_pass<const WORDS: usize, const N: usize>(
    target: &mut [u64; WORDS],
    sources: [(&[u64; WORDS], &[u64]); N],
) -> usize {
    let mut counts = [0; LINE_WORDS];
    for (line, target) in target.as_chunks_mut().0.iter_mut().enumerate() {
        let mut merged: Line = [0; LINE_WORDS];
        for (source, later) in sources {
            prefetch_index(later, line * LINE_WORDS);
            let words: &Line = &source.as_chunks().0[line];
            merged.iter_mut().zip(words).for_each(|(merged, word)| *merged |= word);
        }
        counts.iter_mut().zip(merged).for_each(|(count, word)| *count += u64::from(word.count_ones()));
        *target = merged;
    }
    counts.iter().sum::<u64>() as usize
}

#[inline(always)]
fn add<const WORDS: usize>(target: &mut [u64; WORDS], source: &[u64; WORDS], later: &[u64]) {
    add_prefetching(target, source, later, 0);
}

/// Adds `source` to `target`, and asks memory for as many words of `later`, from `skip` on.
#[inline(always)]
fn add_prefetching<const WORDS: usize>(
    target: &mut [u64; WORDS],
    source: &[u64; WORDS],
    later: &[u64],
    skip: usize,
) {
    for (line, (target, source)) in target.chunks_mut(LINE_WORDS).zip(source.chunks(LINE_WORDS)).enumerate() {
        prefetch_index(later, skip + line * LINE_WORDS);
        target.iter_mut().zip(source).for_each(|(target, source)| *target |= source);
    }
}

/// Adds to a plane's page what `source` has and `reached` lacks.
#[inline(always)]
fn add_new<const WORDS: usize>(plane: &mut [u64; WORDS], source: &[u64; WORDS], reached: &[u64; WORDS]) {
    for first in (0..WORDS).step_by(LINE_WORDS) {
        prefetch_index(&plane[..], 2 * WORDS + first);
        for word in first..WORDS.min(first + LINE_WORDS) {
            plane[word] |= source[word] & !reached[word];
        }
    }
}

#[inline(always)]
fn count_ones<const WORDS: usize>(page: &[u64; WORDS]) -> usize {
    page.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() as usize
}

#[inline(always)]
fn sized<const WORDS: usize>(page: &[u64]) -> &[u64; WORDS] {
    page.try_into().expect("a page has its words")
}

#[inline(always)]
fn sized_mut<const WORDS: usize>(page: &mut [u64]) -> &mut [u64; WORDS] {
    page.try_into().expect("a page has its words")
}

/// Keeps vectors from straddling cache lines.
#[repr(align(64))]
struct Aligned<T>(T);
