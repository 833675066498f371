//! What is said of input that cannot be answered.

use serde::Serialize;
use slidebase::report::Tag;
use slidebase::{Doubt, Id, MovesError, ParseErrorKind, ReadError};

use crate::failure::{Failure, Result, Status};
use crate::output::Output;

/// The flag that settles an error, as the end of its message.
pub fn advice(kind: &ParseErrorKind) -> &'static str {
    match kind {
        ParseErrorKind::TwoReadings { doubt } => match doubt {
            Doubt::Instance | Doubt::CutShort | Doubt::Turned | Doubt::WideGrid => {
                "; give the shape with --board WxH"
            }
            Doubt::Hash => "; for the first, give --blank '#', and for the second write the blank as 0",
            Doubt::Cross => "; for the second, give --blank x",
            _ => "",
        },
        ParseErrorKind::NoSquare { found: 13 } => "; for Twelve, give --board twelve",
        ParseErrorKind::NoSquare { .. } => "; if none is missing, give the shape with --board WxH",
        ParseErrorKind::NotATile { text } if text.chars().count() == 1 => {
            "; if it is the blank, give it as --blank"
        }
        ParseErrorKind::Repeated { .. } | ParseErrorKind::RepeatedLabel { .. } => {
            "; if tiles are meant to be alike, give a --goal that repeats them too"
        }
        ParseErrorKind::NotAGoal { .. } => ", or a file that holds one",
        _ => "",
    }
}

/// Input that cannot be answered, in a form that can take the answer's place.
#[derive(Debug, Serialize)]
pub struct Rejection {
    error: String,
    /// The line at fault, or 0.
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal_move: Option<usize>,
    #[serde(skip)]
    pub status: Status,
}

impl Rejection {
    fn new(line: usize, status: Status, error: String) -> Rejection {
        Rejection { error, line, id: None, legal: None, illegal_move: None, status }
    }

    /// For a position that was read from `line` of the input `name`, and whose question is at fault.
    pub fn of_question(name: &str, line: usize, id: Option<Id>, cause: &str) -> Rejection {
        Rejection { id, ..Rejection::new(line, Status::BadInput, format!("{name}, line {line}: {cause}")) }
    }

    pub fn of_moves(error: &MovesError) -> Rejection {
        let advice = error.legal_in().map(|other| format!("; the moves are legal with --notation {other}"));
        let message = format!("{error}{}", advice.unwrap_or_default());
        Rejection {
            legal: Some(false),
            illegal_move: error.number(),
            ..Rejection::new(0, Status::BadInput, message)
        }
    }

    /// Writes it among the results if they are rows, and flushes them, to come before its message.
    pub fn write(&self, output: &mut Output) -> Result {
        output.tag(Tag::default())?;
        output.row(self)?;
        output.flush()
    }

    /// Reports it in its place, so that a stream can go on.
    pub fn skip(&self, output: &mut Output) -> Result {
        self.write(output)?;
        output.complain(self.status, &self.error);
        Ok(())
    }

    pub fn into_failure(self) -> Failure {
        Failure::Error { status: self.status, message: self.error }
    }
}

impl From<Failure> for Rejection {
    fn from(failure: Failure) -> Rejection {
        match failure {
            Failure::Error { status, message } => Rejection::new(0, status, message),
            Failure::PipeClosed => unreachable!("reading writes no results"),
        }
    }
}

pub fn unreadable(name: &str, looks_like_path: bool, error: ReadError) -> Rejection {
    let ReadError::Parse(error) = error else {
        return Rejection::new(0, Status::Failed, format!("cannot read {name}: {error}"));
    };
    let message = match looks_like_path {
        true => format!("{name} is neither a file nor a position ({})", error.cause()),
        false => format!("{name}, {error}{}", advice(error.kind())),
    };
    Rejection { id: error.id().cloned(), ..Rejection::new(error.line(), Status::BadInput, message) }
}
