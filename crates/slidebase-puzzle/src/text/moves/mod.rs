//! Moves as text: `content` finds them, `tokens` cuts them up, and `game` or `labels` plays them.

mod answer;
mod content;
mod error;
mod game;
mod labels;
mod notation;
mod read;
mod tokens;

pub use error::{MovesError, MovesErrorKind};
pub use notation::{Notation, UnknownNotation};
