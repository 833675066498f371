//! The lines above a position: titles, sizes and counts.

use std::mem;

use super::{Last, Parser};
use crate::Board;
use crate::text::ParseError;
use crate::text::cells::{Cell, filled};
use crate::text::grid::MAX_CELLS;
use crate::text::header::{Count, Header};
use crate::text::line::Line;

impl Parser {
    pub(super) fn take_title(&mut self, line: &Line) {
        if self.last != Last::Gap && self.case.expects_row(filled(line.cells())) {
            return self.add_row(line.cells(), line.number, line.word.as_deref());
        }
        self.end_case();
        let word = line.word.as_deref().unwrap_or("this");
        let error =
            ParseError::new(line.number, format!("there is no position here: {word} is not a tile number"));
        // In a list of one position a line, words are a bad position, unless each position has such a title.
        if matches!(self.last, Last::OneLinePosition | Last::HastyFlatList(_)) && self.title_word != line.word
        {
            return self.give(Err(error));
        }
        self.unclaimed_title.get_or_insert(error);
        self.title_word.clone_from(&line.word);
        self.last = Last::Other;
    }

    pub(super) fn is_lone_number(&self, line: &Line) -> bool {
        let cells = line.cells();
        if filled(cells) != 1 || cells.iter().all(|cell| cell.number().is_none()) {
            return false;
        }
        if self.last == Last::ListStart || !self.column.is_empty() {
            return true;
        }
        let repeats_header =
            |(header, _)| matches!(header, Header::Number(n) if cells == [Cell::Number(n as u32)]);
        let is_short_row = self.last != Last::Gap
            && self.case.expects_row(1)
            && !self.case.header.is_some_and(repeats_header);
        // `3,` may be a row of a 2x2 board whose other cell is the blank.
        let may_have_empty_blank = matches!(cells, [_, Cell::Empty] | [.., Cell::Empty, Cell::Number(_)]);
        !is_short_row && !may_have_empty_blank
    }

    pub(super) fn take_lone_number(&mut self, line: &Line) {
        let Some(number) = line.cells().iter().find_map(|cell| cell.number()) else { return };
        if self.column.is_empty() {
            self.column_is_list = self.last == Last::ListStart;
            self.column_lines.0 = line.number;
            if !self.column_is_list {
                self.end_case();
            }
        }
        if self.has_result && number as usize > MAX_CELLS {
            self.end_column();
            let cause = format!("{number} is not a position: a 3x3 run together has nine digits");
            self.give(Err(ParseError::new(line.number, cause)));
            self.last = Last::OneLinePosition;
            return;
        }
        self.column.push(Cell::Number(number));
        (self.column_lines.1, self.last) = (line.number, Last::Other);
        if self.column.len() > MAX_CELLS + 1 {
            self.column.clear();
            self.refuse(self.column_lines.0, "the list is too long: the largest board is 100x100");
        }
    }

    pub(super) fn end_column(&mut self) {
        if self.column.is_empty() {
            return;
        }
        let column = mem::take(&mut self.column);
        let (first_line, last_line) = self.column_lines;
        let fills_board = self.case.board.as_ref().is_some_and(|board| board.cell_count() == column.len());
        if self.column_is_list {
            self.take_row(&column, first_line, None);
        } else if column.len() > 2 || fills_board {
            self.case.push(&packed_rows(&column).unwrap_or(column), first_line, None);
            self.end_case();
        } else {
            for (cell, line) in column.iter().zip([first_line, last_line]) {
                self.take_header(Header::Number(cell.number().unwrap_or(0) as usize), line);
            }
        }
    }

    pub(super) fn take_header(&mut self, header: Header, line: usize) {
        self.end_case();
        self.end_header();
        (self.case.header, self.case.previous, self.last) = (Some((header, line)), None, Last::Other);
        if let Header::Size(width, height) = header
            && let Err(error) = Board::rectangle(width, height)
        {
            self.refuse(line, error);
        }
    }

    /// Disposes of a header that has no rows of its own.
    pub(super) fn end_header(&mut self) {
        match self.case.header.take() {
            Some((Header::Number(announced), line)) => self.start_count(announced, line),
            Some((Header::Size(width, height), line)) => {
                self.give(Err(ParseError::new(
                    line,
                    format!("no position follows the size {width}x{height}"),
                )));
            }
            None => {}
        }
    }

    /// A count comes first, or after all the cases of another. Judges also end their input with a 0.
    pub(super) fn start_count(&mut self, announced: usize, line: usize) {
        if self.count.as_ref().map_or(!self.has_result, Count::is_met) {
            self.count = Some(Count::new(announced, line));
        } else if announced > 0 {
            self.give(Err(ParseError::new(
                line,
                format!("{announced} is neither a position nor the size of the next one"),
            )));
        }
    }

    pub(super) fn end_count(&mut self) {
        if let Some(Err(error)) = self.count.take().map(Count::check) {
            self.give(Err(error));
        }
    }

    /// The two numbers of the only row so far, which may be a size line.
    pub(super) fn pair(&self) -> Option<(usize, usize)> {
        self.case.grid.leading_pair().filter(|_| self.case.grid.height() == 1 && !self.case.is_framed)
    }

    /// Makes a header of the only row so far, if the next has `length` cells and shows that it was one.
    pub(super) fn promote_row(&mut self, length: usize) {
        let grid = &self.case.grid;
        if grid.height() != 1
            || length <= 2
            || self.case.is_framed
            || self.case.board.as_ref().is_some_and(Board::has_holes)
        {
            return;
        }
        if self.case.announced_width() == Some(length) {
            return;
        }
        if let Some(pair) = self.pair() {
            return self.promote_pair(pair, length);
        }
        if grid.width() == 1
            && let Some(number) = grid.cells().iter().find_map(|cell| cell.number())
        {
            let line = grid.first_line();
            self.case.clear_rows();
            self.take_header(Header::Number(number as usize), line);
        }
    }

    /// Makes a size of a line `W H`, or `H W`, if what follows fits it and cannot be its second row.
    fn promote_pair(&mut self, (first, second): (usize, usize), length: usize) {
        let board_sides = self.case.board.as_ref().map(|board| (board.width(), board.height()));
        let is_flat = first.checked_mul(second) == Some(length);
        let (width, height) = match board_sides {
            _ if first.min(second) == 1 => return,
            Some(sides) if sides == (first, second) || sides == (second, first) => sides,
            Some(_) => return,
            None if length == first || is_flat && first == second => (first, second),
            None if length == second => (second, first),
            None if is_flat => {
                let cause =
                    format!("two readings: {first}x{second} or {second}x{first}; choose with --board");
                return self.refuse(self.case.grid.first_line(), cause);
            }
            None => return,
        };
        let line = self.case.grid.first_line();
        self.case.clear_rows();
        self.take_header(Header::Size(width, height), line);
    }
}

/// The cells of a 3x3 whose rows are written as `123`, `456` and `780`.
fn packed_rows(column: &[Cell]) -> Option<Vec<Cell>> {
    let rows: Vec<u32> = column.iter().filter_map(|cell| cell.number()).collect();
    let digits = |row: &u32| [row / 100, row / 10 % 10, row % 10].map(Cell::Number);
    (rows.len() == 3 && rows.iter().all(|row| (12..1000).contains(row)))
        .then(|| rows.iter().flat_map(digits).collect())
}
