//! A page, word by word.
//!
//! Memory and arithmetic take about equally long, so every loop also asks for a page that is needed later.

use prefetch_index::prefetch_index;

use super::layer::{NO_REST, Rest};
use super::plane::Plane;
use super::program::Programs;
use super::pulls::{Pull, Way};
use super::set::{Address, Page, flip_all};
use super::sizes::{LINE_WORDS, Sizes};

/// How many source pages ahead memory is asked: far enough for it to answer in time.
const PREFETCH_PAGES: usize = 6;
/// The same for the lines that are written, which are usually no farther than the last cache.
const PREFETCH_TARGET_LINES: usize = 12;
/// The most sources that one pass merges: a cell's neighbours.
const PASS_SOURCES: usize = 4;
/// A page for each of those, and one for the bits of the level before.
pub(super) const SCRATCH_PAGES: usize = PASS_SOURCES + 1;
/// In place of a constant number of words: pages of labels, whose size is known only when the program runs.
pub(super) const ANY_WORDS: usize = 0;

type CacheLine = [u64; LINE_WORDS];
pub(super) type Scratch<'s> = [&'s mut [u64]; PASS_SOURCES];

pub(super) struct Merger<'a, const WORDS: usize, T> {
    sizes: &'a Sizes,
    programs: &'a Programs,
    twister: T,
    merged: &'a [&'a [u64]],
    next_merged: usize,
    /// As in [`Tally`](super::Tally).
    pub(super) crossings: u64,
}

