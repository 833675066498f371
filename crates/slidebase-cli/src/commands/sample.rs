use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use clap::Args;
use slidebase::report::SampleReport;
use slidebase::{Difficulty, Error, Position, Refusal, Solver, Target};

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

#[derive(Clone, Debug)]
enum Distances {
    One(Difficulty),
    Each(RangeInclusive<u32>),
}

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
    #[arg(long, value_name = "D|A..B|max", value_parser = distances)]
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

fn distances(text: &str) -> std::result::Result<Distances, &'static str> {
    let number = |text: &str| {
        text.trim().parse::<u32>().map_err(|_| "give a number of moves, a range as 10..20, or max")
    };
    let Some((first, last)) = text.split_once("..") else {
        return Ok(Distances::One(if text == "max" {
            Difficulty::Hardest
        } else {
            Difficulty::Distance(number(text)?)
        }));
    };
    let range = number(first)?..=number(last.trim_start_matches('='))?;
    if range.is_empty() { Err("give the smaller distance first") } else { Ok(Distances::Each(range)) }
}

type Series<'a> = Box<dyn Iterator<Item = std::result::Result<Position, Error>> + 'a>;

impl Sample {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        let mut solver = self.patterns.apply(self.query.solver(tables, &self.goal.or(&self.board)?));
        if self.optimal {
            solver = solver.optimal(true);
        }
        // The standard library keys each hasher with the system's randomness.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        output.begin_rows(self.format.format, vec!["position", "length"], self.query.metric())?;
        let range = match self.distance.clone().unwrap_or(Distances::One(Difficulty::Any)) {
            Distances::One(difficulty) => {
                return self.write(&solver, difficulty, self.series(&solver, difficulty, seed)?, output);
            }
            Distances::Each(range) => range,
        };
        for distance in range.clone() {
            let difficulty = Difficulty::Distance(distance);
            // A seed of its own keeps each distance's draws apart from the others'.
            match self.series(&solver, difficulty, seed.wrapping_add(distance.into())) {
                Err(Error::Refused(Refusal::BeyondDiameter { diameter, .. }))
                    if distance > *range.start() =>
                {
                    notice(format_args!("no position is farther from the goal than {diameter}"));
                    break;
                }
                series => self.write(&solver, difficulty, series?, output)?,
            }
        }
        Ok(())
    }

    fn series<'a>(
        &self,
        solver: &'a Solver,
        difficulty: Difficulty,
        seed: u64,
    ) -> std::result::Result<Series<'a>, Error> {
        Ok(if self.all {
            Box::new(solver.every_position(difficulty)?)
        } else if self.unique {
            Box::new(solver.sample_unique(difficulty, seed)?)
        } else {
            Box::new(solver.sample(difficulty, seed)?)
        })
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
