//! Which goals share a table, and what that table is called.
//!
//! Relabelling the tiles, and turning or flipping the board, change no distance. So of all the goals that
//! differ only in these ways, one is the *standard goal*, and its table serves them all.

use std::cmp::Reverse;

use slidebase_puzzle::{Board, Goal, Position, Symmetry};

/// A way to lay a goal on its standard goal.
#[derive(Clone, Debug)]
pub struct Orientation {
    pub symmetry: Symmetry,
    /// No wider than high, with the blank as late as can be, and the tiles in reading order.
    pub standard: Position,
}

impl Orientation {
    pub fn of(goal: &Position) -> Orientation {
        Orientation::all(goal).swap_remove(0)
    }

    /// Every way; there are several if the goal is its own mirror image.
    pub fn all(goal: &Position) -> Vec<Orientation> {
        let mut all: Vec<Orientation> = Symmetry::all(goal.board())
            .map(|symmetry| {
                let image = symmetry.position(goal);
                Orientation { symmetry, standard: in_reading_order(image.board(), image.blank()) }
            })
            .collect();
        all.sort_by_cached_key(Orientation::precedence);
        let standard = all[0].standard.clone();
        all.retain(|orientation| orientation.standard == standard);
        all
    }

    /// Of a goal's turns and flips, the standard one has the least of this.
    pub(super) fn precedence(&self) -> (usize, Vec<usize>, Reverse<usize>) {
        let board = self.standard.board();
        (board.width(), board.cells().collect(), Reverse(self.standard.blank()))
    }
}

pub(super) fn in_reading_order(board: &Board, blank: usize) -> Position {
    let tiles = board.cells().filter(|&cell| cell != blank).zip(1..);
    Position::from_placements(board, tiles.chain([(blank, 0)]))
}

/// Whether the board's bare name (`twelve`, `3x4`) means this goal, tile labels aside.
fn has_bare_name(goal: &Position) -> bool {
    let board = goal.board();
    (!board.has_holes() || *board == Board::twelve()) && Goal::usual(board).position().blank() == goal.blank()
}

/// `twelve`, `3x4`, `3x3-blank4`, or `3x4-holes4.7-blank11`. Part of the format: never change it.
pub(super) fn goal_name(standard: &Position) -> String {
    let board = standard.board();
    if has_bare_name(standard) {
        return board.to_string();
    }
    let holes: Vec<String> =
        (0..board.area()).filter(|&cell| board.is_hole(cell)).map(|cell| cell.to_string()).collect();
    let holes = match holes.len() {
        0 => String::new(),
        1..=16 => format!("-holes{}", holes.join(".")),
        // A thin shape has more holes than a file name has room for, but at most 25 cells.
        _ => format!("-cells{}", board.cells().map(|cell| cell.to_string()).collect::<Vec<_>>().join(".")),
    };
    format!("{}x{}{holes}-blank{}", board.width(), board.height(), standard.blank())
}
