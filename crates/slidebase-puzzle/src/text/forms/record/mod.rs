//! Positions in named fields, each of which is read as an input of its own.

mod csv;
mod json;

use std::io::Read;

use super::pair::Role;
use crate::text::error::Result;
use crate::text::goals::read_goal;
use crate::text::labels::Labels;
use crate::text::parser::{Above, Parser, read_all};
use crate::text::settings::Settings;
use crate::text::{Entry, Id};
use crate::{Board, Goal};

/// The names of a position's field, best first. Any name of a start is better than all but the first.
const POSITION_NAMES: [&str; 6] = ["position", "tiles", "state", "puzzle", "grid", "board"];

/// The fields that matter, as text that is still to be read.
#[derive(Clone, Debug, Default)]
pub(in crate::text) struct Record {
    position: String,
    goal: Option<String>,
    sides: Option<(usize, usize)>,
    id: Option<Id>,
    moves: Option<String>,
}

/// Which of some fields hold a position, as their index.
fn position_field<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let named = |wanted: &str| names.clone().position(|name| name.eq_ignore_ascii_case(wanted));
    let start = || names.clone().position(|name| Role::of(name) == Some(Role::Start));
    named(POSITION_NAMES[0]).or_else(start).or_else(|| POSITION_NAMES.into_iter().find_map(named))
}

fn is_goal_field(name: &str) -> bool {
    // Most names are told at a glance, which matters in a batch.
    Role::may_name_goal(name) && Role::of(name) == Some(Role::Goal)
}

/// Some lines that belong together, with the number of the first.
#[derive(Debug)]
pub(in crate::text) struct Passage {
    pub(in crate::text) first: usize,
    pub(in crate::text) text: String,
    /// If there are none, the lines are read like any others.
    pub(in crate::text) records: Vec<Record>,
}

impl Passage {
    fn new(first: usize) -> Passage {
        Passage { first, text: String::new(), records: Vec::new() }
    }

    fn push(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }
}

/// Gathers the lines of JSON objects and CSV rows.
#[derive(Debug, Default)]
pub(in crate::text) struct Gatherer {
    object: Option<json::Object>,
    table: Option<csv::Table>,
}

impl Gatherer {
    /// Whether the next line can have nothing to do with those before.
    pub(in crate::text) fn is_idle(&self) -> bool {
        self.object.is_none() && self.table.is_none()
    }

    /// Takes a line, and returns the passages that it completes. Outside a record, it is one by itself.
    pub(in crate::text) fn take(
        &mut self,
        number: usize,
        line: &str,
    ) -> impl Iterator<Item = Passage> + use<> {
        let broken_off = self.object.take_if(|object| object.is_broken_off_by(line)).map(json::Object::end);
        let completed = if let Some(table) = &mut self.table {
            table.push(number, line)
        } else if self.object.is_some() || json::may_begin(line) {
            self.object.get_or_insert_with(|| json::Object::new(number)).push(line);
            self.object.take_if(|object| object.is_closed()).map(json::Object::end)
        } else {
            self.table = csv::Table::under(line);
            self.table.is_none().then(|| Passage { text: [line, "\n"].concat(), ..Passage::new(number) })
        };
        broken_off.into_iter().chain(completed)
    }

    /// What the end of the input completes.
    pub(in crate::text) fn end(&mut self) -> Option<Passage> {
        self.object.take().map(json::Object::end).or_else(|| self.table.as_mut()?.end_row())
    }
}

impl<R: Read> Parser<R> {
    pub(in crate::text) fn take_record(&mut self, record: &Record, line: usize) {
        let mut settings = Settings { in_pairs: false, labels: None, ..self.input.settings.clone() };
        // What the caller says comes first, then the record's size, and then its goal.
        if let Some((width, height)) = record.sides.filter(|_| !record.position.contains('#')) {
            settings.board = settings.board.or(Board::rectangle(width, height).ok());
        }
        let goal = record.goal.as_ref().map(|goal| read_goal(goal, &settings));
        settings.labels = self.input.settings.labels.clone();
        if let Some(Ok(goal)) = &goal {
            settings.board = settings.board.or(goal.board().cloned());
            if let Goal::Labels(target) = goal {
                settings.labels.get_or_insert_with(|| Labels::Of(target.clone()));
            }
        }
        for mut result in read_all(&record.position, &settings) {
            if let Some(goal) = &goal {
                result = goal.clone().and_then(|goal| toward(result?, &goal));
            }
            match &mut result {
                Ok(entry) => {
                    entry.line = line;
                    entry.moves.clone_from(&record.moves);
                }
                Err(error) => error.line = line,
            }
            self.id.clone_from(&record.id);
            self.give(result, &[]);
        }
        self.above = Above::Position;
    }
}

fn toward(mut start: Entry, goal: &Goal) -> Result<Entry> {
    let target = goal.target(start.position.board()).map_err(|error| error.at(1))?;
    start.goal = target.is_ordinary().then(|| target.goal().clone());
    if !matches!(goal, Goal::Labels(_)) && !target.is_ordinary() {
        start.target = Some(target);
    }
    Ok(start)
}
