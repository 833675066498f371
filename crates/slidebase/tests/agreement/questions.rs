//! The test of agreement: every front end must give the answers of `questions.json`.
//!
//! The tests of the shell, the API and C include this file. Python and WebAssembly read the same questions in
//! their own languages.
#![allow(dead_code, reason = "each front end uses a part")]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

/// Stands for a field that a front end has no way to give.
pub const UNTOLD: &str = "untold";

#[derive(Debug)]
pub struct Question {
    pub command: String,
    /// By name, with `board` and any `position` among them.
    pub options: BTreeMap<String, String>,
}

/// The table of 3x3, which a question `with_table` finds in its folder.
pub fn table() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../slidebase-table/examples/3x3.sldb")
}

/// Has `ask` answer each question in JSON, with a new folder of tables.
pub fn check(ask: impl Fn(&Question, &Path) -> Value) {
    let rows: Vec<Map<String, Value>> = serde_json::from_str(include_str!("questions.json")).unwrap();
    assert!(rows.len() > 30);
    let mut disagreements = Vec::new();
    for mut row in rows {
        let tables = tempfile::tempdir().unwrap();
        if row.remove("with_table").is_some() {
            std::fs::copy(table(), tables.path().join("3x3.sldb")).unwrap();
        }
        let expected = row.remove("expect").unwrap();
        let mut options: BTreeMap<String, String> = serde_json::from_value(row.into()).unwrap();
        let question = Question { command: options.remove("ask").unwrap(), options };
        let answer = ask(&question, tables.path());
        let is_error = answer.get("code").is_some();
        let differs = |(field, value): (&String, &Value)| answer[field] != *value && answer[field] != UNTOLD;
        if is_error != expected.get("code").is_some() || expected.as_object().unwrap().iter().any(differs) {
            disagreements.push(format!("{question:?}\n  expected {expected}\n  answered {answer}"));
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}
