//! What goes wrong in reading a position.

use std::io;

/// Why some text is not a position, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    line: usize,
    cause: String,
}

impl ParseError {
    pub(super) fn new(line: usize, cause: impl ToString) -> ParseError {
        ParseError { line, cause: cause.to_string() }
    }

    /// The line at fault, counting from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong, without the line. It is short, and safe to print on a terminal.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// Why a [`PositionReader`](crate::PositionReader) has no position to give.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The text is at fault.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A piece of the input as a message may show it: short, and with nothing that steers a terminal.
pub(super) fn quote(text: &str) -> String {
    const LONGEST: usize = 20;
    let printable = |c: char| if c.is_ascii_graphic() || c.is_alphanumeric() || c == ' ' { c } else { '?' };
    let shown: String = text.chars().take(LONGEST).map(printable).collect();
    let ellipsis = if text.chars().nth(LONGEST).is_some() { "..." } else { "" };
    format!("`{shown}{ellipsis}`")
}

/// `1 row`, `2 rows`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
