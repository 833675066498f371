//! Where a grid ends, when its rows are on lines of their own.

use std::io::Read;

use smallvec::SmallVec;

use crate::Board;
use crate::text::ParseErrorKind;
use crate::text::cells::{Cell, Row, Sign};
use crate::text::forms::flat::{FLAT_LENGTH, is_whole};
use crate::text::forms::grid;
use crate::text::labels::is_lettered;
use crate::text::line::Item;
use crate::text::parser::{Above, Parser};
use crate::text::shortcut::Spelling;
use crate::text::tiles::{Known, MAX_CELLS};

/// The numbers of a row, one place up: the first place is for any other sign of the blank.
pub(in crate::text) fn places(row: &Row) -> impl Iterator<Item = usize> {
    let place =
        |sign: &Sign| sign.number().map(|number| number as usize + 1).or(sign.is_blank().then_some(0));
    row.signs().filter_map(place).map(|place| place.min(MAX_CELLS + 2))
}

/// The rows of a grid so far.
#[derive(Default)]
struct Gathered {
    rows: Vec<Row>,
    width: usize,
    /// Which [`places`] the rows hold.
    is_present: SmallVec<[bool; 64]>,
}

impl Gathered {
    fn push(&mut self, row: Row) {
        for place in places(&row) {
            if place >= self.is_present.len() {
                self.is_present.resize((place + 1).max(64), false);
            }
            self.is_present[place] = true;
        }
        self.width = self.width.max(row.length());
        self.rows.push(row);
    }

    /// How many of the numbers of `row` the grid has already, and how many are fresh.
    fn repeats_and_fresh(&self, row: &Row) -> (usize, usize) {
        let repeats = places(row).filter(|&place| self.is_present.get(place) == Some(&true)).count();
        (repeats, places(row).count() - repeats)
    }

    fn begins_like_twelve(&self) -> bool {
        (2..=5).contains(&self.rows.len()) && grid::rows_like_twelve(&self.rows) == self.rows.len()
    }

    fn is_too_large(&self) -> bool {
        let is_too_wide = |row: &Row| row.cells.len() > 4 * Board::MAX_SIDE;
        self.rows.len() > Board::MAX_SIDE
            || self.rows.len() > 1
                && (self.width > Board::MAX_SIDE || self.rows.last().is_some_and(is_too_wide))
    }
}

impl<R: Read> Parser<R> {
    /// Takes the grid whose top row is `row`. If no more rows come, it is a flat list after all.
    pub(in crate::text) fn take_grid(&mut self, row: Row, above: Above) {
        let line = row.line;
        let style = above.style();
        let mut grid = self.gather(row);
        if grid.is_too_large() {
            self.give(Err(ParseErrorKind::TooLarge.at(line)), &grid.rows);
            return self.skip_rows();
        }
        if grid.rows.len() == 1 && !grid.rows[0].is_under_frame {
            return self.give_list(grid.rows.remove(0), style, false);
        }
        let result = grid::read_lines(&grid.rows, self.known_for(&grid));
        if result.is_err() && self.is_bad_line_above_grid(&grid.rows) {
            grid.rows.drain(1..).rev().for_each(|row| self.input.put_back(row.line, Item::Row(row)));
            // The header is the grid's, not the stray line's.
            let header = self.header.take();
            self.give_list(grid.rows.remove(0), style, false);
            self.header = header;
            return;
        }
        // A narrower top row may be a size, and a wider one a flat list.
        let is_plain = (3..FLAT_LENGTH).contains(&grid.width)
            && result.as_ref().is_ok_and(|entry| !entry.position.board().has_holes());
        self.give_in_batch(result, &grid.rows, is_plain.then_some(Spelling::Grid));
        // The shortcut reads each grid with the empty line below it, so it starts after one.
        if self.shortcut.is_some() && matches!(self.input.peek_arrived(0), Some(Item::Gap)) {
            self.input.next();
        } else {
            self.shortcut = None;
        }
    }

    /// Takes a grid of letters whose top row is `first`, and says whether there was one.
    pub(in crate::text) fn take_letters(&mut self, first: &Row) -> bool {
        if self.input.settings.labels.is_some()
            || !is_lettered(first.signs())
            || is_whole(first, &self.input.settings) && first.length() > FLAT_LENGTH
        {
            return false;
        }
        let mut rows = vec![first.clone()];
        let height = self.known().sides().map_or(Board::MAX_SIDE + 1, |(_, height)| height);
        while rows.len() < height
            && let Some(Item::Row(row) | Item::Title(row, _)) = self.input.peek(0)
            && row.count(|sign| sign.is_tile() || matches!(sign, Sign::Word(_))) == 0
        {
            rows.extend(self.input.next_row());
        }
        if rows.len() > 1 {
            self.give(grid::read(&rows, self.known()), &rows);
        }
        rows.len() > 1
    }

