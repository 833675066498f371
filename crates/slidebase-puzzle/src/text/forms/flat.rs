//! A flat list, which may follow an instance number.

use std::io::Read;

use super::grid::places;
use super::header::Header;
use crate::Board;
use crate::text::cells::{Cell, Row, Sign};
use crate::text::error::Result;
use crate::text::line::Item;
use crate::text::parser::{Above, Parser};
use crate::text::settings::Settings;
use crate::text::shortcut::Spelling;
use crate::text::tiles::{Cells, Known, MAX_CELLS, arrange, arrange_around_holes, check_no_word};
use crate::text::{Doubt, Entry, Id, ParseErrorKind};

/// From this length on, a lone row is more likely a flat list than the top of a grid.
pub(super) const FLAT_LENGTH: usize = 8;

/// How a flat list was written. The next line is expected to be written likewise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::text) struct Style {
    pub(in crate::text) instance: Option<u32>,
    pub(in crate::text) cells: usize,
}

impl Style {
    pub(in crate::text) fn length(self) -> usize {
        self.cells + usize::from(self.instance.is_some())
    }
}

/// A flat list to be read.
struct List<'a> {
    row: &'a Row,
    known: Known<'a>,
    /// Whether an instance number may come first.
    may_be_numbered: bool,
    /// The style of the list on the line above.
    above: Option<Style>,
}

/// Whether `row` is a whole position, with no help from anything else.
pub(in crate::text) fn is_whole(row: &Row, settings: &Settings) -> bool {
    // As if in a numbered list, where an instance number raises no doubt.
    let above = Some(Style { instance: Some(u32::MAX), cells: row.length().saturating_sub(1) });
    let known = Known { settings, board: None, size: None };
    List { row, known, may_be_numbered: true, above }.read().is_ok()
}

impl List<'_> {
    fn read(&self) -> Result<(Entry, Style)> {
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
        let Some(sides) = self.sides(found) else { return self.read_numbered(cells) };
        let entry = self.place(cells, sides)?;
        // A list that begins with the next instance number is one cell short, however well it reads.
        if let Some(Style { instance: Some(above), cells: expected }) = self.above
            && let Some(instance) = cells[0].sign.number()
            && above.checked_add(1) == Some(instance)
            && expected == found
        {
            return self.fail(ParseErrorKind::InstanceLength { instance, found: found - 1, expected });
        }
        Ok((entry, Style { instance: None, cells: found }))
    }

    /// Reads cells that fill no board, unless the first is an instance number.
    fn read_numbered(&self, cells: &[&Cell]) -> Result<(Entry, Style)> {
        let found = cells.len();
        let first = cells.first().and_then(|cell| cell.sign.number());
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

impl<R: Read> Parser<R> {
    /// Takes a list that is a position for certain.
    pub(in crate::text) fn take_list(&mut self, row: Row) {
        let list = List { row: &row, known: self.known(), may_be_numbered: false, above: None };
        self.give(list.read().map(|(entry, _)| entry), &[row]);
        self.above = Above::Position;
    }

    /// Takes `row` if it can be told from the top of a grid without waiting, and else gives it back.
    pub(in crate::text) fn take_if_flat(&mut self, row: Row, above: Above) -> Option<Row> {
        let style = above.style();
        let length = row.length();
        let is_like_above = style.is_some_and(|style| style.length() == length);
        let is_high = |sign: &Sign| sign.number().is_some_and(|number| number as usize > length);
        if matches!(above, Above::List { is_hasty: true, .. })
            && is_like_above
            && 2 * row.count(is_high) > length
        {
            self.give(Err(Doubt::WideGrid.at(row.line)), &[]);
            while matches!(self.input.peek_arrived(0), Some(Item::Row(row)) if row.length() == length) {
                self.input.next();
            }
        } else if self.is_flat_for_shape(&row) {
            self.give_list(row, style, false);
        } else if self.is_settled_flat(&row) && (is_like_above || self.input.peek_arrived(0).is_none()) {
            // In a run of flat lists, the next line has nothing to add.
            self.give_list(row, style, true);
        } else {
            return Some(row);
        }
        None
    }

    /// Gives a flat list. It `is_hasty` if the next line has not been seen.
    pub(in crate::text) fn give_list(&mut self, row: Row, above: Option<Style>, is_hasty: bool) {
        let mut known = self.known();
        // A goal takes the shape of its start.
        let of_start = self.pairs.sides_of_start().filter(|(width, height)| width * height == row.length());
        known.size = known.size.or(of_start);
        let reading = List { row: &row, known, may_be_numbered: !known.settings.is_goal(), above }.read();
        let style = reading.as_ref().ok().map(|&(_, style)| style);
        let result = reading.map(|(entry, _)| entry);
        // The shortcut neither looks at the next line, nor reads holes in a list.
        let has_holes = result.as_ref().is_ok_and(|entry| entry.position.board().has_holes());
        let suits_shortcut = known.board.is_some() || is_hasty && !has_holes;
        let is_numbered = style.is_some_and(|style| style.instance.is_some());
        let spelling = if is_numbered { Spelling::Numbered } else { Spelling::Flat };
        self.give_in_batch(result, &[row], suits_shortcut.then_some(spelling));
        self.above = style.map_or(Above::Position, |style| Above::List { style, is_hasty });
    }

    /// Whether `row` has the length of a flat list for the known shape, rather than that of a row.
    pub(in crate::text) fn is_flat_for_shape(&self, row: &Row) -> bool {
        let known = self.known();
        let Some((width, height)) = known.sides() else { return false };
        let count = known.board.filter(|_| known.size.is_none()).map_or(width * height, Board::cell_count);
        let length = row.length();
        length > width && (2 * length > count + width || row.cells.len() >= count)
    }

    /// Whether `row` is a flat list beyond reasonable doubt, or wrong whatever follows.
    pub(in crate::text) fn is_settled_flat(&self, row: &Row) -> bool {
        let length = row.length();
        let is_top_of_sized_grid = match self.header {
            Some((Header::Number(side), _)) => side as usize == length,
            Some((Header::Size(width, _), _)) => width == length,
            None => self.input.settings.board.is_some(),
        };
        let has_repeat = || {
            let mut places: Vec<usize> = places(row).collect();
            places.sort_unstable();
            places.windows(2).any(|pair| pair[0] == pair[1])
        };
        length >= FLAT_LENGTH
            && self.input.settings.labels.is_none()
            && !row.is_under_frame
            && !is_top_of_sized_grid
            && (is_whole(row, &self.input.settings) || row.first_word().is_some() || has_repeat())
    }
}
