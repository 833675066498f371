//! Running the searches: the exact one first, and then a beam for the time that is left.

use std::time::Duration;

use slidebase_puzzle::{Move, Position};
use slidebase_search::{Budget, Guided, Proof, approximate, conflict};
use slidebase_table::{Error, Refusal};

use super::{Answer, Method, Solver};

/// The share of the time limit that goes to the exact search, which proves easy positions.
const EXACT_SHARE: f64 = 0.15;
/// The time spent on a solution to show in case a proof is stopped.
const FALLBACK_TIME: Duration = Duration::from_millis(50);

/// When an exact search gives up, unless it is stopped before.
#[derive(Clone, Copy, Debug)]
pub(super) enum Patience {
    Endless,
    /// Building a table is not part of it.
    Time(Duration),
    /// Unlike time, this ends a search at the same point however busy the machine is.
    Nodes(u64),
}

impl Solver {
    /// The answer for a solvable position that no full table covers.
    pub(super) fn search(&self, position: &Position) -> Result<Answer, Error> {
        let exact_time = self.time_limit.mul_f64(EXACT_SHARE);
        let (proof, method) = self.prove(position, self.max_moves, self.patience(exact_time))?;
        let Proof { lower_bound, mut nodes, .. } = proof;
        if let Some(moves) = proof.moves {
            return Ok(Answer::Solved(self.solution(moves, lower_bound, method, nodes)));
        }
        if lower_bound > self.max_moves {
            return Ok(Answer::OverLimit { lower_bound });
        }
        let budget = match self.must_prove() {
            true => Budget { stop: None, ..self.budget(Patience::Time(FALLBACK_TIME)) },
            false => self.budget(Patience::Time(self.time_limit - exact_time)),
        };
        let mut best = None;
        if let Some(guided) = self.tables.guided.get()
            && let Some(start) = self.headed_for_goal(position)
        {
            let improved = guided.improve(&start, budget)?;
            best = improved.moves;
            nodes += improved.nodes;
        }
        let moves = best.map_or_else(
            || {
                approximate::solve_toward(
                    position,
                    self.target(),
                    &self.near_goal(position),
                    self.counts_in(),
                    budget,
                )
            },
            Ok,
        );
        let moves = moves.map_err(|_| self.refuse(Refusal::TooManyMoves { most: Move::MAX_SEQUENCE }))?;
        Ok(self.within_limit(self.solution(moves, lower_bound, Method::Beam, nodes)))
    }

    /// `time`, unless the answer has to be proven.
    pub(super) fn patience(&self, time: Duration) -> Patience {
        if self.must_prove() { Patience::Endless } else { Patience::Time(time) }
    }

    /// A shortest solution of a solvable position if it is within `max_moves` and is found, and the lower
    /// bound reached.
    pub(super) fn search_within(
        &self,
        position: &Position,
        max_moves: u32,
        patience: Patience,
    ) -> Result<(Option<Vec<Move>>, u32), Error> {
        if let Some(table) = self.answering_table()? {
            let distance = table.distance(position)?.unwrap_or(u32::MAX);
            let line = if distance <= max_moves { table.solution(position)? } else { None };
            return Ok((line, distance));
        }
        let (proof, _) = self.prove(position, max_moves, patience)?;
        Ok((proof.moves, proof.lower_bound))
    }

    /// A shortest solution of a solvable position, or `None` if it is proven longer than `max_moves`.
    pub(super) fn line_within(
        &self,
        position: &Position,
        max_moves: u32,
        patience: Patience,
    ) -> Result<Option<Vec<Move>>, Error> {
        match self.search_within(position, max_moves, patience)? {
            (None, lower_bound) if lower_bound <= max_moves => Err(Error::OutOfTime),
            (line, _) => Ok(line),
        }
    }

    /// A proven shortest solution; `None` if the position is unsolvable.
    pub(super) fn proven_line(&self, position: &Position) -> Result<Option<Vec<Move>>, Error> {
        match self.any_solution(position)? {
            Some(solution) if !solution.is_optimal() => Err(Error::OutOfTime),
            solution => Ok(solution.map(|solution| solution.moves)),
        }
    }

    /// The exact search for a solution of at most `max_moves`. An easy position opens and builds no table.
    fn prove(
        &self,
        position: &Position,
        max_moves: u32,
        patience: Patience,
    ) -> Result<(Proof, Method), Error> {
        let without_tables =
            |budget| conflict::search(position, self.target(), self.counts_in(), max_moves, budget);
        let with_tables = |guided: &Guided| match self.target().is_ordinary() {
            true => guided.search(position, max_moves, self.budget(patience)),
            false => guided.search_any(
                position,
                self.rules.orbit.goals(position),
                max_moves,
                self.budget(patience),
            ),
        };
        if let Some(guided) = self.tables.guided.get() {
            return Ok((with_tables(guided)?, Method::Patterns));
        }
        let Some(guidance) = self.tables.policy().guidance(self.tables.means(self.may_search)) else {
            return Ok((without_tables(self.budget(patience)), Method::LinearConflict));
        };
        // It reports no bounds, since the search that follows would report the same ones again.
        let first_try = without_tables(Budget {
            nodes: guidance.after_nodes,
            on_bound: Budget::UNLIMITED.on_bound,
            ..self.budget(patience)
        });
        if first_try.moves.is_some() || first_try.lower_bound > max_moves || self.is_stopped() {
            return Ok((first_try, Method::LinearConflict));
        }
        let (proof, method) = match self.tables.guided_if_possible(guidance.file)? {
            Some(guided) => (with_tables(guided)?, Method::Patterns),
            None => (without_tables(self.budget(patience)), Method::LinearConflict),
        };
        let lower_bound = proof.lower_bound.max(first_try.lower_bound);
        Ok((Proof { lower_bound, nodes: proof.nodes + first_try.nodes, ..proof }, method))
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|should_stop| should_stop())
    }

    pub(super) fn budget(&self, patience: Patience) -> Budget<'_> {
        let clock = self.tables.tablebase.clock;
        let endless = Budget {
            threads: self.thread_count(),
            clock,
            stop: self.stop.as_deref(),
            on_bound: self.on_bound.as_deref().unwrap_or(Budget::UNLIMITED.on_bound),
            ..Budget::UNLIMITED
        };
        match patience {
            Patience::Endless => endless,
            Patience::Time(time) => Budget { deadline: clock().checked_add(time), ..endless },
            // Threads would race each other, and so vary the count.
            Patience::Nodes(nodes) => Budget { nodes, threads: 1, ..endless },
        }
    }
}
