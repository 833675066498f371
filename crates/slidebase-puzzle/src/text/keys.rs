//! What the name of a JSON member, a CSV column or a link's parameter means, and how its value is kept.

use super::cells::whole_number;
use super::characters::{excerpt, shortened};
use super::entry::Id;
use super::error::ParseErrorKind;
use super::found::Fields;
use super::names::{Role, sure_role, words};
use super::size::{self, HEIGHT_WORDS, Size, WIDTH_WORDS};
use crate::GoalName;

/// Names that may hold a position, or its title or size.
const LOOSE_NAMES: [&str; 5] = ["tiles", "state", "puzzle", "grid", "board"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Key {
    /// Of several, the one of the lowest rank is the position.
    Position {
        rank: usize,
    },
    Goal,
    Width,
    Height,
    Size,
    Metric,
    Id,
    Moves,
    Error,
    Other,
}

impl Key {
    pub(super) fn of(name: &str) -> Key {
        let joined = words(name).concat();
        let side = joined.trim_start_matches("board").trim_start_matches("grid").trim_start_matches("num");
        match (joined.as_str(), sure_role(name)) {
            // `id2` and `goal_3` are something else.
            _ if name.contains(|c: char| c.is_ascii_digit()) => Key::Other,
            ("position", _) => Key::Position { rank: 0 },
            (_, Some(Role::Start)) => Key::Position { rank: 1 },
            (_, Some(Role::Goal)) => Key::Goal,
            _ if let Some(at) = LOOSE_NAMES.iter().position(|loose| *loose == joined) => {
                Key::Position { rank: 2 + at }
            }
            // By itself, `h` is a heuristic as often as a height.
            ("h" | "lines", _) => Key::Other,
            _ if WIDTH_WORDS.contains(&side) => Key::Width,
            _ if HEIGHT_WORDS.contains(&side) => Key::Height,
            _ if ["size", "shape", "dimensions", "side"].contains(&side) => Key::Size,
            ("metric", _) => Key::Metric,
            ("id", _) => Key::Id,
            ("moves", _) => Key::Moves,
            ("error", _) => Key::Error,
            _ => Key::Other,
        }
    }
}

/// Gathers the fields of one record.
#[derive(Debug, Default)]
pub(super) struct Gathered {
    fields: Fields,
    /// The rank and name of the field that `fields.position` came from.
    position_from: Option<(usize, String)>,
}

impl Gathered {
    pub(super) fn new(line: usize) -> Gathered {
        Gathered { fields: Fields { line, ..Fields::default() }, position_from: None }
    }

    pub(super) fn set_id(&mut self, id: Id) {
        self.fields.id = Some(id);
    }

    pub(super) fn add(&mut self, key: Key, name: &str, value: &str) {
        let text = value.trim();
        let number = whole_number(text);
        match key {
            Key::Moves => self.fields.moves = Some(text.to_owned()),
            Key::Position { rank: 2.. } if size::written(text).is_some() || text == "twelve" => {
                self.add(Key::Size, name, text)
            }
            Key::Position { rank } => self.add_position(rank, name, text),
            _ if text.is_empty() => {}
            Key::Goal => match &self.fields.goal {
                Some(first) if first != text => self.refuse(given_twice("goal", first, text)),
                _ => self.fields.goal = Some(text.to_owned()),
            },
            Key::Width if let Some(side) = number => {
                self.add_size(Size { width: Some(side as usize), ..Size::default() })
            }
            Key::Height if let Some(side) = number => {
                self.add_size(Size { height: Some(side as usize), ..Size::default() })
            }
            Key::Height if text.starts_with('[') => self.add_position(2, name, text),
            Key::Size if number.is_some() => self.fields.extent = number,
            Key::Size if text == "twelve" => {}
            Key::Size if let Some(size) = Size::mentioned_in(text) => self.add_size(size),
            Key::Metric if let Ok(metric) = text.parse() => self.fields.metric = Some(metric),
            Key::Width | Key::Height => {
                self.refuse(ParseErrorKind::BadField { name: excerpt(name), text: excerpt(text) });
            }
            Key::Id => self.set_id(Id::of(value)),
            Key::Error => self.fields.error = Some(shortened(text, 200)),
            // `metric` and `size` have other uses too, such as `manhattan` and `large`.
            Key::Other | Key::Metric | Key::Size => self.add_other(name, text),
        }
    }

    fn add_position(&mut self, rank: usize, name: &str, text: &str) {
        if self.position_from.as_ref().is_some_and(|&(best, _)| best <= rank) {
            return self.add_other(name, text);
        }
        let beaten = self
            .position_from
            .replace((rank, name.to_owned()))
            .zip(self.fields.position.replace(text.to_owned()));
        if let Some(((_, name), text)) = beaten {
            self.add_other(&name, &text);
        }
    }

    /// Keeps a field of unknown meaning, if it could be a position or name a goal.
    fn add_other(&mut self, name: &str, text: &str) {
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        let has_cells = digits >= 3 && (digits >= 8 || text.contains([' ', ',', '\n'])) || text.contains('/');
        if has_cells || GoalName::find(text).is_some() {
            self.fields.others.push((name.to_owned(), text.to_owned()));
        }
    }

    pub(super) fn add_size(&mut self, size: Size) {
        let old = self.fields.size.unwrap_or_default();
        for (name, first, second) in [("width", old.width, size.width), ("height", old.height, size.height)] {
            if let Some((first, second)) = first.zip(second).filter(|(first, second)| first != second) {
                self.refuse(given_twice(name, &first.to_string(), &second.to_string()));
            }
        }
        self.fields.size =
            Some(Size { width: size.width.or(old.width), height: size.height.or(old.height), ..size });
    }

    pub(super) fn refuse(&mut self, fault: ParseErrorKind) {
        self.fields.fault.get_or_insert(fault);
    }

    pub(super) fn finish(self) -> Fields {
        self.fields
    }
}

fn given_twice(name: &str, first: &str, second: &str) -> ParseErrorKind {
    ParseErrorKind::GivenTwice { name: name.to_owned(), first: excerpt(first), second: excerpt(second) }
}
