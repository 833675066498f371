//! What the input says of one position.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::{Goal, Metric, Position};

/// A position, and what the input says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The position.
    pub position: Position,
    /// The line of its first row, counting from 1.
    pub line: usize,
    /// Its goal, if it has one: the input's own, the reader's, or the alphabetical order of its letters.
    /// It shows tiles as the position was written.
    pub goal: Option<Goal>,
    /// How its moves are counted, if the input says so.
    pub metric: Option<Metric>,
    /// Its instance number, or the `id` of its JSON object or CSV row.
    pub id: Option<Id>,
    /// The `moves` of its JSON object, CSV row or link, not yet read.
    pub moves: Option<String>,
    /// Whether the input has a tile 0 beside the blank, so that each tile of `position` is one higher.
    pub counts_from_zero: bool,
}

impl Entry {
    #[inline]
    pub(super) fn new(position: Position, line: usize) -> Entry {
        Entry { position, line, goal: None, metric: None, id: None, moves: None, counts_from_zero: false }
    }
}

/// The name that the input gives a position. It is serialised as it was written: a bare number or a string.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Id {
    /// A whole number.
    Number(u64),
    /// Any other number of JSON, such as `1.50` or one of thirty digits.
    Numeral(String),
    /// Anything else.
    Text(String),
}

impl Id {
    /// A number only if it would be written back the same: `007` stays text.
    pub(super) fn of(text: &str) -> Id {
        let is_canonical = text == "0" || !text.starts_with(['0', '+']);
        text.parse().ok().filter(|_| is_canonical).map_or_else(|| Id::Text(text.to_owned()), Id::Number)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Id::Number(number) => number.serialize(serializer),
            Id::Numeral(text) if let Ok(raw) = serde_json::from_str::<&RawValue>(text) => {
                raw.serialize(serializer)
            }
            Id::Numeral(text) | Id::Text(text) => text.serialize(serializer),
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Id::Number(number) => number.fmt(f),
            Id::Numeral(text) | Id::Text(text) => text.fmt(f),
        }
    }
}
