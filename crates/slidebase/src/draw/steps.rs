//! Moves as a person would say them.

use crate::{Error, Goal, Metric, Move, Position};

/// For each move, the tile and the way that it goes, such as `3 up`. In the multi-tile metric it is all the
/// tiles of a slide, the one next to the blank first: `3, 7 and 11 up`.
///
/// ```
/// use slidebase::{Goal, Metric, Move, Position, draw};
///
/// let start: Position = "0 1 2/4 5 3".parse()?;
/// let moves = [Move::Right, Move::Right, Move::Down];
/// let steps = draw::steps(&Goal::usual(start.board()), &start, &moves, Metric::Slides)?;
/// assert_eq!(steps, ["1 and 2 left", "3 up"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the position is not on the goal's board, or a move is illegal.
pub fn steps(goal: &Goal, start: &Position, moves: &[Move], metric: Metric) -> Result<Vec<String>, Error> {
    start.check_board(goal.board())?;
    start.after(moves)?;
    let mut position = start.clone();
    let said = metric.pushes(moves).map(|push| {
        let mut labels: Vec<String> =
            push.moves().filter_map(|step| position.slide(step)).map(|tile| goal.label(tile)).collect();
        let last = labels.pop().unwrap_or_default();
        let direction = push.step.reverse().word();
        match labels.is_empty() {
            true => format!("{last} {direction}"),
            false => format!("{} and {last} {direction}", labels.join(", ")),
        }
    });
    Ok(said.collect())
}
