//! What is written in a cell, and rows of cells.

use smallvec::SmallVec;

use super::characters::excerpt;
use super::error::{ParseError, ParseErrorKind};
use super::settings::{Labels, Settings};
use super::size::{self, MAX_CELLS};
use crate::Goal;

const BLANK_WORDS: [&str; 12] =
    ["*", "-1", "-1.", "-1.0", "null", "none", "nil", "nan", "undefined", "blank", "empty", "space"];

const NUMBER_TYPES: [&str; 7] = ["u8", "i8", "u16", "i16", "u32", "i32", "usize"];

pub(super) const ARROWS: [&str; 6] = ["->", "=>", "→", "⇒", "⟶", "➡"];

/// What is written in a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    Label,
    Word,
    Arrow,
}

impl Sign {
    pub(super) fn of(token: &str, settings: &Settings) -> Sign {
        let is_run_of = |signs: &str| token.chars().all(|c| signs.contains(c));
        let is_label = || match &settings.labels {
            None => false,
            Some(Labels::Any) => !token.contains(['#', ':', '=']) && size::written(token).is_none(),
            Some(Labels::Of(goal)) => spelling(goal, token).is_some(),
        };
        match token.parse::<char>() {
            _ if let Some(number) = whole_number(token) => Sign::Number(number),
            _ if settings.blank.as_deref() == Some(token) || is_run_of("_.-") => Sign::Blank,
            _ if is_run_of("#") => Sign::Hole,
            _ if is_arrow(token) => Sign::Arrow,
            _ if is_label() => Sign::Label,
            _ if is_blank_word(token) => Sign::Blank,
            Ok(letter) if letter.is_alphabetic() => Sign::Letter(letter),
            _ => Sign::Word,
        }
    }

    pub(super) fn number(self) -> Option<u32> {
        if let Sign::Number(number) = self { Some(number) } else { None }
    }

    /// Whether it is 0, or another sign of the blank.
    pub(super) fn is_blank(self) -> bool {
        matches!(self, Sign::Number(0) | Sign::Blank | Sign::Letter('x' | 'X' | 'b' | 'B'))
    }

    pub(super) fn is_tile(self) -> bool {
        matches!(self, Sign::Number(1..) | Sign::Label)
    }

    /// Whether it has no place among numbered tiles.
    pub(super) fn is_word(self) -> bool {
        matches!(self, Sign::Word | Sign::Letter(_) | Sign::Arrow) && !self.is_blank()
    }
}

/// `->`, `==>` or `→`.
fn is_arrow(token: &str) -> bool {
    ARROWS
        .iter()
        .any(|arrow| token.strip_suffix(arrow).is_some_and(|shaft| shaft.chars().all(|c| "-=".contains(c))))
}

pub(super) fn is_blank_word(token: &str) -> bool {
    BLANK_WORDS.iter().any(|word| word.eq_ignore_ascii_case(token))
}

/// The label of `goal` that is `token`, as it stands or in the other case.
pub(super) fn spelling(goal: &Goal, token: &str) -> Option<String> {
    let cases = [str::to_owned, str::to_uppercase, str::to_lowercase];
    cases.into_iter().map(|case| case(token)).find(|label| goal.class_named(label).is_some())
}

/// `7`, and also `7.`, `7.0` and `7.0e+00` as NumPy and spreadsheets print it, and `7u8` as Rust has it.
pub(super) fn whole_number(token: &str) -> Option<u32> {
    let text = token.starts_with(|c: char| c.is_ascii_digit()).then(|| token.to_ascii_lowercase())?;
    let text = NUMBER_TYPES.iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(&text);
    // A bare `e` is more likely a slip, or hex, than an exponent.
    let is_decimal = text.replace("e+", "").bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let number: f64 = text.parse().ok().filter(|_| is_decimal)?;
    (number.fract() == 0.0 && number <= u32::MAX.into()).then_some(number as u32)
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub(super) sign: Sign,
    pub(super) line: usize,
    /// Where it starts in its line.
    pub(super) start: usize,
    text: SmallVec<[u8; 16]>,
}

impl Cell {
    #[inline]
    pub(super) fn new(sign: Sign, text: &str, line: usize, start: usize) -> Cell {
        Cell { sign, line, start, text: SmallVec::from_slice(text.as_bytes()) }
    }

    pub(super) fn text(&self) -> &str {
        str::from_utf8(&self.text).expect("it was made of a string")
    }

    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it is language, unlike a mistyped number.
    pub(super) fn is_prose(&self) -> bool {
        let count = |is_counted: fn(char) -> bool| self.text().chars().filter(|&c| is_counted(c)).count();
        self.sign.is_word()
            && self.sign != Sign::Arrow
            && count(|c| c.is_alphabetic() || !c.is_ascii()) >= count(|c| c.is_ascii_digit()).max(1)
    }

    pub(super) fn not_a_tile(&self) -> ParseError {
        ParseErrorKind::NotATile { text: excerpt(self.text()) }.at(self.line)
    }
}

