//! One visit to one shard: two levels, from what earlier visits made to what later ones will read.
//!
//! Sweep s visits the shards of phase s mod 2, and takes each through levels s - 1 and s:
//!
//! ```text
//! sweep      0       1       2       3       4
//! phase 0    0               1, 2            3, 4
//! phase 1            0, 1            2, 3
//! ```
//!
//! Levels 3 and 4 need the neighbours' levels 2 and 3, which the sweep before has just made. So the visits
//! of a sweep are independent, a shard is read and written once for two levels, and of the first level's
//! sets only the *border*, which neighbours read, is ever stored.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use slidebase::Error;

use super::shards::Shards;
use crate::engine::{Book, Buffer, Engine, Level, Pieces, Sources, Tally, flipped_plane};

/// A book's set, or one of its planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Item {
    pub(super) book: Book,
    layer: u32,
}

/// The layers between the set's and this one are direction planes.
const FIRST_DISTANCE_LAYER: u32 = 16;

impl Item {
    pub(super) fn set(book: Book) -> Item {
        Item { book, layer: 0 }
    }

    pub(super) fn direction(book: Book, bit: usize) -> Item {
        Item { book, layer: 1 + bit as u32 }
    }

    pub(super) fn distance(book: Book, bit: usize) -> Item {
        Item { book, layer: FIRST_DISTANCE_LAYER + bit as u32 }
    }

    pub(super) fn is_set(self) -> bool {
        self.layer == 0
    }

    pub(super) fn distance_bit(self) -> Option<usize> {
        self.layer.checked_sub(FIRST_DISTANCE_LAYER).map(|bit| bit as usize)
    }
}

/// Items with their contents. One that is empty is left out.
pub(super) type Items = FxHashMap<Item, Arc<Buffer>>;

/// Takes a plane out of `items`, to be written on.
pub(super) fn take_plane(items: &mut Items, item: Item) -> Option<Buffer> {
    items.remove(&item).map(|plane| Arc::into_inner(plane).expect("a plane has one reader"))
}

#[derive(Clone, Copy)]
pub(super) struct Visit<'a> {
    pub(super) shards: &'a Shards<'a>,
    pub(super) shard: usize,
    pub(super) sweep: usize,
}

/// What a visit made: the items that will be read, and the tallies of its two levels.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) items: Items,
    pub(super) tallies: [Tally; 2],
}

impl Visit<'_> {
    /// Sweep 0 has only its second.
    pub(super) fn levels(&self) -> impl Iterator<Item = usize> {
        self.sweep.saturating_sub(1)..=self.sweep
    }

    /// The distance plane that `level` flips in this shard, if there is one.
    pub(super) fn flipped_plane(&self, level: usize) -> Option<usize> {
        let shelves = &self.shards.all[self.shard].shelves[level % 2];
        flipped_plane(level / 2, self.shards.space.record.distance_bits)
            .filter(|_| shelves.iter().any(|&shelf| self.shards.is_recorded(shelf)))
    }

    fn books(&self, level: usize) -> Vec<Book> {
        self.shards.books(&self.shards.all[self.shard].shelves[level % 2])
    }

    /// All that [`Visit::run`] needs.
    pub(super) fn wants(&self) -> Vec<Item> {
        let space = self.shards.space;
        let mut wants: Vec<Item> =
            self.shards.books(&self.shards.reads(self.shard)).into_iter().map(Item::set).collect();
        for level in self.levels() {
            let flipped = self.flipped_plane(level);
            for book in self.books(level).into_iter().filter(|&book| space.is_recorded(book)) {
                wants.extend((0..space.record.direction_bits).map(|bit| Item::direction(book, bit)));
                wants.extend(flipped.map(|bit| Item::distance(book, bit)));
            }
        }
        wants
    }

    /// With `is_shared`, the books of a level are shared out among the threads.
    pub(super) fn run(&self, engine: &Engine, mut items: Items, is_shared: bool) -> Result<Outcome, Error> {
        let space = self.shards.space;
        let mut tallies = [Tally::default(); 2];
        for level in self.levels() {
            let source_books = self.shards.books(&self.shards.all[self.shard].sources[level % 2]);
            let flipped = self.flipped_plane(level);
            let old_pieces = |book: Book| {
                let directions = if space.is_recorded(book) { space.record.direction_bits } else { 0 };
                let pieces = Pieces {
                    set: items.remove(&Item::set(book)),
                    directions: (0..directions)
                        .map(|bit| take_plane(&mut items, Item::direction(book, bit)))
                        .collect(),
                    distance: flipped.and_then(|bit| take_plane(&mut items, Item::distance(book, bit))),
                };
                (book, pieces)
            };
            let old: Vec<_> = self.books(level).into_iter().map(old_pieces).collect();
            let sets = source_books.iter().map(|&book| items.get(&Item::set(book)).map(|set| &**set));
            let maker = Level { engine, distance: level, sources: Sources::new(space, &source_books, sets) };
            let make = |(book, old)| maker.make(book, old).map(|(pieces, tally)| (book, pieces, tally));
            let made: Result<Vec<_>, Error> = if is_shared {
                old.into_par_iter().map(make).collect()
            } else {
                old.into_iter().map(make).collect()
            };

            // The sources go back to the pool while they are still in the cache, for the next level to use.
            for &book in &source_books {
                let is_own = self.shards.owner(book) == self.shard;
                let is_wanted = match level == self.sweep {
                    true => is_own && self.shards.fate(book).readers > 0,
                    false => is_own && space.is_recorded(book),
                };
                if !is_wanted {
                    items.remove(&Item::set(book));
                }
            }
            for (book, pieces, tally) in made? {
                tallies[usize::from(level == self.sweep)] += tally;
                let directions = (0..).map(|bit| Item::direction(book, bit)).zip(pieces.directions);
                let distance = flipped.map(|bit| (Item::distance(book, bit), pieces.distance));
                let all = directions.chain(distance).chain([(Item::set(book), pieces.set)]);
                items.extend(all.filter_map(|(item, buffer)| Some((item, Arc::new(buffer?)))));
            }
        }
        items.retain(|item, _| !item.is_set() || self.shards.fate(item.book).readers > 0);
        Ok(Outcome { items, tallies })
    }
}
