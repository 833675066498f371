//! Makes tiles of labels: those of a goal, or distinct letters in alphabetical order.

use super::Entry;
use super::cells::{BLANK_WORDS, Cell, Sign};
use super::forms::size;
use super::split::is_separator;
use super::tiles::Known;
use crate::{Board, Goal, Position, PositionError, Target};

/// Which words are labels.
#[derive(Clone, Debug)]
pub(super) enum Labels {
    /// Any: the text is a goal.
    Any,
    Of(Target),
}

impl Labels {
    /// `token` as the goal spells it, if it is a label. A letter is one even if the goal lacks it, so that
    /// it is reported as extra.
    pub(super) fn spelling(&self, token: &str) -> Option<Box<str>> {
        let Labels::Of(target) = self else {
            let is_other = token.contains(['#', ':', '='])
                || BLANK_WORDS.contains(&token)
                || size::alone(token).is_some();
            return (!is_other).then(|| token.into());
        };
        if target.class_named(token).is_some() {
            return Some(token.into());
        }
        let is_letter = token.parse().is_ok_and(|c: char| c.is_alphabetic() && !"xXbB".contains(c));
        let extra = (is_letter && !target.takes_numbers()).then(|| token.to_owned());
        in_either_case(target, token).or(extra).map(Into::into)
    }

    /// A row or a position whose labels are run together, as `RATE` or `RATE/YOUR`, with spaces put in.
    pub(super) fn spread(&self, text: &str) -> Option<String> {
        let Labels::Of(target) = self else { return None };
        if size::alone(text).is_some() {
            return None;
        }
        let board = target.board();
        let groups: Vec<&str> =
            text.split(is_separator).filter(|group| !group.is_empty()).take(board.height() + 1).collect();
        let length = groups.first()?.chars().count();
        let fits = length == board.width() && [1, board.height()].contains(&groups.len())
            || groups.len() == 1 && length == board.area();
        if length < 2 || !fits {
            return None;
        }
        let is_cell =
            |c: char| "_.-#x".contains(c) || c.is_ascii_digit() || self.spelling(&c.to_string()).is_some();
        let is_run = |group: &&str| {
            group.chars().count() == length
                && target.class_named(group).is_none()
                && group.chars().all(is_cell)
        };
        let is_number =
            |group: &&str| target.takes_numbers() && group.bytes().all(|byte| byte.is_ascii_digit());
        // Alone on a line, a word with other letters is a title.
        let is_foreign =
            |c: char| c.is_alphabetic() && c != 'x' && in_either_case(target, &c.to_string()).is_none();
        let is_title = groups.len() == 1 && length == board.width() && groups[0].contains(is_foreign);
        (groups.iter().all(is_run) && !groups.iter().all(is_number) && !is_title)
            .then(|| spaced(&groups.join("/")))
    }
}

/// The label of `target` that is `token` in capitals or in small letters.
fn in_either_case(target: &Target, token: &str) -> Option<String> {
    [token.to_uppercase(), token.to_lowercase()].into_iter().find(|label| target.class_named(label).is_some())
}

pub(super) fn spaced(text: &str) -> String {
    text.chars().flat_map(|character| [character, ' ']).collect()
}

/// Whether there are letters, and no tile numbers or longer words.
pub(super) fn is_lettered<'a>(signs: impl Iterator<Item = &'a Sign>) -> bool {
    let mut letters = 0;
    let mut has_true_letter = false;
    for sign in signs {
        match sign {
            Sign::Number(1..) | Sign::Label(_) | Sign::Word(_) => return false,
            Sign::Letter(_) => letters += 1,
            _ => {}
        }
        has_true_letter |= sign.is_word();
    }
    has_true_letter || letters > 1
}

/// Whether `cells` are labels, rather than the numbers of tiles.
pub(super) fn are_written(cells: &[&Cell], known: Known) -> bool {
    let mut signs = cells.iter().map(|cell| &cell.sign);
    match &known.settings.labels {
        None => is_lettered(signs),
        Some(Labels::Of(target)) if target.takes_numbers() => {
            signs.any(|sign| matches!(sign, Sign::Label(_)))
        }
        Some(_) => true,
    }
}

pub(super) fn arrange(
    width: usize,
    height: usize,
    cells: &[&Cell],
    known: Known,
    line: usize,
) -> Result<Entry, PositionError> {
    let is_named_blank =
        |sign: &Sign| known.settings.blank.as_ref().is_some_and(|blank| *blank == sign.text());
    let text = |cell: &&Cell| if is_named_blank(&cell.sign) { "_".to_owned() } else { cell.sign.text() };
    let texts: Vec<String> = cells.iter().map(text).collect();
    let mut labels: Vec<&str> = texts.iter().map(String::as_str).collect();
    let target = known.settings.target();
    // Where nothing else is the blank, a letter that may stand for it is, unless the goal uses that letter.
    let is_goal = known.settings.is_goal();
    let has_blank = labels.iter().any(|&label| label == "_" || label == "0" || is_goal && label == "?");
    let letters = if target.is_some() { &["x", "X", "b", "B"][..] } else { &["x", "X"] };
    for label in &mut labels {
        let is_used = target.is_some_and(|target| target.class_named(label).is_some());
        if !has_blank && letters.contains(label) && !is_used {
            *label = "_";
        }
    }

    let target = match target {
        Some(target) => target.showing_numbers(false),
        None if is_goal => Target::new(width, height, &labels)?,
        None => alphabetical(width, height, &labels)?,
    };
    if (width, height) != target.board().sides() {
        let position = Board::rectangle(width, height)?;
        return Err(PositionError::OtherBoard { position, goal: target.board().clone() });
    }
    let position = if is_goal { target.goal().clone() } else { target.position(&labels)? };
    Ok(Entry { target: Some(target), ..Entry::new(position, line) })
}

/// The goal of distinct letters that come with none.
fn alphabetical(width: usize, height: usize, labels: &[&str]) -> Result<Target, PositionError> {
    let board = Target::new(width, height, labels)?.board().clone();
    let blank = if labels.contains(&"_") { "_" } else { "0" };
    let mut letters: Vec<&str> =
        labels.iter().copied().filter(|label| !["#", blank].contains(label)).collect();
    // By code, the Russian ё would come after я.
    letters.sort_by_cached_key(|&letter| (letter.to_lowercase().replace('ё', "её"), letter));
    if let Some(pair) = letters.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(PositionError::RepeatedLabel { label: pair[0].to_owned() });
    }
    let goal = Goal::Last.on(&board)?;
    Ok(named(&goal, |tile| letters[usize::from(tile) - 1].to_owned()))
}

fn named(goal: &Position, label: impl Fn(u16) -> String) -> Target {
    Target::naming(goal.clone(), |cell| label(goal.tiles()[cell]), false, false)
}

/// The target of a start and a goal, if they are written in letters. They must have one board and one set of letters.
pub(super) fn of_pair(start: &Entry, goal: &Entry) -> Result<Option<Target>, PositionError> {
    start.position.check_board(goal.position.board())?;
    if start.target.is_none() && goal.target.is_none() {
        return Ok(None);
    }
    let label = |entry: &Entry, tile: u16| {
        entry.target.as_ref().map_or(tile.to_string(), |target| target.label(tile))
    };
    let target = named(&goal.position, |tile| label(goal, tile));
    let cell = |&tile: &u16| if tile == Position::HOLE { "#".to_owned() } else { label(start, tile) };
    let labels: Vec<String> = start.position.tiles().iter().map(cell).collect();
    target.position(&labels.iter().map(String::as_str).collect::<Vec<_>>())?;
    Ok(Some(target))
}
