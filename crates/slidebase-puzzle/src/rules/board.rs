//! The shape of a puzzle.

use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::{Move, PositionError};

/// A connected grid of cells, perhaps with holes.
///
/// Cells are numbered row by row from 0, holes included.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    width: u8,
    height: u8,
    cell_count: u16,
    hole_bits: SmallVec<[u64; 2]>,
}

impl Board {
    /// The greatest width and the greatest height.
    pub const MAX_SIDE: usize = 100;

    /// A board with no holes.
    ///
    /// # Errors
    /// If a side is 0 or above [`Board::MAX_SIDE`].
    pub fn rectangle(width: usize, height: usize) -> Result<Board, PositionError> {
        Board::with_holes(width, height, |_| false)
    }

    /// The board of Twelve: five rows of three, with two holes.
    pub fn twelve() -> Board {
        Board { width: 3, height: 5, cell_count: 13, hole_bits: smallvec![1 << 4 | 1 << 10] }
    }

    #[doc(hidden)]
    pub fn with_holes(
        width: usize,
        height: usize,
        is_hole: impl Fn(usize) -> bool,
    ) -> Result<Board, PositionError> {
        if ![width, height].iter().all(|side| (1..=Board::MAX_SIDE).contains(side)) {
            return Err(PositionError::Size { width, height });
        }
        let area = width * height;
        let mut board = Board {
            width: width as u8,
            height: height as u8,
            cell_count: area as u16,
            hole_bits: smallvec![0; area.div_ceil(64)],
        };
        for hole in (0..area).filter(|&cell| is_hole(cell)) {
            board.hole_bits[hole / 64] |= 1 << (hole % 64);
            board.cell_count -= 1;
        }
        if board.has_holes() {
            board.check_connected()?;
        }
        Ok(board)
    }

    fn check_connected(&self) -> Result<(), PositionError> {
        let first = self.cells().next().ok_or(PositionError::NoBlank)?;
        let mut seen: SmallVec<[bool; 64]> = smallvec![false; self.area()];
        let mut pending: SmallVec<[usize; 32]> = smallvec![first];
        seen[first] = true;
        while let Some(cell) = pending.pop() {
            for (_, next) in self.neighbours(cell) {
                if !std::mem::replace(&mut seen[next], true) {
                    pending.push(next);
                }
            }
        }
        match self.cells().find(|&cell| !seen[cell]) {
            Some(cell) => Err(PositionError::Disconnected {
                row: cell / self.width() + 1,
                column: cell % self.width() + 1,
            }),
            None => Ok(()),
        }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// The width and the height.
    #[cfg(feature = "text")]
    pub(crate) fn sides(&self) -> (usize, usize) {
        (self.width(), self.height())
    }

    /// The number of cells that are not holes: the tiles and the blank.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.cell_count.into()
    }

    /// Whether any cell is a hole.
    pub fn has_holes(&self) -> bool {
        self.cell_count() != self.area()
    }

    /// The cell one step from `cell`, unless that is off the board or a hole.
    #[inline]
    pub fn neighbour(&self, cell: usize, step: Move) -> Option<usize> {
        let width = self.width();
        if cell >= self.area() {
            return None;
        }
        let next = match step {
            Move::Down => cell + width,
            Move::Up => cell.checked_sub(width)?,
            Move::Left if !cell.is_multiple_of(width) => cell - 1,
            Move::Right if cell % width != width - 1 => cell + 1,
            _ => return None,
        };
        (next < self.area() && !self.is_hole(next)).then_some(next)
    }

    /// The steps that lead from `cell`, in alphabetical order, each with the cell that it reaches.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = (Move, usize)> {
        Move::ALL.into_iter().filter_map(move |step| Some((step, self.neighbour(cell, step)?)))
    }

    /// The cells that are not holes, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.area()).filter(|&cell| !self.is_hole(cell))
    }

    /// The holes among the first 64 cells.
    #[inline]
    pub(super) fn first_holes(&self) -> impl Iterator<Item = usize> {
        let rests = std::iter::successors(Some(self.hole_bits[0]), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }

    /// The number of cells, holes included.
    #[inline]
    pub fn area(&self) -> usize {
        self.width() * self.height()
    }

    /// Whether `cell`, which must be below [`Board::area`], is a hole.
    #[doc(hidden)]
    #[inline]
    pub fn is_hole(&self, cell: usize) -> bool {
        self.hole_bits[cell / 64] >> (cell % 64) & 1 == 1
    }

    /// Rows plus columns between two cells. Every walk between them has this parity.
    #[doc(hidden)]
    #[inline]
    pub fn manhattan(&self, a: usize, b: usize) -> usize {
        let width = self.width();
        (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width)
    }
}

impl fmt::Display for Board {
    /// `twelve`, `4x4`, or `4x3 with 1 hole`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Board::twelve() {
            return f.write_str("twelve");
        }
        write!(f, "{}x{}", self.width, self.height)?;
        match self.area() - self.cell_count() {
            0 => Ok(()),
            1 => f.write_str(" with 1 hole"),
            holes => write!(f, " with {holes} holes"),
        }
    }
}
