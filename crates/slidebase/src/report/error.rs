//! Why a question got no answer: a sentence for a programmer, and its facts for a program to word.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::outcome::Outcome;
use crate::{Error, ErrorCode, ParseErrorKind};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ErrorReport {
    pub error: String,
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub code: ErrorCode,
    /// `kind` and its facts, and the `parameter` at fault.
    #[serde(flatten)]
    pub facts: Map<String, Value>,
}

impl ErrorReport {
    /// Which error of its code it is.
    pub fn kind(&self) -> Option<&str> {
        self.facts.get("kind")?.as_str()
    }
}

impl From<&Error> for ErrorReport {
    fn from(error: &Error) -> ErrorReport {
        ErrorReport { error: error.to_string(), code: error.code(), facts: facts(error) }
    }
}

fn facts(error: &Error) -> Map<String, Value> {
    let kind = |kind: &str| fields(json!({ "kind": kind }));
    let and = |mut facts: Map<String, Value>, more: Value| {
        facts.extend(fields(more));
        facts
    };
    let illegal = |number: Option<usize>| json!({ "move": number, "illegal_move": number, "legal": false });
    match error {
        Error::InOption { option, cause, .. } => and(facts(cause), json!({ "parameter": option })),
        Error::Parse(cause) => and(fields(cause.kind()), json!({ "line": cause.line() })),
        Error::Position(cause) => fields(ParseErrorKind::from(cause.clone())),
        Error::Moves(cause) => {
            let legal_in = cause.legal_in().map(|notation| notation.to_string());
            let more = json!({ "legal_in": legal_in, "outcome": Outcome::of_fault(cause, true) });
            and(and(fields(cause.kind()), illegal(cause.number())), more)
        }
        Error::IllegalMove(cause) => and(kind("illegal_move"), illegal(Some(cause.number))),
        Error::Refused(refusal) => fields(refusal),
        Error::BadValue(_) => kind("bad_value"),
        Error::MissingTable { table, .. } => {
            and(kind("missing_table"), json!({ "table": table.identity().name() }))
        }
        Error::BadTable { .. } | Error::BadBytes(_) => kind("bad_table"),
        Error::Resources(_) => kind("no_room"),
        Error::Io { .. } => kind("folder"),
        Error::OutOfTime => kind("out_of_time"),
        _ => Map::new(),
    }
}

fn fields(object: impl Serialize) -> Map<String, Value> {
    if let Ok(Value::Object(fields)) = serde_json::to_value(object) { fields } else { Map::new() }
}
