//! A goal as JSON, with all that a page needs to tell by itself when it is reached.

use serde::Serialize;
use slidebase::{Goal, Target};

const NAMED: [Goal; 9] = [
    Goal::Usual,
    Goal::Last,
    Goal::First,
    Goal::Snail,
    Goal::TopRow,
    Goal::LeftColumn,
    Goal::Fringe,
    Goal::Rows,
    Goal::Columns,
];

#[derive(Serialize)]
pub(crate) struct GoalReport {
    goal: String,
    goal_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    labels: Option<Labels>,
}

#[derive(Serialize)]
struct Labels {
    /// One solved position, with its tiles numbered.
    solved: String,
    /// The label of each of those tiles, the blank first.
    names: Vec<String>,
    /// Whether a position may be written with those numbers.
    numbered: bool,
    /// Whether the blank may end on any `?`.
    blank_is_free: bool,
}

impl GoalReport {
    pub(crate) fn of(target: &Target) -> GoalReport {
        let by_labels = target.showing_numbers(false);
        let is_it = |goal: &&Goal| {
            goal.target(target.board()).is_ok_and(|named| named.showing_numbers(false) == by_labels)
        };
        let goal = target.to_string();
        let goal_name = NAMED.iter().find(is_it).map_or_else(|| goal.clone(), Goal::to_string);
        // A target shows numbers against our wish only if it has no labels.
        let labels = (!by_labels.shows_numbers()).then(|| Labels {
            solved: target.goal().to_string(),
            names: (0..target.board().cell_count() as u16).map(|tile| by_labels.label(tile)).collect(),
            numbered: target.takes_numbers(),
            blank_is_free: target.free_class().is_some(),
        });
        GoalReport { goal, goal_name, labels }
    }
}
