//! How the time for one answer is shared between the exact search and the beam.

use std::sync::atomic::AtomicU64;

use slidebase_puzzle::{Move, Position};
use slidebase_search::{Budget, Proof, approximate};
use slidebase_table::{Error, Refusal};

use super::prove::Patience;
use super::{Answer, Method, Solution, Solver};
use crate::policy::{self, Limit};

impl Solver {
    /// The answer for a solvable position that no full table covers.
    pub(super) fn search(&self, position: &Position) -> Result<Answer, Error> {
        // Shortest solutions need no memory: each hint is a move nearer than the last.
        if self.limit() == Limit::Proof || self.options.heuristic.is_some() {
            return self.proof_then_beam(position);
        }
        let recalled = self.tables.remembered.recall(position, self.goal(), self.counts_in());
        if let Some(recalled) = recalled.as_ref().filter(|recalled| recalled.has_moved_on)
            && recalled.solution.is_optimal()
        {
            return Ok(self.within_limit(recalled.solution.clone()));
        }
        let found = match self.proves_by_groups() {
            true => self.proof_between_beams(position)?,
            false => self.proof_then_beam(position)?,
        };
        let answer = match (found, recalled) {
            (Answer::Solved(found), Some(recalled)) => Answer::Solved(recalled.unless_beaten_by(found)),
            (Answer::OverLimit { lower_bound }, Some(recalled)) => {
                self.within_limit(raised(recalled.solution, lower_bound))
            }
            (found, _) => found,
        };
        if let Some(solution) = answer.solution() {
            self.tables.remembered.keep(position, solution, self.goal());
        }
        Ok(answer)
    }

    /// Whether a proof will have no table to help it, but has a fair chance over groups of tiles.
    fn proves_by_groups(&self) -> bool {
        self.tries_groups()
            && self.options.patterns.is_none()
            && !self.has_pattern_tables()
            && self.patterns_worth_building(self.time_for_building()).is_none()
    }

    /// The exact search has its share of the time, and a beam the rest.
    fn proof_then_beam(&self, position: &Position) -> Result<Answer, Error> {
        let began = self.now();
        let exact_time = self.time.mul_f64(policy::share_for_proof(&self.options, position.board()));
        let patience = self.patience(exact_time);
        let (proof, method) = self.prove(position, self.move_limit(), patience)?;
        if proof.settles(self.move_limit()) {
            return Ok(self.proven(proof, method));
        }
        let budget = match self.limit() {
            _ if self.options.heuristic.is_some() => return Err(Error::OutOfTime),
            Limit::Proof => Budget { stop: None, ..self.budget(Patience::Time(policy::FALLBACK_TIME)) },
            Limit::Usual => self.budget(Patience::Time(self.time - exact_time)),
            Limit::Given => self.budget(Patience::Until(began.saturating_add(self.time))),
        };
        Ok(self.within_limit(self.beam(position, proof.lower_bound, budget)?))
    }

    /// A short beam comes first. It usually finds a shortest solution, which leaves the exact search only to
    /// rule out a shorter one; and that search can tell early that it will not finish.
    fn proof_between_beams(&self, position: &Position) -> Result<Answer, Error> {
        let began = self.now();
        let after = |share: f64| Patience::Until(began.saturating_add(self.time.mul_f64(share)));
        let [for_try, for_beam, for_proof] = policy::SHARES_ROUND_A_PROOF.map(after);
        let mut lower_bound = 0;
        if let Some(first) = self.try_without_tables(position, self.move_limit(), for_try)? {
            if first.settles(self.move_limit()) {
                return Ok(self.proven(first, Method::LinearConflict));
            }
            lower_bound = first.lower_bound;
        }
        let mut best = self.beam(
            position,
            lower_bound,
            Budget { nodes: policy::NODES_OF_FIRST_BEAM, ..self.budget(for_beam) },
        )?;
        if !best.is_optimal() {
            let max_moves = self.move_limit().min(best.length() - 1);
            let (proof, method) =
                self.prove_in_earnest(position, lower_bound..=max_moves, true, for_proof)?;
            if proof.moves.is_some() {
                return Ok(self.proven(proof, method));
            }
            best = raised(best, proof.lower_bound);
        }
        let rest = self.budget(after(1.0));
        if !best.is_optimal() && best.lower_bound <= self.move_limit() && !rest.is_over() {
            let wider = self.beam(position, best.lower_bound, rest)?;
            best = std::cmp::min_by_key(best, wider, Solution::length);
        }
        Ok(self.within_limit(best))
    }

    /// The answer of a search that has settled the question.
    fn proven(&self, Proof { moves, lower_bound, nodes }: Proof, method: Method) -> Answer {
        match moves {
            Some(moves) => Answer::Solved(self.solution(moves, lower_bound, method, nodes)),
            None => Answer::OverLimit { lower_bound },
        }
    }

    /// The shortest solution that is found within the budget. There is one even with no budget.
    fn beam(&self, position: &Position, lower_bound: u32, budget: Budget) -> Result<Solution, Error> {
        let (began, nodes) = (self.now(), AtomicU64::new(0));
        let budget = Budget { beam_nodes: &nodes, ..budget };
        let mut guided_moves = None;
        if let Some(guided) = self.tables.guided.get()
            && let Some(start) = self.headed_for_goal(position)
        {
            guided_moves = guided.improve(&start, budget)?;
        }
        let unguided = || {
            approximate::solve_toward(
                position,
                self.goal(),
                &self.near_goal(position),
                self.counts_in(),
                budget,
            )
            .map_err(|_| Error::from(Refusal::TooManyMoves { most: Move::MAX_SEQUENCE }))
        };
        let moves = guided_moves.map_or_else(unguided, Ok)?;
        self.tables.add_searched(self.now() - began);
        Ok(self.solution(moves, lower_bound, Method::Beam, nodes.into_inner()))
    }
}

/// The solution, with another lower bound taken into account.
pub(super) fn raised(solution: Solution, lower_bound: u32) -> Solution {
    Solution { lower_bound: solution.lower_bound.max(lower_bound).min(solution.length()), ..solution }
}
