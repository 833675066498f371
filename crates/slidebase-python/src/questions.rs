//! What each of `Solver`'s calls asks of the library. Nothing here needs the GIL.

use slidebase::report::{DepthReport, GradeReport, IllegalReport, SolveReport};
use slidebase::{Distance, Error, Move, Position, Solver, draw};

use crate::batch::Filled;
use crate::results::{Answer, Grade};
use crate::steps::MOVES;

pub fn solve(solver: &Solver, start: &Position) -> Result<Option<Answer>, Error> {
    let answer = solver.solve(start)?;
    let Some(solution) = answer.solution() else { return Ok(None) };
    let mut report = SolveReport::new(solver, start, &answer);
    let mut solutions = Vec::new();
    if let Some(all) =
        solver.options().lists_solutions().then(|| solver.all_solutions(start)).transpose()?.flatten()
    {
        report = report.one_of(all.total(), solver, start, &all.clone().next().unwrap_or_default());
        let most = solver.options().limit.map_or(usize::MAX, |limit| limit as usize);
        solutions.extend(all.take(most).map(|moves| solver.write_moves(start, &moves)));
    }
    Ok(Some(Answer {
        moves: report.moves.unwrap_or_default(),
        length: report.length.unwrap_or_default(),
        optimal: report.optimal,
        lower_bound: report.lower_bound.unwrap_or_default(),
        method: solution.method.name(),
        nodes: solution.nodes,
        patterns: report.bound.patterns,
        stages: report.stages.into_iter().map(|stage| (stage.name, stage.moves)).collect(),
        solutions,
        count: report.count,
    }))
}

pub fn distance(solver: &Solver, start: &Position) -> Result<Option<u32>, Error> {
    proven(solver.distance(start))
}

fn read_moves(solver: &Solver, start: &Position, text: &str) -> Result<Vec<Move>, Error> {
    let moves = solver.goal().read_moves(solver.options().notation, start, text.as_bytes());
    moves.map_err(Error::in_option("moves"))
}

pub fn shorten(solver: &Solver, start: &Position, moves: &str) -> Result<String, Error> {
    Ok(solver.write_moves(start, &solver.shorten(start, &read_moves(solver, start, moves)?)?))
}

pub fn replay(solver: &Solver, start: &Position, moves: &str) -> Result<String, Error> {
    draw::replay(solver.goal(), start, &read_moves(solver, start, moves)?, solver.counts_in())
}

pub fn sheet(solver: &Solver, positions: Vec<Position>, with_answers: bool) -> Result<String, Error> {
    let puzzle = |position| {
        let answer = with_answers.then(|| solver.solve(&position)).transpose()?;
        Ok(draw::Puzzle { goal: solver.goal().clone(), position, name: None, answer })
    };
    draw::sheet(
        &positions.into_iter().map(puzzle).collect::<Result<Vec<_>, Error>>()?,
        solver.options().notation,
    )
}

pub fn histogram(solver: &Solver) -> Result<Vec<u64>, Error> {
    match solver.options().depth {
        Some(depth) => Ok(DepthReport::ask(solver, depth)?.histogram),
        None => Ok(solver.histogram()?.counts().to_vec()),
    }
}

pub fn grade(solver: &Solver, start: &Position, moves: &str) -> Result<Grade, Error> {
    let report = match GradeReport::ask(solver, start, moves.as_bytes(), false)? {
        GradeReport::Legal(report) => report,
        GradeReport::Illegal(IllegalReport { outcome, illegal_move, error, shortest, .. }) => {
            return Ok(Grade { illegal_move, error, shortest, ..Grade::of(outcome) });
        }
    };
    let legal = Grade { legal: true, length: Some(report.length), ..Grade::of(report.outcome) };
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
            *answer = MOVES.map(|step| best[step as usize]);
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
