//! What the caller, or the text round a record, says of the input.

use super::size::Size;
use crate::{Board, Goal, Metric};

#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub(super) board: Option<Board>,
    /// The size that a record's other fields give.
    pub(super) size: Option<Size>,
    /// What the titles above JSON or CSV mention. A record's own fields come first.
    pub(super) hint: Option<Size>,
    pub(super) metric: Option<Metric>,
    /// What the blank is written as.
    pub(super) blank: Option<String>,
    pub(super) labels: Option<Labels>,
    /// Whether the goal of those labels holds, whatever goal the input gives.
    pub(super) keeps_goal: bool,
    pub(super) pairing: Pairing,
    /// Whether the writer may be waiting for an answer before it sends more.
    pub(super) is_pipe: bool,
}

/// Which words are labels.
#[derive(Clone, Debug)]
pub(super) enum Labels {
    /// Any: the text is a goal.
    Any,
    Of(Goal),
}

/// Which positions are the goals of others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Pairing {
    #[default]
    ByNames,
    InTwos,
    Never,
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
    pub(super) fn goal(&self) -> Option<&Goal> {
        if let Some(Labels::Of(goal)) = &self.labels { Some(goal) } else { None }
    }

    /// Whether a flat list of `length` cells fills the board, with its holes or without.
    pub(super) fn is_board_length(&self, length: usize) -> bool {
        self.board.as_ref().is_some_and(|board| [board.area(), board.cell_count()].contains(&length))
    }

    /// Reads positions on the board of `goal`, and in its labels.
    pub(super) fn aim_at(&mut self, goal: &Goal) {
        self.board = Some(goal.board().clone());
        self.labels = (!goal.is_plain()).then(|| Labels::Of(goal.clone()));
    }
}
