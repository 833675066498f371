//! The ways in to reading moves.

use super::answer::{claims_unsolvable, marked};
use super::content::content;
use super::error::{MovesError, MovesErrorKind};
use super::game::{self, Anchor};
use super::labels;
use super::notation::Notation;
use super::tokens::is_readable;
use crate::text::source::decode;
use crate::{Goal, Move, Position};

impl Notation {
    /// Reads moves that are played from `start`, from a list of them or from the answer in a longer text.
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
        let moves = content(text, |text| is_readable(text, self == Notation::Numbers));
        game::play(self, start, anchor, &moves).map_err(|error| {
            let mut others = Notation::ALL.into_iter().filter(|&other| other != self);
            MovesError {
                legal_in: others.find(|&other| game::play(other, start, anchor, &moves).is_ok()),
                ..error
            }
        })
    }
}

impl Goal {
    /// As [`Notation::write`], but [`Notation::Numbers`] gives the tiles' labels.
    pub fn write_moves(&self, notation: Notation, start: &Position, moves: &[Move]) -> String {
        if notation != Notation::Numbers || self.shows_numbers() {
            return notation.write(start, moves);
        }
        let mut position = start.clone();
        let label = |&step: &Move| position.slide(step).map_or("?".to_owned(), |tile| self.label(tile));
        moves.iter().map(label).collect::<Vec<_>>().join(" ")
    }

    /// As [`Notation::read`], from a file's bytes; and [`Notation::Numbers`] takes the tiles' labels.
    ///
    /// # Errors
    /// As [`Notation::read`], and where two tiles beside the blank have the label of a move.
    pub fn read_moves(
        &self,
        notation: Notation,
        start: &Position,
        bytes: &[u8],
    ) -> Result<Vec<Move>, MovesError> {
        self.read_from(notation, start, Anchor::Start, &decode(bytes))
    }

    /// Reads moves that *lead to* `end`, and gives those that undo them: from a solution, its scramble.
    ///
    /// # Errors
    /// As [`Goal::read_moves`], at the last move that cannot be undone.
    pub fn read_inverted(
        &self,
        notation: Notation,
        end: &Position,
        bytes: &[u8],
    ) -> Result<Vec<Move>, MovesError> {
        self.read_from(notation, end, Anchor::End, &decode(bytes))
    }

    /// Reads somebody's answer to the puzzle `start`.
    ///
    /// # Errors
    /// As [`Goal::read_moves`]; with [`MovesErrorKind::ClaimsUnsolvable`] if that is what it says; and if it
    /// has no moves, though `start` is not solved.
    pub fn read_attempt(
        &self,
        notation: Notation,
        start: &Position,
        bytes: &[u8],
    ) -> Result<Vec<Move>, MovesError> {
        let text = decode(bytes);
        match self.read_from(notation, start, Anchor::Start, &text) {
            Ok(moves) if !moves.is_empty() => Ok(moves),
            _ if claims_unsolvable(marked(&text)) => {
                Err(MovesError::new(None, MovesErrorKind::ClaimsUnsolvable))
            }
            Ok(_) if !self.is_solved(start) => Err(MovesError::new(None, MovesErrorKind::NoMoves)),
            read => read,
        }
    }

    fn read_from(
        &self,
        notation: Notation,
        start: &Position,
        anchor: Anchor,
        text: &str,
    ) -> Result<Vec<Move>, MovesError> {
        match notation == Notation::Numbers && !self.shows_numbers() {
            true => labels::play(self, start, anchor, &content(text, |_| true)),
            false => notation.read_from(start, anchor, text),
        }
    }
}
