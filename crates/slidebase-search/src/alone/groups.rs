//! A lower bound from disjoint groups of tiles, which are chosen for one start.
//!
//! No move is counted in two groups of one *partition*, so their distances add up to a bound. The best of a few
//! partitions is taken.

use slidebase_puzzle::{Board, Goal, Move, Position};

use super::distances::{Distances, Word};
use super::graph::{Graph, MAX_AREA, Placement};
use super::losses::Losses;
use crate::Budget;
use crate::geometry::Geometry;

const PARTITIONS: usize = 4;
/// With more placements than this, the search of the groups would take a hundred megabytes.
const MAX_PLACEMENTS: u64 = 4_000_000;

/// Where a tile belongs in one partition: the lane of its group, and its number in that group.
type Seat = Option<(u8, u8)>;

#[derive(Debug)]
pub(crate) struct Groups {
    graph: Graph,
    distances: Distances,
    /// By a tile's home. The few tiles that fill no group count alone.
    seats: Vec<[Seat; PARTITIONS]>,
    placements: Vec<Placement>,
    sums: [u16; PARTITIONS],
}

/// The placements and the sums of a walk that goes to and fro.
#[derive(Clone, Debug)]
pub(crate) struct Tally<'a> {
    groups: &'a Groups,
    placements: Vec<Placement>,
    sums: [u16; PARTITIONS],
    /// What each move so far has replaced.
    trail: Vec<([Placement; PARTITIONS], [u16; PARTITIONS])>,
}

impl Groups {
    /// About what working out groups of `size` tiles costs, in expansions of a search over them; `None` if the board
    /// does not suit them.
    pub(crate) fn cost(board: &Board, size: usize) -> Option<u64> {
        let placements = Graph::size(board, size);
        let suits = board.area() <= Losses::MAX_AREA.min(MAX_AREA) && board.cell_count() > 2 * size;
        (suits && placements <= MAX_PLACEMENTS).then_some(placements * 3)
    }

    /// For an ordinary goal. `None` if the budget or the memory runs out.
    pub(crate) fn new(
        start: &Position,
        goal: &Goal,
        geometry: &Geometry,
        size: usize,
        budget: Budget,
    ) -> Option<Groups> {
        let board = goal.board();
        let mut cells = vec![0; board.area()];
        geometry.placements(&geometry.homes(start)).for_each(|(home, cell)| cells[home] = cell);
        let homes: Vec<usize> = board.cells().filter(|&cell| cell != goal.position().blank()).collect();
        let losses = Losses::new(start, goal, geometry, budget)?;
        let nearness = |a: usize, b: usize, reach: u32| reach.saturating_sub(geometry.distance(a, b));
        let pull = |a: usize, b: usize| {
            2 * losses.at_start(a, b) + 3 * nearness(a, b, 4) + nearness(cells[a], cells[b], 3)
        };
        // A bond is the same from both sides, or `partitioned` could swap for ever.
        let bond = |a: usize, b: usize| 8 * (pull(a, b) + pull(b, a));
        let mut bonds: Vec<Vec<u32>> = vec![vec![0; board.area()]; board.area()];
        homes.iter().for_each(|&a| homes.iter().filter(|&&b| b != a).for_each(|&b| bonds[a][b] = bond(a, b)));

        let graph = Graph::new(board, size);
        let mut seats = vec![[None; PARTITIONS]; board.area()];
        let mut sums = [0; PARTITIONS];
        let (mut ends, mut starts, mut owners) = (Vec::new(), Vec::new(), Vec::new());
        for partition in 0..PARTITIONS {
            let order = partitioned(&homes, size, &bonds);
            for group in order.chunks_exact(size) {
                let lane = ends.len();
                ends.push((lane, graph.placement(group, goal.position().blank())));
                starts.push((
                    lane,
                    graph
                        .placement(&group.iter().map(|&home| cells[home]).collect::<Vec<_>>(), start.blank()),
                ));
                owners.push(partition);
                for (member, &home) in group.iter().enumerate() {
                    seats[home][partition] = Some((lane as u8, member as u8));
                    // The next partition does better to bring other tiles together.
                    group.iter().for_each(|&other| bonds[home][other] = bonds[home][other] * 5 / 8);
                }
            }
            let single = order.chunks_exact(size).remainder().iter();
            sums[partition] = single.map(|&home| geometry.distance(home, cells[home]) as u16).sum();
        }
        let words = ends.len().div_ceil(Word::BITS as usize);
        let (distances, found) = Distances::new(&graph, words, &ends, &starts, budget)?;
        owners.into_iter().zip(found).for_each(|(partition, distance)| sums[partition] += distance as u16);
        let placements = starts.into_iter().map(|(_, placement)| placement).collect();
        Some(Groups { graph, distances, seats, placements, sums })
    }

