use clap::Args;
use slidebase::report::MovesReport;
use slidebase::{Command, Position, Solver};

use super::distance::caveat;
use crate::failure::Result;
use crate::flags::Flags;
use crate::output::{Output, counted, unit};
use crate::stream::{Case, Question, StreamArguments};

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  slidebase moves \"1 2 3/4 0 5/7 8 6\"")]
pub struct Moves {
    #[command(flatten)]
    pub stream: StreamArguments,
    #[command(flatten)]
    pub options: Flags<{ Command::Moves as usize }>,
}

impl Question for Moves {
    type Answer = MovesReport;

    fn columns(&self) -> Vec<&'static str> {
        vec!["solvable", "length", "optimal", "moves"]
    }

    fn ask<'a>(
        &'a self,
        solver: &'a Solver,
        positions: &'a [Position],
        _: &'a [Case],
    ) -> impl Iterator<Item = Result<MovesReport>> {
        positions.iter().map(|position| Ok(MovesReport::ask(solver, position)?))
    }

    fn show(&self, solver: &Solver, position: &Position, report: MovesReport, output: &mut Output) -> Result {
        if output.settle(&report, &report.here.subject)? {
            return Ok(());
        }
        let here = report.here.length.unwrap_or(0);
        let heading = if output.is_terminal {
            format!("{}\n", solver.goal().grid(position))
        } else {
            format!("{}: ", report.here.subject.shown.position)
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
                solver.goal().label(choice.tile)
            )?;
        }
        output.name_notation(solver.options().notation)
    }
}
