//! Which nodes of a full table are hubs.

use slidebase_table::full::{NodeGraph, widest_fork};
use slidebase_table::index::{Index, members};

/// A leg of a solution should read no more entries than this.
const WIDEST_FORK: usize = 16;

/// Few nodes that cut every cycle, one bit each.
pub(crate) fn best_hubs(graph: &NodeGraph) -> u64 {
    match graph.board.index {
        Index::Distinct(_) if graph.is_two_coloured() => fewest_hubs(graph),
        _ => few_hubs(graph),
    }
}

/// Of the smallest sets, the one with the fewest ways to try. It tries them all, so it is for small boards.
fn fewest_hubs(graph: &NodeGraph) -> u64 {
    let ways = |hubs: u64| {
        let mut ways = 0;
        for node in graph.numbers() {
            graph.each_path(hubs, &mut vec![node], &mut |path| ways += hubs >> path[path.len() - 1] & 1);
        }
        ways
    };
    let of_size =
        |size| (0..=graph.all()).filter(move |&hubs| hubs.count_ones() == size && graph.is_cut_by(hubs));
    (0..=graph.nodes.len() as u32)
        .find_map(|size| of_size(size).min_by_key(|&hubs| ways(hubs)))
        .expect("all nodes cut every cycle")
}

/// Starts from all nodes, and drops each that can be spared, those with few edges first.
fn few_hubs(graph: &NodeGraph) -> u64 {
    let mut candidates: Vec<u32> = members(graph.all()).collect();
    candidates.sort_by_key(|&node| graph.node(node as u8).edges.len());
    let can_do_with = |hubs: u64| graph.is_cut_by(hubs) && widest_fork(graph, hubs) <= WIDEST_FORK;
    candidates.into_iter().fold(graph.all(), |hubs, node| match hubs ^ 1 << node {
        fewer if can_do_with(fewer) => fewer,
        _ => hubs,
    })
}
