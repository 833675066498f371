//! Rust's part in the test of agreement.

mod questions;

use std::path::Path;

use serde_json::{Value, json};
use slidebase::report::{DistanceReport, ErrorReport, SampleReport, SolveReport};
use slidebase::{Command, Error, Options, Tablebase};
use slidebase_gen::Generator;

fn ask(question: &questions::Question, tables: &Path) -> Result<Value, Error> {
    let command = Command::find(&question.command).unwrap();
    let mut options = Options::default();
    for (name, value) in question.options.iter().filter(|(name, _)| *name != "position") {
        options.set(command, name, value)?;
    }
    let tablebase = Tablebase::new(tables).with_builder(Generator::new());
    let Some(position) = question.options.get("position") else {
        let solver = tablebase.solver(options.goal_of_board()?).with(options)?;
        let mut series = solver.draws().next().unwrap()?;
        let drawn = series.positions.next().unwrap()?;
        return Ok(json!(SampleReport::new(&solver, &drawn)?));
    };
    let puzzle = options.reading()?.one(position.as_bytes())?;
    let (solver, position) = (tablebase.solver(&puzzle.goal).with(options)?, &puzzle.position);
    Ok(match command {
        Command::Solve => json!(SolveReport::new(&solver, position, &solver.solve(position)?)),
        _ => json!(DistanceReport::ask(&solver, position)?),
    })
}

#[test]
fn rust_agrees_with_the_other_front_ends() {
    questions::check(|question, tables| {
        ask(question, tables).unwrap_or_else(|error| json!(ErrorReport::from(&error)))
    });
}
