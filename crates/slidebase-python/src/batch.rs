//! Questions about many positions, shared among threads.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;
use slidebase::{Difficulty, Error, Position, Refusal, Solver};
use slidebase_table::parallel::share_out;

use crate::arrays::Rows;
use crate::codes::Codes;
use crate::errors::{OutOfTime, bad_row, raised};

/// So many positions stay in the cache between being read and being looked up.
const PART: usize = 1024;

/// What a batch works with.
pub struct Batch<'a> {
    pub solver: &'a Solver,
    pub codes: &'a Codes,
    pub threads: usize,
    pub is_abandoned: &'a AtomicBool,
}

impl Batch<'_> {
    /// An answer for each row. `ask` fills those of some positions, and with an error says at which.
    pub fn answer<T: Clone + Default + Send>(
        &self,
        rows: &Rows,
        ask: impl Fn(&Solver, &[Position], &mut [T]) -> Result<(), (usize, Error)> + Sync,
    ) -> PyResult<Vec<T>> {
        let is_looked_up = self.solver.answers_by_table();
        if !is_looked_up {
            // A bad row should not wait for the searches before it.
            for (part, codes) in rows.codes.chunks(PART * rows.width).enumerate() {
                self.decode(part * PART, codes, rows.width)?;
            }
        }
        let mut answers = vec![T::default(); rows.codes.len() / rows.width];
        let parts = rows.codes.chunks(PART * rows.width).zip(answers.chunks_mut(PART));
        let mut parts: Vec<_> = parts.enumerate().map(|part| (part, Ok(()))).collect();
        let has_failed = AtomicBool::new(false);
        // Searches share the threads by themselves.
        share_out(
            &mut parts,
            if is_looked_up { self.threads } else { 1 },
            |((part, (codes, answers)), result)| {
                if has_failed.load(Relaxed) || self.is_abandoned.load(Relaxed) {
                    return;
                }
                let first = *part * PART;
                let in_row = |(row, error)| match error {
                    Error::OutOfTime => OutOfTime::new_err(format!("row {}: {}", first + row, raised(error))),
                    error => raised(error),
                };
                let positions = self.decode(first, codes, rows.width);
                *result =
                    positions.and_then(|positions| ask(self.solver, &positions, answers).map_err(in_row));
                has_failed.fetch_or(result.is_err(), Relaxed);
            },
        );
        parts.into_iter().try_for_each(|(_, result)| result)?;
        Ok(answers)
    }

    fn decode(&self, first_row: usize, codes: &[i16], width: usize) -> PyResult<Vec<Position>> {
        let mut positions = Vec::with_capacity(codes.len() / width);
        let mut room = Vec::new();
        for (row, codes) in (first_row..).zip(codes.chunks(width)) {
            positions.push(self.codes.decode(codes, &mut room).map_err(|cause| bad_row(row, cause))?);
        }
        Ok(positions)
    }

    /// The codes of `count` positions for each difficulty and seed. Of several, those that have no positions
    /// are left out.
    pub fn sample(&self, draws: &[(Difficulty, u64)], count: usize, unique: bool) -> PyResult<Vec<i16>> {
        let threads = if self.solver.answers_by_table() { self.threads } else { 1 };
        let mut parts: Vec<_> = draws.iter().map(|&draw| (draw, Ok(Vec::new()))).collect();
        share_out(&mut parts, threads, |((difficulty, seed), codes)| {
            *codes = match unique {
                true => self
                    .solver
                    .sample_unique(*difficulty, *seed)
                    .and_then(|series| self.encode(series, count)),
                false => self.solver.sample(*difficulty, *seed).and_then(|series| self.encode(series, count)),
            };
        });
        let mut all = Vec::new();
        for (number, (_, codes)) in parts.into_iter().enumerate() {
            match codes {
                Err(Error::Refused(Refusal::BeyondDiameter { .. })) if number > 0 => {}
                codes => all.append(&mut codes.map_err(raised)?),
            }
        }
        Ok(all)
    }

    fn encode(
        &self,
        series: impl Iterator<Item = Result<Position, Error>>,
        count: usize,
    ) -> Result<Vec<i16>, Error> {
        let mut codes = Vec::new();
        for position in series.take(count).take_while(|_| !self.is_abandoned.load(Relaxed)) {
            codes.extend(self.codes.encode(&position?));
        }
        Ok(codes)
    }
}
