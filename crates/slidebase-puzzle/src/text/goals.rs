//! A goal: a name, a position, or labels.

use super::error::Result;
use super::labels::{Labels, spaced};
use super::parser::read_one;
use super::plain::{excerpt, visible};
use super::settings::Settings;
use super::{Entry, ParseErrorKind};
use crate::Goal;

pub(super) fn read_goal(text: &str, settings: &Settings) -> Result<Goal> {
    if let Some(goal) = Goal::named(&visible(text)) {
        return Ok(goal);
    }
    let error = match read_one(text, settings) {
        Ok(Entry { target: None, goal, position, .. }) => {
            return Ok(Goal::Position(goal.unwrap_or(position)));
        }
        Ok(Entry { target: Some(target), goal: Some(_), .. }) => return Ok(target.into()),
        // Letters by themselves were read toward the alphabet, but here they are the goal.
        Ok(_) => None,
        Err(error) => Some(error),
    };
    let settings = Settings { labels: Some(Labels::Any), ..settings.clone() };
    let read = |text: &str| {
        read_one(text, &settings).map(|entry| entry.target.map_or(Goal::Position(entry.position), Goal::from))
    };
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
