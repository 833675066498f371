//! What the caller says of the input.

use super::labels::Labels;
use crate::{Board, Target};

#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub(super) board: Option<Board>,
    /// What the blank is written as.
    pub(super) blank: Option<String>,
    /// Whether positions come in twos: a start, then its goal.
    pub(super) in_pairs: bool,
    pub(super) labels: Option<Labels>,
}

impl Settings {
    /// Whether tiles and the blank are written in the usual way, which is all that the shortcut reads.
    pub(super) fn has_usual_signs(&self) -> bool {
        self.blank.is_none() && self.labels.is_none()
    }

    /// Whether the text is a goal, in which any word is a label.
    pub(super) fn is_goal(&self) -> bool {
        matches!(self.labels, Some(Labels::Any))
    }

    /// The goal in whose labels the positions are written.
    pub(super) fn target(&self) -> Option<&Target> {
        if let Some(Labels::Of(target)) = &self.labels { Some(target) } else { None }
    }
}
