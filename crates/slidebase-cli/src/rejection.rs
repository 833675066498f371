//! Input that cannot be answered, in a form that can take the answer's place.

use serde::Serialize;
use slidebase::report::{ErrorReport, Tag};
use slidebase::{Error, ErrorCode, Id};

use crate::failure::{Failure, Result, Status};
use crate::output::Output;

#[derive(Debug, Serialize)]
pub struct Rejection {
    error: String,
    /// The line at fault, or 0.
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    code: ErrorCode,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal_move: Option<usize>,
    #[serde(skip)]
    status: Status,
}

impl Rejection {
    /// The failure itself if it is not one that a row can hold.
    pub fn of(failure: Failure) -> Result<Rejection> {
        let Some((status, error)) = failure.describe() else { return Err(failure) };
        let code = if status == Status::BadInput { ErrorCode::BadInput } else { ErrorCode::Internal };
        let plain =
            Rejection { error, line: 0, id: None, code, kind: None, legal: None, illegal_move: None, status };
        let Failure::Library(error) = &failure else { return Ok(plain) };
        let sorted = Rejection {
            code: error.code(),
            kind: ErrorReport::from(error).kind().map(str::to_owned),
            ..plain
        };
        Ok(match error.cause() {
            Error::Parse(cause) => Rejection { line: cause.line(), id: cause.id().cloned(), ..sorted },
            Error::Moves(cause) => Rejection { legal: Some(false), illegal_move: cause.number(), ..sorted },
            _ => sorted,
        })
    }

    /// For a position that was read from `line` of the input `name`, and whose question is at fault.
    pub fn at(self, name: &str, line: usize, id: Option<Id>) -> Rejection {
        Rejection { error: format!("{name}, line {line}: {}", self.error), line, id, ..self }
    }

    /// The same with other words.
    pub fn reworded(self, words: impl FnOnce(&str) -> String) -> Rejection {
        Rejection { error: words(&self.error), ..self }
    }

    /// Writes it among the results if they are rows, and on standard error. Bad input costs only its own answer;
    /// anything else ends the run.
    pub fn report(self, output: &mut Output) -> Result {
        output.tag(Tag::default())?;
        output.row(&self)?;
        output.flush()?;
        if self.status != Status::BadInput {
            return Err(Failure::Own { status: self.status, message: self.error });
        }
        output.complain(self.status, &self.error);
        Ok(())
    }
}
