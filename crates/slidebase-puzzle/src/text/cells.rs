//! Splits text into cells, and notes the punctuation between them.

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

/// Whether `word`, a spreadsheet's `N/A`, is rather the end of one row of letters and the start of the next.
fn is_between_letters(text: &str, word: &str, settings: &Settings) -> bool {
    settings.labels.as_ref().is_some_and(|labels| labels.spelling(&word[..1]).is_some())
        || text
            .replace(word, "")
            .split(is_separator)
            .filter(|cell| cell.starts_with(char::is_alphabetic))
            .count()
            > 1
}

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
        let mut field = Field::First;
        let mut at = from;
        while let Some(&byte) = text.as_bytes().get(at) {
            if !is_separator(byte.into()) {
                at = split.take_token(text, at, settings);
                field = Field::Filled;
                continue;
            }
            let ends_empty_field = match byte {
                b'/' => field == Field::AfterSeparator,
                b',' | b'\t' | b';' | b'|' => field != Field::Filled,
                _ => false,
            };
            if ends_empty_field {
                split.push(Sign::Empty, at..at);
            }
            let count = split.row.cells.len();
            match byte {
                b'/' => split.slashes.push(count),
                b';' | b'|' => split.bars.push(count),
                b']' | b')' | b'}' => split.closers.push(count),
                _ => {}
            }
            field = match byte {
                b'/' | b'[' | b'(' | b'{' => Field::First,
                b',' | b'\t' | b';' | b'|' => Field::AfterSeparator,
                b']' | b')' | b'}' => Field::Filled,
                _ => field,
            };
            at += 1;
        }
        if field == Field::AfterSeparator {
            split.push(Sign::Empty, at..at);
        }
        split
    }

    fn push(&mut self, sign: Sign, span: Range<usize>) {
        self.row.cells.push(Cell { sign, line: self.row.line, span });
    }

    /// Returns where the token that begins at `start` ends.
    #[inline]
    fn take_token(&mut self, text: &str, start: usize, settings: &Settings) -> usize {
        const DIGITS_THAT_FIT: usize = 9;
        let bytes = text.as_bytes();
        let mut end = start;
        let mut number = 0u32;
        while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
            number = number.wrapping_mul(10).wrapping_add(u32::from(digit - b'0'));
            end += 1;
        }
        let goes_on = |at: usize| bytes.get(at).is_some_and(|&byte| !is_separator(byte.into()));
        if end - start <= DIGITS_THAT_FIT && !goes_on(end) {
            self.push(Sign::Number(number), start..end);
            return end;
        }
        while goes_on(end) {
            end += 1;
        }
        let rest = &text[start..];
        if let Some(word) = ["n/a", "N/A", "#N/A", "#DIV/0!"].iter().find(|&word| rest.starts_with(word))
            && (word.starts_with('#') || !is_between_letters(text, word, settings))
        {
            end = start + word.len();
        }
        let token = &text[start..end];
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
