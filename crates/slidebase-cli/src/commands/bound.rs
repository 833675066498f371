use clap::Args;
use slidebase::report::BoundReport;
use slidebase::{Metric, Position, Solver, Target};

use crate::failure::Result;
use crate::options::{MetricFlag, PatternsFlag, Tables};
use crate::output::Output;
use crate::spinner;
use crate::stream::{Case, Question, StreamFlags};

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  slidebase bound --format csv positions.txt")]
pub struct Bound {
    #[command(flatten)]
    pub stream: StreamFlags,
    #[command(flatten)]
    metric: MetricFlag,
    #[command(flatten)]
    patterns: PatternsFlag,
}

impl Question for Bound {
    type Answer = BoundReport;

    fn columns(&self) -> Vec<&'static str> {
        vec!["manhattan", "linear_conflict", "patterns"]
    }

    fn metric(&self) -> Metric {
        self.metric.metric
    }

    fn solver(&self, tables: &Tables, goal: &Target) -> Solver {
        spinner::watch(self.patterns.apply(tables.open().solver_for(goal).metric(self.metric())))
    }

    fn ask<'a>(
        &'a self,
        solver: &'a Solver,
        positions: &'a [Position],
        _: &'a [Case],
    ) -> impl Iterator<Item = Result<BoundReport>> {
        positions.iter().map(|position| Ok(BoundReport::ask(solver, position)?))
    }

    fn show(&self, _: &Solver, _: &Position, report: BoundReport, output: &mut Output) -> Result {
        if output.settle(&report, &report.subject)? {
            return Ok(());
        }
        let bounds = [
            ("manhattan", report.manhattan),
            ("linear conflict", report.linear_conflict),
            ("patterns", report.patterns),
        ];
        let shown: Vec<String> =
            bounds.iter().filter_map(|&(name, bound)| Some(format!("{name} {}", bound?))).collect();
        writeln!(output, "{}", shown.join(", "))
    }
}