    /// At the start.
    pub(crate) fn tally(&self) -> Tally<'_> {
        Tally {
            groups: self,
            placements: self.placements.clone(),
            sums: self.sums,
            trail: Vec::with_capacity(64),
        }
    }
}

/// `homes` in an order whose runs of `size` have strong bonds within them: two tiles swap for as long as that gains.
fn partitioned(homes: &[usize], size: usize, bonds: &[Vec<u32>]) -> Vec<usize> {
    let mut order = homes.to_vec();
    // The bonds of `tile` with those beside the place `at`.
    let held = |order: &[usize], tile: usize, at: usize| -> u32 {
        let first = at / size * size;
        let mates = (first..first + size).filter(|&mate| mate != at && first + size <= order.len());
        mates.map(|mate| bonds[tile][order[mate]]).sum()
    };
    let mut has_gained = true;
    while std::mem::take(&mut has_gained) {
        for a in 0..order.len() {
            for b in (a / size + 1) * size..order.len() {
                if held(&order, order[a], b) + held(&order, order[b], a)
                    > held(&order, order[a], a) + held(&order, order[b], b)
                {
                    order.swap(a, b);
                    has_gained = true;
                }
            }
        }
    }
    order
}

impl Tally<'_> {
    pub(crate) fn estimate(&self) -> u32 {
        self.sums.into_iter().max().unwrap_or(0).into()
    }

    /// Slides the tile `home` against the blank's `step`, which alone would take it farther off if `is_rise`. Returns
    /// the new estimate; or does nothing, if that would be above `most`.
    #[inline(always)]
    pub(crate) fn advance(&mut self, home: usize, step: Move, is_rise: bool, most: u32) -> Option<u32> {
        let Groups { graph, distances, seats, .. } = self.groups;
        let mut sums = self.sums;
        let mut placements = [Placement::default(); PARTITIONS];
        for (partition, &seat) in seats[home].iter().enumerate() {
            let rises = seat.map_or(is_rise, |(lane, member)| {
                let hop = graph.follow(self.placements[usize::from(lane)], member.into(), step.reverse());
                placements[partition] = hop.to;
                distances.rises(hop, usize::from(lane) / Word::BITS as usize)
                    >> (u32::from(lane) % Word::BITS)
                    & 1
                    == 1
            });
            sums[partition] = sums[partition] + 2 * u16::from(rises) - 1;
        }
        let estimate = Some(u32::from(sums.into_iter().max()?)).filter(|&estimate| estimate <= most)?;
        self.exchange(home, &mut placements);
        self.trail.push((placements, std::mem::replace(&mut self.sums, sums)));
        Some(estimate)
    }

    /// Undoes the last move, which was that of the tile `home`.
    #[inline(always)]
    pub(crate) fn retreat(&mut self, home: usize) {
        let (mut placements, sums) = self.trail.pop().expect("a move was made");
        self.exchange(home, &mut placements);
        self.sums = sums;
    }

    /// Swaps `placements` with those of the tile's groups.
    #[inline(always)]
    fn exchange(&mut self, home: usize, placements: &mut [Placement; PARTITIONS]) {
        for (seat, placement) in self.groups.seats[home].iter().zip(placements) {
            if let &Some((lane, _)) = seat {
                std::mem::swap(&mut self.placements[usize::from(lane)], placement);
            }
        }
    }
}
