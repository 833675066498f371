//! What the lines above a position, and the words beside it, say of it.

use crate::text::entry::Id;
use crate::text::found::Found;
use crate::text::labels;
use crate::text::names::{Name, Weight, goal_in, metric_in};
use crate::text::size::Size;
use crate::{GoalName, Metric};

/// What holds for the next position alone.
#[derive(Debug, Default)]
pub(super) struct Heading {
    pub(super) name: Option<Name>,
    pub(super) id: Option<Id>,
    pub(super) goal: Option<GoalName>,
    /// Each with its line. The number is the side if the position bears that out, and else a count.
    pub(super) size: Option<(Size, usize)>,
    pub(super) number: Option<(u32, usize)>,
}

impl Heading {
    /// Keeps the name that says the most, and of two that say as much, the later.
    pub(super) fn call(&mut self, name: Option<Name>) {
        let rank = |name: &Name| {
            (
                name.role.is_some() && name.weight > Weight::Aside,
                name.weight == Weight::Label,
                name.weight > Weight::Aside,
            )
        };
        if name.as_ref().map(rank) >= self.name.as_ref().map(rank) {
            self.name = name;
        }
    }

    pub(super) fn absorb(&mut self, front: Heading) {
        self.call(front.name);
        self.id = front.id.or(self.id.take());
        self.goal = front.goal.or(self.goal);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.name.is_none()
            && self.id.is_none()
            && self.goal.is_none()
            && self.size.is_none()
            && self.number.is_none()
    }

    pub(super) fn describe(self, mut found: Found) -> Found {
        if let Some(goal) = self.goal {
            found.has_goal = true;
            found.result = found.result.and_then(|entry| {
                let line = entry.line;
                labels::toward_name(entry, goal).map_err(|error| error.at(line))
            });
        }
        found.identify(self.id);
        Found { name: self.name, ..found }
    }
}

/// What holds for all the positions below.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Standing {
    /// The size of a flat list that has as many cells.
    pub(super) hint: Option<Size>,
    pub(super) metric: Option<Metric>,
}

impl Standing {
    /// Notes any size or metric that some words mention, and returns the goal that they name.
    pub(super) fn note(&mut self, text: &str) -> Option<GoalName> {
        if let Some(size) =
            text.contains(|c: char| c.is_ascii_digit()).then(|| Size::mentioned_in(text)).flatten()
        {
            // Two bare numbers say less than a size that was named.
            let is_vaguer = size.may_be_turned && self.hint.is_some_and(|hint| !hint.may_be_turned);
            self.hint = if is_vaguer { self.hint } else { Some(size.or(self.hint)) };
        }
        self.metric = metric_in(text).or(self.metric);
        goal_in(text)
    }
}
