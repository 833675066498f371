//! Gathers lines into cases, and queues a position or an error for each.

mod headings;

use std::collections::VecDeque;

use super::case::Case;
use super::cells::{Cell, filled};
use super::flat::{self, Numbering};
use super::grid::{MAX_CELLS, Shape};
use super::header::{Count, Header};
use super::line::{Kind, Line};
use super::shortcut::{Layout, Shortcut};
use super::tile_file::TileFile;
use super::{Entry, ParseError, rows};
use crate::{Board, Position};

/// What the last line that was not decoration held.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Last {
    #[default]
    Gap,
    Frame,
    ListStart,
    OneLinePosition,
    /// A flat list that was answered before the next line could show it to be the top of a grid.
    HastyFlatList(usize),
    /// A row of something that has been refused already.
    Refused,
    Other,
}

#[derive(Debug, Default)]
pub(super) struct Parser {
    results: VecDeque<Result<Entry, ParseError>>,
    has_result: bool,
    case: Case,
    last: Last,
    count: Option<Count>,
    /// A run of lines with one number each: headers, or a list written downward.
    column: Vec<Cell>,
    column_lines: (usize, usize),
    column_is_list: bool,
    /// The error to give if no position follows the last title.
    unclaimed_title: Option<ParseError>,
    title_word: Option<String>,
    tile_file: Option<TileFile>,
    /// Set while the line above was a position of its own, and nothing is pending.
    shortcut: Option<Shortcut>,
}

impl Parser {
    pub(super) fn set_board(&mut self, board: Board) {
        self.case.board = Some(board);
    }

    pub(super) fn next_result(&mut self) -> Option<Result<Entry, ParseError>> {
        self.results.pop_front()
    }

    /// Takes a line that is laid out like the one above, and says whether it was.
    pub(super) fn take_shortcut(&mut self, line: usize, text: &[u8]) -> bool {
        let Some(position) = self.shortcut.as_ref().and_then(|shortcut| shortcut.read(text)) else {
            return false;
        };
        self.give(Ok(Entry { position, line, goal: None }));
        true
    }

    pub(super) fn take(&mut self, kind: Kind, line: &Line) {
        self.shortcut = None;
        let has_header = self.case.header.is_some() || !self.column.is_empty();
        self.take_line(kind, line);
        if !has_header && self.case.is_empty() {
            self.shortcut = self.shortcut_after(kind, line.number);
        }
    }

    fn shortcut_after(&self, kind: Kind, line: usize) -> Option<Shortcut> {
        let entry = self.results.back()?.as_ref().ok().filter(|entry| entry.line == line)?;
        let board = entry.position.board();
        let needs_no_lookahead =
            self.case.board.is_some() || matches!(self.last, Last::HastyFlatList(_)) && !board.has_holes();
        match kind {
            Kind::Rows => Shortcut::new(board, Layout::Rows),
            Kind::Cells { .. } if needs_no_lookahead && self.case.previous?.is_plain() => {
                Shortcut::new(board, Layout::Flat)
            }
            _ => None,
        }
    }

    fn take_line(&mut self, kind: Kind, line: &Line) {
        if self.tile_file.is_some() {
            return self.take_in_tile_file(kind, line);
        }
        if kind == Kind::Decoration || self.last == Last::Refused && self.is_rest_of_refused(kind, line) {
            return;
        }
        if kind == (Kind::Cells { boxed: false }) && self.is_lone_number(line) {
            return self.take_lone_number(line);
        }
        self.end_column();
        match kind {
            Kind::Decoration => {}
            Kind::Blank => self.take_gap(),
            Kind::Frame => self.last = Last::Frame,
            Kind::ListStart => self.last = Last::ListStart,
            Kind::ListEnd => self.last = Last::Other,
            Kind::Title | Kind::GoalHeading => self.take_title(line),
            Kind::StartHeading => self.start_tile_file(line),
            Kind::Size(width, height) => self.take_header(Header::Size(width, height), line.number),
            Kind::GameId(..) | Kind::Packed | Kind::Rows => self.take_whole_position(kind, line),
            Kind::Cells { .. } => self.take_row(line.cells(), line.number, line.word.as_deref()),
            Kind::Lists { closed } => {
                for list in line.rows() {
                    let word = line.word.as_deref().filter(|_| list.contains(&Cell::Word));
                    self.take_row(list, line.number, word);
                }
                if closed {
                    self.end_case();
                }
            }
        }
    }

    /// No more input has arrived, and its sender may be waiting for an answer.
    pub(super) fn pause(&mut self) {
        if self.case.is_settled_flat() {
            let length = self.case.grid.width();
            self.end_case();
            self.last = Last::HastyFlatList(length);
        }
    }

    pub(super) fn finish(&mut self) {
        if let Some(file) = self.tile_file.take() {
            self.give(Err(file.cut_short()));
        }
        self.end_column();
        self.end_case();
        self.end_header();
        self.end_count();
        let nothing = (!self.has_result).then(|| ParseError::new(1, "there is no position in the input"));
        self.results.extend(self.unclaimed_title.take().or(nothing).map(Err));
    }

    /// The input broke off. What it left unfinished deserves no error of its own.
    pub(super) fn abort(&mut self) {
        if !self.case.is_empty() && self.case.is_valid() {
            self.end_case();
        }
    }

    fn is_rest_of_refused(&self, kind: Kind, line: &Line) -> bool {
        let is_whole = || filled(line.cells()) > 4 && flat::is_whole(line.cells());
        matches!(kind, Kind::Frame | Kind::GoalHeading) || matches!(kind, Kind::Cells { .. }) && !is_whole()
    }

