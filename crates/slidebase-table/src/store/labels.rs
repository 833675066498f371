//! Which goals with labels share a table.
//!
//! The names of the labels change no distance, and nor does turning or flipping the board. So such a goal has
//! a standard one too, whose labels are numbers.

use slidebase_puzzle::{Goal, Position, Symmetry};

use super::Orientation;
use super::key::in_reading_order;
use crate::Fault;
use crate::index::{LabelIndex, Shuffle};

/// The label that each cell of a standard goal must end with, row by row: from 1 in order of appearance, and
/// 0 for a hole. The blank's cell has 0 too, or if the blank may end on the cells of a label, that label.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Labels(Vec<u8>);

impl Labels {
    /// A table's name has a letter for each cell, holes included.
    const MAX_AREA: usize = 200;

    /// The standard goal for a target that is not ordinary, and the way to lay the target on it; unless its
    /// orders have no index.
    pub(crate) fn standard(target: &Goal) -> Option<(Orientation, Labels)> {
        let board = target.board();
        if board.cell_count() > Shuffle::PLACES {
            return None;
        }
        let (orientation, labels) = Symmetry::all(board)
            .map(|symmetry| Labels::turned(target, symmetry))
            .min_by_key(|(orientation, labels)| (orientation.precedence(), labels.clone()))?;
        labels.index(&orientation.standard).map(|_| (orientation, labels))
    }

    fn turned(target: &Goal, symmetry: Symmetry) -> (Orientation, Labels) {
        let image = symmetry.position(target.position());
        let mut classes = Vec::new();
        let mut labels = vec![0; image.board().area()];
        for cell in image.board().cells() {
            let tile = image.tiles()[cell];
            let Some(class) = (tile != 0).then(|| target.class_of(tile)).or(target.free_class()) else {
                continue;
            };
            if !classes.contains(&class) {
                classes.push(class);
            }
            labels[cell] = 1 + classes.iter().take_while(|&&earlier| earlier != class).count() as u8;
        }
        let blank = target.blank_cells().map(|cell| symmetry.cell(cell)).fold(0, usize::max);
        (Orientation { symmetry, standard: in_reading_order(image.board(), blank) }, Labels(labels))
    }

    /// What each cell of `goal` shows: a letter from `a`, `z` where the blank may end among others, `0` where
    /// it must, and `x` for a hole. Part of the format, as a table's name.
    pub(super) fn letters(&self, goal: &Position) -> impl Iterator<Item = char> {
        let free = self.of_cell(goal.blank());
        self.0.iter().zip(goal.tiles()).map(move |(&label, &tile)| match label {
            _ if tile == Position::HOLE => 'x',
            0 => '0',
            _ if label == free => 'z',
            _ => char::from(b'a' + (label - 1) % 23),
        })
    }

    /// The goal as people write it: `A A B/B # 0`, or `A B ?/? ? ?`.
    pub(super) fn written(&self, goal: &Position) -> String {
        let written = |letter: char| match letter {
            'x' => "#".to_owned(),
            'z' => "?".to_owned(),
            _ => letter.to_ascii_uppercase().to_string(),
        };
        let cells: Vec<String> = self.letters(goal).map(written).collect();
        let rows: Vec<String> = cells.chunks(goal.board().width()).map(|row| row.join(" ")).collect();
        rows.join("/")
    }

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
