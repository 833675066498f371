//! Why a command ends early, and the exit codes.

use std::io;

use slidebase::{Error, Refusal};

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

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let advice = match error {
            Error::OutOfTime => "; give a longer --time-limit, or --optimal",
            Error::Refused(Refusal::TooDeep { .. }) => ", or give --optimal to go on however long it takes",
            Error::Refused(Refusal::FullTableNotBuilt { .. }) => {
                "; `slidebase generate --dry-run` says what it takes with --full, or with --count-only for \
                 the histogram alone"
            }
            _ => "",
        };
        let message = format!("{error}{advice}");
        // Running out of time is the question's fault too: the others of a batch are still answered.
        match error.is_bad_input() || matches!(error, Error::OutOfTime) {
            true => Failure::bad_input(message),
            false => Failure::failed(message),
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
