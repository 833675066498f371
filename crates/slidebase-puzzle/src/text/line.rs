//! Says what one line is, as far as the line alone can tell.

use super::cells::{Cell, Cells, ends_token, filled, is_closer, is_opener, is_padding};
use super::error::quote;
use super::plain::{ESCAPE, plain_form, without_colours};

/// What a spreadsheet writes for a failed formula. These are bad cells, not comments.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Blank,
    /// A comment, or a rule between rows.
    Decoration,
    /// A rule with a corner, as in `+---+`.
    Frame,
    /// No cells, and an opening bracket at the end.
    ListStart,
    /// Closing brackets alone.
    ListEnd,
    Title,
    /// `4x3`.
    Size(usize, usize),
    /// `4x3:` and a flat list, as Simon Tatham's Fifteen has it.
    GameId(usize, usize),
    /// A flat list with nothing between its digits.
    Packed,
    /// All the rows of a position.
    Rows,
    /// Bracketed lists, each a row or a flat list; `closed` if the list that holds them ends too.
    Lists {
        closed: bool,
    },
    /// A row, a flat list or a header; `boxed` if it stands between two `|`.
    Cells {
        boxed: bool,
    },
    /// The two headings of a `.tile` file.
    StartHeading,
    GoalHeading,
}

/// One line of input. The buffers serve line after line.
#[derive(Debug, Default)]
pub(super) struct Line {
    pub(super) number: usize,
    /// The first word that is no cell, quoted for a message.
    pub(super) word: Option<String>,
    cells: Cells,
    row_ends: Vec<usize>,
    plain: String,
}

impl Line {
    pub(super) fn read(&mut self, number: usize, bytes: &[u8]) -> Kind {
        (self.number, self.word) = (number, None);
        self.row_ends.clear();
        if bytes.is_ascii() && memchr::memchr(ESCAPE as u8, bytes).is_none() {
            return self.classify(bytes);
        }
        let mut plain = std::mem::take(&mut self.plain);
        plain.clear();
        for chunk in bytes.utf8_chunks() {
            // What is not UTF-8 is most likely Latin-1.
            let latin1 = chunk.invalid().iter().map(|&byte| char::from(byte));
            plain.extend(chunk.valid().chars().chain(latin1).filter_map(plain_form));
        }
        if plain.contains(ESCAPE) {
            plain = without_colours(&plain);
        }
        let kind = self.classify(plain.as_bytes());
        self.plain = plain;
        kind
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells.all
    }

