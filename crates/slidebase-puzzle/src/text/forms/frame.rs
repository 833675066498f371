//! The rules and bars of a drawn grid, and other lines that have no letter or digit.

use crate::text::cells::{Cell, Row, Sign};
use crate::text::line::{Item, Place, TextLine};
use crate::text::split::{CLOSERS, OPENERS};

/// The line without the `|` at each end, if it has both.
pub(in crate::text) fn without_bars<'a>(place: Place<'a>, text: &'a str) -> TextLine<'a> {
    let Some(inside) = text.trim_ascii().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')) else {
        return place.line(text, 0);
    };
    let from = text.len() - text.trim_ascii_start().len() + 1;
    let mut line = place.line(&text[..from + inside.len()], from);
    line.split.row.bars = Some(line.split.bars.len());
    line
}

pub(in crate::text) fn is_punctuation(line: &TextLine) -> bool {
    !line.text.contains(char::is_alphanumeric)
        && line.split.row.count(|sign| sign.is_prose() || sign.is_tile()) == 0
}

/// A line with no letter or digit is a row only if it is drawn as one, or made of holes.
pub(in crate::text) fn read_punctuation(mut line: TextLine) -> Vec<Item> {
    let row = &mut line.split.row;
    let is_boxed = row.bars.is_some();
    let text = line.text.trim_ascii();
    if is_boxed && row.cells.is_empty() {
        row.cells.push(Cell { sign: Sign::Empty, line: row.line, span: 0..0 });
        return vec![Item::Row(line.split.row)];
    }
    let has_holes = row.count(|sign| *sign == Sign::Hole) > 0 && row.first_word().is_none();
    let is_lone_blank = text.len() == 1 && row.count(Sign::is_blank) == 1;
    if is_lone_blank || has_holes && (is_boxed || row.length() > 1) {
        return line.read_cells();
    }
    let has_opening = text.contains("+ +") || text.contains("  ") && text.contains('-');
    let item = match text.rfind(|c| OPENERS.contains(&c) || CLOSERS.contains(&c)) {
        Some(bracket) => text[bracket..].starts_with(OPENERS).then_some(Item::ListStart),
        None if text.starts_with('+') || is_boxed && text.contains('+') => Some(Item::Frame { has_opening }),
        None => (row.length() == 0 && !is_boxed).then_some(Item::Gap),
    };
    item.into_iter().collect()
}

/// Tells each row of the rule above it.
#[derive(Debug, Default)]
pub(in crate::text) struct Frame {
    /// If the last item was a rule: whether it has an opening.
    rule: Option<bool>,
    /// Whether the last item was part of a drawing.
    pub(in crate::text) is_open: bool,
}

impl Frame {
    /// Gives the item back, unless it is a rule.
    pub(in crate::text) fn pass(&mut self, mut item: Item) -> Option<Item> {
        let above = self.rule.take();
        self.is_open = matches!(&item, Item::Frame { .. } | Item::Row(Row { bars: Some(_), .. }));
        match &mut item {
            Item::Frame { has_opening } => self.rule = Some(*has_opening),
            Item::Row(row) => {
                row.is_under_frame = above.is_some();
                row.is_under_opening = above == Some(true);
            }
            _ => {}
        }
        self.rule.is_none().then_some(item)
    }
}

/// Whether bars part some cells of a drawing and not others.
pub(super) fn has_upright_walls(rows: &[Row]) -> bool {
    let is_parted = |row: &Row| row.bars.is_some_and(|bars| bars > 0);
    let is_open = |row: &Row| row.bars.is_some_and(|bars| bars + 1 < row.length());
    rows.iter().any(is_parted) && rows.iter().any(is_open)
}

/// Whether a rule inside a drawing has an opening, as `+---+   +` has.
pub(super) fn has_level_walls(rows: &[Row]) -> bool {
    rows[1..].iter().any(|row| row.is_under_opening)
}
