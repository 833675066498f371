//! Pictures as SVG: one board, a replay of moves, and a sheet of puzzles to print.
//!
//! A picture has no script and no link to another file, so it can stand in a README or a notebook.
//! Labels are written as text, which can be searched and read aloud.
//!
//! ```
//! use slidebase::{Goal, Position, draw};
//!
//! let position: Position = "1 2 3/4 0 5/7 8 6".parse()?;
//! let picture = draw::board(&Goal::usual(position.board()), &position)?;
//! assert!(picture.starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod replay;
mod sheet;
mod steps;
mod svg;
mod tray;

pub use replay::replay;
pub use sheet::{Puzzle, sheet};
pub use steps::steps;

use self::tray::{SCREEN, Tray};
use crate::{Error, Goal, Position};

/// One position, with the labels of `goal`. Tiles that are where the goal wants them are gold.
///
/// # Errors
/// If the position is not on the goal's board.
pub fn board(goal: &Goal, position: &Position) -> Result<String, Error> {
    position.check_board(goal.board())?;
    let tray = Tray::new(goal, &SCREEN);
    Ok(svg::on_screen(&goal.show(position), tray.width(), tray.height(), &tray.holding(position)))
}
