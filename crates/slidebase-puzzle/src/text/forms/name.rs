//! A name in front of a position, as in `start:`, `12:` or `board = array(`; and what NumPy puts after it.

use super::packed;
use super::pair::Role;
use crate::text::Id;
use crate::text::cells::Sign;
use crate::text::line::{Item, TextLine};
use crate::text::split::OPENERS;

/// NumPy and its kin close an array with `, dtype=uint8)`.
pub(super) fn array_options(line: &TextLine) -> Option<Vec<Item>> {
    let (array, options) = line.text.rsplit_once("],")?;
    let options = options.trim_ascii_start();
    let has_options = options.starts_with("dtype=") || options.starts_with("device=");
    has_options.then(|| line.place.read(&format!("{array}])")))
}

pub(super) fn in_front(line: &TextLine) -> Option<Vec<Item>> {
    let TextLine { text, from, place, .. } = *line;
    let after_colon = text.rfind([':', '=']).map(|colon| colon + 1);
    let searched = after_colon.unwrap_or(from);
    let bracket = text[searched..].find(OPENERS).map(|offset| searched + offset);
    let start = bracket.or(after_colon)?;
    let label = text[from..after_colon.map_or(start, |after| after - 1)].trim_ascii();
    // In `int goal[3][3] = {`, the brackets belong to the declaration.
    let name = label.split_once('[').filter(|_| label.ends_with(']')).map_or(label, |(name, _)| name);
    if place.line(name, 0).split.row.count(Sign::is_tile) > 1 {
        return None;
    }
    let role = Role::of(name);
    let value = place.line(text, start);
    let row = &value.split.row;
    let fewest = if bracket.is_some() || role.is_some() { 2 } else { 4 };
    // Under `Start:`, a slip is a bad position and not more of a title.
    let words_allowed = if role.is_some() { row.count(Sign::is_tile) / 2 } else { 0 };
    let is_cells =
        (row.count(Sign::is_word) <= words_allowed || value.is_whole_in_labels()) && row.length() >= fewest;

    let cells = if row.length() == 0 && text.trim_ascii_end().ends_with(OPENERS) {
        vec![Item::ListStart]
    } else {
        packed::whole(&value).or_else(|| is_cells.then(|| value.read_cells()))?
    };
    let id = name.parse().ok().map(|number| Item::Id(Id::Number(number)));
    Some(role.map(Item::Role).into_iter().chain(id).chain(cells).collect())
}
