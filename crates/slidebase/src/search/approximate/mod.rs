//! Short solutions with no table, and no proof that they are shortest.

mod guide;

use guide::DistanceGuide;

use super::{Budget, beam, rows};
use crate::{Move, Position};

fn knob(name: &str, default: f64) -> f64 {
    let _ = name;
    default
}

/// The shortest solution found within the budget. On a rectangle there always is one.
pub(crate) fn solve(start: &Position, goal: &Position, budget: Budget) -> Option<Vec<Move>> {
    let by_rows = || rows::solve(start, goal).into_iter().flat_map(|(_, moves)| moves).collect();
    let best = (!goal.board().has_holes()).then(by_rows);
    match goal.board().area() {
        ..64 => beam::improve(&DistanceGuide::<64>::new(goal), start, best, budget).moves,
        64..256 => beam::improve(&DistanceGuide::<256>::new(goal), start, best, budget).moves,
        _ => best,
    }
}
