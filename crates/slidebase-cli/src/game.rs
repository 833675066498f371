//! The arguments that give a position and some moves from it.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;

use clap::Args;
use slidebase::report::Tag;
use slidebase::{Error, Move, Options, Position, Puzzle, Reading, Solver};

use crate::failure::{Failure, Result};
use crate::format::{Format, RowFormatFlag};
use crate::input::{Source, note_numbering, unreadable};
use crate::output::Output;
use crate::rejection::Rejection;
use crate::session::Tables;

/// Room for the longest sequence of moves that can be read, in any notation.
const MAX_BYTES: u64 = 256 << 20;

#[derive(Debug, Args)]
pub struct GameArguments {
    /// A position, a file that holds one, or -; or twelve or WxH for that board's goal
    pub position: OsString,
    /// The moves, a file that holds them, or - to read them from standard input
    pub moves: Vec<String>,
    #[command(flatten)]
    format: RowFormatFlag,
}

/// What a command does with a position and legal moves from it.
pub trait GameQuestion {
    type Answer<'a>;

    /// Its own columns of CSV.
    const COLUMNS: &'static [&'static str];

    /// The moves in `text`; `None` if it has none, and that has been answered.
    fn read(
        reading: &Reading,
        puzzle: &Puzzle,
        text: &[u8],
        _: &Solver,
        _: &mut Output,
    ) -> Result<Option<Vec<Move>>> {
        Ok(Some(reading.moves(puzzle, text)?))
    }

    fn ask<'a>(
        solver: &'a Solver,
        start: &Position,
        moves: &'a [Move],
    ) -> std::result::Result<Self::Answer<'a>, Error>;

    fn show(
        solver: &Solver,
        start: &Position,
        moves: &[Move],
        answer: Self::Answer<'_>,
        output: &mut Output,
    ) -> Result;
}

impl GameArguments {
    pub fn new(position: OsString, moves: &str) -> GameArguments {
        GameArguments {
            position,
            moves: vec![moves.to_owned()],
            format: RowFormatFlag { format: Format::Text },
        }
    }

    pub fn format(&self) -> Format {
        self.format.format
    }

    /// Reads the game and answers. An error in it is also written as a row.
    pub fn answer<Q: GameQuestion>(&self, options: &Options, tables: &Tables, output: &mut Output) -> Result {
        let mut columns = [&["id", "position"], Q::COLUMNS].concat();
        columns.extend(options.timing.then_some("seconds"));
        columns.extend(columns.contains(&"solvable").then_some("reason"));
        columns.push("error");
        output.begin_rows(self.format(), columns, options);
        self.read_and_answer::<Q>(options, tables, output)
            .or_else(|failure| Rejection::of(failure)?.report(output))
    }

    fn read_and_answer<Q: GameQuestion>(
        &self,
        options: &Options,
        tables: &Tables,
        output: &mut Output,
    ) -> Result {
        if self.moves.is_empty() {
            return Err(Failure::bad_input(
                "give the moves after the position, or - to read them from standard input",
            ));
        }
        let reading = options.reading()?;
        let Source { name, bytes, looks_like_path, .. } = Source::open(&self.position)?;
        let puzzle = match reading.start(&read_whole(bytes, &name)?) {
            Ok(puzzle) => puzzle,
            Err(error) => return unreadable(&name, looks_like_path, error)?.report(output),
        };
        note_numbering(puzzle.counts_from_zero);
        let text = match &self.moves[..] {
            [file] if file == "-" => read_whole(io::stdin(), "the moves")?,
            [file] if Path::new(file).exists() => read_whole(Source::open(file.as_ref())?.bytes, file)?,
            moves => moves.join(" ").into_bytes(),
        };
        let solver = tables.session().solver(&puzzle.goal, &options.or_metric(puzzle.metric))?;
        let Some(moves) = Q::read(&reading, &puzzle, &text, &solver, output)? else { return Ok(()) };
        let (answer, seconds) = solver.tablebase().timed(|| Q::ask(&solver, &puzzle.position, &moves));
        let answer = answer?;
        output.tag(Tag { id: puzzle.id, seconds: options.timing.then_some(seconds) })?;
        Q::show(&solver, &puzzle.position, &moves, answer, output)
    }
}

fn read_whole(source: impl Read, name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match source.take(MAX_BYTES).read_to_end(&mut bytes) {
        Ok(length) if length as u64 == MAX_BYTES => {
            Err(Failure::bad_input(format!("{name}: that is past the limit of 256 MB")))
        }
        Ok(_) => Ok(bytes),
        Err(cause) => Err(Failure::bad_input(format!("cannot read {name}: {cause}"))),
    }
}
