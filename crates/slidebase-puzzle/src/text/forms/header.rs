//! Lines of one number or two: sizes, counts of cases, and the end of a judge's input.

use std::io::Read;

use smallvec::SmallVec;

use super::grid;
use crate::Board;
use crate::text::cells::{Row, Sign};
use crate::text::error::Result;
use crate::text::line::Item;
use crate::text::parser::Parser;
use crate::text::{Doubt, Entry, ParseErrorKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::text) enum Header {
    /// The side of a square board if the position bears that out, and else a count.
    Number(u32),
    /// Width and height.
    Size(usize, usize),
}

/// A count of cases, checked against those that come.
#[derive(Debug)]
pub(in crate::text) struct Count {
    announced: u32,
    line: usize,
    found: usize,
}

impl<R: Read> Parser<R> {
    /// Takes a number that was alone on its line.
    pub(in crate::text) fn take_number(&mut self, number: u32, line: usize) {
        // A course's format: the number of tiles, then -1 for the usual goal.
        let is_above_minus_one =
            matches!(self.input.queued(0), Some(Item::Lone(_, text)) if text.trim() == "-1");
        let side = number.saturating_add(1).isqrt();
        let counts_tiles = is_above_minus_one && number < 10_000 && side * side == number + 1;
        self.input.skip(counts_tiles.into());
        self.take_header(Header::Number(if counts_tiles { side } else { number }), line);
    }

    /// The number that waits above the next position, and may be its side.
    pub(super) fn number_above(&self) -> Option<usize> {
        if let Some((Header::Number(number), _)) = self.header { Some(number as usize) } else { None }
    }

    /// Takes `row` for a header or the end of the input, if it is one, and says whether it was.
    pub(in crate::text) fn take_header_row(&mut self, row: &Row) -> bool {
        if row.length() > 3 || row.is_under_frame {
            return false;
        }
        let has_labels = self.input.settings.labels.is_some();
        // A judge ends its input with `0 0`.
        if self.has_result && !has_labels && row.signs().all(Sign::is_blank) {
            return !matches!(self.input.peek_arrived(0), Some(Item::Row(_)));
        }
        let signs: SmallVec<[&Sign; 3]> = row.signs().collect();
        let (first, second) = match signs[..] {
            [&Sign::Number(first @ 1..)] => (first as usize, None),
            [&Sign::Number(first @ 1..), &Sign::Number(second @ 1..)] => {
                (first as usize, Some(second as usize))
            }
            _ => return false,
        };
        // The length of the next row tells a header from a short top row.
        let ahead =
            (0..4).find(|&at| !matches!(self.input.peek(at), Some(Item::Gap | Item::Role(_)))).unwrap_or(0);
        let length = match (self.input.peek(ahead), second) {
            (Some(Item::Row(next) | Item::List(next)), _) => next.length(),
            (Some(Item::Rows(rows)), _) => rows[0].length(),
            (Some(Item::StartHeading), Some(height)) => {
                self.take_tile_file(first, height, row.line);
                return true;
            }
            _ => return false,
        };
        let is_sized = self.known().size.is_some() || length > 2 && self.number_above() == Some(length);
        let has_holes = self.input.settings.board.as_ref().is_some_and(Board::has_holes);
        if is_sized || has_holes || has_labels && length == 2 {
            return false;
        }
        match second {
            Some(second) => self.take_size_row(row, (first, second), length, ahead),
            None if length > 2 => {
                self.take_header(Header::Number(first as u32), row.line);
                true
            }
            None => false,
        }
    }

    /// Takes two numbers for a size, in whichever order fits the `length` of the row that is `ahead`.
    fn take_size_row(
        &mut self,
        row: &Row,
        (first, second): (usize, usize),
        length: usize,
        ahead: usize,
    ) -> bool {
        let is_flat = first.checked_mul(second) == Some(length);
        let (width, height) = match self.input.settings.board.as_ref().map(Board::sides) {
            _ if first.min(second) == 1 => return false,
            Some(sides) if sides == (first, second) || sides == (second, first) => sides,
            None if length == first || is_flat && first == second => (first, second),
            None if length == second => (second, first),
            None if is_flat => {
                self.give(Err(Doubt::Turned.at(row.line)), &[]);
                self.input.skip(ahead + 1);
                return true;
            }
            _ => return false,
        };
        if self.is_top_row(row, length, (width, height)) {
            return false;
        }
        self.take_header(Header::Size(width, height), row.line);
        true
    }

