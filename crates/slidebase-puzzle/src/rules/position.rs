//! An arrangement of tiles on a board.

use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::{Board, IllegalMove, Move};

/// The tiles 1 to n and one blank, on a board. A position that exists is valid.
///
/// It is written as rows joined by `/`, with `0` for the blank and `#` for a hole.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    tiles: SmallVec<[u16; 16]>,
    blank: u16,
}

/// Why some cells are not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum PositionError {
    #[error("a board of {width}x{height} is outside the limits: each side is 1 to {}", Board::MAX_SIDE)]
    Size { width: usize, height: usize },
    #[error("{found} cells were given, and the board has {expected}")]
    CellCount { found: usize, expected: usize },
    #[error("the shape is in pieces: no tile can get to row {row}, column {column}")]
    Disconnected { row: usize, column: usize },
    #[error("there is no blank: write it as 0")]
    NoBlank,
    #[error("the blank appears twice, and tile {missing} is missing")]
    TwoBlanks { missing: u16 },
    #[error("tile {tile} appears twice, and {} is missing", tile_name(*missing))]
    Repeated { tile: u16, missing: u16 },
    #[error("tile {tile} is out of range (the highest is {highest}), and {} is missing", tile_name(*missing))]
    OutOfRange { tile: u16, highest: u16, missing: u16 },
    #[error("the position and the goal have different shapes ({position} and {goal})")]
    OtherBoard { position: Board, goal: Board },
    #[error("puzzles with two blanks or more are not supported")]
    SeveralBlanks,
    #[error(
        "the label in row {row}, column {column} must be 1 to 40 characters, with no space, separator, `#`, `:` or `=`"
    )]
    BadLabel { row: usize, column: usize },
    #[error("the labels are not the goal's: extra {}; missing {}", listed(extra), listed(missing))]
    Labels { extra: Vec<String>, missing: Vec<String> },
    #[error("the label {label} appears twice: equal tiles need a goal that has them")]
    RepeatedLabel { label: String },
}

/// The first few of `labels`.
fn listed(labels: &[String]) -> String {
    const MOST: usize = 6;
    match labels.split_at_checked(MOST) {
        Some((first, rest)) if !rest.is_empty() => format!("{} and {} more", first.join(", "), rest.len()),
        _ => labels.join(", "),
    }
}

/// A tile as a message names it.
pub(crate) fn tile_name(tile: impl Into<u32>) -> String {
    let tile = tile.into();
    if tile == 0 { "the blank (0)".to_owned() } else { tile.to_string() }
}

impl Position {
    /// What stands for a hole in [`Position::new`] and [`Position::tiles`].
    pub const HOLE: u16 = u16::MAX;

    /// A position from its cells, row by row: 0 is the blank and [`Position::HOLE`] a hole.
    ///
    /// # Errors
    /// If the size is past the limits, the shape is in pieces, or the tiles are not 0 to n, once each.
    pub fn new(width: usize, height: usize, tiles: &[u16]) -> Result<Position, PositionError> {
        let board = Board::with_holes(width, height, |cell| tiles.get(cell) == Some(&Position::HOLE))?;
        if tiles.len() != board.area() {
            return Err(PositionError::CellCount { found: tiles.len(), expected: board.area() });
        }
        let mut seen: SmallVec<[bool; 64]> = smallvec![false; board.cell_count()];
        let mut surplus = None;
        for &tile in tiles.iter().filter(|&&tile| tile != Position::HOLE) {
            match seen.get_mut(usize::from(tile)) {
                Some(slot) if !*slot => *slot = true,
                _ => surplus = surplus.or(Some(tile)),
            }
        }
        let Some(tile) = surplus else {
            return Ok(Position::from_valid(board, tiles.into()));
        };
        let highest = board.cell_count() as u16 - 1;
        let missing = seen.iter().position(|seen| !seen).expect("a surplus tile displaces one") as u16;
        Err(match tile {
            0 => PositionError::TwoBlanks { missing },
            _ if tile > highest => PositionError::OutOfRange { tile, highest, missing },
            _ => PositionError::Repeated { tile, missing },
        })
    }

    fn from_valid(board: Board, tiles: SmallVec<[u16; 16]>) -> Position {
        let blank = tiles.iter().position(|&tile| tile == 0).expect("a position has a blank") as u16;
        Position { board, tiles, blank }
    }

