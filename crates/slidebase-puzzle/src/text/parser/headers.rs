//! Lines of one number or two: sizes, counts of cases, the end of a judge's input, and lists written downward.

use std::io::Read;

use super::{Above, Parser};
use crate::Board;
use crate::text::cells::{Row, Sign, is_separator};
use crate::text::error::Result;
use crate::text::forms::{comment, packed, size};
use crate::text::line::Item;
use crate::text::plain::excerpt;
use crate::text::tiles::{Known, MAX_CELLS};
use crate::text::{Doubt, Entry, ParseErrorKind, grid};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Header {
    /// The side of a square board if the position bears that out, and else a count.
    Number(u32),
    /// Width and height.
    Size(usize, usize),
}

/// A count of cases, checked against those that come.
#[derive(Debug)]
pub(super) struct Count {
    announced: u32,
    line: usize,
    found: usize,
}

impl<R: Read> Parser<R> {
    pub(super) fn take_lone(&mut self, row: Row, text: String) {
        let line = row.line;
        let sign = row.signs().next().cloned().unwrap_or(Sign::Empty);
        let is_number = sign.number().is_some_and(|number| number as usize <= MAX_CELLS || !self.has_result);
        if !is_number && !sign.is_blank() && !packed::may_be_row(&text, &self.input.settings) {
            return self.give_line(Err(stray(&sign).at(line)), &[]);
        }
        let size = size::alone(&text);
        let is_sentence = comment::is_sentence(&text);
        self.input.put_back(line, Item::Lone(row, text));
        if let Some(rows) = self.packed_rows(0) {
            rows.iter().for_each(|_| drop(self.input.next()));
            return self.give(grid::read(&rows, self.known()), &rows);
        }
        if let Some((width, height)) = size {
            self.input.next();
            return self.take_header(Header::Size(width, height), line);
        }
        let length = self.column_length();
        let fills_board =
            self.input.settings.board.as_ref().is_some_and(|board| board.cell_count() == length);
        if length > 2 || fills_board {
            let cells = (0..length).filter_map(|_| self.input.next_row()).flat_map(|row| row.cells);
            let list = Row::new(cells.filter(|cell| cell.sign != Sign::Empty).collect(), line);
            self.give_list(list, None, false);
            return if length > MAX_CELLS + 1 {
                self.skip_rows()
            };
        }
        let Some(row) = self.input.next_row() else { return };
        let is_above_minus_one =
            matches!(self.input.queued(0), Some(Item::Lone(_, text)) if text.trim() == "-1");
        match sign {
            // A course's format: the number of tiles, then -1 for the usual goal.
            Sign::Number(tiles @ ..10_000)
                if is_above_minus_one && (tiles + 1).isqrt().pow(2) == tiles + 1 =>
            {
                self.input.next();
                self.take_header(Header::Number((tiles + 1).isqrt()), line);
            }
            Sign::Number(number) => self.take_header(Header::Number(number), line),
            _ if sign.is_blank() => {}
            _ if sign.is_prose() => self.take_title(&row, is_sentence, Above::Other),
            _ => self.give_line(Err(stray(&sign).at(line)), &[]),
        }
    }

    /// How many lines of one number or blank come next, short of any rows run together below a header.
    fn column_length(&mut self) -> usize {
        let mut length = 0;
        while length <= MAX_CELLS + 1
            && matches!(self.input.peek(length), Some(Item::Lone(row, _)) if row.first_word().is_none())
            && !((1..=2).contains(&length) && self.packed_rows(length).is_some())
        {
            length += 1;
        }
        length
    }

    /// The position whose rows are run together on the lines from `ahead` on, as `412`, `5x3` and `786`.
    fn packed_rows(&mut self, ahead: usize) -> Option<Vec<Row>> {
        let Some(Item::Lone(first, text)) = self.input.queued(ahead) else { return None };
        let line = first.line;
        let mut groups = Vec::new();
        for index in 0..packed::height(text, &self.input.settings)? {
            let Some(Item::Lone(_, text)) = self.input.peek(ahead + index) else { return None };
            groups.push(text.trim_matches(is_separator).to_owned());
        }
        let groups: Vec<&str> = groups.iter().map(String::as_str).collect();
        let rows = packed::rows(&groups, line, &self.input.settings)?;
        // A list written downward can begin with three numbers of three digits.
        let is_in_list = matches!(self.input.peek_arrived(ahead + rows.len()), Some(Item::Lone(..)));
        (!is_in_list || grid::read(&rows, self.known()).is_ok()).then_some(rows)
    }

