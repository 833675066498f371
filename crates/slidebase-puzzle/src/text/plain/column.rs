//! Lines of one cell each: sizes and counts, a flat list written downward, or rows run together.

use super::packed;
use crate::text::cells::{Row, is_complete};
use crate::text::characters::is_separator;
use crate::text::settings::Settings;

/// A count and a size may stand above a position.
const MOST_HEADERS: usize = 2;

/// A line's cell and its text.
pub(super) type Lone = (Row, String);

/// What the last lines of a column are. Those above them are headers.
pub(super) enum Body {
    Nothing,
    List(Row),
    Packed(Vec<Row>),
}

fn unpacked(lines: &[Lone], settings: &Settings) -> Option<Vec<Row>> {
    let groups = lines.iter().map(|(row, text)| (row.line(), text.trim_matches(is_separator)));
    (lines.len() > 1 && groups.clone().all(|(_, text)| packed::may_be_row(text, settings)))
        .then(|| packed::rows(groups, settings))?
}

fn is_whole(rows: &[Row], settings: &Settings) -> bool {
    is_complete(rows.iter().flat_map(|row| &row.cells), settings)
}

/// Takes the rows of a usual board that the column has just completed, so that they need not wait for its end.
pub(super) fn take_complete(column: &mut Vec<Lone>, settings: &Settings) -> Option<Vec<Row>> {
    let length = |(_, text): &Lone| text.trim_matches(is_separator).len();
    let (_, height) =
        packed::shapes(settings).find(|&(width, _)| column.last().map(length) == Some(width))?;
    let start = column.len().checked_sub(height)?;
    let rows = unpacked(&column[start..], settings).filter(|rows| is_whole(rows, settings))?;
    // What is above it may be headers, and whole boards with a slip; but not the start of a long list.
    let above = column[..start].iter().rev().take_while(|lone| length(lone) == rows[0].cells.len()).count();
    (start - above <= MOST_HEADERS && above % height <= usize::from(above == start)).then(|| {
        column.truncate(start);
        rows
    })
}

/// Takes the position that a whole column ends with.
pub(super) fn take_body(column: &mut Vec<Lone>, settings: &Settings) -> Body {
    let list = |lines: &[Lone]| Row::new(lines.iter().flat_map(|(row, _)| row.written().cloned()).collect());
    let is_list = column.len() > MOST_HEADERS || settings.is_board_length(column.len()) && column.len() > 1;
    if !(is_list && is_complete(list(column).written(), settings)) {
        for headers in 0..column.len().min(MOST_HEADERS + 1) {
            let is_likely = |rows: &Vec<Row>| {
                is_whole(rows, settings) || rows.len() > 2 && rows[0].cells.len() > 2 && rows.len() <= 8
            };
            if let Some(rows) = unpacked(&column[headers..], settings).filter(is_likely) {
                column.truncate(headers);
                return Body::Packed(rows);
            }
        }
    }
    if is_list { Body::List(list(&std::mem::take(column))) } else { Body::Nothing }
}
