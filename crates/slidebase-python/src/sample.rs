//! Random positions: which are asked for, and drawing them.

use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;
use pyo3::types::PyString;
use slidebase::{Drawn, Error, Options, Refusal, Solver};
use slidebase_table::parallel::share_out;

use crate::batch::Batch;
use crate::errors::{bad, bad_value};

/// The most cells in all the positions of one sample: 4 GB of array.
const MAX_CELLS: usize = 2_000_000_000;
/// Above the diameter of any board that has a table.
const MAX_DISTANCES: usize = 10_000;

/// The option `distance` for each part of a sample. A range or a list has a part for each of its distances,
/// so that threads can share them.
pub fn parts(distance: Option<&Bound<PyAny>>) -> PyResult<Vec<Option<String>>> {
    let Some(distance) = distance else { return Ok(vec![None]) };
    if distance.is_instance_of::<PyString>() || distance.len().is_err() {
        return Ok(vec![Some(distance.str()?.to_string())]);
    }
    if distance.len()? > MAX_DISTANCES {
        return Err(bad_value(format_args!("distance: a range has at most {MAX_DISTANCES} distances")));
    }
    // Written as a range, each is drawn as it is within the command line's range.
    distance.try_iter()?.map(|moves| Ok(Some(format!("{0}..{0}", moves?)))).collect()
}

/// A solver's options about proofs are for its other calls, and are no reason to refuse a sample that needs none.
pub fn solver(own: &Solver, has_distance: bool) -> Result<Solver, Error> {
    let without_proofs = || Options { optimal: false, patterns: None, ..own.options().clone() };
    if has_distance { Ok(own.clone()) } else { own.clone().with(without_proofs()) }
}

/// Refuses a sample of so many positions that its array would be too large.
pub fn check_size(solver: &Solver, positions: usize) -> Result<(), Error> {
    match positions > MAX_CELLS / solver.goal().board().area() {
        true => Err(bad("that is past the limit of 2 billion cells in one sample")),
        false => Ok(()),
    }
}

/// The codes of what each part's options ask for. As on the command line, a range ends where the board's distances do.
pub fn codes(batch: &Batch, parts: Vec<Options>) -> Result<Vec<i16>, Error> {
    let mut parts: Vec<_> = parts.into_iter().map(|part| (part, Ok(Vec::new()))).collect();
    share_out(&mut parts, batch.threads(), |(part, codes)| *codes = draw(batch, part, |_| ()));
    let mut all = Vec::new();
    for (number, (_, codes)) in parts.into_iter().enumerate() {
        match codes {
            Err(Error::Refused(Refusal::BeyondDiameter { .. })) if number > 0 => {}
            codes => all.append(&mut codes?),
        }
    }
    Ok(all)
}

/// Draws what the options ask for. `take` is shown each position, and their codes are returned.
pub fn draw(batch: &Batch, part: &Options, mut take: impl FnMut(&Drawn)) -> Result<Vec<i16>, Error> {
    let solver = batch.solver.clone().with(part.clone())?;
    let mut codes = Vec::new();
    let mut count = 0;
    for series in solver.draws() {
        for drawn in series?.positions.take_while(|_| !batch.is_abandoned.load(Relaxed)) {
            count += 1;
            check_size(&solver, count)?;
            codes.extend(batch.codes.encode(&drawn.inspect(&mut take)?.position));
        }
    }
    Ok(codes)
}
