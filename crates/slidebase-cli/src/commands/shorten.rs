use std::time::Duration;

use clap::Args;
use slidebase::Tablebase;
use slidebase::report::ShortenReport;

use crate::effort::seconds;
use crate::failure::Result;
use crate::game::{Game, GameFlags};
use crate::options::{FormatFlag, MetricFlag, ThreadsFlag};
use crate::output::{Output, counted, unit};
use crate::spinner;

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  slidebase shorten --time-limit 10 scramble.txt - < solution.txt")]
pub struct Shorten {
    #[command(flatten)]
    game: GameFlags,
    /// How long to look for shorter stretches
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    time_limit: Duration,
    #[command(flatten)]
    metric: MetricFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    format: FormatFlag,
}

impl Shorten {
    pub fn run(&self, output: &mut Output) -> Result {
        let metric = self.metric.metric;
        output.begin_rows(self.format.rows(), Vec::new(), metric)?;
        let Game { start, moves, goal } = self.game.read(false, output)?;
        let solver = Tablebase::in_memory().solver_for(&goal).metric(metric);
        let solver = spinner::watch(solver.time_limit(self.time_limit).threads(self.threads.count()));
        let report = ShortenReport::ask(&solver, &start, &moves, self.game.notation())?;
        if !output.is_text() {
            return output.row(&report);
        }
        if !output.is_terminal {
            // As `solve` prints it, so that it can be read back.
            return writeln!(output, "{}", format!("{} {}", report.length, report.moves).trim_end());
        }
        let length = output.bold(counted(report.length, unit(metric)));
        writeln!(output, "{length}, {} fewer\n{}", report.saved, report.moves)?;
        output.name_notation(self.game.notation())
    }
}
