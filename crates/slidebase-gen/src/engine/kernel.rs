//! A task, a whole page at a time. Everything is inlined into each instruction set's entry point.
//!
//! Memory and arithmetic take about equally long, so every loop also asks for pages that are needed later.

use prefetch_index::prefetch_index;
use slidebase_table::index::Lift;

use super::plan::{Level, Mark, Pull, Task};
use super::program::{GROUP_WORDS, Twist};

const LINE_WORDS: usize = 8;
/// How far ahead pages are asked for: far enough for memory to answer in time.
const PREFETCH_WORDS: usize = 2048;
/// Sets larger than this are gone from the cache by the next level, so they are written around it.
const CACHED_WORDS: usize = 1 << 22;
/// The most sources that one pass merges: a cell's neighbours.
const WHOLE_EDGES: usize = 4;

type Line = [u64; LINE_WORDS];

/// Returns the number of arrangements newly reached. `twist` permutes a word's bits, and `stream` writes
/// a cache line that will not be read soon.
#[inline(always)]
pub(super) fn pull(
    level: &Level,
    task: Task,
    twist: impl Fn(&Twist, u64) -> u64,
    stream: impl Fn(&mut Line, Line),
) -> u64 {
    // With the page's size a constant, every loop over it is unrolled into whole vectors.
    match level.space.page_words() {
        1 => run::<1>(level, task, twist, stream),
        6 => run::<6>(level, task, twist, stream),
        42 => run::<42>(level, task, twist, stream),
        _ => run::<336>(level, task, twist, stream),
    }
}

#[inline(always)]
fn run<const WORDS: usize>(
    level: &Level,
    mut task: Task,
    twist: impl Fn(&Twist, u64) -> u64,
    stream: impl Fn(&mut Line, Line),
) -> u64 {
    let is_in_lines = WORDS.is_multiple_of(LINE_WORDS);
    let pulls = task.plan(level, if is_in_lines { WHOLE_EDGES } else { 0 });
    let kernel = Kernel::<WORDS, _, _> { level, twist, stream };
    let mut scratch = Aligned([[0; WORDS]; WHOLE_EDGES]);
    let (mut new, mut next) = (0, (PREFETCH_WORDS / WORDS).min(16));
    for own in pulls.chunk_by(|a, b| a.slot == b.slot) {
        // As many later pulls as the slot has of its own, or the last ones of the task.
        let later = &pulls[next.min(pulls.len() - own.len())..][..own.len()];
        next += own.len();
        let count = match is_in_lines && own[0].is_whole {
            true => kernel.replace(&mut task, own, later, &mut scratch.0),
            false => kernel.extend(&mut task, own, later, &mut scratch.0),
        };
        let slot = usize::from(own[0].slot);
        let gained = count - std::mem::replace(&mut task.counts[slot], count);
        if gained > 0 {
            (task.marks[slot], new) = (Mark::Changed, new + u64::from(gained));
        }
    }
    new
}

struct Kernel<'a, const WORDS: usize, T, S> {
    level: &'a Level<'a>,
    twist: T,
    stream: S,
}

impl<'a, const WORDS: usize, T: Fn(&Twist, u64) -> u64, S: Fn(&mut Line, Line)> Kernel<'a, WORDS, T, S> {
    /// Overwrites a slot with the union of its sources, and returns how many bits that sets.
    #[inline(always)]
    fn replace(
        &self,
        task: &mut Task,
        pulls: &[Pull],
        later: &[Pull],
        scratch: &mut [[u64; WORDS]; WHOLE_EDGES],
    ) -> u16 {
        let mut pages = [self.source(&pulls[0]); WHOLE_EDGES];
        for ((page, scratch), pull) in pages.iter_mut().zip(scratch).zip(pulls) {
            *page = self.moved(pull, later, scratch);
        }
        let [a, b, c, d] = pages;
        let (slot, last) = (usize::from(pulls[0].slot), pulls.len() - 1);
        match pulls.len() {
            ..=2 => self.merge(task, slot, [a, pages[last]], later),
            3 => self.merge(task, slot, [a, b, c], later),
            _ => self.merge(task, slot, [a, b, c, d], later),
        }
    }

    /// Reads, counts and writes in one pass, so that none of the three waits for the others.
    #[inline(always)]
    fn merge<const N: usize>(
        &self,
        task: &mut Task,
        slot: usize,
        pages: [&[u64; WORDS]; N],
        later: &[Pull],
    ) -> u16 {
        let (target, after) = task.reached[slot * WORDS..].split_at_mut(WORDS);
        let last = later[later.len() - 1];
        let wanted: [usize; N] = std::array::from_fn(|at| later.get(at).unwrap_or(&last).source as usize);
        let wanted_target = usize::from(last.slot).checked_sub(slot + 1).filter(|_| !last.is_whole);
        let (is_cached, mut counts) = (self.level.source.len() <= CACHED_WORDS, [0; LINE_WORDS]);
        for (line, target) in target.as_chunks_mut().0.iter_mut().enumerate() {
            for source in wanted {
                prefetch_index(self.level.source, source * WORDS + line * LINE_WORDS);
            }
            if let Some(page) = wanted_target {
                prefetch_index(&*after, page * WORDS + line * LINE_WORDS);
            }
            let mut merged: Line = [0; LINE_WORDS];
            for page in pages {
                let words: &Line = &page.as_chunks().0[line];
                merged.iter_mut().zip(words).for_each(|(merged, word)| *merged |= word);
            }
            counts.iter_mut().zip(merged).for_each(|(count, word)| *count += u64::from(word.count_ones()));
            match is_cached {
                true => *target = merged,
                false => (self.stream)(target, merged),
            }
        }
        counts.iter().sum::<u64>() as u16
    }

