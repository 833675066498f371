//! A recorded book after the search, with its planes in plain binary.

use std::ops::Range;
use std::sync::Arc;

use slidebase::Error;

use super::plane::Plane;
use super::pool::{Buffer, Pool};
use super::set::{Page, Set};
use super::sizes::Sizes;
use super::space::Space;

pub(crate) struct RecordedBook<'a> {
    sizes: &'a Sizes,
    /// A copy, so that the sets' pool need not stay. It is usually all index, since every page is full.
    reached: Option<Box<[u64]>>,
    directions: Vec<Plane<'a>>,
    distances: Vec<Plane<'a>>,
}

/// What was recorded for one page. What was never reached has 0 in every plane.
pub(crate) struct RecordedPage<'a> {
    book: &'a RecordedBook<'a>,
    page: usize,
}

impl<'a> RecordedBook<'a> {
    /// Decodes a book's last set and its planes, lowest bit first.
    pub(crate) fn new(
        space: &'a Space,
        pool: &Pool,
        reached: Option<Arc<Buffer>>,
        [directions, distances]: [Vec<Option<Buffer>>; 2],
    ) -> Result<RecordedBook<'a>, Error> {
        let sizes = &space.sizes;
        let open = |buffers: Vec<_>| -> Result<Vec<Plane>, Error> {
            buffers.into_iter().map(|buffer| Plane::new(sizes, buffer, pool)).collect()
        };
        let mut directions = open(directions)?;
        let mut distances = open(distances)?;
        let reached: Option<Box<[u64]>> = reached.map(|set| set[..set.used].into());
        let set = Set::new(sizes, reached.as_deref());
        let mut reached_bits = vec![0; sizes.page_words];
        for page in 0..sizes.book_pages() {
            set.page(page).expand(&mut reached_bits, sizes);
            for plane in &mut directions {
                plane.page_mut(page);
            }
            // Each binary digit is its Gray digit, flipped by the binary digit above.
            let mut above: &[u64] = &[];
            for plane in distances.iter_mut().rev() {
                let digits = plane.settle(page, &reached_bits);
                digits.iter_mut().zip(above).for_each(|(digit, above)| *digit ^= above);
                above = digits;
            }
        }
        Ok(RecordedBook { sizes, reached, directions, distances })
    }

    pub(crate) fn page(&self, page: usize) -> RecordedPage<'_> {
        RecordedPage { book: self, page }
    }
}

impl<'a> RecordedPage<'a> {
    /// Some words of the set of arrangements that were reached, unless the page has no others.
    pub(crate) fn reached(&self, words: Range<usize>) -> Option<Vec<u64>> {
        let sizes = self.book.sizes;
        match Set::new(sizes, self.book.reached.as_deref()).page(self.page) {
            Page::Full => None,
            Page::Bits(bits) => Some(bits[words].to_vec()),
            listed => {
                let mut bits = vec![0; sizes.page_words];
                listed.expand(&mut bits, sizes);
                Some(bits[words].to_vec())
            }
        }
    }

    /// For each bit of the direction, the arrangements that have it set.
    pub(crate) fn direction_bits(&self) -> impl Iterator<Item = &'a [u64]> {
        self.book.directions.iter().map(|plane| plane.page(self.page))
    }

    /// The same for half the distance. Bits that no arrangement has set may be left out.
    pub(crate) fn distance_bits(&self) -> impl Iterator<Item = &'a [u64]> {
        self.book.distances.iter().map(|plane| plane.page(self.page))
    }
}
