//! The JSON objects that the command line and the web API share. Their fields are promises: add only.

use serde::Serialize;

use crate::{Analysis, Answer, Choice, Distance, Error, Histogram, Notation, Position, Solver, Unsolvable};

/// How many of the hardest positions `stats` lists.
pub const HARDEST_LISTED: usize = 32;

/// What every answer about a position begins with.
#[derive(Debug, Serialize)]
pub struct Subject {
    pub position: String,
    pub solvable: bool,
    /// Why it is unsolvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The named goals that an unsolvable position could reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solvable_under: Option<Vec<String>>,
}

impl Subject {
    fn new(solver: &Solver, position: &Position, unsolvable: Option<Unsolvable>) -> Subject {
        let goals = |_| solver.named_goals_for(position).iter().map(ToString::to_string).collect();
        Subject {
            position: position.to_string(),
            solvable: unsolvable.is_none(),
            reason: unsolvable.map(|reason| reason.to_string()),
            solvable_under: unsolvable.map(goals),
        }
    }

    pub fn of(solver: &Solver, position: &Position, solvable: bool) -> Result<Subject, Error> {
        Ok(Subject::new(solver, position, if solvable { None } else { solver.why_unsolvable(position)? }))
    }
}

#[derive(Debug, Serialize)]
pub struct SolveReport {
    #[serde(flatten)]
    pub subject: Subject,
    pub length: Option<usize>,
    pub moves: Option<String>,
    pub optimal: bool,
    pub lower_bound: Option<u32>,
    pub method: Option<&'static str>,
    pub nodes: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<StageReport>,
}

#[derive(Debug, Serialize)]
pub struct StageReport {
    pub name: String,
    pub length: usize,
    pub moves: String,
}

impl SolveReport {
    pub fn new(solver: &Solver, position: &Position, answer: &Answer, notation: Notation) -> SolveReport {
        let (unsolvable, lower_bound) = match answer {
            Answer::Solved(solution) => (None, Some(solution.lower_bound)),
            Answer::Unsolvable(reason) => (Some(*reason), None),
            Answer::OverLimit { lower_bound } => (None, Some(*lower_bound)),
        };
        let (solution, mut stages) = (answer.solution(), Vec::new());
        if let Some(solution) = solution.filter(|solution| !solution.stages.is_empty()) {
            let mut reached = position.clone();
            for stage in &solution.stages {
                let moves = &solution.moves[stage.moves.clone()];
                stages.push(StageReport {
                    name: stage.name.clone(),
                    length: moves.len(),
                    moves: notation.write(&reached, moves),
                });
                moves.iter().for_each(|&step| _ = reached.slide(step));
            }
        }
        SolveReport {
            subject: Subject::new(solver, position, unsolvable),
            length: solution.map(|solution| solution.moves.len()),
            moves: solution.map(|solution| notation.write(position, &solution.moves)),
            optimal: solution.is_some_and(|solution| solution.is_optimal()),
            lower_bound,
            method: solution.map(|solution| solution.method.name()),
            nodes: solution.map(|solution| solution.nodes),
            stages,
        }
    }
}

#[derive(Debug, Serialize)]
pub struct DistanceReport {
    #[serde(flatten)]
    pub subject: Subject,
    pub length: Option<u32>,
    pub optimal: bool,
}

impl DistanceReport {
    pub fn new(
        solver: &Solver,
        position: &Position,
        distance: Option<Distance>,
    ) -> Result<DistanceReport, Error> {
        Ok(DistanceReport {
            subject: Subject::of(solver, position, distance.is_some())?,
            length: distance.map(|distance| distance.length),
            optimal: distance.is_some_and(|distance| distance.optimal),
        })
    }
}

#[derive(Debug, Serialize)]
pub struct MovesReport {
    #[serde(flatten)]
    pub here: DistanceReport,
    pub moves: Option<Vec<ChoiceReport>>,
}

#[derive(Debug, Serialize)]
pub struct ChoiceReport {
    #[serde(rename = "move")]
    pub step: String,
    pub tile: u16,
    pub length: u32,
    pub optimal: bool,
}

impl MovesReport {
    pub fn ask(solver: &Solver, position: &Position, notation: Notation) -> Result<MovesReport, Error> {
        let (distance, choices) = solver.distance_and_moves(position)?.unzip();
        let report = |choice: Choice| ChoiceReport {
            step: notation.write(position, &vec![choice.step; choice.count]),
            tile: choice.tile,
            length: choice.distance.length,
            optimal: choice.distance.optimal,
        };
        let moves = choices.map(|choices| choices.into_iter().map(report).collect());
        Ok(MovesReport { here: DistanceReport::new(solver, position, distance)?, moves })
    }
}

