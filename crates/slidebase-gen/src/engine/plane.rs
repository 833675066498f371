//! What a recorded book keeps: one *plane* for each bit of the direction, and of half the distance.
//!
//! During the search the distance planes hold a Gray code, so that a level writes only one of them. What is
//! not yet reached moves on to the level's code, and so what the level reaches stays there:
//!
//! ```text
//! half the distance    0    1    2    3    4
//! its code           000  001  011  010  110
//! plane flipped             0    1    0    2
//! ```

use prefetch_index::prefetch_index;
use slidebase::Error;

use super::pool::{Buffer, Pool};
use super::set::{Page, flip_all};
use super::sizes::{LINE_WORDS, Sizes};

/// A page's flag: its words have been written. Until then they count as zeros.
const WRITTEN: u8 = 1;
/// A page's flag: every bit is the opposite of what its words say.
const INVERTED: u8 = 2;

/// The distance plane that changes on the way to `half`, if any does.
pub(crate) fn flipped_plane(half: usize, planes: usize) -> Option<usize> {
    (half > 0 && planes > 0).then(|| (half.trailing_zeros() as usize).min(planes - 1))
}

/// One bit for each arrangement of a book, after a byte of flags for each page.
pub(super) struct Plane<'a> {
    sizes: &'a Sizes,
    pub(super) buffer: Buffer,
}

impl<'a> Plane<'a> {
    /// The plane that `buffer` holds, or else a new one of zeros.
    pub(super) fn new(sizes: &'a Sizes, buffer: Option<Buffer>, pool: &Pool) -> Result<Plane<'a>, Error> {
        if let Some(buffer) = buffer {
            return Ok(Plane { sizes, buffer });
        }
        let mut buffer = pool.take()?;
        buffer.used = sizes.index_words();
        buffer.used_bytes_mut().fill(0);
        Ok(Plane { sizes, buffer })
    }

    #[inline(always)]
    fn flags(&mut self, page: usize) -> &mut u8 {
        &mut bytemuck::cast_slice_mut(&mut self.buffer)[page]
    }

    /// A page that [`Plane::page_mut`] or [`Plane::settle`] has been called on.
    pub(super) fn page(&self, page: usize) -> &[u64] {
        &self.buffer[self.sizes.index_words() + page * self.sizes.page_words..][..self.sizes.page_words]
    }

    #[inline(always)]
    pub(super) fn page_mut(&mut self, page: usize) -> &mut [u64] {
        let is_new = *self.flags(page) & WRITTEN == 0;
        *self.flags(page) |= WRITTEN;
        self.buffer.used = self.sizes.book_words();
        let first = self.sizes.index_words() + page * self.sizes.page_words;
        let words = &mut self.buffer[first..][..self.sizes.page_words];
        if is_new {
            words.fill(0);
        }
        words
    }

    /// Flips the bit of every arrangement that `reached` lacks.
    #[inline(always)]
    pub(super) fn flip_unreached(&mut self, page: usize, reached: Page) {
        match reached {
            Page::Empty => *self.flags(page) ^= INVERTED,
            Page::Few(list) => {
                *self.flags(page) ^= INVERTED;
                flip_all(self.page_mut(page), list);
            }
            Page::Bits(bits) => {
                *self.flags(page) ^= INVERTED;
                let words = self.page_mut(page);
                for line in (0..words.len()).step_by(LINE_WORDS) {
                    prefetch_index(&*words, 2 * words.len() + line);
                }
                words.iter_mut().zip(bits).for_each(|(word, bits)| *word ^= bits);
            }
            Page::AllBut(list) => flip_all(self.page_mut(page), list),
            Page::Full => {}
        }
    }

    /// Makes a page's words say what its bits are, with 0 wherever `reached` has 0.
    #[inline(always)]
    pub(super) fn settle(&mut self, page: usize, reached: &[u64]) -> &mut [u64] {
        let inversion = if *self.flags(page) & INVERTED == 0 { 0 } else { u64::MAX };
        *self.flags(page) &= !INVERTED;
        let words = self.page_mut(page);
        words.iter_mut().zip(reached).for_each(|(word, reached)| *word = (*word ^ inversion) & reached);
        words
    }
}
