use clap::Args;
use slidebase::report::ApplyReport;
use slidebase::{Command, Error, Move, Position, Solver};

use crate::failure::Result;
use crate::flags::Flags;
use crate::game::{GameArguments, GameQuestion};
use crate::output::{Output, counted};

const EXAMPLES: &str = "\
Examples:
  slidebase apply \"1 2 3/4 0 5/7 8 6\" RD
  slidebase apply 4x4 --invert --notation tile R2U2L3D";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Apply {
    #[command(flatten)]
    pub game: GameArguments,
    #[command(flatten)]
    pub options: Flags<{ Command::Apply as usize }>,
}

impl GameQuestion for Apply {
    type Answer<'a> = ApplyReport;

    const COLUMNS: &'static [&'static str] = &["length", "line_slides", "solved"];

    fn ask(solver: &Solver, start: &Position, moves: &[Move]) -> std::result::Result<ApplyReport, Error> {
        ApplyReport::ask(solver, start, moves)
    }

    fn show(
        solver: &Solver,
        start: &Position,
        moves: &[Move],
        report: ApplyReport,
        output: &mut Output,
    ) -> Result {
        if !output.is_text() {
            return output.row(&report);
        }
        if output.is_terminal {
            let grid = solver.goal().grid(&start.after(moves).map_err(Error::from)?).to_string();
            let solved = if report.solved { ": solved" } else { "" };
            let (moves, slides) = (counted(moves.len(), "move"), counted(report.line_slides, "line slide"));
            writeln!(output, "{grid}\nafter {moves}, {slides}{solved}")?;
            output.name_notation(solver.options().notation)?;
        }
        writeln!(output, "{}", report.shown)
    }
}