    /// The rows of a [`Kind::Rows`], or the lists of a [`Kind::Lists`].
    pub(super) fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        pieces(&self.cells.all, &self.row_ends)
    }

    fn classify(&mut self, text: &[u8]) -> Kind {
        let inside = inside_box(text);
        self.cells.split(inside.unwrap_or(text));
        if !text.iter().any(u8::is_ascii_alphanumeric) && self.cells.prose_words == 0 {
            if inside.is_some() && self.cells.all.is_empty() {
                self.cells.all.push(Cell::Empty);
            }
            if let Some(kind) = self.punctuation_kind(text, inside.is_some()) {
                return kind;
            }
        }
        let text = inside.unwrap_or(text);
        if self.cells.first_word.is_some() {
            return self.classify_with_words(text, inside.is_some());
        }
        self.classify_cells(text, inside.is_some())
    }

    /// A line with no letter or digit is a row only if it is drawn as one, or made of holes.
    fn punctuation_kind(&self, text: &[u8], boxed: bool) -> Option<Kind> {
        let cells = self.cells();
        let is_row =
            cells.contains(&Cell::Hole) && (boxed || filled(cells) > 1) && !cells.contains(&Cell::Word);
        if is_row || boxed && cells == [Cell::Empty] {
            return None;
        }
        Some(match text.iter().rfind(|&&byte| is_opener(byte) || is_closer(byte)) {
            Some(&bracket) if is_opener(bracket) => Kind::ListStart,
            Some(_) => Kind::ListEnd,
            None if text.trim_ascii().starts_with(b"+") => Kind::Frame,
            None if filled(cells) == 0 && !boxed => Kind::Blank,
            None => Kind::Decoration,
        })
    }

    fn classify_cells(&mut self, text: &[u8], boxed: bool) -> Kind {
        if self.cells.all.len() <= 4 || self.cells.all.last() == Some(&Cell::Empty) {
            if let Some(kind) = self.unpack(text) {
                return kind;
            }
            // With equal sides `4 x 4` cannot be a row, as `4 x 3` can.
            if let Some((width, height)) = size(text).filter(|(width, height)| width == height) {
                return Kind::Size(width, height);
            }
        }
        let Cells { all, slashes, closers, bars, .. } = &self.cells;
        let long_pieces = |ends| pieces(all, ends).filter(|piece| filled(piece) > 1).count();
        let (ends, kind) = if !slashes.is_empty() {
            (slashes, Kind::Rows)
        } else if !closers.is_empty() && pieces(all, closers).all(|list| filled(list) != 1) {
            let closers_at_end = text.iter().rev().take_while(|&&byte| ends_token(byte) && !is_opener(byte));
            (closers, Kind::Lists { closed: closers_at_end.filter(|&&byte| is_closer(byte)).count() > 1 })
        } else if !bars.is_empty() && long_pieces(bars) > 1 {
            (bars, Kind::Rows)
        } else {
            return Kind::Cells { boxed };
        };
        self.row_ends.extend_from_slice(ends);
        kind
    }

    fn classify_with_words(&mut self, text: &[u8], boxed: bool) -> Kind {
        if let Some(start) = comment_start(text, &self.cells) {
            let content = &text[..start];
            if content.iter().all(|&byte| ends_token(byte) || byte == b'#') {
                return Kind::Decoration;
            }
            // The cut is in or before the first word, so this recursion is at most two levels deep.
            return self.classify(content);
        }
        let starts_with = |heading: &[u8]| {
            let from_first_word = &text[text.iter().take_while(|&&byte| ends_token(byte)).count()..];
            from_first_word.get(..heading.len()).is_some_and(|start| start.eq_ignore_ascii_case(heading))
        };
        if starts_with(b"starting positions for each tile") {
            return Kind::StartHeading;
        }
        let sized = || size(text).map(|(width, height)| Kind::Size(width, height));
        if let Some(kind) = self.unpack(text).or_else(sized).or_else(|| self.classify_after_label(text)) {
            return kind;
        }
        self.cells.split(text);
        self.note_word(text);
        // A date such as 1/2/2010 counts as one number.
        let numbers = self
            .cells
            .tile_count()
            .saturating_sub(text.windows(2).filter(|pair| matches!(pair, [b'0'..=b'9', b'/'])).count());
        if starts_with(b"goal positions") {
            Kind::GoalHeading
        } else if self.cells.prose_words >= numbers.max(1) && !starts_with(b"0x") {
            Kind::Title
        } else {
            self.classify_cells(text, boxed)
        }
    }

    fn note_word(&mut self, text: &[u8]) {
        self.word = self.cells.first_word.clone().map(|word| quote(&String::from_utf8_lossy(&text[word])));
    }

    /// Reads what follows `3x3:`, `start:`, `board = array(` or JSON's `"position":`.
    fn classify_after_label(&mut self, text: &[u8]) -> Option<Kind> {
        if let Some(value) = json_position(text) {
            self.cells.split(value);
            self.note_word(value);
            return Some(self.classify_cells(value, false));
        }
        let colon = text.iter().rposition(|byte| b":=".contains(byte));
        if let Some(colon) = colon
            && let Some((width, height)) = size(&text[..colon])
            && text[colon..].iter().any(u8::is_ascii_digit)
        {
            self.cells.split(&text[colon + 1..]);
            self.note_word(&text[colon + 1..]);
            return Some(Kind::GameId(width, height));
        }
        let after_colon = colon.map(|colon| colon + 1);
        let from = after_colon.unwrap_or(0);
        let bracket = text[from..].iter().position(|&byte| is_opener(byte)).map(|offset| from + offset);
        let (label, content) = text.split_at(bracket.or(after_colon)?);
        self.cells.split(label);
        if self.cells.tile_count() > 1 {
            return None;
        }
        self.cells.split(content);
        let (count, least) = (filled(self.cells()), if bracket.is_some() { 2 } else { 4 });
        if count == 0 && content.trim_ascii().last().copied().is_some_and(is_opener) {
            return Some(Kind::ListStart);
        }
        if let Some(kind) = self.unpack(content) {
            return Some(kind);
        }
        (self.cells.first_word.is_none() && count >= least).then(|| self.classify_cells(content, false))
    }

    /// Reads `123456780`, `123/456/780` or sixteen hex digits, perhaps after an instance number.
    fn unpack(&mut self, text: &[u8]) -> Option<Kind> {
        let mut tokens =
            text.split(|&byte| byte != b'/' && ends_token(byte)).filter(|token| !token.is_empty());
        let token = match (tokens.next(), tokens.next(), tokens.next()) {
            (Some(token), None, _) => token,
            (Some(number), Some(token), None) if number.iter().all(u8::is_ascii_digit) => token,
            _ => return None,
        };
        let hex = token.strip_prefix(b"0x").or(token.strip_prefix(b"0X")).unwrap_or(token);
        let is_cell = |byte: &u8| byte.is_ascii_digit() || b"xXbB_.-*".contains(byte);
        let (digits, radix) = match token {
            _ if hex.len() == 16 && hex.iter().all(u8::is_ascii_hexdigit) => (hex, 16),
            _ if token.iter().filter(|byte| byte.is_ascii_digit()).count() < 8 => return None,
            _ if token.iter().filter(|byte| is_cell(byte)).count() != 9 => return None,
            [_, _, _, b'/', _, _, _, b'/', _, _, _] => (token, 10),
            _ if token.len() == 9 => (token, 10),
            _ => return None,
        };
        self.cells.all.clear();
        for &digit in digits {
            match digit {
                b'/' => self.row_ends.push(self.cells.all.len()),
                _ => self.cells.all.push(Cell::Number(char::from(digit).to_digit(radix).unwrap_or(0))),
            }
        }
        Some(if self.row_ends.is_empty() { Kind::Packed } else { Kind::Rows })
    }
}

