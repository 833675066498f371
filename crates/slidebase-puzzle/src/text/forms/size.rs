//! A size written as `4x3`, width first: alone, or in front of its cells.

use super::packed;
use crate::text::Unsupported;
use crate::text::cells::Sign;
use crate::text::line::{Item, TextLine};
use crate::text::split::{OPENERS, is_separator};

/// The size at the start of `text`, and what follows it.
fn leading(text: &str) -> Option<((usize, usize), &str)> {
    let (width, rest) = text.trim_start_matches(is_separator).split_once(['x', 'X'])?;
    let rest = rest.trim_ascii_start();
    let (height, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    // `0x12` is hex.
    let width = width.trim_ascii_end().parse().ok().filter(|&width| width > 0)?;
    Some(((width, height.parse().ok()?), rest))
}

/// `4x3`, with nothing else.
pub(in crate::text) fn alone(text: &str) -> Option<(usize, usize)> {
    leading(text).filter(|(_, rest)| rest.chars().all(is_separator)).map(|(sides, _)| sides)
}

/// `(4x3)`, or `4x3:` as Simon Tatham's Fifteen has it, and the cells that follow.
fn in_front(text: &str) -> Option<((usize, usize), &str)> {
    let (sides, rest) = leading(text)?;
    let is_bracketed = text.trim_ascii_start().starts_with(OPENERS);
    let rest = if is_bracketed { rest.strip_prefix([')', ']'])? } else { rest.trim_ascii_start() };
    let cells = rest.strip_prefix([':', '=']).or(is_bracketed.then_some(rest))?;
    cells.contains(|c: char| c.is_ascii_digit()).then_some((sides, cells))
}

pub(super) fn on_its_line(line: &TextLine) -> Option<Vec<Item>> {
    let (width, height) = alone(line.content())?;
    // Only the lines around `5x3` show whether it is a row run together.
    Some(vec![packed::possible_row(line).unwrap_or(Item::Size(width, height))])
}

/// With equal sides `4 x 4` cannot be a row, as `4 x 3` can.
pub(super) fn spaced(line: &TextLine) -> Option<Vec<Item>> {
    let row = &line.split.row;
    if row.length() != 3 || row.count(|sign| matches!(sign, Sign::Letter(_))) != 1 {
        return None;
    }
    let (width, height) = alone(line.content())?;
    (width == height).then(|| vec![Item::Size(width, height)])
}

pub(super) fn before_cells(line: &TextLine) -> Option<Vec<Item>> {
    let (sides, list) = in_front(line.content())?;
    let cells = line.last(list.len());
    (cells.split.row.count(Sign::is_prose) == 0).then(|| read_sized(sides, cells))
}

/// A link to a game of Fifteen ends with its ID, or with a seed that only that program can read.
pub(super) fn link(line: &TextLine) -> Option<Vec<Item>> {
    let (_, game) = line.content().split_once("fifteen.html#")?;
    Some(match in_front(game) {
        Some((sides, list)) => read_sized(sides, line.last(list.len())),
        None => vec![Item::Refused(Unsupported::Seed.into())],
    })
}

/// After a size, cells that are not the top row can only be the whole position.
fn read_sized((width, height): (usize, usize), cells: TextLine) -> Vec<Item> {
    let mut items = vec![Item::Size(width, height)];
    items.extend(cells.read_cells());
    if let Some(Item::Row(row)) = items.pop_if(|item| matches!(item, Item::Row(row) if row.length() != width))
    {
        items.push(Item::List(row));
    }
    items
}
