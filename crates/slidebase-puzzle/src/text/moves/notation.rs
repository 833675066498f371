//! The three ways to write moves.

use std::fmt;
use std::str::FromStr;

use super::tokens::Mover;
use crate::{Move, Position};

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
    pub(super) const ALL: [Notation; 3] = [Notation::Blank, Notation::Tile, Notation::Numbers];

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

    /// Where the blank goes for a direction as it is written, and what that direction is of.
    pub(super) fn step(self, way: Move, told: Option<Mover>) -> (Move, Mover) {
        let mover = told.unwrap_or(if self == Notation::Tile { Mover::Tile } else { Mover::Blank });
        (if mover == Mover::Tile { way.reverse() } else { way }, mover)
    }
}

fn push_number(text: &mut Vec<u8>, number: usize) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(b'0' + (number % 10) as u8);
}

/// A name that is no notation's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the notation is blank, tile or numbers")]
#[non_exhaustive]
pub struct UnknownNotation;

impl FromStr for Notation {
    type Err = UnknownNotation;

    fn from_str(text: &str) -> Result<Notation, UnknownNotation> {
        Notation::ALL
            .into_iter()
            .find(|name| name.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or(UnknownNotation)
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