    /// Takes the rows that belong under `first`.
    fn gather(&mut self, first: Row) -> Gathered {
        let mut grid = Gathered::default();
        grid.push(first);
        let mut is_double_spaced = false;
        while !self.is_complete(&grid) && !grid.is_too_large() {
            let after_gap = matches!(self.input.peek(0), Some(Item::Gap));
            if after_gap {
                is_double_spaced |= grid.rows.len() == 1 && !self.is_settled_flat(&grid.rows[0]);
                if !is_double_spaced && self.known_for(&grid).size.is_none() {
                    break;
                }
                self.input.peek(1);
            }
            let belongs = match self.input.queued(usize::from(after_gap)) {
                Some(Item::Row(row)) => !self.is_flat_for_shape(row) && !self.ends(&grid, row, after_gap),
                Some(Item::Title(row, _) | Item::Lone(row, _)) if !after_gap => self.expects(&grid, row),
                _ => false,
            };
            if !belongs {
                break;
            }
            if after_gap {
                self.input.next();
            }
            self.input.next_row().into_iter().for_each(|row| grid.push(row));
        }
        grid
    }

    /// As [`Parser::known`], with a number above taken for the side if the rows bear that out.
    fn known_for(&self, grid: &Gathered) -> Known<'_> {
        let mut known = self.known();
        if let (Some(side), None) = (self.number_above(), known.board) {
            let is_side = grid.rows.len() > 1 && grid.rows.iter().any(|row| row.length() == side);
            known.size = (is_side && !grid.begins_like_twelve()).then_some((side, side));
        }
        known
    }

    /// Whether no further row could belong to `grid`.
    fn is_complete(&self, grid: &Gathered) -> bool {
        let known = self.known_for(grid);
        let Some((width, height)) = known.sides() else { return grid::is_twelve(&grid.rows) };
        let has_holes = known.board.is_some_and(Board::has_holes);
        grid.rows.len() == height
            && (has_holes || height == 1 || grid.rows.iter().any(|row| row.length() == width))
    }

    /// Whether `row` starts something else. Its numbers tell: a position has each of them once.
    fn ends(&self, grid: &Gathered, row: &Row, after_gap: bool) -> bool {
        let settings = &self.input.settings;
        if settings.labels.is_some() {
            return after_gap && grid.rows.len() > 1;
        }
        let (repeats, fresh) = grid.repeats_and_fresh(row);
        let width = grid.width;
        let length = row.length();
        let is_other_length = length.abs_diff(width) > 1;
        if is_other_length && length > FLAT_LENGTH && is_whole(row, settings) {
            return true;
        }
        if let [top] = &grid.rows[..] {
            return repeats > fresh && width > 3
                || after_gap && repeats > 0
                || is_other_length && (width >= FLAT_LENGTH || is_whole(top, settings));
        }
        let is_sized_square = self.known_for(grid).size.is_some_and(|(width, height)| width == height);
        let is_stray = || length != width && row.first_word().is_some() && !self.expects(grid, row);
        repeats > fresh && (after_gap || !is_sized_square) || is_stray()
    }

    /// Whether a line that is mostly words, or a lone cell, stands where a row of `grid` should.
    fn expects(&self, grid: &Gathered, row: &Row) -> bool {
        let known = self.known_for(grid);
        let width = grid.width;
        let height = grid.rows.len();
        let is_blank = |cell: &&Cell| cell.sign.is_blank() || cell.sign == Sign::Empty;
        let has_blank = || grid::cells(&grid.rows).iter().any(is_blank);
        if height > 1 && row.length() == 1 && row.signs().all(Sign::is_blank) && !has_blank() {
            return true;
        }
        let expected_height = match known.sides() {
            Some((_, height)) => height,
            None if grid.begins_like_twelve() => 5,
            None => width,
        };
        let repeats_header =
            self.number_above().is_some_and(|side| row.signs().eq([&Sign::Number(side as u32)]));
        let is_valid = || match &grid.rows[..] {
            [list] => width >= FLAT_LENGTH || is_whole(list, &self.input.settings),
            rows => grid::read_lines(rows, known).is_ok(),
        };
        let is_full_row = row.length() == width && (height > 1 || width < FLAT_LENGTH);
        height < expected_height && !repeats_header && (is_full_row || !is_valid())
    }

    /// Whether `rows`, which are no position, begin with a stray line above a whole and good grid.
    fn is_bad_line_above_grid(&mut self, rows: &[Row]) -> bool {
        let [first, second, ..] = rows else { return false };
        let height = self.known().sides().map_or(second.length(), |(_, height)| height);
        let mut rest = rows[1..].to_vec();
        while rest.len() <= height
            && let Some(Item::Row(row)) = self.input.peek_arrived(rest.len() + 1 - rows.len())
        {
            rest.push(row.clone());
        }
        first.length() != second.length()
            && (rest.len() == height || grid::is_twelve(&rest))
            && grid::read_lines(&rest, self.known()).is_ok()
    }
}
