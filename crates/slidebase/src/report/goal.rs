//! A goal as JSON, with all that a page needs to tell by itself when it is reached.

use serde::Serialize;

use crate::Goal;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct GoalReport {
    pub goal: String,
    pub goal_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labels: Option<LabelsReport>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LabelsReport {
    /// One solved position, with its tiles numbered.
    pub solved: String,
    /// The label of each of those tiles, the blank first.
    pub names: Vec<String>,
    /// Whether a position may be written with those numbers.
    pub numbered: bool,
    /// Whether the blank may end on any `?`.
    pub blank_is_free: bool,
}

impl GoalReport {
    pub fn of(goal: &Goal) -> GoalReport {
        let by_labels = goal.showing_numbers(false);
        let written = goal.to_string();
        let goal_name = goal.name().map_or_else(|| written.clone(), |name| name.to_string());
        // A goal shows numbers against our wish only if it has no labels.
        let labels = (!by_labels.shows_numbers()).then(|| LabelsReport {
            solved: goal.position().to_string(),
            names: (0..goal.board().cell_count() as u16).map(|tile| by_labels.label(tile)).collect(),
            numbered: goal.takes_numbers(),
            blank_is_free: goal.free_class().is_some(),
        });
        GoalReport { goal: written, goal_name, labels }
    }
}
