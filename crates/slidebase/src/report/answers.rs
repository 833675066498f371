//! The reports of `solve`, `distance`, `moves`, `bound` and `sample`.

use serde::Serialize;

use super::subject::{Shown, Subject};
use crate::{Answer, Choice, Distance, Drawn, Error, Method, Move, Position, Solver};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SolveReport {
    #[serde(flatten)]
    pub subject: Subject,
    pub length: Option<usize>,
    pub moves: Option<String>,
    pub optimal: bool,
    pub lower_bound: Option<u32>,
    pub method: Option<&'static str>,
    pub nodes: Option<u64>,
    #[serde(flatten)]
    pub bound: BoundUsed,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<StageReport>,
    /// How many shortest solutions there are, where they are listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u128>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct StageReport {
    pub name: String,
    pub length: usize,
    pub moves: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<bool>,
}

/// Which bound a search ran on, so that rows from different runs can be compared.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BoundUsed {
    /// The heuristic that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heuristic: Option<&'static str>,
    /// The set of pattern databases, where one was used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patterns: Option<String>,
}

impl BoundUsed {
    /// `method` is that of the answer, if it is known.
    fn new(solver: &Solver, method: Option<Method>) -> BoundUsed {
        let asked = solver.options().heuristic.map(Method::from);
        let used_patterns = method.or(asked) == Some(Method::Patterns);
        let patterns = solver.patterns_in_use().filter(|_| used_patterns).map(ToString::to_string);
        BoundUsed { heuristic: asked.map(Method::name), patterns }
    }
}

impl SolveReport {
    pub fn new(solver: &Solver, position: &Position, answer: &Answer) -> SolveReport {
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
                    moves: solver.write_moves(&reached, moves),
                });
                moves.iter().for_each(|&step| _ = reached.slide(step));
            }
        }
        SolveReport {
            subject: Subject::new(solver, position, unsolvable),
            length: solution.map(|solution| solution.length() as usize),
            moves: solution.map(|solution| solver.write_moves(position, &solution.moves)),
            optimal: solution.is_some_and(|solution| solution.is_optimal()),
            lower_bound,
            method: solution.map(|solution| solution.method.name()),
            nodes: solution.map(|solution| solution.nodes),
            bound: BoundUsed::new(solver, solution.map(|solution| solution.method)),
            stages,
            count: None,
        }
    }

    /// The report of one of `count` shortest solutions, in place of this one's.
    #[must_use]
    pub fn one_of(&self, count: u128, solver: &Solver, position: &Position, moves: &[Move]) -> SolveReport {
        let length = solver.counts_in().length(moves);
        SolveReport {
            length: Some(length),
            moves: Some(solver.write_moves(position, moves)),
            optimal: true,
            lower_bound: Some(length as u32),
            count: Some(count),
            ..self.clone()
        }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DistanceReport {
    #[serde(flatten)]
    pub subject: Subject,
    pub length: Option<u32>,
    pub optimal: bool,
    #[serde(flatten)]
    pub bound: BoundUsed,
}

impl DistanceReport {
    pub fn ask(solver: &Solver, position: &Position) -> Result<DistanceReport, Error> {
        DistanceReport::new(solver, position, solver.distance(position)?)
    }

    pub fn new(
        solver: &Solver,
        position: &Position,
        distance: Option<Distance>,
    ) -> Result<DistanceReport, Error> {
        Ok(DistanceReport {
            subject: Subject::of(solver, position, distance.is_some())?,
            length: distance.map(|distance| distance.length),
            optimal: distance.is_some_and(|distance| distance.optimal),
            bound: BoundUsed::new(solver, solver.options().patterns.as_ref().map(|_| Method::Patterns)),
        })
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MovesReport {
    #[serde(flatten)]
    pub here: DistanceReport,
    pub moves: Option<Vec<ChoiceReport>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    pub fn ask(solver: &Solver, position: &Position) -> Result<MovesReport, Error> {
        let (distance, choices) = solver.distance_and_moves(position)?.unzip();
        let report = |choice: Choice| ChoiceReport {
            step: solver.write_moves(position, &vec![choice.step; choice.count]),
            tile: choice.tile,
            label: (!solver.goal().shows_numbers()).then(|| solver.goal().label(choice.tile)),
            length: choice.distance.length,
            optimal: choice.distance.optimal,
        };
        let moves = choices.map(|choices| choices.into_iter().map(report).collect());
        Ok(MovesReport { here: DistanceReport::new(solver, position, distance)?, moves })
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SampleReport {
    #[serde(flatten)]
    pub shown: Shown,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u32>,
}

impl SampleReport {
    /// Gives the length if it was asked for, or if a full table is at hand; it builds none for that.
    pub fn new(solver: &Solver, drawn: &Drawn) -> Result<SampleReport, Error> {
        let length = match drawn.length {
            None => solver.table_at_hand()?.map_or(Ok(None), |table| table.distance(&drawn.position))?,
            known => known,
        };
        Ok(SampleReport {
            shown: Shown::new(solver, &drawn.position),
            length,
            lower_bound: drawn.lower_bound,
        })
    }
}
