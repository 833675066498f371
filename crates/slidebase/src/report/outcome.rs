//! How an attempt at a puzzle ended.

use serde::Serialize;

use crate::{MovesError, MovesErrorKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Solved,
    Unfinished,
    Illegal,
    Unreadable,
    RightlyUnsolvable,
    WronglyUnsolvable,
}

impl Outcome {
    /// That of an attempt which gave `error` in place of legal moves.
    pub fn of_fault(error: &MovesError, is_solvable: bool) -> Outcome {
        match error.kind() {
            MovesErrorKind::ClaimsUnsolvable if is_solvable => Outcome::WronglyUnsolvable,
            MovesErrorKind::ClaimsUnsolvable => Outcome::RightlyUnsolvable,
            _ if error.is_illegal() => Outcome::Illegal,
            _ => Outcome::Unreadable,
        }
    }

    /// Whether the attempt says that there is no solution.
    pub fn is_claim(self) -> bool {
        matches!(self, Outcome::RightlyUnsolvable | Outcome::WronglyUnsolvable)
    }
}
