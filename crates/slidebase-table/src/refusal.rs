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
    #[error("{table} cannot be built: {reason}")]
    CannotBuild { table: String, reason: String },
    #[error("a count has no entries to prove")]
    NothingToProve,
    #[error("{command} has no such option; it takes {}", known.join(", "))]
    UnknownOption { command: String, known: Vec<&'static str> },
    #[error("{option} cannot be used with {other}")]
    Conflict { option: &'static str, other: &'static str },
    #[error("{option} has no effect without {other}")]
    NeedsOption { option: &'static str, other: &'static str },
    #[error("this parameter is required")]
    Required,
    #[error("give one position, not several")]
    SecondPosition,
    #[error("this goal is about numbered tiles, and the position has labels: write the goal out in those")]
    GoalNeedsNumbers,
    #[error("that is past the limit of {most} positions or {megabytes} MB: ask for fewer")]
    TooManyPositions { most: usize, megabytes: usize },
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
        "proving a position to be {distance} moves from the goal takes too long: ask for about that distance"
    )]
    TooDeep { distance: u32 },
    #[error(
        "no position was found whose distance is proven within a tenth of {distance}; the farthest that was \
         reached is {lower_bound} to {length} moves from the goal"
    )]
    OutOfReach { distance: u32, lower_bound: u32, length: u32 },
    #[error("no unsolvable position was found: with equal tiles, every arrangement may reach the goal")]
    NoneUnsolvable,
    #[error("that takes more than the limit of {most} moves")]
    TooManyMoves { most: usize },
}
