//! The arguments of the commands that work on whole tables.

use clap::Args;
use slidebase::{Command, Goal, Options, Solver, TableKind, Tablebase};

use crate::failure::Result;
use crate::flags::Flags;

// Which of a board's tables is meant.
#[derive(Debug, Args)]
pub struct WhichTable<const COMMAND: usize> {
    #[command(flatten)]
    pub options: Flags<COMMAND>,
    /// The complete table, where that is not the usual one: on 15 or 16 cells, or for a large goal with labels
    #[arg(long, conflicts_with = "patterns")]
    full: bool,
}

impl<const COMMAND: usize> WhichTable<COMMAND> {
    pub fn solver(&self, tablebase: &Tablebase, board: &Goal) -> Result<Solver> {
        let options = self.options.on(board);
        Ok(tablebase.solver(options.goal_of_board()?).with(options)?)
    }

    /// The kind of table, if the flags name one that is not the usual.
    pub fn kind(&self) -> Option<TableKind> {
        self.full.then_some(TableKind::Full)
    }

    pub fn is_given(&self) -> bool {
        self.full || *self.options != Options::default()
    }
}

#[derive(Debug, Args)]
pub struct Boards {
    /// twelve, WxH, or a goal written out
    #[arg(required = true, value_name = "BOARD")]
    boards: Vec<Goal>,
    #[command(flatten)]
    pub which: WhichTable<{ Command::Build as usize }>,
}

impl Boards {
    pub fn solvers(&self, tablebase: &Tablebase) -> Result<Vec<Solver>> {
        self.boards.iter().map(|board| self.which.solver(tablebase, board)).collect()
    }
}
