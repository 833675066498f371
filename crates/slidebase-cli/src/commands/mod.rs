//! One module a command.

mod analyse;
mod apply;
mod completions;
mod distance;
#[cfg(feature = "generate")]
mod generate;
mod moves;
mod sample;
#[cfg(feature = "serve")]
mod serve;
mod solve;
mod stats;
mod tables;
mod verify;

use clap::Subcommand;

use crate::failure::Result;
use crate::options::Tables;
use crate::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Distance(distance::Distance),
    Moves(moves::Moves),
    Apply(apply::Apply),
    Analyse(analyse::Analyse),
    Sample(sample::Sample),
    Stats(stats::Stats),
    #[cfg(feature = "generate")]
    Generate(generate::Generate),
    Verify(verify::Verify),
    Tables(tables::List),
    #[cfg(feature = "serve")]
    Serve(serve::Serve),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        match self {
            Command::Solve(command) => command.run(tables, output),
            Command::Distance(command) => command.stream.answer(command, tables, output),
            Command::Moves(command) => command.stream.answer(command, tables, output),
            Command::Apply(command) => command.run(output),
            Command::Analyse(command) => command.run(tables, output),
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
