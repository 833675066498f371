//! The position that is being read: whether a line belongs to it, and when it is complete.

use super::ParseError;
use super::cells::{Cell, filled};
use super::flat::{self, Numbering, Style};
use super::grid::{Grid, MAX_CELLS, Shape};
use super::header::Header;
use super::rows;
use crate::{Board, Position};

/// From this length on, a lone row is more likely a flat list than the top of a grid.
const FLAT_LENGTH: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Case {
    pub(super) board: Option<Board>,
    /// The header above the rows, and its line.
    pub(super) header: Option<(Header, usize)>,
    pub(super) grid: Grid,
    /// Whether the rows stand in a drawn frame, where one row is a whole board and not a flat list.
    pub(super) is_framed: bool,
    /// Whether a blank line follows the first row, so that single blank lines do not end the grid.
    pub(super) is_double_spaced: bool,
    /// How the line above was written, if it was a flat list.
    pub(super) previous: Option<Style>,
    /// Which numbers the rows hold.
    is_present: Vec<bool>,
}

impl Case {
    pub(super) fn push(&mut self, row: &[Cell], line: usize, word: Option<&str>) {
        self.grid.push(row, line, word);
        self.is_present.resize(MAX_CELLS + 1, false);
        mark(&mut self.is_present, row, true);
    }

    pub(super) fn clear_rows(&mut self) {
        mark(&mut self.is_present, self.grid.cells(), false);
        self.grid.clear();
        (self.is_framed, self.is_double_spaced) = (false, false);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.grid.height() == 0
    }

