//! Words that are no cells: comments, titles, and the words that close an input.

use std::io::Read;

use super::packed;
use super::pair::Role;
use crate::text::cells::{Row, Sign};
use crate::text::labels::is_lettered;
use crate::text::line::{Item, TextLine};
use crate::text::parser::{Above, Parser};
use crate::text::plain::excerpt;
use crate::text::split::{Split, is_separator};
use crate::text::{ParseError, ParseErrorKind};

/// What a spreadsheet writes for a failed formula. These are bad cells, not comments.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

pub(super) fn comment(line: &TextLine) -> Option<Vec<Item>> {
    let (before, remark) = line.text.split_at(comment_start(line.text, &line.split)?);
    if before.chars().all(|c| is_separator(c) || c == '#') {
        return Some(Role::of(remark).map(Item::Role).into_iter().collect());
    }
    // The cut is in or before the first word, so this recursion is at most two levels deep.
    Some(line.place.read(before))
}

/// A comment starts at the last `#` or `//` before the first word.
fn comment_start(text: &str, split: &Split) -> Option<usize> {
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

/// A line with at least as many words as numbers.
pub(super) fn title(line: &TextLine) -> Option<Vec<Item>> {
    let row = &line.split.row;
    // A date such as 1/2/2010 counts as one number.
    let dated = line.text.as_bytes().windows(2).filter(|pair| matches!(pair, [b'0'..=b'9', b'/'])).count();
    let numbers = row.count(Sign::is_tile).saturating_sub(dated);
    if row.count(Sign::is_prose) < numbers.max(1)
        || line.opening().starts_with("0x")
        || line.is_whole_in_labels()
    {
        return None;
    }
    let begins_with_word = row.signs().next().is_some_and(Sign::is_word);
    let title = || Item::Title(row.clone(), begins_with_word && is_sentence(line.content()));
    let role = Role::of(line.content()).map(Item::Role);
    Some(vec![role.or_else(|| packed::possible_row(line)).unwrap_or_else(title)])
}

/// What the parser remembers of titles.
#[derive(Debug, Default)]
pub(in crate::text) struct Titles {
    /// The error to give if no position follows the last title.
    pub(in crate::text) unclaimed: Option<ParseError>,
    first_word: String,
}

impl<R: Read> Parser<R> {
    pub(in crate::text) fn take_title(&mut self, row: &Row, is_sentence: bool, above: Above) {
        if is_sentence && self.has_result {
            return;
        }
        let word = row.first_word().map_or(String::new(), |cell| excerpt(&cell.sign.text()));
        let error = ParseErrorKind::NotAPosition { text: word.clone() }.at(row.line);
        // In a list of one position a line, words are a bad position, unless each position has such a title.
        if above != Above::Other && self.titles.first_word != word {
            return self.refuse_line(error);
        }
        self.titles.unclaimed.get_or_insert(error);
        self.titles.first_word = word;
    }
}
