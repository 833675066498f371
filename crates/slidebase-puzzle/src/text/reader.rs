//! A stream of positions.

use std::io::BufRead;

use super::ReadError;
use super::line::Line;
use super::lines::Lines;
use super::parser::Parser;
use crate::{Board, Position};

/// A position, and what the input says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The position.
    pub position: Position,
    /// The line of its first row, counting from 1.
    pub line: usize,
    /// Its goal, if the input carries one.
    pub goal: Option<Position>,
}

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
    lines: Lines<R>,
    line: Line,
    parser: Parser,
    fatal: Option<ReadError>,
    ended: bool,
}

impl<R: BufRead> PositionReader<R> {
    /// A reader that takes each position's shape from the way that it is written.
    pub fn new(source: R) -> PositionReader<R> {
        let lines = Lines::new(source);
        PositionReader { lines, line: Line::default(), parser: Parser::default(), fatal: None, ended: false }
    }

    /// Gives flat lists the shape of `board`, and makes a position on any other board an error.
    #[must_use]
    pub fn on_board(mut self, board: Board) -> PositionReader<R> {
        self.parser.set_board(board);
        self
    }

    fn read_line(&mut self) {
        match self.lines.next() {
            Ok(Some((number, text))) => {
                if self.parser.take_shortcut(number, text) {
                    return;
                }
                let kind = self.line.read(number, text);
                self.parser.take(kind, &self.line);
                if self.lines.is_drained() {
                    self.parser.pause();
                }
            }
            Ok(None) => {
                self.parser.finish();
                self.ended = true;
            }
            Err(error) => {
                self.parser.abort();
                (self.fatal, self.ended) = (Some(error), true);
            }
        }
    }
}

impl<R: BufRead> Iterator for PositionReader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(result) = self.parser.next_result() {
                return Some(result.map_err(ReadError::Parse));
            }
            if self.ended {
                return self.fatal.take().map(Err);
            }
            self.read_line();
        }
    }
}

impl<R: BufRead> std::iter::FusedIterator for PositionReader<R> {}
