//! What a shuffle does within a span: it takes each segment to a segment, and there each block to a block. Most
//! blocks are left no rest, and are copied; the others have their bits *swizzled*.

use std::collections::BTreeMap;

use prefetch_index::prefetch_index;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use slidebase_table::index::Shuffle;

use super::layer::{Image, Layer, NO_REST, Rest};
use super::set::Address;
use super::sizes::{Sizes, WORD_BITS};
use super::swizzle::{Swizzle, Swizzles};

/// The six lowest distinct tiles' orders take this many words, which stay together under any shuffle.
const GROUP_WORDS: usize = 6;

/// Some bits of one word of a block, and the one word of the source's block that they come from.
#[derive(Clone, Copy)]
struct Term {
    to: u32,
    from: u32,
    swizzle: u32,
    /// Whether no earlier term has the same `to`.
    is_first: bool,
}

/// One shuffle on a segment.
#[derive(Default)]
pub(super) struct Program {
    /// Where a block is one word and a segment is short: for each word, the word that it comes from, and its
    /// swizzle.
    words: Vec<(u16, u16)>,
    /// The shuffle that undoes this one.
    inverse: Rest,
    groups: GroupSteps,
    blocks: BlockSteps,
}

/// The steps for a segment of distinct tiles.
#[derive(Default)]
struct GroupSteps {
    /// First, for each group, the group that it comes from.
    sources: Vec<u8>,
    /// Then the unswizzled words that change place within their group, each as `(to, from)`.
    shifted: Vec<(u16, u16)>,
    /// Then each swizzle, with its words.
    swizzled: Vec<(u16, Vec<(u16, u16)>)>,
}

/// The steps for a segment of labels. A block goes by its first word.
#[derive(Default)]
struct BlockSteps {
    /// First, for each block, the block that it comes from.
    sources: Vec<u32>,
    /// Then each rest, with the blocks that are left it, each as `(to, from)`.
    swizzled: Vec<(Rest, Vec<(u32, u32)>)>,
}

impl GroupSteps {
    fn new(words: &[(u16, u16)]) -> GroupSteps {
        let sources = words.iter().step_by(GROUP_WORDS).map(|(from, _)| (from / GROUP_WORDS as u16) as u8);
        let mut shifted = Vec::new();
        let mut swizzled = BTreeMap::<_, Vec<_>>::new();
        for (to, &(from, swizzle)) in (0..).zip(words) {
            if swizzle != 0 {
                swizzled.entry(swizzle).or_default().push((to, from));
            } else if from % GROUP_WORDS as u16 != to % GROUP_WORDS as u16 {
                shifted.push((to, from));
            }
        }
        GroupSteps { sources: sources.collect(), shifted, swizzled: swizzled.into_iter().collect() }
    }
}

impl BlockSteps {
    fn new(blocks: &[Image], block_words: u32) -> BlockSteps {
        let mut swizzled = BTreeMap::<_, Vec<_>>::new();
        for (to, &(from, rest)) in (0..).zip(blocks).filter(|(_, (_, rest))| *rest != NO_REST) {
            swizzled.entry(rest).or_default().push((to * block_words, from * block_words));
        }
        let sources = blocks.iter().map(|(from, _)| from * block_words).collect();
        BlockSteps { sources, swizzled: swizzled.into_iter().collect() }
    }
}

pub(super) struct Programs {
    /// From the rests that a span is left, to those that its segments are.
    segments: Layer,
    by_rest: Vec<Program>,
    /// For each rest that a block is left.
    terms: Vec<Vec<Term>>,
    block_words: usize,
    pub(super) swizzles: Swizzles,
}

impl Programs {
    /// `shuffles` are all that a span can be left.
    pub(super) fn new(sizes: &Sizes, shuffles: &[Shuffle], is_portable: bool) -> Programs {
        let (segments, in_segment) = Layer::new(&sizes.cuts.segment, shuffles);
        let (blocks, in_block) = Layer::new(&sizes.cuts.block, &in_segment);
        // The first rest is none, so swizzle 0 changes nothing.
        let mut swizzles = Swizzles::default();
        let mut terms = Vec::new();
        // Wide blocks have many terms, and so only a few shuffles' swizzles are held before they are numbered.
        for some in in_block.chunks(2 * rayon::current_num_threads()) {
            let each: Vec<_> = some.par_iter().map(|shuffle| block_terms(sizes, shuffle)).collect();
            let mut numbered = |(term, swizzle)| Term { swizzle: swizzles.number(swizzle), ..term };
            terms.extend(each.into_iter().map(|own| own.into_iter().map(&mut numbered).collect::<Vec<_>>()));
        }
        swizzles.finish(is_portable);

        let numbers: FxHashMap<&Shuffle, Rest> = in_segment.iter().zip(0..).collect();
        let program = |rest: usize| {
            let mut program = Program::default();
            let blocks = blocks.of(rest as Rest);
            if sizes.list_limit > 0 || !sizes.is_labelled {
                let word = |&(from, rest): &Image| (from as u16, terms[rest as usize][0].swizzle as u16);
                program.words = blocks.iter().map(word).collect();
                program.inverse =
                    *numbers.get(&in_segment[rest].inverse()).expect("every edge has its way back");
            }
            match sizes.is_labelled {
                true => program.blocks = BlockSteps::new(blocks, sizes.block_words as u32),
                false => program.groups = GroupSteps::new(&program.words),
            }
            program
        };
        let by_rest = (0..in_segment.len()).into_par_iter().map(program).collect();
        Programs { segments, by_rest, terms, block_words: sizes.block_words, swizzles }
    }

