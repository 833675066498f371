//! The exact search: which bound it runs on, and when it stops to build a table.

use std::ops::RangeInclusive;
use std::time::Duration;

use slidebase_puzzle::{Move, Position};
use slidebase_search::{Budget, Guided, Proof, conflict};
use slidebase_table::{Error, Table};

use super::{Method, Solver};
use crate::options::Heuristic;
use crate::policy::{self, Limit};

/// When a search gives up, unless it is stopped before.
#[derive(Clone, Copy, Debug)]
pub(super) enum Patience {
    Endless,
    /// Building a table is not part of it.
    Time(Duration),
    /// The clock's reading at which it ends, whatever the time went into.
    Until(Duration),
    /// Unlike time, this ends a search at the same point however busy the machine is.
    Nodes(u64),
}

impl Solver {
    /// `time` from now, unless the answer has to be proven.
    pub(super) fn patience(&self, time: Duration) -> Patience {
        match self.limit() {
            Limit::Proof => Patience::Endless,
            Limit::Usual => Patience::Time(time),
            Limit::Given => Patience::Until(self.now().saturating_add(time)),
        }
    }

    /// A shortest solution of a solvable position if it is within `max_moves` and is found, and the lower
    /// bound reached.
    pub(super) fn search_within(
        &self,
        position: &Position,
        max_moves: u32,
        patience: Patience,
    ) -> Result<(Option<Vec<Move>>, u32), Error> {
        let (proof, _) = self.prove(position, max_moves, patience)?;
        Ok((proof.moves, proof.lower_bound))
    }

    /// A shortest solution of a solvable position, or `None` if it is proven longer than `max_moves`.
    pub(super) fn solution_within(
        &self,
        position: &Position,
        max_moves: u32,
        patience: Patience,
    ) -> Result<Option<Vec<Move>>, Error> {
        match self.search_within(position, max_moves, patience)? {
            (None, lower_bound) if lower_bound <= max_moves => Err(Error::OutOfTime),
            (moves, _) => Ok(moves),
        }
    }

    /// A proven shortest solution; `None` if the position is unsolvable.
    pub(super) fn proven_solution(&self, position: &Position) -> Result<Option<Vec<Move>>, Error> {
        match self.any_solution(position)? {
            Some(solution) if !solution.is_optimal() => Err(Error::OutOfTime),
            solution => Ok(solution.map(|solution| solution.moves)),
        }
    }

    /// The exact search for a solution of at most `max_moves`.
    pub(super) fn prove(
        &self,
        position: &Position,
        max_moves: u32,
        patience: Patience,
    ) -> Result<(Proof, Method), Error> {
        if let Some(heuristic) = self.options.heuristic {
            return self.prove_by(heuristic, position, max_moves, patience);
        }
        match self.try_without_tables(position, max_moves, patience)? {
            Some(first) if first.settles(max_moves) || self.is_stopped() => {
                Ok((first, Method::LinearConflict))
            }
            first => {
                let lower_bound = first.map_or(0, |first| first.lower_bound);
                self.prove_in_earnest(position, lower_bound..=max_moves, false, patience)
            }
        }
    }

    /// A short search, so that an easy position opens and builds no table. `None` if a table is ready.
    pub(super) fn try_without_tables(
        &self,
        position: &Position,
        max_moves: u32,
        patience: Patience,
    ) -> Result<Option<Proof>, Error> {
        if self.answering_table()?.is_some() {
            return Ok(None);
        }
        let most = self.nodes_before_tables(self.time_to_build_in(patience));
        // It reports no bounds, since the search that follows would report the same ones again.
        let budget = Budget { on_bound: Budget::UNLIMITED.on_bound, ..self.budget(patience) };
        let budget = Budget { nodes: most.min(budget.nodes), ..budget };
        Ok((most > 0).then(|| conflict::search(position, self.goal(), self.counts_in(), max_moves, budget)))
    }

