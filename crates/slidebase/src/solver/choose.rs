//! Which method answers a position.

use std::sync::{OnceLock, PoisonError};
use std::time::Duration;

use slidebase_search::{Budget, Guided, Proof, approximate, conflict, rows};

use super::{Answer, Distance, Method, Solution, Solver, Stage};
use crate::{Error, Move, Position, Table, TableFile, TableKind};

/// Up to this many cells an answer is proven unless the caller says otherwise.
pub(super) const PROVEN_CELLS: usize = 16;
/// What a table-free search may try before pattern tables are opened (a millisecond), or built (seconds).
const NODES_BEFORE_OPENING: u64 = 10_000;
const NODES_BEFORE_BUILDING: u64 = 5_000_000;
/// The share of the time limit that goes to the exact search, which proves easy positions.
const EXACT_SHARE: f64 = 0.15;
/// The time spent on a solution to show in case a proof is stopped.
const FALLBACK_TIME: Duration = Duration::from_millis(50);

impl Solver {
    /// A solution; a shortest one wherever [`Solution::is_optimal`].
    ///
    /// # Errors
    /// If the position is on another board, a table that is needed is missing or damaged, or no method
    /// finds a solution on a large shape with holes.
    pub fn solve(&self, position: &Position) -> Result<Answer, Error> {
        if let Some(reason) = self.why_unsolvable(position)? {
            return Ok(Answer::Unsolvable(reason));
        }
        if self.by_rows {
            return Ok(self.within_limit(self.solve_by_rows(position)?));
        }
        match self.full_table()? {
            Some(table) => self.looked_up(table, position, table.solution(position)?),
            None => self.search(position),
        }
    }

