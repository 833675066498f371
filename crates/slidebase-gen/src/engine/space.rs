//! What is searched: a small graph whose edges shuffle the tiles. It knows nothing of where buckets live.
//!
//! A node's distances are all even or all odd, which is its *colour*, and a level makes the nodes of one
//! colour.

use std::hash::Hash;
use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use slidebase_table::index::Shuffle;

use super::census::{Census, Tally};
use super::layer::{Layer, Rest, Rests};
use super::sizes::{Orders, SPAN_TILES, Sizes, WORD_BITS, values};

/// A node, by its colour and its place among that colour's nodes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) colour: usize,
    pub(crate) index: usize,
}

/// What to keep of each arrangement of the recorded nodes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Record {
    /// The low bits of half its distance.
    pub(crate) distance_bits: usize,
    /// The bits of the number of its first edge that leads nearer the goal.
    pub(crate) direction_bits: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) to: Node,
    /// Its number among the space's shuffles.
    shuffle: Rest,
    /// The moves that it stands for.
    length: u32,
}

#[derive(Debug, Default)]
struct Colour {
    /// Where each node's edges end.
    ends: Vec<u32>,
    /// For each edge, the index of the node that it leads to, and its shuffle. There can be millions.
    edges: Vec<(u32, Rest)>,
    /// For each edge; or nothing, if all are single moves.
    lengths: Vec<u32>,
    /// The recorded nodes come first.
    recorded: usize,
}

/// Where the tiles stand, in a space whose every move takes one tile to a cell of the other colour.
#[derive(Debug)]
struct Cells {
    /// For each colour and node, a bit for each cell that has a tile. Places count along these bits.
    occupied: [Vec<u32>; 2],
    /// The cells of one colour.
    odd: u32,
}

/// What the space's shuffles do to the digits that pick a span.
struct Tops {
    /// A layer for each digit, from the highest, with the spans that one step of it passes.
    layers: Vec<(Layer, usize)>,
    /// What they leave within a span.
    rests: Vec<Shuffle>,
}

pub(crate) struct Space {
    #[cfg(test)]
    orders: Orders,
    pub(super) sizes: Sizes,
    colours: [Colour; 2],
    shuffles: Vec<Shuffle>,
    /// For each shuffle.
    flips_parity: Vec<bool>,
    /// These can be large, and planning a search may not need them.
    tops: OnceLock<Tops>,
    /// What is at distance 0: nodes of colour 0, each with the rank of an even order.
    pub(super) starts: Vec<(Node, u64)>,
    pub(crate) record: Record,
    cells: Option<Cells>,
    /// For each colour and node, if positions are counted.
    census: Option<[Vec<Census>; 2]>,
}

/// One node of a space that is being described.
pub(crate) struct NodeSpec {
    pub(crate) is_odd: bool,
    pub(crate) is_recorded: bool,
}

/// A bucket's number. Those of colour 0 come first; within a colour they go by node, and then by span.
pub(crate) type Bucket = u32;

/// A bucket's set as it was `age` levels ago.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Source {
    pub(crate) age: u32,
    pub(crate) bucket: Bucket,
}

/// Where a span's segments lie.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) bucket: Bucket,
    pub(super) first_segment: usize,
}

impl Space {
    /// Builds the graph, and returns each node's place in it. `edges` lists a node's moves, and each move
    /// must have its way back.
    pub(crate) fn new<S: Into<Shuffle> + Copy + Eq + Hash, I: Iterator<Item = (usize, S)>>(
        orders: Orders,
        specs: &[NodeSpec],
        starts: &[(usize, u64)],
        edges: impl Fn(usize) -> I,
        record: Record,
    ) -> (Space, Vec<Node>) {
        let mut order: Vec<usize> = (0..specs.len()).collect();
        order.sort_by_key(|&number| !specs[number].is_recorded);
        let mut nodes = vec![Node { colour: 0, index: 0 }; specs.len()];
        let mut counts = [0; 2];
        for &number in &order {
            let colour = usize::from(specs[number].is_odd);
            nodes[number] = Node { colour, index: counts[colour] };
            counts[colour] += 1;
        }
        let mut colours: [Colour; 2] = Default::default();
        let mut shuffles = Rests::new();
        // There can be millions of edges, and the caller's form of a shuffle is quicker to look up.
        let mut numbers = FxHashMap::default();
        let mut edge = |(to, shuffle): (usize, S)| {
            let shuffle = *numbers.entry(shuffle).or_insert_with(|| shuffles.number(shuffle.into()));
            (nodes[to].index as u32, shuffle)
        };
        for number in order {
            let colour = &mut colours[nodes[number].colour];
            colour.edges.extend(edges(number).map(&mut edge));
            colour.ends.push(colour.edges.len() as u32);
            colour.recorded += usize::from(specs[number].is_recorded);
        }
        let sizes = Sizes::new(&orders, SPAN_TILES, counts[0].max(counts[1]));
        let space = Space {
            flips_parity: shuffles
                .all
                .iter()
                .map(|shuffle| sizes.both_parities && shuffle.is_odd())
                .collect(),
            #[cfg(test)]
            orders,
            sizes,
            colours,
            shuffles: shuffles.all,
            tops: OnceLock::new(),
            starts: starts.iter().map(|&(number, rank)| (nodes[number], rank)).collect(),
            record,
            cells: None,
            census: None,
        };
        (space, nodes)
    }

