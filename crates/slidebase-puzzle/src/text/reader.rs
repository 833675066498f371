//! A stream of positions.

use std::io::BufRead;

use super::labels::Labels;
use super::parser::Parser;
use super::plain::plain;
use super::settings::Settings;
use super::{Entry, ReadError};
use crate::{Board, Target};

/// Reads positions in any form, in constant memory.
///
/// A position is yielded as soon as it is known to be complete, so the source may be a pipe or a terminal.
///
/// ```
/// let text = "1 2 3\n4 0 5\n\n1 2/2 0\n123456708\n";
/// let entries: Vec<_> = slidebase_puzzle::PositionReader::new(text.as_bytes()).collect();
/// assert_eq!(entries[0].as_ref().unwrap().position.to_string(), "1 2 3/4 0 5");
/// assert_eq!(entries[1].as_ref().unwrap_err().to_string(), "line 4: tile 2 appears twice, and 3 is missing");
/// assert_eq!(entries[2].as_ref().unwrap().line, 5);
/// ```
///
/// # Errors
/// A bad position yields one error in its place, and reading goes on. A binary file, a line longer than
/// 1 MiB or a failure of the source yields an error and ends the stream. So does an input with no position.
#[derive(Debug)]
pub struct PositionReader<R> {
    parser: Parser<R>,
}

impl<R: BufRead> PositionReader<R> {
    /// A reader that takes each position's shape from the way that it is written.
    pub fn new(source: R) -> PositionReader<R> {
        PositionReader { parser: Parser::new(source, Settings::default()) }
    }

    /// Gives flat lists the shape of `board`, and makes a position on any other board an error.
    #[must_use]
    pub fn on_board(mut self, board: Board) -> PositionReader<R> {
        self.parser.input.settings.board = Some(board);
        self
    }

    /// Reads positions on the board of `target` and in its labels, numbering equal tiles in reading order.
    #[must_use]
    pub fn toward(mut self, target: Target) -> PositionReader<R> {
        self.parser.input.settings.board = Some(target.board().clone());
        self.parser.input.settings.labels = (!target.is_plain()).then_some(Labels::Of(target));
        self
    }

    /// Takes `symbol` for the blank. If that leaves a tile 0, the tiles count from 0.
    #[must_use]
    pub fn with_blank(mut self, symbol: &str) -> PositionReader<R> {
        self.parser.input.settings.blank = Some(plain(symbol.trim()).into_owned());
        self
    }

    /// Takes positions in twos: a start, and then its [`Entry::goal`].
    #[must_use]
    pub fn in_pairs(mut self) -> PositionReader<R> {
        self.parser.input.settings.in_pairs = true;
        self
    }
}

impl<R: BufRead> Iterator for PositionReader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.parser.next()
    }
}

impl<R: BufRead> std::iter::FusedIterator for PositionReader<R> {}
