//! Positions and moves as people write them.
//!
//! Bytes become positions in four steps:
//! 1. `lines` decodes them and splits them into lines.
//! 2. `input` queues what each line holds: `line` tells that, from its `cells` and the small `forms`.
//! 3. `parser` takes as many lines as make one position, and pairs starts with goals.
//! 4. `grid` or `flat` finds the position's shape, and `tiles` or `labels` its tiles.
//!
//! In a batch, `shortcut` spares most lines the last three steps.

mod cells;
mod drawing;
mod entry;
mod error;
mod flat;
mod forms;
mod from_str;
mod grid;
mod input;
mod labels;
mod line;
mod lines;
mod moves;
mod parser;
mod plain;
mod reader;
mod shortcut;
mod tiles;

pub use entry::{Entry, Id};
pub use error::{Doubt, ParseError, ParseErrorKind, ReadError, Unsupported};
pub use moves::{MovesError, MovesErrorKind, Notation};
pub use reader::PositionReader;
