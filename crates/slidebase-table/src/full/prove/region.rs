//! The parts that the proof takes one at a time. Tiles are moved cell by cell on the board, not by insertions.

use std::ops::Range;

use crate::full::{Layout, NodeGraph};
use crate::index::Shuffle;

/// A path from a region's first node that never steps back, and passes no hub.
pub(super) struct Trail {
    nodes: Vec<u8>,
    /// What it does to an order, from anchor to anchor.
    pub(super) shuffle: Shuffle,
}

impl Trail {
    pub(super) fn end(&self) -> u8 {
        self.nodes[self.nodes.len() - 1]
    }

    pub(super) fn edges(&self) -> u32 {
        self.nodes.len() as u32 - 1
    }

    /// The edges between the ends of two trails in one tree.
    fn edges_to(&self, other: &[u8]) -> u32 {
        let shared = self.nodes.iter().zip(other).take_while(|(a, b)| a == b).count();
        (self.nodes.len() + other.len() - 2 * shared) as u32
    }
}

/// A trail that ends on a hub.
pub(super) struct Exit {
    pub(super) trail: Trail,
    /// The region's node that it leaves from, as a position in `Region::nodes`.
    pub(super) from: usize,
    /// The direction that leads back.
    pub(super) back: u32,
    /// The edges from each node of the region to this hub.
    pub(super) edges: Vec<u32>,
}

/// An order at the region's first node that a trail takes to a goal.
pub(super) struct Solved {
    pub(super) rank: u64,
    /// The edges from each node of the region to the goal's node.
    pub(super) edges: Vec<u32>,
}

/// A tree of plain nodes, or one hub.
pub(super) struct Region {
    pub(super) is_hub: bool,
    pub(super) nodes: Vec<Trail>,
    /// The edges from its nodes to hubs.
    pub(super) exits: Vec<Exit>,
    /// From a hub: the trails that lead to a hub through a tree.
    pub(super) crossings: Vec<Trail>,
    pub(super) solved: Vec<Solved>,
    /// For each cell whose positions this region counts, its one node twice or its two nodes: as positions
    /// in `nodes` followed by `exits`.
    pub(super) counted: Vec<[usize; 2]>,
}

pub(super) fn regions(layout: &Layout) -> Vec<Region> {
    let mut regions = Vec::<Region>::new();
    for first in layout.graph.numbers() {
        if !regions.iter().flat_map(|region| &region.nodes).any(|trail| trail.end() == first) {
            regions.push(Region::new(layout, first));
        }
    }
    regions
}

impl Region {
    fn new(layout: &Layout, first: u8) -> Region {
        let graph = &layout.graph;
        let is_hub = layout.is_hub(first);
        let paths = paths_from(layout, first);
        let trail = |path: &Vec<u8>| {
            let walk = graph.walk(graph.node(first).anchor, path, graph.node(path[path.len() - 1]).anchor);
            Trail { nodes: path.clone(), shuffle: shuffle_on_board(graph, walk) }
        };
        let (ends, inner): (Vec<Trail>, Vec<Trail>) =
            paths.iter().map(trail).partition(|trail| trail.edges() > 0 && layout.is_hub(trail.end()));
        let nodes: Vec<Trail> = inner.into_iter().filter(|trail| !is_hub || trail.edges() == 0).collect();
        let (exits, crossings): (Vec<Trail>, Vec<Trail>) =
            ends.into_iter().partition(|trail| !is_hub || trail.edges() == 1);

        let exit = |trail: Trail| {
            let before = trail.nodes[trail.nodes.len() - 2];
            let from = nodes.iter().position(|node| node.end() == before).expect("an exit leaves the region");
            let back = graph.node(trail.end()).edges.iter().position(|edge| edge.to == before);
            let edges = nodes.iter().map(|node| node.edges_to(&trail.nodes)).collect();
            Exit { trail, from, back: back.expect("edges go both ways") as u32, edges }
        };
        let exits: Vec<Exit> = exits.into_iter().map(exit).collect();

        let mut solved = Vec::new();
        for goal in &graph.board.goals {
            for path in
                paths.iter().filter(|path| graph.node(path[path.len() - 1]).cells.contains(&goal.blank))
            {
                let mut walk = graph.walk(graph.node(first).anchor, path, goal.blank);
                walk.reverse();
                let rank = graph.board.index.rank_after(&goal.places, &shuffle_on_board(graph, walk));
                solved.push(Solved { rank, edges: nodes.iter().map(|node| node.edges_to(path)).collect() });
            }
        }
        let counted = counted_cells(layout, &nodes, &exits);
        Region { is_hub, nodes, exits, crossings, solved, counted }
    }

    pub(super) fn first(&self) -> u8 {
        self.nodes[0].end()
    }

    /// Each solved order among `ranks`: how far into them it is, and the edges from each node to its goal.
    pub(super) fn goals_in(&self, ranks: &Range<u64>) -> impl Iterator<Item = (usize, &[u32])> {
        let own = self.solved.iter().filter(|solved| ranks.contains(&solved.rank));
        own.map(|solved| ((solved.rank - ranks.start) as usize, &solved.edges[..]))
    }
}

/// Every path from `first` that never steps back, and has no hub between its ends.
fn paths_from(layout: &Layout, first: u8) -> Vec<Vec<u8>> {
    let mut paths = vec![vec![first]];
    let mut done = 0;
    while let Some(path) = paths.get(done).cloned() {
        let last = path[path.len() - 1];
        if done == 0 || !layout.is_hub(last) {
            let before = path.iter().nth_back(1);
            let onward = layout.graph.node(last).edges.iter().filter(|edge| Some(&edge.to) != before);
            paths.extend(onward.map(|edge| [&path[..], &[edge.to]].concat()));
        }
        done += 1;
    }
    paths
}

/// A cell where two lines cross is counted with a plain one if there is one, and else with the first.
fn counted_cells(layout: &Layout, nodes: &[Trail], exits: &[Exit]) -> Vec<[usize; 2]> {
    let graph = &layout.graph;
    let mut counted = Vec::new();
    for cell in graph.board.cells() {
        let mut holders: Vec<u8> = graph.nodes_at(cell).collect();
        holders.sort_by_key(|&node| layout.is_hub(node));
        let Some(own) = nodes.iter().position(|trail| trail.end() == holders[0]) else { continue };
        let other = holders[holders.len() - 1];
        let inside = nodes.iter().position(|trail| trail.end() == other);
        let outside = || exits.iter().position(|exit| exit.from == own && exit.trail.end() == other);
        counted.push([
            own,
            inside.unwrap_or_else(|| nodes.len() + outside().expect("crossing lines are joined")),
        ]);
    }
    counted
}

fn shuffle_on_board(graph: &NodeGraph, walk: Vec<u8>) -> Shuffle {
    let mut board: Vec<Option<usize>> = (0..graph.board.tiles()).map(Some).collect();
    board.insert(walk[0].into(), None);
    for step in walk.windows(2) {
        board.swap(step[0].into(), step[1].into());
    }
    let mut targets = vec![0; graph.board.tiles()];
    for (place, origin) in (0..).zip(board.into_iter().flatten()) {
        targets[origin] = place;
    }
    Shuffle::new(&targets)
}
