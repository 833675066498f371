//! Distances and linear conflicts on one board.
//!
//! A *line* is a run of cells in a row or a column, ended by the edge or by a hole. Tiles cannot pass each
//! other in a line, so of those that are in the line of their home, all but a subsequence that is already
//! in order must step out and back: two moves each that no distance counts.

use slidebase_puzzle::{Board, Move, Position};

/// Distances round holes take a table of area² entries, so larger boards go without.
const MAX_TABLED_AREA: usize = 1024;
const NONE: u16 = u16::MAX;

/// Twice the line's first cell, plus 0 for a row or 1 for a column.
pub(crate) type Line = usize;

/// 0 for a step along a row, and 1 for one along a column.
#[inline]
pub(crate) fn axis_of(step: Move) -> usize {
    usize::from(matches!(step, Move::Up | Move::Down))
}

/// Arrays of two hold the row's value, then the column's.
#[derive(Clone, Copy, Debug)]
struct Cell {
    neighbours: [u16; 4],
    lines: [u16; 2],
    /// How far along the row and the column: the column number and the row number.
    places: [u8; 2],
    /// The length of the line that begins here, or 0.
    lengths: [u8; 2],
}

/// What the estimate needs to know of a board. A tile is named by its home cell, and the blank by the
/// board's area: one cell past the last, which lies in no line.
#[derive(Debug)]
pub(crate) struct Geometry {
    cells: Vec<Cell>,
    strides: [usize; 2],
    /// The distance at `home * (area + 1) + cell`; empty where the Manhattan distance is used.
    round_holes: Vec<u16>,
}

impl Geometry {
    pub(crate) fn new(board: &Board) -> Geometry {
        let (width, area) = (board.width(), board.area());
        let nowhere = Cell { neighbours: [NONE; 4], lines: [NONE; 2], places: [0; 2], lengths: [0; 2] };
        let mut cells = vec![nowhere; area + 1];
        for cell in board.cells() {
            cells[cell].places = [(cell % width) as u8, (cell / width) as u8];
            for (step, next) in board.neighbours(cell) {
                cells[cell].neighbours[step as usize] = next as u16;
            }
            for (axis, back) in [Move::Left, Move::Up].into_iter().enumerate() {
                let line = board.neighbour(cell, back).map(|before| cells[before].lines[axis]);
                let line = line.unwrap_or((2 * cell + axis) as u16);
                cells[cell].lines[axis] = line;
                cells[usize::from(line / 2)].lengths[axis] += 1;
            }
        }
        let mut geometry = Geometry { cells, strides: [1, width], round_holes: Vec::new() };
        if board.has_holes() && area <= MAX_TABLED_AREA {
            geometry.round_holes = (0..area).flat_map(|home| geometry.distances_from(home)).collect();
        }
        geometry
    }

    fn distances_from(&self, home: usize) -> Vec<u16> {
        let mut distances = vec![NONE; self.cells.len()];
        distances[home] = 0;
        let mut queue = std::collections::VecDeque::from([home]);
        while let Some(cell) = queue.pop_front() {
            for next in Move::ALL.into_iter().filter_map(|step| self.neighbour(cell, step)) {
                if distances[next] == NONE {
                    distances[next] = distances[cell] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// The name of the blank, and of every hole.
    #[inline]
    pub(crate) fn no_tile(&self) -> usize {
        self.cells.len() - 1
    }

    /// The name of the tile in each cell of `position`.
    pub(crate) fn homes(&self, position: &Position, goal: &Position) -> Vec<u16> {
        let mut homes = goal.cells_of_tiles();
        homes[0] = self.no_tile();
        let home = |&tile: &u16| *homes.get(usize::from(tile)).unwrap_or(&homes[0]) as u16;
        position.tiles().iter().map(home).collect()
    }

    /// As [`Board::neighbour`], without its divisions.
    #[inline]
    pub(crate) fn neighbour(&self, cell: usize, step: Move) -> Option<usize> {
        let next = self.cells[cell].neighbours[step as usize];
        (next != NONE).then_some(next.into())
    }

    /// The cell's column for axis 0, and its row for axis 1.
    #[inline]
    pub(crate) fn place(&self, cell: usize, axis: usize) -> usize {
        self.cells[cell].places[axis].into()
    }

    /// In cells.
    pub(crate) fn longest_line(&self) -> u32 {
        self.cells.iter().flat_map(|cell| cell.lengths).max().unwrap_or(0).into()
    }

    /// The columns and the rows between two cells.
    #[inline]
    pub(crate) fn offsets(&self, a: usize, b: usize) -> [u32; 2] {
        [0, 1].map(|axis| self.cells[a].places[axis].abs_diff(self.cells[b].places[axis]).into())
    }

    #[inline]
    pub(crate) fn distance(&self, home: usize, cell: usize) -> u32 {
        if self.round_holes.is_empty() {
            self.offsets(home, cell).iter().sum()
        } else {
            self.round_holes[home * self.cells.len() + cell].into()
        }
    }

    /// The line of its home that a tile enters or leaves as it slides between two cells, in or against the
    /// direction `step`. No other line's conflicts can change.
    #[inline]
    pub(crate) fn crossed(&self, home: usize, [a, b]: [usize; 2], step: Move) -> Option<Line> {
        let axis = 1 - axis_of(step);
        let [own, a, b] = [home, a, b].map(|cell| self.cells[cell].lines[axis]);
        (own == a || own == b).then_some(own.into())
    }

    /// How many tiles must step out of `line` to let the others pass.
    #[inline]
    pub(crate) fn leavers<T: Copy + Into<usize>>(&self, line: Line, homes: &[T]) -> u32 {
        let (first, axis) = (line / 2, line % 2);
        // Patience sorting, with a bit for the top card of each pile. A card covers the lowest top above
        // it, which is the bit that the subtraction borrows from; each covered card is one leaver.
        let (mut tops, mut leavers) = (0u128, 0);
        for along in 0..usize::from(self.cells[first].lengths[axis]) {
            let home = &self.cells[homes[first + along * self.strides[axis]].into()];
            let belongs = usize::from(home.lines[axis]) == line;
            let card = u128::from(belongs) << home.places[axis];
            leavers += u32::from(belongs & (tops > card));
            tops = tops & tops.wrapping_sub(card) | card;
        }
        leavers
    }

    /// The leavers of every line, indexed by [`Line`].
    pub(crate) fn all_leavers(&self, homes: &[u16]) -> Vec<u8> {
        (0..2 * homes.len()).map(|line| self.leavers(line, homes) as u8).collect()
    }

    /// Each tile with its cell.
    pub(crate) fn placements(&self, homes: &[u16]) -> impl Iterator<Item = (usize, usize)> {
        homes.iter().map(|&home| usize::from(home)).zip(0..).filter(|&(home, _)| home != self.no_tile())
    }

    /// The sum of the distances, and two moves for each leaver. Every move changes it by one.
    pub(crate) fn estimate(&self, homes: &[u16]) -> u32 {
        let distances: u32 = self.placements(homes).map(|(home, cell)| self.distance(home, cell)).sum();
        distances + 2 * self.all_leavers(homes).into_iter().map(u32::from).sum::<u32>()
    }
}
