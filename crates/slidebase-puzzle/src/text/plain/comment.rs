//! Where a comment starts. `#` is a hole too, so that takes a look at the cells round it.

use super::item::Place;
use super::one_line::is_position;
use crate::text::cells::{Sign, is_lettered};
use crate::text::characters::is_separator;
use crate::text::names::{Role, sure_role};

/// What a spreadsheet writes for a failed formula. These are bad cells, not comments.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

pub(super) fn start(text: &str, place: Place) -> Option<usize> {
    let has_words = |from: &usize| text[*from..].contains(char::is_alphabetic);
    // A `*` after a `/` may be the blank, and a `%` after a digit is per cent.
    let slashes =
        text.find("//").or_else(|| text.find("/*").filter(|_| text.contains("*/") && !text.contains("/*/")));
    let per_cent = text.find('%').filter(|&at| !text[..at].ends_with(|c: char| c.is_ascii_digit()));
    let marked = slashes.into_iter().chain(per_cent).min().filter(has_words);
    after_hash(&text[..marked.unwrap_or(text.len())], place).or(marked)
}

/// A comment without its marks, if it is a goal written out, as `# goal: 0 1 2 3` is.
pub(super) fn written_goal<'a>(comment: &'a str, place: Place) -> Option<&'a str> {
    let text = comment.trim_start_matches(['#', '/', '%', '*', ' ']).trim_end_matches(['/', '*', ' ', ';']);
    let (name, value) = text.split_once([':', '='])?;
    let value = value.trim_matches(is_separator);
    // Bare numbers are a goal even with a slip, which is then an error.
    let are_numbers =
        || place.split(value, 0).row.count(Sign::is_tile) > 2 && !value.contains(char::is_alphabetic);
    (sure_role(name) == Some(Role::Goal) && (is_position(value, place) || are_numbers())).then_some(text)
}

/// A comment starts at the last `#` before a word.
fn after_hash(text: &str, place: Place) -> Option<usize> {
    let first = text.find('#')?;
    let tail = place.split(text, first);
    let word = tail.row.first_word().filter(|word| word.sign != Sign::Arrow)?;
    if let Some(number) = word.text().strip_prefix('#') {
        // `Puzzle #3` and `#3:` are names, and `#12/345` is cells run together.
        let is_number = number.starts_with(|c: char| c.is_ascii_digit())
            && (number.ends_with(':')
                || text[..word.start].contains(char::is_alphabetic)
                || !text.contains(' '));
        let is_failed_formula = SPREADSHEET_ERRORS.iter().any(|error| text[word.start..].starts_with(error));
        return (!is_number && !is_failed_formula).then_some(word.start);
    }
    let hash = text[..word.start].rfind('#')?;
    let row = &tail.row;
    // Between letters, `#` is a hole.
    let are_letters = is_lettered(row.written()) && (first > 0 || row.count(Sign::is_word) > 1);
    // So it is before a second position on the line, or before one word among more rows of numbers.
    let is_between_rows = text[hash..word.start].contains('/') && text[..hash].contains('/');
    let is_slip = row.count(Sign::is_word) == 1
        && place.split(text, 0).row.count(Sign::is_tile) >= 3
        && row
            .cut(&tail.slashes)
            .get(1..)
            .is_some_and(|rows| !rows.is_empty() && rows.iter().all(|row| row.cells.len() > 1));
    (!are_letters && !is_between_rows && !is_slip).then(|| text[..hash].trim_end_matches('#').len())
}
