use clap::Args;
use slidebase::internal::{Distances, Draws, Series, random_seed};
use slidebase::report::SampleReport;
use slidebase::{Difficulty, Error, Refusal, Solver, Target};

use crate::failure::Result;
use crate::options::{PatternsFlag, Query, RowFormatFlag, Tables};
use crate::output::{Output, counted, grouped, notice};
use crate::reading::GoalFlag;

const EXAMPLES: &str = "\
Examples:
  slidebase sample 4x4 --count 10 --seed 1
  slidebase sample twelve --distance 100
  slidebase sample 3x3 --distance max --all
  slidebase sample 3x4 --distance 10..40 --count 1000 --unique --format csv";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Sample {
    /// twelve, WxH, or a goal written out
    board: Target,
    /// How many to draw, for each distance
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same positions [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Only positions exactly D moves from the goal; those at each distance from A to B; or the hardest
    #[arg(long, value_name = "D|A..B|max")]
    distance: Option<Distances>,
    /// No position twice
    #[arg(long)]
    unique: bool,
    /// Every position that there is, in a fixed order
    #[arg(long, conflicts_with = "count")]
    all: bool,
    /// Above 16 cells: go on however long a distance takes to prove
    #[arg(long, requires = "distance")]
    optimal: bool,
    #[command(flatten)]
    patterns: PatternsFlag,
    #[command(flatten)]
    goal: GoalFlag,
    #[command(flatten)]
    format: RowFormatFlag,
    #[command(flatten)]
    query: Query,
}

impl Sample {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        let mut solver = self.patterns.apply(self.query.solver(tables, &self.goal.or(&self.board)?));
        if self.optimal {
            solver = solver.optimal(true);
        }
        let draws = Draws {
            distances: self.distance.clone().unwrap_or_default(),
            seed: self.seed.unwrap_or_else(random_seed),
            unique: self.unique,
            all: self.all,
        };
        output.begin_rows(self.format.format, vec!["position", "length"], self.query.metric())?;
        for (number, (difficulty, series)) in draws.each(&solver).enumerate() {
            match series {
                Err(Error::Refused(Refusal::BeyondDiameter { diameter, .. })) if number > 0 => {
                    notice(format_args!("no position is farther from the goal than {diameter}"));
                    break;
                }
                series => self.write(&solver, difficulty, series?, output)?,
            }
        }
        Ok(())
    }

    fn write(&self, solver: &Solver, difficulty: Difficulty, series: Series, output: &mut Output) -> Result {
        let is_searched = difficulty != Difficulty::Any && !solver.answers_by_table();
        let wanted = if self.all { u64::MAX } else { self.count };
        let mut written = 0;
        for (_, position) in (0..wanted).zip(series) {
            match output.is_text() {
                true => writeln!(output, "{}", solver.target().show(&position?))?,
                false => output.row(&SampleReport::new(solver, &position?, difficulty)?)?,
            }
            written += 1;
            if is_searched {
                output.flush()?;
            }
        }
        if written < wanted && !self.all {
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
