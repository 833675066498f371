//! Why a command ends early, and the exit codes.

use std::io;

use slidebase::{Error, ErrorCode};

use crate::advice::worded;

/// The exit code: the highest that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answered = 0,
    NoSolution = 1,
    BadInput = 2,
    Failed = 3,
    Interrupted = 130,
}

#[derive(Debug)]
pub enum Failure {
    /// The library's error.
    Library(Error),
    /// One that only the shell can have.
    Own { status: Status, message: String },
    /// Nobody reads the results any more, which is no error.
    PipeClosed,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub fn bad_input(message: impl ToString) -> Failure {
        Failure::Own { status: Status::BadInput, message: message.to_string() }
    }

    pub fn failed(message: impl ToString) -> Failure {
        Failure::Own { status: Status::Failed, message: message.to_string() }
    }

    /// The exit code and the message; `None` if there is nothing to say.
    pub fn describe(&self) -> Option<(Status, String)> {
        match self {
            Failure::Library(error) => Some((error.into(), worded(error))),
            Failure::Own { status, message } => Some((*status, message.clone())),
            Failure::PipeClosed => None,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Library(error)
    }
}

impl From<&Error> for Status {
    fn from(error: &Error) -> Status {
        match error.code() {
            // Running out of time is the question's fault too: the others of a batch are still answered.
            ErrorCode::BadInput | ErrorCode::OutOfTime => Status::BadInput,
            ErrorCode::MissingTable | ErrorCode::Internal => Status::Failed,
        }
    }
}

/// For writing results only: errors in reading name their file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::PipeClosed,
            _ => Failure::failed(format!("cannot write the results: {error}")),
        }
    }
}
