//! Single positions, goals and boards, as a command line gives them.

use std::str::FromStr;

use super::characters::{excerpt, is_separator, plain, visible};
use super::dialect::{self, InputFormat};
use super::entry::Entry;
use super::error::{ParseError, ParseErrorKind, ReadError};
use super::goals::{AskedGoal, read_goal};
use super::plain::Shortcut;
use super::reader::PositionReader;
use super::settings::Settings;
use super::size;
use super::source::{Source, decode};
use super::texts::only;
use crate::{Board, Goal, Position, PositionError};

fn read_one(bytes: &[u8], settings: Settings) -> Result<Entry, ParseError> {
    only(PositionReader::with_settings(bytes, settings).map(|result| match result {
        Ok(entry) => Ok(entry),
        Err(ReadError::Parse(error)) => Err(error),
        Err(ReadError::Io(error)) => unreachable!("a slice cannot fail: {error}"),
    }))
}

impl FromStr for Position {
    type Err = ParseError;

    /// Reads one position, in any form that [`PositionReader`](crate::PositionReader) reads.
    ///
    /// # Errors
    /// If the text has a bad position, none, or several.
    fn from_str(text: &str) -> Result<Position, ParseError> {
        let settings = Settings::default();
        Shortcut::read_alone(text, &settings)
            .map_or_else(|| Ok(read_one(text.as_bytes(), settings)?.position), Ok)
    }
}

impl AskedGoal {
    /// Reads a goal from a file's bytes, with the board and the sign of the blank if they are known.
    /// Of a start with its goal, it takes the goal.
    ///
    /// # Errors
    /// If the text is neither a goal's name nor one goal written out.
    pub fn read(bytes: &[u8], board: Option<&Board>, blank: Option<&str>) -> Result<AskedGoal, ParseError> {
        let blank = blank.map(|symbol| plain(symbol.trim()).into_owned());
        let settings = Settings { board: board.cloned(), blank, ..Settings::default() };
        if dialect::choose(&mut Source::new(bytes), None, &settings).0 == InputFormat::Text {
            return read_goal(&decode(bytes), &settings);
        }
        read_one(bytes, settings).map(|entry| AskedGoal::Written(entry.goal.unwrap_or(entry.position.into())))
    }
}

impl Goal {
    /// The goal that names a board: the usual one for `twelve`, `WxH` or a shape such as `xxx/x#x/xxx`; or
    /// one written out, with or without labels.
    ///
    /// # Errors
    /// If the text is none of these, or the board is past the limits.
    pub fn parse_board(text: &str) -> Result<Goal, ParseError> {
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

impl FromStr for Goal {
    type Err = ParseError;

    /// As [`Goal::parse_board`].
    ///
    /// # Errors
    /// If the text is none of these, or the board is past the limits.
    fn from_str(text: &str) -> Result<Goal, ParseError> {
        let name = plain(visible(text).trim()).into_owned();
        let board = match size::written(&name) {
            _ if name.eq_ignore_ascii_case("twelve") => Ok(Board::twelve()),
            Some((width, height)) if !text.contains([',', '/']) => Board::rectangle(width, height),
            _ if let Some(board) = drawn_shape(&name) => board,
            _ => return written_out(text),
        };
        board.map(|board| Goal::usual(&board)).map_err(|error| error.at(1))
    }
}

/// The board of rows that have `#` for a hole, and one and the same mark in every other cell.
fn drawn_shape(text: &str) -> Option<Result<Board, PositionError>> {
    let marks = |row: &str| row.chars().filter(|&c| !is_separator(c) && c != '\r').collect::<Vec<char>>();
    let rows: Vec<Vec<char>> = text.split(['/', '\n']).map(marks).filter(|row| !row.is_empty()).collect();
    let cells = rows.concat();
    // Under `?`, every position is solved.
    let mark = *cells.iter().find(|&&mark| mark != '#').filter(|&&mark| mark != '?')?;
    let is_shape = rows.len() > 1 && rows.iter().all(|row| row.len() == rows[0].len());
    (is_shape && cells.iter().all(|cell| [mark, '#'].contains(cell)))
        .then(|| Board::with_holes(rows[0].len(), rows.len(), |cell| cells[cell] == '#'))
}

fn written_out(text: &str) -> Result<Goal, ParseError> {
    match AskedGoal::read(text.as_bytes(), None, None) {
        Ok(AskedGoal::Written(goal)) => Ok(goal),
        Err(error) if !matches!(error.kind(), ParseErrorKind::NotAGoal { .. }) => Err(error),
        _ => Err(ParseErrorKind::NotABoard { text: excerpt(text.trim()) }.at(1)),
    }
}
