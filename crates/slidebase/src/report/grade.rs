//! The grade of somebody's answer to a puzzle, whatever is in its text.

use serde::Serialize;

use super::analysis::AnalysisReport;
use super::outcome::Outcome;
use super::subject::Subject;
use crate::{Error, MovesError, Position, Solver};

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum GradeReport {
    Legal(AnalysisReport),
    Illegal(IllegalReport),
}

impl GradeReport {
    /// Finding the mistakes takes most of the time, so they are listed only `with_mistakes`.
    pub fn ask(
        solver: &Solver,
        start: &Position,
        text: &[u8],
        with_mistakes: bool,
    ) -> Result<GradeReport, Error> {
        Ok(match solver.goal().read_attempt(solver.options().notation, start, text) {
            Err(error) => GradeReport::Illegal(IllegalReport::ask(solver, start, &error)?),
            Ok(moves) if with_mistakes => GradeReport::Legal(AnalysisReport::ask(solver, start, &moves)?),
            Ok(moves) => {
                let analysis = solver.analyse(start, &moves)?;
                GradeReport::Legal(AnalysisReport::new(solver, start, &moves, analysis.as_ref(), Vec::new())?)
            }
        })
    }
}

/// An attempt that is not legal moves: it has an illegal one, or is unreadable, or says that there is no solution.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct IllegalReport {
    #[serde(flatten)]
    pub subject: Subject,
    pub outcome: Outcome,
    pub moves: Option<String>,
    pub legal: bool,
    pub illegal_move: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub shortest: Option<u32>,
    pub solved: bool,
}

impl IllegalReport {
    pub fn ask(solver: &Solver, start: &Position, error: &MovesError) -> Result<IllegalReport, Error> {
        let distance = solver.distance(start)?;
        let outcome = Outcome::of_fault(error, distance.is_some());
        Ok(IllegalReport {
            subject: Subject::of(solver, start, distance.is_some())?,
            outcome,
            moves: error.is_illegal().then(|| solver.write_moves(start, error.moves_read())),
            legal: false,
            illegal_move: error.number(),
            error: (!outcome.is_claim()).then(|| error.to_string()),
            shortest: distance.filter(|distance| distance.optimal).map(|distance| distance.length),
            solved: false,
        })
    }
}
