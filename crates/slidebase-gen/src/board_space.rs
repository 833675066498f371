//! The graph of a full table, as a space for the engine.
//!
//! The engine wants two colours. Where neighbours can be equally far, it gets the bipartite double cover:
//! every node has a *twin* in each colour, and each edge joins the twins of opposite colours. What one twin
//! has at level d and the other at level d + 1 is then all that is that near the goal.

use slidebase::Metric;
use slidebase_table::full::NodeGraph;
use slidebase_table::index::{Index, Shuffle};

use crate::corridors::Junctions;
use crate::engine::{Census, Node, NodeSpec, Orders, Record, Space, Tally};

const DISTANCE_BITS: usize = 16;

/// Returns the space, and those of its nodes that stand for each node of the graph: one, two twins, or none in
/// a corridor.
pub(crate) fn space_of(graph: &NodeGraph, hubs: u64, junctions: Junctions) -> (Space, Vec<Vec<Node>>) {
    let orders = match &graph.board.index {
        Index::Distinct(tiles) => Orders::OneParity(*tiles),
        Index::Labelled(index) => Orders::Labelled(index.clone()),
    };
    let starts: Vec<(usize, u64)> = graph.starts().map(|(node, rank)| (node.into(), rank)).collect();
    if graph.is_two_coloured() {
        let (space, nodes) = coloured(graph, hubs, junctions, orders, &starts);
        let mut standing_for = vec![Vec::new(); graph.nodes.len()];
        junctions.all().zip(nodes).for_each(|(cell, node)| standing_for[usize::from(cell)].push(node));
        return (space, standing_for);
    }
    let (space, nodes) = twinned(graph, hubs, orders, &starts);
    let standing_for = |node: u8| nodes[node.into()..].iter().step_by(graph.nodes.len()).copied().collect();
    (space, graph.numbers().map(standing_for).collect())
}

fn edges(graph: &NodeGraph, node: u8) -> impl Iterator<Item = (usize, Shuffle)> {
    graph.node(node).edges.iter().map(move |edge| (edge.to.into(), graph.shuffle(node, edge.to)))
}

/// A node for each of the junctions.
fn coloured(
    graph: &NodeGraph,
    hubs: u64,
    junctions: Junctions,
    orders: Orders,
    starts: &[(usize, u64)],
) -> (Space, Vec<Node>) {
    let board = &graph.board;
    let cells: Vec<u8> = junctions.all().collect();
    let number = |cell: usize| cells.partition_point(|&other| usize::from(other) < cell);
    let spec = |&cell: &u8| NodeSpec {
        is_odd: board.odd_distance[usize::from(cell)],
        is_recorded: hubs >> cell & 1 == 1,
    };
    let specs: Vec<NodeSpec> = cells.iter().map(spec).collect();
    let starts: Vec<(usize, u64)> = starts.iter().map(|&(cell, rank)| (number(cell), rank)).collect();
    let edges = |node: usize| {
        junctions.passages(cells[node]).map(|passage| (number(passage.to.into()), passage.shuffle))
    };
    let record = Record { distance_bits: DISTANCE_BITS, direction_bits: 2 };
    let (space, nodes) = Space::new(orders, &specs, &starts, edges, record);
    if junctions.cells != graph.all() {
        let lengths =
            |node: usize| junctions.passages(cells[node]).map(|passage| passage.length as u32).collect();
        return (
            space.with_lengths(&nodes, lengths).with_census(&nodes, |node| junctions.census(cells[node])),
            nodes,
        );
    }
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
        let other_colour = if twin < count { count } else { 0 };
        let to_twin = waits(graph, node).then_some((node.into(), Shuffle::NONE));
        to_twin.into_iter().chain(edges(graph, node)).map(move |(to, shuffle)| (other_colour + to, shuffle))
    };
    let record = Record { distance_bits: DISTANCE_BITS, direction_bits: 0 };
    let (space, nodes) = Space::new(orders, &specs, starts, twin_edges, record);
    match graph.metric {
        Metric::Tiles => (space, nodes),
        _ => (space.with_census(&nodes, |twin| census(graph, node_of(twin))), nodes),
    }
}

/// Whether a node's first edge is to its own twin.
fn waits(graph: &NodeGraph, node: u8) -> bool {
    counts_crossings(graph, node) || has_lone_start(graph, node)
}

/// Rows come before columns, and so count all the crossings.
fn counts_crossings(graph: &NodeGraph, node: u8) -> bool {
    graph.metric != Metric::Tiles && graph.node(node).edges.iter().any(|edge| edge.to > node)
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
/// line: all that this has, and at a crossing, what only the other has. The baseline is its twin.
fn census(graph: &NodeGraph, node: u8) -> Census {
    let is_first = |cell: &&u8| graph.nodes_at(**cell).next() == Some(node);
    let mut weights = [0; _];
    weights[0] = graph.node(node).cells.iter().filter(is_first).count() as u64;
    let compared = usize::from(counts_crossings(graph, node));
    Census {
        baselines: waits(graph, node).into(),
        compared: vec![compared; graph.node(node).edges.len()],
        weights,
    }
}

/// The positions at each distance.
pub(crate) fn histogram(graph: &NodeGraph, space: &Space, tallies: &[Tally]) -> Vec<u64> {
    if graph.is_two_coloured() {
        return space.histogram(tallies).into_iter().take_while(|&new| new > 0).collect();
    }
    let mut within = vec![0];
    match graph.metric {
        Metric::Tiles => within.extend(tallies.iter().map(|tally| tally.reached)),
        _ => {
            within.push(graph.board.goals.len() as u64);
            within.extend(tallies.windows(2).map(|levels| levels[0].weighted[0] + levels[1].beyond[0]));
        }
    }
    within.windows(2).map(|pair| pair[1] - pair[0]).take_while(|&new| new > 0).collect()
}
