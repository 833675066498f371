use std::ffi::OsString;
use std::io::{self, Read};

use clap::Args;
use serde_json::json;
use slidebase::{Move, Position};

use crate::failure::{Failure, Result};
use crate::input::{Rejection, one_position};
use crate::options::{FormatFlag, NotationFlag};
use crate::output::{Output, counted};
use crate::reading::ReadingFlags;

/// Room for the longest line of moves that can be read, in any notation.
const MAX_MOVES_BYTES: u64 = 256 << 20;

// A position and some moves from it.
#[derive(Debug, Args)]
pub struct Game {
    /// A position, a file that holds one, or -
    position: OsString,
    /// The moves, or - to read them from standard input
    #[arg(required = true)]
    moves: Vec<String>,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    pub notation: NotationFlag,
    #[command(flatten)]
    pub format: FormatFlag,
}

impl Game {
    /// The start, the moves, which are legal, and the goal. An error is also written as JSON, if asked.
    pub fn read(&self, output: &mut Output) -> Result<(Position, Vec<Move>, Position)> {
        self.try_read().or_else(|rejection| {
            rejection.write(self.format.is_json(), output)?;
            Err(rejection.into_failure())
        })
    }

    fn try_read(&self) -> std::result::Result<(Position, Vec<Move>, Position), Rejection> {
        let (start, goal) = one_position(&self.position, &self.reading.read()?)?;
        let bytes = if self.moves == ["-"] { standard_input()? } else { self.moves.join(" ").into_bytes() };
        let moves =
            self.notation.notation.read_bytes(&start, &bytes).map_err(|error| Rejection::of_moves(&error))?;
        Ok((start, moves, goal))
    }
}

fn standard_input() -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match io::stdin().take(MAX_MOVES_BYTES).read_to_end(&mut bytes) {
        Ok(length) if length as u64 == MAX_MOVES_BYTES => {
            Err(Failure::bad_input("the moves are longer than the limit of 256 MB"))
        }
        Ok(_) => Ok(bytes),
        Err(cause) => Err(Failure::bad_input(format!("cannot read the moves: {cause}"))),
    }
}

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  slidebase apply \"1 2 3/4 0 5/7 8 6\" RD")]
pub struct Apply {
    #[command(flatten)]
    game: Game,
}

impl Apply {
    pub fn run(&self, output: &mut Output) -> Result {
        let (start, moves, goal) = self.game.read(output)?;
        let end = start.after(&moves).map_err(Failure::bad_input)?;
        let slides = Move::line_slides(&moves);
        if self.game.format.is_json() {
            let position = end.to_string();
            return output.json(&json!({ "position": position, "length": moves.len(), "line_slides": slides, "solved": end == goal }));
        }
        if output.is_terminal {
            let solved = if end == goal { ": solved" } else { "" };
            writeln!(
                output,
                "{}\nafter {}, {}{solved}",
                end.grid(),
                counted(moves.len(), "move"),
                counted(slides, "line slide")
            )?;
            output.name_notation(self.game.notation.notation)?;
        }
        writeln!(output, "{end}")
    }
}
