//! The kinds of question, each of which takes its own options.

use std::fmt;

/// A kind of question: a command of the shell, a route of the API, or a call in another language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// A solution.
    Solve,
    /// Its length.
    Distance,
    /// Every legal move, with the distance after it.
    Moves,
    /// The lower bounds.
    Bound,
    /// The position after some moves.
    Apply,
    /// Where some moves lose ground.
    Analyse,
    /// Fewer moves to the same position.
    Shorten,
    /// A picture.
    Draw,
    /// Random positions.
    Sample,
    /// The histogram.
    Stats,
    /// Which table serves a goal.
    Table,
    /// Building or checking that table.
    Build,
}

impl Command {
    /// Each of them, at the index that it has as a number.
    pub const ALL: [Command; 12] = [
        Command::Solve,
        Command::Distance,
        Command::Moves,
        Command::Bound,
        Command::Apply,
        Command::Analyse,
        Command::Shorten,
        Command::Draw,
        Command::Sample,
        Command::Stats,
        Command::Table,
        Command::Build,
    ];

    /// The command that is displayed as `name`.
    pub fn find(name: &str) -> Option<Command> {
        Command::ALL.into_iter().find(|command| command.to_string() == name)
    }

    /// Whether it asks about a whole board, rather than about positions.
    pub fn is_about_board(self) -> bool {
        matches!(self, Command::Sample | Command::Stats | Command::Table | Command::Build)
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
