//! Many positions at once: look-ups overlap, and searches share the cores.

use slidebase_puzzle::{Move, Position};
use slidebase_table::{Error, Table};

use super::{Answer, Distance, Solver};
use crate::options::Strategy;
use crate::policy;

impl Solver {
    /// [`Solver::solve`] for each position, in order. Look-ups overlap, and searches share the cores.
    pub fn solve_many<'a>(
        &'a self,
        positions: &'a [Position],
    ) -> impl Iterator<Item = Result<Answer, Error>> {
        self.many(positions, Table::solutions, Solver::looked_up, Solver::solve)
    }

    /// [`Solver::distance`] for each position, in order, as [`Solver::solve_many`].
    pub fn distances<'a>(
        &'a self,
        positions: &'a [Position],
    ) -> impl Iterator<Item = Result<Option<Distance>, Error>> {
        self.many(positions, Table::distances, Solver::measured, Solver::distance)
    }

    /// For each position, which moves begin a shortest solution, in the order of [`Move::ALL`]; none at the
    /// goal, or if it is unsolvable.
    ///
    /// # Errors
    /// As for [`Solver::solve`], or if a distance cannot be proven in the time limit.
    pub fn best_moves(&self, positions: &[Position]) -> Result<Vec<[bool; 4]>, Error> {
        let Some(table) = self.open_table() else {
            return positions.iter().map(|position| self.best_moves_of(position)).collect();
        };
        let mut best = vec![[false; 4]; positions.len()];
        let mut origins = Vec::new();
        let mut neighbours = Vec::new();
        for (row, position) in positions.iter().enumerate() {
            for (push, next) in self.counts_in().successors(position) {
                origins.push((row, push.step));
                neighbours.push(next);
            }
        }
        let distances = table.distances(positions)?;
        for ((row, step), after) in origins.into_iter().zip(table.distances(&neighbours)?) {
            best[row][step as usize] |= after < distances[row];
        }
        Ok(best)
    }

    fn best_moves_of(&self, position: &Position) -> Result<[bool; 4], Error> {
        let Some((here, choices)) = self.distance_and_moves(position)? else { return Ok([false; 4]) };
        if !here.optimal || choices.iter().any(|choice| !choice.distance.optimal) {
            return Err(Error::OutOfTime);
        }
        let is_best =
            |step| choices.iter().any(|choice| choice.step == step && choice.distance.length < here.length);
        Ok(Move::ALL.map(is_best))
    }

    /// With a table, `look_up` answers a batch and `finish` words each answer; otherwise `one` does both.
    fn many<'a, Raw, T: Send>(
        &'a self,
        mut positions: &'a [Position],
        look_up: fn(&Table, &[Position]) -> Result<Vec<Raw>, Error>,
        finish: fn(&Solver, &Table, &Position, Raw) -> Result<T, Error>,
        one: fn(&Solver, &Position) -> Result<T, Error>,
    ) -> impl Iterator<Item = Result<T, Error>> {
        let next_batch = move || {
            let table = self.open_table();
            // A position that may open a table, or that has long to search, is answered alone.
            let is_quick = self.tables.guided.get().is_some() && policy::proves(self.goal().board());
            let side_by_side = self.options.method == Strategy::Auto
                && (is_quick || self.is_brief() && !self.answers_by_table())
                && positions.len() >= 8 * self.thread_count();
            let size = if table.is_some() {
                4096
            } else if side_by_side {
                128 * self.thread_count()
            } else {
                1
            };
            let batch = positions.split_off(..size.min(positions.len())).filter(|batch| !batch.is_empty())?;
            Some(match table.map(|table| (table, look_up(table, batch))) {
                Some((table, Ok(found))) => batch
                    .iter()
                    .zip(found)
                    .map(|(position, raw)| finish(self, table, position, raw))
                    .collect(),
                None if side_by_side => {
                    let single = self.clone().threads(1);
                    let mut jobs: Vec<_> = batch.iter().map(|position| (position, None)).collect();
                    self.share_out(&mut jobs, |(position, answer)| *answer = Some(one(&single, position)));
                    jobs.into_iter().filter_map(|(_, answer)| answer).collect::<Vec<_>>()
                }
                // After an error too, so that it costs only the positions that it concerns.
                _ => batch.iter().map(|position| one(self, position)).collect(),
            })
        };
        std::iter::from_fn(next_batch).flatten()
    }
}
