//! Making one book at one level.

use std::ops::{AddAssign, Deref};

use bytemuck::{Pod, Zeroable};
use slidebase::Error;

use super::kernel::Task;
use super::merge::SCRATCH_PAGES;
use super::plane::{Plane, flipped_plane};
use super::pool::{Buffer, Pool};
use super::program::Programs;
use super::pulls::{Pulls, Sources};
use super::set::{Set, SetWriter};
use super::simd::Simd;
use super::space::{Book, Space};

/// What a level comes to, summed over its books, shards and processes. Checkpoints and messages carry it
/// as it is, so a new field needs only to be added up here.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tally {
    /// The arrangements of the level's colour that are no farther than the level.
    pub(crate) reached: u64,
    /// If the space has a census: the same, each times its node's weight.
    pub(crate) weighted: u64,
    /// And over the edges of the nodes that count crossings: what the level before had at the edge's far end,
    /// and not at the node itself.
    pub(crate) crossings: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.reached += other.reached;
        self.weighted += other.weighted;
        self.crossings += other.crossings;
    }
}

/// What all levels share.
pub(crate) struct Engine<'a> {
    pub(crate) space: &'a Space,
    pub(crate) pool: Pool,
    /// For new planes.
    pub(crate) plane_pool: Pool,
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
    /// If the planes are `kept_apart`, the sets' memory can go back to the system before theirs.
    pub(crate) fn new(space: &'a Space, simd: Simd, kept_apart: bool) -> Engine<'a> {
        let new_pool = || Pool::new(space.book_words(), 4 * space.books(1).end as usize);
        let pool = new_pool();
        Engine {
            space,
            plane_pool: if kept_apart { new_pool() } else { pool.clone() },
            pool,
            programs: Programs::new(&space.sizes, space.chapter_rests(), simd.is_portable()),
            simd,
        }
    }
}

impl Level<'_> {
    /// Makes a book's set. A recorded book needs its `old` pieces, of two levels ago.
    pub(crate) fn make(
        &self,
        book: Book,
        old: Pieces<impl Deref<Target = Buffer>>,
    ) -> Result<(Pieces<Buffer>, Tally), Error> {
        let Engine { space, pool, plane_pool, programs, simd } = self.engine;
        let sizes = &space.sizes;
        let is_flipped =
            space.is_recorded(book) && flipped_plane(self.distance / 2, space.record.distance_bits).is_some();
        let open = |buffer| Plane::new(sizes, buffer, plane_pool);
        let mut directions = old.directions.into_iter().map(open).collect::<Result<Vec<_>, _>>()?;
        let mut distance = is_flipped.then(|| open(old.distance)).transpose()?;
        let before = Set::new(sizes, old.set.as_ref().map(|set| &set[..]));

        let mut buffer = pool.take()?;
        let mut set = SetWriter::new(sizes, &mut buffer);
        let mut crossings = 0;
        if self.distance == 0 {
            write_starts(space, book, &mut set);
        } else if is_flipped || !self.sources.are_empty {
            let pulls = Pulls::plan(space, programs, book, &self.sources, before);
            let directions = &mut directions[..];
            let distance = distance.as_mut();
            let spare_pages = if sizes.is_labelled { SCRATCH_PAGES } else { 0 };
            let spare = &mut (0..spare_pages).map(|_| pool.take()).collect::<Result<Vec<_>, _>>()?;
            let task = Task { sizes, programs, pulls: &pulls, before, directions, distance, set: &mut set };
            crossings = simd.pull(task, spare);
        }
        let tally = Tally { reached: set.count, weighted: weighted_count(space, book, &set), crossings };
        let directions = directions.into_iter().map(|plane| Some(plane.buffer)).collect();
        let distance = distance.map(|plane| plane.buffer);
        buffer.used = set.used();
        Ok((Pieces { set: (tally.reached > 0).then_some(buffer), directions, distance }, tally))
    }
}

fn weighted_count(space: &Space, book: Book, set: &SetWriter) -> u64 {
    let pages = space.sizes.chapter_pages;
    let censuses = space.chapters(book).map_while(|(node, _)| space.census(node));
    censuses
        .zip((0..).step_by(pages))
        .map(|(census, first)| census.weight * set.count_in(first..first + pages))
        .sum()
}

/// Level 0.
fn write_starts(space: &Space, book: Book, set: &mut SetWriter) {
    let sizes = &space.sizes;
    let mut own = Vec::new();
    for &(node, rank) in &space.starts {
        // The even orders fill the first half of a chapter that has both.
        let ranked_pages = sizes.chapter_pages >> u8::from(sizes.both_parities);
        let page = (rank / sizes.page_len as u64) as usize;
        let chapter = space.chapter(node, page / ranked_pages);
        if chapter.book == book {
            let within = (rank % sizes.page_len as u64) as usize;
            own.push((chapter.first_page + page % ranked_pages, sizes.word_and_bit(within)));
        }
    }
    own.sort_unstable();
    own.dedup();
    for page in 0..sizes.book_pages() {
        let starts = || own.iter().filter(|&&(own_page, _)| own_page == page);
        if starts().next().is_some() {
            set.next_bits().fill(0);
            starts().for_each(|&(_, (word, bit))| set.next_bits()[word] |= 1 << bit);
        }
        set.push_bits(starts().count());
    }
}
