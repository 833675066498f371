//! Making one bucket at one level.

use std::ops::Deref;

use slidebase::Error;

use super::bit_plane::{BitPlane, flipped_plane};
use super::census::{MAX_BASELINES, Tally};
use super::kernel::Task;
use super::merge::SCRATCH_SEGMENTS;
use super::pool::{Buffer, Pool};
use super::program::Programs;
use super::pulls::{Pulls, Sources};
use super::set::{Set, SetWriter};
use super::simd::Simd;
use super::space::{Bucket, Space};

/// What all levels share.
pub(crate) struct Engine<'a> {
    pub(crate) space: &'a Space,
    pub(crate) pool: Pool,
    /// For new planes.
    pub(crate) plane_pool: Pool,
    programs: Programs,
    simd: Simd,
}

/// One level of the buckets whose sources are at hand.
pub(crate) struct Level<'a> {
    pub(crate) engine: &'a Engine<'a>,
    pub(crate) distance: usize,
    pub(crate) sources: Sources<'a>,
}

/// A bucket's set, and the planes that one level works on. Whatever is still empty is `None`.
pub(crate) struct Pieces<S> {
    pub(crate) set: Option<S>,
    pub(crate) directions: Vec<Option<Buffer>>,
    /// The distance plane that the level flips.
    pub(crate) distance: Option<Buffer>,
}

impl<'a> Engine<'a> {
    /// If the planes are `kept_apart`, the sets' memory can go back to the system before theirs.
    pub(crate) fn new(space: &'a Space, simd: Simd, kept_apart: bool) -> Engine<'a> {
        let new_pool = || Pool::new(space.bucket_words(), 4 * space.buckets(1).end as usize);
        let pool = new_pool();
        Engine {
            space,
            plane_pool: if kept_apart { new_pool() } else { pool.clone() },
            pool,
            programs: Programs::new(&space.sizes, space.span_rests(), simd.is_portable()),
            simd,
        }
    }
}

impl Level<'_> {
    /// Makes a bucket's set. A recorded bucket needs its `old` pieces, of two levels ago.
    pub(crate) fn make(
        &self,
        bucket: Bucket,
        old: Pieces<impl Deref<Target = Buffer>>,
    ) -> Result<(Pieces<Buffer>, Tally), Error> {
        let Engine { space, pool, plane_pool, programs, simd } = self.engine;
        let sizes = &space.sizes;
        let is_flipped = space.is_recorded(bucket)
            && flipped_plane(self.distance / 2, space.record.distance_bits).is_some();
        let open = |buffer| BitPlane::new(sizes, buffer, plane_pool);
        let mut directions = old.directions.into_iter().map(open).collect::<Result<Vec<_>, _>>()?;
        let mut distance = is_flipped.then(|| open(old.distance)).transpose()?;
        let before = Set::new(sizes, old.set.as_ref().map(|set| &set[..]));

        let mut buffer = pool.take()?;
        let mut set = SetWriter::new(sizes, &mut buffer);
        let mut beyond = [0; MAX_BASELINES];
        if self.distance == 0 {
            write_starts(space, bucket, &mut set);
        } else if is_flipped || !self.sources.are_empty {
            let pulls = Pulls::plan(space, programs, bucket, &self.sources, before);
            let directions = &mut directions[..];
            let distance = distance.as_mut();
            let spare_segments = if sizes.is_labelled { SCRATCH_SEGMENTS } else { 0 };
            let spare = &mut (0..spare_segments).map(|_| pool.take()).collect::<Result<Vec<_>, _>>()?;
            let task = Task { sizes, programs, pulls: &pulls, before, directions, distance, set: &mut set };
            beyond = simd.pull(task, spare);
        }
        let tally = Tally { reached: set.count, weighted: weighted_count(space, bucket, &set), beyond };
        let directions = directions.into_iter().map(|plane| Some(plane.buffer)).collect();
        let distance = distance.map(|plane| plane.buffer);
        buffer.used = set.used();
        Ok((Pieces { set: (tally.reached > 0).then_some(buffer), directions, distance }, tally))
    }
}

fn weighted_count(space: &Space, bucket: Bucket, set: &SetWriter) -> [u64; MAX_BASELINES] {
    let segments = space.sizes.span_segments;
    let censuses = space.spans(bucket).map_while(|(node, _)| space.census(node));
    let mut sums = [0; MAX_BASELINES];
    for (census, first) in censuses.zip((0..).step_by(segments)) {
        let count = set.count_in(first..first + segments);
        sums.iter_mut().zip(census.weights).for_each(|(sum, weight)| *sum += weight * count);
    }
    sums
}

/// Level 0.
fn write_starts(space: &Space, bucket: Bucket, set: &mut SetWriter) {
    let sizes = &space.sizes;
    let mut own = Vec::new();
    for &(node, rank) in &space.starts {
        // The even orders fill the first half of a span that has both.
        let ranked_segments = sizes.span_segments >> u8::from(sizes.both_parities);
        let segment = (rank / sizes.segment_len as u64) as usize;
        let span = space.span(node, segment / ranked_segments);
        if span.bucket == bucket {
            let within = (rank % sizes.segment_len as u64) as usize;
            own.push((span.first_segment + segment % ranked_segments, sizes.word_and_bit(within)));
        }
    }
    own.sort_unstable();
    own.dedup();
    for segment in 0..sizes.bucket_segments() {
        let starts = || own.iter().filter(|&&(own_segment, _)| own_segment == segment);
        if starts().next().is_some() {
            set.next_bits().fill(0);
            starts().for_each(|&(_, (word, bit))| set.next_bits()[word] |= 1 << bit);
        }
        set.push_bits(starts().count());
    }
}
