//! Rows on lines of their own: which belong together, and what position they make.

use crate::Board;
use crate::text::cells::{Cell, Row, Sign, Tiles, is_complete, is_lettered};
use crate::text::entry::Entry;
use crate::text::error::{ParseErrorKind, Result, Unsupported};
use crate::text::forms::{self, FLAT_LENGTH, Known};
use crate::text::size::Size;

/// The rows of a grid so far.
#[derive(Debug, Default)]
pub(super) struct Grid {
    pub(super) rows: Vec<Row>,
    /// The right halves of the rows, if two grids stand side by side; and whether an arrow is between them.
    pub(super) beside: Vec<Row>,
    pub(super) has_arrow: bool,
    pub(super) is_after_gap: bool,
    pub(super) is_double_spaced: bool,
    /// Whether a rule is drawn above it, and whether one between its rows has an opening.
    pub(super) is_framed: bool,
    pub(super) has_opening: bool,
    /// Whether each row begins with its number.
    has_row_numbers: bool,
    is_too_large: bool,
    width: usize,
    tiles: Tiles,
}

/// Whether `row` is a whole position, with no help from anything else.
pub(super) fn is_whole(row: &Row, known: Known) -> bool {
    let is_list = |front: usize| {
        let length = row.length().saturating_sub(front);
        (length.isqrt().pow(2) == length || known.settings.is_board_length(length))
            && is_complete(row.written().skip(front), known.settings)
    };
    is_list(0) || row.length() > FLAT_LENGTH && (is_list(1) || forms::list(row, known).is_ok())
}

/// Whether `row` counts up from 0, 1 or `A`, as the numbers of columns do.
pub(super) fn is_axis(row: &Row) -> bool {
    let first = row.written().next().and_then(place_on_axis).filter(|&first| first <= 1);
    first.is_some_and(|first| {
        row.length() > 1 && row.written().map(place_on_axis).eq((first..).take(row.length()).map(Some))
    })
}

fn place_on_axis(cell: &Cell) -> Option<u32> {
    match cell.sign {
        Sign::Letter(letter) => letter.to_digit(36).map(|digit| digit - 9),
        sign => sign.number(),
    }
}

/// The two halves of a row that has an arrow or a wide gap in its middle, or `is_halved` by its heading.
fn halves(row: &Row, is_halved: bool) -> Option<(Row, Row, bool)> {
    let has_arrow = row.cells.iter().any(|cell| cell.sign == Sign::Arrow);
    if row.cells.len() < 4 || !is_halved && !has_arrow && row.length() < row.cells.len() {
        return None;
    }
    let cells = || row.written().filter(|cell| cell.sign != Sign::Arrow);
    let gaps = || cells().zip(cells().skip(1)).map(|(left, right)| right.start.saturating_sub(left.end()));
    let middle = cells().count() / 2;
    let is_parted =
        || gaps().nth(middle - 1).is_some_and(|gap| gaps().filter(|other| other + 2 >= gap).count() == 1);
    (middle > 1 && cells().count() == 2 * middle && (is_halved || has_arrow || is_parted())).then(|| {
        (
            Row::new(cells().take(middle).cloned().collect()),
            Row::new(cells().skip(middle).cloned().collect()),
            has_arrow,
        )
    })
}

impl Grid {
    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// `row` as the grid would hold it: without its number, and with any right half apart.
    pub(super) fn fit(&mut self, mut row: Row, is_halved: bool) -> (Row, Option<(Row, bool)>) {
        if let [top] = &self.rows[..]
            && is_axis(top)
            && row.length() == top.length() + 1
            && row
                .written()
                .next()
                .and_then(place_on_axis)
                .is_some_and(|first| first <= 1 || first as usize == top.length())
            && (is_lettered(top.written())
                || self.tiles.len() > 2
                || row.written().next().is_some_and(|first| first.start < top.cells[0].start))
        {
            *self = Grid { has_row_numbers: true, ..Grid::default() };
        }
        if let Some(number) =
            row.cells.iter().position(|cell| cell.sign != Sign::Empty).filter(|_| self.has_row_numbers)
        {
            row.cells.drain(..=number);
        }
        match halves(&row, is_halved || !self.beside.is_empty())
            .filter(|_| self.beside.len() == self.rows.len())
        {
            Some((left, right, has_arrow)) => (left, Some((right, has_arrow))),
            None => (row, None),
        }
    }

    pub(super) fn push(&mut self, row: Row, right: Option<(Row, bool)>) {
        self.is_after_gap = false;
        self.is_too_large |= self.rows.len() >= Board::MAX_SIDE * 3
            || !self.is_empty() && row.cells.len() > 4 * Board::MAX_SIDE;
        if !self.is_too_large {
            self.tiles.extend(&row.cells);
            self.width = self.width.max(row.length());
            self.rows.push(row);
            self.has_arrow |= right.as_ref().is_some_and(|&(_, has_arrow)| has_arrow);
            self.beside.extend(right.map(|(row, _)| row));
        }
    }

