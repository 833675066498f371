//! In code, the board is the list in brackets or quotes, and whatever stands round it only describes it.

use std::borrow::Cow;
use std::ops::Range;

use super::item::{Item, Place};
use super::split::Split;
use crate::text::cells::{Sign, is_lettered};
use crate::text::characters::is_separator;
use crate::text::forms::id_of;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

/// What stands between two brackets, or between one and an end of the line.
struct Piece {
    range: Range<usize>,
    before: Option<char>,
    after: Option<char>,
    /// Its cells, if it is a list of them.
    list: Option<Item>,
}

/// The items of a line that has a list of cells, or that opens or closes one.
pub(super) fn read(text: &str, place: Place) -> Option<Vec<Item>> {
    let text = &*with_strings_as_lists(text, place);
    let is_bracket = |c: char| OPENERS.contains(&c) || CLOSERS.contains(&c);
    let brackets = text.match_indices(is_bracket).map(|(at, _)| at);
    let mut start = 0;
    let mut pieces = Vec::new();
    for end in text.contains(is_bracket).then_some(brackets)?.chain([text.len()]) {
        let (before, after) = (text[..start].chars().next_back(), text[end..].chars().next());
        let is_opened = before.map_or(place.is_in_list, |bracket| OPENERS.contains(&bracket));
        let is_inside = is_opened && after.is_none_or(|bracket| CLOSERS.contains(&bracket));
        let is_part = before.is_none() || after.is_none();
        let list = is_inside.then(|| list(text, start..end, is_part, place)).flatten();
        pieces.push(Piece { range: start..end, before, after, list });
        start = end + 1;
    }
    let is_blank = |piece: &Piece| text[piece.range.clone()].chars().all(is_separator);
    let opens = pieces.last().is_some_and(|last| {
        last.before.is_some_and(|c| OPENERS.contains(&c)) && (is_blank(last) || last.list.is_some())
    });
    let closes = pieces[0].after.is_some_and(|c| CLOSERS.contains(&c))
        && (is_blank(&pieces[0]) || pieces[0].list.is_some());

    // Two numbers in brackets are a size beside a longer list, and a place in a sentence.
    let is_pair = |piece: &Piece| {
        matches!(&piece.list, Some(Item::Row(row)) if row.length() == 2)
            && piece.before.is_some()
            && piece.after.is_some()
    };
    let lists = pieces.iter().filter(|piece| piece.list.is_some()).count();
    let pairs = pieces.iter().filter(|piece| is_pair(piece)).count();
    let has_words = pieces
        .iter()
        .any(|piece| piece.list.is_none() && text[piece.range.clone()].contains(char::is_alphabetic));
    let is_nested = text.contains("[[") || text.contains("((") || text.contains("{{") || text.contains("[(");
    if pairs == 1 && has_words && (lists > 1 || !is_nested && !closes && !text.trim_end().ends_with(',')) {
        pieces.iter_mut().filter(|piece| is_pair(piece)).for_each(|piece| piece.list = None);
    }
    let last_list = pieces.iter().rposition(|piece| piece.list.is_some());
    if last_list.is_none() && !opens && !closes {
        return None;
    }

    let mut items = Vec::new();
    let tail = &text[last_list.map_or(0, |last| pieces[last].range.end)..];
    if tail.contains(char::is_alphanumeric) {
        items.push(if opens && last_list.is_none() {
            Item::Label(tail.to_owned())
        } else {
            Item::Remark(tail.to_owned())
        });
    }
    let mut described_to = 0;
    for mut piece in pieces {
        let is_text = piece.list.is_none() && !is_blank(&piece);
        if let Some(list) = piece.list.take() {
            items.extend(in_front(&text[described_to..piece.range.start], place));
            described_to = piece.range.end;
            items.extend(piece.before.map(|_| Item::Open));
            items.push(list);
        } else if !is_text && piece.before.is_some_and(|bracket| OPENERS.contains(&bracket)) {
            items.push(Item::Open);
        }
        items
            .extend(piece.after.filter(|bracket| CLOSERS.contains(bracket) && !is_text).map(|_| Item::Close));
    }
    Some(items)
}

/// The cells in `range`, unless they are words. One is enough for a list that goes on over lines.
fn list(text: &str, range: Range<usize>, is_part: bool, place: Place) -> Option<Item> {
    let mut split = place.split(&text[..range.end], range.start);
    let mut content = &text[range];
    // Lisp has the name of a call inside its brackets.
    if let [head, second, _, _, _, ..] = &split.row.cells[..]
        && head.sign == Sign::Word
        && !content.contains(',')
    {
        content = &content[content.len() - (split.row.reach - second.start)..];
        split = place.split(content, 0);
    }
    let Split { row, .. } = &split;
    let words = row.count(Sign::is_word);
    let are_cells = row.length() > 0
        && (is_part || row.cells.len() > 1)
        && (2 * words <= row.count(Sign::is_tile) || is_lettered(row.written()));
    Some(place.cells(content, split))
        .filter(|item| are_cells || matches!(item, Item::List(_)) || words > 0 && is_packed(item))
}

fn is_packed(item: &Item) -> bool {
    matches!(item, Item::Rows(rows) if rows.iter().all(|row| row.first_word().is_none()))
}

/// What the text in front of a list says: its id, or its name.
fn in_front(text: &str, place: Place) -> Option<Item> {
    let row = place.split(text.trim_end_matches(|c| is_separator(c) || c == ':'), 0).row;
    match row.written().collect::<Vec<_>>()[..] {
        [number] if number.sign.number().is_some() => id_of(number).map(Item::Id),
        _ => text.contains(char::is_alphanumeric).then(|| Item::Label(text.to_owned())),
    }
}

/// `text` with brackets in place of the quotes round each string of cells.
fn with_strings_as_lists<'a>(text: &'a str, place: Place) -> Cow<'a, str> {
    let mut changed = Cow::Borrowed(text);
    let mut from = 0;
    while let Some(open) = text[from..].find(['"', '\'']).map(|at| from + at) {
        let quote = &text[open..=open];
        let Some(close) = text[open + 1..].find(quote).map(|at| open + 1 + at) else { break };
        let inside = &text[open + 1..close];
        from = if inside.contains(OPENERS) || inside.contains(CLOSERS) { open + 1 } else { close + 1 };
        let has_words = text[..open].trim_end().ends_with(['=', ':'])
            || inside.contains([' ', ',', '/'])
            || inside.len() > 8;
        if from > close
            && has_words
            && !inside.starts_with(',')
            && list(text, open + 1..close, false, place).is_some()
        {
            changed.to_mut().replace_range(open..=open, "[");
            changed.to_mut().replace_range(close..=close, "]");
        }
    }
    changed
}
