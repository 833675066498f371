//! What the input says of one position.

use std::fmt;

use serde::Serialize;

use crate::{Position, Target};

/// A position, and what the input says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The position.
    pub position: Position,
    /// The line of its first row, counting from 1.
    pub line: usize,
    /// Its goal, if the input carries one.
    pub goal: Option<Position>,
    /// Its goal, if that has labels: the reader's, the input's own, or the alphabetical order of its letters.
    /// It shows tiles as the position was written.
    pub target: Option<Target>,
    /// Its instance number, or the `id` of its JSON object or CSV row.
    pub id: Option<Id>,
    /// The `moves` of its JSON object or CSV row, not yet read.
    pub moves: Option<String>,
    /// Whether the input has a tile 0 beside the blank, so that each tile of `position` is one higher.
    pub counts_from_zero: bool,
}

impl Entry {
    pub(super) fn new(position: Position, line: usize) -> Entry {
        Entry { position, line, goal: None, target: None, id: None, moves: None, counts_from_zero: false }
    }
}

/// The name that the input gives a position. It is serialised as a bare number or string.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Id {
    /// A whole number.
    Number(u64),
    /// Anything else, as it was written.
    Text(String),
}

impl Id {
    /// A number only if it would be written back the same: `007` stays text.
    pub(super) fn of(text: &str) -> Id {
        let number = text.parse().ok().filter(|number: &u64| number.to_string() == text);
        number.map_or_else(|| Id::Text(text.to_owned()), Id::Number)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Id::Number(number) => number.fmt(f),
            Id::Text(text) => text.fmt(f),
        }
    }
}
