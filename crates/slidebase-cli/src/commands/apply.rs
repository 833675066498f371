use std::ffi::OsString;
use std::io;

use clap::Args;
use serde_json::json;
use slidebase::{Move, Position};

use crate::failure::{Failure, Result};
use crate::input::one_position;
use crate::options::{FormatFlag, NotationFlag};
use crate::output::{Output, counted};
use crate::reading::Reading;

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
    reading: Reading,
    #[command(flatten)]
    pub notation: NotationFlag,
    #[command(flatten)]
    pub format: FormatFlag,
}

impl Game {
    /// The start, the moves, which are legal, and the goal.
    pub fn read(&self) -> Result<(Position, Vec<Move>, Position)> {
        let (start, goal) = one_position(&self.position, &self.reading)?;
        let mut text = self.moves.join(" ");
        if text == "-" {
            text = io::read_to_string(io::Read::take(io::stdin(), MAX_MOVES_BYTES))
                .map_err(|cause| Failure::bad_input(format!("cannot read the moves: {cause}")))?;
            if text.len() as u64 == MAX_MOVES_BYTES {
                return Err(Failure::bad_input("the moves are longer than the limit of 256 MB"));
            }
        }
        let moves = self.notation.notation.read(&start, &text).map_err(Failure::bad_input)?;
        Ok((start, moves, goal))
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
        let (start, moves, goal) = self.game.read()?;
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
