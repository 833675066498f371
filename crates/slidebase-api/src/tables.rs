//! The routes `table` and `build`: which tables a goal wants, and where they stand with the host.

use serde::Serialize;
use slidebase::report::{ErrorReport, GoalReport};
use slidebase::{Command, Error, Solver, Solvers, TableFile};
use slidebase_gen::{Generator, Phase, Progress};

use crate::answers::json;
use crate::request::{Request, bad_parameter};

/// The part of a progress bar that the search takes; writing the table takes the rest.
const SEARCH_SHARE: f64 = 0.75;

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
    Damaged(ErrorReport),
    /// Its last build failed, or something else lies in its place.
    Failed(ErrorReport),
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

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct TablesAnswer {
    #[serde(flatten)]
    goal: GoalReport,
    #[serde(flatten)]
    usual: TableReport,
    /// A smaller table, which answers until this one is built.
    #[serde(rename = "stand_in", skip_serializing_if = "Option::is_none")]
    fallback: Option<TableReport>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Availability {
    Ready,
    Missing,
    Building,
    #[default]
    None,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct TableReport {
    state: Availability,
    name: Option<String>,
    kind: Option<String>,
    bytes: Option<u64>,
    memory: Option<u64>,
    progress: Option<f64>,
    damaged: bool,
    /// Whether it is built as soon as a question needs it.
    automatic: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<ErrorReport>,
}

impl Tables {
    /// Reads the board and its goal, from the parameters of [`Command::Table`] or [`Command::Build`].
    ///
    /// # Errors
    /// If a parameter is missing or wrong.
    pub fn read(command: Command, form: &[u8], solvers: &Solvers) -> Result<Tables, Error> {
        let Request { options, table, .. } = Request::read(command, form)?;
        Ok(Tables { solver: solvers.get(&options.goal_of_board()?, &options)?, chosen: table })
    }

    /// The solver that they serve.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The table to build: the one that the request names, or else the usual one.
    ///
    /// # Errors
    /// If the board is too large to have one, or has none of that name.
    pub fn wanted(&self) -> Result<TableFile, Error> {
        let Some(name) = &self.chosen else { return self.solver.file(None) };
        let named = self.solver.files_to_offer().into_iter().find(|file| file.identity().name() == *name);
        named.ok_or_else(|| bad_parameter("table", "give a name that /api/table lists for this board"))
    }

    /// The JSON of the answer, given where each table stands.
    pub fn describe(&self, state_of: impl Fn(&TableFile) -> TableState) -> String {
        let mut reports = self
            .solver
            .files_to_offer()
            .into_iter()
            .map(|file| TableReport::of(&self.solver, &file, state_of(&file)));
        let usual = reports.next().unwrap_or_default();
        json(&TablesAnswer { goal: GoalReport::of(self.solver.goal()), usual, fallback: reports.next() })
    }
}

impl TableReport {
    fn of(solver: &Solver, file: &TableFile, state: TableState) -> TableReport {
        let named = |state| TableReport {
            state,
            name: Some(file.identity().name()),
            kind: Some(file.kind().to_string()),
            ..TableReport::default()
        };
        let unbuilt = |state, problem: Option<ErrorReport>| {
            let cost = Generator::new().cost(file);
            TableReport {
                bytes: Some(cost.disk as u64),
                memory: Some(cost.memory as u64),
                problem,
                ..named(state)
            }
        };
        match state {
            TableState::Ready { bytes } => TableReport { bytes: Some(bytes), ..named(Availability::Ready) },
            TableState::Building { progress } => {
                TableReport { progress: Some(progress), ..unbuilt(Availability::Building, None) }
            }
            TableState::Missing => {
                TableReport { automatic: solver.builds_unasked(file), ..unbuilt(Availability::Missing, None) }
            }
            TableState::Damaged(problem) => {
                TableReport { damaged: true, ..unbuilt(Availability::Missing, Some(problem)) }
            }
            TableState::Failed(problem) => unbuilt(Availability::Missing, Some(problem)),
            TableState::OutOfReach => TableReport::default(),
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
