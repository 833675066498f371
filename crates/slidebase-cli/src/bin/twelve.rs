//! The contest program for Twelve: `twelve.in` to `twelve.out`, or standard input to standard output.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::process::ExitCode;

use clap::Parser;
use slidebase::{Board, Goal, Move, Notation, Position, PositionReader, ReadError, Tablebase};

/// The statement's limit: a longer solution counts as none.
const MAX_MOVES: u32 = 70;
const INPUT: &str = "twelve.in";
const OUTPUT: &str = "twelve.out";
const BAD_INPUT: u8 = 2;
const FILE_FAILED: u8 = 3;

/// Solves the contest problem Twelve
///
/// Reads twelve.in and writes twelve.out in the current folder; without twelve.in, reads standard input and
/// writes standard output. The input is five lines of 3, 2, 3, 2 and 3 numbers, with 0 for the blank. The
/// output is the fewest moves and a line of U, D, L and R; or -1 if there is no solution within 70 moves.
#[derive(Debug, Parser)]
#[command(name = "twelve", version)]
struct Arguments {
    /// Where to look for Twelve's table; it is not needed, and never built
    #[arg(long, value_name = "DIR")]
    tables: Option<std::path::PathBuf>,
}

fn main() -> ExitCode {
    let tablebase = Arguments::parse().tables.map_or_else(Tablebase::default, Tablebase::new);
    match run(&tablebase) {
        Ok(()) => ExitCode::SUCCESS,
        Err((code, message)) => {
            let _ = writeln!(io::stderr(), "error: {message}");
            ExitCode::from(code)
        }
    }
}

fn run(tablebase: &Tablebase) -> Result<(), (u8, String)> {
    let (name, written) = match File::open(INPUT) {
        Ok(file) => (OUTPUT, fs::write(OUTPUT, answer(tablebase, &read(INPUT, BufReader::new(file))?))),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            let answer = answer(tablebase, &read("standard input", io::stdin().lock())?);
            ("standard output", io::stdout().write_all(answer.as_bytes()))
        }
        Err(cause) => return Err((FILE_FAILED, format!("cannot read {INPUT}: {cause}"))),
    };
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err((FILE_FAILED, format!("cannot write {name}: {cause}")))
        }
        _ => Ok(()),
    }
}

fn read(name: &str, source: impl BufRead) -> Result<Position, (u8, String)> {
    match PositionReader::new(source).on_board(Board::twelve()).over_pipe().next() {
        Some(Ok(entry)) => Ok(entry.position),
        Some(Err(ReadError::Parse(error))) => Err((BAD_INPUT, format!("{name}, {error}"))),
        Some(Err(error)) => Err((FILE_FAILED, format!("cannot read {name}: {error}"))),
        None => Err((BAD_INPUT, format!("{name} holds no position"))),
    }
}

fn answer(tablebase: &Tablebase, start: &Position) -> String {
    match solve(tablebase, start) {
        Some(moves) => format!("{}\n{}\n", moves.len(), Notation::Blank.write(start, &moves)),
        None => "-1\n".to_owned(),
    }
}

fn solve(tablebase: &Tablebase, start: &Position) -> Option<Vec<Move>> {
    let goal = Goal::usual(start.board());
    let ask = |tablebase: &Tablebase| tablebase.solver(&goal).max_moves(MAX_MOVES).solve(start);
    let answer = ask(tablebase).or_else(|error| {
        let _ = writeln!(io::stderr(), "searching without the table: {error}");
        ask(&Tablebase::in_memory())
    });
    let answer = answer.expect("a search with no table and no time limit cannot fail");
    answer.solution().map(|solution| solution.moves.clone())
}
