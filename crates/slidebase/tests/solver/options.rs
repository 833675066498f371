//! Options by name, and which goal a position gets.

use slidebase::report::{ErrorReport, Shown};
use slidebase::{Command, Error, Options, Puzzle, Tablebase};

fn options(command: Command, given: &[(&str, &str)]) -> Result<Options, Error> {
    let mut options = Options::default();
    given.iter().try_for_each(|(name, text)| options.set(command, name, text)).map(|()| options)
}

fn puzzle(text: &str, given: &[(&str, &str)]) -> Result<Puzzle, Error> {
    options(Command::Solve, given)?.reading()?.one(text.as_bytes())
}

fn kind<T>(result: Result<T, Error>) -> String {
    ErrorReport::from(&result.err().expect("it is refused")).kind().unwrap().to_owned()
}

#[test]
fn commands_lie_at_their_numbers_and_are_found_by_name() {
    for (number, command) in Command::ALL.into_iter().enumerate() {
        assert_eq!((command as usize, Command::find(&command.to_string())), (number, Some(command)));
    }
}

#[test]
fn an_option_takes_effect_or_is_refused() {
    assert_eq!(kind(options(Command::Solve, &[("metirc", "slides")])), "unknown_option");
    assert_eq!(kind(options(Command::Distance, &[("notation", "tile")])), "unknown_option");
    assert_eq!(kind(options(Command::Solve, &[("time_limit", "NaN")])), "bad_value");
    assert_eq!(kind(puzzle("1 2/3 0", &[("method", "stages"), ("patterns", "small")])), "conflict");
    let large = Tablebase::in_memory().solver(slidebase::Goal::parse_board("6x6").unwrap());
    assert_eq!(kind(large.with(options(Command::Solve, &[("patterns", "small")]).unwrap())), "no_table");
}

#[test]
fn the_goal_is_the_options_or_the_inputs_or_the_boards_or_the_usual() {
    let goal = |text, given| puzzle(text, given).unwrap().goal.to_string();
    let own = r#"{"position": "1 2/0 3", "goal": "3 2/1 0"}"#;
    assert_eq!(goal(own, &[("goal", "first"), ("board", "2 1/3 0")]), "0 1/2 3");
    assert_eq!(goal(own, &[("board", "2 1/3 0")]), "3 2/1 0");
    assert_eq!(goal("1 2/0 3", &[("board", "2 1/3 0")]), "2 1/3 0");
    assert_eq!(goal("1 2/0 3", &[]), "1 2/3 0");
    assert_eq!(goal("1 2/0 3", &[("default_goal", "2 1/3 0")]), "2 1/3 0");
    assert_eq!(goal("1 2/0 3", &[("default_goal", "first"), ("board", "3x3")]), "1 2/3 0");
    assert_eq!(kind(puzzle("a b c/d e f/g 0 h", &[("goal", "first")])), "goal_needs_numbers");
}

#[test]
fn what_is_shown_reads_back_as_the_same_question() {
    for board in ["3x3", "twelve", "2x4"] {
        let names =
            ["usual", "last", "first", "snail", "top-row", "left-column", "fringe", "rows", "columns"];
        let named = names.map(|name| options(Command::Sample, &[("board", board), ("goal", name)]));
        let written = ["A A B/B C 0", "1 2 ?/? ? ?", "sky sea/sun 0", "1 1 2/2 3 0"];
        for options in
            named.into_iter().chain(written.map(|goal| options(Command::Sample, &[("board", goal)])))
        {
            let solver = Tablebase::in_memory().solver(options.unwrap().goal_of_board().unwrap());
            for position in crate::common::sample(&solver, slidebase::Difficulty::Distance(5), 3) {
                let shown = Shown::new(&solver, &position);
                for text in [shown.to_string(), serde_json::to_string(&shown).unwrap()] {
                    let read = puzzle(&text, &[]).unwrap_or_else(|error| panic!("{text}: {error}"));
                    let distance = Tablebase::in_memory().solver(read.goal).distance(&read.position).unwrap();
                    assert_eq!(distance.map(|distance| distance.length), Some(5), "{text}");
                }
            }
        }
    }
}
