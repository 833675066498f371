//! A segment, word by word.
//!
//! Memory and arithmetic take about equally long, so every loop also asks for a segment that is needed later.

use prefetch_index::prefetch_index;

use super::bit_plane::{BitPlane, update_segment};
use super::census::{Counter, count_ones};
use super::layer::{NO_REST, Rest};
use super::program::Programs;
use super::pulls::{Pull, Way};
use super::set::{Segment, flip_all};
use super::sizes::{CACHE_LINE_WORDS, Sizes};

/// How many source segments ahead memory is asked: far enough for it to answer in time.
const PREFETCH_SEGMENTS: usize = 6;
/// The same for the cache lines that are written, which are usually no farther than the last cache.
const PREFETCH_CACHE_LINES: usize = 12;
/// The most sources that one pass merges: a cell's neighbours.
const PASS_SOURCES: usize = 4;
/// A segment for each of those.
pub(super) const SCRATCH_SEGMENTS: usize = PASS_SOURCES;
/// In place of a constant number of words: segments of labels, whose size is known only when the program runs.
pub(super) const ANY_WORDS: usize = 0;

type CacheLine = [u64; CACHE_LINE_WORDS];
pub(super) type Scratch<'s> = [&'s mut [u64]; SCRATCH_SEGMENTS];

pub(super) struct Merger<'a, const WORDS: usize, T> {
    sizes: &'a Sizes,
    programs: &'a Programs,
    swizzler: T,
    merged: &'a [&'a [u64]],
    next_merged: usize,
    pub(super) counter: Counter,
}

