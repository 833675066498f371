//! Rows, which may be a size, a flat list or part of a grid.

use super::{Above, Records};
use crate::Board;
use crate::text::cells::{Row, Sign, Tiles, is_lettered};
use crate::text::error::Doubt;
use crate::text::forms::{self, FLAT_LENGTH, Known};
use crate::text::found::Found;
use crate::text::labels;
use crate::text::plain::grid::{Grid, is_axis, is_whole};
use crate::text::plain::shortcut::Spelling;
use crate::text::settings::{Pairing, Settings};
use crate::text::size::Size;

impl Records {
    pub(super) fn expects(&self, row: &Row, settings: &Settings) -> bool {
        let repeats_header =
            self.heading.number.is_some_and(|(side, _)| row.numbers() == Some([side as usize]));
        let is_named = || row.cells.last().is_some_and(|last| last.text().ends_with(':'));
        !repeats_header && self.grid.expects(row, self.known(settings)) && !is_named()
    }

    pub(super) fn take_gap(&mut self, settings: &Settings) {
        if !self.grid.is_empty() {
            self.reread_with_size_row(false, settings);
        }
        let known = self.known(settings);
        let grid = &mut self.grid;
        if let [top] = &grid.rows[..] {
            let is_list = (settings.is_pipe || top.length() + 1 >= FLAT_LENGTH) && is_whole(top, known);
            grid.is_double_spaced |= !is_list;
        }
        let goes_on = !grid.is_after_gap && (grid.is_double_spaced || known.size.is_some());
        grid.is_after_gap = !grid.is_empty();
        if !goes_on {
            self.end_grid(settings);
        }
        self.above = Above::Other;
    }

    /// Takes the one row so far for a size, if it is two numbers that fit a next row of `length` cells.
    pub(super) fn take_size_row(&mut self, length: usize, settings: &Settings) {
        let [row] = &self.grid.rows[..] else { return };
        // One number after a tab or a comma looked like a row of two.
        if let Some([number]) = row.numbers().filter(|_| length > 2 && !self.grid.is_framed) {
            let line = std::mem::take(&mut self.grid).rows[0].line();
            self.end_header();
            self.heading.number = Some((number as u32, line));
            return;
        }
        let Some([first, second]) = row.numbers().filter(|sides| sides.iter().all(|&side| side > 1)) else {
            return;
        };
        let fits_board =
            |board: &Board| !board.has_holes() && [(first, second), (second, first)].contains(&board.sides());
        let fits = [first, second, first.saturating_mul(second)].contains(&length)
            && settings.board.as_ref().is_none_or(fits_board);
        let is_sized = self.heading.size.is_some()
            || length > 2 && self.heading.number.is_some_and(|(side, _)| side as usize == length);
        let is_row = self.grid.is_framed || length == 2 && settings.labels.is_some();
        if fits && !is_sized && !is_row {
            let row = std::mem::take(&mut self.grid).rows.remove(0);
            self.take_size(Size::in_either_order((first, second)), row.line());
            self.size_row = (first != second && length <= 3).then_some(row);
        }
    }

    /// Reads the rows again with the size for their top row, if that is how they make sense. Says whether it did.
    fn reread_with_size_row(&mut self, is_followed: bool, settings: &Settings) -> bool {
        let Some(top) = self.size_row.clone() else { return false };
        let rows = [&[top], &self.grid.rows[..]].concat();
        let known = self.known(settings);
        let is_position = |rows: &[Row], known| forms::grid(rows, known).is_ok();
        let unsized_height = self.grid.rows.len() + usize::from(!is_followed);
        let is_top_row = match is_position(&self.grid.rows, known) {
            true => is_followed && is_position(&rows[..unsized_height], Known { size: None, ..known }),
            false => {
                rows[1].length() == 2
                    || Tiles::of(rows.iter().flat_map(Row::written)).len()
                        == rows.iter().map(Row::length).sum::<usize>()
            }
        };
        if is_top_row {
            (self.size_row, self.heading.size, self.grid) = (None, None, Grid::default());
            let mut rows = rows.into_iter();
            rows.by_ref().take(2).for_each(|row| self.add_row(row, None, settings));
            rows.for_each(|row| self.take_row(row, settings));
        }
        is_top_row
    }

