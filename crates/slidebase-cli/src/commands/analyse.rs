use clap::Args;
use slidebase::report::AnalysisReport;

use super::apply::Game;
use crate::failure::Result;
use crate::options::{Effort, Query, Tables};
use crate::output::{Output, counted};

#[derive(Debug, Args)]
#[command(alias = "analyze", after_help = "Example:\n  slidebase analyse \"1 2 3/4 0 5/7 8 6\" LRRD")]
pub struct Analyse {
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    query: Query,
}

impl Analyse {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        let (start, moves, goal) = self.game.read()?;
        let solver = self.effort.apply(self.query.solver(tables, &goal));
        let report = AnalysisReport::ask(&solver, &start, &moves, self.game.notation.notation)?;
        let is_settled = output.settle(self.game.format.is_json(), &report, &report.subject)?;
        let Some(verdict) = report.verdict.filter(|_| !is_settled) else { return Ok(()) };
        if output.is_terminal {
            writeln!(output, "{}", start.grid())?;
        }
        let (played, slides) = (counted(report.length, "move"), counted(verdict.line_slides, "line slide"));
        writeln!(output, "{played} ({slides}); the fewest is {}; {} lost", verdict.shortest, verdict.lost)?;
        if !verdict.solved {
            writeln!(output, "not solved: the goal is still {} away", counted(verdict.remaining, "move"))?;
        }
        for mistake in &verdict.mistakes {
            let better = if mistake.better.is_empty() { "to stop, as it is solved" } else { &mistake.better };
            let place = output.bold(format_args!("move {}", mistake.number));
            writeln!(
                output,
                "{place}: {} loses {} at {}; best is {better}",
                mistake.played, mistake.lost, mistake.position
            )?;
        }
        output.name_notation(self.game.notation.notation)
    }
}
