//! The fields of a JSON object or a CSV row, each read as an input of its own.

use std::io::Read;

use super::Parser;
use super::goals::read_goal;
use crate::text::cells::Settings;
use crate::text::error::Result;
use crate::text::forms::record::Record;
use crate::text::labels::Labels;
use crate::text::shortcut::Shortcut;
use crate::text::{Entry, ParseErrorKind, ReadError};
use crate::{Board, Goal};

impl<R: Read> Parser<R> {
    pub(super) fn take_record(&mut self, record: &Record, line: usize) {
        let mut settings = Settings { in_pairs: false, ..self.input.settings.clone() };
        let is_rectangle = !record.position.contains('#');
        let sides = record.sides.filter(|_| is_rectangle);
        settings.board =
            settings.board.or(sides.and_then(|(width, height)| Board::rectangle(width, height).ok()));
        let labels = settings.labels.take();
        let goal = record.goal.as_ref().map(|goal| read_goal(goal, &settings));
        settings.labels = match &goal {
            Some(Ok(Goal::Labels(target))) if labels.is_none() => Some(Labels::Of(target.clone())),
            _ => labels,
        };
        settings.board =
            settings.board.or(goal.as_ref().and_then(|goal| goal.as_ref().ok()?.board().cloned()));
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
            self.give_line(result, &[]);
        }
    }
}

fn toward(mut start: Entry, goal: &Goal) -> Result<Entry> {
    let target = goal.target(start.position.board()).map_err(|error| ParseErrorKind::from(error).at(1))?;
    start.goal = target.is_ordinary().then(|| target.goal().clone());
    if !matches!(goal, Goal::Labels(_)) && !target.is_ordinary() {
        start.target = Some(target);
    }
    Ok(start)
}

/// There is at least one result.
fn read_all(text: &str, settings: &Settings) -> impl Iterator<Item = Result<Entry>> {
    let plain = Shortcut::read_alone(text).filter(|position| {
        settings.blank.is_none()
            && settings.labels.is_none()
            && settings.board.as_ref().is_none_or(|board| board == position.board())
    });
    let mut parser = plain.is_none().then(|| Box::new(Parser::new(text.as_bytes(), settings.clone())));
    let parsed = std::iter::from_fn(move || parser.as_mut()?.next()).map(|result| match result {
        Ok(entry) => Ok(entry),
        Err(ReadError::Parse(error)) => Err(error),
        Err(ReadError::Io(error)) => unreachable!("a slice cannot fail: {error}"),
    });
    plain.map(|position| Ok(Entry::new(position, 1))).into_iter().chain(parsed)
}

/// The one position of `text`.
pub(in crate::text) fn read_one(text: &str, settings: &Settings) -> Result<Entry> {
    let mut entries = read_all(text, settings);
    let first = entries.next().unwrap_or_else(|| Err(ParseErrorKind::NoPosition.at(1)))?;
    match entries.next().transpose()? {
        Some(second) => Err(ParseErrorKind::SecondPosition.at(second.line)),
        None => Ok(first),
    }
}
