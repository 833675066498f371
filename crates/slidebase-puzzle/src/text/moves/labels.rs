//! Moves written as the labels of their tiles.

use std::str::SplitWhitespace;

use super::tokens::content;
use super::{MovesError, MovesErrorKind, Notation};
use crate::text::lines::decode;
use crate::text::plain::{excerpt, plain};
use crate::text::split::is_separator;
use crate::{Move, Position, Target};

impl Target {
    /// As [`Notation::write`], but [`Notation::Numbers`] gives the tiles' labels.
    pub fn write_moves(&self, notation: Notation, start: &Position, moves: &[Move]) -> String {
        if notation != Notation::Numbers || self.shows_numbers() {
            return notation.write(start, moves);
        }
        let mut position = start.clone();
        let label = |&step: &Move| position.slide(step).map_or("?".to_owned(), |tile| self.label(tile));
        moves.iter().map(label).collect::<Vec<_>>().join(" ")
    }

    /// As [`Notation::read_bytes`], but [`Notation::Numbers`] takes the tiles' labels.
    ///
    /// # Errors
    /// As [`Notation::read`], and where two tiles beside the blank have the label of a move.
    pub fn read_moves(
        &self,
        notation: Notation,
        start: &Position,
        bytes: &[u8],
    ) -> Result<Vec<Move>, MovesError> {
        if notation != Notation::Numbers || self.shows_numbers() {
            return notation.read_bytes(start, bytes);
        }
        read_labels(bytes, |labels| self.play(start, labels))
    }

    /// As [`Notation::read_inverted`], but [`Notation::Numbers`] takes the tiles' labels.
    ///
    /// # Errors
    /// As [`Target::read_moves`], at the last move that cannot be undone.
    pub fn read_inverted(
        &self,
        notation: Notation,
        end: &Position,
        bytes: &[u8],
    ) -> Result<Vec<Move>, MovesError> {
        if notation != Notation::Numbers || self.shows_numbers() {
            return notation.read_inverted(end, bytes);
        }
        // A tile that moves again goes back.
        read_labels(bytes, |labels| {
            let count = labels.clone().count();
            let as_written = |number: usize| count + 1 - number;
            self.play(end, labels.rev())
                .map_err(|error| MovesError { number: error.number.map(as_written), ..error })
        })
    }

    fn play<'a>(
        &self,
        start: &Position,
        labels: impl Iterator<Item = &'a str>,
    ) -> Result<Vec<Move>, MovesError> {
        let mut position = start.clone();
        let mut moves = Vec::new();
        for label in labels {
            let fail = |kind| Err(MovesError { number: Some(moves.len() + 1), kind, legal_in: None });
            let class = self.class_named(label);
            let has_label = |&(_, cell): &(Move, usize)| Some(self.class_of(position.tiles()[cell])) == class;
            let mut steps = start.board().neighbours(position.blank()).filter(has_label);
            let step = match (steps.next(), steps.next()) {
                _ if moves.len() == Move::MAX_SEQUENCE => return fail(MovesErrorKind::TooManyMoves),
                (Some((step, _)), None) => step,
                (Some(_), Some(_)) => return fail(MovesErrorKind::EqualTiles { text: excerpt(label) }),
                (None, _) => return fail(MovesErrorKind::LabelNotNextToBlank { text: excerpt(label) }),
            };
            drop(steps);
            position.slide(step);
            moves.push(step);
        }
        Ok(moves)
    }
}

/// Gives `play` the labels in the text.
fn read_labels(
    bytes: &[u8],
    play: impl Fn(SplitWhitespace) -> Result<Vec<Move>, MovesError>,
) -> Result<Vec<Move>, MovesError> {
    let text = plain(&content(&decode(bytes))).replace(is_separator, " ");
    let labels = text.split_whitespace();
    let mut after_count = labels.clone();
    // `solve` prints the count first.
    let is_counted = after_count.next().is_some_and(|first| first.parse() == Ok(after_count.clone().count()));
    play(labels).or_else(|error| if is_counted { play(after_count) } else { Err(error) })
}
