//! Positions and moves as people write them.
//!
//! Bytes become positions in four steps: `lines` decodes and splits them, `line` says what one line is,
//! `parser` gathers lines into cases, and `rows` or `flat` makes a position of each case.
//! In a batch, `shortcut` spares most lines the last three steps.

mod case;
mod cells;
mod drawing;
mod error;
mod flat;
mod from_str;
mod grid;
mod header;
mod line;
mod lines;
mod notation;
mod parser;
mod plain;
mod reader;
mod rows;
mod shortcut;
mod tile_file;

pub use error::{ParseError, ReadError};
pub use notation::{MovesError, Notation};
pub use reader::{Entry, PositionReader};
