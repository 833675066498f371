//! The ways of the blank from anywhere to a hub.
//!
//! Without the hubs the graph is a forest, so there are only a few *ways* to a hub that never step back,
//! and each is a fixed shuffle of the places. A shortest solution begins with one of them, or ends first.

use slidebase_puzzle::Move;

use super::bundle::{Bundle, LANES};
use super::{Layout, NodeGraph};
use crate::index::{Index, Shuffle};

/// The most ways of one fork. Generators add hubs to stay below it.
pub(super) const MAX_WAYS: usize = 32;
/// Steps are copied this many at a time, and the spare ones dropped: that beats a copy of varying length.
pub(super) const STEP_RUN: usize = 16;

/// Some moves.
#[derive(Clone, Debug)]
pub(super) struct Steps {
    runs: Vec<[Move; STEP_RUN]>,
    count: usize,
    /// Their length in the table's metric.
    pub(super) length: u32,
}

impl Steps {
    pub(super) fn first(&self) -> Option<Move> {
        self.runs.first().map(|run| run[0])
    }

    #[inline(always)]
    pub(super) fn append_to(&self, moves: &mut Vec<Move>) {
        let end = moves.len() + self.count;
        self.runs.iter().for_each(|run| moves.extend_from_slice(run));
        moves.truncate(end);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Way {
    /// What it does to the order, up to the hub's anchor.
    pub(super) shuffle: Shuffle,
    /// The moves as far as the hub's first cell.
    pub(super) steps: Steps,
    pub(super) hub: u8,
    /// Where the hub's entries begin.
    pub(super) start: usize,
    /// What makes the distance in an entry the distance from the way's beginning.
    pub(super) added: u32,
    /// The fork that follows. An entry's direction is added to it.
    pub(super) onward: usize,
}

/// A walk to a goal's cell that passes no hub.
#[derive(Clone, Debug)]
pub(super) struct Finish {
    /// The one order that it solves.
    pub(super) rank: u64,
    pub(super) steps: Steps,
}

/// All that one leg of a solution can be.
#[derive(Clone, Debug, Default)]
pub(super) struct Fork {
    pub(super) ways: Vec<Way>,
    /// The ways' shuffles again, if tiles have labels.
    pub(super) bundles: Vec<Bundle>,
    /// No two have the same rank.
    pub(super) finishes: Vec<Finish>,
}

#[derive(Debug)]
pub(super) struct Routes {
    /// For each cell of the blank. A hub has one way, of no length.
    pub(super) from_cell: Vec<Fork>,
    /// For each arrival at a hub, one for each direction.
    pub(super) onward: Vec<Fork>,
}

/// How a way reaches a hub, as far as that narrows the next leg.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Arrival {
    hub: u8,
    cell: u8,
    from: Option<u8>,
}

impl Routes {
    /// `step` names the move between two neighbouring cells.
    pub(super) fn new(layout: &Layout, step: &dyn Fn(u8, u8) -> Move) -> Routes {
        let graph = &layout.graph;
        let mut builder = Builder { layout, step, arrivals: Vec::new() };
        let from_cell = graph
            .board
            .cells()
            .map(|cell| builder.fork(Origin::Cell(cell), &paths_from_cell(graph, layout.hubs, cell)))
            .collect();
        let mut onward = Vec::new();
        // Building a fork may find more arrivals.
        while let Some(&Arrival { hub, cell, from }) =
            builder.arrivals.get(onward.len() / layout.radix as usize)
        {
            let named = graph.node(hub).edges.get(onward.len() % layout.radix as usize).map(|edge| edge.to);
            let may_go_to =
                |next: u8| if graph.is_two_coloured() { Some(next) == named } else { Some(next) != from };
            let paths = paths_from_hub(graph, layout.hubs, hub, may_go_to);
            onward.push(builder.fork(Origin::Hub { cell, anchor: graph.node(hub).anchor }, &paths));
        }
        Routes { from_cell, onward }
    }

    pub(super) fn widest_fork(&self) -> usize {
        self.from_cell.iter().chain(&self.onward).map(|fork| fork.ways.len()).fold(0, usize::max)
    }
}

/// The most entries that one leg would read with these hubs, which must cut every cycle.
pub fn widest_fork(graph: &NodeGraph, hubs: u64) -> usize {
    let is_hub = |node: u8| hubs >> node & 1 == 1;
    let ways = |paths: Vec<Vec<u8>>| paths.iter().filter(|path| is_hub(path[path.len() - 1])).count();
    let first_legs = graph.board.cells().map(|cell| ways(paths_from_cell(graph, hubs, cell)));
    // A leg that follows a direction is part of some first leg. The path that stays on its hub is no way.
    let later_legs = graph.numbers().filter(|&node| is_hub(node) && !graph.is_two_coloured());
    first_legs
        .chain(later_legs.map(|hub| ways(paths_from_hub(graph, hubs, hub, |_| true)) - 1))
        .fold(0, usize::max)
}

fn paths_from_cell(graph: &NodeGraph, hubs: u64, cell: u8) -> Vec<Vec<u8>> {
    let mut paths = Vec::new();
    for node in graph.nodes_at(cell) {
        graph.each_path(hubs, &mut vec![node], &mut |path| {
            // Turning on the spot is no slide: those paths start in the other line.
            if path.get(1).is_none_or(|&next| !graph.node(next).cells.contains(&cell)) {
                paths.push(path.to_vec());
            }
        });
    }
    paths
}

fn paths_from_hub(graph: &NodeGraph, hubs: u64, hub: u8, may_go_to: impl Fn(u8) -> bool) -> Vec<Vec<u8>> {
    let mut paths = vec![vec![hub]];
    for edge in graph.node(hub).edges.iter().filter(|edge| may_go_to(edge.to)) {
        graph.each_path(hubs, &mut vec![hub, edge.to], &mut |path| paths.push(path.to_vec()));
    }
    paths
}

struct Builder<'a> {
    layout: &'a Layout,
    step: &'a dyn Fn(u8, u8) -> Move,
    arrivals: Vec<Arrival>,
}

