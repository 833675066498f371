//! A recorded bucket after the search, with its planes in plain binary.

use std::ops::Range;
use std::sync::Arc;

use slidebase::Error;

use super::bit_plane::BitPlane;
use super::pool::{Buffer, Pool};
use super::set::{Segment, Set};
use super::sizes::Sizes;
use super::space::Space;

pub(crate) struct RecordedBucket<'a> {
    sizes: &'a Sizes,
    /// A copy, so that the sets' pool need not stay. It is usually all index, since every segment is full.
    reached: Option<Box<[u64]>>,
    directions: Vec<BitPlane<'a>>,
    distances: Vec<BitPlane<'a>>,
}

/// What was recorded for one segment. What was never reached has 0 in every plane.
pub(crate) struct RecordedSegment<'a> {
    bucket: &'a RecordedBucket<'a>,
    segment: usize,
}

impl<'a> RecordedBucket<'a> {
    /// Decodes a bucket's last set and its planes, lowest bit first.
    pub(crate) fn new(
        space: &'a Space,
        pool: &Pool,
        reached: Option<Arc<Buffer>>,
        [directions, distances]: [Vec<Option<Buffer>>; 2],
    ) -> Result<RecordedBucket<'a>, Error> {
        let sizes = &space.sizes;
        let open = |buffers: Vec<_>| -> Result<Vec<BitPlane>, Error> {
            buffers.into_iter().map(|buffer| BitPlane::new(sizes, buffer, pool)).collect()
        };
        let mut directions = open(directions)?;
        let mut distances = open(distances)?;
        let reached: Option<Box<[u64]>> = reached.map(|set| set[..set.used].into());
        let set = Set::new(sizes, reached.as_deref());
        let mut reached_bits = vec![0; sizes.segment_words];
        for segment in 0..sizes.bucket_segments() {
            set.segment(segment).expand(&mut reached_bits, sizes);
            for plane in &mut directions {
                plane.segment_mut(segment);
            }
            // Each binary digit is its Gray digit, flipped by the binary digit above.
            let mut above: &[u64] = &[];
            for plane in distances.iter_mut().rev() {
                let digits = plane.settle(segment, &reached_bits);
                digits.iter_mut().zip(above).for_each(|(digit, above)| *digit ^= above);
                above = digits;
            }
        }
        Ok(RecordedBucket { sizes, reached, directions, distances })
    }

    pub(crate) fn segment(&self, segment: usize) -> RecordedSegment<'_> {
        RecordedSegment { bucket: self, segment }
    }
}

impl<'a> RecordedSegment<'a> {
    /// Some words of the set of arrangements that were reached, unless the segment has no others.
    pub(crate) fn reached(&self, words: Range<usize>) -> Option<Vec<u64>> {
        let sizes = self.bucket.sizes;
        match Set::new(sizes, self.bucket.reached.as_deref()).segment(self.segment) {
            Segment::Full => None,
            Segment::Bits(bits) => Some(bits[words].to_vec()),
            listed => {
                let mut bits = vec![0; sizes.segment_words];
                listed.expand(&mut bits, sizes);
                Some(bits[words].to_vec())
            }
        }
    }

    /// For each bit of the direction, the arrangements that have it set.
    pub(crate) fn direction_bits(&self) -> impl Iterator<Item = &'a [u64]> {
        self.bucket.directions.iter().map(|plane| plane.segment(self.segment))
    }

    /// The same for half the distance. Bits that no arrangement has set may be left out.
    pub(crate) fn distance_bits(&self) -> impl Iterator<Item = &'a [u64]> {
        self.bucket.distances.iter().map(|plane| plane.segment(self.segment))
    }
}
