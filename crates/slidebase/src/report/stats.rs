//! The report of `stats`.

use serde::Serialize;

use super::subject::metric_field;
use crate::{Error, Histogram, Metric, Solver};

/// How many of the hardest positions `stats` lists.
pub const HARDEST_LISTED: usize = 32;

#[derive(Debug, Serialize)]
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

/// How a histogram compares with the audited one.
#[derive(Debug, Serialize)]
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
        let mut report = StatsReport::of(solver, &solver.histogram()?);
        // A count alone knows no positions.
        if solver.table_at_hand()?.is_some() {
            report.hardest = solver
                .hardest(HARDEST_LISTED)?
                .iter()
                .map(|position| solver.target().show(position))
                .collect();
        }
        Ok(report)
    }

    pub fn counts_in(&self) -> Metric {
        self.metric.and_then(|name| name.parse().ok()).unwrap_or_default()
    }

    /// Without the hardest positions, which take a table.
    pub fn of(solver: &Solver, histogram: &Histogram) -> StatsReport {
        StatsReport {
            board: solver.goal().board().to_string(),
            goal: solver.target().to_string(),
            metric: metric_field(solver),
            states: histogram.states(),
            expected_states: solver.solvable_count() as u64,
            diameter: histogram.diameter(),
            mean: histogram.mean(),
            median: histogram.median(),
            histogram: histogram.counts().to_vec(),
            hardest: Vec::new(),
            audit: Audit::of(solver, histogram),
        }
    }
}
