use clap::Args;
use slidebase::report::{SampleReport, Shown};
use slidebase::{Command, Difficulty, Distances, Goal, Series, Solver};

use crate::failure::Result;
use crate::flags::Flags;
use crate::format::RowFormatFlag;
use crate::output::{Output, counted, grouped, notice};
use crate::session::Tables;

const EXAMPLES: &str = "\
Examples:
  slidebase sample 4x4 --count 10 --seed 1
  slidebase sample twelve --distance 100
  slidebase sample 4x4 --distance 10,20,30 --count 5
  slidebase sample 6x6 --about 80
  slidebase sample 3x3 --distance max --all
  slidebase sample 3x4 --distance 10..40 --count 1000 --unique --format csv";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Sample {
    /// twelve, WxH, or a goal written out
    board: Goal,
    #[command(flatten)]
    options: Flags<{ Command::Sample as usize }>,
    #[command(flatten)]
    format: RowFormatFlag,
}

impl Sample {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        let solver = tables.session().solver_of_board(&self.options.on(&self.board))?;
        let columns = ["position", "length"].into_iter().chain(self.options.about.map(|_| "lower_bound"));
        output.begin_rows(self.format.format, columns.collect(), &self.options);
        let mut last = Difficulty::Any;
        for series in solver.draws() {
            let series = series?;
            last = series.difficulty;
            self.write(&solver, series, output)?;
        }
        if let (Distances::Each(range), Difficulty::Distance(last)) = (&self.options.distance, last)
            && last < *range.end()
        {
            notice(format_args!("no position is farther from the goal than {last}"));
        }
        Ok(())
    }

    fn write(
        &self,
        solver: &Solver,
        Series { difficulty, positions, .. }: Series,
        output: &mut Output,
    ) -> Result {
        let is_searched =
            !matches!(difficulty, Difficulty::Any | Difficulty::Unsolvable) && !solver.answers_by_table();
        let wanted = self.options.count.unwrap_or(1);
        let mut written = 0;
        for drawn in positions {
            let drawn = drawn?;
            let shown = || Shown::new(solver, &drawn.position);
            match drawn.lower_bound.zip(drawn.length) {
                _ if !output.is_text() => output.row(&SampleReport::new(solver, &drawn)?)?,
                Some((least, most)) => writeln!(output, "{} // distance {least} to {most}", shown())?,
                None => writeln!(output, "{}", shown())?,
            }
            written += 1;
            if is_searched {
                output.flush()?;
            }
        }
        if written < wanted {
            let of_what = match difficulty {
                Difficulty::Distance(distance) => format!("distance {distance} has"),
                Difficulty::Hardest => "the greatest distance has".to_owned(),
                _ => "the board has".to_owned(),
            };
            output.flush()?;
            notice(format_args!("{of_what} only {}, not {}", counted(written, "position"), grouped(wanted)));
        }
        Ok(())
    }
}