    /// Whether a pair of numbers is the top row of a grid, though the next row's `length` fits it as a size.
    fn is_top_row(&mut self, pair: &Row, length: usize, (width, height): (usize, usize)) -> bool {
        let is_narrow = length == 2;
        if width == height || !is_narrow && length != 3 {
            return false;
        }
        let has_board = self.input.settings.board.is_some();
        let mut rows = vec![pair.clone()];
        // Under a board's height of rows, more may not come. Three wide, the pair would be a row with a gap.
        let wanted = if is_narrow { height + 2 } else { 3 };
        while rows.len() < wanted.min(Board::MAX_SIDE + 2) {
            let ahead = rows.len() - 1;
            let may_wait = ahead + usize::from(has_board) < height;
            let next = if may_wait { self.input.peek(ahead) } else { self.input.peek_arrived(ahead) };
            let Some(Item::Row(row)) = next else { break };
            rows.push(row.clone());
        }
        let known = self.known();
        let is_position = |rows: Option<&[Row]>| rows.is_some_and(|rows| grid::read(rows, known).is_ok());
        if !is_narrow {
            return is_position(rows.get(..3));
        }
        !is_position(rows.get(1..=height)) || rows.len() > height + 1 && is_position(rows.get(..height))
    }

    pub(in crate::text) fn take_header(&mut self, header: Header, line: usize) {
        self.end_header();
        self.header = Some((header, line));
        if let Header::Size(width, height) = header
            && let Err(error) = Board::rectangle(width, height)
        {
            self.give(Err(error.at(line)), &[]);
            self.input.next_if(|item| matches!(item, Item::List(_)));
            self.skip_rows();
        }
    }

    /// Disposes of the header, now that its position shows whether a number was its side or a count.
    pub(in crate::text) fn settle_header(&mut self, result: &Result<Entry>, rows: &[Row]) {
        let Some((Header::Number(number), line)) = self.header.take() else { return };
        let side = number as usize;
        let is_side = match (result, rows) {
            (Ok(entry), _) => entry.position.board().sides() == (side, side),
            (Err(_), [list]) => (list.length() + 1).isqrt() == side || list.length() == side,
            (Err(_), _) => rows.len() == side || rows.iter().any(|row| row.length() == side),
        };
        if !is_side {
            self.start_count(number, line);
        }
    }

    /// Disposes of a header that has no position of its own.
    pub(in crate::text) fn end_header(&mut self) {
        match self.header.take() {
            Some((Header::Number(announced), line)) => self.start_count(announced, line),
            Some((Header::Size(width, height), line)) => {
                self.emit(Err(ParseErrorKind::LoneSize { width, height }.at(line)))
            }
            None => {}
        }
    }

    /// A count comes first, or after all the cases of another. Judges also end their input with a 0.
    fn start_count(&mut self, announced: u32, line: usize) {
        if self.count.as_ref().map_or(!self.has_result, |count| count.found == count.announced as usize) {
            self.count = Some(Count { announced, line, found: 0 });
        } else if announced > 0 {
            self.emit(Err(ParseErrorKind::LoneNumber { number: announced }.at(line)));
        }
    }

    pub(in crate::text) fn count_case(&mut self) {
        if let Some(count) = &mut self.count {
            count.found += 1;
        }
    }

    pub(in crate::text) fn end_count(&mut self) {
        if let Some(Count { announced, line, found }) = self.count.take()
            && found != announced as usize
        {
            self.emit(Err(ParseErrorKind::Count { announced, found }.at(line)));
        }
    }
}