/// A comment starts at the last `#` or `//` before the first word.
fn comment_start(text: &[u8], cells: &Cells) -> Option<usize> {
    let word = cells.first_word.clone()?;
    if let Some(offset) = text[word.clone()].iter().position(|&byte| byte == b'#') {
        let is_failed_formula =
            SPREADSHEET_ERRORS.iter().any(|error| text[word.start..].starts_with(error.as_bytes()));
        return (!is_failed_formula).then_some(word.start + offset);
    }
    let before = &text[..word.start];
    let Some(hash) = before.iter().rposition(|&byte| byte == b'#') else {
        return memchr::memmem::find(before, b"//");
    };
    // One word among more rows of numbers is a slip in a position with holes.
    let mut rest = Cells::default();
    rest.split(&text[hash..]);
    let words = rest.all.iter().filter(|&&cell| cell == Cell::Word).count();
    let has_rows =
        !rest.slashes.is_empty() && pieces(&rest.all, &rest.slashes).skip(1).all(|row| row.len() > 1);
    let is_slip = words == 1 && has_rows && cells.tile_count() >= 3;
    (!is_slip).then(|| before[..hash].iter().rposition(|&byte| byte != b'#').map_or(0, |last| last + 1))
}

/// `cells` cut at `ends`, without the pieces that have no cells.
fn pieces<'a>(cells: &'a [Cell], ends: &'a [usize]) -> impl Iterator<Item = &'a [Cell]> {
    let mut start = 0;
    let pieces = ends.iter().copied().chain([cells.len()]);
    let pieces = pieces.map(move |end| &cells[std::mem::replace(&mut start, end)..end]);
    pieces.filter(|piece| piece.iter().any(|&cell| cell != Cell::Empty))
}

fn inside_box(text: &[u8]) -> Option<&[u8]> {
    text.trim_ascii().strip_prefix(b"|")?.strip_suffix(b"|")
}

/// `4x3`, width first.
pub(super) fn size(text: &[u8]) -> Option<(usize, usize)> {
    let cross = text.iter().position(|byte| b"xX".contains(byte))?;
    let side = |text, is_margin: fn(u8) -> bool| {
        str::from_utf8(text).ok()?.trim_matches(|c| u8::try_from(c).is_ok_and(is_margin)).parse().ok()
    };
    let is_margin = |byte| is_padding(byte) || b",;\t".contains(&byte);
    // `0x12` is hex.
    let width = side(&text[..cross], is_margin).filter(|&width| width > 0)?;
    Some((width, side(&text[cross + 1..], is_margin)?))
}

/// The string under the key `position`, as in slidebase's own JSON.
fn json_position(text: &[u8]) -> Option<&[u8]> {
    const KEY: &[u8] = b"\"position\":";
    let value = text[memchr::memmem::find(text, KEY)? + KEY.len()..].trim_ascii().strip_prefix(b"\"")?;
    value.split(|&byte| byte == b'"').next()
}
