//! `stats --depth`: each distance is shown as soon as it is counted.

use serde::Serialize;
use slidebase::report::DepthReport;
use slidebase::{Error, Solver};

use crate::failure::{Failure, Result, Status};
use crate::output::{Output, counted, grouped};
use crate::session::stoppable;

/// A row of the CSV of `stats`.
#[derive(Serialize)]
struct Row<'a> {
    board: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<&'a str>,
    distance: u32,
    count: u64,
    cumulative_share: f64,
}

/// The row of the last of `counts`.
pub fn write_row(solver: &Solver, counts: &[u64], names_goal: bool, output: &mut Output) -> Result {
    output.row(&Row {
        board: solver.goal().board().to_string(),
        goal: solver.written_goal().filter(|_| names_goal),
        distance: counts.len() as u32 - 1,
        count: counts[counts.len() - 1],
        cumulative_share: counts.iter().sum::<u64>() as f64 / solver.solvable_count().round(),
    })
}

/// What was counted is written even if the count then fails or is stopped.
pub fn count(solver: Solver, depth: u32, names_goal: bool, output: &mut Output) -> Result {
    let solver = stoppable(solver);
    let mut counts = Vec::new();
    let mut ending = Ok(());
    if output.is_text() {
        writeln!(output, "{}\n\ndistance {:>19}", heading(&solver, output), "positions")?;
    }
    for (distance, count) in (0..=depth).zip(solver.counts()) {
        let Ok(count) = count.map_err(|error| ending = Err(error)) else { break };
        counts.push(count);
        if output.is_text() {
            writeln!(output, "{distance:8} {:>19}", grouped(count))?;
        } else if output.is_csv() {
            write_row(&solver, &counts, names_goal, output)?;
        }
        output.flush()?;
    }
    let report = DepthReport::new(&solver, counts);
    if output.is_text() {
        let extent = if report.complete { "; that is all of them" } else { "" };
        writeln!(
            output,
            "\ntotal     {} up to distance {}{extent}",
            counted(report.states, "position"),
            report.depth
        )?;
    } else if !output.is_csv() {
        output.json(&report)?;
    }
    ending.map_err(|error| match error {
        Error::OutOfTime => Failure::Own {
            status: Status::Interrupted,
            message: format!("interrupted after distance {}", report.depth),
        },
        error => error.into(),
    })
}

/// A large board's goal would fill the screen, so the usual one is left out.
fn heading(solver: &Solver, output: &Output) -> String {
    let goal = solver.written_goal().map(|goal| format!(", goal {goal}")).unwrap_or_default();
    format!("{}{goal}, in {}", output.bold(solver.goal().board()), solver.counts_in().name())
}
