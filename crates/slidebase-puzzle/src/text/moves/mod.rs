//! The three ways to write moves.

mod error;
mod game;
mod labels;
mod tokens;

use std::fmt;
use std::str::FromStr;

use super::lines::decode;
use super::plain::excerpt;
use crate::{Move, Position};
pub use error::{MovesError, MovesErrorKind};
use game::Anchor;

/// A way to write moves.
///
/// ```
/// use slidebase_puzzle::{Notation, Position};
///
/// let start: Position = "0 1 2/4 5 3".parse()?;
/// let moves = Notation::Blank.read(&start, "r2 d")?;
/// assert_eq!(Notation::Blank.write(&start, &moves), "RRD");
/// assert_eq!(Notation::Tile.write(&start, &moves), "L2U");
/// assert_eq!(Notation::Numbers.write(&start, &moves), "1 2 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Notation {
    /// A letter for each move, naming where the blank goes: `RRD`.
    #[default]
    Blank,
    /// Letters naming where the tiles go, with run lengths: `L2U`.
    Tile,
    /// The tiles that move: `1 2 3`.
    Numbers,
}

impl Notation {
    const ALL: [Notation; 3] = [Notation::Blank, Notation::Tile, Notation::Numbers];

    /// Writes `moves`, as played from `start`. An illegal move slides no tile, so `Numbers` has `?` for it.
    pub fn write(self, start: &Position, moves: &[Move]) -> String {
        let mut text = Vec::with_capacity(moves.len() * if self == Notation::Numbers { 3 } else { 1 });
        match self {
            Notation::Blank => text.extend(moves.iter().map(|step| step.letter() as u8)),
            Notation::Tile => {
                for run in moves.chunk_by(|step, next| step == next) {
                    text.push(run[0].reverse().letter() as u8);
                    if run.len() > 1 {
                        push_number(&mut text, run.len());
                    }
                }
            }
            Notation::Numbers => {
                let mut position = start.clone();
                for &step in moves {
                    match position.slide(step) {
                        Some(tile) => push_number(&mut text, tile.into()),
                        None => text.push(b'?'),
                    }
                    text.push(b' ');
                }
                text.pop();
            }
        }
        String::from_utf8(text).expect("only ASCII was written")
    }

    /// Reads moves that are played from `start`.
    ///
    /// A direction is a letter of either case, a word or an arrow, and may have a run length. Punctuation,
    /// comments, labels and the numbers of steps are skipped. A count, or the tile of each move, is checked.
    ///
    /// # Errors
    /// At the first move that is unreadable or illegal, or past 50 million moves.
    pub fn read(self, start: &Position, text: &str) -> Result<Vec<Move>, MovesError> {
        self.read_from(start, Anchor::Start, text)
    }

    fn read_from(self, start: &Position, anchor: Anchor, text: &str) -> Result<Vec<Move>, MovesError> {
        let text = tokens::content(text);
        game::play(self, start, anchor, &text).map_err(|error| {
            let mut others = Notation::ALL.into_iter().filter(|&other| other != self);
            MovesError {
                legal_in: others.find(|&other| game::play(other, start, anchor, &text).is_ok()),
                ..error
            }
        })
    }

    /// As [`Notation::read`], from a file's bytes in any encoding that positions may have.
    ///
    /// # Errors
    /// As [`Notation::read`].
    pub fn read_bytes(self, start: &Position, bytes: &[u8]) -> Result<Vec<Move>, MovesError> {
        self.read(start, &decode(bytes))
    }

    /// Reads moves that *lead to* `end`, and gives those that undo them: from a solution, its scramble.
    ///
    /// # Errors
    /// As [`Notation::read`], at the last move that cannot be undone.
    pub fn read_inverted(self, end: &Position, bytes: &[u8]) -> Result<Vec<Move>, MovesError> {
        self.read_from(end, Anchor::End, &decode(bytes))
    }
}

fn push_number(text: &mut Vec<u8>, number: usize) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(b'0' + (number % 10) as u8);
}

impl FromStr for Notation {
    type Err = MovesError;

    /// Reads `blank`, `tile` or `numbers`.
    ///
    /// # Errors
    /// If the text is none of these.
    fn from_str(text: &str) -> Result<Notation, MovesError> {
        let named = Notation::ALL.into_iter().find(|name| name.to_string().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| MovesError {
            number: None,
            kind: MovesErrorKind::NotANotation { text: excerpt(text) },
            legal_in: None,
        })
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Notation::Blank => "blank",
            Notation::Tile => "tile",
            Notation::Numbers => "numbers",
        })
    }
}
