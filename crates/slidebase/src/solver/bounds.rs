//! The lower bounds themselves, as baselines for other heuristics.

use std::time::Duration;

use slidebase_puzzle::{Goal, Metric, Position};
use slidebase_search::{Budget, Guided, conflict};
use slidebase_table::Error;

use super::Solver;

/// What each heuristic says of a position, in the solver's metric. No solution is shorter than any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// From the steps between each tile and its goal cell.
    pub manhattan: u32,
    /// The same, with what it takes for tiles in their own line to get past each other.
    pub linear_conflict: u32,
    /// From the pattern databases, if they are there.
    pub patterns: Option<u32>,
}

impl Bounds {
    /// The greatest of them.
    pub fn best(&self) -> u32 {
        self.manhattan.max(self.linear_conflict).max(self.patterns.unwrap_or(0))
    }
}

impl Solver {
    /// The lower bounds, with no search, and no table built unless the options name it; `None` if the position is unsolvable.
    /// If [`Solver::stop_if`] ends the work, the patterns' bound is still true, but may be lower.
    ///
    /// # Errors
    /// If the position is on another board, or the pattern databases are damaged, or are asked for and missing.
    pub fn bounds(&self, position: &Position) -> Result<Option<Bounds>, Error> {
        if self.why_unsolvable(position)?.is_some() {
            return Ok(None);
        }
        // Only pattern databases that are asked for are built for this.
        let time_for_building = self.options.patterns.is_none().then_some(Duration::ZERO);
        let guided = self.pattern_tables(time_for_building)?;
        Ok(Some(Bounds {
            manhattan: manhattan(position, self.goal(), self.counts_in()),
            linear_conflict: self.table_free_bound(position),
            patterns: guided.map(|guided| self.bound_of_patterns(guided, position)).transpose()?,
        }))
    }

    /// The least bound toward any solved position. With equal tiles there are thousands of those, so they are taken
    /// by rising Manhattan distance, until that alone reaches the least bound so far.
    fn bound_of_patterns(&self, guided: &Guided, position: &Position) -> Result<u32, Error> {
        let with_distance =
            |goal: Position| (manhattan(position, &goal.clone().into(), self.counts_in()), goal);
        let mut goals: Vec<_> = self.rules.orbit.goals(position).map(with_distance).collect();
        goals.sort_by_key(|&(distance, _)| distance);
        let mut least = u32::MAX;
        for (distance, goal) in goals {
            if distance >= least || self.is_stopped() {
                return Ok(least.min(distance));
            }
            // A search for a solution of no moves ends as soon as it has its first bound.
            let bound = guided.search_any(position, [goal], 0, Budget::UNLIMITED)?.lower_bound;
            least = least.min(bound.max(distance));
        }
        Ok(least)
    }

    pub(super) fn table_free_bound(&self, position: &Position) -> u32 {
        conflict::lower_bound(position, self.goal(), self.counts_in())
    }
}

/// Each tile has at least to reach the nearest cell of its label.
fn manhattan(position: &Position, goal: &Goal, metric: Metric) -> u32 {
    let board = position.board();
    let mut homes = vec![Vec::new(); goal.class_count()];
    for cell in board.cells() {
        let class = goal.class_of(goal.position().tiles()[cell]);
        homes[usize::from(if class == 0 { goal.free_class().unwrap_or(0) } else { class })].push(cell);
    }
    let fewest_steps = |steps: &dyn Fn(usize, usize) -> usize| -> usize {
        let of_tile_on = |cell: usize| {
            let homes = &homes[usize::from(goal.class_of(position.tiles()[cell]))];
            homes.iter().map(|&home| steps(cell, home)).min()
        };
        board.cells().filter(|&cell| cell != position.blank()).filter_map(of_tile_on).sum()
    };
    if metric == Metric::Tiles {
        return fewest_steps(&|cell, home| board.manhattan(cell, home)) as u32;
    }
    // A slide takes all but one of a line's tiles a step at most.
    let (width, height) = (board.width(), board.height());
    let across = fewest_steps(&|cell, home| (cell % width).abs_diff(home % width));
    let down = fewest_steps(&|cell, home| (cell / width).abs_diff(home / width));
    (across.div_ceil(width.max(2) - 1) + down.div_ceil(height.max(2) - 1)) as u32
}
