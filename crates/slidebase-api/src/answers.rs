//! The JSON of each route: the command line's report, and what a page needs besides.

use std::collections::HashMap;

use serde::Serialize;
use slidebase::internal::{Distances, Draws};
use slidebase::report::{AnalysisReport, MistakeReport, MovesReport, SampleReport, SolveReport, StatsReport};
use slidebase::{Answer, Error, Move, Notation, Position, Refusal, Review, Solver, Unsolvable};

use crate::failure::{Code, Failure};
use crate::goal::GoalReport;

/// Of mistakes or samples. Each spells out a position, which on a large board is tens of kilobytes.
const MOST_LISTED_BYTES: usize = 4_000_000;
pub(crate) const MOST_SAMPLES: usize = 10_000;

pub(crate) fn json(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("reports are plain data")
}

pub(crate) fn solve(
    solver: &Solver,
    position: &Position,
    notation: Notation,
) -> Result<impl Serialize, Failure> {
    #[derive(Serialize)]
    struct Report {
        #[serde(flatten)]
        report: SolveReport,
        #[serde(skip_serializing_if = "Option::is_none")]
        obstacle: Option<Obstacle>,
    }

    let answer = solver.solve(position)?;
    let report = SolveReport::new(solver, position, &answer, notation);
    Ok(Report { report, obstacle: Obstacle::of(&answer) })
}

pub(crate) fn moves(
    solver: &Solver,
    position: &Position,
    notation: Notation,
) -> Result<impl Serialize, Failure> {
    Ok(MovesReport::ask(solver, position, notation)?)
}

pub(crate) fn analyse(
    solver: &Solver,
    start: &Position,
    moves: &[Move],
    notation: Notation,
) -> Result<impl Serialize, Failure> {
    #[derive(Serialize)]
    struct Report {
        #[serde(flatten)]
        report: AnalysisReport,
        #[serde(skip_serializing_if = "Option::is_none")]
        mistakes_left_out: Option<usize>,
    }

    let review = solver.review(start, moves)?;
    let mut listed = Vec::new();
    let mut left_out = 0;
    let mut bytes = 0;
    for mistake in review.iter().flat_map(Review::mistakes) {
        let mistake = mistake?;
        if bytes < MOST_LISTED_BYTES {
            let report = MistakeReport::new(solver, &mistake, notation);
            bytes += report.position.len() + report.played.len() + report.better.len();
            listed.push(report);
        } else {
            left_out += 1;
        }
    }
    let report = AnalysisReport::new(solver, start, moves, review.as_ref(), notation, listed)?;
    Ok(Report { report, mistakes_left_out: (left_out > 0).then_some(left_out) })
}

pub(crate) fn apply(solver: &Solver, start: &Position, moves: &[Move]) -> Result<impl Serialize, Failure> {
    #[derive(Serialize)]
    struct Report {
        position: String,
        moves: String,
        #[serde(flatten)]
        goal: GoalReport,
    }

    let position = solver.target().show(&start.after(moves).map_err(Error::from)?);
    Ok(Report { position, moves: Notation::Blank.write(start, moves), goal: GoalReport::of(solver.target()) })
}

/// One position, unless there could be several: then a list.
pub(crate) fn sample(solver: &Solver, draws: &Draws, count: Option<usize>) -> Result<String, Failure> {
    let wanted = if draws.all { usize::MAX } else { count.unwrap_or(1) };
    let mut positions = Vec::new();
    let mut bytes = 0;
    for (number, (difficulty, series)) in draws.each(solver).enumerate() {
        let series = match series {
            Err(Error::Refused(Refusal::BeyondDiameter { .. })) if number > 0 => break,
            series => series?,
        };
        for position in series.take(wanted) {
            let report = SampleReport::new(solver, &position?, difficulty)?;
            bytes += report.position.len();
            if positions.len() == MOST_SAMPLES || bytes > MOST_LISTED_BYTES {
                let cause =
                    format!("that is past the limit of {MOST_SAMPLES} positions or 4 MB: ask for fewer");
                return Err(Failure::new(Code::BadInput, cause).with("kind", "too_many_positions"));
            }
            positions.push(report);
        }
    }
    Ok(match &positions[..] {
        [position] if !is_list(draws, count) => json(position),
        _ => json(&HashMap::from([("positions", positions)])),
    })
}

pub(crate) fn is_list(draws: &Draws, count: Option<usize>) -> bool {
    draws.all || count.is_some() || matches!(draws.distances, Distances::Each(_))
}

pub(crate) fn stats(solver: &Solver) -> Result<String, Failure> {
    Ok(json(&StatsReport::ask(solver)?))
}

/// Why a position is unsolvable, as data, for the page to put in its own language.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Obstacle {
    Parity,
    ShutIn { tile: u16 },
    RingOrder { tile: u16 },
}

impl Obstacle {
    fn of(answer: &Answer) -> Option<Obstacle> {
        match *answer {
            Answer::Unsolvable(Unsolvable::Parity) => Some(Obstacle::Parity),
            Answer::Unsolvable(Unsolvable::ShutIn { tile, .. }) => Some(Obstacle::ShutIn { tile }),
            Answer::Unsolvable(Unsolvable::RingOrder { tile, .. }) => Some(Obstacle::RingOrder { tile }),
            _ => None,
        }
    }
}
