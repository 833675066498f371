//! A name in front of a position, as in `start:`, `12:` or `board = array(`; and what NumPy puts after it.

use super::packed;
use super::pair::Role;
use crate::text::Id;
use crate::text::cells::{OPENERS, Sign};
use crate::text::line::{Found, Item, TextLine};

/// NumPy and its kin close an array with `, dtype=uint8)`.
pub(super) fn array_options(line: &TextLine, found: &mut Found) -> bool {
    let Some((array, options)) = line.text.rsplit_once("],") else { return false };
    let has_options =
        ["dtype=", "device="].iter().any(|option| options.trim_ascii_start().starts_with(option));
    if has_options {
        line.place.read(&format!("{array}])"), found);
    }
    has_options
}

pub(super) fn in_front(line: &TextLine, found: &mut Found) -> bool {
    let TextLine { text, from, place, .. } = *line;
    let after_colon = text.rfind([':', '=']).map(|colon| colon + 1);
    let searched = after_colon.unwrap_or(from);
    let bracket = text[searched..].find(OPENERS).map(|offset| searched + offset);
    let Some(start) = bracket.or(after_colon) else { return false };
    let label = text[from..after_colon.map_or(start, |after| after - 1)].trim_ascii();
    // In `int goal[3][3] = {`, the brackets belong to the declaration.
    let name = label.split_once('[').filter(|_| label.ends_with(']')).map_or(label, |(name, _)| name);
    if place.line(name, 0).split.row.count(Sign::is_tile) > 1 {
        return false;
    }
    let role = Role::of(name);
    let value = place.line(text, start);
    let row = &value.split.row;
    let fewest = if bracket.is_some() || role.is_some() { 2 } else { 4 };
    // Under `Start:`, a slip is a bad position and not more of a title.
    let words_allowed = if role.is_some() { row.count(Sign::is_tile) / 2 } else { 0 };
    let is_cells =
        (row.count(Sign::is_word) <= words_allowed || value.is_whole_in_labels()) && row.length() >= fewest;

    let mark = found.len();
    found.extend(role.map(Item::Role));
    found.extend(name.parse().ok().map(|number| Item::Id(Id::Number(number))));
    if row.length() == 0 && text.trim_ascii_end().ends_with(OPENERS) {
        found.push(Item::ListStart);
    } else if !packed::whole(&value, found) {
        if is_cells { value.read_cells(found) } else { found.truncate(mark) }
    }
    found.len() > mark
}
