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
    /// If [`Solver::stop_if`] ends the work, the patterns' bound is still true, but may be 0.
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
        // A search for a solution of no moves ends as soon as it has its first bound. With labels that takes
        // a look-up for each numbering of the equal tiles, which can add up to seconds.
        let budget = Budget { stop: self.stop.as_deref(), ..Budget::UNLIMITED };
        let proof = guided
            .map(|guided| guided.search_any(position, self.rules.orbit.goals(position), 0, budget))
            .transpose()?;
        Ok(Some(Bounds {
            manhattan: self.manhattan(position),
            linear_conflict: self.table_free_bound(position),
            patterns: proof.map(|proof| proof.lower_bound),
        }))
    }

    pub(super) fn table_free_bound(&self, position: &Position) -> u32 {
        conflict::lower_bound(position, self.target(), self.counts_in())
    }

    /// Each tile has at least to reach the nearest cell of its label.
    fn manhattan(&self, position: &Position) -> u32 {
        let target = self.target();
        let board = position.board();
        let mut homes = vec![Vec::new(); target.class_count()];
        for cell in board.cells() {
            let class = target.class_of(self.goal().tiles()[cell]);
            homes[usize::from(if class == 0 { target.free_class().unwrap_or(0) } else { class })].push(cell);
        }
        let fewest_steps = |steps: &dyn Fn(usize, usize) -> usize| -> usize {
            let of_tile_on = |cell: usize| {
                let homes = &homes[usize::from(target.class_of(position.tiles()[cell]))];
                homes.iter().map(|&home| steps(cell, home)).min()
            };
            board.cells().filter(|&cell| cell != position.blank()).filter_map(of_tile_on).sum()
        };
        if self.counts_in() == Metric::Tiles {
            return fewest_steps(&|cell, home| board.manhattan(cell, home)) as u32;
        }
        // A slide takes all but one of a line's tiles a step at most.
        let (width, height) = (board.width(), board.height());
        let across = fewest_steps(&|cell, home| (cell % width).abs_diff(home % width));
        let down = fewest_steps(&|cell, home| (cell / width).abs_diff(home / width));
        (across.div_ceil(width.max(2) - 1) + down.div_ceil(height.max(2) - 1)) as u32
    }
}
