//! The goals that have a name on every board.

use std::fmt;

use super::{Board, Goal, Position, PositionError};

/// The name of a goal. It becomes a [`Goal`] [on](GoalName::on) a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoalName {
    /// The clock face on Twelve's board, and [`GoalName::Last`] on any other.
    Usual,
    /// 1, 2, ... in reading order, with the blank last.
    Last,
    /// The blank first, then 1, 2, ... in reading order.
    First,
    /// 1, 2, ... in a clockwise spiral from the top left, with the blank at its end.
    Snail,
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
    /// The clock face, which only Twelve's board has.
    Clock,
}

const NAMES: [(GoalName, &str); 10] = [
    (GoalName::Usual, "usual"),
    (GoalName::Last, "last"),
    (GoalName::First, "first"),
    (GoalName::Snail, "snail"),
    (GoalName::TopRow, "top-row"),
    (GoalName::LeftColumn, "left-column"),
    (GoalName::Fringe, "fringe"),
    (GoalName::Rows, "rows"),
    (GoalName::Columns, "columns"),
    (GoalName::Clock, "clock"),
];

/// The cells of 1 to 12 on Twelve's board, and then the blank's.
const CLOCK_FACE: [usize; 13] = [2, 5, 8, 11, 14, 13, 12, 9, 6, 3, 0, 1, 7];

impl GoalName {
    /// The name that is written so, in any case.
    pub fn find(text: &str) -> Option<GoalName> {
        NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim())).map(|&(name, _)| name)
    }

    /// The goal of this name on `board`.
    ///
    /// # Errors
    /// For the clock face on any board but Twelve's.
    pub fn on(self, board: &Board) -> Result<Goal, PositionError> {
        let row = |cell: usize| cell / board.width();
        let column = |cell: usize| cell % board.width();
        // Holes may fill the first row or column of the grid.
        let top = board.cells().map(row).min();
        let left = board.cells().map(column).min();
        let keeping = |is_kept: &dyn Fn(usize) -> bool| Goal::keeping(Goal::usual(board).position(), is_kept);
        let lettered = |index: &dyn Fn(usize) -> usize| {
            Goal::naming(numbered(board, board.cells(), 1), |cell| letters(index(cell)), false, true)
        };
        Ok(match self {
            GoalName::Clock if *board != Board::twelve() => {
                return Err(PositionError::OtherBoard { position: board.clone(), goal: Board::twelve() });
            }
            GoalName::Usual | GoalName::Clock => Goal::usual(board),
            GoalName::Last => numbered(board, board.cells(), 1).into(),
            GoalName::First => numbered(board, board.cells(), 0).into(),
            GoalName::Snail => numbered(board, spiral(board), 1).into(),
            GoalName::TopRow => keeping(&|cell| Some(row(cell)) == top),
            GoalName::LeftColumn => keeping(&|cell| Some(column(cell)) == left),
            GoalName::Fringe => keeping(&|cell| Some(row(cell)) == top || Some(column(cell)) == left),
            GoalName::Rows => lettered(&row),
            GoalName::Columns => lettered(&column),
        })
    }
}

impl Goal {
    /// [`GoalName::Last`], so that `Goal::Last.on(&board)` reads as it is said.
    #[expect(non_upper_case_globals)]
    pub const Last: GoalName = GoalName::Last;

    /// The goal of a board unless another is asked for: the clock face on Twelve's, and else the tiles in
    /// reading order with the blank last.
    pub fn usual(board: &Board) -> Goal {
        match *board == Board::twelve() {
            true => numbered(board, CLOCK_FACE, 1).into(),
            false => numbered(board, board.cells(), 1).into(),
        }
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<GoalName> {
        let by_labels = self.showing_numbers(false);
        let is_it = |name: &GoalName| {
            name.on(self.board()).is_ok_and(|goal| goal.showing_numbers(false) == by_labels)
        };
        NAMES.iter().map(|&(name, _)| name).find(is_it)
    }
}

/// The tiles from `first` up along `cells`. The count wraps round to 0, so from 1 the blank comes last.
fn numbered(board: &Board, cells: impl IntoIterator<Item = usize>, first: usize) -> Position {
    let tiles = (first..).map(|tile| (tile % board.cell_count()) as u16);
    Position::from_placements(board, cells.into_iter().zip(tiles))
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

impl fmt::Display for GoalName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_goals() {
        let on = |name: GoalName, w, h| name.on(&Board::rectangle(w, h).unwrap()).unwrap().to_string();
        assert_eq!(on(GoalName::Usual, 3, 2), "1 2 3/4 5 0");
        assert_eq!(on(GoalName::First, 3, 2), "0 1 2/3 4 5");
        assert_eq!(on(GoalName::Snail, 3, 3), "1 2 3/8 0 4/7 6 5");
        assert_eq!(on(GoalName::Snail, 4, 4), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
        assert_eq!(on(GoalName::Snail, 3, 4), "1 2 3/10 11 4/9 0 5/8 7 6");
        assert_eq!(on(GoalName::Snail, 1, 3), "1/2/0");
        assert_eq!(Goal::usual(&Board::twelve()).to_string(), "11 12 1/10 # 2/9 0 3/8 # 4/7 6 5");
        assert!(GoalName::Clock.on(&Board::rectangle(3, 5).unwrap()).is_err());
    }

    #[test]
    fn each_name_is_read_as_it_is_written() {
        for (name, _) in NAMES {
            assert_eq!(GoalName::find(&name.to_string().to_uppercase()), Some(name));
        }
    }
}