/// Where a fork begins.
#[derive(Clone, Copy)]
enum Origin {
    /// A position's own blank.
    Cell(u8),
    /// The blank has entered a hub on `cell`, and the order is known as it reads from the hub's `anchor`.
    Hub { cell: u8, anchor: u8 },
}

impl Origin {
    /// Where the moves begin.
    fn blank(self) -> u8 {
        let (Origin::Cell(cell) | Origin::Hub { cell, .. }) = self;
        cell
    }

    /// Where the shuffles begin.
    fn read_from(self) -> u8 {
        let (Origin::Cell(cell) | Origin::Hub { anchor: cell, .. }) = self;
        cell
    }
}

impl Builder<'_> {
    fn fork(&mut self, origin: Origin, paths: &[Vec<u8>]) -> Fork {
        let graph = &self.layout.graph;
        let mut fork = Fork::default();
        for path in paths {
            let last = path[path.len() - 1];
            let stays_on_its_hub = matches!(origin, Origin::Hub { .. }) && path.len() == 1;
            if self.layout.is_hub(last) && !stays_on_its_hub {
                fork.ways.push(self.way(origin, path));
            }
            for goal in graph.board.goals.iter().filter(|goal| graph.node(last).cells.contains(&goal.blank)) {
                let back = Shuffle::of_walk(&graph.walk(origin.read_from(), path, goal.blank)).inverse();
                let rank = graph.board.index.rank_after(&goal.places, &back);
                fork.finishes
                    .push(Finish { rank, steps: self.steps(&graph.walk(origin.blank(), path, goal.blank)) });
            }
        }
        if let Origin::Hub { .. } = origin {
            // A solution that has ended does not go on.
            fork.finishes.retain(|finish| finish.steps.count > 0);
        }
        if let Index::Labelled(_) = graph.board.index {
            let bundle = |ways: &[Way]| Bundle::new(ways.iter().map(|way| &way.shuffle));
            fork.bundles = fork.ways.chunks(LANES).map(bundle).collect();
        }
        fork.finishes.sort_by_key(|finish| (finish.rank, finish.steps.length));
        fork.finishes.dedup_by_key(|finish| finish.rank);
        fork
    }

    fn way(&mut self, origin: Origin, path: &[u8]) -> Way {
        let layout = self.layout;
        let graph = &self.layout.graph;
        let hub = path[path.len() - 1];
        // A position on a crossing counts as having come by its other line, whose ways were tried already.
        let from = match path {
            [.., before, _] => Some(*before),
            _ => graph.nodes_at(origin.blank()).find(|&node| node != hub),
        };
        let way_back = graph.node(hub).edges.iter().find(|edge| Some(edge.to) == from);
        let cell = way_back.map_or(origin.blank(), |back| back.exit);
        // A direction says more than where the blank came from.
        let arrival = Arrival { hub, cell, from: from.filter(|_| !graph.is_two_coloured()) };
        let number = self.arrivals.iter().position(|&known| known == arrival).unwrap_or_else(|| {
            self.arrivals.push(arrival);
            self.arrivals.len() - 1
        });
        let steps = self.steps(&graph.walk(origin.blank(), path, cell));
        Way {
            shuffle: Shuffle::of_walk(&graph.walk(origin.read_from(), path, graph.node(hub).anchor)),
            added: steps.length + layout.parity(hub) + graph.last_slide(),
            steps,
            hub,
            start: layout.start(hub),
            onward: number * layout.radix as usize,
        }
    }

    fn steps(&self, walk: &[u8]) -> Steps {
        let moves: Vec<Move> = walk.windows(2).map(|pair| (self.step)(pair[0], pair[1])).collect();
        let padded = |run: &[Move]| std::array::from_fn(|at| run.get(at).copied().unwrap_or(Move::Up));
        Steps {
            runs: moves.chunks(STEP_RUN).map(padded).collect(),
            count: moves.len(),
            length: self.layout.graph.metric.length(&moves) as u32,
        }
    }
}
