//! The arrangements that count as solved.

use std::fmt;

use super::{Board, Position, PositionError, Target};

/// Which arrangement counts as solved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The clock face on Twelve's board, and [`Goal::Last`] on any other.
    #[default]
    Usual,
    /// 1, 2, ... in reading order, with the blank last.
    Last,
    /// The blank first, then 1, 2, ... in reading order.
    First,
    /// 1, 2, ... in a clockwise spiral from the top left, with the blank at its end.
    Snail,
    /// Exactly this position.
    Position(Position),
    /// The top row as in the usual goal, and the rest anywhere.
    TopRow,
    /// The left column as in the usual goal, and the rest anywhere.
    LeftColumn,
    /// The top row and the left column, and the rest anywhere.
    Fringe,
    /// Each tile anywhere in its own row, and the blank last.
    Rows,
    /// Each tile anywhere in its own column, and the blank last.
    Columns,
    /// These labels.
    Labels(Target),
}

impl Goal {
    /// This goal as a position on `board`.
    ///
    /// # Errors
    /// If the goal is on another board, or more than one position solves it: see [`Goal::target`].
    pub fn on(&self, board: &Board) -> Result<Position, PositionError> {
        let cells: Vec<usize> = match self {
            Goal::Position(goal) if goal.board() == board => return Ok(goal.clone()),
            Goal::Position(goal) => {
                return Err(PositionError::OtherBoard {
                    position: board.clone(),
                    goal: goal.board().clone(),
                });
            }
            Goal::Usual if *board == Board::twelve() => vec![2, 5, 8, 11, 14, 13, 12, 9, 6, 3, 0, 1, 7],
            Goal::Usual | Goal::Last | Goal::First => board.cells().collect(),
            Goal::Snail => spiral(board),
            _ => {
                let target = self.target(board)?;
                return if target.is_ordinary() {
                    Ok(target.goal().clone())
                } else {
                    Err(PositionError::ManyGoals)
                };
            }
        };
        let first_tile = usize::from(*self != Goal::First);
        let tiles = (first_tile..).map(|tile| (tile % board.cell_count()) as u16);
        Ok(Position::from_placements(board, cells.into_iter().zip(tiles)))
    }

    /// This goal on `board`, with all the positions that solve it.
    ///
    /// # Errors
    /// If the goal is on another board.
    pub fn target(&self, board: &Board) -> Result<Target, PositionError> {
        let row = |cell: usize| cell / board.width();
        let column = |cell: usize| cell % board.width();
        // Holes may fill the first row or column of the grid.
        let top = board.cells().map(row).min();
        let left = board.cells().map(column).min();
        let keeping = |is_kept: &dyn Fn(usize) -> bool| Ok(Target::keeping(&Goal::Usual.on(board)?, is_kept));
        let by_line = |line: &dyn Fn(usize) -> usize| {
            Ok(Target::naming(Goal::Last.on(board)?, |cell| letters(line(cell)), false, true))
        };
        match self {
            Goal::TopRow => keeping(&|cell| Some(row(cell)) == top),
            Goal::LeftColumn => keeping(&|cell| Some(column(cell)) == left),
            Goal::Fringe => keeping(&|cell| Some(row(cell)) == top || Some(column(cell)) == left),
            Goal::Rows => by_line(&row),
            Goal::Columns => by_line(&column),
            Goal::Labels(target) if target.board() == board => Ok(target.clone()),
            Goal::Labels(target) => {
                Err(PositionError::OtherBoard { position: board.clone(), goal: target.board().clone() })
            }
            Goal::Usual | Goal::Last | Goal::First | Goal::Snail | Goal::Position(_) => {
                self.on(board).map(Target::from)
            }
        }
    }

    /// The board, if the goal is written out.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Goal::Position(goal) => Some(goal.board()),
            Goal::Labels(target) => Some(target.board()),
            _ => None,
        }
    }

    /// The goal of this name, in any case: as it is displayed, or `clock` for the usual one.
    pub fn named(name: &str) -> Option<Goal> {
        match name.trim().to_ascii_lowercase().as_str() {
            "last" => Some(Goal::Last),
            "first" => Some(Goal::First),
            "snail" => Some(Goal::Snail),
            "top-row" => Some(Goal::TopRow),
            "left-column" => Some(Goal::LeftColumn),
            "fringe" => Some(Goal::Fringe),
            "rows" => Some(Goal::Rows),
            "columns" => Some(Goal::Columns),
            "usual" | "clock" => Some(Goal::Usual),
            _ => None,
        }
    }

    /// The goal that has a name and equals `position`, or else the position itself.
    pub fn of(position: &Position) -> Goal {
        [Goal::Usual, Goal::Last, Goal::First, Goal::Snail]
            .into_iter()
            .find(|goal| goal.on(position.board()).as_ref() == Ok(position))
            .unwrap_or_else(|| Goal::Position(position.clone()))
    }
}

/// `A` for 0, `Z` for 25 and `AA` for 26, as a spreadsheet names its columns.
fn letters(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{}{letter}", letters(index / 26 - 1)) }
}

/// The cells clockwise from the top left, the outer ring first. On a 3x3 they are 0 1 2 5 8 7 6 3 4.
fn spiral(board: &Board) -> Vec<usize> {
    let last_column = board.width() - 1;
    let last_row = board.height() - 1;
    let mut cells: Vec<usize> = board.cells().collect();
    cells.sort_by_key(|cell| {
        let (row, column) = (cell / board.width(), cell % board.width());
        let ring = row.min(column).min(last_row - row).min(last_column - column);
        // Along the top and down the right, row + column rises; on the way back it falls.
        let outward = row == ring || column == last_column - ring;
        let sum = (row + column) as isize;
        (ring, !outward, if outward { sum } else { -sum })
    });
    cells
}

impl From<Position> for Goal {
    fn from(position: Position) -> Goal {
        Goal::Position(position)
    }
}

impl From<Target> for Goal {
    fn from(target: Target) -> Goal {
        if target.is_plain() { Goal::Position(target.goal().clone()) } else { Goal::Labels(target) }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::Usual => f.write_str("usual"),
            Goal::Last => f.write_str("last"),
            Goal::First => f.write_str("first"),
            Goal::Snail => f.write_str("snail"),
            Goal::Position(position) => position.fmt(f),
            Goal::TopRow => f.write_str("top-row"),
            Goal::LeftColumn => f.write_str("left-column"),
            Goal::Fringe => f.write_str("fringe"),
            Goal::Rows => f.write_str("rows"),
            Goal::Columns => f.write_str("columns"),
            Goal::Labels(target) => target.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_goals() {
        let on = |goal: Goal, w, h| goal.on(&Board::rectangle(w, h).unwrap()).unwrap().to_string();
        assert_eq!(on(Goal::Usual, 3, 2), "1 2 3/4 5 0");
        assert_eq!(on(Goal::First, 3, 2), "0 1 2/3 4 5");
        assert_eq!(on(Goal::Snail, 3, 3), "1 2 3/8 0 4/7 6 5");
        assert_eq!(on(Goal::Snail, 4, 4), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
        assert_eq!(on(Goal::Snail, 3, 4), "1 2 3/10 11 4/9 0 5/8 7 6");
        assert_eq!(on(Goal::Snail, 1, 3), "1/2/0");
        let clock = Goal::Usual.on(&Board::twelve()).unwrap();
        assert_eq!(clock.to_string(), "11 12 1/10 # 2/9 0 3/8 # 4/7 6 5");
    }
}
