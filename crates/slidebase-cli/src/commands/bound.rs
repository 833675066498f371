use clap::Args;
use slidebase::report::BoundReport;
use slidebase::{Command, Position, Solver};

use crate::failure::Result;
use crate::flags::Flags;
use crate::output::Output;
use crate::stream::{Case, Question, StreamArguments};

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  slidebase bound --format csv positions.txt")]
pub struct Bound {
    #[command(flatten)]
    pub stream: StreamArguments,
    #[command(flatten)]
    pub options: Flags<{ Command::Bound as usize }>,
}

impl Question for Bound {
    type Answer = BoundReport;

    fn columns(&self) -> Vec<&'static str> {
        vec!["solvable", "manhattan", "linear_conflict", "patterns"]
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
