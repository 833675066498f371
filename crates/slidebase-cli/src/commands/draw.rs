use std::ffi::OsString;
use std::sync::{Mutex, PoisonError};

use clap::Args;
use slidebase::draw::{self, Puzzle};
use slidebase::{Command, Error, Move, Position, Solver};

use crate::failure::{Failure, Result, Status};
use crate::flags::Flags;
use crate::format::Format;
use crate::game::{GameArguments, GameQuestion};
use crate::output::Output;
use crate::session::Tables;
use crate::stream::{Case, Question, Stream};

/// Some eighty pages of small boards.
const MOST_ON_A_SHEET: usize = 1000;

const EXAMPLES: &str = "\
Examples:
  slidebase draw \"8 6 7/2 5 4/3 0 1\" > board.svg
  slidebase draw \"1 2 3/4 0 5/7 8 6\" --moves RD > replay.svg
  slidebase sample 3x3 --count 12 | slidebase draw --answers > sheet.svg";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Draw {
    /// A position, a file of one or many positions, or - [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// Add the solutions, on pages of their own
    #[arg(long)]
    answers: bool,
    /// Make a replay of these moves, or of those in this file
    #[arg(long, conflicts_with = "answers")]
    moves: Option<String>,
    #[command(flatten)]
    options: Flags<{ Command::Draw as usize }>,
}

impl Draw {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        if let Some(moves) = &self.moves {
            let position = match &self.inputs[..] {
                [] => "-".into(),
                [position] => position.clone(),
                _ => return Err(Failure::bad_input("a replay starts from one position: put it in quotes")),
            };
            return GameArguments::new(position, moves).answer::<Replay>(&self.options, tables, output);
        }
        let sheet = Sheet { with_answers: self.answers, puzzles: Mutex::default() };
        Stream { inputs: &self.inputs, options: &self.options, format: Format::Text }
            .answer(&sheet, tables, output)?;
        let puzzles = sheet.puzzles.into_inner().unwrap_or_else(PoisonError::into_inner);
        let picture = match &puzzles[..] {
            // A sheet that lacks a puzzle would be numbered wrongly, and nobody would notice on paper.
            _ if output.status() >= Status::BadInput => return Ok(()),
            [] => return Err(Failure::bad_input("there is no position to draw")),
            [one] if !self.answers => draw::board(&one.goal, &one.position)?,
            many => draw::sheet(many, self.options.notation)?,
        };
        write!(output, "{picture}")
    }
}

/// Collects the puzzles, since a sheet is laid out as a whole.
struct Sheet {
    with_answers: bool,
    puzzles: Mutex<Vec<Puzzle>>,
}

impl Question for Sheet {
    type Answer = Puzzle;

    fn columns(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn ask<'a>(
        &'a self,
        solver: &'a Solver,
        positions: &'a [Position],
        cases: &'a [Case],
    ) -> impl Iterator<Item = Result<Puzzle>> {
        positions.iter().zip(cases).map(|(position, case)| {
            Ok(Puzzle {
                goal: solver.goal().clone(),
                position: position.clone(),
                name: case.id.as_ref().map(ToString::to_string),
                answer: self.with_answers.then(|| solver.solve(position)).transpose()?,
            })
        })
    }

    fn show(&self, _: &Solver, _: &Position, puzzle: Puzzle, _: &mut Output) -> Result {
        let mut puzzles = self.puzzles.lock().unwrap_or_else(PoisonError::into_inner);
        if puzzles.len() == MOST_ON_A_SHEET {
            return Err(Failure::failed(format!("a sheet holds at most {MOST_ON_A_SHEET} puzzles")));
        }
        puzzles.push(puzzle);
        Ok(())
    }
}

struct Replay;

impl GameQuestion for Replay {
    type Answer<'a> = String;

    const COLUMNS: &'static [&'static str] = &[];

    fn ask(solver: &Solver, start: &Position, moves: &[Move]) -> std::result::Result<String, Error> {
        draw::replay(solver.goal(), start, moves, solver.counts_in())
    }

    fn show(_: &Solver, _: &Position, _: &[Move], picture: String, output: &mut Output) -> Result {
        write!(output, "{picture}")
    }
}
