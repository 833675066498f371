//! The routes `table` and `build`: which table a goal wants, and where it stands with the host.

use serde::Serialize;
use slidebase::{Position, TableFile, Tablebase};
use slidebase_gen::{Generator, Phase, Progress};

use crate::answers::{GoalReport, json};
use crate::failure::Failure;
use crate::parameters::Parameters;

/// The part of a progress bar that the search takes; writing the table takes the rest.
const SEARCH_SHARE: f64 = 0.75;

/// Where one table stands.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "docs/web.md describes the states")]
pub enum TableState {
    Ready { bytes: u64 },
    Building { progress: f64 },
    Missing,
    Damaged { why: String },
    BuildFailed { why: String },
}

/// The tables of the goal that a request names.
#[derive(Debug)]
pub struct Tables {
    goal: Position,
    tablebase: Tablebase,
}

#[derive(Default, Serialize)]
struct TableReport {
    state: &'static str,
    kind: Option<String>,
    bytes: Option<u64>,
    memory: Option<u64>,
    progress: Option<f64>,
    damaged: bool,
    failure: Option<String>,
}

impl Tables {
    /// Reads the board and its goal.
    ///
    /// # Errors
    /// If a parameter is missing or wrong.
    pub fn read(parameters: &Parameters, tablebase: &Tablebase) -> Result<Tables, Failure> {
        Ok(Tables { goal: parameters.goal_of_board()?, tablebase: tablebase.clone() })
    }

    /// The table to build.
    ///
    /// # Errors
    /// If the board is too large to have one.
    pub fn wanted(&self) -> Result<TableFile, Failure> {
        Ok(self.tablebase.file_for(&self.goal)?)
    }

    /// The JSON of the answer, given where each table stands.
    pub fn describe(&self, state_of: impl Fn(&TableFile) -> TableState) -> String {
        #[derive(Serialize)]
        struct Report {
            #[serde(flatten)]
            goal: GoalReport,
            #[serde(flatten)]
            table: TableReport,
        }

        let table = match self.wanted() {
            Ok(file) => TableReport::of(&file, state_of(&file)),
            Err(_) => TableReport { state: "none", ..TableReport::default() },
        };
        json(&Report { goal: GoalReport::of(&self.goal), table })
    }
}

impl TableReport {
    fn of(file: &TableFile, state: TableState) -> TableReport {
        let kind = Some(file.kind().to_string());
        let missing = || {
            let cost = Generator::new().cost(file);
            TableReport {
                state: "missing",
                kind: kind.clone(),
                bytes: Some(cost.disk as u64),
                memory: Some(cost.memory as u64),
                ..TableReport::default()
            }
        };
        match state {
            TableState::Ready { bytes } => {
                TableReport { state: "ready", kind, bytes: Some(bytes), ..TableReport::default() }
            }
            TableState::Building { progress } => {
                TableReport { state: "building", progress: Some(progress), ..missing() }
            }
            TableState::Missing => missing(),
            TableState::Damaged { why } => TableReport { damaged: true, failure: Some(why), ..missing() },
            TableState::BuildFailed { why } => TableReport { failure: Some(why), ..missing() },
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
