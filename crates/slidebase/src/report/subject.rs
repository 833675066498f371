//! What every answer says of its question.

use std::fmt;

use serde::Serialize;

use crate::{Error, Id, Metric, Position, Solver, Unsolvable};

/// The field `metric`, which is left out where lengths count tiles.
pub(super) fn metric_field(solver: &Solver) -> Option<&'static str> {
    Some(solver.counts_in()).filter(|&metric| metric != Metric::Tiles).map(Metric::name)
}

/// A position, with all that it takes to read it back as the same question.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Shown {
    pub position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<&'static str>,
}

impl Shown {
    pub fn new(solver: &Solver, position: &Position) -> Shown {
        let goal = solver.written_goal().map(str::to_owned);
        Shown { position: solver.goal().show(position), goal, metric: metric_field(solver) }
    }
}

impl fmt::Display for Shown {
    /// `POSITION`, or `POSITION -> GOAL`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position)?;
        self.goal.iter().try_for_each(|goal| write!(f, " -> {goal}"))
    }
}

/// What an answer about a position begins with.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Subject {
    #[serde(flatten)]
    pub shown: Shown,
    pub solvable: bool,
    /// Why it is unsolvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<Obstacle>,
    /// The named goals that an unsolvable position could reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solvable_under: Option<Vec<String>>,
}

/// Why a position is unsolvable, as data.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Obstacle {
    Parity,
    ShutIn { tile: u16 },
    RingOrder { tile: u16 },
}

impl Subject {
    pub(super) fn new(solver: &Solver, position: &Position, unsolvable: Option<Unsolvable>) -> Subject {
        let goal = solver.goal();
        // The named goals are about numbers, which a position in labels does not have.
        let named = || if goal.shows_numbers() { solver.named_goals_for(position) } else { Vec::new() };
        Subject {
            shown: Shown::new(solver, position),
            solvable: unsolvable.is_none(),
            reason: unsolvable.map(|reason| goal.explain(reason)),
            obstacle: unsolvable.map(|reason| match reason {
                Unsolvable::ShutIn { tile, .. } => Obstacle::ShutIn { tile },
                Unsolvable::RingOrder { tile, .. } => Obstacle::RingOrder { tile },
                _ => Obstacle::Parity,
            }),
            solvable_under: unsolvable.map(|_| named().iter().map(ToString::to_string).collect()),
        }
    }

    pub(super) fn of(solver: &Solver, position: &Position, solvable: bool) -> Result<Subject, Error> {
        Ok(Subject::new(solver, position, if solvable { None } else { solver.why_unsolvable(position)? }))
    }
}

/// The input's id, and the time that the answer took.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Tag {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<serde_json::Value>"))]
    pub id: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct Tagged<'a, R> {
    #[serde(flatten)]
    pub tag: &'a Tag,
    #[serde(flatten)]
    pub report: &'a R,
}
