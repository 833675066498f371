//! The fast path for batches: a plainly written line that has the same spelling as the line above.
//!
//! It accepts only lines that the general path reads the same way, and leaves every other line to it.

use crate::text::entry::{Entry, Id};
use crate::text::settings::Settings;
use crate::{Board, Position};

/// The tiles seen must fit the bits of a `u64`.
const MAX_AREA: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::text) enum Spelling {
    /// `1 2 3/4 # 5/6 7 0`.
    Rows,
    /// `1 2 3 0` or `1,2,3,0`, without the holes.
    Flat,
    /// A flat list after its instance number.
    Numbered,
    /// Rows on lines of their own, and an empty line below them.
    Grid,
}

#[derive(Debug)]
pub(in crate::text) struct Shortcut {
    board: Board,
    spelling: Spelling,
}

impl Shortcut {
    pub(in crate::text) fn new(board: &Board, spelling: Spelling) -> Option<Shortcut> {
        // The top row of a wider grid could be a flat list.
        let is_suitable = board.area() <= MAX_AREA && (2..9).contains(&board.width()) && board.height() > 1;
        is_suitable.then(|| Shortcut { board: board.clone(), spelling })
    }

    /// Reads a text that is one position just as slidebase writes it.
    pub(in crate::text) fn read_alone(text: &str, settings: &Settings) -> Option<Position> {
        let (top, _) =
            text.split_once('/').filter(|_| text.len() < 3 * MAX_AREA && settings.has_usual_signs())?;
        let width = top.bytes().filter(|&byte| byte == b' ').count() + 1;
        let height = text.bytes().filter(|&byte| byte == b'/').count() + 1;
        let mut holes = 0u64;
        if text.contains('#') {
            let cells = (0..MAX_AREA).zip(text.split([' ', '/']));
            holes = cells.fold(0, |holes, (cell, sign)| holes | u64::from(sign == "#") << cell);
        }
        let board =
            Board::with_holes(width, height, |cell| cell < MAX_AREA && holes >> cell & 1 == 1).ok()?;
        let is_of_size = settings.size.is_none_or(|size| size.with_area(board.area()) == Some(board.sides()));
        let is_on_board = settings.board.as_ref().is_none_or(|asked| *asked == board);
        Shortcut::new(&board, Spelling::Rows).filter(|_| is_of_size && is_on_board)?.read(text.as_bytes())
    }

    /// Reads the position that `unread` begins with on `line`, if it has arrived whole, and says how many bytes it takes.
    #[inline]
    pub(super) fn read_next(&self, unread: &[u8], line: usize) -> Option<(Entry, usize)> {
        let near = &unread[..unread.len().min(4 * MAX_AREA)];
        if self.spelling == Spelling::Grid {
            let length = near.windows(2).position(|pair| pair == b"\n\n")?;
            return Some((Entry::new(self.read(&near[..length])?, line), length + 2));
        }
        let length = memchr::memchr(b'\n', near)?;
        let text = near[..length].strip_suffix(b"\r").unwrap_or(&near[..length]);
        Some((self.read_line(text, line)?, length + 1))
    }

    #[inline]
    fn read_line(&self, text: &[u8], line: usize) -> Option<Entry> {
        match self.spelling {
            Spelling::Rows | Spelling::Flat => Some(Entry::new(self.read(text)?, line)),
            Spelling::Grid => None,
            Spelling::Numbered => {
                let text = text.trim_ascii_start();
                let (digits, rest) =
                    text.split_at(text.iter().take(9).take_while(|byte| byte.is_ascii_digit()).count());
                let digits = str::from_utf8(digits).ok().filter(|digits| !digits.starts_with('0'))?;
                let instance = digits.parse().ok()?;
                let list =
                    &rest[rest.iter().position(|&byte| byte != b' ').filter(|&spaces| spaces > 0)?..];
                Some(Entry { id: Some(Id::Number(instance)), ..Entry::new(self.read(list)?, line) })
            }
        }
    }

    fn read(&self, text: &[u8]) -> Option<Position> {
        let board = &self.board;
        let row_mark = match self.spelling {
            Spelling::Rows => Some(b'/'),
            Spelling::Grid => Some(b'\n'),
            Spelling::Flat | Spelling::Numbered => None,
        };
        let digit_at = |at: usize| text.get(at).map_or(u8::MAX, |byte| byte.wrapping_sub(b'0'));
        let mut tiles = [Position::HOLE; MAX_AREA];
        let mut at = 0;
        let mut seen = 0u64;
        let mut row_end = board.width() - 1;
        for (cell, slot) in tiles[..board.area()].iter_mut().enumerate() {
            if !board.is_hole(cell) {
                let (first, second) = (digit_at(at), digit_at(at + 1));
                // Whether a tile has two digits is a coin toss, so a branch here would be mispredicted.
                // `12` is 1 + 1 * (9 * 1 + 2), and `7` is 7 + 0 * (...).
                let is_long = u16::from(second < 10);
                let tile = u16::from(first) + is_long * (9 * u16::from(first) + u16::from(second));
                if first >= 10 || usize::from(tile) >= board.cell_count() {
                    return None;
                }
                *slot = tile;
                seen |= 1 << tile;
                at += 1 + usize::from(is_long);
            } else if row_mark.is_none() {
                continue;
            } else {
                at += (text.get(at) == Some(&b'#')).then_some(1)?;
            }
            let ends_row = row_mark.is_some() && cell == row_end;
            match text.get(at) {
                Some(&byte) if ends_row && Some(byte) == row_mark => row_end += board.width(),
                Some(b' ' | b',') if !ends_row => {}
                None => {}
                _ => return None,
            }
            at += 1;
        }
        let is_whole = at > text.len() && seen.count_ones() as usize == board.cell_count();
        is_whole.then(|| Position::from_placements(board, tiles[..board.area()].iter().copied().enumerate()))
    }
}
