//! What every dialect gives: positions with their names, before they are paired.

use super::entry::{Entry, Id};
use super::error::{ParseErrorKind, Result};
use super::names::{Name, Role};
use super::size::Size;
use crate::{GoalName, Metric};

/// A position, or the error that takes its place.
#[derive(Debug)]
pub(super) struct Found {
    pub(super) result: Result<Entry>,
    pub(super) name: Option<Name>,
    /// Whether its record gave it a goal, so that it needs no other.
    pub(super) has_goal: bool,
    /// Whether it took the next position's name to end it, so that nobody is waiting for its answer yet.
    pub(super) may_wait: bool,
}

impl Found {
    pub(super) fn new(result: Result<Entry>) -> Found {
        Found { result, name: None, has_goal: false, may_wait: false }
    }

    pub(super) fn role(&self) -> Option<Role> {
        self.name.as_ref()?.role
    }

    pub(super) fn line(&self) -> usize {
        self.result.as_ref().map_or_else(|error| error.line, |entry| entry.line)
    }

    /// Gives the position, or its error, an id.
    pub(super) fn identify(&mut self, id: Option<Id>) {
        match &mut self.result {
            _ if id.is_none() => {}
            Ok(entry) => entry.id = id,
            Err(error) => error.id = id.map(Box::new),
        }
    }
}

/// A number at the top that is not the side of the board below it, and so must count the cases.
#[derive(Clone, Copy, Debug)]
pub(super) struct Count {
    pub(super) announced: u32,
    pub(super) line: usize,
    /// Whether it is also the number of tiles, as the 8 above an 8-puzzle is.
    pub(super) may_be_size: bool,
}

/// The parts of a question, as text that is still to be read.
#[derive(Clone, Debug, Default)]
pub(super) struct Fields {
    pub(super) line: usize,
    /// The words above or in front of them, in plain text.
    pub(super) name: Option<Name>,
    pub(super) position: Option<String>,
    pub(super) goal: Option<String>,
    /// Fields of unknown meaning that may hold a position, with their names.
    pub(super) others: Vec<(String, String)>,
    pub(super) size: Option<Size>,
    /// A `size` that is one number: the side, or how many tiles or cells there are.
    pub(super) extent: Option<u32>,
    pub(super) metric: Option<Metric>,
    pub(super) id: Option<Id>,
    pub(super) moves: Option<String>,
    /// What a record says that is an error and no position.
    pub(super) error: Option<String>,
    /// The first field that cannot be used.
    pub(super) fault: Option<ParseErrorKind>,
}

/// One step of the input.
#[derive(Debug)]
pub(super) enum Record {
    Position(Found),
    Fields(Fields),
    /// A goal by its name, with its line.
    Goal(GoalName, usize),
    /// It comes just before the first of its cases.
    Count(Count),
}