    /// The length of [`Solver::solve`]'s solution, whatever the limit on moves; `None` if unsolvable.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn distance(&self, position: &Position) -> Result<Option<Distance>, Error> {
        if self.why_unsolvable(position)?.is_some() {
            return Ok(None);
        }
        match self.full_table()? {
            Some(table) => self.measured(table, position, table.distance(position)?),
            None => Ok(self.clone().max_moves(u32::MAX).solve(position)?.solution().map(Solution::distance)),
        }
    }

    /// Whether answers are read from a full table, in microseconds, rather than searched for.
    pub fn answers_by_table(&self) -> bool {
        let (cells, tablebase) = (self.goal().board().cell_count(), &self.shared.tablebase);
        let exists = |kind| tablebase.file(kind, self.goal()).exists();
        // A full table of 14 cells takes gigabytes, so unless it is there, pattern tables stand in.
        let has_stand_in =
            || self.shared.guided.get().is_some() || tablebase.can_build() || exists(TableKind::Patterns);
        !self.by_rows
            && (cells < TableKind::MAX_FULL_CELLS
                || cells == TableKind::MAX_FULL_CELLS
                    && (self.shared.table.get().is_some() || exists(TableKind::Full) || !has_stand_in()))
    }

    pub(super) fn full_table(&self) -> Result<Option<&Table>, Error> {
        self.answers_by_table().then(|| self.table()).transpose()
    }

    pub(super) fn looked_up(
        &self,
        table: &Table,
        position: &Position,
        moves: Option<Vec<Move>>,
    ) -> Result<Answer, Error> {
        match moves.map(|moves| (moves.len() as u32, moves)) {
            Some((length, moves)) => Ok(self.within_limit(Solution::new(moves, length, Method::Table, 0))),
            None => self.confirm_unsolvable(table, position).map(Answer::Unsolvable),
        }
    }

    pub(super) fn measured(
        &self,
        table: &Table,
        position: &Position,
        length: Option<u32>,
    ) -> Result<Option<Distance>, Error> {
        match length {
            Some(length) => Ok(Some(Distance { length, optimal: true })),
            None => self.confirm_unsolvable(table, position).map(|_| None),
        }
    }

    fn confirm_unsolvable(&self, table: &Table, position: &Position) -> Result<crate::Unsolvable, Error> {
        self.why_unsolvable(position)?.ok_or_else(|| table.inconsistent(format!("it lacks {position}")))
    }

    fn within_limit(&self, solution: Solution) -> Answer {
        match solution.moves.len() <= self.max_moves as usize {
            true => Answer::Solved(solution),
            false => Answer::OverLimit { lower_bound: solution.lower_bound },
        }
    }

    fn solve_by_rows(&self, position: &Position) -> Result<Solution, Error> {
        if position.board().has_holes() {
            return Err(Error::Unsupported("the row-by-row method needs a rectangle with no holes".into()));
        }
        let mut solution =
            Solution::new(Vec::new(), conflict::lower_bound(position, self.goal()), Method::Rows, 0);
        for (name, moves) in rows::solve(position, self.goal()) {
            let first = solution.moves.len();
            solution.moves.extend(moves);
            solution.stages.push(Stage { name, moves: first..solution.moves.len() });
        }
        Ok(solution)
    }

    pub(super) fn must_prove(&self) -> bool {
        self.optimal.unwrap_or(self.goal().board().cell_count() <= PROVEN_CELLS)
    }

    /// An exact search, and then, unless that settled it, a beam search for the time that is left.
    fn search(&self, position: &Position) -> Result<Answer, Error> {
        let must_prove = self.must_prove();
        let exact_time = (!must_prove).then(|| self.time_limit.mul_f64(EXACT_SHARE));
        let (proof, method) = self.prove(position, self.max_moves, exact_time)?;
        let Proof { lower_bound, mut nodes, .. } = proof;
        if let Some(moves) = proof.moves {
            return Ok(Answer::Solved(Solution::new(moves, lower_bound, method, nodes)));
        }
        if lower_bound > self.max_moves {
            return Ok(Answer::OverLimit { lower_bound });
        }
        let budget = match exact_time {
            Some(spent) => self.budget(Some(self.time_limit - spent)),
            None => Budget { stop: None, ..self.budget(Some(FALLBACK_TIME)) },
        };
        let mut best = None;
        if let Some(guided) = self.shared.guided.get() {
            let improved = guided.improve(position, budget)?;
            (best, nodes) = (improved.moves, nodes + improved.nodes);
        }
        match best.or_else(|| approximate::solve(position, self.goal(), budget)) {
            Some(moves) => Ok(self.within_limit(Solution::new(moves, lower_bound, Method::Beam, nodes))),
            None if must_prove => Err(Error::unfinished(lower_bound)),
            None => Err(Error::Unsupported(format!(
                "no method is sure to solve a shape as large as {}, and none did in time; it is solvable, \
                 in {lower_bound} moves or more, and a longer time limit may help",
                position.board()
            ))),
        }
    }

    /// The exact search for a solution of at most `max_moves`. Building a table is not part of `time`.
    pub(super) fn prove(
        &self,
        position: &Position,
        max_moves: u32,
        time: Option<Duration>,
    ) -> Result<(Proof, Method), Error> {
        let (mut spent, mut known_bound) = (0, 0);
        if self.shared.guided.get().is_none() {
            let has_patterns = position.board().cell_count() <= TableKind::MAX_PATTERN_CELLS;
            let nodes =
                if has_patterns && self.shared.tablebase.file(TableKind::Patterns, self.goal()).exists() {
                    NODES_BEFORE_OPENING
                } else if has_patterns && self.shared.tablebase.can_build() {
                    NODES_BEFORE_BUILDING
                } else {
                    u64::MAX
                };
            let mut budget = Budget { nodes, ..self.budget(time) };
            if nodes != u64::MAX {
                // The search that follows would report the same bounds again.
                budget.on_bound = Budget::UNLIMITED.on_bound;
            }
            let proof = conflict::search(position, self.goal(), max_moves, budget);
            let is_stopped = Budget { deadline: None, ..budget }.is_over();
            if proof.moves.is_some() || proof.lower_bound > max_moves || nodes == u64::MAX || is_stopped {
                return Ok((proof, Method::LinearConflict));
            }
            (spent, known_bound) = (proof.nodes, proof.lower_bound);
        }
        let guided =
            self.open(&self.shared.guided, TableKind::Patterns, |file| Guided::open(file, self.goal()))?;

        let proof = guided.search(position, max_moves, self.budget(time))?;
        let (lower_bound, nodes) = (proof.lower_bound.max(known_bound), proof.nodes + spent);
        Ok((Proof { lower_bound, nodes, ..proof }, Method::Patterns))
    }

    fn budget(&self, time: Option<Duration>) -> Budget<'_> {
        let on_bound = self.on_bound.as_deref().unwrap_or(Budget::UNLIMITED.on_bound);
        let deadline = time.and_then(|time| crate::clock::system().checked_add(time));
        Budget {
            threads: self.thread_count(),
            clock: crate::clock::system,
            deadline,
            nodes: u64::MAX,
            stop: self.stop.as_deref(),
            on_bound,
        }
    }

    pub(super) fn open<'a, T>(
        &self,
        slot: &'a OnceLock<T>,
        kind: TableKind,
        open: impl FnOnce(&TableFile) -> Result<T, Error>,
    ) -> Result<&'a T, Error> {
        if let Some(opened) = slot.get() {
            return Ok(opened);
        }
        let _turn = self.shared.opening.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(opened) = slot.get() {
            return Ok(opened);
        }
        let file = self.shared.tablebase.file(kind, self.goal());
        self.shared.tablebase.provide(&file)?;
        let opened = open(&file)?;
        Ok(slot.get_or_init(|| opened))
    }
}
