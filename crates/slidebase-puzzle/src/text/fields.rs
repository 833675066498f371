//! From the fields of a JSON object, a CSV row, a link or a line of columns to its position and goal.

use super::characters::excerpt;
use super::entry::Entry;
use super::error::{ParseError, ParseErrorKind, Result};
use super::found::{Fields, Found};
use super::goals::{AskedGoal, read_goal};
use super::labels;
use super::names::{Name, Role};
use super::settings::{Pairing, Settings};
use super::size::Size;
use super::texts::read_all;
use crate::GoalName;

pub(super) fn read(fields: Fields, settings: &Settings) -> Vec<Found> {
    read_within(fields, settings, 0)
}

/// `depth` counts the fields whose text these came from, as `POSITION -> GOAL` in a column of CSV.
fn read_within(fields: Fields, outer: &Settings, depth: usize) -> Vec<Found> {
    let settings = Settings {
        size: fields.size.or(outer.size),
        pairing: if outer.pairing == Pairing::Never { Pairing::Never } else { Pairing::ByNames },
        is_pipe: false,
        metric: None,
        ..outer.clone()
    };
    let record = Record { fields: &fields, settings: &settings, depth };
    let has_position = fields.position.as_ref().is_some_and(|text| !text.is_empty());
    let mut name = fields.name.clone();
    let (results, has_goal) = match (&fields.fault, &fields.error, &fields.goal) {
        (Some(fault), ..) => (vec![Err(fault.clone().at(1))], true),
        _ if depth > 2 => (vec![Err(ParseErrorKind::SecondPosition.at(1))], true),
        (_, Some(text), _) if !has_position => {
            (vec![Err(ParseErrorKind::ErrorRecord { text: text.clone() }.at(1))], true)
        }
        // A record of nothing but a goal is that of the records beside it.
        (_, _, Some(goal))
            if fields.position.is_none() && fields.others.is_empty() && fields.id.is_none() =>
        {
            name = Name::of("goal:", false);
            (record.positions(goal, &settings), false)
        }
        _ => record.read(outer.pairing),
    };
    let describe = |result: Result<Entry>| {
        let result = result.and_then(|entry| check_extent(entry, fields.extent)).map(|entry| Entry {
            line: fields.line,
            metric: entry.metric.or(fields.metric).or(outer.metric),
            moves: entry.moves.or_else(|| fields.moves.clone()),
            ..entry
        });
        let has_goal = has_goal
            || result.as_ref().is_ok_and(|entry| entry.goal.as_ref().is_some_and(|goal| goal.is_plain()));
        let result = result.map_err(|error| ParseError { line: fields.line, ..error });
        let mut found = Found { name: name.clone(), has_goal, ..Found::new(result) };
        found.identify(fields.id.clone());
        found
    };
    results.into_iter().map(describe).collect()
}

struct Record<'a> {
    fields: &'a Fields,
    settings: &'a Settings,
    depth: usize,
}

/// A field that holds positions.
struct Candidate<'a> {
    key: &'a str,
    text: &'a str,
    name: Option<Name>,
}