    /// Has each level count positions, as `census` says for each of `nodes`.
    pub(crate) fn with_census(self, nodes: &[Node], census: impl Fn(usize) -> Census) -> Space {
        Space { census: Some(self.by_node(nodes, census)), ..self }
    }

    /// Gives the edges of each of `nodes` their `lengths`, which are odd just where the colour changes. The
    /// arrangements along an edge then belong to the space too, and a census must count them.
    pub(crate) fn with_lengths(mut self, nodes: &[Node], lengths: impl Fn(usize) -> Vec<u32>) -> Space {
        for (colour, lengths) in self.by_node(nodes, lengths).into_iter().enumerate() {
            self.colours[colour].lengths = lengths.concat();
        }
        self
    }

    /// Whether an edge can be longer than one move.
    pub(crate) fn has_lengths(&self) -> bool {
        self.colours.iter().any(|colour| !colour.lengths.is_empty())
    }

    fn by_node<T: Clone + Default>(&self, nodes: &[Node], value: impl Fn(usize) -> T) -> [Vec<T>; 2] {
        let mut values = [0, 1].map(|colour| vec![T::default(); self.nodes(colour)]);
        for (number, node) in nodes.iter().enumerate() {
            values[node.colour][node.index] = value(number);
        }
        values
    }

    /// Says which cells hold tiles at each of `nodes`, and which cells are `odd`. Every move must take one
    /// tile between an odd cell and an even one. Shards can then do two levels at a visit.
    pub(crate) fn with_cells(self, nodes: &[Node], occupied: impl Fn(usize) -> u32, odd: u32) -> Space {
        Space { cells: Some(Cells { occupied: self.by_node(nodes, occupied), odd }), ..self }
    }

    /// Smaller spans leave more top tiles to cut shards by. The result of a search is the same.
    #[cfg(test)]
    pub(crate) fn with_span_tiles(self, span_tiles: usize) -> Space {
        let nodes = self.nodes(0).max(self.nodes(1));
        Space { sizes: Sizes::new(&self.orders, span_tiles, nodes), tops: OnceLock::new(), ..self }
    }

    pub(super) fn nodes(&self, colour: usize) -> usize {
        self.colours[colour].ends.len()
    }

    #[inline]
    pub(super) fn edges(&self, node: Node) -> impl Iterator<Item = Edge> {
        let Colour { ends, edges, lengths, .. } = &self.colours[node.colour];
        let first = node.index.checked_sub(1).map_or(0, |before| ends[before] as usize);
        edges[first..ends[node.index] as usize].iter().zip(first..).map(move |(&(to, shuffle), number)| {
            let length = lengths.get(number).copied().unwrap_or(1);
            Edge {
                to: Node { colour: (node.colour + length as usize) % 2, index: to as usize },
                shuffle,
                length,
            }
        })
    }

    /// The arrangements in a segment.
    pub(crate) fn segment_len(&self) -> usize {
        self.sizes.segment_len
    }

