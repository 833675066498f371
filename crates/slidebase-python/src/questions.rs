//! What each of `Solver`'s calls asks of the library. Nothing here needs the GIL.

use slidebase::report::{AnalysisReport, IllegalReport};
use slidebase::{Distance, Error, Move, Notation, Position, Solver};

use crate::batch::Filled;
use crate::results::{Answer, Grade};

/// The columns of `best_moves`.
const COLUMNS: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

pub fn solve(solver: &Solver, start: &Position, notation: Notation) -> Result<Option<Answer>, Error> {
    let answer = solver.solve(start)?;
    Ok(answer.solution().map(|solution| Answer {
        moves: solver.target().write_moves(notation, start, &solution.moves),
        length: solution.length(),
        optimal: solution.is_optimal(),
        lower_bound: solution.lower_bound,
        method: solution.method.name(),
    }))
}

pub fn distance(solver: &Solver, start: &Position) -> Result<Option<u32>, Error> {
    proven(solver.distance(start))
}

pub fn grade(solver: &Solver, start: &Position, moves: &str, notation: Notation) -> Result<Grade, Error> {
    let moves = match solver.target().read_moves(notation, start, moves.as_bytes()) {
        Ok(moves) => moves,
        Err(error) => {
            let IllegalReport { illegal_move, error, shortest, .. } =
                IllegalReport::ask(solver, start, &error)?;
            return Ok(Grade { illegal_move, error: Some(error), shortest, ..Grade::default() });
        }
    };
    let review = solver.review(start, &moves)?;
    let report = AnalysisReport::new(solver, start, &moves, review.as_ref(), notation, ())?;
    let legal = Grade { legal: true, length: Some(report.length), ..Grade::default() };
    let Some(verdict) = report.verdict else { return Ok(legal) };
    Ok(Grade { solved: verdict.solved, shortest: verdict.shortest, lost: verdict.lost, ..legal })
}

pub fn distances(solver: &Solver, positions: &[Position], answers: &mut [i32]) -> Filled {
    match looked_up(solver, positions) {
        Some(lengths) => fill(answers, lengths.into_iter().map(Ok)),
        None => fill(answers, solver.distances(positions).map(proven)),
    }
}

pub fn best_moves(solver: &Solver, positions: &[Position], answers: &mut [[bool; 4]]) -> Filled {
    // One by one where they are searched for, so that an error can name its row.
    let together = if solver.answers_by_table() { positions.len() } else { 1 };
    let groups = positions.chunks(together).zip(answers.chunks_mut(together));
    for (row, (positions, answers)) in groups.enumerate() {
        let found = solver.best_moves(positions).map_err(|error| (row, error))?;
        for (answer, best) in answers.iter_mut().zip(found) {
            *answer = COLUMNS.map(|step| best[step as usize]);
        }
    }
    Ok(())
}

pub fn lower_bounds(solver: &Solver, positions: &[Position], answers: &mut [i32]) -> Filled {
    fill(answers, positions.iter().map(|position| Ok(solver.bounds(position)?.map(|bounds| bounds.best()))))
}

fn proven(distance: Result<Option<Distance>, Error>) -> Result<Option<u32>, Error> {
    distance?.map(|distance| distance.optimal.then_some(distance.length).ok_or(Error::OutOfTime)).transpose()
}

/// The distances, if a table has them all. The solver's own answers would take a fifth longer.
fn looked_up(solver: &Solver, positions: &[Position]) -> Option<Vec<Option<u32>>> {
    let table = solver.answers_by_table().then(|| solver.table().ok())??;
    table.distances(positions).ok().filter(|lengths| !lengths.contains(&None))
}

/// Writes each length, or -1 for an unsolvable position.
fn fill(answers: &mut [i32], lengths: impl Iterator<Item = Result<Option<u32>, Error>>) -> Filled {
    for (row, (answer, length)) in answers.iter_mut().zip(lengths).enumerate() {
        *answer = length.map_err(|error| (row, error))?.map_or(-1, |length| length as i32);
    }
    Ok(())
}
