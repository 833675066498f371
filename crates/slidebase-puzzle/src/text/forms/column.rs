//! A flat list with a cell on each line, in brackets or not.

use std::io::Read;

use crate::text::cells::{Cell, Row, Sign};
use crate::text::line::Item;
use crate::text::parser::Parser;
use crate::text::tiles::MAX_CELLS;

/// Gathers the cells after an opening bracket into one row, as they come.
#[derive(Debug, Default)]
pub(in crate::text) struct Bracketed(Option<Vec<Cell>>);

impl Bracketed {
    pub(in crate::text) fn open(&mut self) {
        self.0 = Some(Vec::new());
    }

    pub(in crate::text) fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub(in crate::text) fn has_cells(&self) -> bool {
        self.0.as_ref().is_some_and(|cells| !cells.is_empty())
    }

    /// Adds the cell of `item` if it is the next of the list, and says whether it was.
    pub(in crate::text) fn absorb(&mut self, item: &Item) -> bool {
        let (Some(cells), Item::Row(row) | Item::Lone(row, _)) = (&mut self.0, item) else { return false };
        let is_next = row.length() == 1 && cells.len() <= MAX_CELLS;
        if is_next {
            cells.extend(row.written().cloned());
        }
        is_next
    }

    /// The list with its first line, unless it has no cell.
    pub(in crate::text) fn close(&mut self) -> Option<(usize, Item)> {
        let cells = self.0.take()?;
        let line = cells.first()?.line;
        Some((line, Item::Row(Row::new(cells, line))))
    }
}

impl<R: Read> Parser<R> {
    /// Takes a list without brackets if one begins on `line`, and says whether it did.
    pub(in crate::text) fn take_column(&mut self, line: usize) -> bool {
        let length = self.column_length();
        let fills_board =
            self.input.settings.board.as_ref().is_some_and(|board| board.cell_count() == length);
        if length <= 2 && !fills_board {
            return false;
        }
        let cells = (0..length).filter_map(|_| self.input.next_row()).flat_map(|row| row.cells);
        let list = Row::new(cells.filter(|cell| cell.sign != Sign::Empty).collect(), line);
        self.give_list(list, None, false);
        if length > MAX_CELLS + 1 {
            self.skip_rows();
        }
        true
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
}
