//! The flags that say how positions are read, and what their goal is.

use clap::Args;
use slidebase::{Board, Goal, Position};

use crate::failure::{Failure, Result};

#[derive(Debug, Args)]
pub struct GoalFlag {
    /// What counts as solved: last, first, snail or a position [default: last; the clock on Twelve's shape]
    #[arg(long)]
    pub goal: Option<Goal>,
}

impl GoalFlag {
    /// The flag's goal on the board of `otherwise`, or without the flag `otherwise` itself.
    pub fn or(&self, otherwise: &Position) -> Result<Position> {
        self.goal
            .as_ref()
            .map_or(Ok(otherwise.clone()), |goal| goal.on(otherwise.board()).map_err(Failure::bad_input))
    }
}

// The arguments of the commands that work on whole tables.
#[derive(Debug, Args)]
pub struct Boards {
    /// twelve, WxH, or a goal written out
    #[arg(required = true, value_name = "BOARD", value_parser = Goal::parse_board)]
    boards: Vec<Position>,
    #[command(flatten)]
    goal: GoalFlag,
}

impl Boards {
    pub fn goals(&self) -> Result<Vec<Position>> {
        self.boards.iter().map(|board| self.goal.or(board)).collect()
    }
}

// How positions are read.
#[derive(Debug, Args)]
pub struct Reading {
    #[command(flatten)]
    goal: GoalFlag,
    /// The shape of the positions, where the input leaves it open: twelve, WxH, or a goal written out
    #[arg(long, value_parser = Goal::parse_board)]
    board: Option<Position>,
}

impl Reading {
    pub fn board(&self) -> Option<&Board> {
        match (&self.board, &self.goal.goal) {
            (Some(goal), _) | (None, Some(Goal::Position(goal))) => Some(goal.board()),
            _ => None,
        }
    }

    /// The goal for a position on `board`: `--goal`, else its file's own, else that of `--board`.
    pub fn goal(&self, board: &Board, in_file: Option<&Position>) -> Result<Position> {
        let usual = Goal::Usual.on(board).map_err(Failure::bad_input)?;
        self.goal.or(in_file.or(self.board.as_ref()).unwrap_or(&usual))
    }
}
