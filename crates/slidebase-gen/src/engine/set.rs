//! The reached arrangements of one bucket: the same bytes in memory, on disk and on the network.
//!
//! A segment is nearly empty for some levels, then mixed, and then nearly full. Only a mixed one is kept as
//! bits. The bucket's index has each segment's count, which gives its form, and where its words begin.

use std::ops::Range;

use prefetch_index::prefetch_index;

use super::pool::Buffer;
use super::sizes::{CACHE_LINE_WORDS, Sizes};

/// An arrangement within a segment: 64 times its word, plus its bit. Bit 40 of word 106 is 6,824.
pub(super) type Address = u16;

#[derive(Clone, Copy)]
pub(super) enum Segment<'a> {
    Empty,
    /// The few that are reached, in no order.
    Few(&'a [Address]),
    Bits(&'a [u64]),
    /// The few that are not.
    AllBut(&'a [Address]),
    Full,
}

impl Segment<'_> {
    /// Writes the segment as bits, whatever its form.
    #[inline(always)]
    pub(super) fn expand(self, words: &mut [u64], sizes: &Sizes) {
        match self {
            Segment::Empty | Segment::Few(_) => words.fill(0),
            Segment::Bits(bits) => words.copy_from_slice(bits),
            Segment::AllBut(_) | Segment::Full => sizes.fill(words),
        }
        if let Segment::Few(list) | Segment::AllBut(list) = self {
            flip_all(words, list);
        }
    }
}

#[inline(always)]
pub(super) fn flip_all(words: &mut [u64], list: &[Address]) {
    for &address in list {
        words[usize::from(address / 64)] ^= 1 << (address % 64);
    }
}

/// A segment's count, and the word after the index at which it begins.
type IndexEntry = [u32; 2];

/// A bucket's set, to read.
#[derive(Clone, Copy)]
pub(super) struct Set<'a> {
    sizes: &'a Sizes,
    index: &'a [IndexEntry],
    words: &'a [u64],
}

impl<'a> Set<'a> {
    /// A set with nothing in it has no buffer.
    #[inline]
    pub(super) fn new(sizes: &'a Sizes, buffer: Option<&'a [u64]>) -> Set<'a> {
        let (index, words) = buffer.map_or((&[][..], &[][..]), |buffer| buffer.split_at(sizes.index_words()));
        Set { sizes, index: bytemuck::cast_slice(index), words }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.index.is_empty()
    }

    /// Whether any of these segments has an arrangement.
    pub(super) fn has_any(&self, segments: Range<usize>) -> bool {
        self.index.get(segments).is_some_and(|entries| entries.iter().any(|&[count, _]| count > 0))
    }

    /// Asks memory for what [`Set::segment`] looks at.
    #[inline(always)]
    pub(super) fn prefetch(&self, segment: usize) {
        prefetch_index(self.index, segment);
    }

    #[inline(always)]
    pub(super) fn segment(&self, segment: usize) -> Segment<'a> {
        let Sizes { segment_len, segment_words, list_limit, .. } = *self.sizes;
        let [count, start] = self.index.get(segment).map_or([0; 2], |entry| entry.map(|part| part as usize));
        let missing = segment_len - count;
        let list = |len: usize| &bytemuck::cast_slice(&self.words[start..])[..len];
        if count.min(missing) > list_limit {
            Segment::Bits(&self.words[start..][..segment_words])
        } else if count == 0 {
            Segment::Empty
        } else if missing == 0 {
            Segment::Full
        } else if count <= list_limit {
            Segment::Few(list(count))
        } else {
            Segment::AllBut(list(missing))
        }
    }
}

/// A bucket's set, being written segment after segment.
pub(super) struct SetWriter<'a> {
    sizes: &'a Sizes,
    index: &'a mut [IndexEntry],
    words: &'a mut [u64],
    next_segment: usize,
    next_word: usize,
    /// The arrangements in the segments so far.
    pub(super) count: u64,
}

impl<'a> SetWriter<'a> {
    pub(super) fn new(sizes: &'a Sizes, buffer: &'a mut Buffer) -> SetWriter<'a> {
        let (index, words) = buffer.split_at_mut(sizes.index_words());
        index.fill(0);
        SetWriter {
            sizes,
            index: bytemuck::cast_slice_mut(index),
            words,
            next_segment: 0,
            next_word: 0,
            count: 0,
        }
    }

    /// The words of the buffer that hold the set.
    pub(super) fn used(&self) -> usize {
        self.sizes.index_words() + self.next_word
    }

    /// The arrangements in some of the segments so far.
    pub(super) fn count_in(&self, segments: Range<usize>) -> u64 {
        self.index[segments].iter().map(|&[count, _]| u64::from(count)).sum()
    }

    #[inline(always)]
    pub(super) fn push_few(&mut self, reached: &[Address]) {
        self.push_list(reached.len(), reached);
    }

    #[inline(always)]
    pub(super) fn push_all_but(&mut self, missing: &[Address]) {
        self.push_list(self.sizes.segment_len - missing.len(), missing);
    }

    /// Where the next segment's bits are to be written, before [`SetWriter::push_bits`].
    #[inline(always)]
    pub(super) fn next_bits(&mut self) -> &mut [u64] {
        &mut self.words[self.next_word..][..self.sizes.segment_words]
    }

    /// Takes the segment in [`SetWriter::next_bits`], which has `count` bits set, in the form that suits it.
    #[inline(always)]
    pub(super) fn push_bits(&mut self, count: usize) {
        let missing = self.sizes.segment_len - count;
        if count.min(missing) > self.sizes.list_limit {
            self.advance(count, self.sizes.segment_words);
        } else if count.min(missing) == 0 {
            self.advance(count, 0);
        } else {
            let list = self.list_bits(if count < missing { 0 } else { self.sizes.last_word_mask() });
            self.push_list(count, &list);
        }
    }

    /// The addresses at which the next segment's bits differ from `usual`.
    fn list_bits(&mut self, usual: u64) -> Vec<Address> {
        let mut list = Vec::with_capacity(self.sizes.list_limit);
        let used_words = self.sizes.used_words;
        for (first, word) in (0..).step_by(64).zip(&self.next_bits()[..used_words]) {
            let mut bits = *word ^ usual;
            while bits != 0 {
                list.push(first + bits.trailing_zeros() as Address);
                bits &= bits - 1;
            }
        }
        list
    }

    #[inline(always)]
    fn push_list(&mut self, count: usize, list: &[Address]) {
        if !list.is_empty() {
            bytemuck::cast_slice_mut(self.next_bits())[..list.len()].copy_from_slice(list);
        }
        // Four addresses fill a word. Whole cache lines keep the segments of bits that follow aligned.
        self.advance(count, list.len().div_ceil(4).next_multiple_of(CACHE_LINE_WORDS));
    }

    #[inline(always)]
    fn advance(&mut self, count: usize, words: usize) {
        self.index[self.next_segment] = [count as u32, self.next_word as u32];
        self.next_segment += 1;
        self.next_word += words;
        self.count += count as u64;
    }
}
