//! The `slidebase` program: arguments in, text out. It has no puzzle logic of its own.
//!
//! This is a library only so that `slidebase-mpi` can share `generate`. It is no API, and changes freely.
#![doc(hidden)]

#[cfg(feature = "generate")]
mod building;
mod chart;
#[cfg(feature = "generate")]
pub mod cluster;
mod commands;
mod effort;
mod failure;
#[cfg(feature = "generate")]
mod first_use;
mod game;
mod input;
mod options;
mod output;
mod progress;
mod reading;
mod rejection;
mod rows;
mod spinner;
mod stopwatch;
mod stream;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use failure::Failure;
use options::Tables;
use output::Output;

const EXAMPLES: &str = "\
Examples:
  slidebase solve \"8 6 7/2 5 4/3 0 1\"                    the 8-puzzle
  slidebase solve \"0 12 1/11 # 2/10 9 3/8 # 4/7 6 5\"     Twelve; # is a hole
  slidebase solve --goal first --format json korf.txt    a file of positions
  slidebase sample 3x3 --distance 20                     a puzzle of exact difficulty
  slidebase stats twelve                                 the histogram

Exit codes: 0 answered, 1 unsolvable or over the limit, 2 bad input, 3 a table, memory or a file failed,
130 interrupted.";

/// Shortest solutions of sliding-tile puzzles, from tablebases
#[derive(Debug, Parser)]
#[command(name = "slidebase", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    tables: Tables,
}

/// A position may begin with `-` for its blank, which must not pass for a flag.
fn shield_position(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text)
            if matches!(
                text.as_bytes(),
                [b'-', b' ' | b',' | b'/' | b';' | b'\t' | b'\n', ..]
                    | [b'-', b'0'..=b'9', _, _, _, _, _, ..]
            ) =>
        {
            format!(" {text}").into()
        }
        _ => argument,
    }
}

/// Does what the command line says.
pub fn main() -> ExitCode {
    let Arguments { command, tables } = Arguments::parse_from(std::env::args_os().map(shield_position));
    let mut output = Output::new();
    let ran = command.run(&tables, &mut output);
    for result in [ran, output.flush()] {
        if let Err(Failure::Error { status, message }) = result {
            output.complain(status, &message);
            break;
        }
    }
    spinner::hidden(|| ());
    ExitCode::from(output.status() as u8)
}
