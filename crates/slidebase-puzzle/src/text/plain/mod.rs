//! Plain text: each `line` is read by itself into items, and `records` gathers those into positions.

mod code;
mod column;
mod comment;
mod grid;
mod heading;
mod item;
mod line;
mod one_line;
mod packed;
mod records;
mod shortcut;
mod split;

pub(super) use packed::spaced;
pub(super) use records::Records;
pub(super) use shortcut::Shortcut;
