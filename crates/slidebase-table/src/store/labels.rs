//! The labels of a standard goal.

use slidebase_puzzle::Position;

use crate::Fault;
use crate::index::LabelIndex;

/// The label that each cell of a standard goal must end with, row by row: from 1 in order of appearance, and
/// 0 for a hole. The blank's cell has 0 too, or if the blank may end on the cells of a label, that label.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Labels(Vec<u8>);

impl Labels {
    /// A table's metadata numbers cells with a byte, holes included.
    const MAX_AREA: usize = 256;

    pub(super) fn read(goal: &Position, cells: &[u8]) -> Result<Option<Labels>, Fault> {
        match cells.len() {
            0 => Ok(None),
            area if area == goal.board().area() => Ok(Some(Labels(cells.to_vec()))),
            _ => Err(Fault::inconsistent("its labels cannot be right")),
        }
    }

    pub fn cells(&self) -> &[u8] {
        &self.0
    }

    pub fn of_cell(&self, cell: usize) -> u8 {
        self.0[cell]
    }

    /// The index of the orders of `goal`'s tiles, unless they are past its limits.
    pub fn index(&self, goal: &Position) -> Option<LabelIndex> {
        let mut tiles = [0; 256];
        for cell in goal.board().cells().filter(|&cell| cell != goal.blank()) {
            tiles[usize::from(self.of_cell(cell))] += 1;
        }
        tiles.sort_unstable();
        let unused = tiles.partition_point(|&count| count == 0);
        LabelIndex::new(&tiles[unused..]).filter(|_| goal.board().area() <= Labels::MAX_AREA)
    }
}