    pub(super) fn shape(&self) -> Shape<'_> {
        let size = match self.header {
            Some((Header::Size(width, height), _)) => Some((width, height)),
            Some((Header::Number(side), _)) if self.board.is_none() && self.rows_bear_out(side) => {
                Some((side, side))
            }
            _ => None,
        };
        Shape { board: self.board.as_ref(), size }
    }

    /// The width, if the header is a size.
    pub(super) fn announced_width(&self) -> Option<usize> {
        self.header.map(|(Header::Number(width) | Header::Size(width, _), _)| width)
    }

    fn rows_bear_out(&self, side: usize) -> bool {
        self.grid.height() > 1
            && !self.grid.begins_like_twelve()
            && self.grid.lengths().any(|length| length == side)
    }

    /// Whether `row` has the length of a flat list for the known shape, rather than that of a row.
    pub(super) fn is_flat_for_shape(&self, row: &[Cell]) -> bool {
        let shape = self.shape();
        let Some((width, height)) = shape.sides() else { return false };
        let count = match shape.board {
            Some(board) if shape.size.is_none() => board.cell_count(),
            _ => width.saturating_mul(height),
        };
        let length = filled(row);
        length > width && (2 * length > count.saturating_add(width) || row.len() >= count)
    }

    /// Whether no further row could belong here.
    pub(super) fn is_complete(&self) -> bool {
        let (shape, grid) = (self.shape(), &self.grid);
        match shape.sides() {
            Some((width, height)) => {
                let has_holes = shape.board.is_some_and(Board::has_holes);
                grid.height() == height
                    && (has_holes || height == 1 || grid.lengths().any(|length| length == width))
            }
            None => grid.height() == 5 && grid.begins_like_twelve(),
        }
    }

    /// Whether `row` starts another position. Its numbers tell: a position has each of them once.
    pub(super) fn is_ended_by(&self, row: &[Cell], after_gap: bool) -> bool {
        let is_repeat = |number: u32| self.is_present.get(number as usize) == Some(&true);
        let (mut repeats, mut fresh) = (0, 0);
        for number in row.iter().filter_map(|cell| cell.number()) {
            *(if is_repeat(number) { &mut repeats } else { &mut fresh }) += 1;
        }
        let (width, height, length) = (self.grid.width(), self.grid.height(), filled(row));
        if height == 1 && repeats > fresh && width > 3 {
            return true;
        }
        let is_other_length = length.abs_diff(width) > 1;
        if is_other_length && length > FLAT_LENGTH && flat::is_whole(row) {
            return true;
        }
        if height == 1 {
            let is_flat = || width >= FLAT_LENGTH || flat::is_whole(self.grid.cells());
            return after_gap && repeats > 0
                || is_other_length && is_flat()
                || fresh == 0 && width >= FLAT_LENGTH;
        }
        let is_sized_square = self.shape().size.is_some_and(|(width, height)| width == height);
        repeats > fresh && (after_gap || !is_sized_square) && !self.may_be_under_size_line()
    }

    /// Whether the first row may be `2 H`, above H rows of two of which some are still to come.
    fn may_be_under_size_line(&self) -> bool {
        self.grid.width() == 2
            && self.narrow_size().is_some_and(|(_, height)| self.grid.height() <= height)
            && !(self.grid.cells().contains(&Cell::BLANK) && self.is_valid())
    }

    fn narrow_size(&self) -> Option<(usize, usize)> {
        match self.grid.leading_pair().filter(|_| !matches!(self.header, Some((Header::Size(..), _))))? {
            (2, height) | (height, 2) => Some((2, height)),
            _ => None,
        }
    }

    /// Whether a line that is mostly words, or a lone number, stands where a row should.
    pub(super) fn expects_row(&self, length: usize) -> bool {
        let (width, height) = (self.grid.width(), self.grid.height());
        let expected_height = match self.shape().sides() {
            Some((_, height)) => height,
            None if self.grid.begins_like_twelve() => 5,
            None => width,
        };
        let is_flat = height == 1 && width >= FLAT_LENGTH;
        (1..expected_height).contains(&height) && !is_flat && (length == width || !self.is_valid())
    }

    /// Whether the one row is a flat list beyond reasonable doubt, or wrong whatever follows.
    pub(super) fn is_settled_flat(&self) -> bool {
        let cells = self.grid.cells();
        let is_top_of_sized_grid =
            self.announced_width().map_or(self.board.is_some(), |width| width == self.grid.width());
        let has_repeat = || {
            let mut numbers: Vec<u32> = cells.iter().filter_map(|cell| cell.number()).collect();
            numbers.sort_unstable();
            numbers.windows(2).any(|pair| pair[0] == pair[1])
        };
        self.grid.height() == 1
            && self.grid.width() >= FLAT_LENGTH
            && !is_top_of_sized_grid
            && (flat::is_whole(cells) || cells.contains(&Cell::Word) || has_repeat())
    }

    pub(super) fn is_valid(&self) -> bool {
        self.read().is_ok()
    }

    /// The position that rows on separate lines make, and its style if it is a flat list.
    pub(super) fn read(&self) -> Result<(Position, Option<Style>), ParseError> {
        let (shape, grid) = (self.shape(), &self.grid);
        if grid.height() == 1 && !self.is_framed {
            let numbering = Numbering::Allowed { previous: self.previous };
            grid.check_no_word()?;
            let (position, style) = flat::position(grid.cells(), grid.first_line(), shape, numbering)?;
            return Ok((position, Some(style)));
        }
        let position = rows::position(grid, shape).or_else(|error| {
            let Some(size) = self.narrow_size() else { return Err(error) };
            rows::position(&grid.without_first_row(), Shape { size: Some(size), ..shape }).or(Err(error))
        })?;
        let (width, height) = (position.board().width(), position.board().height());
        let has_blank =
            || grid.cells().contains(&Cell::Number(0)) || !grid.cells().contains(&highest(&position));
        if height < width && shape.sides().is_none() && !has_blank() {
            let cause = format!(
                "two readings: a grid that is cut short, or {width}x{height} with its highest number for the \
                 blank; for the second, give --board {width}x{height}"
            );
            return Err(ParseError::new(grid.first_line(), cause));
        }
        Ok((position, None))
    }
}

/// The number that stands for the blank where nothing else does.
fn highest(position: &Position) -> Cell {
    Cell::Number(position.board().cell_count() as u32)
}

fn mark(is_present: &mut [bool], cells: &[Cell], present: bool) {
    for number in cells.iter().filter_map(|cell| cell.number()) {
        if let Some(slot) = is_present.get_mut(number as usize) {
            *slot = present;
        }
    }
}