impl<'a, const WORDS: usize, T: Fn(u32) -> A, A: Fn(u64) -> u64> Merger<'a, WORDS, T> {
    #[inline(always)]
    pub(super) fn new(sizes: &'a Sizes, programs: &'a Programs, twister: T, merged: &'a [&'a [u64]]) -> Self {
        Merger { sizes, programs, twister, merged, next_merged: 0, crossings: 0 }
    }

    /// Every page is cut to this length before a loop over it, which tells the compiler the constant.
    #[inline(always)]
    fn words(&self) -> usize {
        if WORDS == ANY_WORDS { self.sizes.page_words } else { WORDS }
    }

    /// Writes the union of the sources, and returns how many bits that sets. Given the page's `own` bits of
    /// the level before, it counts the crossings from the sources that are bits.
    #[inline(always)]
    pub(super) fn merge(
        &mut self,
        target: &mut [u64],
        pulls: &[Pull<'a>],
        own: Option<&[u64]>,
        scratch: &mut Scratch,
    ) -> usize {
        let target = &mut target[..self.words()];
        let mut count = match self.words().is_multiple_of(LINE_WORDS) && pulls.len() <= PASS_SOURCES {
            true => self.merge_at_once(target, pulls, own, scratch),
            false => self.merge_in_turn(target, pulls, own, scratch[0]),
        };
        for pull in pulls {
            if let Page::Few(list) = pull.source {
                for address in self.pulled(list, pull.rest) {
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
        own: Option<&[u64]>,
        scratch: &mut Scratch,
    ) -> usize {
        let first = self.merged[self.next_merged];
        let mut pages = [(first, first); PASS_SOURCES];
        let mut len = 0;
        for (pull, scratch) in pulls.iter().zip(scratch) {
            if let Page::Bits(bits) = pull.source {
                let later = self.later();
                pages[len] = (self.moved(bits, pull.rest, later, scratch), later);
                self.count_bits(pull, pages[len].0, own);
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
        target: &mut [u64],
        pulls: &[Pull<'a>],
        own: Option<&[u64]>,
        scratch: &mut [u64],
    ) -> usize {
        target.fill(0);
        for pull in pulls {
            if let Page::Bits(bits) = pull.source {
                let later = self.later();
                let moved = self.moved(bits, pull.rest, later, scratch);
                add(target, moved, later, 0);
                self.count_bits(pull, moved, own);
            }
        }
        count_ones(target)
    }

    /// Adds the sources in turn to what the page had `before`, and records the direction of what each brings.
    #[inline(always)]
    pub(super) fn merge_recording(
        &mut self,
        target: &mut [u64],
        pulls: &[Pull<'a>],
        before: Page,
        (planes, page): (&mut [Plane], usize),
        scratch: &mut [u64],
    ) -> usize {
        let target = &mut target[..self.words()];
        match before {
            Page::Bits(bits) => {
                target.fill(0);
                // A set's pages lie one after another, so what follows this one is wanted next.
                add(target, bits, bits, 2 * self.words());
            }
            before => before.expand(target, self.sizes),
        }
        for pull in pulls {
            let (moved, later) = if let Page::Bits(bits) = pull.source {
                let later = self.later();
                (self.moved(bits, pull.rest, later, scratch), later)
            } else {
                self.expand_moved(pull, scratch);
                (&*scratch, &*scratch)
            };
            for (bit, plane) in planes.iter_mut().enumerate() {
                if pull.direction >> bit & 1 == 1 {
                    add_new(plane.page_mut(page), moved, target);
                }
            }
            add(target, moved, later, 0);
        }
        count_ones(target)
    }

    /// Counts what the sources have and the page's twin lacks, but for the bits that [`Merger::merge`] is
    /// going to move anyway. Returns the twin as bits, perhaps in `own_scratch`.
    #[inline(always)]
    pub(super) fn count_crossings<'s>(
        &mut self,
        way: Way,
        pulls: &[Pull<'a>],
        own_scratch: &'s mut [u64],
        scratch: &mut [u64],
    ) -> &'s [u64]
    where
        'a: 's,
    {
        let twin = if pulls[0].direction == 0 { pulls[0].source } else { Page::Empty };
        let own = if let Page::Bits(bits) = twin {
            &bits[..self.words()]
        } else {
            let own = &mut own_scratch[..self.words()];
            twin.expand(own, self.sizes);
            own
        };
        let lacks = |address: &Address| own[usize::from(address / 64)] >> (address % 64) & 1 == 0;
        let lacking = || match twin {
            Page::AllBut(list) => list.len(),
            _ => self.sizes.page_len - count_ones(own),
        };
        let mut crossings = 0;
        for pull in pulls.iter().filter(|pull| pull.direction > 0) {
            crossings += match pull.source {
                Page::Few(list) => self.pulled(list, pull.rest).filter(lacks).count(),
                Page::Bits(bits) if way != Way::Merge => {
                    count_new(self.moved(bits, pull.rest, bits, scratch), own)
                }
                Page::Empty | Page::Bits(_) => 0,
                Page::AllBut(list) => lacking() - self.pulled(list, pull.rest).filter(lacks).count(),
                Page::Full => lacking(),
            };
        }
        self.crossings += crossings as u64;
        own
    }

    #[inline(always)]
    fn count_bits(&mut self, pull: &Pull, moved: &[u64], own: Option<&[u64]>) {
        if let Some(own) = own.filter(|_| pull.direction > 0) {
            self.crossings += count_new(moved, &own[..self.words()]) as u64;
        }
    }

    /// The page to ask memory for while the next page of bits is merged.
    #[inline(always)]
    fn later(&mut self) -> &'a [u64] {
        self.next_merged += 1;
        self.merged[(self.next_merged + PREFETCH_PAGES).min(self.merged.len()) - 1]
    }

    /// A source's list as its target sees it.
    #[inline(always)]
    fn pulled(&self, list: &[Address], rest: Rest) -> impl Iterator<Item = Address> {
        let back = self.programs.undoing(rest);
        list.iter().map(move |&address| self.programs.image(back, address))
    }

    /// A source that is not bits, as the bits that its target sees.
    #[inline(always)]
    fn expand_moved(&self, pull: &Pull, scratch: &mut [u64]) {
        let scratch = &mut scratch[..self.words()];
        match pull.source {
            Page::Few(_) => scratch.fill(0),
            _ => self.sizes.fill(scratch),
        }
        if let Page::Few(list) | Page::AllBut(list) = pull.source {
            self.pulled(list, pull.rest).for_each(|address| flip_all(scratch, &[address]));
        }
    }

    /// A source as its target sees it: the page itself, or `scratch` filled from it.
    #[inline(always)]
    fn moved<'s>(&self, source: &'s [u64], rest: Rest, later: &[u64], scratch: &'s mut [u64]) -> &'s [u64] {
        let source = &source[..self.words()];
        if rest == NO_REST {
            return source;
        }
        let program = self.programs.of(rest);
        let scratch = &mut scratch[..self.words()];
        match WORDS {
            ANY_WORDS => self.programs.move_blocks(program, &self.twister, source, scratch),
            _ => self.programs.move_groups(program, &self.twister, [source, later], scratch),
        }
        scratch
    }
}

/// Reads, counts and writes in one pass, so that none of the three waits for the others. Each source comes
/// with a page to ask memory for.
#[inline(always)]
fn merge_pass<const N: usize>(target: &mut [u64], sources: [(&[u64], &[u64]); N]) -> usize {
    let target: &mut [CacheLine] = target.as_chunks_mut().0;
    let sources = sources.map(|(source, later)| (&source.as_chunks::<LINE_WORDS>().0[..target.len()], later));
    let mut counts = [0; LINE_WORDS];
    for line in 0..target.len() {
        let mut merged: CacheLine = [0; LINE_WORDS];
        for (source, later) in sources {
            prefetch_index(later, line * LINE_WORDS);
            merged.iter_mut().zip(&source[line]).for_each(|(merged, word)| *merged |= word);
        }
        counts.iter_mut().zip(merged).for_each(|(count, word)| *count += u64::from(word.count_ones()));
        prefetch_index(target.as_flattened(), (line + PREFETCH_TARGET_LINES) * LINE_WORDS);
        target[line] = merged;
    }
    counts.iter().sum::<u64>() as usize
}

/// Adds `source` to `target`, and asks memory for as many words of `later`, from `skip` on.
#[inline(always)]
fn add(target: &mut [u64], source: &[u64], later: &[u64], skip: usize) {
    let (source_lines, source_end) = source[..target.len()].as_chunks::<LINE_WORDS>();
    let (lines, end) = target.as_chunks_mut::<LINE_WORDS>();
    for (at, (line, source)) in lines.iter_mut().zip(source_lines).enumerate() {
        prefetch_index(later, skip + at * LINE_WORDS);
        *line = std::array::from_fn(|word| line[word] | source[word]);
    }
    end.iter_mut().zip(source_end).for_each(|(word, source)| *word |= source);
}

/// Adds to a plane's page what `source` has and `reached` lacks.
#[inline(always)]
fn add_new(plane: &mut [u64], source: &[u64], reached: &[u64]) {
    for line in 0..reached.len() / LINE_WORDS {
        prefetch_index(&*plane, 2 * reached.len() + line * LINE_WORDS);
    }
    let new = source[..reached.len()].iter().zip(reached).map(|(source, reached)| source & !reached);
    plane[..reached.len()].iter_mut().zip(new).for_each(|(word, new)| *word |= new);
}

#[inline(always)]
fn count_ones(page: &[u64]) -> usize {
    page.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() as usize
}

/// How many bits `source` has and `reached` lacks.
#[inline(always)]
fn count_new(source: &[u64], reached: &[u64]) -> usize {
    let new = source[..reached.len()].iter().zip(reached).map(|(source, reached)| source & !reached);
    new.map(|word| u64::from(word.count_ones())).sum::<u64>() as usize
}
