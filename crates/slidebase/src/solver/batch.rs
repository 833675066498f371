//! Many positions at once: look-ups overlap, and searches share the cores.

use slidebase_puzzle::Position;
use slidebase_table::parallel::share_out;
use slidebase_table::{Error, Table};

use super::{Answer, Distance, Solver};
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

    /// With a table, `look_up` answers a batch and `finish` words each answer; otherwise `one` does both.
    fn many<'a, Raw, T: Send>(
        &'a self,
        mut positions: &'a [Position],
        look_up: fn(&Table, &[Position]) -> Result<Vec<Raw>, Error>,
        finish: fn(&Solver, &Table, &Position, Raw) -> Result<T, Error>,
        one: fn(&Solver, &Position) -> Result<T, Error>,
    ) -> impl Iterator<Item = Result<T, Error>> {
        let next_batch = move || {
            let table = self.tables.full.get().filter(|_| !self.by_rows);
            // Until a position has opened a table, and when each has a time limit, go one by one.
            let side_by_side = self.tables.guided.get().is_some()
                && policy::proves(self.goal().board())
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
                    share_out(&mut jobs, self.thread_count(), |(position, answer)| {
                        *answer = Some(one(&single, position))
                    });
                    jobs.into_iter().filter_map(|(_, answer)| answer).collect::<Vec<_>>()
                }
                // After an error too, so that it costs only the positions that it concerns.
                _ => batch.iter().map(|position| one(self, position)).collect(),
            })
        };
        std::iter::from_fn(next_batch).flatten()
    }
}
