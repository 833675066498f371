//! What a game needs: a puzzle of exact difficulty, a hint, and a solver for the 15-puzzle.

use slidebase::{Difficulty, Goal, Notation, Position, Tablebase};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tables = Tablebase::default().with_builder(slidebase_gen::Generator::new());

    let eight = tables.solver(&Goal::parse_board("3x3")?);
    let puzzle = eight.sample(Difficulty::Distance(20), 42)?.next().ok_or("no puzzle")??;
    println!("{}\nhint: {}", puzzle.grid(), eight.best_move(&puzzle)?.ok_or("it is solved")?);

    let start: Position = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?;
    let answer = tables.solver(&Goal::parse_board("4x4")?).solve(&start)?;
    println!("{}", Notation::Blank.write(&start, &answer.solution().ok_or("unsolvable")?.moves));
    Ok(())
}
