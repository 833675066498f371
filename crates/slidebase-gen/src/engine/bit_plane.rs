//! What a recorded bucket keeps: one bit plane for each bit of the direction, and of half the distance.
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
use super::set::{Segment, flip_all};
use super::sizes::{CACHE_LINE_WORDS, Sizes};

/// A segment's flag: its words have been written. Until then they count as zeros.
const WRITTEN: u8 = 1;
/// A segment's flag: every bit is the opposite of what its words say.
const INVERTED: u8 = 2;

/// The distance plane that changes on the way to `half`, if any does.
pub(crate) fn flipped_plane(half: usize, planes: usize) -> Option<usize> {
    (half > 0 && planes > 0).then(|| (half.trailing_zeros() as usize).min(planes - 1))
}

/// One bit for each arrangement of a bucket, after a byte of flags for each segment.
pub(super) struct BitPlane<'a> {
    sizes: &'a Sizes,
    pub(super) buffer: Buffer,
}

impl<'a> BitPlane<'a> {
    /// The plane that `buffer` holds, or else a new one of zeros.
    pub(super) fn new(sizes: &'a Sizes, buffer: Option<Buffer>, pool: &Pool) -> Result<BitPlane<'a>, Error> {
        if let Some(buffer) = buffer {
            return Ok(BitPlane { sizes, buffer });
        }
        let mut buffer = pool.take()?;
        buffer.used = sizes.index_words();
        buffer.used_bytes_mut().fill(0);
        Ok(BitPlane { sizes, buffer })
    }

    #[inline(always)]
    fn flags(&mut self, segment: usize) -> &mut u8 {
        &mut bytemuck::cast_slice_mut(&mut self.buffer)[segment]
    }

    /// A segment that [`BitPlane::segment_mut`] or [`BitPlane::settle`] has been called on.
    pub(super) fn segment(&self, segment: usize) -> &[u64] {
        &self.buffer[self.sizes.index_words() + segment * self.sizes.segment_words..]
            [..self.sizes.segment_words]
    }

    #[inline(always)]
    pub(super) fn segment_mut(&mut self, segment: usize) -> &mut [u64] {
        let is_new = *self.flags(segment) & WRITTEN == 0;
        *self.flags(segment) |= WRITTEN;
        self.buffer.used = self.sizes.bucket_words();
        let first = self.sizes.index_words() + segment * self.sizes.segment_words;
        let words = &mut self.buffer[first..][..self.sizes.segment_words];
        if is_new {
            words.fill(0);
        }
        words
    }

    /// Flips the bit of every arrangement that `reached` lacks.
    #[inline(always)]
    pub(super) fn flip_unreached(&mut self, segment: usize, reached: Segment) {
        match reached {
            Segment::Empty => *self.flags(segment) ^= INVERTED,
            Segment::Few(list) => {
                *self.flags(segment) ^= INVERTED;
                flip_all(self.segment_mut(segment), list);
            }
            Segment::Bits(bits) => {
                *self.flags(segment) ^= INVERTED;
                update_segment(self.segment_mut(segment), [bits], |word, [bits]| word ^ bits);
            }
            Segment::AllBut(list) => flip_all(self.segment_mut(segment), list),
            Segment::Full => {}
        }
    }

    /// Makes a segment's words say what its bits are, with 0 wherever `reached` has 0.
    #[inline(always)]
    pub(super) fn settle(&mut self, segment: usize, reached: &[u64]) -> &mut [u64] {
        let inversion = if *self.flags(segment) & INVERTED == 0 { 0 } else { u64::MAX };
        *self.flags(segment) &= !INVERTED;
        let words = self.segment_mut(segment);
        words.iter_mut().zip(reached).for_each(|(word, reached)| *word = (*word ^ inversion) & reached);
        words
    }
}

/// Replaces each word of a plane's segment, given it and the same word of some `others`. Meanwhile it asks
/// memory for the segment after next, a little at a time: all at once, the requests would have to wait for
/// each other.
#[inline(always)]
pub(super) fn update_segment<const N: usize>(
    segment: &mut [u64],
    others: [&[u64]; N],
    new: impl Fn(u64, [u64; N]) -> u64,
) {
    let len = segment.len();
    let others = others.map(|other| other[..len].as_chunks::<CACHE_LINE_WORDS>());
    let (lines, end) = segment.as_chunks_mut::<CACHE_LINE_WORDS>();
    for (at, line) in lines.iter_mut().enumerate() {
        prefetch_index(&line[..], 2 * len);
        let others = others.map(|(lines, _)| &lines[at]);
        *line = std::array::from_fn(|word| new(line[word], others.map(|other| other[word])));
    }
    for (at, word) in end.iter_mut().enumerate() {
        *word = new(*word, others.map(|(_, end)| end[at]));
    }
}