    /// Puts each `(cell, tile)` on `board`. The caller gives every cell and every tile once.
    #[doc(hidden)]
    pub fn from_placements(board: &Board, placed: impl IntoIterator<Item = (usize, u16)>) -> Position {
        let mut tiles: SmallVec<[u16; 16]> = smallvec![Position::HOLE; board.area()];
        for (cell, tile) in placed {
            tiles[cell] = tile;
        }
        debug_assert!(Position::new(board.width(), board.height(), &tiles).is_ok_and(|p| p.board == *board));
        Position::from_valid(board.clone(), tiles)
    }

    /// As [`Position::new`] on the same board, in place and several times faster. It changes nothing and returns
    /// false if that would fail, and on any board of 64 cells or more.
    #[doc(hidden)]
    #[inline]
    pub fn refill(&mut self, tiles: &[u16]) -> bool {
        if tiles.len() != self.tiles.len() || tiles.len() >= 64 {
            return false;
        }
        // Bit 63 stands for a hole. One up, a hole wraps to 0, so `above` shows any other number past 62.
        let mut seen = 0u64;
        let mut above = 0;
        let mut cells = [0; 64];
        for (&tile, cell) in tiles.iter().zip(0u8..) {
            seen |= 1 << (tile % 64);
            above |= tile.wrapping_add(1);
            cells[usize::from(tile % 64)] = cell;
        }
        // With every tile there and the holes in place, no cell is left for anything else.
        let is_valid = above < 64
            && seen % (1 << 63) == (1 << self.board.cell_count()) - 1
            && self.board.first_holes().all(|cell| tiles[cell] == Position::HOLE);
        if is_valid {
            self.tiles.copy_from_slice(tiles);
            self.blank = cells[0].into();
        }
        is_valid
    }

    /// The shape.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What is in each cell, row by row: a tile, 0 for the blank, or [`Position::HOLE`].
    #[inline]
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// The cell of the blank.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// Makes a move, and returns the tile that slid; or `None`, and no change, if it is illegal.
    #[inline]
    pub fn slide(&mut self, step: Move) -> Option<u16> {
        let to = self.blank();
        let from = self.board.neighbour(to, step)?;
        self.tiles.swap(from, to);
        self.blank = from as u16;
        Some(self.tiles[to])
    }

    /// The position after `moves`.
    ///
    /// # Errors
    /// At the first move that is illegal.
    pub fn after(&self, moves: &[Move]) -> Result<Position, IllegalMove> {
        let mut position = self.clone();
        for (index, &step) in moves.iter().enumerate() {
            position.slide(step).ok_or(IllegalMove { number: index + 1, step })?;
        }
        Ok(position)
    }

    /// Every legal move, in alphabetical order, with the position that it leads to.
    pub fn successors(&self) -> impl Iterator<Item = (Move, Position)> {
        Move::ALL.into_iter().filter_map(|step| Some((step, self.after(&[step]).ok()?)))
    }

    /// The cell of each tile, the blank first.
    #[doc(hidden)]
    pub fn cells_of_tiles(&self) -> Vec<usize> {
        let mut cells = vec![0; self.board.cell_count()];
        for cell in self.board.cells() {
            cells[usize::from(self.tiles[cell])] = cell;
        }
        cells
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn check_board(&self, goal: &Board) -> Result<(), PositionError> {
        if self.board == *goal {
            return Ok(());
        }
        Err(PositionError::OtherBoard { position: self.board.clone(), goal: goal.clone() })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(3 * self.tiles.len());
        for row in self.tiles.chunks(self.board.width()) {
            for &tile in row {
                if tile == Position::HOLE {
                    text.push('#');
                } else {
                    // Digit by digit: batches print millions of tiles, and `write!` would dominate.
                    let powers = [1000, 100, 10, 1].into_iter().filter(|&power| tile >= power || power == 1);
                    text.extend(powers.map(|power| char::from(b'0' + (tile / power % 10) as u8)));
                }
                text.push(' ');
            }
            text.pop();
            text.push('/');
        }
        // A single row keeps its `/`, or `1 2 3 0` would read back as a 2x2.
        if self.board.height() > 1 {
            text.pop();
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
