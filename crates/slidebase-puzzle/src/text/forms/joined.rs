//! Rows on one line, with `/`, brackets, `;` or `|` between them.

use std::io::Read;

use super::grid;
use crate::text::Id;
use crate::text::cells::Row;
use crate::text::line::{Item, TextLine};
use crate::text::parser::{Above, Parser};
use crate::text::shortcut::Spelling;
use crate::text::split::{CLOSERS, OPENERS, is_separator};

/// The rows may follow an instance number, set off as in `7.` or `7)`, or by a tab.
pub(super) fn by_slashes(TextLine { text, split, .. }: &TextLine) -> Option<Vec<Item>> {
    if split.slashes.is_empty() {
        return None;
    }
    let mut rows = split.row.cut(&split.slashes);
    if let [first, second, ..] = &mut rows[..]
        && first.cells.len() == second.cells.len() + 1
        && let Some(number) = first.cells[0].sign.number()
        && let Some(mark) = text.get(first.cells[0].span.end - 1..)
        && (mark.starts_with('.') || mark[1..].starts_with([')', '\t']) && text.matches('\t').count() < 2)
    {
        first.cells.remove(0);
        return Some(vec![Item::Id(Id::Number(number.into())), Item::Rows(rows)]);
    }
    Some(if rows.is_empty() { Vec::new() } else { vec![Item::Rows(rows)] })
}

/// A list of lists may go on over several lines, so each row is an item of its own.
pub(super) fn by_brackets(TextLine { text, split, .. }: &TextLine) -> Option<Vec<Item>> {
    let lists = if split.closers.is_empty() { Vec::new() } else { split.row.cut(&split.closers) };
    if lists.is_empty() || lists.iter().any(|list| list.length() < 2) {
        return None;
    }
    let tail = text.chars().rev().take_while(|&c| is_separator(c) && !OPENERS.contains(&c));
    let closes_list = tail.filter(|c| CLOSERS.contains(c)).count() > 1;
    Some(lists.into_iter().map(Item::Row).chain(closes_list.then_some(Item::ListEnd)).collect())
}

/// Bars may part cells instead, and in a drawing they do.
pub(super) fn by_bars(TextLine { place, split, .. }: &TextLine) -> Option<Vec<Item>> {
    let is_drawn = place.is_in_frame && split.row.bars.is_some();
    if split.bars.is_empty() || split.bars.len() + 2 >= split.row.length() || is_drawn {
        return None;
    }
    let rows = split.row.cut(&split.bars);
    let are_rows = rows.iter().filter(|row| row.length() > 1).count() > 1;
    are_rows.then(|| vec![Item::Rows(rows)])
}

impl<R: Read> Parser<R> {
    pub(in crate::text) fn take_rows(&mut self, rows: &[Row]) {
        self.give_in_batch(grid::read(rows, self.known()), rows, Some(Spelling::Rows));
        self.above = Above::Position;
    }
}
