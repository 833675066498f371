//! What goes wrong in reading moves.

use std::fmt;

use serde::Serialize;

use super::notation::Notation;
use crate::Move;

/// Why some text is not a sequence of legal moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct MovesError {
    pub(super) number: Option<usize>,
    pub(super) kind: MovesErrorKind,
    pub(super) legal_in: Option<Notation>,
    pub(super) read: Vec<Move>,
}

impl MovesError {
    pub(super) fn new(number: Option<usize>, kind: MovesErrorKind) -> MovesError {
        MovesError { number, kind, legal_in: None, read: Vec::new() }
    }

    /// Whether the text was understood, and asks for a move that cannot be made.
    pub fn is_illegal(&self) -> bool {
        use MovesErrorKind::*;
        matches!(
            self.kind,
            BlankCannotGo { .. }
                | NoTileCanGo { .. }
                | NoSuchTile { .. }
                | NotNextToBlank { .. }
                | OtherTile { .. }
                | LabelNotNextToBlank { .. }
        )
    }

    /// The moves of a text that [is illegal](MovesError::is_illegal): all its directions, or if it names only
    /// tiles, the moves before the one at fault.
    pub fn moves_read(&self) -> &[Move] {
        &self.read
    }

    /// The move at fault, counting single tiles from 1.
    pub fn number(&self) -> Option<usize> {
        self.number
    }

    /// What is wrong, for a program that words it.
    pub fn kind(&self) -> &MovesErrorKind {
        &self.kind
    }

    /// Another notation, in which the same text is all legal moves.
    pub fn legal_in(&self) -> Option<Notation> {
        self.legal_in
    }
}

impl fmt::Display for MovesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            Some(number) => write!(f, "move {number} {}", self.kind),
            None => self.kind.fmt(f),
        }
    }
}

/// The kinds of [`MovesError`], with their facts. A `way` is `up`, `down`, `left` or `right`.
///
/// It is serialised with the variant's name, in snake case, under `kind`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum MovesErrorKind {
    #[error("is illegal: the blank cannot go {way}")]
    BlankCannotGo { way: &'static str },
    #[error("is illegal: no tile can go {way}")]
    NoTileCanGo { way: &'static str },
    #[error("is illegal: the tiles are 1 to {highest}")]
    NoSuchTile { highest: usize },
    #[error("is illegal: tile {tile} is not next to the blank")]
    NotNextToBlank { tile: usize },
    #[error("names tile {named}, but slides tile {moved}")]
    OtherTile { named: usize, moved: usize },
    #[error("is unreadable: `{text}` is not U, D, L or R")]
    NotADirection { text: String },
    #[error("is unreadable: `{text}` is not a tile number")]
    NotATile { text: String },
    #[error("is illegal: no tile `{text}` is next to the blank")]
    LabelNotNextToBlank { text: String },
    #[error("could be either of two tiles `{text}`: write the moves as directions")]
    EqualTiles { text: String },
    #[error("has a run length of 0")]
    EmptyRun,
    #[error("is past the limit of 50 million moves")]
    TooManyMoves,
    #[error("the moves are counted as {announced}, and there are {found}")]
    MoveCount { announced: usize, found: usize },
    #[error("there are no moves in it")]
    NoMoves,
    #[error("it says that there is no solution, and has no moves")]
    ClaimsUnsolvable,
}
