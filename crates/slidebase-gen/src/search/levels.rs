//! Reading what a finished search recorded, wherever its shards are.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use slidebase::Error;

use super::peers::Peers;
use super::placement::{Placement, WINDOW_BOOKS};
use super::store::Store;
use super::visit::{Item, take_plane};
use crate::engine::{Book, Node, Pool, RecordedBook, RecordedPage, Space, Tally};

/// A finished search, as its first process sees it.
pub(crate) struct Searched<'a> {
    /// For each level. The last may have reached nothing new.
    pub(crate) tallies: &'a [Tally],
    pub(super) placement: &'a Placement<'a>,
    pub(super) peers: &'a Peers,
    pub(super) store: &'a dyn Store,
    pub(super) pool: &'a Pool,
}

/// Some of the recorded pages of a finished search.
pub(crate) struct Levels<'a> {
    space: &'a Space,
    books: FxHashMap<Book, RecordedBook<'a>>,
    pub(crate) histogram: Vec<u64>,
}

impl<'a> Levels<'a> {
    pub(crate) fn new(space: &'a Space) -> Levels<'a> {
        Levels { space, books: FxHashMap::default(), histogram: Vec::new() }
    }

    /// The page must have been loaded.
    pub(crate) fn page(&self, node: Node, page: usize) -> RecordedPage<'_> {
        let (book, page) = self.space.locate(node, page);
        self.books[&book].page(page)
    }
}

impl Searched<'_> {
    /// How many of a table's chunks to load for at once, for each thread. Few, if that takes more memory.
    pub(crate) fn window_chunks(&self) -> usize {
        if self.placement.is_at_hand() { 16 } else { WINDOW_BOOKS - 2 }
    }

    /// Makes `levels` hold these pages, and drops its others. A page that was dropped is gone for good.
    pub(crate) fn load(
        &self,
        levels: &mut Levels,
        pages: impl Iterator<Item = (Node, usize)>,
    ) -> Result<(), Error> {
        let books: FxHashSet<Book> = pages.map(|(node, page)| levels.space.locate(node, page).0).collect();
        levels.books.retain(|book, _| books.contains(book));
        let new: Vec<Book> = books.into_iter().filter(|book| !levels.books.contains_key(book)).collect();
        self.load_books(levels, &new)
    }

    pub(super) fn load_all(&self, levels: &mut Levels) -> Result<(), Error> {
        let books: Vec<Book> = (0..2).flat_map(|colour| levels.space.recorded_books(colour)).collect();
        self.load_books(levels, &books)
    }

    fn load_books(&self, levels: &mut Levels, books: &[Book]) -> Result<(), Error> {
        let space = levels.space;
        levels.histogram = super::histogram(self.tallies);
        let greatest_half = (levels.histogram.len() - 1) / 2;
        let distance_bits = space.record.distance_bits.min((2 * greatest_half + 1).ilog2() as usize);
        let planes = |book: Book| -> [Vec<Item>; 2] {
            let directions = (0..space.record.direction_bits).map(|bit| Item::direction(book, bit));
            [directions.collect(), (0..distance_bits).map(|bit| Item::distance(book, bit)).collect()]
        };
        let shards = &self.placement.shards;
        let wanted =
            books.iter().flat_map(|&book| planes(book).concat().into_iter().chain([Item::set(book)]));
        let (own, foreign): (Vec<Item>, Vec<Item>) =
            wanted.partition(|item| shards.all[shards.owner(item.book)].process == self.peers.own());
        self.says_more(true);
        let mut items = self.peers.fetch(&foreign, shards, self.store, self.pool)?;
        items.extend(self.store.read(&own)?);

        let take = |&book: &Book| {
            let planes = planes(book)
                .map(|planes| planes.into_iter().map(|item| take_plane(&mut items, item)).collect());
            (book, items.remove(&Item::set(book)), planes)
        };
        let taken: Vec<_> = books.iter().map(take).collect();
        let decode = |(book, set, planes)| Ok((book, RecordedBook::new(space, self.pool, set, planes)?));
        levels.books.extend(taken.into_par_iter().map(decode).collect::<Result<Vec<_>, Error>>()?);
        Ok(())
    }

    /// Calls `publish` in the first process, while the others send it what it loads.
    pub(super) fn serve(&self, publish: impl FnOnce(&Searched) -> Result<(), Error>) -> Result<(), Error> {
        if self.peers.is_first() {
            publish(self)?;
        }
        while self.says_more(false) {
            self.peers.fetch(&[], &self.placement.shards, self.store, self.pool)?;
        }
        Ok(())
    }

    /// Whether the first process is about to load more.
    fn says_more(&self, own_word: bool) -> bool {
        self.peers.gather(&[u8::from(own_word)])[0] == [1]
    }
}
