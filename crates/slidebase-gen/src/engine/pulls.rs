//! The plan for one bucket at one level: for each segment, the segments that it pulls and the way to join them.

use prefetch_index::prefetch_index;

use super::layer::{Image, Rest};
use super::pool::Buffer;
use super::program::Programs;
use super::set::{Segment, Set};
use super::sizes::Sizes;
use super::space::{Bucket, Source, Space};

/// The sets of earlier levels that a shard's edges lead to.
pub(crate) struct Sources<'a> {
    names: &'a [Source],
    sets: Vec<Set<'a>>,
    pub(super) are_empty: bool,
    /// Where the buckets hold all the nodes, many to a bucket: whether each node has any arrangement yet.
    /// Most of a pattern's edges lead to one that has none, and this is the quickest way past them.
    begun_nodes: Vec<bool>,
}

impl<'a> Sources<'a> {
    /// `names` are rising, and `sets` has each one's, unless that is empty.
    pub(crate) fn new(
        space: &'a Space,
        names: &'a [Source],
        sets: impl Iterator<Item = Option<&'a Buffer>>,
    ) -> Sources<'a> {
        let sets: Vec<Set> =
            sets.map(|buffer| Set::new(&space.sizes, buffer.map(|buffer| &buffer[..]))).collect();
        let Sizes { node_stride, bucket_spans, span_segments, .. } = space.sizes;
        let mut begun_nodes = Vec::new();
        if node_stride == 1 && bucket_spans > 1 && !space.has_lengths() {
            for set in &sets {
                let first_segments = (0..bucket_spans).map(|node| node * span_segments);
                begun_nodes.extend(first_segments.map(|first| set.has_any(first..first + span_segments)));
            }
        }
        Sources { names, are_empty: sets.iter().all(Set::is_empty), sets, begun_nodes }
    }

    #[inline(always)]
    fn of(&self, source: Source) -> &Set<'a> {
        // Where one shard is the whole space, the buckets have no gaps.
        let guess = source.bucket.wrapping_sub(self.names[0].bucket) as usize;
        match self.names.get(guess) == Some(&source) {
            true => &self.sets[guess],
            false => &self.sets[self.names.partition_point(|&other| other < source)],
        }
    }
}

/// One source segment to join into a segment.
#[derive(Clone, Copy)]
pub(super) struct Pull<'a> {
    /// Never empty.
    pub(super) source: Segment<'a>,
    /// Takes each arrangement of the segment to its neighbour in the source.
    pub(super) rest: Rest,
    /// The number of the edge, after those that lead to baselines.
    pub(super) direction: u8,
    /// As in its node's [`Census`](super::Census).
    pub(super) compared: u8,
}

impl Pull<'_> {
    /// The baselines that it is compared with, out of its segment's.
    #[inline(always)]
    pub(super) fn among<'b, 'p>(&self, baselines: &'b [Segment<'p>]) -> &'b [Segment<'p>] {
        &baselines[..baselines.len().min(self.compared.into())]
    }
}

/// How a segment is made from its pulls. A later way can take the sources of any before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Way {
    Empty,
    /// Every source is a short list, and the lists are joined.
    Grow,
    /// Word by word.
    Merge,
    /// Few arrangements are missing, and each of them is looked up in the sources.
    Shrink,
    Full,
}

#[derive(Clone, Copy)]
pub(super) struct SegmentPlan {
    pub(super) way: Way,
    /// How many of the bucket's pulls are its own, and of the bucket's baselines.
    pub(super) pulls: u32,
    pub(super) baselines: u8,
}

const FULL: SegmentPlan = SegmentPlan { way: Way::Full, pulls: 0, baselines: 0 };

#[derive(Default)]
pub(super) struct Pulls<'a> {
    pub(super) all: Vec<Pull<'a>>,
    pub(super) baselines: Vec<Segment<'a>>,
    pub(super) segments: Vec<SegmentPlan>,
    /// The bits that are merged, in the order in which they will be wanted.
    pub(super) merged: Vec<&'a [u64]>,
}

/// What one edge leads to from a span.
struct Step<'a> {
    set: &'a Set<'a>,
    /// Where the span's even and odd orders lead to in `set`.
    first_segments: [usize; 2],
    /// For each segment, the segment that it leads to and the rest there.
    segment_map: &'a [Image],
    direction: u8,
    compared: u8,
}

