//! Single positions, goals and boards, as a command line gives them.

use std::str::FromStr;

use super::cells::Settings;
use super::forms::size;
use super::parser::read_one;
use super::plain::{excerpt, plain, visible};
use super::{ParseError, ParseErrorKind};
use crate::{Board, Goal, Position};

impl FromStr for Position {
    type Err = ParseError;

    /// Reads one position, in any form that [`PositionReader`](crate::PositionReader) reads.
    ///
    /// # Errors
    /// If the text has a bad position, none, or several.
    fn from_str(text: &str) -> Result<Position, ParseError> {
        read_one(text, &Settings::default()).map(|entry| entry.position)
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    /// Reads a name that [`Goal::named`] knows, or a position.
    ///
    /// # Errors
    /// If the text is neither.
    fn from_str(text: &str) -> Result<Goal, ParseError> {
        Goal::read(text.as_bytes(), None, None)
    }
}

impl Goal {
    /// Reads a goal from a file's bytes, with the board and the sign of the blank if they are known.
    /// Of a start with its goal, it takes the goal.
    ///
    /// # Errors
    /// If the text is neither a goal's name nor one position.
    pub fn read(bytes: &[u8], board: Option<&Board>, blank: Option<&str>) -> Result<Goal, ParseError> {
        let text = super::lines::decode(bytes);
        if let Some(goal) = Goal::named(&visible(&text)) {
            return Ok(goal);
        }
        let blank = blank.map(|symbol| plain(symbol.trim()).into_owned());
        let settings = Settings { board: board.cloned(), blank, ..Settings::default() };
        written_out(&text, &settings, |text| ParseErrorKind::NotAGoal { text }).map(Goal::Position)
    }

    /// The goal position that names a board: the usual one for `twelve` or `WxH`, or one written out.
    ///
    /// # Errors
    /// If the text is none of these, or the board is past the limits.
    pub fn parse_board(text: &str) -> Result<Position, ParseError> {
        let name = plain(visible(text).trim()).into_owned();
        let board = match size::alone(&name) {
            _ if name.eq_ignore_ascii_case("twelve") => Ok(Board::twelve()),
            Some((width, height)) if !text.contains([',', '/']) => Board::rectangle(width, height),
            _ => return written_out(text, &Settings::default(), |text| ParseErrorKind::NotABoard { text }),
        };
        board.and_then(|board| Goal::Usual.on(&board)).map_err(|error| ParseErrorKind::from(error).at(1))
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

/// A goal where a name would also do. Text with few digits was meant as a name.
fn written_out(
    text: &str,
    settings: &Settings,
    unknown: fn(String) -> ParseErrorKind,
) -> Result<Position, ParseError> {
    match read_one(text, settings) {
        Ok(entry) => Ok(entry.goal.unwrap_or(entry.position)),
        Err(_) if text.bytes().filter(u8::is_ascii_digit).count() < 3 => {
            Err(unknown(excerpt(text.trim())).at(1))
        }
        Err(error) => Err(error),
    }
}
