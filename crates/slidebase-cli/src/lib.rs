//! The `slidebase` program: arguments in, text out. It has no puzzle logic of its own.
//!
//! This is a library only so that `slidebase-mpi` can share `generate`. It is no API, and changes freely.
#![doc(hidden)]

mod advice;
#[cfg(feature = "generate")]
mod building;
mod chart;
#[cfg(feature = "generate")]
pub mod cluster;
mod commands;
mod csv;
mod failure;
mod flags;
mod format;
mod game;
mod input;
mod output;
mod progress;
mod rejection;
mod session;
mod spinner;
mod stream;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use failure::Failure;
use output::Output;
use session::Tables;

const EXAMPLES: &str = "\
Examples:
  slidebase solve \"8 6 7/2 5 4/3 0 1\"
  slidebase solve --goal first --format json korf.txt
  slidebase sample 3x3 --distance 20
  slidebase stats twelve

A position is its rows joined by /, with 0 for the blank and # for a hole.

Exit codes:
  0    answered
  1    unsolvable, or over the limit on moves
  2    bad input
  3    a table, memory or a file failed
  130  interrupted";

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
    for result in [ran, output.finish()] {
        if let Some((status, message)) = result.err().as_ref().and_then(Failure::describe) {
            output.complain(status, &message);
            break;
        }
    }
    spinner::hidden(|| ());
    ExitCode::from(output.status() as u8)
}