    /// The words that hold some arrangements of a segment, and the arrangement that each of them begins with.
    /// With blocks of 70, arrangements 65 to 134 lie in words 1 to 3, which begin with 60, 70 and 130.
    pub(crate) fn words_of(&self, arrangements: Range<usize>) -> (Range<usize>, impl Iterator<Item = usize>) {
        let Sizes { block_len, block_words, .. } = self.sizes;
        let (first, bit) = self.sizes.word_and_bit(arrangements.start);
        let (last, _) = self.sizes.word_and_bit(arrangements.end - 1);
        let mut next = arrangements.start - bit;
        let mut block_end = (first / block_words + 1) * block_len;
        let beginnings = (first..last + 1).map(move |_| {
            let beginning = next;
            next = block_end.min(next + WORD_BITS);
            block_end += if next == block_end { block_len } else { 0 };
            beginning
        });
        (first..last + 1, beginnings)
    }

    /// The segments of one node.
    pub(crate) fn segments(&self) -> usize {
        self.sizes.node_spans * self.sizes.span_segments
    }

    pub(crate) fn arrangements(&self) -> u64 {
        let along_edges: u64 = self.corridor_censuses().flat_map(|census| census.weights).sum();
        ((self.nodes(0) + self.nodes(1)) as u64 + along_edges)
            * self.segments() as u64
            * self.segment_len() as u64
    }

    /// The censuses that count the arrangements along edges.
    fn corridor_censuses(&self) -> impl Iterator<Item = &Census> {
        self.census.iter().filter(|_| self.has_lengths()).flatten().flatten()
    }

    /// The arrangements at each distance that the levels of `tallies` have settled. It ends in zeros, if they
    /// have gone past the farthest.
    pub(crate) fn histogram(&self, tallies: &[Tally]) -> Vec<u64> {
        // A cell that is n moves into a corridor is counted n levels late.
        let lag = self.corridor_censuses().map(|census| census.baselines).fold(0, usize::max);
        let within = |distance: usize| {
            let in_corridors = (1..=lag).map(|moves| {
                let baseline =
                    distance.checked_sub(moves).map_or(0, |level| tallies[level].weighted[moves - 1]);
                baseline + tallies[distance + moves].beyond[moves - 1]
            });
            tallies[distance].reached + in_corridors.sum::<u64>()
        };
        let at = |distance: usize| within(distance) - distance.checked_sub(2).map_or(0, within);
        (0..tallies.len().saturating_sub(lag)).map(at).collect()
    }

    pub(crate) fn buckets(&self, colour: usize) -> Range<Bucket> {
        let count = |colour| self.buckets_of_nodes(self.nodes(colour));
        if colour == 0 { 0..count(0) } else { count(0)..count(0) + count(1) }
    }

    /// The buckets that hold a recorded node.
    pub(crate) fn recorded_buckets(&self, colour: usize) -> Range<Bucket> {
        let first = self.buckets(colour).start;
        first..first + self.buckets_of_nodes(self.colours[colour].recorded)
    }

    fn buckets_of_nodes(&self, nodes: usize) -> Bucket {
        // The sum and the shift divide by a power of two, rounding up.
        let Sizes { node_stride, bucket_spans, .. } = self.sizes;
        ((nodes * node_stride + bucket_spans - 1) >> bucket_spans.trailing_zeros()) as Bucket
    }

    pub(crate) fn colour_of(&self, bucket: Bucket) -> usize {
        usize::from(bucket >= self.buckets(1).start)
    }

    pub(crate) fn is_recorded(&self, bucket: Bucket) -> bool {
        self.recorded_buckets(self.colour_of(bucket)).contains(&bucket)
    }

    /// Where a node's span lies, given by its top digits as one number.
    #[inline]
    pub(super) fn span(&self, node: Node, top: usize) -> Span {
        let Sizes { node_stride, bucket_spans, span_segments, .. } = self.sizes;
        let number = node.index * node_stride + top;
        Span {
            bucket: self.buckets(node.colour).start + (number >> bucket_spans.trailing_zeros()) as Bucket,
            first_segment: (number & (bucket_spans - 1)) * span_segments,
        }
    }

    /// The bucket that has a node's segment, and the segment's number there.
    pub(crate) fn locate(&self, node: Node, segment: usize) -> (Bucket, usize) {
        let span = self.span(node, segment / self.sizes.span_segments);
        (span.bucket, span.first_segment + segment % self.sizes.span_segments)
    }

