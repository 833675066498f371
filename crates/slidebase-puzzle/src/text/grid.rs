//! The rows gathered for one position.

use smallvec::SmallVec;

use super::ParseError;
use super::cells::{Cell, filled};
use crate::{Board, Position, PositionError};

pub(super) const MAX_CELLS: usize = Board::MAX_SIDE * Board::MAX_SIDE;
const TWELVE_ROW_LENGTHS: [usize; 5] = [3, 2, 3, 2, 3];

#[derive(Clone, Copy, Debug)]
struct RowMark {
    start: usize,
    end: usize,
    filled: usize,
    line: usize,
}

/// Rows of cells, not yet checked. The buffers serve position after position.
#[derive(Debug, Default)]
pub(super) struct Grid {
    cells: Vec<Cell>,
    rows: Vec<RowMark>,
    first_word: Option<ParseError>,
}

impl Grid {
    pub(super) fn clear(&mut self) {
        self.cells.clear();
        self.rows.clear();
        self.first_word = None;
    }

    /// `word` is the first word on the row's line.
    pub(super) fn push(&mut self, row: &[Cell], line: usize, word: Option<&str>) {
        let start = self.cells.len();
        self.cells.extend_from_slice(row);
        self.rows.push(RowMark { start, end: self.cells.len(), filled: filled(row), line });
        if let (None, Some(word)) = (&self.first_word, word) {
            let hint = if word.starts_with("`0x") { " (a position in hex has 16 digits)" } else { "" };
            self.first_word = Some(ParseError::new(line, format!("{word} is not a tile number{hint}")));
        }
    }

    pub(super) fn check_no_word(&self) -> Result<(), ParseError> {
        self.first_word.clone().map_or(Ok(()), Err)
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Each row, with its line.
    pub(super) fn rows(&self) -> impl Iterator<Item = (&[Cell], usize)> {
        self.rows.iter().map(|row| (&self.cells[row.start..row.end], row.line))
    }

    /// The length of each row, empty cells left out.
    pub(super) fn lengths(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(|row| row.filled)
    }

    pub(super) fn width(&self) -> usize {
        self.lengths().max().unwrap_or(0)
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn first_line(&self) -> usize {
        self.rows.first().map_or(1, |row| row.line)
    }

    /// Whether there are two rows or more, as long as Twelve's are without their holes.
    pub(super) fn begins_like_twelve(&self) -> bool {
        (2..=5).contains(&self.height()) && self.rows_like_twelve() == self.height()
    }

    pub(super) fn rows_like_twelve(&self) -> usize {
        self.lengths().zip(TWELVE_ROW_LENGTHS).filter(|(length, twelve)| length == twelve).count()
    }

    /// The first two cells, if the first row is just two numbers that could be sides.
    pub(super) fn leading_pair(&self) -> Option<(usize, usize)> {
        self.rows.first().filter(|row| row.filled == 2)?;
        let mut sides =
            self.rows().next()?.0.iter().filter_map(|cell| cell.number()).filter(|&side| side > 0);
        Some((sides.next()? as usize, sides.next()? as usize))
    }

    pub(super) fn without_first_row(&self) -> Grid {
        let mut rest = Grid { first_word: self.first_word.clone(), ..Grid::default() };
        self.rows().skip(1).for_each(|(row, line)| rest.push(row, line, None));
        rest
    }

    /// The line on which `tile` is written last.
    pub(super) fn last_line_of(&self, tile: u32) -> Option<usize> {
        let has_tile = |row: &[Cell]| row.contains(&Cell::Number(tile));
        self.rows().filter(|(row, _)| has_tile(row)).last().map(|(_, line)| line)
    }
}

/// Why cells are not a position, and the number to blame if there is one.
#[derive(Debug)]
pub(super) struct Fault {
    pub(super) cause: String,
    pub(super) number: Option<u32>,
}

/// A position from all its cells. Where none is blank, the highest number is.
pub(super) fn arrange(width: usize, height: usize, cells: &[Cell]) -> Result<Position, Fault> {
    let count = cells.iter().filter(|&&cell| cell != Cell::Hole).count();
    let blank = if cells.iter().any(|&cell| cell == Cell::BLANK || cell == Cell::Empty) { 0 } else { count };
    let mut tiles: SmallVec<[u16; 32]> = SmallVec::from_elem(0, cells.len());
    for (tile, &cell) in tiles.iter_mut().zip(cells) {
        *tile = match cell {
            Cell::Number(number) if number as usize == blank => 0,
            Cell::Number(number) if number < Position::HOLE.into() => number as u16,
            Cell::Number(number) => {
                let cause = format!("tile {number} is out of range (the highest is {})", count - 1);
                return Err(Fault { cause, number: Some(number) });
            }
            Cell::Hole => Position::HOLE,
            Cell::Empty | Cell::Word => 0,
        };
    }
    Position::new(width, height, &tiles).map_err(|error| match error {
        PositionError::TwoBlanks { missing } if blank != 0 => Fault {
            cause: format!("{blank} appears twice, and {missing} is missing"),
            number: Some(blank as u32),
        },
        PositionError::TwoBlanks { .. } => Fault { cause: error.to_string(), number: Some(0) },
        PositionError::Repeated { tile, .. } | PositionError::OutOfRange { tile, .. } => {
            Fault { cause: error.to_string(), number: Some(tile.into()) }
        }
        _ => Fault { cause: error.to_string(), number: None },
    })
}

/// As [`arrange`], for cells that leave out the holes of `board`.
pub(super) fn arrange_around_holes(board: &Board, cells: &[Cell]) -> Result<Position, Fault> {
    let mut all: SmallVec<[Cell; 32]> = SmallVec::from_elem(Cell::Hole, board.area());
    for (place, &cell) in board.cells().zip(cells) {
        all[place] = cell;
    }
    arrange(board.width(), board.height(), &all)
}

/// What is known of a position's shape before its cells are read.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shape<'a> {
    /// From the caller.
    pub(super) board: Option<&'a Board>,
    /// From the input: width and height.
    pub(super) size: Option<(usize, usize)>,
}

impl Shape<'_> {
    pub(super) fn sides(&self) -> Option<(usize, usize)> {
        self.size.or(self.board.map(|board| (board.width(), board.height())))
    }

    pub(super) fn check(&self, position: Position, line: usize) -> Result<Position, ParseError> {
        match self.board {
            Some(board) if board != position.board() => {
                let (found, wanted) = (position.board().to_string(), board.to_string());
                let cause = if found == wanted {
                    "the holes are not where the board has them".to_owned()
                } else {
                    format!("the position is {found}, and the board is {wanted}")
                };
                Err(ParseError::new(line, cause))
            }
            _ => Ok(position),
        }
    }
}
