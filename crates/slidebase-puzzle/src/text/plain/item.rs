//! What a line holds, as far as the line alone can tell.

use super::packed;
use super::split::Split;
use crate::text::cells::{Row, Sign};
use crate::text::entry::Id;
use crate::text::error::ParseErrorKind;
use crate::text::found::Fields;
use crate::text::settings::Settings;
use crate::text::size::Size;

/// One thing on a line. Most lines hold one.
#[derive(Debug)]
pub(super) enum Item {
    /// An empty line.
    Gap,
    /// A rule of a drawing, such as `+---+` or with an opening `+   +---+`, and the column where it starts.
    Rule {
        start: usize,
        has_opening: bool,
    },
    /// A line of words, and its cells.
    Title(String, Row),
    /// A line that is all comment.
    Comment(String),
    /// The words in front of the cells that come next, and those behind them.
    Label(String),
    Remark(String),
    Id(Id),
    Size(Size),
    /// One cell, and its text: a size, a count, part of a list written downward, or a row run together.
    Lone(Row, String),
    /// A row of a grid, a flat list, or two numbers that are a size.
    Row(Row),
    /// A flat list that is a position for certain.
    List(Row),
    /// All the rows of a position.
    Rows(Vec<Row>),
    /// The brackets round cells.
    Open,
    Close,
    Fields(Box<Fields>),
    Refused(ParseErrorKind),
}

/// Where a line stands in the input.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place<'a> {
    pub(super) number: usize,
    pub(super) settings: &'a Settings,
    /// Whether the line above was part of a drawing.
    pub(super) is_in_frame: bool,
    /// Whether a list in brackets is open.
    pub(super) is_in_list: bool,
}

impl Place<'_> {
    /// The cells of `text` from the byte `from` on. What comes before is kept, so that cells know their columns.
    pub(super) fn split(self, text: &str, from: usize) -> Split {
        Split::new(text, from, self.number, self.settings)
    }

    /// Reads text that is nothing but cells: a whole position, or one row.
    pub(super) fn cells(self, text: &str, Split { row, slashes, bars }: Split) -> Item {
        let has_long_cell = row.cells.iter().any(|cell| cell.text().len() > 2);
        if let Some(mut rows) =
            has_long_cell.then(|| packed::whole(text, self.number, self.settings)).flatten()
        {
            return if rows.len() == 1 { Item::List(rows.remove(0)) } else { Item::Rows(rows) };
        }
        if !slashes.is_empty() && row.length() > 0 {
            return Item::Rows(row.cut(&slashes));
        }
        // Bars may part cells instead, and in a drawing they do.
        if !bars.is_empty() && bars.len() + 2 < row.length() && !(self.is_in_frame && row.bars.is_some()) {
            let rows = row.cut(&bars);
            if rows.iter().filter(|row| row.length() > 1).count() > 1 {
                return Item::Rows(rows);
            }
        }
        // `3,` may be a row of a 2x2 board whose other cell is the blank.
        let has_empty_neighbour = match &row.cells[..] {
            [_, last] if last.sign == Sign::Empty => true,
            [.., before, last] => before.sign == Sign::Empty && last.sign != Sign::Empty,
            _ => false,
        };
        let is_lone = row.length() == 1 && row.bars.is_none() && !has_empty_neighbour;
        if is_lone { Item::Lone(row, text.to_owned()) } else { Item::Row(row) }
    }
}
