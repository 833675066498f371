//! The JSON of each route: the command line's report, and what a page needs besides.

use serde::Serialize;
use slidebase::report::{AnalysisReport, MistakeReport, MovesReport, SampleReport, SolveReport, StatsReport};
use slidebase::{Answer, Difficulty, Error, Move, Notation, Position, Review, Solver, Unsolvable};

use crate::failure::Failure;
use crate::goal::GoalReport;

/// Each mistake spells out a position and a solution, which on a large board is tens of kilobytes.
const MOST_MISTAKE_BYTES: usize = 4_000_000;

type Reply = Result<String, Failure>;

pub(crate) fn json(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("reports are plain data")
}

pub(crate) fn solve(solver: &Solver, position: &Position, notation: Notation) -> Reply {
    #[derive(Serialize)]
    struct Report {
        #[serde(flatten)]
        report: SolveReport,
        #[serde(skip_serializing_if = "Option::is_none")]
        obstacle: Option<Obstacle>,
    }

    let answer = solver.solve(position)?;
    let report = SolveReport::new(solver, position, &answer, notation);
    Ok(json(&Report { report, obstacle: Obstacle::of(&answer) }))
}

pub(crate) fn moves(solver: &Solver, position: &Position, notation: Notation) -> Reply {
    Ok(json(&MovesReport::ask(solver, position, notation)?))
}

pub(crate) fn analyse(solver: &Solver, start: &Position, moves: &[Move], notation: Notation) -> Reply {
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
        if bytes < MOST_MISTAKE_BYTES {
            let report = MistakeReport::new(solver, &mistake, notation);
            bytes += report.position.len() + report.played.len() + report.better.len();
            listed.push(report);
        } else {
            left_out += 1;
        }
    }
    let report = AnalysisReport::new(solver, start, moves, review.as_ref(), notation, listed)?;
    Ok(json(&Report { report, mistakes_left_out: (left_out > 0).then_some(left_out) }))
}

pub(crate) fn apply(solver: &Solver, start: &Position, moves: &[Move]) -> Reply {
    #[derive(Serialize)]
    struct Report {
        position: String,
        moves: String,
        #[serde(flatten)]
        goal: GoalReport,
    }

    let position = solver.target().show(&start.after(moves).map_err(Error::from)?);
    Ok(json(&Report {
        position,
        moves: Notation::Blank.write(start, moves),
        goal: GoalReport::of(solver.target()),
    }))
}

pub(crate) fn sample(solver: &Solver, difficulty: Difficulty, seed: u64) -> Reply {
    let position = solver.sample(difficulty, seed)?.next().expect("the series is endless")?;
    Ok(json(&SampleReport::new(solver, &position, difficulty)?))
}

pub(crate) fn stats(solver: &Solver) -> Reply {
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
