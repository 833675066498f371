use std::hash::{BuildHasher, RandomState};

use clap::Args;
use slidebase::report::SampleReport;
use slidebase::{Difficulty, Goal, Position};

use crate::failure::Result;
use crate::options::{FormatFlag, PatternsFlag, Query, Tables};
use crate::output::Output;
use crate::reading::GoalFlag;

const EXAMPLES: &str = "\
Examples:
  slidebase sample 4x4 --count 10 --seed 1
  slidebase sample twelve --distance 100
  slidebase sample 3x3 --distance max";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Sample {
    /// twelve, WxH, or a goal written out
    #[arg(value_parser = Goal::parse_board)]
    board: Position,
    /// How many to draw, each independently of the others
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same positions [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Only positions exactly this many moves from the goal, or the hardest
    #[arg(long, value_name = "D|max", value_parser = difficulty)]
    distance: Option<Difficulty>,
    /// Above 16 cells: go on however long a distance takes to prove
    #[arg(long, requires = "distance")]
    optimal: bool,
    #[command(flatten)]
    patterns: PatternsFlag,
    #[command(flatten)]
    goal: GoalFlag,
    #[command(flatten)]
    format: FormatFlag,
    #[command(flatten)]
    query: Query,
}

fn difficulty(text: &str) -> std::result::Result<Difficulty, &'static str> {
    match text {
        "max" => Ok(Difficulty::Hardest),
        _ => text.parse().map(Difficulty::Distance).map_err(|_| "give a number of moves, or max"),
    }
}

impl Sample {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        let mut solver = self.patterns.apply(self.query.solver(tables, &self.goal.or(&self.board)?));
        if self.optimal {
            solver = solver.optimal(true);
        }
        let is_searched = self.distance.is_some() && !solver.answers_by_table();
        let difficulty = self.distance.unwrap_or_default();
        // The standard library keys each hasher with the system's randomness.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        for (_, position) in (0..self.count).zip(solver.sample(difficulty, seed)?) {
            match self.format.is_json() {
                true => output.json(&SampleReport::new(&solver, &position?, difficulty)?)?,
                false => writeln!(output, "{}", position?)?,
            }
            if is_searched {
                output.flush()?;
            }
        }
        Ok(())
    }
}