    pub(super) fn take_row(&mut self, row: Row, settings: &Settings) {
        let length = row.length();
        let is_under_drawing =
            matches!(self.above, Above::Rule(..)) && row.bars.is_none() && self.frame.is_some();
        if self.above == Above::Refused(length)
            || is_under_drawing && self.has_rows_or_result() && is_axis(&row)
        {
            return;
        }
        self.take_size_row(length, settings);
        if self.size_row.is_some() && !self.grid.is_empty() {
            let known = self.known(settings);
            let is_over = self.grid.is_complete(known) || self.grid.is_ended_by(&row, known);
            if is_over && self.reread_with_size_row(length == 2, settings) {
                return self.take_row(row, settings);
            }
        }
        if self.grid.rows.first().is_some_and(|top| top.length() >= length) && row.count(Sign::is_tile) > 0 {
            self.drop_column_names();
        }
        let (row, right) = self.grid.fit(
            row,
            self.halves.is_some() && settings.board.as_ref().is_none_or(|board| board.width() < length),
        );
        let known = self.known(settings);
        let is_flat = right.is_none() && self.is_flat_for_shape(&row, known);
        // `Row 2:` and `vec!` go on with a grid, and `goal =` does not.
        let is_named = self.front.name.as_ref().is_some_and(|name| name.role.is_some());
        if self.grid.is_empty()
            || is_flat
            || is_named
            || self.grid.is_complete(known)
            || self.grid.is_ended_by(&row, known)
        {
            self.begin(0, settings);
        } else {
            let front = std::mem::take(&mut self.front);
            // Numbers in front of its rows only count them.
            self.heading.id.take_if(|_| front.id.is_some());
            self.heading.goal = front.goal.or(self.heading.goal);
            return self.add_row(row, right, settings);
        }
        match self.above {
            // A judge ends its input with `0 0`.
            _ if self.has_result
                && settings.labels.is_none()
                && length == 2
                && row.count(Sign::is_blank) == 2 => {}
            Above::List { style, is_hasty: true } if style.length == length && is_high(&row) => {
                self.give(Err(Doubt::WideGrid.at(row.line())), &[]);
                self.above = Above::Refused(length);
            }
            _ if right.is_none() && self.is_flat_for_shape(&row, self.known(settings)) => {
                self.give_list(row, false, settings)
            }
            _ if right.is_none() && self.is_settled_flat(&row, settings) => {
                self.give_list(row, true, settings)
            }
            _ => self.add_row(row, right, settings),
        }
    }

    /// Drops a row of letters that stands above numbers, and so names their columns.
    pub(super) fn drop_column_names(&mut self) {
        if matches!(&self.grid.rows[..], [top] if is_lettered(top.written()) && top.length() < FLAT_LENGTH) {
            self.grid = Grid::default();
        }
    }

    fn has_rows_or_result(&self) -> bool {
        self.has_result || !self.grid.is_empty()
    }

    pub(super) fn add_row(&mut self, row: Row, right: Option<(Row, bool)>, settings: &Settings) {
        if let Above::Rule(_, has_opening) = self.above {
            self.grid.is_framed |= self.grid.is_empty();
            self.grid.has_opening |= has_opening && !self.grid.is_empty();
        }
        if !self.grid.is_empty() || !matches!(self.above, Above::List { .. }) {
            self.above = if row.bars.is_some() { Above::Drawing } else { Above::Other };
        }
        self.grid.push(row, right);
        let known = self.known(settings);
        // Under two numbers that may be a top row, only what follows can tell.
        let is_in_doubt = self.size_row.as_ref().is_some_and(|top| {
            self.grid.rows.last().is_some_and(|last| {
                last.length() == 2 && Tiles::of(&last.cells).repeats(&Tiles::of(&top.cells))
            })
        });
        let is_whole_with_size_row = self.size_row.is_some()
            && settings.board.as_ref().is_some_and(|board| board.height() == self.grid.rows.len() + 1)
            && forms::grid(
                &[self.size_row.as_slice(), &self.grid.rows].concat(),
                Known { size: None, ..known },
            )
            .is_ok();
        if (is_whole_with_size_row || self.grid.is_complete(known) && !is_in_doubt)
            && !self.reread_with_size_row(false, settings)
        {
            self.size_row = None;
            self.end_grid(settings);
        }
    }

