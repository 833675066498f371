//! What a solver is made from, kept so that it can be made again in another process.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::Duration;

use pyo3::prelude::*;
use slidebase::internal::{Size, every_core, read_patterns};
use slidebase::{Goal, Metric, Solver, Tablebase, Target};
use slidebase_gen::{Generator, Phase, Progress};

use crate::errors::bad_value;

#[derive(Clone, Debug, IntoPyObject)]
pub struct Settings {
    pub board: String,
    pub goal: Option<String>,
    pub metric: String,
    pub tables: PathBuf,
    pub patterns: Option<String>,
    pub threads: Option<usize>,
    pub time_limit: f64,
    pub optimal: Option<bool>,
    pub generate: bool,
}

impl Settings {
    pub fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(every_core)
    }

    fn target(&self) -> PyResult<Target> {
        let board: Target = self.board.parse().map_err(|error| bad_value(format_args!("board: {error}")))?;
        let Some(text) = &self.goal else { return Ok(board) };
        let in_goal = |error: &dyn std::fmt::Display| bad_value(format_args!("goal: {error}"));
        let goal = Goal::read(text.as_bytes(), Some(board.board()), None).map_err(|error| in_goal(&error))?;
        goal.target(board.board()).map_err(|error| in_goal(&error))
    }

    /// The solver. What the user should be told while it works goes to `notices`.
    pub fn solver(&self, notices: Sender<String>) -> PyResult<Solver> {
        if self.threads.is_some_and(|threads| !(1..=1024).contains(&threads)) {
            return Err(bad_value("threads: give a number from 1 to 1024"));
        }
        let time_limit =
            Duration::try_from_secs_f64(self.time_limit).ok().filter(|time| time.as_secs() <= 1_000_000_000);
        let time_limit =
            time_limit.ok_or_else(|| bad_value("time_limit: give seconds, from 0 to a billion"))?;
        let metric: Metric = self.metric.parse().map_err(bad_value)?;

        let mut tablebase = Tablebase::new(&self.tables).with_refusals();
        if self.generate {
            let fallbacks = notices.clone();
            // Nobody may be listening any more.
            let announce = move |progress: Progress| {
                notice(&progress).into_iter().for_each(|text| _ = notices.send(text))
            };
            tablebase = tablebase
                .with_builder(Generator::new().threads(self.thread_count()).on_progress(announce))
                .on_fallback(move |reason| {
                    _ = fallbacks.send(format!("searching without a table: {reason}"))
                });
        }
        let mut solver = tablebase.solver_for(&self.target()?).metric(metric).time_limit(time_limit);
        if let Some(patterns) = &self.patterns {
            solver = solver.patterns(read_patterns(patterns).map_err(bad_value)?);
        }
        Ok(self.optimal.into_iter().fold(solver.threads(self.thread_count()), Solver::optimal))
    }
}

fn notice(progress: &Progress) -> Option<String> {
    let path = progress.file?.path().display();
    match progress.phase {
        Phase::Waiting => Some("waiting for another process to finish building a table".to_owned()),
        Phase::Starting => Some(format!(
            "building the missing table {path} (about {}); this happens once",
            Size(progress.cost.disk)
        )),
        _ => None,
    }
}
