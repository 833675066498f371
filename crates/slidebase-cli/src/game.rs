//! The arguments that give a position and some moves from it.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::path::Path;

use clap::Args;
use slidebase::report::Tag;
use slidebase::{Goal, Id, Move, Notation, Position, Target};

use crate::failure::{Failure, Result};
use crate::input::one_position;
use crate::options::NotationFlag;
use crate::output::Output;
use crate::reading::ReadingFlags;
use crate::rejection::Rejection;

/// Room for the longest line of moves that can be read, in any notation.
const MAX_MOVES_BYTES: u64 = 256 << 20;

#[derive(Debug, Args)]
pub struct GameFlags {
    /// A position, a file that holds one, or -; or twelve or WxH for that board's goal
    pub position: OsString,
    /// The moves, or - to read them from standard input
    pub moves: Vec<String>,
    #[command(flatten)]
    pub reading: ReadingFlags,
    #[command(flatten)]
    notation: NotationFlag,
}

#[derive(Debug)]
pub struct Game {
    pub start: Position,
    /// They are legal.
    pub moves: Vec<Move>,
    pub goal: Target,
}

impl GameFlags {
    pub fn notation(&self) -> Notation {
        self.notation.notation
    }

    /// With `inverted`, the moves are those that undo the given ones. The rows that follow get the position's
    /// id, and an error is also written as a row.
    pub fn read(&self, inverted: bool, output: &mut Output) -> Result<Game> {
        match self.try_read(inverted) {
            Ok((game, id)) => {
                output.tag(Tag { id, seconds: None })?;
                Ok(game)
            }
            Err(rejection) => {
                rejection.write(output)?;
                Err(rejection.into_failure())
            }
        }
    }

    fn try_read(&self, inverted: bool) -> std::result::Result<(Game, Option<Id>), Rejection> {
        if self.moves.is_empty() {
            return Err(Failure::bad_input(
                "give the moves after the position, or - to read them from standard input",
            )
            .into());
        }
        let reading = self.reading.read()?;
        let (start, goal, id) = match named_board(&self.position) {
            Some(usual) => {
                let goal = reading.goal(usual.board(), None)?;
                (goal.goal().clone(), goal, None)
            }
            None => {
                match one_position(&self.position, &reading) {
                    Ok((entry, goal)) => (entry.position, goal, entry.id),
                    Err(rejection) => {
                        // Inverted moves start from a goal, and only a goal may repeat its labels.
                        let text = self.position.to_str().filter(|_| inverted && !reading.has_goal());
                        let goal: Target = text.and_then(|text| text.parse().ok()).ok_or(rejection)?;
                        (goal.goal().clone(), goal, None)
                    }
                }
            }
        };
        let bytes = if self.moves == ["-"] { standard_input()? } else { self.moves.join(" ").into_bytes() };
        let moves = match inverted {
            true => goal.read_inverted(self.notation(), &start, &bytes),
            false => goal.read_moves(self.notation(), &start, &bytes),
        };
        let moves = moves.map_err(|error| Rejection::of_moves(&error))?;
        Ok((Game { start, moves, goal }, id))
    }
}

/// The usual goal of `twelve` or `WxH`, unless a file has that name.
fn named_board(argument: &OsStr) -> Option<Position> {
    let text = argument.to_str().filter(|_| !Path::new(argument).exists())?;
    Goal::parse_board(text).ok().filter(|_| text.parse::<Position>().is_err())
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