/// The cells that are not empty.
pub(super) fn written(cells: &[Cell]) -> impl DoubleEndedIterator<Item = &Cell> + Clone {
    cells.iter().filter(|cell| cell.sign != Sign::Empty)
}

/// Whether there are letters, and no tile numbers or longer words.
pub(super) fn is_lettered<'a>(cells: impl Iterator<Item = &'a Cell>) -> bool {
    let mut letters = 0;
    for cell in cells {
        match cell.sign {
            Sign::Number(1..) | Sign::Label | Sign::Word | Sign::Arrow => return false,
            // An `x` or a `b` alone is the blank.
            Sign::Letter(_) => letters += if cell.sign.is_blank() { 1 } else { 2 },
            _ => {}
        }
    }
    letters > 1
}

/// Whether `cells` hold each tile of some board once.
pub(super) fn is_complete<'a>(cells: impl Iterator<Item = &'a Cell> + Clone, settings: &Settings) -> bool {
    let cells = cells.filter(|cell| !matches!(cell.sign, Sign::Empty | Sign::Hole));
    let count = cells.clone().count();
    if settings.labels.is_some() {
        return settings.is_board_length(count) && cells.clone().all(|cell| !cell.sign.is_word());
    }
    if is_lettered(cells.clone()) {
        let blanks = cells.clone().filter(|cell| !matches!(cell.sign, Sign::Letter(_))).count();
        return count > 3 && blanks == 1 && Tiles::of(cells).len() == count;
    }
    let has_blank = cells.clone().any(|cell| cell.sign.is_blank());
    let limit = count + usize::from(!has_blank);
    let is_in_range = |cell: &Cell| !cell.sign.is_word() && cell.sign.number().unwrap_or(0) < limit as u32;
    count > 1 && cells.clone().all(is_in_range) && Tiles::of(cells).len() == count
}

/// The set of numbers, letters and blanks among some cells.
#[derive(Debug, Default)]
pub(super) struct Tiles(SmallVec<[u64; 4]>);

impl Tiles {
    pub(super) fn of<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Tiles {
        let mut tiles = Tiles::default();
        tiles.extend(cells);
        tiles
    }

    pub(super) fn extend<'a>(&mut self, cells: impl IntoIterator<Item = &'a Cell>) {
        for cell in cells {
            // Numbers take the even bits, and the other signs the odd ones.
            let bit = match cell.sign {
                Sign::Number(number) => 2 * (number as usize % (2 * MAX_CELLS)),
                Sign::Letter(letter) => 2 * (letter as usize % MAX_CELLS) + 1,
                Sign::Blank => 1,
                _ => continue,
            };
            if self.0.len() <= bit / 64 {
                self.0.resize(bit / 64 + 1, 0);
            }
            self.0[bit / 64] |= 1 << (bit % 64);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether more than half of the smaller set is in the other. Two rows of one position share no tile, or
    /// one by a slip.
    pub(super) fn repeats(&self, other: &Tiles) -> bool {
        let shared: u32 =
            self.0.iter().zip(&other.0).map(|(ours, theirs)| (ours & theirs).count_ones()).sum();
        2 * shared as usize > self.len().min(other.len())
    }
}

/// Cells side by side: a row of a grid, or a flat list.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) cells: Vec<Cell>,
    /// If it stands between two `|`, how many more part its cells. An empty cell at its end is then no padding.
    pub(super) bars: Option<usize>,
    /// The length of its line, with any spaces at the end.
    pub(super) reach: usize,
}

impl Row {
    pub(super) fn new(cells: Vec<Cell>) -> Row {
        Row { cells, ..Row::default() }
    }

    pub(super) fn line(&self) -> usize {
        self.cells.first().map_or(1, |cell| cell.line)
    }

    pub(super) fn written(&self) -> impl DoubleEndedIterator<Item = &Cell> + Clone {
        written(&self.cells)
    }

    pub(super) fn count(&self, is_counted: impl Fn(Sign) -> bool) -> usize {
        self.written().filter(|cell| is_counted(cell.sign)).count()
    }

    pub(super) fn first_word(&self) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.sign.is_word())
    }

    /// Its numbers, if it has `N` and nothing else.
    pub(super) fn numbers<const N: usize>(&self) -> Option<[usize; N]> {
        let numbers = self.written().take(N + 1).map(|cell| Some(cell.sign.number()? as usize));
        numbers.collect::<Option<SmallVec<[usize; 5]>>>()?[..].try_into().ok()
    }

    /// The row cut after each of `ends` cells, without the pieces in which nothing is written.
    pub(super) fn cut(&self, ends: &[usize]) -> Vec<Row> {
        let mut start = 0;
        let ends = ends.iter().copied().chain([self.cells.len()]);
        let pieces = ends.map(|end| &self.cells[std::mem::replace(&mut start, end)..end]);
        pieces.map(|piece| Row::new(piece.to_vec())).filter(|row| row.length() > 0).collect()
    }

    /// How many cells have something written in them.
    pub(super) fn length(&self) -> usize {
        self.written().count()
    }
}
