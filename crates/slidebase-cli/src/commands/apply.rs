use clap::Args;
use serde_json::json;
use slidebase::{Metric, Move};

use crate::failure::{Failure, Result};
use crate::game::{Game, GameFlags};
use crate::options::{FormatFlag, MetricFlag};
use crate::output::{Output, counted};

const EXAMPLES: &str = "\
Examples:
  slidebase apply \"1 2 3/4 0 5/7 8 6\" RD
  slidebase apply 4x4 --invert --notation tile R2U2L3D    the scramble that this solution solves";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Apply {
    #[command(flatten)]
    game: GameFlags,
    /// Undo the moves, the last first: from the goal, that gives the position which they solve
    #[arg(long)]
    invert: bool,
    #[command(flatten)]
    metric: MetricFlag,
    #[command(flatten)]
    format: FormatFlag,
}

impl Apply {
    pub fn run(&self, output: &mut Output) -> Result {
        let metric = self.metric.metric;
        output.begin_rows(self.format.rows(), Vec::new(), metric)?;
        let Game { start, moves, goal } = self.game.read(self.invert, output)?;
        let end = start.after(&moves).map_err(Failure::bad_input)?;
        let slides = Move::line_slides(&moves);
        let is_solved = goal.is_solved(&end);
        if output.is_json() {
            let mut row = json!({ "position": goal.show(&end), "length": metric.length(&moves), "line_slides": slides, "solved": is_solved });
            if metric != Metric::Tiles {
                row["metric"] = metric.name().into();
            }
            return output.row(&row);
        }
        if output.is_terminal {
            let solved = if is_solved { ": solved" } else { "" };
            let (moves, slides) = (counted(moves.len(), "move"), counted(slides, "line slide"));
            writeln!(output, "{}\nafter {moves}, {slides}{solved}", goal.grid(&end))?;
            output.name_notation(self.game.notation())?;
        }
        writeln!(output, "{}", goal.show(&end))
    }
}