    /// Whether `row` has the length of a flat list for the known shape, rather than that of a row.
    fn is_flat_for_shape(&self, row: &Row, known: Known) -> bool {
        let length = row.length();
        let board = known.settings.board.as_ref();
        let hinted = known
            .hint
            .filter(|hint| hint.with_area(length).is_some())
            .and_then(Size::sides)
            .filter(|&(_, height)| self.grid.is_empty() && height > 1);
        let Some((width, height)) = known.size.and_then(Size::sides).or(board.map(Board::sides)).or(hinted)
        else {
            return false;
        };
        let count = board.map_or(width.saturating_mul(height), Board::cell_count);
        let width = if known.size.is_some_and(|size| size.may_be_turned) { width.max(height) } else { width };
        let is_hinted_row = hinted.is_some()
            && known.size.is_none()
            && board.is_none()
            && length < FLAT_LENGTH
            && !crate::text::cells::is_complete(row.written(), known.settings);
        length > width
            && (2 * length > count.saturating_add(width) || row.cells.len() >= count)
            && !is_hinted_row
    }

    /// Whether `row` is a flat list beyond reasonable doubt, and the next line is not to be waited for.
    fn is_settled_flat(&self, row: &Row, settings: &Settings) -> bool {
        let (length, known) = (row.length(), self.known(settings));
        let is_top_of_sized_grid = self.heading.number.is_some_and(|(side, _)| side as usize == length)
            || known.size.is_some()
            || settings.board.is_some()
            || matches!(self.above, Above::Rule(..));
        let has_repeat = || Tiles::of(&row.cells).len() < row.count(|sign| sign != Sign::Hole);
        let is_wrong = || row.first_word().is_some() && !is_lettered(row.written()) || has_repeat();
        let is_near_above = known.above.is_some_and(|above| above.length.abs_diff(length) <= 2);
        length + 1 >= FLAT_LENGTH
            && settings.labels.is_none()
            && !is_top_of_sized_grid
            && (is_near_above && !is_high(row) || settings.is_pipe && (is_whole(row, known) || is_wrong()))
    }

    pub(super) fn end_grid(&mut self, settings: &Settings) {
        if !self.grid.is_empty() {
            self.reread_with_size_row(false, settings);
        }
        if self.grid.is_empty() {
            return;
        }
        self.size_row = None;
        let known = self.known(settings);
        let mut grid = std::mem::take(&mut self.grid);
        grid.settle_halves(known, self.halves.is_some());
        if grid.rows.len() == 1 && grid.beside.is_empty() && !grid.is_framed {
            return self.give_list(grid.rows.remove(0), false, settings);
        }
        let result = grid.read(&grid.rows, known);
        if grid.beside.is_empty() {
            // The shortcut takes a grid with the empty line below it, so it starts after one. A narrower top row may be a size.
            let is_plain = grid.is_after_gap
                && grid.rows[0].length() > 2
                && result.as_ref().is_ok_and(|entry| !entry.position.board().has_holes());
            let above = self.above;
            self.give_in_batch(result, &grid.rows, is_plain.then_some(Spelling::Grid), settings);
            self.above = if matches!(above, Above::Rule(..) | Above::Drawing) { above } else { Above::Other };
            return;
        }
        let right = grid.read(&grid.beside, known);
        let is_pair = (grid.has_arrow || self.halves.is_some()) && settings.pairing != Pairing::Never;
        let (first, second) =
            if is_pair && self.halves == Some(true) { (right, result) } else { (result, right) };
        if is_pair {
            let paired = first.and_then(|start| {
                labels::toward(start, &second?).map_err(|error| error.at(grid.rows[0].line()))
            });
            self.heading.name = None;
            self.give_found(Found { has_goal: true, ..Found::new(paired) }, &grid.rows);
        } else {
            self.give(first, &grid.rows);
            self.give(second, &grid.beside);
        }
        self.above = Above::Other;
    }
}

/// Whether most of a row's numbers are too high for a position of its length.
fn is_high(row: &Row) -> bool {
    2 * row.count(|sign| sign.number().is_some_and(|number| number as usize > row.length())) > row.length()
}
