//! The eight ways to turn or flip a grid.

use super::{Board, Move, Position};

/// Crops a board to its cells, flips it, and then perhaps swaps rows with columns.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    flip_columns: bool,
    flip_rows: bool,
    transpose: bool,
    source_width: usize,
    /// The first and the last that have a cell.
    columns: (usize, usize),
    rows: (usize, usize),
}

impl Symmetry {
    /// All eight for `board`, the one that neither flips nor transposes first.
    pub fn all(board: &Board) -> impl Iterator<Item = Symmetry> + use<> {
        let source_width = board.width();
        let span = |of: &dyn Fn(usize) -> usize| {
            board.cells().map(of).fold((usize::MAX, 0), |(low, high), at| (low.min(at), high.max(at)))
        };
        let columns = span(&|cell| cell % source_width);
        let rows = span(&|cell| cell / source_width);
        (0..8).map(move |bits| Symmetry {
            flip_columns: bits & 1 != 0,
            flip_rows: bits & 2 != 0,
            transpose: bits & 4 != 0,
            source_width,
            columns,
            rows,
        })
    }

    /// The width and height of the image.
    pub fn size(&self) -> (usize, usize) {
        let (width, height) = (self.columns.1 - self.columns.0 + 1, self.rows.1 - self.rows.0 + 1);
        if self.transpose { (height, width) } else { (width, height) }
    }

    /// The image of a cell. On a 3x2 board, cell 3 is in row 1 and column 0. Flipping the columns takes it to
    /// column 2, and transposing then to row 2 and column 1 of a 2x3 board: cell 2 * 2 + 1.
    pub fn cell(&self, cell: usize) -> usize {
        let along = |at: usize, (low, high): (usize, usize), flip| if flip { high - at } else { at - low };
        let column = along(cell % self.source_width, self.columns, self.flip_columns);
        let row = along(cell / self.source_width, self.rows, self.flip_rows);
        let (width, _) = self.size();
        if self.transpose { column * width + row } else { row * width + column }
    }

    /// The image of a move.
    pub fn step(&self, step: Move) -> Move {
        let flipped = match step {
            Move::Left | Move::Right if self.flip_columns => step.reverse(),
            Move::Up | Move::Down if self.flip_rows => step.reverse(),
            _ => step,
        };
        match flipped {
            _ if !self.transpose => flipped,
            Move::Down => Move::Right,
            Move::Right => Move::Down,
            Move::Left => Move::Up,
            Move::Up => Move::Left,
        }
    }

    /// The move whose image is `image`.
    pub fn step_back(&self, image: Move) -> Move {
        Move::ALL.into_iter().find(|&step| self.step(step) == image).expect("a symmetry permutes the moves")
    }

    /// The image of a position.
    pub fn position(&self, position: &Position) -> Position {
        let (width, height) = self.size();
        let mut tiles = vec![Position::HOLE; width * height];
        for cell in position.board().cells() {
            tiles[self.cell(cell)] = position.tiles()[cell];
        }
        Position::new(width, height, &tiles).expect("the image of a position is a position")
    }
}
