//! Makes tiles of cells whose shape is known: which is the blank, and where the tiles count from.

use smallvec::SmallVec;

use super::cells::{Cell, Sign};
use super::error::Result;
use super::settings::Settings;
use super::{Doubt, Entry, ParseErrorKind, Unsupported, labels};
use crate::{Board, Position, PositionError};

pub(super) const MAX_CELLS: usize = Board::MAX_SIDE * Board::MAX_SIDE;

pub(super) type Cells<'a> = SmallVec<[&'a Cell; 32]>;

static HOLE: Cell = Cell { sign: Sign::Hole, line: 0, span: 0..0 };

/// What is known of a position before its cells are read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Known<'a> {
    pub(super) settings: &'a Settings,
    /// From the caller.
    pub(super) board: Option<&'a Board>,
    /// From the input: width and height.
    pub(super) size: Option<(usize, usize)>,
}

impl<'a> Known<'a> {
    pub(super) fn new(settings: &'a Settings, size: Option<(usize, usize)>) -> Known<'a> {
        Known { settings, board: settings.board.as_ref(), size }
    }

    pub(super) fn sides(&self) -> Option<(usize, usize)> {
        self.size.or(self.board.map(Board::sides))
    }

    /// Refuses a position that is not on the caller's board.
    pub(super) fn check(&self, entry: Entry) -> Result<Entry> {
        if let Some(board) = self.board {
            entry.position.check_board(board).map_err(|error| error.at(entry.line))?;
        }
        Ok(entry)
    }

    /// The number that the caller calls the blank.
    fn blank_number(&self) -> Option<u32> {
        self.settings.blank.as_ref()?.parse().ok()
    }

    /// Whether `sign` is the blank, however else the other cells are written.
    pub(super) fn is_blank(&self, sign: &Sign) -> bool {
        sign.is_blank() || sign.number().is_some_and(|number| Some(number) == self.blank_number())
    }
}

/// Refuses a word, unless it may be a label.
pub(super) fn check_no_word(cells: &[&Cell], known: Known) -> Result<()> {
    if labels::are_written(cells, known) {
        return Ok(());
    }
    match cells.iter().find(|cell| cell.sign.is_word()) {
        Some(cell) => Err(cell.sign.not_a_tile().at(cell.line)),
        None => Ok(()),
    }
}

/// As [`arrange`], for cells that leave out the holes of `board`.
pub(super) fn arrange_around_holes(board: &Board, cells: &[&Cell], known: Known) -> Result<Entry> {
    let mut all: Cells = SmallVec::from_elem(&HOLE, board.area());
    for (place, &cell) in board.cells().zip(cells) {
        all[place] = cell;
    }
    arrange(board.width(), board.height(), &all, known)
}

/// A position from all its cells, which have passed [`check_no_word`].
pub(super) fn arrange(width: usize, height: usize, cells: &[&Cell], known: Known) -> Result<Entry> {
    let line = cells.iter().map(|cell| cell.line).find(|&line| line > 0).unwrap_or(1);
    if labels::are_written(cells, known) {
        return labels::arrange(width, height, cells, known, line).map_err(|error| error.at(line));
    }
    let entry = arrange_numbers(width, height, cells, known, line)?;
    Ok(Entry { target: known.settings.target().map(|target| target.showing_numbers(true)), ..entry })
}

fn arrange_numbers(width: usize, height: usize, cells: &[&Cell], known: Known, line: usize) -> Result<Entry> {
    let blank_number = known.blank_number().filter(|&number| number > 0);
    // A mark is any sign of the blank but 0.
    let is_marked = |sign: &Sign| match *sign {
        Sign::Number(number) => Some(number) == blank_number,
        _ => *sign != Sign::Hole,
    };
    let holes = cells.iter().filter(|cell| matches!(cell.sign, Sign::Hole)).count();
    let zeros = cells.iter().filter(|cell| matches!(cell.sign, Sign::Number(0))).count();
    let marks = cells.iter().filter(|cell| is_marked(&cell.sign)).count();
    let cell_count = (cells.len() - holes) as u32;
    // Where nothing else is the blank, the highest number is.
    let highest_blank = (zeros + marks == 0).then_some(cell_count);
    let place = |first_tile: u32| {
        let tile = |cell: &&Cell| match cell.sign {
            Sign::Hole => Position::HOLE,
            Sign::Number(number) if !is_marked(&cell.sign) && Some(number) != highest_blank => {
                number.saturating_add(1 - first_tile).min(u32::from(Position::HOLE - 1)) as u16
            }
            _ => 0,
        };
        Position::new(width, height, &cells.iter().map(tile).collect::<SmallVec<[u16; 32]>>())
    };
    // Beside another blank, 0 is a tile.
    if (zeros, marks) == (1, 1)
        && let Ok(position) = place(0)
    {
        if cells.iter().any(|cell| matches!(cell.sign, Sign::Letter('x' | 'X'))) {
            return Err(Doubt::Cross.at(line));
        }
        return Ok(Entry { counts_from_zero: true, ..Entry::new(position, line) });
    }
    let may_mean_hash = highest_blank.is_some() && holes == 1 && !known.board.is_some_and(Board::has_holes);
    let error = match place(1) {
        Ok(_) | Err(PositionError::Disconnected { .. }) if may_mean_hash => return Err(Doubt::Hash.at(line)),
        Ok(position) => return Ok(Entry::new(position, line)),
        Err(error) => error,
    };
    let tiles = cell_count.saturating_sub((zeros + marks) as u32);
    let kind = match ParseErrorKind::from(error) {
        ParseErrorKind::TwoBlanks { missing } if highest_blank.is_some() => {
            ParseErrorKind::Repeated { tile: cell_count, missing }
        }
        ParseErrorKind::TwoBlanks { missing } if missing > tiles => Unsupported::SeveralBlanks.into(),
        // A number too large for any tile was cut down to fit.
        ParseErrorKind::OutOfRange { tile, highest, .. } if tile + 1 == u32::from(Position::HOLE) => {
            let written = cells.iter().find_map(|cell| cell.sign.number().filter(|&number| number >= tile));
            ParseErrorKind::OutOfRange { tile: written.unwrap_or(tile), highest, missing: None }
        }
        kind => kind,
    };
    let blamed = cells.iter().rfind(|cell| is_at_fault(&cell.sign, &kind, known));
    Err(kind.at(blamed.map_or(line, |cell| cell.line)))
}

fn is_at_fault(sign: &Sign, kind: &ParseErrorKind, known: Known) -> bool {
    match *kind {
        ParseErrorKind::Repeated { tile, .. } | ParseErrorKind::OutOfRange { tile, .. } => {
            *sign == Sign::Number(tile)
        }
        ParseErrorKind::TwoBlanks { .. } => known.is_blank(sign),
        _ => false,
    }
}
