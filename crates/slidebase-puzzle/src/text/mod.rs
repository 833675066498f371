//! Positions and moves as people write them.
//!
//! Bytes become positions in four steps:
//! 1. `lines` decodes them and splits them into lines.
//! 2. `split` cuts each into `cells`, and `line` tells what it holds, which `input` queues.
//! 3. `parser` hands that to one of the `forms`, which takes as many lines as make a position, and finds its shape.
//! 4. `tiles` or `labels` finds its tiles.
//!
//! In a batch, `shortcut` spares most lines the last three steps.

mod cells;
mod drawing;
mod entry;
mod error;
mod forms;
mod from_str;
mod goals;
mod input;
mod labels;
mod line;
mod lines;
mod moves;
mod parser;
mod plain;
mod reader;
mod settings;
mod shortcut;
mod split;
mod tiles;

pub use entry::{Entry, Id};
pub use error::{Doubt, ParseError, ParseErrorKind, ReadError, Unsupported};
pub use moves::{MovesError, MovesErrorKind, Notation};
pub use reader::PositionReader;
