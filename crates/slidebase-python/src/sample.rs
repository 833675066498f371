//! Random positions: which are asked for, and drawing them.

use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;
use pyo3::types::PyRange;
use slidebase::internal::random_seed;
use slidebase::{Difficulty, Error, Position, Refusal};
use slidebase_table::parallel::share_out;

use crate::batch::Batch;
use crate::errors::{bad_value, raised};

/// The most cells in all the positions of one sample: 4 GB of array.
pub const MAX_CELLS: usize = 2_000_000_000;
/// Above the diameter of any board that has a table.
const MAX_DISTANCES: usize = 10_000;

/// The difficulties that `distance` names, each with its seed, which is the command line's.
pub fn draws(distance: Option<&Bound<PyAny>>, seed: Option<u64>) -> PyResult<Vec<(Difficulty, u64)>> {
    let seed = seed.unwrap_or_else(random_seed);
    let Some(distance) = distance else { return Ok(vec![(Difficulty::Any, seed)]) };
    let moves = |value: &Bound<PyAny>| {
        value
            .extract::<u32>()
            .map_err(|_| bad_value(r#"distance: give a number of moves, a range of them, or "max""#))
    };
    if distance.is_instance_of::<PyRange>() {
        if distance.len()? > MAX_DISTANCES {
            return Err(bad_value(format_args!("distance: a range has at most {MAX_DISTANCES} distances")));
        }
        let distances: Vec<u32> =
            distance.try_iter()?.map(|value| moves(&value?)).collect::<PyResult<_>>()?;
        return Ok(Difficulty::each(distances, seed).collect());
    }
    let is_max = distance.extract::<String>().is_ok_and(|text| text == "max");
    Ok(vec![(if is_max { Difficulty::Hardest } else { Difficulty::Distance(moves(distance)?) }, seed)])
}

/// The codes of `count` positions for each difficulty and seed. A distance past the diameter is an error if it
/// comes first, and is otherwise left out.
pub fn codes(batch: &Batch, draws: &[(Difficulty, u64)], count: usize, unique: bool) -> PyResult<Vec<i16>> {
    let solver = batch.solver;
    let threads = if solver.answers_by_table() { batch.threads } else { 1 };
    let mut parts: Vec<_> = draws.iter().map(|&draw| (draw, Ok(Vec::new()))).collect();
    share_out(&mut parts, threads, |((difficulty, seed), codes)| {
        *codes = match unique {
            true => solver.sample_unique(*difficulty, *seed).and_then(|series| encode(batch, series, count)),
            false => solver.sample(*difficulty, *seed).and_then(|series| encode(batch, series, count)),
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
    batch: &Batch,
    series: impl Iterator<Item = Result<Position, Error>>,
    count: usize,
) -> Result<Vec<i16>, Error> {
    let mut codes = Vec::new();
    for position in series.take(count).take_while(|_| !batch.is_abandoned.load(Relaxed)) {
        codes.extend(batch.codes.encode(&position?));
    }
    Ok(codes)
}
