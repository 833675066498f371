//! A split of the tiles among patterns that the user has drawn.

use std::fmt;

use slidebase_puzzle::{Goal, Position};

use super::format::PatternContent;
use super::key::Orientation;
use crate::Fault;

/// The most cells that a pattern database's index can number.
pub(super) const MAX_CELLS: usize = 25;
/// The most numbered tiles in one pattern.
pub const MAX_PATTERN_TILES: usize = 10;
/// The most patterns in one partition of the tiles.
pub const MAX_PATTERNS: usize = 8;

/// Which tiles share a pattern database. It serves the goals that have its shape and its blank, turned or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    /// The standard goal.
    goal: Position,
    /// Each pattern's cells there, holes skipped, by its lowest cell.
    patterns: Vec<u32>,
}

/// Why a drawing is no split.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum BadSplit {
    #[error("a split must show where the blank ends")]
    NoBlank,
    #[error("pattern databases go up to {most} cells, and this split has {cells}")]
    TooManyCells { cells: usize, most: usize },
    #[error("a split has at most {most} labels, one for each pattern, and this has {labels}")]
    TooManyPatterns { labels: usize, most: usize },
    #[error("a pattern has at most {most} tiles, and {label} has {tiles}")]
    TooManyTiles { label: String, tiles: usize, most: usize },
}

impl Split {
    /// The split in which the cells with one label are one pattern, as in `a a b/a a b/b b 0`.
    ///
    /// # Errors
    /// If it shows no blank, or has more than 25 cells, 8 labels, or 10 cells with one label.
    pub fn new(drawing: &Goal) -> Result<Split, BadSplit> {
        let board = drawing.board();
        let labels = drawing.class_count() - 1;
        if drawing.free_class().is_some() {
            return Err(BadSplit::NoBlank);
        } else if board.cell_count() > MAX_CELLS {
            return Err(BadSplit::TooManyCells { cells: board.cell_count(), most: MAX_CELLS });
        } else if labels > MAX_PATTERNS {
            return Err(BadSplit::TooManyPatterns { labels, most: MAX_PATTERNS });
        }
        let Orientation { symmetry, standard } = Orientation::of(drawing.position());
        let laid = symmetry.position(drawing.position());
        let tiles = || (0u32..).zip(laid.board().cells().map(|cell| laid.tiles()[cell]));
        let cells_like = |tile: u16| -> u32 {
            let alike = tiles().filter(|&(_, other)| drawing.class_of(other) == drawing.class_of(tile));
            alike.map(|(cell, _)| 1 << cell).sum()
        };
        let mut patterns = Vec::new();
        for (_, tile) in tiles().filter(|&(_, tile)| tile != 0) {
            let cells = cells_like(tile);
            let tiles = cells.count_ones() as usize;
            if tiles > MAX_PATTERN_TILES {
                return Err(BadSplit::TooManyTiles {
                    label: drawing.label(tile),
                    tiles,
                    most: MAX_PATTERN_TILES,
                });
            } else if !patterns.contains(&cells) {
                patterns.push(cells);
            }
        }
        Ok(Split { goal: standard, patterns })
    }

    /// The split that a file's head gives. It is checked here, since the generator builds any `Split`.
    pub(super) fn of_file(goal: &Position, lists: &[Vec<PatternContent>]) -> Result<Split, Fault> {
        let patterns: Vec<u32> = lists.iter().flatten().map(|pattern| pattern.numbered).collect();
        if lists.len() != 1 || !is_partition(&patterns, goal) {
            return Err(Fault::inconsistent("its split is no partition of the tiles"));
        }
        Ok(Split { goal: goal.clone(), patterns })
    }

    /// Each pattern's cells, if the split is for this standard goal.
    #[doc(hidden)]
    pub fn patterns_for(&self, goal: &Position) -> Option<&[u32]> {
        (self.goal == *goal).then_some(&self.patterns)
    }

    /// For each cell, holes skipped: its pattern's letter, or `0` for the blank.
    pub(super) fn letters(&self) -> impl Iterator<Item = char> {
        (0..self.goal.board().cell_count() as u32).map(|cell| {
            let owner = ('a'..).zip(&self.patterns).find(|(_, cells)| cells.unbounded_shr(cell) & 1 == 1);
            owner.map_or('0', |(letter, _)| letter)
        })
    }
}

/// Whether these sets of cells, holes skipped, have each of `goal`'s tiles once, and are within the limits.
pub(crate) fn is_partition(patterns: &[u32], goal: &Position) -> bool {
    let board = goal.board();
    if board.cell_count() > MAX_CELLS {
        return false;
    }
    let tiles = (0..).zip(board.cells()).filter(|&(_, cell)| cell != goal.blank());
    let all_tiles: u32 = tiles.map(|(number, _)| 1 << number).sum();
    (1..=MAX_PATTERNS).contains(&patterns.len())
        && patterns.iter().all(|cells| (1..=MAX_PATTERN_TILES as u32).contains(&cells.count_ones()))
        && patterns.iter().map(|cells| cells.count_ones()).sum::<u32>() == all_tiles.count_ones()
        && patterns.iter().fold(0, |union, cells| union | cells) == all_tiles
}

impl fmt::Display for Split {
    /// A drawing that gives this split again.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.goal.board();
        let mut labels = vec!["#".to_owned(); board.area()];
        board.cells().zip(self.letters()).for_each(|(cell, letter)| labels[cell] = letter.into());
        f.pad(&labels.chunks(board.width()).map(|row| row.join(" ")).collect::<Vec<_>>().join("/"))
    }
}
