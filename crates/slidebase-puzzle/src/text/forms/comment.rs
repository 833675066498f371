//! Comments, and the words that close an input.

use crate::text::cells::{Sign, Split, is_separator};
use crate::text::labels::is_lettered;

/// What a spreadsheet writes for a failed formula. These are bad cells, not comments.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// A comment starts at the last `#` or `//` before the first word.
pub(in crate::text) fn start(text: &str, split: &Split) -> Option<usize> {
    let word = split.row.first_word()?.span.clone();
    if let Some(offset) = text[word.clone()].find('#') {
        let is_failed_formula = SPREADSHEET_ERRORS.iter().any(|error| text[word.start..].starts_with(error));
        return (!is_failed_formula).then_some(word.start + offset);
    }
    let before = &text[..word.start];
    // Between letters, `#` is a hole.
    if is_lettered(split.row.signs()) && !before.contains("//") && split.row.count(Sign::is_word) > 1 {
        return None;
    }
    let Some(hash) = before.rfind('#') else { return before.find("//") };
    // One word among more rows of numbers is a slip in a position with holes.
    let rows = split.row.cut(&split.slashes);
    let is_slip = split.row.count(Sign::is_word) == 1
        && split.row.count(Sign::is_tile) >= 3
        && text[hash..].contains('/')
        && rows.iter().skip(1).all(|row| row.cells.len() > 1);
    (!is_slip).then(|| before[..hash].trim_end_matches('#').len())
}

/// Whether some words are a sentence, or a word such as `END`, and so no attempt at a position.
pub(in crate::text) fn is_sentence(text: &str) -> bool {
    let text = text.trim_matches(is_separator);
    let is_closing = ["end", "eof", "done", "stop"].iter().any(|word| text.eq_ignore_ascii_case(word));
    let has_words = text.split(' ').nth(1).is_some() && text.contains(char::is_lowercase);
    is_closing || text.ends_with(['.', '!']) || has_words && text.starts_with(char::is_uppercase)
}
