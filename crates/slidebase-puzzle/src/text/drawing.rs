//! A position drawn for a terminal.

use std::fmt;

use crate::{Goal, Position};

impl Position {
    /// The position drawn over several lines, with no newline after the last. It reads back.
    ///
    /// ```
    /// let position: slidebase_puzzle::Position = "1 2 #/3 0 4".parse()?;
    /// let drawing = "\
    /// +---+---+---+
    /// | 1 | 2 |###|
    /// +---+---+---+
    /// | 3 |   | 4 |
    /// +---+---+---+";
    /// assert_eq!(position.grid().to_string(), drawing);
    /// # Ok::<(), slidebase_puzzle::ParseError>(())
    /// ```
    pub fn grid(&self) -> impl fmt::Display {
        drawn(self, |tile| tile.to_string())
    }
}

impl Goal {
    /// As [`Position::grid`], with the labels of the tiles. `position` is on the goal's board.
    pub fn grid(&self, position: &Position) -> impl fmt::Display {
        drawn(position, |tile| self.label(tile))
    }
}

fn drawn(position: &Position, label: impl Fn(u16) -> String) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let board = position.board();
        let width = (1..board.cell_count() as u16).map(|tile| label(tile).chars().count()).max().unwrap_or(1);
        let rule = format!("+{}", "-".repeat(width + 2)).repeat(board.width()) + "+";
        for row in position.tiles().chunks(board.width()) {
            writeln!(f, "{rule}")?;
            for &tile in row {
                match tile {
                    Position::HOLE => write!(f, "|#{:#<width$}#", "")?,
                    0 => write!(f, "| {:width$} ", "")?,
                    _ => write!(f, "| {:>width$} ", label(tile))?,
                }
            }
            writeln!(f, "|")?;
        }
        f.write_str(&rule)
    })
}
