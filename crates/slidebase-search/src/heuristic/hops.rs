//! The moves of the blank on one board, worked out once for a search's inner loop.
//!
//! A *hop* is one step from one cell, and its number is `4 * cell + step`, holes skipped.

use slidebase_puzzle::{Board, Move};
use slidebase_table::pattern::dense;

/// The ways in which a position is looked up: two partitions, or one and its mirror image.
pub(super) const VIEWS: usize = 2;
/// Hops stay below this. From here on, a number stands for a search's start on a cell.
pub(super) const STARTS: u8 = 128;
/// A tile passes this many cells on 4x4, so the loop over them is unrolled.
const NEAR: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Hop {
    pub(super) to: u8,
    pub(super) view_to: [u8; VIEWS],
    /// The two cells, in each view.
    pub(super) flip: [u32; VIEWS],
    /// The cells that the tile passes in a view's reading order, each with `2 * view + forward`. Spare
    /// places name the blank's cell, which counts for nothing.
    pub(super) near: [(u8, u8); NEAR],
    pub(super) far: Box<[(u8, u8)]>,
}

/// The hops that may come next: the first `count` of `numbers`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Exits {
    pub(crate) numbers: [u16; 4],
    pub(crate) count: u8,
}

/// Both tables are so long that a byte indexes them with no check.
#[derive(Debug)]
pub(super) struct Hops {
    hops: [Hop; STARTS as usize],
    exits: [Exits; 256],
}

impl Hops {
    /// `view_cells` has each view's number for each cell.
    pub(super) fn new(board: &Board, view_cells: &[Vec<u32>; VIEWS]) -> Hops {
        let mut all = Hops { hops: std::array::from_fn(|_| Hop::default()), exits: [Exits::default(); _] };
        let exits = |cell: usize, barred: Option<Move>| {
            let mut exits = Exits::default();
            for (step, _) in board.neighbours(cell).filter(|&(step, _)| Some(step) != barred) {
                exits.numbers[usize::from(exits.count)] = number(dense(board, cell) as u8, step).into();
                exits.count += 1;
            }
            exits
        };
        for (from, cell) in (0..).zip(board.cells()) {
            all.exits[usize::from(STARTS + from)] = exits(cell, None);
            for (step, next) in board.neighbours(cell) {
                let hop = usize::from(number(from, step));
                all.hops[hop] = Hop::new(from, dense(board, next) as u8, view_cells);
                all.exits[hop] = exits(next, Some(step.reverse()));
            }
        }
        all
    }

    #[inline(always)]
    pub(super) fn hop(&self, number: u8) -> &Hop {
        &self.hops[usize::from(number % STARTS)]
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

impl Hop {
    fn new(from: u8, to: u8, view_cells: &[Vec<u32>; VIEWS]) -> Hop {
        let ends = view_cells.each_ref().map(|cells| (cells[usize::from(to)], cells[usize::from(from)]));
        let mut passed = Vec::new();
        for (view, (tile_from, tile_to)) in ends.into_iter().enumerate() {
            let between = tile_from.min(tile_to) + 1..tile_from.max(tile_to);
            let cells = (0..).zip(&view_cells[view]).filter(|(_, cell)| between.contains(cell));
            passed.extend(cells.map(|(cell, _)| (cell, 2 * view as u8 + u8::from(tile_to > tile_from))));
        }
        Hop {
            to,
            view_to: ends.map(|(tile_from, _)| tile_from as u8),
            flip: ends.map(|(tile_from, tile_to)| 1 << tile_from | 1 << tile_to),
            near: std::array::from_fn(|_| passed.pop().unwrap_or((from, 0))),
            far: passed.into(),
        }
    }
}
