//! A size written as `4x3`, width first.

use crate::text::cells::{OPENERS, is_separator};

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
pub(in crate::text) fn in_front(text: &str) -> Option<((usize, usize), &str)> {
    let (sides, rest) = leading(text)?;
    let is_bracketed = text.trim_ascii_start().starts_with(OPENERS);
    let rest = if is_bracketed { rest.strip_prefix([')', ']'])? } else { rest.trim_ascii_start() };
    let cells = rest.strip_prefix([':', '=']).or(is_bracketed.then_some(rest))?;
    cells.contains(|c: char| c.is_ascii_digit()).then_some((sides, cells))
}
