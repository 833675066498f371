//! Single positions, goals and boards, as a command line gives them.

use std::str::FromStr;

use super::forms::size;
use super::goals::read_goal;
use super::lines::decode;
use super::parser::read_one;
use super::plain::{excerpt, plain, visible};
use super::settings::Settings;
use super::{ParseError, ParseErrorKind};
use crate::{Board, Goal, Position, Target};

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

    /// Reads a name that [`Goal::named`] knows, a position, or a goal with labels.
    ///
    /// # Errors
    /// If the text is none of these.
    fn from_str(text: &str) -> Result<Goal, ParseError> {
        Goal::read(text.as_bytes(), None, None)
    }
}

impl Goal {
    /// Reads a goal from a file's bytes, with the board and the sign of the blank if they are known.
    /// Of a start with its goal, it takes the goal.
    ///
    /// # Errors
    /// If the text is neither a goal's name nor one goal written out.
    pub fn read(bytes: &[u8], board: Option<&Board>, blank: Option<&str>) -> Result<Goal, ParseError> {
        let blank = blank.map(|symbol| plain(symbol.trim()).into_owned());
        let settings = Settings { board: board.cloned(), blank, ..Settings::default() };
        read_goal(&decode(bytes), &settings)
    }

    /// The goal position that names a board: the usual one for `twelve` or `WxH`, or one written out.
    ///
    /// # Errors
    /// If the text is none of these, or the board is past the limits.
    pub fn parse_board(text: &str) -> Result<Position, ParseError> {
        let target: Target = text.parse()?;
        if target.is_plain() {
            return Ok(target.goal().clone());
        }
        // A position cannot hold labels, so a doubled tile is a slip here.
        text.parse()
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

impl FromStr for Target {
    type Err = ParseError;

    /// Reads what [`Goal::parse_board`] does, or a goal with labels.
    ///
    /// # Errors
    /// If the text is none of these, or the board is past the limits.
    fn from_str(text: &str) -> Result<Target, ParseError> {
        let name = plain(visible(text).trim()).into_owned();
        let board = match size::alone(&name) {
            _ if name.eq_ignore_ascii_case("twelve") => Ok(Board::twelve()),
            Some((width, height)) if !text.contains([',', '/']) => Board::rectangle(width, height),
            _ => return written_out(text),
        };
        board.and_then(|board| Goal::Usual.target(&board)).map_err(|error| error.at(1))
    }
}

fn written_out(text: &str) -> Result<Target, ParseError> {
    match read_goal(text, &Settings::default()) {
        Ok(Goal::Position(goal)) => Ok(goal.into()),
        Ok(Goal::Labels(target)) => Ok(target),
        Err(error) if !matches!(error.kind(), ParseErrorKind::NotAGoal { .. }) => Err(error),
        _ => Err(ParseErrorKind::NotABoard { text: excerpt(text.trim()) }.at(1)),
    }
}
