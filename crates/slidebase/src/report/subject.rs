//! What every answer about a position begins with.

use serde::Serialize;

use crate::{Error, Metric, Position, Solver, Unsolvable};

/// The field `metric`, which is left out where lengths count tiles.
pub(super) fn metric_field(solver: &Solver) -> Option<&'static str> {
    Some(solver.counts_in()).filter(|&metric| metric != Metric::Tiles).map(Metric::name)
}

#[derive(Debug, Serialize)]
pub struct Subject {
    pub position: String,
    pub solvable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<&'static str>,
    /// Why it is unsolvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The named goals that an unsolvable position could reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solvable_under: Option<Vec<String>>,
}

impl Subject {
    pub(super) fn new(solver: &Solver, position: &Position, unsolvable: Option<Unsolvable>) -> Subject {
        let goals = |_| solver.named_goals_for(position).iter().map(ToString::to_string).collect();
        Subject {
            position: position.to_string(),
            solvable: unsolvable.is_none(),
            metric: metric_field(solver),
            reason: unsolvable.map(|reason| reason.to_string()),
            solvable_under: unsolvable.map(goals),
        }
    }

    pub fn of(solver: &Solver, position: &Position, solvable: bool) -> Result<Subject, Error> {
        Ok(Subject::new(solver, position, if solvable { None } else { solver.why_unsolvable(position)? }))
    }
}
