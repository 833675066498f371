//! The validator: makes a position of cells whose shape is known, or names the one thing that is wrong.

use smallvec::SmallVec;

use super::cells::{Cell, Sign};
use super::entry::Entry;
use super::error::{Doubt, ParseErrorKind, Result, Unsupported};
use super::labels;
use super::settings::Settings;
use crate::{Board, Position, PositionError};

pub(super) type Cells<'a> = SmallVec<[&'a Cell; 32]>;

/// Whether `sign` is the blank, however else the other cells are written.
pub(super) fn is_blank(sign: Sign, settings: &Settings) -> bool {
    sign.is_blank() || sign.number().is_some_and(|number| Some(number) == blank_number(settings))
}

/// The number that the caller calls the blank.
fn blank_number(settings: &Settings) -> Option<u32> {
    settings.blank.as_ref()?.parse().ok()
}

/// Refuses a word, unless it may be a label.
pub(super) fn check_no_word(cells: &[&Cell], settings: &Settings) -> Result<()> {
    match cells.iter().find(|cell| cell.sign.is_word()) {
        Some(word) if !labels::are_written(cells, settings) => Err(word.not_a_tile()),
        _ => Ok(()),
    }
}

/// A position from all its cells, row by row.
pub(super) fn arrange(
    (width, height): (usize, usize),
    cells: &[&Cell],
    settings: &Settings,
) -> Result<Entry> {
    check_no_word(cells, settings)?;
    let line = cells.first().map_or(1, |cell| cell.line);
    let entry = if labels::are_written(cells, settings) {
        labels::arrange(width, height, cells, settings, line).map_err(|error| error.at(line))?
    } else {
        let goal = settings.goal().map(|goal| goal.showing_numbers(true));
        Entry { goal, ..arrange_numbers(width, height, cells, settings, line)? }
    };
    if let Some(board) = &settings.board {
        entry.position.check_board(board).map_err(|error| error.at(line))?;
    }
    Ok(entry)
}

fn arrange_numbers(
    width: usize,
    height: usize,
    cells: &[&Cell],
    settings: &Settings,
    line: usize,
) -> Result<Entry> {
    let blank_number = blank_number(settings).filter(|&number| number > 0);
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
    let may_mean_hash =
        highest_blank.is_some() && holes == 1 && !settings.board.as_ref().is_some_and(Board::has_holes);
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
    let blamed = cells.iter().rfind(|cell| is_at_fault(&cell.sign, &kind, settings));
    Err(kind.at(blamed.map_or(line, |cell| cell.line)))
}

fn is_at_fault(sign: &Sign, kind: &ParseErrorKind, settings: &Settings) -> bool {
    match *kind {
        ParseErrorKind::Repeated { tile, .. } | ParseErrorKind::OutOfRange { tile, .. } => {
            *sign == Sign::Number(tile)
        }
        ParseErrorKind::TwoBlanks { .. } => is_blank(*sign, settings),
        _ => false,
    }
}
