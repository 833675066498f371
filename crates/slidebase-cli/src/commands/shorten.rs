use clap::Args;
use slidebase::report::ShortenReport;
use slidebase::{Command, Error, Move, Position, Solver};

use crate::failure::Result;
use crate::flags::Flags;
use crate::game::{GameArguments, GameQuestion};
use crate::output::{Output, counted, unit};

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  slidebase shorten --time-limit 10 scramble.txt - < solution.txt")]
pub struct Shorten {
    #[command(flatten)]
    pub game: GameArguments,
    #[command(flatten)]
    pub options: Flags<{ Command::Shorten as usize }>,
}

impl GameQuestion for Shorten {
    type Answer<'a> = ShortenReport;

    const COLUMNS: &'static [&'static str] = &["moves", "length", "saved"];

    fn ask(solver: &Solver, start: &Position, moves: &[Move]) -> std::result::Result<ShortenReport, Error> {
        ShortenReport::ask(solver, start, moves)
    }

    fn show(solver: &Solver, _: &Position, _: &[Move], report: ShortenReport, output: &mut Output) -> Result {
        if !output.is_text() {
            return output.row(&report);
        }
        if !output.is_terminal {
            // As `solve` prints it, so that it can be read back.
            return writeln!(output, "{}", format!("{} {}", report.length, report.moves).trim_end());
        }
        let length = output.bold(counted(report.length, unit(solver.counts_in())));
        writeln!(output, "{length}, {} fewer\n{}", report.saved, report.moves)?;
        output.name_notation(solver.options().notation)
    }
}
