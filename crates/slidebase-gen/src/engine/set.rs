//! The reached arrangements of one book: the same bytes in memory, on disk and on the network.
//!
//! A page is nearly empty for some levels, then mixed, and then nearly full. Only a mixed one is kept as
//! bits. The book's index has each page's count, which gives its form, and where its words begin.

use std::ops::Range;

use prefetch_index::prefetch_index;

use super::pool::Buffer;
use super::sizes::{LINE_WORDS, Sizes};

/// An arrangement within a page: 64 times its word, plus its bit. Bit 40 of word 106 is 6,824.
pub(super) type Address = u16;

#[derive(Clone, Copy)]
pub(super) enum Page<'a> {
    Empty,
    /// The few that are reached, in no order.
    Few(&'a [Address]),
    Bits(&'a [u64]),
    /// The few that are not.
    AllBut(&'a [Address]),
    Full,
}

impl Page<'_> {
    /// Writes the page as bits, whatever its form.
    #[inline(always)]
    pub(super) fn expand(self, words: &mut [u64], sizes: &Sizes) {
        match self {
            Page::Empty | Page::Few(_) => words.fill(0),
            Page::Bits(bits) => words.copy_from_slice(bits),
            Page::AllBut(_) | Page::Full => sizes.fill(words),
        }
        if let Page::Few(list) | Page::AllBut(list) = self {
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

/// A page's count, and the word after the index at which it begins.
type IndexEntry = [u32; 2];

/// A book's set, to read.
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

    /// Whether any of these pages has an arrangement.
    pub(super) fn has_any(&self, pages: Range<usize>) -> bool {
        self.index.get(pages).is_some_and(|entries| entries.iter().any(|&[count, _]| count > 0))
    }

    /// Asks memory for what [`Set::page`] looks at.
    #[inline(always)]
    pub(super) fn prefetch(&self, page: usize) {
        prefetch_index(self.index, page);
    }

    #[inline(always)]
    pub(super) fn page(&self, page: usize) -> Page<'a> {
        let Sizes { page_len, page_words, list_limit, .. } = *self.sizes;
        let [count, start] = self.index.get(page).map_or([0; 2], |entry| entry.map(|part| part as usize));
        let missing = page_len - count;
        let list = |len: usize| &bytemuck::cast_slice(&self.words[start..])[..len];
        if count.min(missing) > list_limit {
            Page::Bits(&self.words[start..][..page_words])
        } else if count == 0 {
            Page::Empty
        } else if missing == 0 {
            Page::Full
        } else if count <= list_limit {
            Page::Few(list(count))
        } else {
            Page::AllBut(list(missing))
        }
    }
}

/// A book's set, being written page after page.
pub(super) struct SetWriter<'a> {
    sizes: &'a Sizes,
    index: &'a mut [IndexEntry],
    words: &'a mut [u64],
    next_page: usize,
    next_word: usize,
    /// The arrangements in the pages so far.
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
            next_page: 0,
            next_word: 0,
            count: 0,
        }
    }

    /// The words of the buffer that hold the set.
    pub(super) fn used(&self) -> usize {
        self.sizes.index_words() + self.next_word
    }

    /// The arrangements in some of the pages so far.
    pub(super) fn count_in(&self, pages: Range<usize>) -> u64 {
        self.index[pages].iter().map(|&[count, _]| u64::from(count)).sum()
    }

    #[inline(always)]
    pub(super) fn push_few(&mut self, reached: &[Address]) {
        self.push_list(reached.len(), reached);
    }

    #[inline(always)]
    pub(super) fn push_all_but(&mut self, missing: &[Address]) {
        self.push_list(self.sizes.page_len - missing.len(), missing);
    }

    /// Where the next page's bits are to be written, before [`SetWriter::push_bits`].
    #[inline(always)]
    pub(super) fn next_bits(&mut self) -> &mut [u64] {
        &mut self.words[self.next_word..][..self.sizes.page_words]
    }

    /// Takes the page in [`SetWriter::next_bits`], which has `count` bits set, in the form that suits it.
    #[inline(always)]
    pub(super) fn push_bits(&mut self, count: usize) {
        let missing = self.sizes.page_len - count;
        if count.min(missing) > self.sizes.list_limit {
            self.advance(count, self.sizes.page_words);
        } else if count.min(missing) == 0 {
            self.advance(count, 0);
        } else {
            let list = self.list_bits(if count < missing { 0 } else { self.sizes.last_word_mask() });
            self.push_list(count, &list);
        }
    }

    /// The addresses at which the next page's bits differ from `usual`.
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
        // Four addresses fill a word. Whole lines keep the pages of bits that follow aligned.
        self.advance(count, list.len().div_ceil(4).next_multiple_of(LINE_WORDS));
    }

    #[inline(always)]
    fn advance(&mut self, count: usize, words: usize) {
        self.index[self.next_page] = [count as u32, self.next_word as u32];
        self.next_page += 1;
        self.next_word += words;
        self.count += count as u64;
    }
}
