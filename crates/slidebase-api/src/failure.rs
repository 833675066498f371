//! Why a question got no answer: a sentence for a programmer, and its facts for a page to word.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value};
use slidebase::{Error, MovesError, ParseError};

/// The JSON of an error.
#[derive(Clone, Debug, Serialize)]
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

    pub(crate) fn unreadable(name: &str, cause: &ParseError) -> Failure {
        Failure::in_parameter(name, cause).with_facts(cause.kind()).with("line", cause.line())
    }

    pub(crate) fn bad_moves(cause: &MovesError) -> Failure {
        Failure::in_parameter("moves", cause)
            .with_facts(cause.kind())
            .with("move", cause.number())
            .with("legal", false)
            .with("illegal_move", cause.number())
            .with("legal_in", cause.legal_in().map(|notation| notation.to_string()))
    }

    pub(crate) fn with(mut self, name: &str, fact: impl Into<Value>) -> Failure {
        self.facts.insert(name.to_owned(), fact.into());
        self
    }

    /// Adds the fields of a value that serialises as a `kind` and its facts.
    pub(crate) fn with_facts(mut self, facts: &impl Serialize) -> Failure {
        if let Ok(Value::Object(facts)) = serde_json::to_value(facts) {
            self.facts.extend(facts);
        }
        self
    }

    pub(crate) fn kind(&self) -> Option<&str> {
        self.facts.get("kind")?.as_str()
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
            Error::BadBytes(_) => Failure::new(Code::Internal, &error).with("kind", "bad_table"),
            Error::Resources(_) => Failure::new(Code::Internal, &error).with("kind", "no_room"),
            Error::Io { .. } => Failure::new(Code::Internal, &error).with("kind", "folder"),
            Error::Refused(refusal) => Failure::new(Code::BadInput, &error).with_facts(refusal),
            _ if error.is_bad_input() => Failure::new(Code::BadInput, &error),
            _ => Failure::new(Code::Internal, &error),
        }
    }
}
