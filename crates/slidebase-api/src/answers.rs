//! The answers that differ from the command line's rows: a reply is one object, and of a bounded size.

use std::collections::HashMap;

use serde::Serialize;
use slidebase::report::{AnalysisReport, ApplyReport, GoalReport, MistakeReport, SampleReport, SolveReport};
use slidebase::{Analysis, Distances, Error, Move, Notation, Options, Position, Refusal, Solver};

/// Of mistakes, solutions or samples. On a large board each is tens of kilobytes.
const MOST_LISTED_MEGABYTES: usize = 4;
const MOST_LISTED_BYTES: usize = MOST_LISTED_MEGABYTES * 1_000_000;
const MOST_LISTED: usize = 10_000;

pub(crate) fn json(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("reports are plain data")
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SolveAnswer {
    #[serde(flatten)]
    report: SolveReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<String>>,
}

pub(crate) fn solve(solver: &Solver, position: &Position) -> Result<SolveAnswer, Error> {
    let answer = solver.solve(position)?;
    let report = SolveReport::new(solver, position, &answer);
    let lists = solver.options().lists_solutions() && answer.solution().is_some();
    let Some(all) = lists.then(|| solver.all_solutions(position)).transpose()?.flatten() else {
        return Ok(SolveAnswer { report, solutions: None });
    };
    let report = report.one_of(all.total(), solver, position, &all.clone().next().unwrap_or_default());
    let most = solver.options().limit.unwrap_or(u64::MAX).min(MOST_LISTED as u64);
    let solutions = all.take(most as usize).map(|moves| solver.write_moves(position, &moves)).collect();
    Ok(SolveAnswer { report, solutions: Some(solutions) })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct AnalyseAnswer {
    #[serde(flatten)]
    report: AnalysisReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistakes_left_out: Option<usize>,
}

pub(crate) fn analyse(solver: &Solver, start: &Position, moves: &[Move]) -> Result<AnalyseAnswer, Error> {
    let analysis = solver.analyse(start, moves)?;
    let mut listed = Vec::new();
    let mut left_out = 0;
    let mut bytes = 0;
    for mistake in analysis.iter().flat_map(Analysis::mistakes) {
        let mistake = mistake?;
        if bytes < MOST_LISTED_BYTES {
            let report = MistakeReport::new(solver, &mistake);
            bytes += report.position.len() + report.played.len() + report.better.len();
            listed.push(report);
        } else {
            left_out += 1;
        }
    }
    let report = AnalysisReport::new(solver, start, moves, analysis.as_ref(), listed)?;
    Ok(AnalyseAnswer { report, mistakes_left_out: (left_out > 0).then_some(left_out) })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ApplyAnswer {
    #[serde(flatten)]
    report: ApplyReport,
    /// In the blank's notation, whichever they were given in.
    moves: String,
    #[serde(flatten)]
    goal: GoalReport,
}

pub(crate) fn apply(solver: &Solver, start: &Position, moves: &[Move]) -> Result<ApplyAnswer, Error> {
    let mut report = ApplyReport::ask(solver, start, moves)?;
    // The goal's own report has this field, for the usual goal too.
    report.shown.goal = None;
    Ok(ApplyAnswer {
        report,
        moves: Notation::Blank.write(start, moves),
        goal: GoalReport::of(solver.goal()),
    })
}

/// One position, unless there could be several: then a list.
pub(crate) fn sample(solver: &Solver) -> Result<String, Error> {
    let too_many =
        || Refusal::TooManyPositions { most: MOST_LISTED, megabytes: MOST_LISTED_MEGABYTES }.into();
    if least_count(solver)? > MOST_LISTED as u64 {
        return Err(too_many());
    }
    let mut positions = Vec::new();
    let mut bytes = 0;
    for series in solver.draws() {
        let series = series?;
        for drawn in series.positions {
            let report = SampleReport::new(solver, &drawn?)?;
            bytes += report.shown.position.len() + report.shown.goal.as_ref().map_or(0, String::len);
            if positions.len() == MOST_LISTED || bytes > MOST_LISTED_BYTES {
                return Err(too_many());
            }
            positions.push(report);
        }
    }
    Ok(match &positions[..] {
        [position] if !is_list(solver.options()) => json(position),
        _ => json(&HashMap::from([("positions", positions)])),
    })
}

/// How many positions a sample is known to have before any is drawn, so that too many are refused at once.
fn least_count(solver: &Solver) -> Result<u64, Error> {
    let options = solver.options();
    match &options.distance {
        Distances::Any if options.all => Ok(solver.solvable_count() as u64),
        Distances::Each(range) if options.all && !solver.has_open_table() => {
            // The nearer distances are counted sooner than a table is built, and often have too many already.
            let mut sum = 0;
            for (distance, count) in (0..=*range.end()).zip(solver.counts()) {
                let count = count?;
                sum += if range.contains(&distance) { count } else { 0 };
                if sum.max(count) > MOST_LISTED as u64 {
                    break;
                }
            }
            Ok(sum)
        }
        Distances::Each(range) if solver.answers_by_table() => {
            let in_range = (0..)
                .zip(solver.table()?.histogram().counts())
                .filter(|(distance, _)| range.contains(distance));
            let count = options.count.unwrap_or(1);
            let drawn = |there_are: u64| if options.all { there_are } else { count.min(there_are) };
            Ok(in_range.map(|(_, &there_are)| drawn(there_are)).sum())
        }
        _ => Ok(options.count.unwrap_or(1)),
    }
}

pub(crate) fn is_list(options: &Options) -> bool {
    options.all
        || options.count.is_some()
        || matches!(options.distance, Distances::Each(_) | Distances::List(_))
}