impl Record<'_> {
    /// The results, and whether the record has settled their goal.
    fn read(&self, pairing: Pairing) -> (Vec<Result<Entry>>, bool) {
        let mut goal = self.fields.goal.as_deref();
        let mut candidates: Vec<Candidate> =
            self.fields.position.iter().map(|text| Candidate { key: "position", text, name: None }).collect();
        let is_known = !candidates.is_empty();
        for (key, text) in &self.fields.others {
            let name = Name::of(&format!("{key}:"), false);
            let role = name.as_ref().and_then(|name| name.role);
            let is_goal = role == Some(Role::Goal);
            if goal.is_none() && is_goal && (GoalName::find(text).is_some() || self.is_like_position(text)) {
                goal = Some(text);
            } else if (goal.is_none() || !is_known) && self.holds_positions(text, is_known) {
                let at = if role == Some(Role::Start) && !is_known { 0 } else { candidates.len() };
                candidates.insert(at, Candidate { key, text, name });
            }
        }
        let each = |texts: &mut dyn Iterator<Item = &str>, goal| {
            texts.flat_map(|text| self.toward(text, goal)).collect()
        };
        let stem =
            |candidate: &Candidate| candidate.name.as_ref().map(|name| (name.stem.clone(), name.is_numbered));
        let texts = &mut candidates.iter().map(|candidate| candidate.text);
        match &candidates[..] {
            [] => (vec![Err(ParseErrorKind::NoField.at(1))], true),
            _ if pairing == Pairing::Never => {
                let written = goal.filter(|goal| GoalName::find(goal).is_none());
                (each(&mut texts.chain(written), goal.filter(|_| written.is_none())), true)
            }
            [start, second] if goal.is_none() && pairing == Pairing::InTwos => {
                (self.toward(start.text, Some(second.text)), true)
            }
            [first, second, rest @ ..]
                if goal.is_none()
                    && (is_known
                        || rest.is_empty() && (stem(first).is_none() || stem(first) != stem(second))) =>
            {
                let named =
                    |candidate: &Candidate| (!candidate.key.is_empty()).then(|| excerpt(candidate.key));
                (
                    vec![Err(ParseErrorKind::TwoNames { first: named(first), second: named(second) }.at(1))],
                    true,
                )
            }
            _ => (each(texts, goal), goal.is_some()),
        }
    }

    /// Whether `text` is one position, or failing any other field, a list of them.
    fn holds_positions(&self, text: &str, must_be_one: bool) -> bool {
        let results = self.positions(text, self.settings);
        match self.fields.position.as_deref().filter(|_| must_be_one) {
            Some(position) => {
                matches!(results[..], [Ok(_)]) && text != position && self.is_like_position(text)
            }
            None => results.iter().any(Result::is_ok),
        }
    }

    /// Whether `text` has about as many cells as the position, so that it is meant as one even if it has a slip.
    fn is_like_position(&self, text: &str) -> bool {
        let cells = |text: &str| match text
            .split(|c: char| !c.is_alphanumeric())
            .filter(|cell| !cell.is_empty())
            .count()
        {
            1 => text.len(),
            cells => cells,
        };
        let is_prose = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1).count() > 1;
        let is_alike = |position: &String| cells(position).abs_diff(cells(text)) <= 1 && !is_prose;
        self.fields.position.as_ref().is_some_and(is_alike)
            || matches!(self.positions(text, self.settings)[..], [Ok(_)])
    }

    fn positions(&self, text: &str, settings: &Settings) -> Vec<Result<Entry>> {
        read_all(text, settings, &|fields, settings| read_within(fields, settings, self.depth + 1))
    }

    /// The positions of `text`, each with `goal`. A flat list in either takes its shape from the other.
    fn toward(&self, text: &str, goal: Option<&str>) -> Vec<Result<Entry>> {
        let Some(goal) = goal.filter(|_| !self.settings.keeps_goal) else {
            return self.positions(text, self.settings);
        };
        let by_goal = self.toward_in(text, goal, self.settings);
        if by_goal.iter().any(Result::is_ok) {
            return by_goal;
        }
        let alone = self.positions(text, self.settings).into_iter().find_map(Result::ok);
        let shaped = alone
            .map(|entry| Settings { board: Some(entry.position.board().clone()), ..self.settings.clone() });
        let by_position = shaped.map(|settings| self.toward_in(text, goal, &settings));
        by_position.filter(|results| results.iter().any(Result::is_ok)).unwrap_or(by_goal)
    }

    fn toward_in(&self, text: &str, goal: &str, settings: &Settings) -> Vec<Result<Entry>> {
        let mut settings = Settings { labels: None, ..settings.clone() };
        let goal = match read_goal(goal, &settings) {
            Ok(goal) => goal,
            Err(error) => return vec![Err(error)],
        };
        if let AskedGoal::Written(goal) = &goal {
            settings.aim_at(goal);
        }
        let with_goal = |entry: Entry| match &goal {
            AskedGoal::Named(name) => labels::toward_name(entry, *name).map_err(|error| error.at(1)),
            AskedGoal::Written(goal) => match &entry.goal {
                None => Ok(Entry { goal: Some(goal.clone()), ..entry }),
                Some(own) if own.showing_numbers(false) == goal.showing_numbers(false) => Ok(entry),
                Some(own) => {
                    let (first, second) = (excerpt(&own.to_string()), excerpt(&goal.to_string()));
                    Err(ParseErrorKind::GivenTwice { name: "goal".to_owned(), first, second }.at(1))
                }
            },
        };
        self.positions(text, &settings).into_iter().map(|result| result.and_then(with_goal)).collect()
    }
}

/// Refuses a position whose `size` is neither one of its sides nor the count of its tiles or cells.
fn check_extent(entry: Entry, extent: Option<u32>) -> Result<Entry> {
    let board = entry.position.board();
    let Size { width, height, .. } = Size::new(board.sides());
    let fitting = [width, height, Some(board.area()), Some(board.cell_count()), Some(board.cell_count() - 1)];
    match extent.filter(|&extent| !fitting.contains(&Some(extent as usize))) {
        Some(extent) => {
            Err(ParseErrorKind::BadField { name: "size".to_owned(), text: extent.to_string() }.at(1))
        }
        None => Ok(entry),
    }
}