impl<'a> Pulls<'a> {
    /// `before` is the bucket's own set of two levels ago, if it is recorded.
    pub(super) fn plan(
        space: &Space,
        programs: &'a Programs,
        bucket: Bucket,
        sources: &'a Sources<'a>,
        before: Set,
    ) -> Pulls<'a> {
        let sizes = &space.sizes;
        let has_directions = space.is_recorded(bucket) && space.record.direction_bits > 0;
        let parities = 1 + usize::from(sizes.both_parities);
        let parity_segments = sizes.span_segments / parities;
        let mut pulls = Pulls::default();
        pulls.all.reserve(4 * sizes.bucket_segments());
        pulls.segments.reserve(sizes.bucket_segments());
        pulls.merged.reserve(4 * sizes.bucket_segments());
        let mut steps = Vec::new();
        let mut baselines = Vec::new();
        for (node, top) in space.spans(bucket) {
            let census = space.census(node);
            let baseline_edges = census.map_or(0, |census| census.baselines);
            pulls.baselines.reserve(baseline_edges * sizes.span_segments);
            let mut own_segments = pulls.segments.len()..pulls.segments.len() + sizes.span_segments;
            // The first baseline is at least as full as `before`. A later one may still have to be compared.
            if baseline_edges <= 1
                && own_segments.all(|segment| matches!(before.segment(segment), Segment::Full))
            {
                pulls.segments.extend(std::iter::repeat_n(FULL, sizes.span_segments));
                continue;
            }
            steps.clear();
            baselines.clear();
            for (number, edge) in space.edges(node).enumerate() {
                if number >= baseline_edges && sources.begun_nodes.get(edge.to.index) == Some(&false) {
                    continue;
                }
                let (source, first_segment, rest) = space.follow(top, &edge);
                let set = sources.of(source);
                let direction = number.checked_sub(baseline_edges);
                if direction.is_none() {
                    baselines.push((set, first_segment));
                }
                // The first baseline has all that the others have, and a segment with directions has that
                // already.
                if !set.is_empty() && (direction.is_some() || number == 0 && !has_directions) {
                    set.prefetch(first_segment);
                    let flip = usize::from(space.flips_parity(&edge));
                    steps.push(Step {
                        set,
                        first_segments: [flip, 1 - flip]
                            .map(|parity| first_segment + parity * parity_segments),
                        segment_map: programs.segment_map(rest),
                        direction: direction.unwrap_or(0) as u8,
                        compared: direction.zip(census).map_or(0, |(at, census)| census.compared[at] as u8),
                    });
                }
            }
            for parity in 0..parities {
                for segment in 0..parity_segments {
                    let before = before.segment(pulls.segments.len());
                    let baselines = pulls.plan_baselines(&baselines, parity * parity_segments + segment);
                    pulls.plan_segment(&steps, (parity, segment), before, has_directions, baselines);
                }
            }
        }
        pulls
    }

    /// Lists a segment of each of a span's baselines, and returns how many. Nothing is beyond a full one, and
    /// the older ones are the last to be full.
    #[inline(always)]
    fn plan_baselines(&mut self, baselines: &[(&'a Set<'a>, usize)], segment: usize) -> u8 {
        let Some((oldest, first_segment)) = baselines.last() else { return 0 };
        if let Segment::Full = oldest.segment(first_segment + segment) {
            return 0;
        }
        for (set, first_segment) in baselines {
            let segment = set.segment(first_segment + segment);
            if let Segment::Few(list) | Segment::AllBut(list) = segment {
                prefetch_index(list, 0);
            }
            self.baselines.push(segment);
        }
        baselines.len() as u8
    }

    #[inline(always)]
    fn plan_segment(
        &mut self,
        steps: &[Step<'a>],
        (parity, segment): (usize, usize),
        before: Segment,
        has_directions: bool,
        baselines: u8,
    ) {
        if matches!(before, Segment::Full) && baselines == 0 {
            return self.segments.push(FULL);
        }
        let first = self.all.len();
        let first_merged = self.merged.len();
        // A segment that records directions goes on from what it had, so that decides what lists can do.
        let mut way = match before {
            Segment::Few(_) if has_directions => Way::Grow,
            Segment::Bits(_) if has_directions => Way::Merge,
            Segment::AllBut(_) if has_directions => Way::Shrink,
            Segment::Full => Way::Full,
            _ => Way::Empty,
        };
        for step in steps {
            let (source_segment, rest) = step.segment_map[segment];
            let source = step.set.segment(step.first_segments[parity] + source_segment as usize);
            let wanted = match source {
                Segment::Empty => continue,
                Segment::Few(list) => {
                    prefetch_index(list, 0);
                    Way::Grow
                }
                Segment::Bits(bits) => {
                    prefetch_index(bits, 0);
                    self.merged.push(bits);
                    Way::Merge
                }
                Segment::AllBut(_) | Segment::Full if has_directions => Way::Merge,
                Segment::AllBut(list) => {
                    prefetch_index(list, 0);
                    Way::Shrink
                }
                // What the other sources bring has still to be counted.
                Segment::Full if baselines > 0 => Way::Full,
                Segment::Full => {
                    way = Way::Full;
                    self.all.truncate(first);
                    break;
                }
            };
            way = way.max(wanted);
            self.all.push(Pull { source, rest, direction: step.direction, compared: step.compared });
        }
        if way != Way::Merge {
            self.merged.truncate(first_merged);
        }
        self.segments.push(SegmentPlan { way, pulls: (self.all.len() - first) as u32, baselines });
    }
}
