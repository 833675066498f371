//! Moves written as the labels of their tiles.

use super::error::{MovesError, MovesErrorKind};
use super::game::Anchor;
use crate::text::characters::{excerpt, is_separator, plain};
use crate::{Goal, Move, Position};

pub(super) fn play(
    goal: &Goal,
    start: &Position,
    anchor: Anchor,
    text: &str,
) -> Result<Vec<Move>, MovesError> {
    let text = plain(text).replace(is_separator, " ");
    let labels: Vec<&str> = text.split_whitespace().collect();
    let play = |labels: &[&str]| match anchor {
        Anchor::Start => slide_each(goal, start, labels.iter().copied()),
        // A tile that moves again goes back.
        Anchor::End => slide_each(goal, start, labels.iter().rev().copied()).map_err(|error| MovesError {
            number: error.number.map(|number| labels.len() + 1 - number),
            ..error
        }),
    };
    // `solve` prints the count first.
    let is_counted = labels.first().is_some_and(|first| first.parse() == Ok(labels.len() - 1));
    play(&labels).or_else(|error| if is_counted { play(&labels[1..]) } else { Err(error) })
}

fn slide_each<'a>(
    goal: &Goal,
    start: &Position,
    labels: impl Iterator<Item = &'a str>,
) -> Result<Vec<Move>, MovesError> {
    let mut position = start.clone();
    let mut moves = Vec::new();
    for label in labels {
        let class = goal.class_named(label);
        let has_label = |&(_, cell): &(Move, usize)| Some(goal.class_of(position.tiles()[cell])) == class;
        let steps: Vec<(Move, usize)> =
            start.board().neighbours(position.blank()).filter(has_label).collect();
        let kind = match steps[..] {
            _ if moves.len() == Move::MAX_SEQUENCE => MovesErrorKind::TooManyMoves,
            [(step, _)] => {
                position.slide(step);
                moves.push(step);
                continue;
            }
            [] if class.is_none() => MovesErrorKind::NotATile { text: excerpt(label) },
            [] => MovesErrorKind::LabelNotNextToBlank { text: excerpt(label) },
            _ => MovesErrorKind::EqualTiles { text: excerpt(label) },
        };
        let error = MovesError::new(Some(moves.len() + 1), kind);
        return Err(MovesError { read: moves, ..error });
    }
    Ok(moves)
}
