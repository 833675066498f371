//! Splits text into cells, and notes the punctuation between them.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    /// A tile, a size, a count, or 0 for any sign of the blank.
    Number(u32),
    Hole,
    /// Nothing between two separators: a spreadsheet's blank, or mere padding.
    Empty,
    Word,
}

impl Cell {
    pub(super) const BLANK: Cell = Cell::Number(0);

    pub(super) fn number(self) -> Option<u32> {
        match self {
            Cell::Number(number) => Some(number),
            _ => None,
        }
    }

    fn of(token: &[u8]) -> Cell {
        let is_run_of = |signs: &[u8]| token.iter().all(|byte| signs.contains(byte));
        match token {
            [b'#', ..] if is_run_of(b"#") => Cell::Hole,
            b"x" | b"X" | b"b" | b"B" | b"*" | b"null" | b"None" => Cell::BLANK,
            _ if is_run_of(b"_.-") => Cell::BLANK,
            _ => whole_number(token).map_or(Cell::Word, Cell::Number),
        }
    }
}

/// `7`, and also `7.`, `7.0` and `7.0e+00` as NumPy and spreadsheets print it.
fn whole_number(token: &[u8]) -> Option<u32> {
    let text = str::from_utf8(token).ok()?.to_ascii_lowercase();
    // A bare `e` is more likely a slip, or hex, than an exponent.
    let is_decimal = text.replace("e+", "").bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let number: f64 = text.parse().ok().filter(|_| is_decimal && !text.starts_with('.'))?;
    (number.fract() == 0.0 && number <= u32::MAX.into()).then_some(number as u32)
}

/// How many of `cells` have something written in them.
pub(super) fn filled(cells: &[Cell]) -> usize {
    cells.iter().filter(|&&cell| cell != Cell::Empty).count()
}

pub(super) fn is_padding(byte: u8) -> bool {
    matches!(byte, b' ' | b'"' | b'\'' | b'`' | 0x0b | 0x0c | 0x1a)
}

pub(super) fn ends_token(byte: u8) -> bool {
    is_padding(byte)
        || matches!(byte, b',' | b'\t' | b';' | b'|' | b'/')
        || is_opener(byte)
        || is_closer(byte)
}

pub(super) fn is_opener(byte: u8) -> bool {
    matches!(byte, b'[' | b'(' | b'{')
}

pub(super) fn is_closer(byte: u8) -> bool {
    matches!(byte, b']' | b')' | b'}')
}

/// The cells of one line. The buffers serve line after line.
#[derive(Debug, Default)]
pub(super) struct Cells {
    pub(super) all: Vec<Cell>,
    /// How many cells precede each `/`.
    pub(super) slashes: Vec<usize>,
    /// How many cells precede each closing bracket.
    pub(super) closers: Vec<usize>,
    /// How many cells precede each `;` or `|`, which may part cells or rows.
    pub(super) bars: Vec<usize>,
    pub(super) first_word: Option<Range<usize>>,
    /// The words that are language, unlike a mistyped number.
    pub(super) prose_words: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Field {
    First,
    AfterSeparator,
    Filled,
}

impl Cells {
    pub(super) fn split(&mut self, text: &[u8]) {
        self.all.clear();
        self.slashes.clear();
        self.closers.clear();
        self.bars.clear();
        (self.first_word, self.prose_words) = (None, 0);
        let (mut at, mut field) = (0, Field::First);
        while let Some(&byte) = text.get(at) {
            if byte.is_ascii_digit() || !ends_token(byte) {
                at = self.take_token(text, at);
                at += usize::from(text.get(at) == Some(&b' '));
                field = Field::Filled;
            } else {
                field = self.take_punctuation(byte, field);
                at += 1;
            }
        }
        if field == Field::AfterSeparator {
            self.all.push(Cell::Empty);
        }
    }

    fn take_punctuation(&mut self, byte: u8, field: Field) -> Field {
        match byte {
            b'/' => {
                self.all.extend((field == Field::AfterSeparator).then_some(Cell::Empty));
                self.slashes.push(self.all.len());
                Field::First
            }
            b',' | b'\t' | b';' | b'|' => {
                self.all.extend((field != Field::Filled).then_some(Cell::Empty));
                self.bars.extend(matches!(byte, b';' | b'|').then_some(self.all.len()));
                Field::AfterSeparator
            }
            _ if is_closer(byte) => {
                self.closers.push(self.all.len());
                Field::Filled
            }
            _ if is_opener(byte) => Field::First,
            _ => field,
        }
    }

    /// Returns where the token that begins at `start` ends.
    #[inline]
    fn take_token(&mut self, text: &[u8], start: usize) -> usize {
        const DIGITS_THAT_FIT: usize = 9;
        let (mut end, mut number) = (start, 0u32);
        while let Some(digit @ b'0'..=b'9') = text.get(end) {
            number = number.wrapping_mul(10).wrapping_add(u32::from(digit - b'0'));
            end += 1;
        }
        if end - start <= DIGITS_THAT_FIT && text.get(end).is_none_or(|&next| ends_token(next)) {
            self.all.push(Cell::Number(number));
            return end;
        }
        // `n/a` is one word.
        let is_letter = |at: usize| text.get(at).is_some_and(u8::is_ascii_alphabetic);
        let is_in_word = |at: usize| text[at] == b'/' && is_letter(at - 1) && is_letter(at + 1);
        while end < text.len() && (!ends_token(text[end]) || is_in_word(end)) {
            end += 1;
        }
        let cell = Cell::of(&text[start..end]);
        if cell == Cell::Word {
            self.first_word.get_or_insert(start..end);
            self.prose_words += usize::from(is_prose(&text[start..end]));
        }
        self.all.push(cell);
        end
    }

    /// How many cells are numbers other than the blank.
    pub(super) fn tile_count(&self) -> usize {
        self.all.iter().filter(|cell| matches!(cell, Cell::Number(1..))).count()
    }
}

fn is_prose(word: &[u8]) -> bool {
    let letters = word.iter().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()).count();
    let digits = word.iter().filter(|byte| byte.is_ascii_digit()).count();
    letters >= digits.max(1)
}
