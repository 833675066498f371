//! What is written in a cell, and rows of cells.

use std::ops::Range;

use super::ParseErrorKind;
use super::plain::excerpt;
use super::settings::Settings;

pub(super) const BLANK_WORDS: [&str; 6] = ["*", "-1", "-1.", "-1.0", "null", "None"];

/// What is written in a cell.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sign {
    /// A tile, a size or a count. Unless the blank has a sign of its own, 0 is the blank.
    Number(u32),
    Blank,
    Hole,
    /// Nothing between two separators: a spreadsheet's blank, or mere padding.
    Empty,
    /// A letter by itself. Among numbers, `x` and `b` are the blank.
    Letter(char),
    /// A word or a letter that is on a tile of the goal.
    Label(Box<str>),
    Word(Box<str>),
}

impl Sign {
    pub(super) fn of(token: &str, settings: &Settings) -> Sign {
        let is_run_of = |signs: &str| token.chars().all(|c| signs.contains(c));
        if let Some(number) = whole_number(token) {
            return Sign::Number(number);
        }
        match token.parse::<char>() {
            _ if settings.blank.as_deref() == Some(token) => Sign::Blank,
            _ if is_run_of("_.-") => Sign::Blank,
            _ if let Some(label) = settings.labels.as_ref().and_then(|labels| labels.spelling(token)) => {
                Sign::Label(label)
            }
            _ if is_run_of("#") => Sign::Hole,
            _ if BLANK_WORDS.contains(&token) => Sign::Blank,
            Ok(letter) if letter.is_alphabetic() => Sign::Letter(letter),
            _ => Sign::Word(token.into()),
        }
    }

    pub(super) fn number(&self) -> Option<u32> {
        if let Sign::Number(number) = *self { Some(number) } else { None }
    }

    pub(super) fn is_tile(&self) -> bool {
        matches!(self, Sign::Number(1..) | Sign::Label(_))
    }

    /// Whether it is 0, or another sign of the blank.
    pub(super) fn is_blank(&self) -> bool {
        matches!(self, Sign::Number(0) | Sign::Blank | Sign::Letter('x' | 'X' | 'b' | 'B'))
    }

    pub(super) fn is_word(&self) -> bool {
        matches!(self, Sign::Word(_) | Sign::Letter(_)) && !self.is_blank()
    }

    /// Whether it is language, unlike a mistyped number.
    pub(super) fn is_prose(&self) -> bool {
        let Sign::Word(word) = self else { return self.is_word() };
        let letters = word.chars().filter(|c| c.is_alphabetic() || !c.is_ascii()).count();
        letters >= word.bytes().filter(u8::is_ascii_digit).count().max(1)
    }

    pub(super) fn not_a_tile(&self) -> ParseErrorKind {
        ParseErrorKind::NotATile { text: excerpt(&self.text()) }
    }

    /// Its usual spelling.
    pub(super) fn text(&self) -> String {
        match self {
            Sign::Number(number) => number.to_string(),
            Sign::Blank | Sign::Empty => "_".to_owned(),
            Sign::Hole => "#".to_owned(),
            Sign::Letter(letter) => letter.to_string(),
            Sign::Label(word) | Sign::Word(word) => word.to_string(),
        }
    }
}

/// `7`, and also `7.`, `7.0` and `7.0e+00` as NumPy and spreadsheets print it.
fn whole_number(token: &str) -> Option<u32> {
    let text = token.starts_with(|c: char| c.is_ascii_digit()).then(|| token.to_ascii_lowercase())?;
    // A bare `e` is more likely a slip, or hex, than an exponent.
    let is_decimal = text.replace("e+", "").bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let number: f64 = text.parse().ok().filter(|_| is_decimal)?;
    (number.fract() == 0.0 && number <= u32::MAX.into()).then_some(number as u32)
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Cell {
    pub(super) sign: Sign,
    pub(super) line: usize,
    /// Where it stands in its line.
    pub(super) span: Range<usize>,
}

/// Cells side by side: a row of a grid, or a flat list.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) cells: Vec<Cell>,
    pub(super) line: usize,
    /// The length of the line, with its trailing spaces.
    pub(super) reach: usize,
    /// If it stands between two `|`, how many more part its cells.
    pub(super) bars: Option<usize>,
    /// Whether a rule such as `+---+` is drawn above it, and one with openings such as `+   +---+`.
    pub(super) is_under_frame: bool,
    pub(super) is_under_opening: bool,
}

impl Row {
    pub(super) fn new(cells: Vec<Cell>, line: usize) -> Row {
        Row { cells, line, ..Row::default() }
    }

    /// The cells that are not empty.
    pub(super) fn written(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !matches!(cell.sign, Sign::Empty))
    }

    pub(super) fn signs(&self) -> impl Iterator<Item = &Sign> {
        self.written().map(|cell| &cell.sign)
    }

    /// How many cells have something written in them.
    pub(super) fn length(&self) -> usize {
        self.signs().count()
    }

    pub(super) fn count(&self, is_counted: impl Fn(&Sign) -> bool) -> usize {
        self.signs().filter(|sign| is_counted(sign)).count()
    }

    pub(super) fn first_word(&self) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.sign.is_word())
    }

    /// The row cut after each of `ends` cells, without the pieces in which nothing is written.
    pub(super) fn cut(&self, ends: &[usize]) -> Vec<Row> {
        let mut start = 0;
        let ends = ends.iter().copied().chain([self.cells.len()]);
        let pieces = ends.map(|end| &self.cells[std::mem::replace(&mut start, end)..end]);
        pieces.map(|piece| Row::new(piece.to_vec(), self.line)).filter(|row| row.length() > 0).collect()
    }
}
