//! The two choices behind a full table: the order of the cells, and which of them are hubs.

use slidebase::Position;
use slidebase_table::full::CellGraph;

/// The order that makes the search cheapest.
///
/// A move between cells that are next to each other in the order changes no rank, so first there should
/// be as many of those as can be; then the other moves should pass few tiles. The total that moves pass is
/// the sum, over the order's prefixes, of the edges that leave the prefix, so subsets can be built up.
pub(crate) fn best_order(goal: &Position) -> CellGraph {
    const GAP: u32 = 1000;
    let reading = CellGraph::new(goal, goal.board().cells().map(|cell| cell as u8).collect());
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
    let (mut set, mut order) = ((1 << count) - 1, Vec::new());
    let mut last = members(set).min_by_key(|&last| cost[set][last]);
    while let Some(cell) = last {
        order.push(reading.order[cell]);
        set ^= 1 << cell;
        last = best_before(&cost, set, cell).map(|(_, last)| last);
    }
    CellGraph::new(goal, order)
}

/// The fewest cells that cut every cycle, one bit each; of such sets, the one with the fewest ways to try.
pub(crate) fn best_hubs(graph: &CellGraph) -> u32 {
    let cells = graph.order.len() as u8;
    let ways = |hubs: u32| {
        let mut ways = 0;
        for cell in 0..cells {
            graph.each_walk(hubs, &mut vec![cell], &mut |path| ways += hubs >> path[path.len() - 1] & 1);
        }
        ways
    };
    let of_size =
        |size| (0..1u32 << cells).filter(move |&hubs| hubs.count_ones() == size && graph.is_cut_by(hubs));
    (0..=cells.into())
        .find_map(|size| of_size(size).min_by_key(|&hubs| ways(hubs)))
        .expect("all cells cut every cycle")
}
