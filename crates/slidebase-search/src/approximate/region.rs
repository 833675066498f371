//! The rectangle of a grid that is not yet finished.

use std::ops::Range;

use slidebase_puzzle::{Board, Move};

use crate::rows::grid::{cell_at, offsets};

#[derive(Clone, Debug)]
pub(super) struct Region {
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
}

fn row_and_column(cell: usize) -> [usize; 2] {
    offsets(cell, cell_at(0, 0))
}

impl Region {
    pub(super) fn of(board: &Board) -> Region {
        Region { rows: 0..board.height(), columns: 0..board.width() }
    }

    /// In reading order, holes included.
    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| cell_at(row, column)))
    }

    /// The part that is within `reach` rows and columns of `cell`.
    pub(super) fn around(&self, cell: usize, reach: usize) -> Region {
        let near = |at: usize, span: &Range<usize>| {
            span.start.max(at.saturating_sub(reach))..span.end.min(at + reach + 1)
        };
        let [row, column] = row_and_column(cell);
        Region { rows: near(row, &self.rows), columns: near(column, &self.columns) }
    }

    /// Splits off the shorter side that is farther from the cell `kept`: that side, the way from it to the
    /// rest, and the rest.
    pub(super) fn split(&self, kept: usize) -> (Region, Move, Region) {
        let split = |span: &Range<usize>, kept: usize, forward: Move| {
            if kept - span.start >= span.end - 1 - kept {
                (span.start..span.start + 1, forward, span.start + 1..span.end)
            } else {
                (span.end - 1..span.end, forward.reverse(), span.start..span.end - 1)
            }
        };
        let [row, column] = row_and_column(kept);
        let (mut side, mut rest) = (self.clone(), self.clone());
        let inward;
        if self.rows.len() >= self.columns.len() {
            (side.rows, inward, rest.rows) = split(&self.rows, row, Move::Down);
        } else {
            (side.columns, inward, rest.columns) = split(&self.columns, column, Move::Right);
        }
        (side, inward, rest)
    }
}
