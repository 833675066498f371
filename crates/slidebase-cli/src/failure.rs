//! Why a command ends early, and the exit codes.

use std::io;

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
    Error {
        status: Status,
        message: String,
    },
    /// Nobody reads the results any more, which is no error.
    PipeClosed,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub fn bad_input(message: impl ToString) -> Failure {
        Failure::Error { status: Status::BadInput, message: message.to_string() }
    }

    pub fn failed(message: impl ToString) -> Failure {
        Failure::Error { status: Status::Failed, message: message.to_string() }
    }
}

impl From<slidebase::Error> for Failure {
    fn from(error: slidebase::Error) -> Failure {
        // With more time the question would be answered, so it is the question that is out of bounds.
        if error.is_bad_input() || matches!(error, slidebase::Error::OutOfTime) {
            Failure::bad_input(error)
        } else {
            Failure::failed(error)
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
