//! Single positions, goals and boards, as a command line gives them.

use std::str::FromStr;

use super::error::quote;
use super::line::size;
use super::plain::plain_form;
use super::{ParseError, PositionReader, ReadError};
use crate::{Board, Goal, Position};

impl FromStr for Position {
    type Err = ParseError;

    /// Reads one position, in any form that [`PositionReader`] reads.
    ///
    /// # Errors
    /// If the text has a bad position, none, or several.
    fn from_str(text: &str) -> Result<Position, ParseError> {
        let mut entries = PositionReader::new(text.as_bytes()).map(|entry| {
            entry.map_err(|error| match error {
                ReadError::Parse(error) => error,
                ReadError::Io(error) => ParseError::new(1, error),
            })
        });
        let first = entries.next().unwrap_or_else(|| Err(ParseError::new(1, "there is no position")))?;
        match entries.next().transpose()? {
            Some(second) => Err(ParseError::new(second.line, "a second position starts here; give only one")),
            None => Ok(first.position),
        }
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    /// Reads `last`, `first`, `snail`, `usual`, `clock` (the same as `usual`), or a position.
    ///
    /// # Errors
    /// If the text is none of these.
    fn from_str(text: &str) -> Result<Goal, ParseError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "last" => Ok(Goal::Last),
            "first" => Ok(Goal::First),
            "snail" => Ok(Goal::Snail),
            "usual" | "clock" => Ok(Goal::Usual),
            _ => written_out(text, "a goal: give last, first, snail or a position").map(Goal::Position),
        }
    }
}

impl Goal {
    /// The goal position that names a board: the usual one for `twelve` or `WxH`, or one written out.
    ///
    /// # Errors
    /// If the text is none of these, or the board is past the limits.
    pub fn parse_board(text: &str) -> Result<Position, ParseError> {
        let name: String = text.trim().chars().filter_map(plain_form).collect();
        let board = match size(name.as_bytes()) {
            _ if name.eq_ignore_ascii_case("twelve") => Ok(Board::twelve()),
            Some((width, height)) if !text.contains(',') => Board::rectangle(width, height),
            _ => return written_out(text, "a board: give twelve, WxH (such as 4x3) or a goal position"),
        };
        board.and_then(|board| Goal::Usual.on(&board)).map_err(|error| ParseError::new(1, error))
    }
}

impl FromStr for Board {
    type Err = ParseError;

    /// Reads `twelve`, `WxH`, or a position for its shape.
    ///
    /// # Errors
    /// As [`Goal::parse_board`].
    fn from_str(text: &str) -> Result<Board, ParseError> {
        Ok(Goal::parse_board(text)?.board().clone())
    }
}

/// A position where a name would also do. Text with few digits was meant as a name.
fn written_out(text: &str, expected: &str) -> Result<Position, ParseError> {
    text.parse().map_err(|error| match text.bytes().filter(u8::is_ascii_digit).count() {
        0..3 => ParseError::new(1, format!("{} is not {expected}", quote(text.trim()))),
        _ => error,
    })
}