impl<'a, const WORDS: usize, T: Fn(u32) -> A, A: Fn(u64) -> u64> Merger<'a, WORDS, T> {
    #[inline(always)]
    pub(super) fn new(
        sizes: &'a Sizes,
        programs: &'a Programs,
        swizzler: T,
        merged: &'a [&'a [u64]],
    ) -> Self {
        Merger { sizes, programs, swizzler, merged, next_merged: 0, counter: Counter::new(sizes) }
    }

    /// Every segment is cut to this length before a loop over it, which tells the compiler the constant.
    #[inline(always)]
    fn words(&self) -> usize {
        if WORDS == ANY_WORDS { self.sizes.segment_words } else { WORDS }
    }

    /// Writes the union of the sources, and returns how many bits that sets. It compares the sources that
    /// are bits with the `baselines`.
    #[inline(always)]
    pub(super) fn merge(
        &mut self,
        target: &mut [u64],
        pulls: &[Pull<'a>],
        baselines: &[Segment],
        scratch: &mut Scratch,
    ) -> usize {
        let target = &mut target[..self.words()];
        let mut count = match self.words().is_multiple_of(CACHE_LINE_WORDS) && pulls.len() <= PASS_SOURCES {
            true => self.merge_at_once(target, pulls, baselines, scratch),
            false => self.merge_in_turn(target, pulls, baselines, scratch[0]),
        };
        for pull in pulls {
            if let Segment::Few(list) = pull.source {
                for address in self.programs.pulled(list, pull.rest) {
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
        target: &mut [u64],
        pulls: &[Pull<'a>],
        baselines: &[Segment],
        scratch: &mut Scratch,
    ) -> usize {
        let first = self.merged[self.next_merged];
        let mut segments = [(first, first); PASS_SOURCES];
        let mut len = 0;
        for (pull, scratch) in pulls.iter().zip(scratch) {
            if let Segment::Bits(bits) = pull.source {
                let later = self.later();
                segments[len] = (self.moved(bits, pull.rest, later, scratch), later);
                self.counter.add_bits(segments[len].0, pull.among(baselines));
                len += 1;
            }
        }
        let [a, b, c, d] = segments;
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
        target: &mut [u64],
        pulls: &[Pull<'a>],
        baselines: &[Segment],
        scratch: &mut [u64],
    ) -> usize {
        target.fill(0);
        for pull in pulls {
            if let Segment::Bits(bits) = pull.source {
                let later = self.later();
                let moved = self.moved(bits, pull.rest, later, scratch);
                add(target, moved, later, 0);
                self.counter.add_bits(moved, pull.among(baselines));
            }
        }
        count_ones(target)
    }

    /// Adds the sources in turn to what the segment had `before`, and records the direction of what each
    /// brings.
    #[inline(always)]
    pub(super) fn merge_recording(
        &mut self,
        target: &mut [u64],
        (pulls, baselines): (&[Pull<'a>], &[Segment]),
        before: Segment,
        (planes, segment): (&mut [BitPlane], usize),
        scratch: &mut [u64],
    ) -> usize {
        let target = &mut target[..self.words()];
        match before {
            Segment::Bits(bits) => {
                target.fill(0);
                // A set's segments lie one after another, so what follows this one is wanted next.
                add(target, bits, bits, 2 * self.words());
            }
            before => before.expand(target, self.sizes),
        }
        for pull in pulls {
            let (moved, later) = if let Segment::Bits(bits) = pull.source {
                let later = self.later();
                let moved = self.moved(bits, pull.rest, later, scratch);
                self.counter.add_bits(moved, pull.among(baselines));
                (moved, later)
            } else {
                self.expand_moved(pull, scratch);
                (&*scratch, &*scratch)
            };
            for (bit, plane) in planes.iter_mut().enumerate() {
                if pull.direction >> bit & 1 == 1 {
                    let plane = &mut plane.segment_mut(segment)[..target.len()];
                    update_segment(plane, [moved, target], |word, [moved, reached]| word | moved & !reached);
                }
            }
            add(target, moved, later, 0);
        }
        count_ones(target)
    }

    /// Compares the sources with the baselines, but for the bits that are going to be merged, and so moved
    /// anyway.
    #[inline(always)]
    pub(super) fn count_unmerged(
        &mut self,
        way: Way,
        pulls: &[Pull],
        baselines: &[Segment],
        scratch: &mut [u64],
    ) {
        let programs = self.programs;
        for pull in pulls.iter().filter(|pull| pull.compared > 0) {
            let baselines = pull.among(baselines);
            match pull.source {
                Segment::Bits(bits) if way != Way::Merge => {
                    let moved = self.moved(bits, pull.rest, bits, scratch);
                    self.counter.add_bits(moved, baselines);
                }
                Segment::Empty | Segment::Bits(_) => {}
                Segment::Few(list) => {
                    self.counter.add_list(programs.pulled(list, pull.rest), false, baselines)
                }
                Segment::AllBut(list) => {
                    self.counter.add_list(programs.pulled(list, pull.rest), true, baselines)
                }
                Segment::Full => self.counter.add_list(std::iter::empty(), true, baselines),
            }
        }
    }

    /// The segment to ask memory for while the next segment of bits is merged.
    #[inline(always)]
    fn later(&mut self) -> &'a [u64] {
        self.next_merged += 1;
        self.merged[(self.next_merged + PREFETCH_SEGMENTS).min(self.merged.len()) - 1]
    }

    /// A source that is not bits, as the bits that its target sees.
    #[inline(always)]
    fn expand_moved(&self, pull: &Pull, scratch: &mut [u64]) {
        let scratch = &mut scratch[..self.words()];
        match pull.source {
            Segment::Few(_) => scratch.fill(0),
            _ => self.sizes.fill(scratch),
        }
        if let Segment::Few(list) | Segment::AllBut(list) = pull.source {
            self.programs.pulled(list, pull.rest).for_each(|address| flip_all(scratch, &[address]));
        }
    }

    /// A source as its target sees it: the segment itself, or `scratch` filled from it.
    #[inline(always)]
    fn moved<'s>(&self, source: &'s [u64], rest: Rest, later: &[u64], scratch: &'s mut [u64]) -> &'s [u64] {
        let source = &source[..self.words()];
        if rest == NO_REST {
            return source;
        }
        let program = self.programs.of(rest);
        let scratch = &mut scratch[..self.words()];
        match WORDS {
            ANY_WORDS => self.programs.move_blocks(program, &self.swizzler, source, scratch),
            _ => self.programs.move_groups(program, &self.swizzler, [source, later], scratch),
        }
        scratch
    }
}

/// Reads, counts and writes in one pass, so that none of the three waits for the others. Each source comes
/// with a segment to ask memory for.
#[inline(always)]
fn merge_pass<const N: usize>(target: &mut [u64], sources: [(&[u64], &[u64]); N]) -> usize {
    let target: &mut [CacheLine] = target.as_chunks_mut().0;
    let sources =
        sources.map(|(source, later)| (&source.as_chunks::<CACHE_LINE_WORDS>().0[..target.len()], later));
    let mut counts = [0; CACHE_LINE_WORDS];
    for line in 0..target.len() {
        let mut merged: CacheLine = [0; CACHE_LINE_WORDS];
        for (source, later) in sources {
            prefetch_index(later, line * CACHE_LINE_WORDS);
            merged.iter_mut().zip(&source[line]).for_each(|(merged, word)| *merged |= word);
        }
        counts.iter_mut().zip(merged).for_each(|(count, word)| *count += u64::from(word.count_ones()));
        prefetch_index(target.as_flattened(), (line + PREFETCH_CACHE_LINES) * CACHE_LINE_WORDS);
        target[line] = merged;
    }
    counts.iter().sum::<u64>() as usize
}

/// Adds `source` to `target`, and asks memory for as many words of `later`, from `skip` on.
#[inline(always)]
fn add(target: &mut [u64], source: &[u64], later: &[u64], skip: usize) {
    let (source_lines, source_end) = source[..target.len()].as_chunks::<CACHE_LINE_WORDS>();
    let (lines, end) = target.as_chunks_mut::<CACHE_LINE_WORDS>();
    for (at, (line, source)) in lines.iter_mut().zip(source_lines).enumerate() {
        prefetch_index(later, skip + at * CACHE_LINE_WORDS);
        *line = std::array::from_fn(|word| line[word] | source[word]);
    }
    end.iter_mut().zip(source_end).for_each(|(word, source)| *word |= source);
}
