//! The graph of a full table, as a space for the engine.
//!
//! The engine wants two colours. Where neighbours can be equally far, every node has a *twin* in each
//! colour, and each edge joins the twins of opposite colours. What one twin has at level d and the other at
//! level d + 1 is then all that is that near the goal.

use slidebase::Metric;
use slidebase_table::full::NodeGraph;
use slidebase_table::index::{Index, Shuffle};

use crate::engine::{Census, Node, NodeSpec, Orders, Record, Space, Tally};
use crate::search;

const DISTANCE_BITS: usize = 16;

/// Returns the space, and the one or two of its nodes that stand for each node of the graph.
pub(crate) fn space_of(graph: &NodeGraph, hubs: u64) -> (Space, Vec<Vec<Node>>) {
    let orders = match &graph.board.index {
        Index::Distinct(tiles) => Orders::OneParity(*tiles),
        Index::Labelled(index) => Orders::Labelled(index.clone()),
    };
    let starts: Vec<(usize, u64)> = graph.starts().map(|(node, rank)| (node.into(), rank)).collect();
    let (space, nodes) = match graph.is_two_coloured() {
        true => coloured(graph, hubs, orders, &starts),
        false => twinned(graph, hubs, orders, &starts),
    };
    let standing_for = |node: u8| nodes[node.into()..].iter().step_by(graph.nodes.len()).copied().collect();
    (space, graph.numbers().map(standing_for).collect())
}

fn edges(graph: &NodeGraph, node: u8) -> impl Iterator<Item = (usize, Shuffle)> {
    graph.node(node).edges.iter().map(move |edge| (edge.to.into(), graph.shuffle(node, edge.to)))
}

fn coloured(graph: &NodeGraph, hubs: u64, orders: Orders, starts: &[(usize, u64)]) -> (Space, Vec<Node>) {
    let board = &graph.board;
    let spec = |(cell, &is_odd): (usize, &bool)| NodeSpec { is_odd, is_recorded: hubs >> cell & 1 == 1 };
    let specs: Vec<NodeSpec> = board.odd_distance.iter().enumerate().map(spec).collect();
    let record = Record { distance_bits: DISTANCE_BITS, direction_bits: 2 };
    let (space, nodes) = Space::new(orders, &specs, starts, |cell| edges(graph, cell as u8), record);
    if let Index::Labelled(_) = board.index {
        return (space, nodes);
    }
    let odd_cells = (0..).zip(&board.odd_distance).map(|(cell, &is_odd)| u32::from(is_odd) << cell).sum();
    (space.with_cells(&nodes, |blank| graph.all() as u32 ^ 1 << blank, odd_cells), nodes)
}

/// The twins of colour 0 come first.
fn twinned(graph: &NodeGraph, hubs: u64, orders: Orders, starts: &[(usize, u64)]) -> (Space, Vec<Node>) {
    let count = graph.nodes.len();
    let node_of = |twin: usize| (twin % count) as u8;
    let spec = |twin: usize| NodeSpec { is_odd: twin >= count, is_recorded: hubs >> node_of(twin) & 1 == 1 };
    let specs: Vec<NodeSpec> = (0..2 * count).map(spec).collect();
    let twin_edges = |twin: usize| {
        let node = node_of(twin);
        let waits = census(graph, node).counts_crossings || has_lone_start(graph, node);
        let other_colour = if twin < count { count } else { 0 };
        let to_twin = waits.then_some((node.into(), Shuffle::NONE));
        to_twin.into_iter().chain(edges(graph, node)).map(move |(to, shuffle)| (other_colour + to, shuffle))
    };
    let record = Record { distance_bits: DISTANCE_BITS, direction_bits: 0 };
    let (space, nodes) = Space::new(orders, &specs, starts, twin_edges, record);
    match graph.metric {
        Metric::Tiles => (space, nodes),
        _ => (space.with_census(&nodes, |twin| census(graph, node_of(twin))), nodes),
    }
}

/// A start with another next to it is reached at every level, by steps to and fro. One without needs an edge
/// to its own twin for that.
fn has_lone_start(graph: &NodeGraph, node: u8) -> bool {
    let goals = &graph.board.goals;
    let has_neighbour = |blank: u8| match graph.metric {
        Metric::Tiles => {
            goals.iter().any(|other| graph.board.neighbours[usize::from(blank)].contains(&other.blank))
        }
        _ => graph.nodes_at(blank).count() == 2,
    };
    goals.iter().any(|goal| graph.node(node).cells.contains(&goal.blank) && !has_neighbour(goal.blank))
}

/// A position is within d + 1 slides if either of its lines is within d. So a cell is counted with its first
/// line: all that this has, and at a crossing, what only the other has. Rows come before columns, and so have
/// all the crossings.
fn census(graph: &NodeGraph, node: u8) -> Census {
    let is_first = |cell: &&u8| graph.nodes_at(**cell).next() == Some(node);
    Census {
        weight: graph.node(node).cells.iter().filter(is_first).count() as u64,
        counts_crossings: graph.metric != Metric::Tiles
            && graph.node(node).edges.iter().any(|edge| edge.to > node),
    }
}

/// The positions at each distance.
pub(crate) fn histogram(graph: &NodeGraph, tallies: &[Tally]) -> Vec<u64> {
    if graph.is_two_coloured() {
        return search::histogram(tallies);
    }
    let mut within = vec![0];
    match graph.metric {
        Metric::Tiles => within.extend(tallies.iter().map(|tally| tally.reached)),
        _ => {
            within.push(graph.board.goals.len() as u64);
            within.extend(tallies.windows(2).map(|levels| levels[0].weighted + levels[1].crossings));
        }
    }
    within.windows(2).map(|pair| pair[1] - pair[0]).take_while(|&new| new > 0).collect()
}
