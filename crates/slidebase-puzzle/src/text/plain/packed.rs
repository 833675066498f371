//! Cells run together, a character each: `413725086`, `413 725 086` on one line or three, or sixteen hex digits.

use smallvec::SmallVec;

use crate::text::cells::{Cell, Row, Sign, is_complete, spelling};
use crate::text::characters::is_separator;
use crate::text::settings::Settings;
use crate::text::size;
use crate::{Board, Goal};

/// Hex has digits for no more cells.
const MAX_AREA: usize = 16;

/// The rows of a text that is a whole position; or one flat list, if it has no rows.
pub(super) fn whole(text: &str, line: usize, settings: &Settings) -> Option<Vec<Row>> {
    let mut groups: SmallVec<[&str; 9]> =
        text.split(is_separator).filter(|token| !token.is_empty()).take(9).collect();
    match groups[..] {
        [token] if token.len() == "413-725-086".len() => groups = token.split('-').collect(),
        [token] if token.len() == 18 => groups[0] = token.strip_prefix("0x").or(token.strip_prefix("0X"))?,
        _ => {}
    }
    let area = groups.first()?.chars().count() * groups.len();
    let is_usual =
        shapes(settings).any(|(width, height)| width * height == area && [1, height].contains(&groups.len()));
    if area > MAX_AREA || are_tiles(&groups, area, settings) {
        return None;
    }
    let rows = rows(groups.iter().map(|&group| (line, group)), settings)?;
    // An oblong must show its rows, and have no slip.
    let is_oblong = area > 4
        && text.matches('/').count() + 1 == groups.len()
        && groups.len() > 1
        && is_complete(rows.iter().flat_map(|row| &row.cells), settings);
    (is_usual || is_oblong).then_some(rows)
}

/// The sides of the boards that are usually written so.
pub(super) fn shapes(settings: &Settings) -> impl Iterator<Item = (usize, usize)> {
    let given = settings.board.as_ref().map(Board::sides).or(settings.size.and_then(|size| size.sides()));
    given
        .filter(|&(width, height)| width > 1 && width.saturating_mul(height) <= MAX_AREA)
        .into_iter()
        .chain([(3, 3), (4, 4)])
}

/// Whether `text` may be one row of such a position.
pub(super) fn may_be_row(text: &str, settings: &Settings) -> bool {
    let token = text.trim_matches(is_separator);
    let length = token.chars().count();
    (length == 4 || token.contains(|c: char| c.is_ascii_digit()))
        && (2..=MAX_AREA / 2).contains(&length)
        && token.chars().all(|c| sign(c, MAX_AREA, settings).is_some() && !is_separator(c))
}

/// The rows that `groups` are, each with its line.
pub(super) fn rows<'a>(
    groups: impl Iterator<Item = (usize, &'a str)> + Clone,
    settings: &Settings,
) -> Option<Vec<Row>> {
    let characters = || groups.clone().flat_map(|(_, group)| group.chars());
    let area = characters().count();
    let is_alphabet = is_alphabet(characters(), area);
    let row = |(line, group): (usize, &str)| {
        let cell = |(at, c): (usize, char)| {
            let sign =
                if is_alphabet && c.is_alphabetic() { Sign::Letter(c) } else { sign(c, area, settings)? };
            Some(Cell::new(sign, c.encode_utf8(&mut [0; 4]), line, at))
        };
        Some(Row::new(group.chars().enumerate().map(cell).collect::<Option<_>>()?))
    };
    let rows: Vec<Row> = groups.clone().map(row).collect::<Option<_>>()?;
    let digits = characters().filter(char::is_ascii_digit).count();
    // `4.0 1.0 3.0` is a row of decimals: a position has one blank.
    let marks: usize = rows.iter().map(|row| row.count(|sign| sign == Sign::Blank)).sum();
    let are_even = rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
    ((is_alphabet || 2 * digits > area) && marks <= 1 && are_even).then_some(rows)
}

/// Whether all but one of the characters are a stretch of an alphabet, as in `dc.baeghf` and in no word.
fn is_alphabet(characters: impl Iterator<Item = char>, area: usize) -> bool {
    let mut letters: Vec<u32> = characters.filter(|c| c.is_alphabetic()).map(u32::from).collect();
    letters.sort_unstable();
    letters.len() + 1 == area && letters.windows(2).all(|pair| pair[0] + 1 == pair[1])
}

/// Whether the groups are rather one row of a tall board, as `301 302 303` is.
fn are_tiles(groups: &[&str], area: usize, settings: &Settings) -> bool {
    if groups.len() == 1 || !groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit())) {
        return false;
    }
    let is_on_board = settings.board.as_ref().is_some_and(|board| board.area() == area);
    let most_cells = if is_on_board || area < 9 { area } else { groups.len() * Board::MAX_SIDE };
    let are_low = groups.iter().all(|group| group.parse().is_ok_and(|tile: usize| tile < most_cells));
    // Cells run together all differ, but for a slip.
    let distinct = ('0'..='9').filter(|&digit| groups.iter().any(|group| group.contains(digit))).count();
    are_low || distinct + 1 < area
}

fn sign(character: char, area: usize, settings: &Settings) -> Option<Sign> {
    let radix = if area > 10 { 16 } else { 10 };
    let other =
        || Some(Sign::of(character.encode_utf8(&mut [0; 4]), settings)).filter(|sign| !sign.is_word());
    character.to_digit(radix).map(Sign::Number).or_else(other)
}

/// A row or a position whose labels are run together, as `RATE` or `RATE/YOUR`, with spaces put in.
pub(super) fn spread(text: &str, goal: &Goal) -> Option<String> {
    let board = goal.board();
    let groups: Vec<&str> =
        text.split(is_separator).filter(|group| !group.is_empty()).take(board.height() + 1).collect();
    let length = groups.first()?.chars().count();
    let fits = length == board.width() && [1, board.height()].contains(&groups.len())
        || groups.len() == 1 && length == board.area();
    let is_label = |c: char| spelling(goal, c.encode_utf8(&mut [0; 4])).is_some();
    // Alone on a line, a word with other letters is a title. In a whole position they are a slip.
    let is_whole =
        groups.len() > 1 || length == board.area() && groups[0].contains(|c: char| !c.is_alphabetic());
    let is_cell =
        |c: char| "_.-#x".contains(c) || c.is_ascii_digit() || is_label(c) || is_whole && c.is_alphabetic();
    let is_run = |group: &&str| {
        group.chars().count() == length && goal.class_named(group).is_none() && group.chars().all(is_cell)
    };
    let is_number = |group: &&str| goal.takes_numbers() && group.bytes().all(|byte| byte.is_ascii_digit());
    let is_packed = length > 1 && fits && size::written(text).is_none() && text.contains(is_label);
    (is_packed && groups.iter().all(is_run) && !groups.iter().all(is_number))
        .then(|| spaced(&groups.join("/")))
}

pub(in crate::text) fn spaced(text: &str) -> String {
    text.chars().flat_map(|character| [character, ' ']).collect()
}
