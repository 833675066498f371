//! What each pair of tiles loses to each other on one shape of board.
//!
//! A pair's *loss* is the moves that the two need when they are alone on the board, less their own distances. On
//! an open board that is much like linear conflict. With holes it also knows corridors, dead ends and going round.

use slidebase_puzzle::{Goal, Move, Position};

use super::distances::{Distances, Word};
use super::graph::Graph;
use crate::Budget;
use crate::geometry::Geometry;

/// Cells are read this many at a time.
const CHUNK: usize = 8;

/// The losses of all pairs, on the way from one start. A tile is named by its home, as in [`Geometry`], and one with
/// several homes is in no pair.
#[derive(Debug)]
pub(crate) struct Losses {
    area: usize,
    /// The loss at the start, at `first * area + second`.
    at_start: Vec<u32>,
    /// For each tile, each border between two cells that it may cross, and each other cell: a bit for every tile
    /// whose being in that cell makes the crossing a gain for the pair and a loss for the tile alone, or the reverse.
    contraries: Vec<[u64; CHUNK]>,
}

impl Losses {
    /// A tile's name is the number of its bit, and so is the blank's, which is the area.
    pub(crate) const MAX_AREA: usize = u64::BITS as usize - 1;

    /// `None` if the board is too large, no two tiles have a home of their own, or the budget runs out.
    pub(crate) fn new(start: &Position, goal: &Goal, geometry: &Geometry, budget: Budget) -> Option<Losses> {
        let board = goal.board();
        let area = Some(board.area()).filter(|&area| area <= Losses::MAX_AREA)?;
        let names = geometry.homes(start);
        let tiles: Vec<(usize, usize)> =
            geometry.placements(&names).filter(|&(home, _)| !geometry.has_choice(home)).collect();
        // Each tile has a word of lanes or two, with the other tile's home for the lane.
        let words = area.div_ceil(Word::BITS as usize);
        let lane = |first: usize, second: usize| first * words * Word::BITS as usize + tiles[second].0;
        let count = tiles.len();
        let pairs = || {
            (0..count).flat_map(|first| {
                (0..count).filter(move |&second| second != first).map(move |second| (first, second))
            })
        };
        pairs().next()?;
        let graph = Graph::new(board, 2);
        let mut ends = Vec::new();
        for blank in goal.blank_cells() {
            ends.extend(
                pairs().map(|(a, b)| (lane(a, b), graph.placement(&[tiles[a].0, tiles[b].0], blank))),
            );
        }
        let starts: Vec<_> = pairs()
            .map(|(a, b)| (lane(a, b), graph.placement(&[tiles[a].1, tiles[b].1], start.blank())))
            .collect();
        let (distances, found) = Distances::new(&graph, count * words, &ends, &starts, budget)?;

        let mut at_start = vec![0; area * area];
        let alone = |(home, cell): (usize, usize)| geometry.distance(home, cell);
        for ((a, b), together) in pairs().zip(found) {
            at_start[tiles[a].0 * area + tiles[b].0] = together - alone(tiles[a]) - alone(tiles[b]);
        }
        let mut losses =
            Losses { area, at_start, contraries: vec![[0; CHUNK]; 2 * area * area * area.div_ceil(CHUNK)] };
        let paired: u64 = tiles.iter().map(|&(home, _)| 1 << home).sum();
        for (from, step) in board.cells().flat_map(|cell| [(cell, Move::Right), (cell, Move::Down)]) {
            let Some(to) = geometry.neighbour(from, step) else { continue };
            let others = board.cells().filter(|&cell| cell != from && cell != to);
            let hops: Vec<_> = others
                .map(|other| (other, graph.follow(graph.placement(&[from, other], to), 0, step)))
                .collect();
            for (tile, &(home, _)) in tiles.iter().enumerate() {
                let is_rise = geometry.distance(home, to) > geometry.distance(home, from);
                let row = losses.row(home, [from, to], step);
                for &(other, hop) in &hops {
                    let word = |word| u64::from(distances.rises(hop, tile * words + word));
                    let rises = word(0) | if words > 1 { word(1) << Word::BITS } else { 0 };
                    losses.contraries[row + other / CHUNK][other % CHUNK] =
                        if is_rise { !rises } else { rises } & paired;
                }
            }
        }
        Some(losses)
    }

    /// Where the contraries of a tile's crossing begin. A border's number is twice its first cell, and one more if the
    /// other cell is below that: on 4x4 the border between cells 5 and 9 is number 11.
    #[inline(always)]
    fn row(&self, home: usize, [from, to]: [usize; 2], step: Move) -> usize {
        let border = 2 * from.min(to) + usize::from(matches!(step, Move::Up | Move::Down));
        (home * 2 * self.area + border) * self.area.div_ceil(CHUNK)
    }

    /// The loss of two tiles at the start.
    pub(crate) fn at_start(&self, first: usize, second: usize) -> u32 {
        self.at_start[first * self.area + second]
    }

    /// The sum over all pairs at the start.
    pub(crate) fn total_at_start(&self) -> u32 {
        self.at_start.iter().sum::<u32>() / 2
    }

    /// How many pairs' losses change as the tile in `from` slides to `to`. Each rises by two if the tile nears
    /// its home, and else falls by two. `homes` has the name of each cell's tile.
    #[inline(always)]
    pub(crate) fn changes(&self, homes: &[u8], [from, to]: [usize; 2], step: Move) -> u32 {
        let row =
            &self.contraries[self.row(homes[from].into(), [from, to], step)..][..self.area.div_ceil(CHUNK)];
        let mut counts = [0; CHUNK];
        for (contraries, homes) in row.iter().zip(homes.as_chunks::<CHUNK>().0) {
            for cell in 0..CHUNK {
                counts[cell] += contraries[cell] >> (homes[cell] % 64) & 1;
            }
        }
        counts.iter().sum::<u64>() as u32
    }
}
