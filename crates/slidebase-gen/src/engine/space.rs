//! What is searched: a small bipartite graph whose edges lift one tile. And which page pulls from which.

use rayon::prelude::*;
use slidebase_table::index::{Lift, rank_count, word_count};

/// The orders of the eight lowest tiles make a page: 336 words, so that a few fit the fastest cache.
pub(super) const PAGE_TILES: usize = 8;
/// A task is this many words of pages: enough to be worth handing out, few enough to share out evenly.
pub(super) const TASK_WORDS: usize = 1 << 15;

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
    pub(super) to: u32,
    pub(super) lift: Lift,
}

#[derive(Debug, Default)]
struct Colour {
    /// Where each node's edges end.
    ends: Vec<u32>,
    edges: Vec<Edge>,
    /// The recorded nodes come first.
    recorded: usize,
}

#[derive(Debug)]
pub(crate) struct Space {
    pub(super) tiles: usize,
    /// Whether a node has odd orders as well as even ones; the odd ones are then its second half of pages.
    both_parities: bool,
    colours: [Colour; 2],
    /// The goal's node, which has colour 0.
    pub(super) start: usize,
    pub(super) record: Record,
}

/// One node of a space that is being described.
pub(crate) struct NodeSpec {
    pub(crate) is_odd: bool,
    pub(crate) is_recorded: bool,
}

impl Space {
    /// Builds the graph, and returns each node's place in it. `edges` lists a node's moves, no two of
    /// which lead to the same node.
    pub(crate) fn new<I: Iterator<Item = (usize, Lift)>>(
        (tiles, both_parities): (usize, bool),
        specs: &[NodeSpec],
        start: usize,
        edges: impl Fn(usize) -> I,
        record: Record,
    ) -> (Space, Vec<Node>) {
        let mut order: Vec<usize> = (0..specs.len()).collect();
        order.sort_by_key(|&number| !specs[number].is_recorded);
        let (mut nodes, mut counts) = (vec![Node { colour: 0, index: 0 }; specs.len()], [0; 2]);
        for &number in &order {
            let colour = usize::from(specs[number].is_odd);
            nodes[number] = Node { colour, index: counts[colour] };
            counts[colour] += 1;
        }
        let mut colours: [Colour; 2] = Default::default();
        for number in order {
            let colour = &mut colours[nodes[number].colour];
            colour.edges.extend(edges(number).map(|(to, lift)| Edge { to: nodes[to].index as u32, lift }));
            colour.ends.push(colour.edges.len() as u32);
            colour.recorded += usize::from(specs[number].is_recorded);
        }
        (Space { tiles, both_parities, colours, start: nodes[start].index, record }, nodes)
    }

    pub(super) fn nodes(&self, colour: usize) -> usize {
        self.colours[colour].ends.len()
    }

    pub(super) fn recorded(&self, colour: usize) -> usize {
        self.colours[colour].recorded
    }

    /// How many of the slots before `slot` are recorded: its page in the planes, if it is recorded too.
    pub(super) fn recorded_before(&self, colour: usize, slot: usize) -> usize {
        slot / self.nodes(colour) * self.recorded(colour)
            + (slot % self.nodes(colour)).min(self.recorded(colour))
    }

    #[inline]
    pub(super) fn edges(&self, colour: usize, node: usize) -> &[Edge] {
        let Colour { ends, edges, .. } = &self.colours[colour];
        &edges[node.checked_sub(1).map_or(0, |before| ends[before] as usize)..ends[node] as usize]
    }

    /// The number of the edge that undoes a node's edge, at the node that it leads to.
    pub(super) fn way_back(&self, colour: usize, node: usize, direction: usize) -> Option<usize> {
        let onward = self.edges(1 - colour, self.edges(colour, node)[direction].to as usize);
        onward.iter().position(|edge| edge.to as usize == node)
    }

    /// The tiles whose digits lie within a page.
    pub(super) fn page_tiles(&self) -> usize {
        self.tiles.min(PAGE_TILES)
    }

    /// The arrangements in a page.
    pub(crate) fn page_len(&self) -> usize {
        rank_count(self.page_tiles()) as usize
    }

    pub(crate) fn page_words(&self) -> usize {
        word_count(self.page_tiles()) as usize
    }

    /// The slots in one task: a power of two.
    pub(super) fn task_slots(&self) -> usize {
        (TASK_WORDS / self.page_words()).min(1 << 11).next_power_of_two()
    }

    /// The pages of one node.
    pub(crate) fn pages(&self) -> usize {
        (rank_count(self.tiles) as usize / self.page_len()) << u8::from(self.both_parities)
    }

    pub(crate) fn arrangements(&self) -> u64 {
        ((self.nodes(0) + self.nodes(1)) * self.pages()) as u64 * self.page_len() as u64
    }
}

/// For each lift and page: the page that the lift leads to, and the lift that is left within it.
/// It knows nothing of where pages live.
pub(super) struct PageMap(Vec<Vec<(u32, Lift)>>);

impl PageMap {
    pub(super) fn new(space: &Space) -> PageMap {
        let mut used = [None; 256];
        for edge in space.colours.iter().flat_map(|colour| &colour.edges) {
            used[PageMap::key(edge.lift)] = Some(edge.lift);
        }
        let per_parity = (space.pages() >> u8::from(space.both_parities)) as u32;
        let image = |lift: Lift, page: u32| {
            let (to, rest) = lift.act(page % per_parity, space.page_tiles()..space.tiles);
            let parity = (page / per_parity) ^ u32::from(space.both_parities && lift.is_odd());
            (parity * per_parity + to, rest)
        };
        let images = |lift| (0..space.pages() as u32).map(|page| image(lift, page)).collect();
        PageMap(used.into_par_iter().map(|lift| lift.map_or(Vec::new(), images)).collect())
    }

    fn key(lift: Lift) -> usize {
        usize::from(lift.from) * 16 + usize::from(lift.to)
    }

    #[inline]
    pub(super) fn follow(&self, lift: Lift, page: usize) -> (usize, Lift) {
        let (page, rest) = self.0[PageMap::key(lift)][page];
        (page as usize, rest)
    }
}