    /// Takes `row` for a header or the end of the input, if it is one, and says whether it was.
    pub(super) fn take_header_row(&mut self, row: &Row) -> bool {
        let mut numbers = row.signs().map(|sign| sign.number().filter(|&number| number > 0));
        let numbers = [numbers.next(), numbers.next(), numbers.next()];
        let has_labels = self.input.settings.labels.is_some();
        if self.has_result
            && !has_labels
            && row.length() <= 3
            && row.signs().all(Sign::is_blank)
            && !row.is_under_frame
        {
            return !matches!(self.input.peek_arrived(0), Some(Item::Row(_)));
        }
        let (first, second) = match numbers {
            _ if row.is_under_frame => return false,
            [Some(Some(first)), None, _] => (first as usize, None),
            [Some(Some(first)), Some(Some(second)), None] => (first as usize, Some(second as usize)),
            _ => return false,
        };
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
        let board = self.input.settings.board.as_ref();
        let is_sized = match self.header {
            Some((Header::Number(side), _)) => side as usize == length,
            header => header.is_some(),
        };
        if board.is_some_and(Board::has_holes)
            || has_labels && length == 2
            || is_sized && (length > 2 || self.known().size.is_some())
        {
            return false;
        }
        let Some(second) = second else {
            if length > 2 {
                self.take_header(Header::Number(first as u32), row.line);
            }
            return length > 2;
        };
        let is_flat = first.checked_mul(second) == Some(length);
        let (width, height) = match board.map(|board| (board.width(), board.height())) {
            _ if first.min(second) == 1 => return false,
            Some(sides) if sides == (first, second) || sides == (second, first) => sides,
            None if length == first || is_flat && first == second => (first, second),
            None if length == second => (second, first),
            None if is_flat => {
                self.give(Err(ParseErrorKind::from(Doubt::Turned).at(row.line)), &[]);
                (0..=ahead).for_each(|_| drop(self.input.next()));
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
        let known = Known::new(&self.input.settings, None);
        let is_position = |rows: Option<&[Row]>| rows.is_some_and(|rows| grid::read(rows, known).is_ok());
        if !is_narrow {
            return is_position(rows.get(..3));
        }
        !is_position(rows.get(1..=height)) || rows.len() > height + 1 && is_position(rows.get(..height))
    }

    pub(super) fn take_header(&mut self, header: Header, line: usize) {
        self.end_header();
        self.header = Some((header, line));
        if let Header::Size(width, height) = header
            && let Err(error) = Board::rectangle(width, height)
        {
            self.give(Err(ParseErrorKind::from(error).at(line)), &[]);
            self.input.next_if(|item| matches!(item, Item::List(_)));
            self.skip_rows();
        }
    }

    /// Disposes of the header, now that its position shows whether a number was its side or a count.
    pub(super) fn settle_header(&mut self, result: &Result<Entry>, rows: &[Row]) {
        let Some((Header::Number(number), line)) = self.header.take() else { return };
        let side = number as usize;
        let is_side = match (result, rows) {
            (Ok(entry), _) => [entry.position.board().width(), entry.position.board().height()] == [side; 2],
            (Err(_), [list]) => (list.length() + 1).isqrt() == side || list.length() == side,
            (Err(_), _) => rows.len() == side || rows.iter().any(|row| row.length() == side),
        };
        if !is_side {
            self.start_count(number, line);
        }
    }

    /// Disposes of a header that has no position of its own.
    pub(super) fn end_header(&mut self) {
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

    pub(super) fn count_case(&mut self) {
        if let Some(count) = &mut self.count {
            count.found += 1;
        }
    }

    pub(super) fn end_count(&mut self) {
        if let Some(Count { announced, line, found }) = self.count.take()
            && found != announced as usize
        {
            self.emit(Err(ParseErrorKind::Count { announced, found }.at(line)));
        }
    }
}

fn stray(sign: &Sign) -> ParseErrorKind {
    match *sign {
        Sign::Number(number) => ParseErrorKind::LoneNumber { number },
        _ => ParseErrorKind::NotATile { text: excerpt(&sign.text()) },
    }
}
