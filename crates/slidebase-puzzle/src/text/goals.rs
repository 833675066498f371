//! A goal: a name, a position, or labels.

use super::characters::{excerpt, visible};
use super::entry::Entry;
use super::error::{ParseErrorKind, Result};
use super::found::{Fields, Found};
use super::plain::spaced;
use super::settings::{Labels, Pairing, Settings};
use super::texts::{only, read_all};
use crate::{Board, Goal, GoalName, PositionError};

/// A goal as it is given: by a name, which needs a board, or written out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum AskedGoal {
    Named(GoalName),
    Written(Goal),
}

impl AskedGoal {
    /// The board, if the goal is written out.
    pub fn board(&self) -> Option<&Board> {
        if let AskedGoal::Written(goal) = self { Some(goal.board()) } else { None }
    }

    /// The goal on `board`.
    ///
    /// # Errors
    /// If it is on another.
    pub fn on(&self, board: &Board) -> std::result::Result<Goal, PositionError> {
        match self {
            AskedGoal::Named(name) => name.on(board),
            AskedGoal::Written(goal) if goal.board() == board => Ok(goal.clone()),
            AskedGoal::Written(goal) => {
                Err(PositionError::OtherBoard { position: board.clone(), goal: goal.board().clone() })
            }
        }
    }
}

pub(super) fn read_goal(text: &str, settings: &Settings) -> Result<AskedGoal> {
    match GoalName::find(&visible(text)) {
        Some(name) => Ok(AskedGoal::Named(name)),
        None => written_out(text, settings).map(AskedGoal::Written),
    }
}

/// The one position of `text`. Of a line with a start and its goal, it is the goal.
fn read_one(text: &str, settings: &Settings) -> Result<Entry> {
    let of_fields = |fields: Fields, settings: &Settings| {
        let text = fields.goal.or(fields.position).unwrap_or_default();
        let nested = |_, _: &Settings| vec![Found::new(Err(ParseErrorKind::SecondPosition.at(1)))];
        let result =
            fields.fault.map_or_else(|| only(read_all(&text, settings, &nested)), |fault| Err(fault.at(1)));
        vec![Found::new(result)]
    };
    only(read_all(text, settings, &of_fields))
}

fn written_out(text: &str, settings: &Settings) -> Result<Goal> {
    let settings = Settings { pairing: Pairing::ByNames, keeps_goal: false, ..settings.clone() };
    let goal_of = |entry: Entry| entry.goal.unwrap_or(entry.position.into());
    let error = match read_one(text, &settings).map(goal_of) {
        Ok(goal) if goal.shows_numbers() => return Ok(goal),
        // Letters by themselves were read toward the alphabet, but here they are the goal.
        Ok(_) => None,
        Err(error) => Some(error),
    };
    let settings = Settings { labels: Some(Labels::Any), ..settings };
    let read = |text: &str| read_one(text, &settings).map(goal_of);
    // Any word may be a label, so only a failure shows that a line was a comment, or a row run together.
    let uncommented: Vec<&str> =
        text.lines().filter(|line| !line.starts_with("# ") && !line.starts_with("//")).collect();
    let uncommented = uncommented.join("\n");
    let has_cells = uncommented.trim().contains([' ', ',', ';', '\t']);
    let has_rows = uncommented.trim().contains(['/', '\n']);
    let again = || if has_rows && !has_cells { read(&spaced(&uncommented)) } else { read(&uncommented) };
    let has_digits = text.bytes().filter(u8::is_ascii_digit).count() >= 3;
    read(text).or_else(|first| again().or(Err(first))).map_err(|in_labels| match error {
        // Text with few digits and no rows was meant as a name.
        _ if !(has_digits || has_cells && has_rows) => {
            ParseErrorKind::NotAGoal { text: excerpt(text.trim()) }.at(1)
        }
        Some(error) if has_digits && !text.contains('?') => error,
        _ => in_labels,
    })
}
