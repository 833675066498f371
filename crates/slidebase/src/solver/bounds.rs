//! The lower bounds themselves, as baselines for other heuristics.

use slidebase_puzzle::{Metric, Position};
use slidebase_search::{Budget, conflict};
use slidebase_table::Error;

use super::Solver;
use crate::policy::Means;

/// What each heuristic says of a position, in the solver's metric. No solution is shorter than any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// From the steps between each tile and its goal cell.
    pub manhattan: u32,
    /// The same, with what it takes for tiles in their own line to get past each other.
    pub linear_conflict: u32,
    /// From the pattern tables, if they are there.
    pub patterns: Option<u32>,
}

impl Bounds {
    /// The greatest of them.
    pub fn best(&self) -> u32 {
        self.manhattan.max(self.linear_conflict).max(self.patterns.unwrap_or(0))
    }
}

impl Solver {
    /// The lower bounds, with no search, and no table built; `None` if the position is unsolvable.
    ///
    /// # Errors
    /// If the position is on another board, or the pattern tables are damaged.
    pub fn bounds(&self, position: &Position) -> Result<Option<Bounds>, Error> {
        if self.why_unsolvable(position)?.is_some() {
            return Ok(None);
        }
        let mut guided = self.tables.guided.get();
        if guided.is_none()
            && let Some(guidance) = self.tables.policy().guidance(Means::NONE)
        {
            guided = self.tables.guided_if_possible(guidance.file)?;
        }
        // A search for a solution of no moves ends as soon as it has its first bound.
        let proof = guided.map(|guided| guided.search(position, 0, Budget::UNLIMITED)).transpose()?;
        Ok(Some(Bounds {
            manhattan: self.manhattan(position),
            linear_conflict: conflict::lower_bound(position, self.goal(), self.counts_in()),
            patterns: proof.map(|proof| proof.lower_bound),
        }))
    }

    fn manhattan(&self, position: &Position) -> u32 {
        let board = position.board();
        let homes = self.goal().cells_of_tiles();
        let (mut across, mut down) = (0, 0);
        for cell in board.cells().filter(|&cell| cell != position.blank()) {
            let home = homes[usize::from(position.tiles()[cell])];
            across += (cell % board.width()).abs_diff(home % board.width());
            down += (cell / board.width()).abs_diff(home / board.width());
        }
        // A slide takes all but one of a line's tiles a step at most.
        let fewest = |steps: usize, line: usize| match self.counts_in() {
            Metric::Slides => steps.div_ceil(line.max(2) - 1),
            _ => steps,
        };
        (fewest(across, board.width()) + fewest(down, board.height())) as u32
    }
}