#[derive(Debug, Serialize)]
pub struct AnalysisReport {
    #[serde(flatten)]
    pub subject: Subject,
    /// The player's moves.
    pub length: usize,
    #[serde(flatten)]
    pub verdict: Option<Verdict>,
}

#[derive(Debug, Serialize)]
pub struct Verdict {
    pub line_slides: usize,
    pub shortest: u32,
    pub lost: usize,
    pub solved: bool,
    pub remaining: u32,
    pub mistakes: Vec<MistakeReport>,
}

#[derive(Debug, Serialize)]
pub struct MistakeReport {
    pub number: usize,
    /// The move, or the moves in a row, that led away.
    #[serde(rename = "move")]
    pub played: String,
    pub lost: usize,
    pub position: String,
    pub better: String,
}

impl AnalysisReport {
    pub fn ask(
        solver: &Solver,
        start: &Position,
        moves: &[crate::Move],
        notation: Notation,
    ) -> Result<AnalysisReport, Error> {
        let verdict =
            solver.analyse(start, moves)?.map(|Analysis { shortest, remaining, line_slides, mistakes }| {
                let lost = mistakes.iter().map(|mistake| mistake.lost()).sum();
                let mistakes = mistakes.iter().map(|mistake| MistakeReport {
                    number: mistake.number,
                    played: notation.write(&mistake.position, &mistake.played),
                    lost: mistake.lost(),
                    position: mistake.position.to_string(),
                    better: notation.write(&mistake.position, &mistake.better),
                });
                Verdict {
                    line_slides,
                    shortest,
                    lost,
                    solved: remaining == 0,
                    remaining,
                    mistakes: mistakes.collect(),
                }
            });
        Ok(AnalysisReport {
            subject: Subject::of(solver, start, verdict.is_some())?,
            length: moves.len(),
            verdict,
        })
    }
}

#[derive(Debug, Serialize)]
pub struct SampleReport {
    pub position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u32>,
}

impl SampleReport {
    /// Gives the length if it was asked for, or if a full table is at hand; it builds none for that.
    pub fn new(
        solver: &Solver,
        position: &Position,
        difficulty: crate::Difficulty,
    ) -> Result<SampleReport, Error> {
        let length = match difficulty {
            crate::Difficulty::Distance(distance) => Some(distance),
            _ => solver.table_at_hand()?.map_or(Ok(None), |table| table.distance(position))?,
        };
        Ok(SampleReport { position: position.to_string(), length })
    }
}

#[derive(Debug, Serialize)]
pub struct StatsReport {
    pub board: String,
    pub goal: String,
    pub states: u64,
    /// What theory says that `states` must be.
    pub expected_states: u64,
    pub diameter: u32,
    pub mean: f64,
    pub median: u32,
    pub histogram: Vec<u64>,
    /// Some of the farthest positions; the histogram's last count says how many there are.
    pub hardest: Vec<String>,
    pub audit: Option<Audit>,
}

/// How a histogram compares with the audited one.
#[derive(Debug, Serialize)]
pub struct Audit {
    pub agrees: bool,
    pub source: &'static str,
}

impl Audit {
    pub fn of(goal: &Position, histogram: &Histogram) -> Option<Audit> {
        Histogram::audited(goal).map(|(audited, source)| Audit { agrees: audited == *histogram, source })
    }
}

impl StatsReport {
    pub fn ask(solver: &Solver) -> Result<StatsReport, Error> {
        let hardest = solver.hardest(HARDEST_LISTED)?.iter().map(ToString::to_string).collect();
        Ok(StatsReport { hardest, ..StatsReport::of(solver, solver.table()?.histogram()) })
    }

    /// Without the hardest positions, which take a table.
    pub fn of(solver: &Solver, histogram: &Histogram) -> StatsReport {
        StatsReport {
            board: solver.goal().board().to_string(),
            goal: solver.goal().to_string(),
            states: histogram.states(),
            expected_states: solver.solvable_count() as u64,
            diameter: histogram.diameter(),
            mean: histogram.mean(),
            median: histogram.median(),
            histogram: histogram.counts().to_vec(),
            hardest: Vec::new(),
            audit: Audit::of(solver.goal(), histogram),
        }
    }
}
