//! A hint for the 8-puzzle from a table that is part of the program: no file, no generator, no search.
//!
//! `slidebase generate 3x3 --tables .` wrote the table.

use slidebase_table::{Board, Goal, Position, Table};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let goal = Goal::Last.on(&Board::rectangle(3, 3)?)?;
    let table = Table::from_bytes(include_bytes!("3x3.sldb"), &goal)?;

    let position = Position::new(3, 3, &[4, 1, 3, 7, 2, 5, 0, 8, 6])?;
    match table.best_move(&position)? {
        Some(step) => println!("move the blank {step:?}"),
        None => println!("it is solved, or cannot be"),
    }
    Ok(())
}
