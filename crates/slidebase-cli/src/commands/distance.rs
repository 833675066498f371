use clap::Args;
use slidebase::report::DistanceReport;
use slidebase::{Metric, Position, Solver, Target};

use crate::effort::Effort;
use crate::failure::Result;
use crate::options::{Query, Tables};
use crate::output::Output;
use crate::stream::{Case, Question, StreamFlags};

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  slidebase distance \"8 6 7/2 5 4/3 0 1\"")]
pub struct Distance {
    #[command(flatten)]
    pub stream: StreamFlags,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    query: Query,
}

/// What follows a length that is only the best found.
pub fn caveat(optimal: bool) -> &'static str {
    if optimal { "" } else { " (not proven shortest)" }
}

impl Question for Distance {
    type Answer = Option<slidebase::Distance>;

    fn columns(&self) -> Vec<&'static str> {
        vec!["length", "optimal"]
    }

    fn metric(&self) -> Metric {
        self.query.metric()
    }

    fn solver(&self, tables: &Tables, goal: &Target) -> Solver {
        self.effort.apply(self.query.solver(tables, goal))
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
