//! The flags that say how positions are read, and what their goal is.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use clap::Args;
use slidebase::{Board, Entry, Goal, PositionReader, Target};

use crate::failure::{Failure, Result};
use crate::rejection::advice;

/// Far above a 100x100 goal in any form.
const MAX_GOAL_BYTES: u64 = 16 << 20;

/// A goal's text. It is read only when its board and its blank are known.
#[derive(Clone, Debug)]
struct GoalText {
    file: Option<String>,
    bytes: Vec<u8>,
}

impl GoalText {
    fn load(argument: &str) -> std::result::Result<GoalText, String> {
        if Goal::named(argument).is_some() || !Path::new(argument).exists() {
            return Ok(GoalText { file: None, bytes: argument.into() });
        }
        let mut bytes = Vec::new();
        match File::open(argument).and_then(|file| file.take(MAX_GOAL_BYTES).read_to_end(&mut bytes)) {
            Ok(length) if length as u64 == MAX_GOAL_BYTES => {
                Err("the file is past the limit of 16 MB".into())
            }
            Ok(_) => Ok(GoalText { file: Some(argument.to_owned()), bytes }),
            Err(cause) => Err(format!("cannot read it: {cause}")),
        }
    }
}

#[derive(Debug, Args)]
pub struct GoalFlag {
    /// What counts as solved: last (1, 2, ... in reading order, then the blank), first (the blank, then
    /// 1, 2, ...), snail (1, 2, ... clockwise in a spiral), a position, or a file that holds one.
    /// Labels may repeat, be words, or be ? for any tile. top-row, left-column and fringe (both) ask only for
    /// those tiles; rows and columns for each tile in its own
    /// [default: the goal that the input gives; else last, or the clock on Twelve's shape]
    #[arg(long, value_parser = GoalText::load)]
    goal: Option<GoalText>,
}

impl GoalFlag {
    fn read(&self, board: Option<&Board>, blank: Option<&str>) -> Result<Option<Goal>> {
        let Some(GoalText { file, bytes }) = &self.goal else { return Ok(None) };
        Goal::read(bytes, board, blank).map(Some).map_err(|error| {
            let advice = advice(error.kind());
            Failure::bad_input(match file {
                Some(file) => format!("--goal {file}, {error}{advice}"),
                None => format!("--goal: {}{advice}", error.cause()),
            })
        })
    }

    /// The flag's goal on the board of `otherwise`, or without the flag `otherwise` itself.
    pub fn or(&self, otherwise: &Target) -> Result<Target> {
        match self.read(Some(otherwise.board()), None)? {
            Some(goal) => goal.target(otherwise.board()).map_err(Failure::bad_input),
            None => Ok(otherwise.clone()),
        }
    }
}

// The arguments of the commands that work on whole tables.
#[derive(Debug, Args)]
pub struct Boards {
    /// twelve, WxH, or a goal written out
    #[arg(required = true, value_name = "BOARD")]
    boards: Vec<Target>,
    #[command(flatten)]
    goal: GoalFlag,
}

impl Boards {
    pub fn goals(&self) -> Result<Vec<Target>> {
        self.boards.iter().map(|board| self.goal.or(board)).collect()
    }
}

// How positions are read.
#[derive(Debug, Args)]
pub struct ReadingFlags {
    #[command(flatten)]
    goal: GoalFlag,
    /// The shape of the positions, where the input leaves it open: twelve, WxH, or a goal written out
    #[arg(long)]
    board: Option<Target>,
    /// Positions come in twos: a start, then its goal
    #[arg(long)]
    pairs: bool,
    /// What the blank is written as, in positions and goals. If that leaves a tile 0, the tiles count from 0
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true, value_parser = symbol)]
    blank: Option<String>,
}

fn symbol(text: &str) -> std::result::Result<String, &'static str> {
    let is_one_cell =
        !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || ",;|/[](){}\"'`".contains(c));
    if is_one_cell {
        Ok(text.to_owned())
    } else {
        Err("give what is written in the blank's cell, such as # or 8")
    }
}

impl ReadingFlags {
    pub fn read(&self) -> Result<Reading<'_>> {
        let goal = self.goal.read(self.board.as_ref().map(Target::board), self.blank.as_deref())?;
        Ok(Reading { flags: self, goal })
    }
}

/// The flags, with their goal read.
pub struct Reading<'a> {
    flags: &'a ReadingFlags,
    goal: Option<Goal>,
}

impl Reading<'_> {
    pub fn has_goal(&self) -> bool {
        self.goal.is_some() || self.flags.board.is_some()
    }

    pub fn entries<R: Read>(&self, bytes: R) -> PositionReader<BufReader<R>> {
        let mut reader = PositionReader::new(BufReader::with_capacity(1 << 17, bytes));
        reader = match (&self.goal, &self.flags.board) {
            (Some(Goal::Labels(target)), _) | (None, Some(target)) => reader.toward(target.clone()),
            (_, Some(target)) => reader.on_board(target.board().clone()),
            (Some(Goal::Position(goal)), None) => reader.on_board(goal.board().clone()),
            _ => reader,
        };
        if let Some(symbol) = &self.flags.blank {
            reader = reader.with_blank(symbol);
        }
        if self.flags.pairs { reader.in_pairs() } else { reader }
    }

    /// The goal for a position on `board`: `--goal`, else its own, else that of `--board`.
    pub fn goal(&self, board: &Board, own: Option<&Target>) -> Result<Target> {
        match (&self.goal, own, &self.flags.board) {
            (None, Some(own), _) => Ok(own.clone()),
            (None, None, Some(given)) if given.board() == board => Ok(given.clone()),
            // The reader has read it by this goal, and knows whether it was written in labels or numbers.
            (Some(Goal::Labels(_)), Some(own), _) => Ok(own.clone()),
            (Some(_), Some(own), _) if !own.shows_numbers() => Err(Failure::bad_input(
                "--goal is about numbered tiles, and the position has labels: write the goal out in those",
            )),
            (goal, ..) => goal.as_ref().unwrap_or(&Goal::Usual).target(board).map_err(Failure::bad_input),
        }
    }
}

/// The goal that the input itself gives a position, if any.
pub fn own_goal(entry: &Entry) -> Option<Target> {
    entry.target.clone().or_else(|| entry.goal.clone().map(Target::from))
}
