use clap::Args;
use slidebase::report::MovesReport;
use slidebase::{Metric, Position, Solver, Target};

use super::distance::caveat;
use crate::effort::Effort;
use crate::failure::Result;
use crate::options::{NotationFlag, Query, Tables};
use crate::output::{Output, counted, unit};
use crate::stream::{Case, Question, StreamFlags};

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  slidebase moves \"1 2 3/4 0 5/7 8 6\"")]
pub struct Moves {
    #[command(flatten)]
    pub stream: StreamFlags,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    query: Query,
    #[command(flatten)]
    notation: NotationFlag,
}

impl Question for Moves {
    type Answer = MovesReport;

    fn columns(&self) -> Vec<&'static str> {
        vec!["length", "optimal", "moves"]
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
    ) -> impl Iterator<Item = Result<MovesReport>> {
        positions.iter().map(|position| Ok(MovesReport::ask(solver, position, self.notation.notation)?))
    }

    fn show(&self, solver: &Solver, position: &Position, report: MovesReport, output: &mut Output) -> Result {
        if output.settle(&report, &report.here.subject)? {
            return Ok(());
        }
        let here = report.here.length.unwrap_or(0);
        let heading = if output.is_terminal {
            format!("{}\n", solver.target().grid(position))
        } else {
            format!("{}: ", report.here.subject.position)
        };
        writeln!(
            output,
            "{heading}{} from the goal{}",
            counted(here, unit(solver.counts_in())),
            caveat(report.here.optimal)
        )?;
        for choice in report.moves.iter().flatten() {
            let verdict = match choice.optimal {
                // Its own length is proven, but not how that compares.
                true if !report.here.optimal => "",
                true if choice.length < here => ", closer",
                true if choice.length == here => ", level",
                true => ", farther",
                false => caveat(false),
            };
            writeln!(
                output,
                "  {} {} (tile {}){verdict}",
                choice.step,
                choice.length,
                solver.target().label(choice.tile)
            )?;
        }
        output.name_notation(self.notation.notation)
    }
}
