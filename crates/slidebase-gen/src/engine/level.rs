//! Making one book at one level.

use std::ops::{AddAssign, Deref};

use bytemuck::{Pod, Zeroable};
use slidebase::Error;

use super::kernel::Task;
use super::plane::{Plane, flipped_plane};
use super::pool::{Buffer, Pool};
use super::program::Programs;
use super::pulls::{Pulls, Sources};
use super::set::{Set, SetWriter};
use super::simd::Simd;
use super::space::{Book, Node, Space};

/// What a level comes to, summed over its books, shards and processes. Checkpoints and messages carry it
/// as it is, so a new field needs only to be added up here.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tally {
    /// The arrangements of the level's colour that are no farther than the level.
    pub(crate) reached: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.reached += other.reached;
    }
}

/// What all levels share.
pub(crate) struct Engine<'a> {
    pub(crate) space: &'a Space,
    pub(crate) pool: Pool,
    programs: Programs,
    simd: Simd,
}

/// One level of the books whose sources are at hand.
pub(crate) struct Level<'a> {
    pub(crate) engine: &'a Engine<'a>,
    pub(crate) distance: usize,
    pub(crate) sources: Sources<'a>,
}

/// A book's set, and the planes that one level works on. Whatever is still empty is `None`.
pub(crate) struct Pieces<S> {
    pub(crate) set: Option<S>,
    pub(crate) directions: Vec<Option<Buffer>>,
    /// The distance plane that the level flips.
    pub(crate) distance: Option<Buffer>,
}

impl<'a> Engine<'a> {
    pub(crate) fn new(space: &'a Space, simd: Simd) -> Engine<'a> {
        let pool = Pool::new(space.book_words(), 4 * space.books(1).end as usize);
        Engine { space, pool, programs: Programs::new(&space.sizes), simd }
    }
}

impl Level<'_> {
    /// Makes a book's set. A recorded book needs its `old` pieces, of two levels ago.
    pub(crate) fn make(
        &self,
        book: Book,
        old: Pieces<impl Deref<Target = Buffer>>,
    ) -> Result<(Pieces<Buffer>, Tally), Error> {
        let Engine { space, pool, programs, simd } = self.engine;
        let sizes = &space.sizes;
        let is_flipped =
            space.is_recorded(book) && flipped_plane(self.distance / 2, space.record.distance_bits).is_some();
        let open = |buffer| Plane::new(sizes, buffer, pool);
        let mut directions = old.directions.into_iter().map(open).collect::<Result<Vec<_>, _>>()?;
        let mut distance = is_flipped.then(|| open(old.distance)).transpose()?;
        let before = Set::new(sizes, old.set.as_deref());

        let mut buffer = pool.take()?;
        let mut set = SetWriter::new(sizes, &mut buffer);
        if self.distance == 0 {
            write_starts(space, book, &mut set);
        } else if is_flipped || !self.sources.are_empty {
            let pulls = Pulls::plan(space, programs, book, &self.sources, before);
            let (directions, distance) = (&mut directions[..], distance.as_mut());
            let mut task =
                Task { sizes, programs, pulls: &pulls, before, directions, distance, set: &mut set };
            simd.pull(&mut task);
        }
        let tally = Tally { reached: set.count };
        let directions = directions.into_iter().map(|plane| Some(plane.buffer)).collect();
        let distance = distance.map(|plane| plane.buffer);
        buffer.used = set.used();
        Ok((Pieces { set: (tally.reached > 0).then_some(buffer), directions, distance }, tally))
    }
}

/// Level 0. A start is the sorted order, which is even and has the highest rank.
fn write_starts(space: &Space, book: Book, set: &mut SetWriter) {
    let sizes = &space.sizes;
    // The even orders of the last chapter end here.
    let last_page = space.pages() - 1 - if sizes.both_parities { sizes.chapter_pages / 2 } else { 0 };
    let last_rank = sizes.page_len - 1;
    let starts = space.starts.iter().map(|&index| space.locate(Node { colour: 0, index }, last_page));
    let own_pages: Vec<usize> = starts.filter(|&(other, _)| other == book).map(|(_, page)| page).collect();
    for page in 0..sizes.book_pages() {
        if own_pages.contains(&page) {
            set.next_bits().fill(0);
            set.next_bits()[last_rank / 60] = 1 << (last_rank % 60);
        }
        set.push_bits(usize::from(own_pages.contains(&page)));
    }
}
