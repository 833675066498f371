//! What can go wrong, and which of those are the caller's input.

use std::io;
use std::path::{Path, PathBuf};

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
    /// No method here answers this question on this board; the text says why.
    #[error("{0}")]
    Unsupported(String),
    /// [`Error::Unsupported`] as a kind and its facts, from a tablebase that was asked for them.
    #[error(transparent)]
    Refused(Refusal),
    /// The table is not there, and was not built.
    #[error("the table {} is missing; build it with `{command}`", path.display())]
    #[non_exhaustive]
    MissingTable {
        /// Where it was looked for.
        path: PathBuf,
        /// The command that builds it.
        command: String,
        /// Which table it is.
        table: Box<TableFile>,
    },
    /// The file cannot be used as the table that was asked for.
    #[error("{}: {fault}; {} it with `{command}`", path.display(), fault.remedy())]
    #[non_exhaustive]
    BadTable {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: Fault,
        /// The command that rebuilds it; or, for a table of a newer kind, that removes it.
        command: String,
        /// Which table was asked for.
        table: Box<TableFile>,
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
    /// The search was stopped, or ran out of time, before it had a solution.
    #[error("the search ended before it found a solution; any needs at least {lower_bound} moves")]
    #[non_exhaustive]
    Unfinished {
        /// No solution is shorter.
        lower_bound: u32,
    },
    /// The question needs proven distances, and the search was stopped or ran out of time first.
    #[error("this needs proven distances, and the search ended before it had them")]
    OutOfTime,
}

impl Error {
    #[doc(hidden)]
    pub fn unfinished(lower_bound: u32) -> Error {
        Error::Unfinished { lower_bound }
    }

    /// Whether the question was at fault, rather than a table or the machine.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Error::Position(_) | Error::IllegalMove(_) | Error::Unsupported(_) | Error::Refused(_))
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
    fn remedy(&self) -> &'static str {
        if matches!(self, Fault::NewerKind { .. }) { "or remove" } else { "rebuild" }
    }

    pub(crate) fn inconsistent(what: impl Into<String>) -> Fault {
        Fault::Inconsistent(what.into())
    }
}