    /// A bucket's spans, each as its node and its top digits.
    pub(crate) fn spans(&self, bucket: Bucket) -> impl Iterator<Item = (Node, usize)> {
        let Sizes { node_spans, node_stride, bucket_spans, .. } = self.sizes;
        let colour = self.colour_of(bucket);
        let first = (bucket - self.buckets(colour).start) as usize * bucket_spans;
        let end = (first + bucket_spans).min(self.nodes(colour) * node_stride);
        let span = move |number| (Node { colour, index: number / node_stride }, number % node_stride);
        (first..end).map(span).take_while(move |&(_, top)| top < node_spans)
    }

    /// Where an edge leads from the span `top`: the set, the span's first segment there, and the rest.
    #[inline]
    pub(super) fn follow(&self, mut top: usize, edge: &Edge) -> (Source, usize, Rest) {
        let mut image = 0;
        let mut rest = edge.shuffle;
        for (layer, weight) in &self.tops().layers {
            let (digit, left) = layer.of(rest)[top / weight];
            image += digit as usize * weight;
            top %= weight;
            rest = left;
        }
        let Span { bucket, first_segment } = self.span(edge.to, image);
        (Source { age: edge.length, bucket }, first_segment, rest)
    }

    #[inline]
    fn tops(&self) -> &Tops {
        self.tops.get_or_init(|| {
            let digits = &self.sizes.cuts.span;
            let mut tops = Tops { layers: Vec::new(), rests: self.shuffles.clone() };
            for at in (0..digits.len()).rev() {
                let (layer, rests) = Layer::new(&digits[at..=at], &tops.rests);
                tops.layers.push((layer, values(&digits[..at])));
                tops.rests = rests;
            }
            tops
        })
    }

    /// Whether an edge leads to the other half of a span.
    #[inline]
    pub(super) fn flips_parity(&self, edge: &Edge) -> bool {
        self.flips_parity[edge.shuffle as usize]
    }

    /// The shuffles that [`Space::follow`] numbers.
    pub(super) fn span_rests(&self) -> &[Shuffle] {
        &self.tops().rests
    }

    #[inline]
    pub(super) fn census(&self, node: Node) -> Option<&Census> {
        self.census.as_ref().map(|census| &census[node.colour][node.index])
    }

    /// The sets that a bucket's edges lead to.
    pub(crate) fn sources(&self, bucket: Bucket) -> impl Iterator<Item = Source> {
        self.spans(bucket)
            .flat_map(move |(node, top)| self.edges(node).map(move |edge| self.follow(top, &edge).0))
    }

    /// The most that a bucket takes.
    pub(crate) fn bucket_words(&self) -> usize {
        self.sizes.bucket_words()
    }

    /// The tiles whose digits pick a node's span, and so can cut it into shards. Labels have none.
    pub(crate) fn top_tiles(&self) -> usize {
        if self.sizes.is_labelled { 0 } else { self.sizes.cuts.span.len() }
    }

    /// The buckets of a node that agree in the digits of the top `depth` tiles. Those are its spans too, if
    /// there are top tiles.
    pub(crate) fn spans_below(&self, depth: usize) -> usize {
        let digits = &self.sizes.cuts.span;
        values(&digits[..digits.len() - depth]).div_ceil(self.sizes.bucket_spans)
    }

    /// Roughly, the bytes that its programs take, and two threads' segments to work in; nothing if they are
    /// few.
    pub(crate) fn program_bytes(&self) -> f64 {
        let Sizes { is_labelled, block_words, segment_words, ref cuts, .. } = self.sizes;
        let swizzles = if block_words > 2 { 150 * block_words } else { 0 };
        let per_shuffle = 8 * values(&cuts.span).min(1 << 22) + 24 * segment_words + swizzles;
        let bytes = self.shuffles.len() as f64 * per_shuffle as f64 + (80 * self.bucket_words()) as f64;
        if is_labelled { bytes } else { 0.0 }
    }

    /// The cells that have tiles at `node`, and the odd cells; if the space has cells.
    pub(crate) fn cells_of(&self, node: Node) -> Option<(u32, u32)> {
        self.cells.as_ref().map(|cells| (cells.occupied[node.colour][node.index], cells.odd))
    }

    /// A checksum of all that decides what a bucket's words mean.
    pub(crate) fn fingerprint(&self) -> u32 {
        let Space { sizes, colours, shuffles, starts, record, cells, census, .. } = self;
        crc32fast::hash(format!("{:?}", (sizes, colours, shuffles, starts, record, cells, census)).as_bytes())
    }
}
