//! A position drawn for a terminal.

use std::fmt;

use crate::Position;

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
        fmt::from_fn(|f| {
            let digits = (self.board().cell_count() - 1).to_string().len();
            let rule = format!("+{}", "-".repeat(digits + 2)).repeat(self.board().width()) + "+";
            for row in self.tiles().chunks(self.board().width()) {
                writeln!(f, "{rule}")?;
                for &tile in row {
                    match tile {
                        Position::HOLE => write!(f, "|#{:#<digits$}#", "")?,
                        0 => write!(f, "| {:digits$} ", "")?,
                        _ => write!(f, "| {tile:digits$} ")?,
                    }
                }
                writeln!(f, "|")?;
            }
            f.write_str(&rule)
        })
    }
}