    /// Looks for a solution whose length is in `lengths`, on the best bound that there is or that pays to build.
    /// If a solution `is_known` just beyond them, it may give up early, to leave time for improving that one.
    pub(super) fn prove_in_earnest(
        &self,
        position: &Position,
        lengths: RangeInclusive<u32>,
        is_known: bool,
        patience: Patience,
    ) -> Result<(Proof, Method), Error> {
        let (mut lower_bound, max_moves) = lengths.into_inner();
        loop {
            if let Some(table) = self.answering_table()? {
                return Ok((look_up(table, position, max_moves)?, Method::Table));
            }
            let guided = self.pattern_tables(self.time_to_build_in(patience))?;
            // The search is cut short at the moment when it has cost as much as a table would.
            let due = self.time_until_a_table_pays(self.time_to_build_in(patience));
            let whole = self.budget(patience);
            let began = self.now();
            let cut = due.map(|due| began + due).filter(|&cut| whole.deadline.is_none_or(|end| cut < end));
            let budget = Budget { deadline: cut.or(whole.deadline), ..whole };
            let (proof, method) = match guided {
                Some(guided) => (self.search_guided(guided, position, max_moves, budget)?, Method::Patterns),
                None if self.tries_groups() => {
                    let lengths = lower_bound..=max_moves;
                    (
                        conflict::search_by_groups(position, self.goal(), lengths, is_known, budget),
                        Method::Groups,
                    )
                }
                None => {
                    let proof = conflict::search(position, self.goal(), self.counts_in(), max_moves, budget);
                    (proof, Method::LinearConflict)
                }
            };
            self.tables.add_searched(self.now() - began);
            lower_bound = lower_bound.max(proof.lower_bound);
            if proof.settles(max_moves) || self.is_stopped() || cut.is_none_or(|cut| self.now() < cut) {
                return Ok((Proof { lower_bound, ..proof }, method));
            }
        }
    }

    /// Whether a search with no table runs on groups of tiles, rather than on linear conflict.
    pub(super) fn tries_groups(&self) -> bool {
        conflict::suits_groups(self.goal(), self.counts_in())
            && (self.limit() == Limit::Proof || policy::tries_groups(self.goal().board(), self.time))
    }

    fn prove_by(
        &self,
        heuristic: Heuristic,
        position: &Position,
        max_moves: u32,
        patience: Patience,
    ) -> Result<(Proof, Method), Error> {
        let (goal, metric) = (self.goal(), self.counts_in());
        let proof = match heuristic {
            Heuristic::Manhattan => {
                conflict::search_by_manhattan(position, goal, metric, max_moves, self.budget(patience))
            }
            Heuristic::LinearConflict => {
                conflict::search(position, goal, metric, max_moves, self.budget(patience))
            }
            Heuristic::Patterns => {
                let guided = self.required_pattern_tables(self.time_to_build_in(patience))?;
                self.search_guided(guided, position, max_moves, self.budget(patience))?
            }
        };
        Ok((proof, heuristic.into()))
    }

    fn search_guided(
        &self,
        guided: &Guided,
        position: &Position,
        max_moves: u32,
        budget: Budget,
    ) -> Result<Proof, Error> {
        match self.goal().is_ordinary() {
            true => guided.search(position, max_moves, budget),
            false => guided.search_any(position, self.rules.orbit.goals(position), max_moves, budget),
        }
    }

    /// The time that building a table may take; `None` if any.
    pub(super) fn time_to_build_in(&self, patience: Patience) -> Option<Duration> {
        match patience {
            Patience::Until(deadline) => Some(deadline.saturating_sub(self.now())),
            Patience::Time(time) if self.limit() == Limit::Given => Some(time),
            _ => None,
        }
    }

    /// What a search with no table may try before it turns to a stronger bound.
    fn nodes_before_tables(&self, time: Option<Duration>) -> u64 {
        if self.options.patterns.is_some() || self.tables.guided.get().is_some() {
            return 0;
        }
        match self.patterns_worth_building(time) {
            Some((_, estimate)) if !self.has_pattern_tables() => policy::nodes_before_building(estimate),
            _ => policy::NODES_BEFORE_OPENING,
        }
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
            Patience::Until(deadline) => Budget { deadline: Some(deadline), ..endless },
            // Threads would race each other, and so vary the count.
            Patience::Nodes(nodes) => Budget { nodes, threads: 1, ..endless },
        }
    }
}

fn look_up(table: &Table, position: &Position, max_moves: u32) -> Result<Proof, Error> {
    let distance =
        table.distance(position)?.ok_or_else(|| table.inconsistent(format!("it lacks {position}")))?;
    let moves = if distance <= max_moves { table.solution(position)? } else { None };
    Ok(Proof { moves, lower_bound: distance, nodes: 0 })
}
