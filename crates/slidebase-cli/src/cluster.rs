//! The program `slidebase-mpi`, all but MPI: `generate`, with its flags and output, in one of many processes.

use std::sync::Arc;

use clap::{Parser, Subcommand};
use slidebase_gen::Cluster;

use crate::commands::Generate;
use crate::output::{Output, notice};
use crate::session::Tables;

/// Counts a board or builds its table over the processes of an MPI job
#[derive(Debug, Parser)]
#[command(
    name = "slidebase-mpi",
    version,
    after_help = "Example:\n  mpirun -n 4 slidebase-mpi generate twelve"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    tables: Tables,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// As `slidebase generate`. --memory and --threads are for each process, and the first writes the table
    Generate(Generate),
}

/// How a process of a cluster ends.
#[derive(Debug)]
pub enum Ending {
    /// Every process ends now, with this exit code.
    Together(u8),
    /// This one has failed and said why. The others may be waiting for it.
    Alone(u8),
}

/// Does what the command line says, as one process of `cluster`.
pub fn main_in(cluster: Arc<dyn Cluster>) -> Ending {
    let process = cluster.process();
    let Arguments { command: Command::Generate(generate), tables } = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(message) => {
            if process == 0 {
                let _ = message.print();
            }
            return Ending::Together(message.exit_code() as u8);
        }
    };
    let mut output = Output::new();
    match generate.run_in(Some(cluster), &tables, &mut output).and_then(|()| output.flush()) {
        Ok(()) => Ending::Together(0),
        Err(failure) => Ending::Alone(failure.describe().map_or(0, |(status, message)| {
            notice(format_args!("error: process {process}: {message}"));
            status as u8
        })),
    }
}
