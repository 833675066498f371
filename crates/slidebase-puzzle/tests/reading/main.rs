//! Reading positions, through the public interface.

mod batches;
mod errors;
mod forms;
mod labels;
mod manual;
mod pairs;
mod records;
mod round_trips;
mod rules;
mod streams;

use std::io::BufRead;

use slidebase_puzzle::PositionReader;

/// Each position as slidebase writes it, or its error.
fn results(reader: PositionReader<impl BufRead>) -> Vec<String> {
    let shown = reader.map(|entry| match entry {
        Ok(entry) => match entry.goal.filter(|goal| goal.is_ordinary() && goal.shows_numbers()) {
            Some(goal) => format!("{} with the goal {goal}", entry.position),
            None => entry.position.to_string(),
        },
        Err(error) => error.to_string(),
    });
    shown.collect()
}

fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    results(PositionReader::new(text.as_ref()))
}

fn read_on(board: &str, text: &str) -> Vec<String> {
    results(PositionReader::new(text.as_bytes()).on_board(board.parse().unwrap()))
}

/// Fails with every case whose results differ from those expected, which are joined by ` & `.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|&(text, expected)| {
        let found = read(text).join(" & ");
        (found != expected).then(|| format!("{text:?}\n   found {found}\nexpected {expected}\n"))
    });
    assert_eq!(wrong.inspect(|case| println!("{case}")).count(), 0);
}

/// The solved board, with its rows on lines.
fn solved_grid(width: usize, height: usize) -> String {
    let area = width * height;
    (1..=area).map(|tile| format!("{}{}", tile % area, if tile % width == 0 { '\n' } else { ' ' })).collect()
}
