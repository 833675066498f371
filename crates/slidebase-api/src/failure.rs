//! Why a question got no answer: a sentence for a programmer, and its facts for a page to word.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value};
use slidebase::Error;

/// The JSON of an error.
#[derive(Debug, Serialize)]
pub struct Failure {
    error: String,
    code: Code,
    /// `kind` and its facts, and the `parameter` at fault.
    #[serde(flatten)]
    facts: Map<String, Value>,
    #[serde(skip)]
    bad_table: Option<PathBuf>,
}

/// Whose fault a [`Failure`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// A parameter is missing or wrong, or the board cannot answer that question.
    BadInput,
    /// The question needs a table that is not built.
    MissingTable,
    /// The search ended without what the question needs.
    OutOfTime,
    /// A table or the machine failed.
    Internal,
}

impl Failure {
    /// A failure with no facts.
    pub fn new(code: Code, message: impl Display) -> Failure {
        Failure { error: message.to_string(), code, facts: Map::new(), bad_table: None }
    }

    pub(crate) fn in_parameter(name: &str, cause: impl Display) -> Failure {
        Failure::new(Code::BadInput, format!("{name}: {cause}")).with("parameter", name)
    }

    pub(crate) fn with(mut self, name: &str, fact: impl Into<Value>) -> Failure {
        self.facts.insert(name.to_owned(), fact.into());
        self
    }

    /// For a search that was accepted, where "unsupported" means "not in the time given".
    pub(crate) fn of_search(error: Error) -> Failure {
        match error {
            Error::Unsupported(why) => Failure::new(Code::OutOfTime, why),
            other => other.into(),
        }
    }

    /// Whose fault it is.
    pub fn code(&self) -> Code {
        self.code
    }

    /// What went wrong, in English.
    pub fn message(&self) -> &str {
        &self.error
    }

    /// The table that could not be read, if that is what went wrong.
    pub fn bad_table(&self) -> Option<&Path> {
        self.bad_table.as_deref()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match &error {
            Error::MissingTable { .. } => Failure::new(Code::MissingTable, &error),
            Error::Unfinished { .. } | Error::OutOfTime => Failure::new(Code::OutOfTime, &error),
            Error::BadTable { path, .. } => Failure {
                bad_table: Some(path.clone()),
                ..Failure::new(Code::Internal, &error).with("kind", "bad_table")
            },
            _ if error.is_bad_input() => Failure::new(Code::BadInput, &error),
            _ => Failure::new(Code::Internal, &error),
        }
    }
}
