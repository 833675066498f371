//! Reading what a finished search recorded, wherever its shards are.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use slidebase::Error;

use super::peers::Peers;
use super::placement::{Placement, WINDOW_BUCKETS};
use super::store::Store;
use super::visit::{Item, take_plane};
use crate::engine::{Bucket, Node, Pool, RecordedBucket, RecordedSegment, Space, Tally};

/// A finished search, as its first process sees it.
pub(crate) struct Searched<'a> {
    /// For each level. The last may have reached nothing new.
    pub(crate) tallies: &'a [Tally],
    pub(super) placement: &'a Placement<'a>,
    pub(super) peers: &'a Peers,
    pub(super) store: &'a dyn Store,
    pub(super) pool: &'a Pool,
}

/// Some of the recorded segments of a finished search.
pub(crate) struct Levels<'a> {
    space: &'a Space,
    buckets: FxHashMap<Bucket, RecordedBucket<'a>>,
    pub(crate) histogram: Vec<u64>,
}

impl<'a> Levels<'a> {
    pub(crate) fn new(space: &'a Space) -> Levels<'a> {
        Levels { space, buckets: FxHashMap::default(), histogram: Vec::new() }
    }

    /// The segment must have been loaded.
    pub(crate) fn segment(&self, node: Node, segment: usize) -> RecordedSegment<'_> {
        let (bucket, segment) = self.space.locate(node, segment);
        self.buckets[&bucket].segment(segment)
    }
}

impl Searched<'_> {
    /// How many of a table's chunks to load for at once, for each thread. Few, if that takes more memory.
    pub(crate) fn window_chunks(&self) -> usize {
        if self.placement.is_at_hand() { 16 } else { WINDOW_BUCKETS - 2 }
    }

    /// Makes `levels` hold these segments, and drops its others. A segment that was dropped is gone for good.
    pub(crate) fn load(
        &self,
        levels: &mut Levels,
        segments: impl Iterator<Item = (Node, usize)>,
    ) -> Result<(), Error> {
        let buckets: FxHashSet<Bucket> =
            segments.map(|(node, segment)| levels.space.locate(node, segment).0).collect();
        levels.buckets.retain(|bucket, _| buckets.contains(bucket));
        let new: Vec<Bucket> =
            buckets.into_iter().filter(|bucket| !levels.buckets.contains_key(bucket)).collect();
        self.load_buckets(levels, &new)
    }

    pub(super) fn load_all(&self, levels: &mut Levels) -> Result<(), Error> {
        let buckets: Vec<Bucket> = (0..2).flat_map(|colour| levels.space.recorded_buckets(colour)).collect();
        self.load_buckets(levels, &buckets)
    }

    fn load_buckets(&self, levels: &mut Levels, buckets: &[Bucket]) -> Result<(), Error> {
        let space = levels.space;
        levels.histogram = space.histogram(self.tallies);
        levels.histogram.retain(|&new| new > 0);
        let greatest_half = (levels.histogram.len() - 1) / 2;
        let distance_bits = space.record.distance_bits.min((2 * greatest_half + 1).ilog2() as usize);
        let planes = |bucket: Bucket| -> [Vec<Item>; 2] {
            let directions = (0..space.record.direction_bits).map(|bit| Item::direction(bucket, bit));
            [directions.collect(), (0..distance_bits).map(|bit| Item::distance(bucket, bit)).collect()]
        };
        let shards = &self.placement.shards;
        let wanted = buckets
            .iter()
            .flat_map(|&bucket| planes(bucket).concat().into_iter().chain([self.last_set(bucket)]));
        let (own, foreign): (Vec<Item>, Vec<Item>) =
            wanted.partition(|item| shards.all[shards.owner(item.bucket)].process == self.peers.own());
        self.says_more(true);
        let mut items = self.peers.fetch(&foreign, shards, self.store, self.pool)?;
        items.extend(self.store.read(&own)?);

        let take = |&bucket: &Bucket| {
            let planes = planes(bucket)
                .map(|planes| planes.into_iter().map(|item| take_plane(&mut items, item)).collect());
            (bucket, items.remove(&self.last_set(bucket)), planes)
        };
        let taken: Vec<_> = buckets.iter().map(take).collect();
        let decode =
            |(bucket, set, planes)| Ok((bucket, RecordedBucket::new(space, self.pool, set, planes)?));
        levels.buckets.extend(taken.into_par_iter().map(decode).collect::<Result<Vec<_>, Error>>()?);
        Ok(())
    }

    fn last_set(&self, bucket: Bucket) -> Item {
        let shards = &self.placement.shards;
        // There has been one more sweep than there are tallies, and the bucket's shard had one of the last two.
        let last = self.tallies.len();
        let sweep = last - (last + shards.all[shards.owner(bucket)].phase) % 2;
        Item::set(bucket, sweep.saturating_sub(shards.delay(bucket)))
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
