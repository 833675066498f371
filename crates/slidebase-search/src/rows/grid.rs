//! A rectangle that is being solved in place, with the moves so far.

use slidebase_puzzle::{Move, Position};

/// Cell (row, column) is `(row + 1) * STRIDE + column + 1`. A border of locked cells thus surrounds even the
/// largest board, a step is one addition, and a cell's row and column are a shift and a mask.
/// Row 2, column 3 is cell `3 * 128 + 4 = 388`, and the cell above it is 260.
pub(crate) const STRIDE: usize = 128;
pub(crate) const CELLS: usize = STRIDE * STRIDE;

pub(crate) fn cell_at(row: usize, column: usize) -> usize {
    (row + 1) * STRIDE + column + 1
}

/// The cell one step away. The remainder never changes it, but spares arrays of `CELLS` their bounds checks.
#[inline]
pub(crate) fn beside(cell: usize, step: Move) -> usize {
    (cell + [STRIDE, CELLS - 1, 1, CELLS - STRIDE][step as usize]) % CELLS
}

/// The rows and the columns between two cells.
#[inline]
pub(crate) fn offsets(a: usize, b: usize) -> [usize; 2] {
    [(a / STRIDE).abs_diff(b / STRIDE), (a % STRIDE).abs_diff(b % STRIDE)]
}

#[inline]
pub(crate) fn distance(a: usize, b: usize) -> usize {
    offsets(a, b).iter().sum()
}

/// A tile, and the blank too, is named by its home cell.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// The tile in each cell.
    pub(crate) tiles: Box<[u16; CELLS]>,
    /// Where the blank may not go: the border, the holes, and what is finished.
    pub(crate) locked: Box<[bool; CELLS]>,
    pub(crate) blank: usize,
    pub(crate) moves: Vec<Move>,
    /// The cell of each tile but the blank.
    cells: Box<[u16; CELLS]>,
}

impl Grid {
    pub(crate) fn new(start: &Position, goal: &Position) -> Grid {
        let width = goal.board().width();
        let padded = |cell: usize| cell_at(cell / width, cell % width);
        let mut grid = Grid {
            tiles: Box::new([0; CELLS]),
            locked: Box::new([true; CELLS]),
            blank: padded(start.blank()),
            moves: Vec::new(),
            cells: Box::new([0; CELLS]),
        };
        for (cell, home) in start.cells_of_tiles().into_iter().zip(goal.cells_of_tiles()) {
            let (cell, home) = (padded(cell), padded(home));
            (grid.tiles[cell], grid.cells[home], grid.locked[cell]) = (home as u16, cell as u16, false);
        }
        grid
    }

    #[inline]
    pub(crate) fn cell_of(&self, tile: usize) -> usize {
        self.cells[tile % CELLS].into()
    }

    #[inline]
    pub(crate) fn is_home(&self, tile: usize) -> bool {
        usize::from(self.tiles[tile % CELLS]) == tile
    }

    /// Makes a move without recording it.
    #[inline]
    pub(crate) fn shift(&mut self, step: Move) {
        let (from, to) = (beside(self.blank, step), self.blank % CELLS);
        self.cells[usize::from(self.tiles[from]) % CELLS] = to as u16;
        self.tiles.swap(from, to);
        self.blank = from;
    }

    /// Makes a move and records it.
    #[inline]
    pub(crate) fn slide(&mut self, step: Move) {
        debug_assert!(!self.locked[beside(self.blank, step)]);
        self.shift(step);
        self.record(step);
    }

    /// Makes moves and records them, through locked cells too.
    pub(crate) fn walk(&mut self, steps: &[Move]) {
        for &step in steps {
            self.shift(step);
            self.record(step);
        }
    }

    /// Adds a move to the list, or strikes out the last one if this undoes it.
    #[inline]
    pub(crate) fn record(&mut self, step: Move) {
        if self.moves.pop_if(|last| *last == step.reverse()).is_none() {
            self.moves.push(step);
        }
    }
}