    /// Puts the halves together again, if they are one grid after all.
    pub(super) fn settle_halves(&mut self, known: Known, is_pair: bool) {
        let halves = || self.rows.iter().chain(&self.beside).flat_map(Row::written);
        let are_two = is_pair
            || self.has_arrow
            || self.rows.len() > 1
                && !is_complete(halves(), known.settings)
                && self.tiles.repeats(&Tiles::of(self.beside.iter().flat_map(Row::written)));
        if !are_two || self.beside.len() != self.rows.len() {
            self.rows
                .iter_mut()
                .zip(self.beside.drain(..))
                .for_each(|(row, right)| row.cells.extend(right.cells));
        }
    }

    fn lengths(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(Row::length)
    }

    fn begins_like_twelve(&self) -> bool {
        (2..=5).contains(&self.rows.len())
            && self.lengths().zip([3, 2, 3, 2, 3]).all(|(found, expected)| found == expected)
    }

    /// `known`, with the `number` above taken for the side if the rows bear that out.
    pub(super) fn sized<'a>(&self, known: Known<'a>, number: Option<usize>) -> Known<'a> {
        let has_high_tile =
            || self.rows.iter().any(|row| row.count(|sign| matches!(sign, Sign::Number(10..))) > 0);
        let is_side = |&side: &usize| {
            self.rows.len() > 1
                && self.lengths().any(|length| length == side)
                && !(self.begins_like_twelve() && has_high_tile())
        };
        let square = number
            .filter(|_| known.settings.board.is_none())
            .filter(is_side)
            .map(|side| Size::new((side, side)));
        Known { size: known.size.or(square), ..known }
    }

    fn sides(&self, known: Known) -> Option<(usize, usize)> {
        known.size.and_then(|size| size.for_width(self.width).sides()).or(known
            .settings
            .board
            .as_ref()
            .map(Board::sides))
    }

    /// Whether no further row could belong to it.
    pub(super) fn is_complete(&self, known: Known) -> bool {
        let Some((width, height)) = self.sides(known) else {
            return self.rows.len() == 5 && self.begins_like_twelve();
        };
        let has_holes = known.settings.board.as_ref().is_some_and(Board::has_holes);
        // A drawing may have lines of padding.
        let rows = self.lengths().filter(|&length| length > 0 || width == 1).count();
        rows == height && (has_holes || height == 1 || self.lengths().any(|length| length == width))
    }

    /// Whether `row` starts something else. Its numbers tell: a position has each of them once.
    pub(super) fn is_ended_by(&self, row: &Row, known: Known) -> bool {
        let (width, length) = (self.width, row.length());
        if self.is_after_gap
            && self.rows.len() == 1
            && known.size.is_none()
            && length != width
            && (width, length) != (3, 2)
        {
            return true;
        }
        if known.settings.labels.is_some() {
            return self.is_after_gap && self.rows.len() > 1;
        }
        let is_other_length = length.abs_diff(width) > 1;
        if is_other_length && length >= FLAT_LENGTH && is_whole(row, known) {
            return true;
        }
        let repeats = self.tiles.repeats(&Tiles::of(&row.cells));
        if let [top] = &self.rows[..] {
            return repeats && (width > 3 || self.is_after_gap)
                || is_other_length && (width + 1 >= FLAT_LENGTH || is_whole(top, known));
        }
        let is_sized_square = known.size.and_then(Size::sides).is_some_and(|(width, height)| width == height);
        repeats && (self.is_after_gap || !is_sized_square)
            || length != width && row.first_word().is_some() && !self.expects(row, known)
    }

    /// Whether a line that is mostly words, or a lone cell, stands where a row should.
    pub(super) fn expects(&self, row: &Row, known: Known) -> bool {
        let (width, height) = (self.width, self.rows.len());
        if self.is_empty() || self.is_after_gap || row.cells.is_empty() {
            return false;
        }
        let is_blank = |cell: &Cell| cell.sign.is_blank() || cell.sign == Sign::Empty;
        if height > 1
            && row.cells.iter().all(is_blank)
            && !self.rows.iter().flat_map(|row| &row.cells).any(is_blank)
        {
            return true;
        }
        let expected =
            self.sides(known).map_or(if self.begins_like_twelve() { 5 } else { width }, |(_, height)| height);
        let is_valid = || match &self.rows[..] {
            [list] => width + 1 >= FLAT_LENGTH || is_whole(list, known) || is_lettered(list.written()),
            rows => forms::grid(rows, known).is_ok(),
        };
        let is_full_row = row.length() == width && (height > 1 || width + 1 < FLAT_LENGTH);
        height < expected && (is_full_row || !is_valid())
    }

    /// The position that `rows` make: its own, or those beside them.
    pub(super) fn read(&self, rows: &[Row], known: Known) -> Result<Entry> {
        let refuse = |kind: ParseErrorKind| Err(kind.at(rows[0].line()));
        let is_parted = |row: &Row| row.bars.is_some_and(|bars| bars > 0);
        let is_open = |row: &Row| row.bars.is_some_and(|bars| bars + 1 < row.length());
        if self.is_too_large {
            return refuse(ParseErrorKind::TooLarge);
        }
        let entry = match rows {
            [list] if !self.is_framed => return forms::list(list, known).map(|(entry, _)| entry),
            _ if rows.iter().any(is_parted) && rows.iter().any(is_open) => {
                return refuse(Unsupported::Walls.into());
            }
            _ => forms::grid(rows, known)?,
        };
        if self.has_opening && !entry.position.board().has_holes() {
            refuse(Unsupported::Walls.into())
        } else {
            Ok(entry)
        }
    }
}
