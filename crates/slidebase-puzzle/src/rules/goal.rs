//! The arrangements that count as solved.

use std::fmt;

use super::{Board, Position, PositionError};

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
}

impl Goal {
    /// This goal as a position on `board`.
    ///
    /// # Errors
    /// If the goal is a position on another board.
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
        };
        let first_tile = usize::from(*self != Goal::First);
        let tiles = (first_tile..).map(|tile| (tile % board.cell_count()) as u16);
        Ok(Position::from_placements(board, cells.into_iter().zip(tiles)))
    }

    /// The goal of this name, in any case: as it is displayed, or `clock` for the usual one.
    pub fn named(name: &str) -> Option<Goal> {
        match name.trim().to_ascii_lowercase().as_str() {
            "last" => Some(Goal::Last),
            "first" => Some(Goal::First),
            "snail" => Some(Goal::Snail),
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

fn spiral(board: &Board) -> Vec<usize> {
    let (last_column, last_row) = (board.width() - 1, board.height() - 1);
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

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::Usual => f.write_str("usual"),
            Goal::Last => f.write_str("last"),
            Goal::First => f.write_str("first"),
            Goal::Snail => f.write_str("snail"),
            Goal::Position(position) => position.fmt(f),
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
