//! Splits text into cells, and notes the punctuation between them.

use std::cell::LazyCell;

use crate::text::cells::{Cell, Row, Sign};
use crate::text::characters::is_separator;
use crate::text::settings::Settings;

/// The cells of a line, and how many of them precede each mark that may end a row.
#[derive(Debug, Default)]
pub(super) struct Split {
    pub(super) row: Row,
    pub(super) slashes: Vec<usize>,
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
    pub(super) fn new(text: &str, from: usize, line: usize, settings: &Settings) -> Split {
        let cells = Vec::with_capacity((text.len() - from).min(32) / 2 + 1);
        let mut split = Split { row: Row { reach: text.len(), ..Row::new(cells) }, ..Split::default() };
        let slashed = LazyCell::new(|| slashed_words(&text[from..], settings));
        let mut field = Field::First;
        let mut at = from;
        while let Some(&byte) = text.as_bytes().get(at) {
            if is_separator(byte.into()) {
                field = split.take_separator(byte, Cell::new(Sign::Empty, "", line, at), field);
                at += 1;
                continue;
            }
            let rest = &text[at..];
            let token =
                &rest[..rest.bytes().position(|byte| is_separator(byte.into())).unwrap_or(rest.len())];
            field = Field::Filled;
            // Most tokens are plain digits.
            if let Some(number) = token.parse().ok().filter(|_| byte != b'+') {
                split.row.cells.push(Cell::new(Sign::Number(number), token, line, at));
                at += token.len();
                continue;
            }
            let token = slashed.iter().copied().find(|word| rest.starts_with(word)).unwrap_or(token);
            let is_tile =
                |piece: &str| (1..=3).contains(&piece.len()) && piece.bytes().all(|b| b.is_ascii_digit());
            // `2-0-3` is three cells, but `2010-08-01` and `2-3` are words.
            let is_dashed = token.matches('-').count() > 1 && token.split('-').all(is_tile);
            for piece in token.split(|c| is_dashed && c == '-') {
                split.row.cells.push(Cell::new(Sign::of(piece, settings), piece, line, at));
                at += piece.len() + 1;
            }
            at -= 1;
        }
        if field == Field::AfterSeparator {
            split.row.cells.push(Cell::new(Sign::Empty, "", line, at));
        }
        split
    }

    /// Notes a separator that comes in `field`, and returns the field after it.
    #[inline]
    fn take_separator(&mut self, byte: u8, empty: Cell, field: Field) -> Field {
        let (ends_empty_field, next) = match byte {
            b',' | b'\t' | b';' | b'|' => (field != Field::Filled, Field::AfterSeparator),
            b'/' => (field == Field::AfterSeparator, Field::First),
            b'[' | b'(' | b'{' => (false, Field::First),
            b']' | b')' | b'}' => (false, Field::Filled),
            _ => return field,
        };
        if ends_empty_field {
            self.row.cells.push(empty);
        }
        match byte {
            b'/' => self.slashes.push(self.row.cells.len()),
            b';' | b'|' => self.bars.push(self.row.cells.len()),
            _ => {}
        }
        next
    }
}

/// A spreadsheet's words in `text` that have a `/` in them. Among letters, `N/A` is rather the end of one row
/// and the start of the next.
fn slashed_words(text: &str, settings: &Settings) -> Vec<&'static str> {
    let is_among_letters = |word: &str| {
        let others = text.replace(word, "");
        Sign::of(&word[..1], settings) == Sign::Label
            || others.split(is_separator).filter(|cell| cell.starts_with(char::is_alphabetic)).count() > 1
    };
    let words = ["n/a", "N/A", "#N/A", "#DIV/0!"].into_iter().filter(|word| text.contains(word));
    words.filter(|word| word.starts_with('#') || !is_among_letters(word)).collect()
}