    /// For each segment of a span: the segment that it leads to, and the rest there.
    #[inline(always)]
    pub(super) fn segment_map(&self, rest: Rest) -> &[Image] {
        self.segments.of(rest)
    }

    #[inline(always)]
    pub(super) fn of(&self, rest: Rest) -> &Program {
        &self.by_rest[rest as usize]
    }

    #[inline(always)]
    pub(super) fn undoing(&self, rest: Rest) -> &Program {
        self.of(self.of(rest).inverse)
    }

    /// Where the shuffle of `program` takes one arrangement of a segment that has lists.
    #[inline(always)]
    pub(super) fn image(&self, program: &Program, address: Address) -> Address {
        let (word, swizzle) = program.words[usize::from(address / 64)];
        64 * word + Address::from(self.swizzles.get(swizzle.into()).0[usize::from(address % 64)])
    }

    /// A source's list as its target sees it.
    #[inline(always)]
    pub(super) fn pulled(&self, list: &[Address], rest: Rest) -> impl Iterator<Item = Address> {
        let back = self.undoing(rest);
        list.iter().map(move |&address| self.image(back, address))
    }

    /// Fills a segment of distinct tiles from its source, and asks memory for `later`. `swizzler` makes a
    /// swizzle ready for the processor.
    #[inline(always)]
    pub(super) fn move_groups<A: Fn(u64) -> u64>(
        &self,
        program: &Program,
        swizzler: &impl Fn(u32) -> A,
        [source, later]: [&[u64]; 2],
        segment: &mut [u64],
    ) {
        if segment.len() <= GROUP_WORDS {
            // So small a segment has no groups to reorder.
            for (word, &(from, swizzle)) in segment.iter_mut().zip(&program.words[..source.len()]) {
                *word = swizzler(swizzle.into())(source[usize::from(from)]);
            }
            return;
        }
        let GroupSteps { sources, shifted, swizzled } = &program.groups;
        for (at, (group, &from)) in
            segment.as_chunks_mut::<GROUP_WORDS>().0.iter_mut().zip(sources).enumerate()
        {
            prefetch_index(later, at * GROUP_WORDS);
            *group = source.as_chunks().0[usize::from(from)];
        }
        for &(to, from) in shifted {
            segment[usize::from(to)] = source[usize::from(from)];
        }
        for (number, words) in swizzled {
            let swizzle = swizzler((*number).into());
            for &(to, from) in words {
                segment[usize::from(to)] = swizzle(source[usize::from(from)]);
            }
        }
    }

    /// The same for a segment of labels.
    #[inline(always)]
    pub(super) fn move_blocks<A: Fn(u64) -> u64>(
        &self,
        program: &Program,
        swizzler: &impl Fn(u32) -> A,
        source: &[u64],
        segment: &mut [u64],
    ) {
        let BlockSteps { sources, swizzled } = &program.blocks;
        // With the block's size a constant, a copy is one instruction.
        match self.block_words {
            1 => copy_blocks(1, sources, source, segment),
            2 => copy_blocks(2, sources, source, segment),
            words => copy_blocks(words, sources, source, segment),
        }
        for (rest, blocks) in swizzled {
            for term in &self.terms[*rest as usize] {
                let swizzle = swizzler(term.swizzle);
                let (source, segment) = (&source[term.from as usize..], &mut segment[term.to as usize..]);
                match term.is_first {
                    true => blocks
                        .iter()
                        .for_each(|&(to, from)| segment[to as usize] = swizzle(source[from as usize])),
                    false => blocks
                        .iter()
                        .for_each(|&(to, from)| segment[to as usize] |= swizzle(source[from as usize])),
                }
            }
        }
    }
}

#[inline(always)]
fn copy_blocks(block_words: usize, sources: &[u32], source: &[u64], segment: &mut [u64]) {
    for (block, &from) in segment.chunks_exact_mut(block_words).zip(sources) {
        block.copy_from_slice(&source[from as usize..from as usize + block_words]);
    }
}

/// What a shuffle does to a block: for each of its words, a term for each word that has some of its bits.
fn block_terms(sizes: &Sizes, shuffle: &Shuffle) -> Vec<(Term, Swizzle)> {
    let (bits, _) = Layer::new(&sizes.cuts.bit, &[*shuffle]);
    let mut terms: Vec<(Term, Swizzle)> = Vec::new();
    for (to, word) in (0..).zip(bits.of(0).chunks(WORD_BITS)) {
        let first = terms.len();
        for (bit, &(source, _)) in word.iter().enumerate() {
            let from = source / WORD_BITS as u32;
            let known = terms[first..].iter().rposition(|(term, _)| term.from == from);
            let own = known.map_or(terms.len(), |at| first + at);
            if known.is_none() {
                terms.push((Term { to, from, swizzle: 0, is_first: own == first }, Swizzle::CLEAR));
            }
            terms[own].1.0[bit] = (source % WORD_BITS as u32) as u8;
        }
    }
    terms
}