    /// Adds its sources to a slot one by one, records what each brings, and returns how many bits are set.
    #[inline(always)]
    fn extend(
        &self,
        task: &mut Task,
        pulls: &[Pull],
        later: &[Pull],
        [page, scratch, ..]: &mut [[u64; WORDS]; WHOLE_EDGES],
    ) -> u16 {
        let (slot, recorded) = (usize::from(pulls[0].slot), pulls[0].recorded.map(usize::from));
        let targets = task.reached.as_chunks_mut::<WORDS>().0;
        *page = targets[slot];
        for (pull, later) in pulls.iter().zip(later) {
            let moved = self.moved(pull, std::slice::from_ref(later), scratch);
            for (bit, plane) in task.directions.iter_mut().enumerate() {
                if let Some(recorded) = recorded.filter(|_| pull.direction >> bit & 1 == 1) {
                    let plane = &mut plane.as_chunks_mut::<WORDS>().0[recorded];
                    plane
                        .iter_mut()
                        .zip(moved.iter().zip(&*page))
                        .for_each(|(plane, (moved, page))| *plane |= moved & !page);
                }
            }
            for (line, (page, moved)) in page.chunks_mut(LINE_WORDS).zip(moved.chunks(LINE_WORDS)).enumerate()
            {
                prefetch_index(self.level.source, later.source as usize * WORDS + line * LINE_WORDS);
                if !later.is_whole {
                    prefetch_index(
                        targets.as_flattened(),
                        usize::from(later.slot) * WORDS + line * LINE_WORDS,
                    );
                }
                page.iter_mut().zip(moved).for_each(|(page, moved)| *page |= moved);
            }
        }
        let count = page.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() as u16;
        if count == task.counts[slot] {
            return count;
        }
        if let Some(recorded) = recorded {
            // What was not yet reached moves on to this level's code, and the new bits will stay there.
            let flips = std::mem::replace(&mut task.codes[slot], self.level.code) ^ self.level.code;
            let ranks = (1u64 << self.level.space.page_len().min(60)) - 1;
            for (_, plane) in task.distances.iter_mut().enumerate().filter(|(bit, _)| flips >> bit & 1 == 1) {
                let plane = &mut plane.as_chunks_mut::<WORDS>().0[recorded];
                plane.iter_mut().zip(&targets[slot]).for_each(|(plane, reached)| *plane ^= !reached & ranks);
            }
        }
        targets[slot] = *page;
        count
    }

    #[inline(always)]
    fn source(&self, pull: &Pull) -> &'a [u64; WORDS] {
        &self.level.source.as_chunks().0[pull.source as usize]
    }

    /// A pull's source as its target sees it: the page itself, or `scratch` filled from it.
    #[inline(always)]
    fn moved<'s>(&self, pull: &Pull, later: &[Pull], scratch: &'s mut [u64; WORDS]) -> &'s [u64; WORDS]
    where
        'a: 's,
    {
        let source = self.source(pull);
        if pull.lift == Lift::NONE {
            return source;
        }
        let program = self.level.programs.of(pull.lift);
        let twists = &self.level.programs.twists;
        if WORDS <= GROUP_WORDS {
            // So small a page has no groups to reorder.
            for (word, &(from, twist)) in scratch.iter_mut().zip(&program.words[..WORDS]) {
                *word = (self.twist)(&twists[usize::from(twist)], source[usize::from(from)]);
            }
            return scratch;
        }
        let [first, last] = [later[0], later[later.len() - 1]].map(|pull| pull.source as usize * WORDS);
        let groups = scratch.as_chunks_mut::<GROUP_WORDS>().0.iter_mut().zip(&program.groups);
        for (at, (group, &from)) in groups.enumerate() {
            prefetch_index(self.level.source, first + at * GROUP_WORDS);
            *group = source.as_chunks().0[usize::from(from)];
        }
        for &(to, from) in &program.shifted {
            scratch[usize::from(to)] = source[usize::from(from)];
        }
        for (number, words) in &program.twisted {
            let twist = &twists[usize::from(*number)];
            for &(to, from) in words {
                prefetch_index(self.level.source, last + usize::from(to));
                scratch[usize::from(to)] = (self.twist)(twist, source[usize::from(from)]);
            }
        }
        scratch
    }
}

/// Keeps vectors from straddling cache lines.
#[repr(align(64))]
struct Aligned<T>(T);
