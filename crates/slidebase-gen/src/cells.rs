//! How a full table reads the board: the order of the cells, and each line's anchor.

use slidebase::{Metric, Position};
use slidebase_table::full::{CellGraph, NodeGraph};
use slidebase_table::index::Shuffle;
use slidebase_table::store::Identity;

/// Above this many cells, [`fewest_insertions`] takes longer than it saves a small table.
const QUICKLY_ORDERED_CELLS: usize = 13;

/// The graph that makes the search cheapest: its edges shuffle little, and many not at all.
pub(crate) fn best_graph(Identity { goal, labels, metric, .. }: &Identity) -> NodeGraph {
    let graph = |order| {
        let mut graph = NodeGraph::new(CellGraph::new(goal, labels.as_ref(), order), *metric);
        choose_anchors(&mut graph);
        graph
    };
    if labels.is_none() && *metric == Metric::Tiles {
        return graph(fewest_insertions(goal));
    }
    let mut orders = sweeps(goal);
    if goal.board().cell_count() <= QUICKLY_ORDERED_CELLS || labels.is_none() {
        orders.push(fewest_insertions(goal));
    }
    let total_cost = |graph: &NodeGraph| -> usize {
        let edges =
            graph.numbers().flat_map(|from| graph.node(from).edges.iter().map(move |edge| (from, edge.to)));
        edges.map(|(from, to)| cost(&graph.shuffle(from, to))).sum()
    };
    orders.into_iter().map(graph).min_by_key(total_cost).expect("there is an order")
}

/// Roughly the work of pulling through a shuffle: the more tiles it moves, the more words it breaks up.
fn cost(shuffle: &Shuffle) -> usize {
    let moved = (0..).zip(shuffle.targets()).filter(|&(place, &target)| place != target).count();
    if moved == 0 { 0 } else { 2 + moved }
}

/// Anchors each line where its crossings cost least to reach.
fn choose_anchors(graph: &mut NodeGraph) {
    for number in graph.numbers() {
        let node = graph.node(number);
        let to_crossings = |&anchor: &u8| -> usize {
            node.edges
                .iter()
                .map(|edge| cost(&Shuffle::of_walk(&graph.walk(anchor, &[number], edge.exit))))
                .sum()
        };
        let anchor = node.cells.iter().copied().min_by_key(to_crossings).expect("a node has a cell");
        graph.nodes[usize::from(number)].anchor = anchor;
    }
}

/// By rows and by columns, each with every line read the same way, and to and fro.
fn sweeps(goal: &Position) -> Vec<Vec<u8>> {
    let width = goal.board().width() as isize;
    let sweep = |(by_columns, to_and_fro): (bool, bool)| {
        let mut order: Vec<u8> = goal.board().cells().map(|cell| cell as u8).collect();
        order.sort_by_key(|&cell| {
            let (row, column) = (isize::from(cell) / width, isize::from(cell) % width);
            let (line, along) = if by_columns { (column, row) } else { (row, column) };
            (line, if to_and_fro && line % 2 == 1 { -along } else { along })
        });
        order
    };
    [(false, false), (false, true), (true, false), (true, true)].map(sweep).into()
}

/// The best order for single moves, on a board of up to 16 cells.
///
/// A move between cells that are next to each other in the order changes no rank, so first there should
/// be as many of those as can be; then the other moves should pass few tiles. The total that moves pass is
/// the sum, over the order's prefixes, of the edges that leave the prefix, so subsets can be built up.
fn fewest_insertions(goal: &Position) -> Vec<u8> {
    const GAP: u32 = 1000;
    let reading = CellGraph::new(goal, None, goal.board().cells().map(|cell| cell as u8).collect());
    let count = reading.order.len();
    let around: Vec<usize> =
        reading.neighbours.iter().map(|next| next.iter().map(|cell| 1 << cell).sum()).collect();
    let members = |set: usize| (0..count).filter(move |cell| set >> cell & 1 == 1);
    // `cost[set][last]`: the least cost of ordering `set` with `last` at its end.
    let mut cost = vec![[u32::MAX; 16]; 1 << count];
    let best_before = |cost: &[[u32; 16]], set: usize, next: usize| {
        members(set)
            .map(|last| (cost[set][last] + GAP * u32::from(around[next] >> last & 1 == 0), last))
            .min()
    };
    for set in 1..1 << count {
        let leaving: u32 = members(set).map(|cell| (around[cell] & !set).count_ones()).sum();
        for last in members(set) {
            cost[set][last] = leaving + best_before(&cost, set ^ 1 << last, last).map_or(0, |(cost, _)| cost);
        }
    }
    let mut set = (1 << count) - 1;
    let mut order = Vec::new();
    let mut last = members(set).min_by_key(|&last| cost[set][last]);
    while let Some(cell) = last {
        order.push(reading.order[cell]);
        set ^= 1 << cell;
        last = best_before(&cost, set, cell).map(|(_, last)| last);
    }
    order
}
