//! The routes `table` and `build`: which tables a goal wants, and where they stand with the host.

use serde::Serialize;
use slidebase::{Patterns, Solver, TableFile, TableKind};
use slidebase_gen::{Generator, Phase, Progress};

use crate::answers::json;
use crate::failure::Failure;
use crate::goal::GoalReport;
use crate::parameters::Parameters;
use crate::solvers::Solvers;

/// The part of a progress bar that the search takes; writing the table takes the rest.
const SEARCH_SHARE: f64 = 0.75;
/// A full table larger than this has pattern tables to stand in for it.
const HUGE_BYTES: f64 = 1e9;

/// Where one table stands.
#[derive(Clone, Debug)]
pub enum TableState {
    /// It answers.
    #[expect(missing_docs)]
    Ready { bytes: u64 },
    /// It is being built, and `progress` goes from 0 to 1.
    #[expect(missing_docs)]
    Building { progress: f64 },
    /// It can be built.
    Missing,
    /// It is there, and building it again would mend it.
    Damaged(Failure),
    /// Its last build failed, or something else lies in its place.
    Failed(Failure),
    /// This host could never build it.
    OutOfReach,
}

/// The tables of one goal and metric.
#[derive(Debug)]
pub struct Tables {
    solver: Solver,
    /// The one that the request names.
    chosen: Option<String>,
}

#[derive(Default, Serialize)]
struct TableReport {
    state: &'static str,
    name: Option<String>,
    kind: Option<String>,
    bytes: Option<u64>,
    memory: Option<u64>,
    progress: Option<f64>,
    damaged: bool,
    failure: Option<String>,
    /// The failure as an error's JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<Failure>,
}

impl Tables {
    /// Reads the board and its goal.
    ///
    /// # Errors
    /// If a parameter is missing or wrong.
    pub fn read(parameters: &Parameters, solvers: &Solvers) -> Result<Tables, Failure> {
        let kept = solvers.toward(&parameters.goal_of_board()?, parameters.metric()?, parameters.patterns()?);
        Ok(Tables { solver: kept.solver.clone(), chosen: parameters.table().map(str::to_owned) })
    }

    pub(crate) fn of(solver: &Solver) -> Tables {
        Tables { solver: solver.clone(), chosen: None }
    }

    /// The goal's usual table, then any smaller one that can stand in for it. A large board has none.
    pub fn all(&self) -> Vec<TableFile> {
        let Ok(usual) = self.solver.file(None) else { return Vec::new() };
        let patterns = match usual.kind() {
            TableKind::Patterns => Some(Patterns::Small),
            _ => (Generator::new().cost(&usual).disk > HUGE_BYTES).then_some(Patterns::Standard),
        };
        let stand_in =
            patterns.and_then(|set| self.solver.files().find(|file| file.patterns() == Some(&set)));
        let stand_in = stand_in.filter(|file| file.patterns() != usual.patterns()).cloned();
        [usual].into_iter().chain(stand_in).collect()
    }

    /// The table to build: the one that the request names, or else the usual one.
    ///
    /// # Errors
    /// If the board is too large to have one, or has none of that name.
    pub fn wanted(&self) -> Result<TableFile, Failure> {
        let Some(name) = &self.chosen else { return Ok(self.solver.file(None)?) };
        let named = self.all().into_iter().find(|file| file.identity().name() == *name);
        named
            .ok_or_else(|| Failure::in_parameter("table", "give a name that /api/table lists for this board"))
    }

    /// The JSON of the answer, given where each table stands.
    pub fn describe(&self, state_of: impl Fn(&TableFile) -> TableState) -> String {
        #[derive(Serialize)]
        struct Report {
            #[serde(flatten)]
            goal: GoalReport,
            #[serde(flatten)]
            usual: TableReport,
            #[serde(skip_serializing_if = "Option::is_none")]
            stand_in: Option<TableReport>,
        }

        let mut reports = self.all().into_iter().map(|file| TableReport::of(&file, state_of(&file)));
        let usual = reports.next().unwrap_or_else(TableReport::none);
        json(&Report { goal: GoalReport::of(self.solver.target()), usual, stand_in: reports.next() })
    }
}

impl TableReport {
    fn none() -> TableReport {
        TableReport { state: "none", ..TableReport::default() }
    }

    fn of(file: &TableFile, state: TableState) -> TableReport {
        let named = |state| TableReport {
            state,
            name: Some(file.identity().name()),
            kind: Some(file.kind().to_string()),
            ..TableReport::default()
        };
        let unbuilt = |state, problem: Option<Failure>| {
            let cost = Generator::new().cost(file);
            TableReport {
                bytes: Some(cost.disk as u64),
                memory: Some(cost.memory as u64),
                failure: problem.as_ref().map(|problem| problem.message().to_owned()),
                problem,
                ..named(state)
            }
        };
        match state {
            TableState::Ready { bytes } => TableReport { bytes: Some(bytes), ..named("ready") },
            TableState::Building { progress } => {
                TableReport { progress: Some(progress), ..unbuilt("building", None) }
            }
            TableState::Missing => unbuilt("missing", None),
            TableState::Damaged(problem) => {
                TableReport { damaged: true, ..unbuilt("missing", Some(problem)) }
            }
            TableState::Failed(problem) => unbuilt("missing", Some(problem)),
            TableState::OutOfReach => TableReport::none(),
        }
    }
}

/// How much of a whole build is done, from 0 to 1, if this report tells.
pub fn share_built(report: &Progress) -> Option<f64> {
    match report.phase {
        Phase::Searching => Some(SEARCH_SHARE * report.share),
        Phase::Writing => Some(SEARCH_SHARE + (1.0 - SEARCH_SHARE) * report.share),
        _ => None,
    }
}
