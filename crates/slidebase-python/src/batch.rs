//! Questions about many positions, shared among threads.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use slidebase::{Error, Position, Solver, every_core};
use slidebase_table::parallel::share_out;

use crate::arrays::Rows;
use crate::codes::Codes;
use crate::errors::{Failure, in_row};

/// The rows that a thread takes at once.
const PART: usize = 16 * RUN;
/// So many positions stay in the cache between being read and being looked up.
const RUN: usize = 512;

/// Fills in the answers for some positions.
pub type Ask<T> = fn(&Solver, &[Position], &mut [T]) -> Filled;
/// An error comes with the place of its position among those that were asked about.
pub type Filled = Result<(), (usize, Error)>;

/// What a batch works with.
pub struct Batch<'a> {
    pub solver: &'a Solver,
    pub codes: &'a Codes,
    pub is_abandoned: &'a AtomicBool,
}

impl Batch<'_> {
    /// How many threads share the rows. Searches share the cores by themselves.
    pub fn threads(&self) -> usize {
        if self.solver.answers_by_table() {
            self.solver.options().threads.unwrap_or_else(every_core)
        } else {
            1
        }
    }

    /// An answer for each row.
    pub fn answer<T: Clone + Default + Send>(&self, rows: &Rows, ask: Ask<T>) -> Result<Vec<T>, Failure> {
        if !self.solver.answers_by_table() {
            // A bad row should not wait for the searches before it.
            let mut positions = Vec::new();
            for (run, codes) in rows.codes.chunks(RUN * rows.width).enumerate() {
                self.decode(run * RUN, codes, rows.width, &mut positions)?;
            }
        }
        let mut answers = vec![T::default(); rows.codes.len() / rows.width];
        let parts = rows.codes.chunks(PART * rows.width).zip(answers.chunks_mut(PART));
        let mut parts: Vec<_> = parts.enumerate().map(|part| (part, Ok(()))).collect();
        let has_failed = AtomicBool::new(false);
        let answer_part = |first: usize, codes: &[i16], answers: &mut [T]| {
            let mut positions = Vec::new();
            let runs = codes.chunks(RUN * rows.width).zip(answers.chunks_mut(RUN));
            for (first, (codes, answers)) in (first..).step_by(RUN).zip(runs) {
                if has_failed.load(Relaxed) || self.is_abandoned.load(Relaxed) {
                    break;
                }
                self.decode(first, codes, rows.width, &mut positions)?;
                ask(self.solver, &positions, answers).map_err(|(row, error)| in_row(first + row, error))?;
            }
            Ok::<(), Failure>(())
        };
        share_out(&mut parts, self.threads(), |((part, (codes, answers)), result)| {
            *result = answer_part(*part * PART, codes, answers);
            has_failed.fetch_or(result.is_err(), Relaxed);
        });
        parts.into_iter().try_for_each(|(_, result)| result)?;
        Ok(answers)
    }

    /// Writes over `positions`, which is quicker than making new ones.
    fn decode(
        &self,
        first_row: usize,
        codes: &[i16],
        width: usize,
        positions: &mut Vec<Position>,
    ) -> Result<(), Failure> {
        positions.resize(codes.len() / width, self.solver.goal().position().clone());
        for ((row, codes), position) in (first_row..).zip(codes.chunks_exact(width)).zip(positions) {
            self.codes.decode_into(codes, position).map_err(|cause| in_row(row, cause))?;
        }
        Ok(())
    }
}
