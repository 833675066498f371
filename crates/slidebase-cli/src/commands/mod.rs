//! One module a command.

mod analyse;
mod apply;
mod boards;
mod bound;
mod completions;
mod depth;
mod distance;
mod draw;
#[cfg(feature = "generate")]
mod generate;
mod grade;
mod moves;
mod sample;
#[cfg(feature = "serve")]
mod serve;
mod shorten;
mod solve;
mod stats;
mod tables;
mod verify;

use clap::Subcommand;

use crate::failure::Result;
use crate::output::Output;
use crate::session::Tables;
#[cfg(feature = "generate")]
pub use generate::Generate;

// Only the chosen command's arguments are built, which shortens start-up. A doc comment on an `Args` struct
// would then replace the summary here, so those have plain comments.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// A shortest solution for each position
    Solve(solve::Solve),
    /// The length of a shortest solution
    Distance(distance::Distance),
    /// Every legal move with the distance after it, best first
    Moves(moves::Moves),
    /// The lower bounds that the heuristics give, with no search
    Bound(bound::Bound),
    /// The position after some moves
    Apply(apply::Apply),
    /// Where a solution loses moves, and the better way from there; or a grade for each attempt in a file
    Analyse(analyse::Analyse),
    /// The same end in fewer moves, by improving stretches of the given ones
    Shorten(shorten::Shorten),
    /// A picture as SVG: a board, a sheet of puzzles to print, or a replay
    Draw(draw::Draw),
    /// Random positions, of any distance or of a chosen one
    Sample(sample::Sample),
    /// The distance histogram, total, mean, diameter and hardest positions
    Stats(stats::Stats),
    /// Build tables: a full one up to 14 cells, and pattern databases up to 25
    #[cfg(feature = "generate")]
    Generate(generate::Generate),
    /// Check a table's checksums, or prove every entry
    Verify(verify::Verify),
    /// List the tables at hand, or remove one
    Tables(tables::List),
    /// Play in a browser with the tablebase at your side, and answer a JSON API, on 127.0.0.1
    #[cfg(feature = "serve")]
    Serve(serve::Serve),
    /// Print a completion script for a shell
    Completions(completions::Completions),
}

impl Command {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        match self {
            Command::Solve(command) => command.run(tables, output),
            Command::Distance(command) => {
                command.stream.stream(&command.options).answer(command, tables, output)
            }
            Command::Moves(command) => {
                command.stream.stream(&command.options).answer(command, tables, output)
            }
            Command::Bound(command) => {
                command.stream.stream(&command.options).answer(command, tables, output)
            }
            Command::Shorten(command) => {
                command.game.answer::<shorten::Shorten>(&command.options, tables, output)
            }
            Command::Apply(command) => command.game.answer::<apply::Apply>(&command.options, tables, output),
            Command::Analyse(command) => command.run(tables, output),
            Command::Draw(command) => command.run(tables, output),
            Command::Sample(command) => command.run(tables, output),
            Command::Stats(command) => command.run(tables, output),
            #[cfg(feature = "generate")]
            Command::Generate(command) => command.run(tables, output),
            Command::Verify(command) => command.run(tables, output),
            Command::Tables(command) => command.run(tables, output),
            #[cfg(feature = "serve")]
            Command::Serve(command) => command.run(tables, output),
            Command::Completions(command) => command.run(output),
        }
    }
}
