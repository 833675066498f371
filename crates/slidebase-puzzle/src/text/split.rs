//! Splits text into cells, and notes the punctuation between them.

use std::cell::LazyCell;
use std::ops::Range;

use super::cells::{Cell, Row, Sign};
use super::settings::Settings;

pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '"' | '\'' | '`' | ',' | '\t' | ';' | '|' | '/')
        || OPENERS.contains(&character)
        || CLOSERS.contains(&character)
}

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];

/// The cells of a line, and how many of them precede each mark that may end a row.
#[derive(Debug, Default)]
pub(super) struct Split {
    pub(super) row: Row,
    pub(super) slashes: Vec<usize>,
    pub(super) closers: Vec<usize>,
    /// `;` and `|`, which may part cells or rows.
    pub(super) bars: Vec<usize>,
}

/// How far a spreadsheet's field has got, which tells whether the next separator ends an empty one.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    First,
    AfterSeparator,
    Filled,
}

impl Split {
    /// Splits `text` from the byte `from` on.
    pub(super) fn new(text: &str, from: usize, line: usize, settings: &Settings) -> Split {
        let cells = Vec::with_capacity(text.len().min(32) / 2 + 1);
        let mut split = Split { row: Row { reach: text.len(), ..Row::new(cells, line) }, ..Split::default() };
        let slashed = LazyCell::new(|| slashed_words(text, settings));
        let mut field = Field::First;
        let mut at = from;
        while let Some(&byte) = text.as_bytes().get(at) {
            if is_separator(byte.into()) {
                field = split.take_separator(byte, at, field);
                at += 1;
            } else {
                at = split
                    .take_number(text, at)
                    .unwrap_or_else(|| split.take_word(text, at, &slashed, settings));
                field = Field::Filled;
            }
        }
        if field == Field::AfterSeparator {
            split.push(Sign::Empty, at..at);
        }
        split
    }

    fn push(&mut self, sign: Sign, span: Range<usize>) {
        self.row.cells.push(Cell { sign, line: self.row.line, span });
    }

    /// Notes a separator that comes in `field`, and returns the field after it.
    fn take_separator(&mut self, byte: u8, at: usize, field: Field) -> Field {
        let (ends_empty_field, next) = match byte {
            b',' | b'\t' | b';' | b'|' => (field != Field::Filled, Field::AfterSeparator),
            b'/' => (field == Field::AfterSeparator, Field::First),
            b'[' | b'(' | b'{' => (false, Field::First),
            b']' | b')' | b'}' => (false, Field::Filled),
            _ => return field,
        };
        if ends_empty_field {
            self.push(Sign::Empty, at..at);
        }
        let count = self.row.cells.len();
        match byte {
            b'/' => self.slashes.push(count),
            b';' | b'|' => self.bars.push(count),
            b']' | b')' | b'}' => self.closers.push(count),
            _ => {}
        }
        next
    }

    /// Takes the token at `start` if it is plain digits, as most are, and returns where it ends.
    #[inline]
    fn take_number(&mut self, text: &str, start: usize) -> Option<usize> {
        let end = start + text.as_bytes()[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_whole_token = text.as_bytes().get(end).is_none_or(|&byte| is_separator(byte.into()));
        let number = text[start..end].parse().ok().filter(|_| is_whole_token)?;
        self.push(Sign::Number(number), start..end);
        Some(end)
    }

    /// Takes any other token, and returns where it ends.
    fn take_word(&mut self, text: &str, start: usize, slashed: &[&str], settings: &Settings) -> usize {
        let rest = &text[start..];
        let token = match slashed.iter().find(|&word| rest.starts_with(word)) {
            Some(word) => word,
            None => rest.split(is_separator).next().unwrap_or(rest),
        };
        let end = start + token.len();
        let is_tile =
            |piece: &str| (1..=3).contains(&piece.len()) && piece.bytes().all(|b| b.is_ascii_digit());
        // `2-0-3` is three cells, but `2010-08-01` and `2-3` are words.
        if token.matches('-').count() > 1 && token.split('-').all(is_tile) {
            token.split('-').for_each(|piece| self.push(Sign::of(piece, settings), start..end));
        } else {
            self.push(Sign::of(token, settings), start..end);
        }
        end
    }
}

/// A spreadsheet's words in `text` that have a `/` in them. Among letters, `N/A` is rather the end of one row
/// and the start of the next.
fn slashed_words(text: &str, settings: &Settings) -> Vec<&'static str> {
    let is_among_letters = |word: &str| {
        let is_label = settings.labels.as_ref().is_some_and(|labels| labels.spelling(&word[..1]).is_some());
        let others = text.replace(word, "");
        is_label
            || others.split(is_separator).filter(|cell| cell.starts_with(char::is_alphabetic)).count() > 1
    };
    let words = ["n/a", "N/A", "#N/A", "#DIV/0!"].into_iter().filter(|word| text.contains(word));
    words.filter(|word| word.starts_with('#') || !is_among_letters(word)).collect()
}
