use clap::Args;
use slidebase::report::DistanceReport;
use slidebase::{Command, Position, Solver};

use crate::failure::Result;
use crate::flags::Flags;
use crate::output::Output;
use crate::stream::{Case, Question, StreamArguments};

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  slidebase distance \"8 6 7/2 5 4/3 0 1\"")]
pub struct Distance {
    #[command(flatten)]
    pub stream: StreamArguments,
    #[command(flatten)]
    pub options: Flags<{ Command::Distance as usize }>,
}

/// What follows a length that is only the best found.
pub fn caveat(optimal: bool) -> &'static str {
    if optimal { "" } else { " (not proven shortest)" }
}

impl Question for Distance {
    type Answer = Option<slidebase::Distance>;

    fn columns(&self) -> Vec<&'static str> {
        let mut columns = vec!["solvable", "length", "optimal"];
        columns.extend(self.options.heuristic.iter().flat_map(|_| ["heuristic", "patterns"]));
        columns
    }

    fn ask<'a>(
        &'a self,
        solver: &'a Solver,
        positions: &'a [Position],
        _: &'a [Case],
    ) -> impl Iterator<Item = Result<Self::Answer>> {
        solver.distances(positions).map(|distance| Ok(distance?))
    }

    fn show(
        &self,
        solver: &Solver,
        position: &Position,
        distance: Self::Answer,
        output: &mut Output,
    ) -> Result {
        if let Some(distance) = distance.filter(|_| output.is_text()) {
            return writeln!(output, "{}{}", distance.length, caveat(distance.optimal));
        }
        let report = DistanceReport::new(solver, position, distance)?;
        output.settle(&report, &report.subject).map(drop)
    }
}
