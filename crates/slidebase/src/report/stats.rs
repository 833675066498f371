//! The report of `stats`.

use serde::Serialize;

use super::subject::metric_field;
use crate::{Error, Histogram, Metric, Solver};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct StatsReport {
    pub board: String,
    pub goal: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<&'static str>,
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

/// The counts at the distances up to some depth.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DepthReport {
    pub board: String,
    pub goal: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<&'static str>,
    /// The greatest distance that was counted.
    pub depth: u32,
    /// Whether every solvable position was reached.
    pub complete: bool,
    /// How many positions were reached.
    pub states: u64,
    pub histogram: Vec<u64>,
}

impl DepthReport {
    pub fn ask(solver: &Solver, depth: u32) -> Result<DepthReport, Error> {
        let counts = (0..=depth).zip(solver.counts()).map(|(_, count)| count);
        Ok(DepthReport::new(solver, counts.collect::<Result<_, _>>()?))
    }

    pub fn new(solver: &Solver, histogram: Vec<u64>) -> DepthReport {
        let states = histogram.iter().sum();
        DepthReport {
            board: solver.goal().board().to_string(),
            goal: solver.goal().to_string(),
            metric: metric_field(solver),
            depth: histogram.len().saturating_sub(1) as u32,
            complete: states as f64 >= solver.solvable_count().round(),
            states,
            histogram,
        }
    }
}

/// How a histogram compares with the audited one.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Audit {
    pub agrees: bool,
    pub source: &'static str,
}

impl Audit {
    pub fn of(solver: &Solver, histogram: &Histogram) -> Option<Audit> {
        solver.audited_histogram().map(|(audited, source)| Audit { agrees: audited == *histogram, source })
    }
}

impl StatsReport {
    pub fn ask(solver: &Solver) -> Result<StatsReport, Error> {
        let report = StatsReport::of(solver, &solver.histogram()?);
        let hardest = solver.some_hardest()?.iter().map(|position| solver.goal().show(position)).collect();
        Ok(StatsReport { hardest, ..report })
    }

    pub fn counts_in(&self) -> Metric {
        self.metric.and_then(|name| name.parse().ok()).unwrap_or_default()
    }

    /// Without the hardest positions, which take a table.
    pub fn of(solver: &Solver, histogram: &Histogram) -> StatsReport {
        StatsReport {
            board: solver.goal().board().to_string(),
            goal: solver.goal().to_string(),
            metric: metric_field(solver),
            states: histogram.states(),
            expected_states: solver.solvable_count().round() as u64,
            diameter: histogram.diameter(),
            mean: histogram.mean(),
            median: histogram.median(),
            histogram: histogram.counts().to_vec(),
            hardest: Vec::new(),
            audit: Audit::of(solver, histogram),
        }
    }
}
