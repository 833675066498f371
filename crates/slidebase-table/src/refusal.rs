//! The questions that no method answers, each with its facts.

use serde::Serialize;

/// Why no method answers a question on a board. It serialises as a `kind` and the variant's fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum Refusal {
    #[error("{board} has {cells} cells, and tables go up to {most}; larger boards are solved without one")]
    NoTable { board: String, cells: usize, most: usize },
    #[error("this needs a full table, and those go up to {most} cells; {board} has {cells}")]
    NoFullTable { board: String, cells: usize, most: usize },
    #[error("this needs a full table, and that of {board} is too large to be built unasked")]
    FullTableNotBuilt { board: String },
    #[error(
        "with these labels, {board} has too many arrangements for such a table; it is solved without one"
    )]
    NoTableForLabels { board: String },
    #[error("the row-by-row method needs a rectangle with no holes")]
    RowsNeedRectangle,
    #[error("no position is {distance} moves from the goal: the farthest need {diameter}")]
    BeyondDiameter { distance: u32, diameter: u32 },
    #[error(
        "positions exactly {distance} moves from the goal are too rare to find without a full table, if \
         there are any: ask for a smaller distance"
    )]
    TooRare { distance: u32 },
    #[error(
        "without a full table at most {most} positions can be listed, the nearer ones included: ask for a smaller distance"
    )]
    TooManyToList { most: usize },
    #[error(
        "proving a position to be {distance} moves from the goal takes too long: ask for a smaller distance"
    )]
    TooDeep { distance: u32 },
    #[error("the position is solvable, but the solution found is past the limit of {most} moves")]
    TooManyMoves { most: usize },
}
