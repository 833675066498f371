//! Positions and moves as people write them.
//!
//! Bytes become entries in steps, each of which knows only those before it:
//! 1. `source` decodes them, and `dialect` chooses once between `json`, `csv`, `tile_file` and `plain` text.
//! 2. `plain` cuts its lines into tokens and those into records. JSON and CSV have `fields`, each of which is
//!    plain text.
//! 3. `forms` finds the shape of a record's `cells`, and `tiles` or `labels` validates them.
//! 4. `pairs` gives each start its goal, by what their `names` say.
//!
//! No step asks whether more input has arrived, so the result never depends on that.

mod cells;
mod characters;
mod csv;
mod dialect;
mod drawing;
mod entry;
mod error;
mod fields;
mod forms;
mod found;
mod from_str;
mod goals;
mod json;
mod keys;
mod labels;
mod moves;
mod names;
mod pairs;
mod plain;
mod reader;
mod settings;
mod size;
mod source;
mod texts;
mod tile_file;
mod tiles;

pub use dialect::InputFormat;
pub use entry::{Entry, Id};
pub use error::{Doubt, ParseError, ParseErrorKind, ReadError, Unsupported};
pub use goals::AskedGoal;
pub use moves::{MovesError, MovesErrorKind, Notation, UnknownNotation};
pub use reader::PositionReader;
