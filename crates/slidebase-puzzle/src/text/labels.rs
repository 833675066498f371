//! Makes tiles of labels: those of a goal, or distinct letters in alphabetical order.

use super::cells::{Cell, Sign, is_blank_word, is_lettered, spelling};
use super::entry::Entry;
use super::settings::{Labels, Settings};
use crate::{Board, Goal, GoalName, Position, PositionError};

/// Whether `cells` are labels, rather than the numbers of tiles.
pub(super) fn are_written(cells: &[&Cell], settings: &Settings) -> bool {
    match &settings.labels {
        None => is_lettered(cells.iter().copied()),
        Some(Labels::Of(goal)) if goal.takes_numbers() => cells.iter().any(|cell| cell.sign == Sign::Label),
        Some(_) => true,
    }
}

pub(super) fn arrange(
    width: usize,
    height: usize,
    cells: &[&Cell],
    settings: &Settings,
    line: usize,
) -> Result<Entry, PositionError> {
    let texts: Vec<String> = cells.iter().map(|cell| label(cell, settings)).collect();
    let mut labels: Vec<&str> = texts.iter().map(String::as_str).collect();
    // Where nothing else is the blank, a letter or a word that may stand for it is, unless the goal uses it.
    if !labels.iter().any(|&label| label == "_" || label == "0" || settings.is_goal() && label == "?") {
        let letters = if settings.goal().is_some() { &["x", "X", "b", "B"][..] } else { &["x", "X"] };
        let is_used = |label: &str| settings.goal().is_some_and(|goal| goal.class_named(label).is_some());
        let is_blank = |label: &str| (letters.contains(&label) || is_blank_word(label)) && !is_used(label);
        labels.iter_mut().filter(|label| is_blank(label)).for_each(|label| *label = "_");
    }
    let goal = match &settings.labels {
        Some(Labels::Of(goal)) => goal.showing_numbers(false),
        Some(Labels::Any) => Goal::new(width, height, &labels)?,
        None => alphabetical(width, height, &labels)?,
    };
    if (width, height) != goal.board().sides() {
        let position = Board::rectangle(width, height)?;
        return Err(PositionError::OtherBoard { position, goal: goal.board().clone() });
    }
    let position = if settings.is_goal() { goal.position().clone() } else { goal.arrange(&labels)? };
    Ok(Entry { goal: Some(goal), ..Entry::new(position, line) })
}

/// A cell as [`Goal::new`] and [`Goal::arrange`] take it.
fn label(cell: &Cell, settings: &Settings) -> String {
    let spelled = settings.goal().and_then(|goal| spelling(goal, cell.text()));
    match cell.sign {
        _ if settings.blank.as_deref() == Some(cell.text()) => "_".to_owned(),
        Sign::Blank | Sign::Empty => "_".to_owned(),
        Sign::Hole => "#".to_owned(),
        Sign::Number(number) => number.to_string(),
        _ => spelled.unwrap_or_else(|| cell.text().to_owned()),
    }
}

/// The goal of distinct letters that come with none.
fn alphabetical(width: usize, height: usize, labels: &[&str]) -> Result<Goal, PositionError> {
    let board = Goal::new(width, height, labels)?.board().clone();
    let blank = if labels.contains(&"_") { "_" } else { "0" };
    let mut letters: Vec<&str> =
        labels.iter().copied().filter(|label| !["#", blank].contains(label)).collect();
    // By code, the Russian ё would come after я.
    letters.sort_by_cached_key(|&letter| (letter.to_lowercase().replace('ё', "её"), letter));
    if let Some(pair) = letters.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(PositionError::RepeatedLabel { label: pair[0].to_owned() });
    }
    Ok(named(GoalName::Last.on(&board)?.position(), |tile| letters[usize::from(tile) - 1].to_owned()))
}

fn named(solved: &Position, label: impl Fn(u16) -> String) -> Goal {
    Goal::naming(solved.clone(), |cell| label(solved.tiles()[cell]), false, false)
}

/// `start` with the position of `goal` for its goal. The two must have one board and one set of tiles.
pub(super) fn toward(start: Entry, goal: &Entry) -> Result<Entry, PositionError> {
    start.position.check_board(goal.position.board())?;
    let has_labels = |entry: &Entry| entry.goal.as_ref().is_some_and(|own| !own.shows_numbers());
    if !has_labels(&start) && !has_labels(goal) {
        if start.counts_from_zero == goal.counts_from_zero {
            return Ok(Entry { goal: Some(goal.position.clone().into()), ..start });
        }
        let mut ends = [vec!["0".to_owned()], vec![(start.position.board().cell_count() - 1).to_string()]];
        ends.rotate_left(goal.counts_from_zero.into());
        let [extra, missing] = ends;
        return Err(PositionError::Labels { extra, missing });
    }
    let label = |entry: &Entry, tile: u16| match &entry.goal {
        _ if tile == Position::HOLE => "#".to_owned(),
        Some(own) => own.label(tile),
        None => tile.to_string(),
    };
    let own = named(&goal.position, |tile| label(goal, tile));
    let labels: Vec<String> = start.position.tiles().iter().map(|&tile| label(&start, tile)).collect();
    let position = own.arrange(&labels.iter().map(String::as_str).collect::<Vec<_>>())?;
    Ok(Entry { position, goal: Some(own), ..start })
}

/// `start` with the goal of this name. Letters stand for the numbers of their places in the alphabet.
pub(super) fn toward_name(start: Entry, name: GoalName) -> Result<Entry, PositionError> {
    let goal = name.on(start.position.board())?;
    let goal = match start.goal.as_ref().filter(|own| !own.shows_numbers()) {
        Some(own) if goal.is_ordinary() => named(goal.position(), |tile| own.label(tile)),
        _ => goal,
    };
    Ok(Entry { goal: Some(goal), ..start })
}
