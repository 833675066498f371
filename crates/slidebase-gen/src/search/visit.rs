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

use super::shards::{Read, Shards};
use crate::engine::{Bucket, Buffer, Engine, Level, Pieces, Source, Sources, Tally, flipped_plane};

/// A bucket's set at one level, or one of its planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Item {
    pub(super) bucket: Bucket,
    layer: u32,
}

/// The layers are the direction planes, the distance planes, and then a set for each level.
const FIRST_DISTANCE_LAYER: u32 = 16;
const FIRST_SET_LAYER: u32 = 64;

impl Item {
    pub(super) fn set(bucket: Bucket, level: usize) -> Item {
        Item { bucket, layer: FIRST_SET_LAYER + level as u32 }
    }

    /// What a source of `level` is, unless that lies before the first level.
    fn source(Source { age, bucket }: Source, level: usize) -> Option<Item> {
        Some(Item::set(bucket, level.checked_sub(age as usize)?))
    }

    pub(super) fn direction(bucket: Bucket, bit: usize) -> Item {
        Item { bucket, layer: bit as u32 }
    }

    pub(super) fn distance(bucket: Bucket, bit: usize) -> Item {
        Item { bucket, layer: FIRST_DISTANCE_LAYER + bit as u32 }
    }

    /// If it is a set.
    pub(super) fn level(self) -> Option<usize> {
        self.layer.checked_sub(FIRST_SET_LAYER).map(|level| level as usize)
    }

    pub(super) fn distance_bit(self) -> Option<usize> {
        let layers = FIRST_DISTANCE_LAYER..FIRST_SET_LAYER;
        layers.contains(&self.layer).then(|| (self.layer - FIRST_DISTANCE_LAYER) as usize)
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
        let stripes = &self.shards.all[self.shard].stripes[level % 2];
        flipped_plane(level / 2, self.shards.space.record.distance_bits)
            .filter(|_| stripes.iter().any(|&stripe| self.shards.is_recorded(stripe)))
    }

    pub(super) fn buckets(&self, level: usize) -> Vec<Bucket> {
        self.shards.buckets(&self.shards.all[self.shard].stripes[level % 2])
    }

    /// All that [`Visit::run`] needs.
    pub(super) fn wants(&self) -> Vec<Item> {
        let space = self.shards.space;
        let sets = self.shards.sets(&self.shards.reads(self.shard));
        let mut wants: Vec<Item> =
            sets.into_iter().filter_map(|source| Item::source(source, self.sweep)).collect();
        for level in self.levels() {
            let flipped = self.flipped_plane(level);
            for bucket in self.buckets(level).into_iter().filter(|&bucket| space.is_recorded(bucket)) {
                wants.extend((0..space.record.direction_bits).map(|bit| Item::direction(bucket, bit)));
                wants.extend(flipped.map(|bit| Item::distance(bucket, bit)));
            }
        }
        wants
    }

    /// With `is_shared`, the buckets of a level are shared out among the threads.
    pub(super) fn run(&self, engine: &Engine, mut items: Items, is_shared: bool) -> Result<Outcome, Error> {
        let space = self.shards.space;
        let mut tallies = [Tally::default(); 2];
        for level in self.levels() {
            let sources = self.shards.sets(&self.shards.all[self.shard].sources[level % 2]);
            let flipped = self.flipped_plane(level);
            let old_pieces = |bucket: Bucket| {
                let directions = if space.is_recorded(bucket) { space.record.direction_bits } else { 0 };
                let before =
                    Item::source(Source { age: 2, bucket }, level).filter(|_| space.is_recorded(bucket));
                let pieces = Pieces {
                    set: before.and_then(|item| items.get(&item).cloned()),
                    directions: (0..directions)
                        .map(|bit| take_plane(&mut items, Item::direction(bucket, bit)))
                        .collect(),
                    distance: flipped.and_then(|bit| take_plane(&mut items, Item::distance(bucket, bit))),
                };
                (bucket, pieces)
            };
            let old: Vec<_> = self.buckets(level).into_iter().map(old_pieces).collect();
            let sets =
                sources.iter().map(|&source| items.get(&Item::source(source, level)?).map(|set| &**set));
            let maker = Level { engine, distance: level, sources: Sources::new(space, &sources, sets) };
            let make = |(bucket, old)| maker.make(bucket, old).map(|(pieces, tally)| (bucket, pieces, tally));
            let made: Result<Vec<_>, Error> = if is_shared {
                old.into_par_iter().map(make).collect()
            } else {
                old.into_iter().map(make).collect()
            };

            // The sources go back to the pool while they are still in the cache, for the next level to use.
            let later_sources = &self.shards.all[self.shard].sources[self.sweep % 2];
            items.retain(|item, _| {
                let Some(made_at) = item.level() else { return true };
                let is_own = self.shards.owner(item.bucket) == self.shard;
                if is_own && made_at + 1 >= self.sweep {
                    return self.shards.fate(item.bucket).readers > 0;
                }
                let read = Read {
                    age: (self.sweep - made_at) as u32,
                    stripe: item.bucket / self.shards.stripe_buckets,
                };
                let is_before = is_own && read.age == 2 && space.is_recorded(item.bucket);
                level < self.sweep && (is_before || later_sources.binary_search(&read).is_ok())
            });
            for (bucket, pieces, tally) in made? {
                tallies[usize::from(level == self.sweep)] += tally;
                let directions = (0..).map(|bit| Item::direction(bucket, bit)).zip(pieces.directions);
                let distance = flipped.map(|bit| (Item::distance(bucket, bit), pieces.distance));
                let all = directions.chain(distance).chain([(Item::set(bucket, level), pieces.set)]);
                items.extend(all.filter_map(|(item, buffer)| Some((item, Arc::new(buffer?)))));
            }
        }
        items.retain(|item, _| item.level().is_none() || self.shards.fate(item.bucket).readers > 0);
        Ok(Outcome { items, tallies })
    }
}
