//! From a goal with labels to the ordinary goals that searches work toward.

use slidebase_puzzle::Position;

use super::Solver;

impl Solver {
    /// A solved position that a solvable one can reach, and that is not far from it.
    pub(super) fn near_goal(&self, position: &Position) -> Position {
        self.rules.orbit.near_goal(position).expect("the position is solvable")
    }

    /// The position with its equal tiles swapped so that it is headed for [`Solver::goal`] itself; `None` if
    /// its blank is headed elsewhere.
    pub(super) fn headed_for_goal(&self, position: &Position) -> Option<Position> {
        let near = self.near_goal(position);
        let cells = position.cells_of_tiles();
        let renamed =
            |cell: usize| (cells[usize::from(near.tiles()[cell])], self.goal().position().tiles()[cell]);
        let board = position.board();
        (near.blank() == self.goal().position().blank())
            .then(|| Position::from_placements(board, board.cells().map(renamed)))
    }

    /// The one position that stands for all that look like this one: its equal tiles rise in reading order.
    pub(super) fn look(&self, position: &Position) -> Position {
        let goal = self.goal();
        let board = position.board();
        if goal.is_ordinary() {
            return position.clone();
        }
        let mut cells: Vec<usize> = board.cells().collect();
        cells.sort_by_key(|&cell| goal.class_of(position.tiles()[cell]));
        let mut tiles: Vec<u16> = (0..board.cell_count() as u16).collect();
        tiles.sort_by_key(|&tile| goal.class_of(tile));
        Position::from_placements(board, cells.into_iter().zip(tiles))
    }

    /// One solved position for each cell where the blank may end.
    pub(super) fn solved_looks(&self) -> Vec<Position> {
        let goal = self.goal().position();
        let with_blank_on = |blank: usize| {
            let mut cells = goal.cells_of_tiles();
            cells.swap(0, goal.tiles()[blank].into());
            self.look(&Position::from_placements(goal.board(), cells.into_iter().zip(0..)))
        };
        self.goal().blank_cells().map(with_blank_on).collect()
    }
}
