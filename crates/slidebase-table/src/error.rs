//! What can go wrong, and which of those are the caller's input.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use slidebase_puzzle::{IllegalMove, PositionError};

use crate::{Refusal, TableFile};

/// Why a question got no answer. An unsolvable position is an answer, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The position does not fit the goal.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A move that was given cannot be made.
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    /// Text is not a position, a goal or a board.
    #[cfg(feature = "text")]
    #[error(transparent)]
    Parse(#[from] slidebase_puzzle::ParseError),
    /// Text is not a legal sequence of moves.
    #[cfg(feature = "text")]
    #[error(transparent)]
    Moves(#[from] slidebase_puzzle::MovesError),
    /// Text is not a value of an option; this says what would be.
    #[error("{0}")]
    BadValue(String),
    /// One named part of the question is at fault: an option, `position` or `moves`.
    #[error("{option}: {cause}")]
    #[non_exhaustive]
    InOption {
        /// Its name.
        option: String,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// No method answers this question on this board.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The table is not there, and was not built.
    #[error("the table {} is missing", table.path().display())]
    #[non_exhaustive]
    MissingTable {
        /// Which table it is, and where it was looked for.
        table: Box<TableFile>,
    },
    /// The file cannot be used as the table that was asked for.
    #[error("{}: {fault}", table.path().display())]
    #[non_exhaustive]
    BadTable {
        /// Which table was asked for, and its file.
        table: Box<TableFile>,
        /// What is wrong with it.
        fault: Fault,
    },
    /// Bytes that were given as a table cannot be used as one.
    #[error("the table in memory: {0}")]
    BadBytes(Fault),
    /// Too little memory or disk; the text gives what is needed and what there is.
    #[error("{0}")]
    Resources(String),
    /// A file or folder could not be read or written.
    #[error("cannot {action} {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// What was being done, as a verb.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The question needs proven distances, and the search was stopped or ran out of time first.
    #[error("this needs proven distances, and the search ended before it had them")]
    OutOfTime,
}

/// Whose fault an [`Error`] is. Every front end sorts errors in this way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    /// The question is wrong, or no method answers it on that board.
    BadInput,
    /// The question needs a table that is not built.
    MissingTable,
    /// The search ended without what the question needs.
    OutOfTime,
    /// A table or the machine failed.
    Internal,
}

impl Error {
    /// Whose fault it is.
    pub fn code(&self) -> ErrorCode {
        match self.cause() {
            Error::MissingTable { .. } => ErrorCode::MissingTable,
            Error::OutOfTime => ErrorCode::OutOfTime,
            Error::BadTable { .. } | Error::BadBytes(_) | Error::Resources(_) | Error::Io { .. } => {
                ErrorCode::Internal
            }
            _ => ErrorCode::BadInput,
        }
    }

    /// The error itself, whichever part of the question it is in.
    pub fn cause(&self) -> &Error {
        if let Error::InOption { cause, .. } = self { cause } else { self }
    }

    /// For `map_err`: names the part of the question that is at fault.
    pub fn in_option<E: Into<Error>>(option: &str) -> impl Fn(E) -> Error {
        move |cause| Error::InOption { option: option.to_owned(), cause: Box::new(cause.into()) }
    }

    /// The error for a question that lacks a part.
    pub fn missing_option(option: &str) -> Error {
        Error::in_option(option)(Refusal::Required)
    }
}

/// For `map_err`: says what was being done to which file.
pub fn io_error(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Io { action, path: path.to_owned(), cause }
}

/// What is wrong with a table's file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum Fault {
    #[error("this is not a slidebase table")]
    NotATable,
    #[error("it has format version {found}, and this program reads up to {supported}: use a newer slidebase")]
    #[non_exhaustive]
    NewerVersion { found: u32, supported: u32 },
    #[error("it is a newer kind of table (number {found}) than this program reads: use a newer slidebase")]
    #[non_exhaustive]
    NewerKind { found: u32 },
    #[error("it is a table for another board or goal: {holds}")]
    #[non_exhaustive]
    OtherBoard { holds: String },
    #[error("it is cut short: it has {actual} bytes of at least {expected}")]
    #[non_exhaustive]
    CutShort { actual: u64, expected: u64 },
    #[error("it is damaged: it has {actual} bytes instead of {expected}")]
    #[non_exhaustive]
    TooLong { actual: u64, expected: u64 },
    #[error("it is damaged: bytes {first} to {last} fail their checksum")]
    #[non_exhaustive]
    Checksum { first: u64, last: u64 },
    #[error("it is damaged: {0}")]
    Inconsistent(String),
}

impl Fault {
    pub(crate) fn inconsistent(what: impl Into<String>) -> Fault {
        Fault::Inconsistent(what.into())
    }
}
