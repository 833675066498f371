//! Makes a position of a flat list, which may follow an instance number.

use super::cells::{Cell, Row, Settings, Sign};
use super::error::Result;
use super::tiles::{Cells, Known, MAX_CELLS, arrange, arrange_around_holes, check_no_word};
use super::{Doubt, Entry, Id, ParseErrorKind};

/// How a flat list was written. The next line is expected to be written likewise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Style {
    pub(super) instance: Option<u32>,
    pub(super) cells: usize,
}

impl Style {
    pub(super) fn length(self) -> usize {
        self.cells + usize::from(self.instance.is_some())
    }
}

/// A flat list to be read.
pub(super) struct List<'a> {
    pub(super) row: &'a Row,
    pub(super) known: Known<'a>,
    /// Whether an instance number may come first.
    pub(super) may_be_numbered: bool,
    /// The style of the list on the line above.
    pub(super) above: Option<Style>,
}

/// Whether `row` is a whole position, with no help from anything else.
pub(super) fn is_whole(row: &Row, settings: &Settings) -> bool {
    let above = Some(Style { instance: Some(u32::MAX), cells: row.length().saturating_sub(1) });
    let known = Known { settings, board: None, size: None };
    List { row, known, may_be_numbered: true, above }.read().is_ok()
}

impl List<'_> {
    pub(super) fn read(&self) -> Result<(Entry, Style)> {
        let cells: Cells = self.row.cells.iter().collect();
        check_no_word(&cells, self.known)?;
        let has_empty = self.row.length() < cells.len();
        let (entry, style) = if has_empty { self.read_with_empty(&cells) } else { self.read_cells(&cells) }?;
        Ok((self.known.check(entry)?, style))
    }

    fn fail<T>(&self, kind: impl Into<ParseErrorKind>) -> Result<T> {
        Err(kind.into().at(self.row.line))
    }

    /// An empty cell at either end may be the blank, or only a stray separator.
    fn read_with_empty(&self, cells: &[&Cell]) -> Result<(Entry, Style)> {
        let is_empty = |cell: &&&Cell| cell.sign == Sign::Empty;
        let written: Cells = cells.iter().filter(|cell| !is_empty(cell)).copied().collect();
        if written.is_empty() || written.iter().any(|cell| self.known.is_blank(&cell.sign)) {
            return self.read_cells(&written);
        }
        let start = cells.iter().take_while(is_empty).count();
        let end = cells.len() - cells.iter().rev().take_while(is_empty).count();
        if end - start > written.len() {
            return self.read_cells(&cells[start..end]);
        }
        let spans = [Some(start..end), start.checked_sub(1).map(|start| start..end), Some(start..end + 1)];
        let lists = spans.into_iter().flatten().filter_map(|span| cells.get(span));
        let mut valid = lists.filter_map(|list| self.read_cells(list).ok());
        match (valid.next(), valid.next()) {
            (Some(one), Some(other)) if one.0.position != other.0.position => self.fail(Doubt::EmptyEnd),
            (Some(reading), _) => Ok(reading),
            (None, _) if self.sides(cells.len()).is_some() => self.read_cells(cells),
            (None, _) => self.read_cells(&written),
        }
    }

    fn read_cells(&self, cells: &[&Cell]) -> Result<(Entry, Style)> {
        let found = cells.len();
        let first = cells.first().and_then(|cell| cell.sign.number());
        if let Some(sides) = self.sides(found) {
            let entry = self.place(cells, sides)?;
            if let Some(Style { instance: Some(above), cells: expected }) = self.above
                && let Some(instance) = first.filter(|&first| above.checked_add(1) == Some(first))
                && expected == found
            {
                return self.fail(ParseErrorKind::InstanceLength { instance, found: found - 1, expected });
            }
            return Ok((entry, Style { instance: None, cells: found }));
        }
        // Five numbers are more likely a row than a numbered 2x2.
        let instance = first.filter(|_| self.may_be_numbered && (found > 5 || self.known.sides().is_some()));
        let Some((instance, sides)) = instance.zip(self.sides(found.saturating_sub(1))) else {
            return self.fail(self.wrong_length(found));
        };
        let expected = found - 1;
        let above = self.above.filter(|style| style.cells == expected);
        let is_in_numbered_list = above.is_some_and(|style| style.instance.is_some());
        if above.is_some() && !is_in_numbered_list && (instance as usize) < expected {
            return self.fail(ParseErrorKind::ListLength { found, expected, board: None });
        }
        let entry = self.place(&cells[1..], sides);
        let could_be_oblong = || found.is_multiple_of(2) && arrange(found / 2, 2, cells, self.known).is_ok();
        match entry {
            Ok(_) if !is_in_numbered_list && self.known.sides().is_none() && could_be_oblong() => {
                self.fail(Doubt::Instance)
            }
            Ok(entry) => {
                let entry = Entry { id: Some(Id::Number(instance.into())), ..entry };
                Ok((entry, Style { instance: Some(instance), cells: expected }))
            }
            Err(error) if is_in_numbered_list || !could_be_oblong() => Err(error),
            Err(_) => self.fail(self.wrong_length(found)),
        }
    }

    /// The width and height that `count` cells fill.
    fn sides(&self, count: usize) -> Option<(usize, usize)> {
        let Some((width, height)) = self.known.sides() else {
            let side = count.isqrt();
            return (side * side == count && side > 1).then_some((side, side));
        };
        let fills_board = self.known.board.is_some_and(|board| board.cell_count() == count);
        (fills_board || width.checked_mul(height) == Some(count)).then_some((width, height))
    }

    fn place(&self, cells: &[&Cell], (width, height): (usize, usize)) -> Result<Entry> {
        match self.known.board {
            Some(board) if board.has_holes() && board.cell_count() == cells.len() => {
                arrange_around_holes(board, cells, self.known)
            }
            _ => arrange(width, height, cells, self.known),
        }
    }

    fn wrong_length(&self, found: usize) -> ParseErrorKind {
        let (expected, board) = match (self.known.size, self.known.board) {
            (Some((width, height)), _) => (width.saturating_mul(height), format!("{width}x{height}")),
            (_, Some(board)) => (board.cell_count(), board.to_string()),
            _ if found > MAX_CELLS => return ParseErrorKind::TooLarge,
            _ => return ParseErrorKind::NoSquare { found },
        };
        ParseErrorKind::ListLength { found, expected, board: Some(board) }
    }
}