    fn take_gap(&mut self) {
        let case = &mut self.case;
        case.is_double_spaced |= case.grid.height() == 1 && !case.is_settled_flat();
        if self.last == Last::Gap || !(case.is_double_spaced || case.shape().size.is_some()) {
            self.end_case();
        }
        (self.last, self.case.previous) = (Last::Gap, None);
    }

    fn take_row(&mut self, row: &[Cell], line: usize, word: Option<&str>) {
        let length = filled(row);
        if self.last != Last::Refused {
            self.promote_row(length);
            if self.last == Last::Refused {
                return;
            }
        }
        if let Last::HastyFlatList(width) = self.last
            && length == width
            && 2 * row.iter().filter(|cell| cell.number().is_some_and(|n| n as usize > width)).count() > width
        {
            let cause = format!(
                "two readings: the line above was read as a whole position, but this one goes on as a grid \
                 {width} wide; give its shape with --board"
            );
            return self.refuse(line, cause);
        }
        let is_flat = self.case.is_flat_for_shape(row);
        if !self.case.is_empty() && (is_flat || self.case.is_ended_by(row, self.last == Last::Gap)) {
            self.end_case();
        }
        self.add_row(row, line, word);
        if is_flat {
            self.case.is_framed = false;
            self.end_case();
        } else if self.case.previous.is_some_and(|style| style.length() == length) {
            // In a run of flat lists, the next line has nothing to add.
            self.pause();
        }
    }

    fn add_row(&mut self, row: &[Cell], line: usize, word: Option<&str>) {
        self.case.is_framed |= self.last == Last::Frame;
        self.case.push(row, line, word);
        self.last = Last::Other;
        let grid = &self.case.grid;
        // One row more than the limit may be a size line.
        let is_too_large = grid.height() > Board::MAX_SIDE + 1 || grid.width() > Board::MAX_SIDE;
        if grid.height() > 1 && (is_too_large || grid.cells().len() > 4 * MAX_CELLS) {
            self.refuse(grid.first_line(), "the grid is too large: the largest board is 100x100");
        } else if self.case.is_complete() {
            self.end_case();
        }
    }

    fn take_whole_position(&mut self, kind: Kind, line: &Line) {
        self.promote_row(line.rows().next().map_or(0, filled));
        self.end_case();
        let case = &mut self.case;
        let size = match (kind, case.header) {
            (Kind::GameId(width, height), _) | (_, Some((Header::Size(width, height), _))) => {
                Some((width, height))
            }
            _ => None,
        };
        line.rows().for_each(|row| case.grid.push(row, line.number, line.word.as_deref()));
        let shape = Shape { board: case.board.as_ref(), size };
        let position = match kind {
            Kind::Rows => rows::position(&case.grid, shape),
            _ => case.grid.check_no_word().and_then(|()| {
                flat::position(line.cells(), line.number, shape, Numbering::Never)
                    .map(|(position, _)| position)
            }),
        };
        self.conclude(position, line.number);
        self.case.grid.clear();
        (self.last, self.case.previous) = (Last::OneLinePosition, None);
    }

    fn end_case(&mut self) {
        if self.case.is_empty() {
            return;
        }
        let (position, style) = match self.case.read() {
            Ok((position, style)) => (Ok(position), style),
            Err(error) => (Err(error), None),
        };
        self.case.previous = style;
        if self.case.grid.height() == 1 && self.last == Last::Other {
            self.last = Last::OneLinePosition;
        }
        self.conclude(position, self.case.grid.first_line());
        self.case.clear_rows();
    }

    /// Gives the case's result, now that its rows show whether a number above them was a count.
    fn conclude(&mut self, position: Result<Position, ParseError>, line: usize) {
        if let Some((Header::Number(number), header_line)) = self.case.header.take() {
            let grid = &self.case.grid;
            let is_side = match &position {
                Ok(position) => (position.board().width(), position.board().height()) == (number, number),
                Err(_) if grid.height() == 1 => {
                    (grid.width() + 1).isqrt() == number || grid.width() == number
                }
                Err(_) => grid.lengths().any(|length| length == number) || grid.height() == number,
            };
            if !is_side {
                self.start_count(number, header_line);
            }
        }
        self.give(position.map(|position| Entry { position, line, goal: None }));
    }

    /// Gives one error for something whose remaining rows are to be skipped.
    fn refuse(&mut self, line: usize, cause: impl ToString) {
        self.conclude(Err(ParseError::new(line, cause)), line);
        self.case.clear_rows();
        self.last = Last::Refused;
    }

    fn give(&mut self, result: Result<Entry, ParseError>) {
        if let Some(count) = &mut self.count {
            count.add_case();
        }
        self.results.push_back(result);
        (self.has_result, self.unclaimed_title) = (true, None);
    }

    fn start_tile_file(&mut self, line: &Line) {
        let Some((width, height)) = self.pair() else {
            self.end_case();
            return self.refuse(line.number, "the width and height are missing above this heading");
        };
        let first_line = self.case.grid.first_line();
        self.case.clear_rows();
        self.end_header();
        match TileFile::new(width, height, first_line) {
            Ok(file) => (self.tile_file, self.last) = (Some(file), Last::Other),
            Err(error) => self.refuse(error.line(), error.cause()),
        }
    }

    fn take_in_tile_file(&mut self, kind: Kind, line: &Line) {
        let shape = Shape { board: self.case.board.as_ref(), size: None };
        let Some(result) = self.tile_file.as_mut().and_then(|file| file.take(kind, line, shape).transpose())
        else {
            return;
        };
        self.tile_file = None;
        self.last = if result.is_ok() { Last::Other } else { Last::Refused };
        self.give(result);
    }
}
