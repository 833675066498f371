//! A board whose corridors are single edges, so that only its junctions are searched.
//!
//! In a corridor the blank has no choice. So what is within d moves at a junction is the union, over its
//! corridors, of what was within d less the corridor's length at the other end. Twelve's 13 cells become three
//! nodes: its two junctions, and the blank's cell in the goal, which lies between them.
//!
//! ```text
//! . . .
//! . # .          A to B:  6 moves, over the top or under the bottom
//! A G B          A to G, G to B:  1 move
//! . # .
//! . . .
//! ```

use slidebase_table::full::NodeGraph;
use slidebase_table::index::{Index, Shuffle, members};

use crate::engine::{Census, MAX_BASELINES};

/// Each end counts half of a corridor's cells, and needs a baseline for each.
const MAX_LENGTH: usize = 2 * MAX_BASELINES;
/// Junctions alone are searched if that moves at most this share of the sets. It has to be well under 1, since
/// a search of all cells does two levels of a shard while that is in the cache.
const WORTHWHILE_SHARE: f64 = 0.6;

/// The cells that are nodes of the search. Every other cell has two neighbours.
#[derive(Clone, Copy)]
pub(crate) struct Junctions<'a> {
    graph: &'a NodeGraph,
    pub(crate) cells: u64,
}

/// An edge of the search.
pub(crate) struct Passage {
    pub(crate) to: u8,
    pub(crate) shuffle: Shuffle,
    pub(crate) length: usize,
}

impl<'a> Junctions<'a> {
    pub(crate) fn every_cell(graph: &'a NodeGraph) -> Junctions<'a> {
        Junctions { graph, cells: graph.all() }
    }

    /// As few as can be, with the `hubs` and the goal's cell among them.
    pub(crate) fn fewest(graph: &'a NodeGraph, hubs: u64) -> Junctions<'a> {
        let forks = graph.numbers().filter(|&cell| graph.node(cell).edges.len() != 2);
        let cells = forks.chain([graph.board.home]).fold(hubs, |cells, cell| cells | 1 << cell);
        let mut junctions = Junctions { graph, cells };
        let too_long = |junctions: Junctions| {
            let mut corridors = junctions.all().flat_map(|cell| junctions.corridors(cell));
            corridors.find(|corridor| corridor.len() - 1 > MAX_LENGTH)
        };
        while let Some(corridor) = too_long(junctions) {
            junctions.cells |= 1 << corridor[corridor.len() / 2];
        }
        junctions
    }

    /// The fewest, if that makes the search faster; or else every cell.
    pub(crate) fn best(graph: &'a NodeGraph, hubs: u64) -> Junctions<'a> {
        let is_distinct = matches!(graph.board.index, Index::Distinct(_));
        let fewest = (is_distinct && graph.is_two_coloured()).then(|| Junctions::fewest(graph, hubs));
        fewest
            .filter(|fewest| fewest.share_of_work() <= WORTHWHILE_SHARE)
            .unwrap_or(Junctions::every_cell(graph))
    }

    /// The sets that its search reads and writes, over those of a search of every cell. A write counts twice.
    pub(crate) fn share_of_work(self) -> f64 {
        let work = |junctions: Junctions| -> usize {
            let of_cell = |cell| junctions.baselines(cell) + self.graph.node(cell).edges.len() + 2;
            junctions.all().map(of_cell).sum()
        };
        work(self) as f64 / work(Junctions::every_cell(self.graph)) as f64
    }

    pub(crate) fn all(self) -> impl Iterator<Item = u8> {
        members(self.cells).map(|cell| cell as u8)
    }

    /// For each direction, the cells from a junction up to the next, with both ends.
    fn corridors(self, junction: u8) -> impl Iterator<Item = Vec<u8>> {
        self.graph.node(junction).edges.iter().map(move |edge| {
            let mut cells = vec![junction, edge.to];
            while let [.., before, last] = cells[..]
                && self.cells >> last & 1 == 0
            {
                cells.extend(
                    self.graph.node(last).edges.iter().map(|edge| edge.to).find(|&next| next != before),
                );
            }
            cells
        })
    }

    fn baselines(self, junction: u8) -> usize {
        // The goal stays in its cell's set by a step to and fro, or else by the first baseline.
        let needed = |corridor: Vec<u8>| counted_cells(&corridor).max(usize::from(corridor.len() > 2));
        self.corridors(junction).map(needed).fold(0, usize::max)
    }

    /// First its baselines, which are its own sets of 2, 4, ... levels ago; and then its corridors.
    pub(crate) fn passages(self, junction: u8) -> impl Iterator<Item = Passage> {
        let baseline = move |nth| Passage { to: junction, shuffle: Shuffle::NONE, length: 2 * nth };
        let corridors = self.corridors(junction).map(|cells| Passage {
            to: cells[cells.len() - 1],
            shuffle: Shuffle::of_walk(&cells),
            length: cells.len() - 1,
        });
        (1..=self.baselines(junction)).map(baseline).chain(corridors)
    }

    pub(crate) fn census(self, junction: u8) -> Census {
        let compared: Vec<usize> =
            self.corridors(junction).map(|corridor| counted_cells(&corridor)).collect();
        let weight = |baseline| compared.iter().filter(|&&cells| cells > baseline).count() as u64;
        Census { baselines: self.baselines(junction), weights: std::array::from_fn(weight), compared }
    }
}

/// How many of a corridor's inner cells its first end counts: those that are nearer to it. A cell in the very
/// middle goes to the end from which the cells' numbers read lower.
fn counted_cells(corridor: &[u8]) -> usize {
    let inner = corridor.len() - 2;
    (inner + usize::from(corridor.iter().lt(corridor.iter().rev()))) / 2
}

#[cfg(test)]
mod tests {
    use slidebase::{Goal, TableKind};
    use slidebase_table::store::Identity;

    use super::*;
    use crate::cells::best_graph;
    use crate::hubs::best_hubs;

    #[test]
    fn twelve_is_searched_at_three_cells_and_a_rectangle_at_all() {
        for (board, cells) in [("twelve", 3), ("3x4", 12), ("2x7", 14)] {
            let graph =
                best_graph(&Identity::new(TableKind::Full, Goal::parse_board(board).unwrap().position()));
            assert_eq!(Junctions::best(&graph, best_hubs(&graph)).all().count(), cells, "{board}");
        }
    }
}
