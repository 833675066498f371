use clap::Args;
use slidebase::report::DistanceReport;
use slidebase::{Position, Solver};

use crate::failure::Result;
use crate::output::Output;
use crate::stream::{Question, Stream};

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  slidebase distance \"8 6 7/2 5 4/3 0 1\"")]
pub struct Distance {
    #[command(flatten)]
    pub stream: Stream,
}

/// What follows a length that is only the best found.
pub fn caveat(optimal: bool) -> &'static str {
    if optimal { "" } else { " (not proven shortest)" }
}

impl Question for Distance {
    type Answer = Option<slidebase::Distance>;

    fn ask<'a>(
        &'a self,
        solver: &'a Solver,
        positions: &'a [Position],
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
        let is_json = self.stream.format.is_json();
        if let Some(distance) = distance.filter(|_| !is_json) {
            return writeln!(output, "{}{}", distance.length, caveat(distance.optimal));
        }
        let report = DistanceReport::new(solver, position, distance)?;
        output.settle(is_json, &report, &report.subject).map(drop)
    }
}
