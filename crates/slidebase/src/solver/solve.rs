//! One position's solution, distance or hint.

use slidebase_puzzle::{Move, Position, Unsolvable};
use slidebase_table::{Error, Table};

use super::{Answer, Distance, Method, Solution, Solver};
use crate::options::Strategy;

impl Solver {
    /// A solution; a shortest one wherever [`Solution::is_optimal`].
    ///
    /// # Errors
    /// If the position is on another board, or a table that is needed is missing or damaged; if a board with
    /// holes is to be solved by hand; or if the only solution found would pass 50 million moves.
    pub fn solve(&self, position: &Position) -> Result<Answer, Error> {
        if let Some(reason) = self.why_unsolvable(position)? {
            return Ok(Answer::Unsolvable(reason));
        }
        if self.options.method != Strategy::Auto {
            return Ok(self.within_limit(self.solve_by_hand(position)?));
        }
        match self.answering_table()? {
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
        match self.answering_table()? {
            Some(table) => self.measured(table, position, table.distance(position)?),
            None => Ok(self.any_solution(position)?.map(|solution| solution.distance())),
        }
    }

    /// A hint: the first move of [`Solver::solve`]'s solution, if it has one. From a full table it costs
    /// one look-up.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn best_move(&self, position: &Position) -> Result<Option<Move>, Error> {
        if self.why_unsolvable(position)?.is_some() {
            return Ok(None);
        }
        let Some(table) = self.answering_table()? else {
            return Ok(self.solve(position)?.solution().and_then(|solution| solution.moves.first().copied()));
        };
        if self.move_limit() < u32::MAX && table.distance(position)? > Some(self.move_limit()) {
            return Ok(None);
        }
        table.best_move(position)
    }

    /// [`Solver::solve`]'s solution, whatever the limit on moves; `None` if unsolvable.
    pub(super) fn any_solution(&self, position: &Position) -> Result<Option<Solution>, Error> {
        let answer = match self.move_limit() {
            u32::MAX => self.solve(position)?,
            _ => self.clone().max_moves(u32::MAX).with_time(self.time).solve(position)?,
        };
        Ok(if let Answer::Solved(solution) = answer { Some(solution) } else { None })
    }

    pub(super) fn looked_up(
        &self,
        table: &Table,
        position: &Position,
        moves: Option<Vec<Move>>,
    ) -> Result<Answer, Error> {
        let Some(moves) = moves else {
            return self.confirm_unsolvable(table, position).map(Answer::Unsolvable);
        };
        let length = self.length_of(&moves);
        Ok(self.within_limit(self.solution(moves, length, Method::Table, 0)))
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

    fn confirm_unsolvable(&self, table: &Table, position: &Position) -> Result<Unsolvable, Error> {
        self.why_unsolvable(position)?.ok_or_else(|| table.inconsistent(format!("it lacks {position}")))
    }

    pub(super) fn length_of(&self, moves: &[Move]) -> u32 {
        self.counts_in().length(moves) as u32
    }

    pub(super) fn solution(
        &self,
        moves: Vec<Move>,
        lower_bound: u32,
        method: Method,
        nodes: u64,
    ) -> Solution {
        Solution { moves, metric: self.counts_in(), lower_bound, method, nodes, stages: Vec::new() }
    }

    pub(super) fn within_limit(&self, solution: Solution) -> Answer {
        match solution.length() <= self.move_limit() {
            true => Answer::Solved(solution),
            false => Answer::OverLimit { lower_bound: solution.lower_bound },
        }
    }
}
