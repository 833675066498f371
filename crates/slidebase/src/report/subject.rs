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
        let target = solver.target();
        // The named goals are about numbers, which a position in labels does not have.
        let named = |_| if target.shows_numbers() { solver.named_goals_for(position) } else { Vec::new() };
        let goals = |reason| named(reason).iter().map(ToString::to_string).collect();
        Subject {
            position: target.show(position),
            solvable: unsolvable.is_none(),
            metric: metric_field(solver),
            reason: unsolvable.map(|reason| target.explain(reason)),
            solvable_under: unsolvable.map(goals),
        }
    }

    pub fn of(solver: &Solver, position: &Position, solvable: bool) -> Result<Subject, Error> {
        Ok(Subject::new(solver, position, if solvable { None } else { solver.why_unsolvable(position)? }))
    }
}
