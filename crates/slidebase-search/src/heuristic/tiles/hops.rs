//! The moves of the blank on one board, worked out once for a search's inner loop.
//!
//! A hop is one step from one cell, and its number is `4 * cell + step`, holes skipped.

use slidebase_puzzle::{Board, Move};
use slidebase_table::pattern::dense;

use crate::heuristic::Exits;

pub(crate) const SIDES: usize = 2;

/// Hops stay below this. In place of a last hop, this plus a cell stands for a search's start there.
pub(super) const START: u8 = 128;
/// The same for a start that is its own mirror image, where the steps up and down would only repeat the others.
pub(super) const MIRRORED_START: u8 = START + 32;
/// A tile passes this many cells on 4x4, so the loop over them is unrolled.
const NEAR: usize = 3;

/// A cell that a moving tile passes in one side's reading order, and `2 * side + forward`.
pub(super) type Passed = (u8, u8);

#[derive(Debug, Default)]
pub(super) struct Hop {
    /// Where the blank goes.
    pub(super) to: u8,
    /// The same, as each side numbers the cells.
    pub(super) side_to: [u8; SIDES],
    /// The two cells, on each side.
    pub(super) flip: [u32; SIDES],
    /// Spare places name the blank's cell, which counts for nothing.
    pub(super) near: [Passed; NEAR],
    pub(super) far: Box<[Passed]>,
}

/// Both tables are so long that a byte indexes them with no check.
#[derive(Debug)]
pub(super) struct Hops {
    hops: [Hop; START as usize],
    exits: [Exits; 256],
}

impl Hops {
    /// `side_cells` has each side's number for each cell.
    pub(super) fn new(board: &Board, side_cells: &[Vec<u32>; SIDES]) -> Hops {
        let mut all = Hops { hops: std::array::from_fn(|_| Hop::default()), exits: [Exits::default(); _] };
        let exits = |cell: usize, barred: &[Move]| {
            let steps = board.neighbours(cell).map(|(step, _)| step).filter(|step| !barred.contains(step));
            steps.map(|step| number(dense(board, cell) as u8, step)).collect()
        };
        for (from, cell) in (0..).zip(board.cells()) {
            all.exits[usize::from(START + from)] = exits(cell, &[]);
            all.exits[usize::from(MIRRORED_START + from)] = exits(cell, &[Move::Up, Move::Down]);
            for (step, next) in board.neighbours(cell) {
                let hop = usize::from(number(from, step));
                all.hops[hop] = Hop::new(from, dense(board, next) as u8, side_cells);
                all.exits[hop] = exits(next, &[step.reverse()]);
            }
        }
        all
    }

    #[inline(always)]
    pub(super) fn hop(&self, number: u8) -> &Hop {
        &self.hops[usize::from(number % START)]
    }

    /// Every hop after this one but the step back.
    #[inline(always)]
    pub(super) fn exits(&self, number: u8) -> &Exits {
        &self.exits[usize::from(number)]
    }
}

#[inline(always)]
pub(super) fn number(cell: u8, step: Move) -> u8 {
    4 * cell + step as u8
}

/// The cell that a hop starts from.
#[inline(always)]
pub(super) fn origin(number: u8) -> u8 {
    number / 4
}

impl Hop {
    fn new(from: u8, to: u8, side_cells: &[Vec<u32>; SIDES]) -> Hop {
        // The tile goes the other way from the blank.
        let ends = side_cells.each_ref().map(|cells| (cells[usize::from(to)], cells[usize::from(from)]));
        let mut passed = Vec::new();
        for (side, (tile_from, tile_to)) in ends.into_iter().enumerate() {
            let between = tile_from.min(tile_to) + 1..tile_from.max(tile_to);
            let cells = (0..).zip(&side_cells[side]).filter(|(_, cell)| between.contains(cell));
            passed.extend(cells.map(|(cell, _)| (cell, 2 * side as u8 + u8::from(tile_to > tile_from))));
        }
        Hop {
            to,
            side_to: ends.map(|(tile_from, _)| tile_from as u8),
            flip: ends.map(|(tile_from, tile_to)| 1 << tile_from | 1 << tile_to),
            near: std::array::from_fn(|_| passed.pop().unwrap_or((from, 0))),
            far: passed.into(),
        }
    }
}
