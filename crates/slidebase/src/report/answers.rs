//! The reports of `solve`, `distance`, `moves`, `bound` and `sample`.

use serde::Serialize;

use super::subject::{Subject, metric_field};
use crate::{Answer, Choice, Difficulty, Distance, Error, Method, Notation, Position, Solver};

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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<bool>,
}

impl SolveReport {
    pub fn new(solver: &Solver, position: &Position, answer: &Answer, notation: Notation) -> SolveReport {
        let (unsolvable, lower_bound) = match answer {
            Answer::Solved(solution) => (None, Some(solution.lower_bound)),
            Answer::Unsolvable(reason) => (Some(*reason), None),
            Answer::OverLimit { lower_bound } => (None, Some(*lower_bound)),
        };
        let solution = answer.solution();
        let mut stages = Vec::new();
        if let Some(solution) = solution.filter(|solution| !solution.stages.is_empty()) {
            let mut reached = position.clone();
            for stage in &solution.stages {
                let moves = &solution.moves[stage.moves.clone()];
                stages.push(StageReport {
                    name: stage.name.clone(),
                    optimal: (solution.method == Method::Stages).then_some(stage.is_shortest),
                    length: solution.metric.length(moves),
                    moves: solver.target().write_moves(notation, &reached, moves),
                });
                moves.iter().for_each(|&step| _ = reached.slide(step));
            }
        }
        SolveReport {
            subject: Subject::new(solver, position, unsolvable),
            length: solution.map(|solution| solution.length() as usize),
            moves: solution.map(|solution| solver.target().write_moves(notation, position, &solution.moves)),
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
    /// What is written on the tile, unless that is its number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub length: u32,
    pub optimal: bool,
}

impl MovesReport {
    pub fn ask(solver: &Solver, position: &Position, notation: Notation) -> Result<MovesReport, Error> {
        let (distance, choices) = solver.distance_and_moves(position)?.unzip();
        let report = |choice: Choice| ChoiceReport {
            step: solver.target().write_moves(notation, position, &vec![choice.step; choice.count]),
            tile: choice.tile,
            label: (!solver.target().shows_numbers()).then(|| solver.target().label(choice.tile)),
            length: choice.distance.length,
            optimal: choice.distance.optimal,
        };
        let moves = choices.map(|choices| choices.into_iter().map(report).collect());
        Ok(MovesReport { here: DistanceReport::new(solver, position, distance)?, moves })
    }
}

#[derive(Debug, Serialize)]
pub struct BoundReport {
    #[serde(flatten)]
    pub subject: Subject,
    pub manhattan: Option<u32>,
    pub linear_conflict: Option<u32>,
    pub patterns: Option<u32>,
}

impl BoundReport {
    pub fn ask(solver: &Solver, position: &Position) -> Result<BoundReport, Error> {
        let bounds = solver.bounds(position)?;
        Ok(BoundReport {
            subject: Subject::of(solver, position, bounds.is_some())?,
            manhattan: bounds.map(|bounds| bounds.manhattan),
            linear_conflict: bounds.map(|bounds| bounds.linear_conflict),
            patterns: bounds.and_then(|bounds| bounds.patterns),
        })
    }
}

#[derive(Debug, Serialize)]
pub struct SampleReport {
    pub position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<&'static str>,
}

impl SampleReport {
    /// Gives the length if it was asked for, or if a full table is at hand; it builds none for that.
    pub fn new(solver: &Solver, position: &Position, difficulty: Difficulty) -> Result<SampleReport, Error> {
        let length = match difficulty {
            Difficulty::Distance(distance) => Some(distance),
            _ => solver.table_at_hand()?.map_or(Ok(None), |table| table.distance(position))?,
        };
        Ok(SampleReport { position: solver.target().show(position), length, metric: metric_field(solver) })
    }
}
