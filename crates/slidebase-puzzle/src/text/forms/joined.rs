//! Rows on one line, with `/`, brackets, `;` or `|` between them.

use std::io::Read;

use super::grid;
use crate::text::Id;
use crate::text::cells::{CLOSERS, OPENERS, Row, is_separator};
use crate::text::line::{Found, Item, TextLine};
use crate::text::parser::Parser;
use crate::text::shortcut::Spelling;

pub(in crate::text) fn read(line: &TextLine, found: &mut Found) -> bool {
    by_slashes(line, found) || by_brackets(line, found) || by_bars(line, found)
}

/// They may follow an instance number, set off as in `7.` or `7)`, or by a tab.
fn by_slashes(TextLine { text, split, .. }: &TextLine, found: &mut Found) -> bool {
    if split.slashes.is_empty() {
        return false;
    }
    let mut rows = split.row.cut(&split.slashes);
    if let [first, second, ..] = &mut rows[..]
        && first.cells.len() == second.cells.len() + 1
        && let Some(number) = first.cells[0].sign.number()
        && let Some(mark) = text.get(first.cells[0].span.end - 1..)
        && (mark.starts_with('.') || mark[1..].starts_with([')', '\t']) && text.matches('\t').count() < 2)
    {
        first.cells.remove(0);
        found.push(Item::Id(Id::Number(number.into())));
    }
    found.extend((!rows.is_empty()).then_some(Item::Rows(rows)));
    true
}

/// A list of lists may go on over several lines, so each row is an item of its own.
fn by_brackets(TextLine { text, split, .. }: &TextLine, found: &mut Found) -> bool {
    let lists = if split.closers.is_empty() { Vec::new() } else { split.row.cut(&split.closers) };
    if lists.is_empty() || lists.iter().any(|list| list.length() < 2) {
        return false;
    }
    found.extend(lists.into_iter().map(Item::Row));
    let tail = text.chars().rev().take_while(|&c| is_separator(c) && !OPENERS.contains(&c));
    found.extend((tail.filter(|c| CLOSERS.contains(c)).count() > 1).then_some(Item::ListEnd));
    true
}

/// Bars may part cells instead, and in a drawing they do.
fn by_bars(TextLine { place, split, .. }: &TextLine, found: &mut Found) -> bool {
    let is_drawn = place.is_in_frame && split.row.bars.is_some();
    if split.bars.is_empty() || split.bars.len() + 2 >= split.row.length() || is_drawn {
        return false;
    }
    let rows = split.row.cut(&split.bars);
    let are_rows = rows.iter().filter(|row| row.length() > 1).count() > 1;
    found.extend(are_rows.then_some(Item::Rows(rows)));
    are_rows
}

impl<R: Read> Parser<R> {
    pub(in crate::text) fn take_rows(&mut self, rows: &[Row]) {
        let result = grid::read(rows, self.known());
        let shortcut = self.shortcut_after(&result, Spelling::Rows);
        self.give_line(result, rows);
        self.shortcut = shortcut.filter(|_| self.pairs.is_idle());
    }
}
