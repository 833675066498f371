//! The reader's three rules, over inputs that are put together at random.

use std::io::{self, BufReader, Read};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use slidebase_puzzle::{Doubt, Entry, Id, ParseErrorKind, Position, PositionReader, ReadError};

/// Ways to write a start `S` and its goal `G`, of the width `W` and the height `H`, with the id 77.
/// `s` and `g` are flat lists, and `[S]` is rows on lines.
const QUESTIONS: [&str; 16] = [
    "77: S -> G",
    "id: 77\nStart:\n[S]\n\nGoal:\n[G]",
    "WxH\nid = 77\nbegin = [s]\nend = [g]",
    "id = 77\nwidth = W\nheight = H\ninitial([s]).\ntarget([g]).",
    "Ziel:\n[G]\n\n77: S",
    r#"{"id": 77, "width": W, "height": "H", "tiles": [s], "goalValues": [g]}"#,
    r#"{"puzzles": [{"id": 77, "state": "S"}], "goal": [g]}"#,
    r#"[{"id": 77, "start": [s], "desired": "G", "cols": W}]"#,
    "id,width,height,state,final\n77,W,H,\"s\",\"g\"",
    "goal;id;puzzle\nG;77;S",
    "id\tstart\tgoal\n77\tS\tG",
    "id  start  goal\n77  S  G",
    "My report,,\n,,\nid,position,goal\n77,S,G",
    "Puzzle,,Answer\r\nid,position,goal\r\n77,S,G",
    "Here they are:\n\n```csv\nid;position;goal\n77;S;G\n```",
    "Results\n```json\n{\"id\": 77, \"position\": \"S\", \"goal\": \"G\"}\n```\n",
];

/// Pieces of real input, good and bad.
const PIECES: [&str; 30] = [
    "1 2 3/4 5 6/7 0 8\n",
    "1 2 3 4 5 6 7 0 8\n",
    "1 2 3\n4 5 6\n7 0 8\n",
    "1 2\n0 3\n",
    "123456708\n",
    "123\n456\n708\n",
    "4 1 2 3 4 5 6 7 0 8\n",
    "10 11 12 13 14 15 16 17 9\n",
    "\n",
    "\r\n",
    "3\n",
    "2 3\n",
    "3x3\n",
    "Goal:\n",
    "Start: ",
    "# note\n",
    "Case 2\n",
    "x = [",
    "1, 2, 0, 3",
    "]\n",
    "{\"position\": \"1 2/0 3\"}\n",
    "{\"goal\":",
    "id,position\n",
    "\"",
    "7,1 2/0 3\n",
    " -> ",
    "é",
    "0 0\n",
    "+---+\n",
    "| 1 | 2 |\n",
];

fn two_positions() -> impl Strategy<Value = [Position; 2]> {
    (2..7usize, 2..7usize).prop_flat_map(|(width, height)| {
        let one = Just((0..(width * height) as u16).collect::<Vec<_>>()).prop_shuffle();
        [one.clone(), one]
            .prop_map(move |both| both.map(|tiles| Position::new(width, height, &tiles).unwrap()))
    })
}

fn written(form: &str, [start, goal]: &[Position; 2]) -> String {
    let flat = |position: &Position| position.to_string().replace([' ', '/'], ",");
    let grid = |position: &Position| position.to_string().replace('/', "\n");
    let pieces = form
        .replace("[S]", &grid(start))
        .replace("[G]", &grid(goal))
        .replace("WxH", &start.board().to_string());
    let word = |word: &str| match word {
        "S" => start.to_string(),
        "G" => goal.to_string(),
        "s" => flat(start),
        "g" => flat(goal),
        "W" => start.board().width().to_string(),
        "H" => start.board().height().to_string(),
        _ => word.to_owned(),
    };
    let characters: Vec<char> = pieces.chars().collect();
    characters
        .chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic())
        .map(|chunk| word(&String::from_iter(chunk)))
        .collect()
}

fn entries(text: &str) -> Vec<Result<Entry, ReadError>> {
    PositionReader::new(text.as_bytes()).collect()
}

/// A source that gives its bytes in pieces of these lengths, in turn.
struct Trickle<'a>(&'a [u8], std::iter::Cycle<std::slice::Iter<'a, usize>>);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(*self.1.next().unwrap());
        self.0.read(&mut buffer[..length])
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(23),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_goal_the_size_and_the_id_are_used(form in select(&QUESTIONS[..]), both in two_positions()) {
        let text = written(form, &both);
        let found = entries(&text);
        let [Ok(entry)] = &found[..] else { panic!("{text} gave {found:?}") };
        prop_assert_eq!((&entry.position, entry.goal.as_ref().map(|goal| goal.position())), (&both[0], Some(&both[1])), "{}", text);
        prop_assert_eq!(&entry.id, &Some(Id::Number(77)), "{}", text);
    }

    #[test]
    fn a_slip_in_any_number_never_gives_another_question(form in select(&QUESTIONS[..]), both in two_positions(), at: Index) {
        let text = written(form, &both);
        let digits: Vec<usize> = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
        let at = *at.get(&digits);
        let slipped = format!("{}9{}", &text[..at], &text[at..]);
        for entry in entries(&slipped).into_iter().flatten() {
            let goal = entry.goal.as_ref().map(|goal| goal.position());
            // A goal with a slip in it may be one with labels, but never no goal.
            let has_labels = entry.goal.as_ref().is_some_and(|goal| !goal.is_ordinary() || !goal.shows_numbers());
            prop_assert!(has_labels || entry.position == both[0] && goal == Some(&both[1]), "{slipped} gave {entry:?}");
        }
    }

    #[test]
    fn two_names_that_say_nothing_are_an_error(
        names in prop::sample::subsequence(vec!["alpha", "wish", "état", "mine", "目的"], 2),
        form in select(vec!["A = S\nB = G", "A:\n[S]\n\nB:\n[G]", r#"{"A": "S", "B": "G"}"#, "id,A,B\n1,S,G"]),
        both in two_positions().prop_filter("they differ", |both| both[0] != both[1]),
    ) {
        let text = written(form, &both).replace('A', names[0]).replace('B', names[1]);
        let found = entries(&text);
        let [Err(ReadError::Parse(error))] = &found[..] else { panic!("{text} gave {found:?}") };
        prop_assert!(names.iter().all(|name| error.cause().contains(name)), "{error}");
        let count = |in_pairs| PositionReader::new(text.as_bytes()).in_pairs(in_pairs).map(Result::unwrap).count();
        prop_assert_eq!((count(true), count(false)), (1, 2));
    }

    #[test]
    fn a_flat_list_under_two_bare_numbers_is_an_error(both in two_positions()) {
        let board = both[0].board();
        prop_assume!(board.width() != board.height());
        let text = written("W H\ns", &both);
        let found = entries(&text);
        let [Err(ReadError::Parse(error))] = &found[..] else { panic!("{text} gave {found:?}") };
        prop_assert_eq!(error.kind(), &ParseErrorKind::TwoReadings { doubt: Doubt::Turned });
    }

    #[test]
    fn the_result_never_depends_on_how_the_bytes_arrive(
        pieces in prop::collection::vec((select(&PIECES[..]), 1..5usize), 0..10),
        lengths in prop::collection::vec(1..40usize, 1..5),
        is_pipe: bool,
    ) {
        let text: String = pieces.iter().map(|(piece, times)| piece.repeat(*times)).collect();
        let read = |lengths: &[usize]| {
            let reader = PositionReader::new(BufReader::new(Trickle(text.as_bytes(), lengths.iter().cycle())));
            format!("{:?}", Vec::from_iter(if is_pipe { reader.over_pipe() } else { reader }))
        };
        prop_assert_eq!(read(&[usize::MAX]), read(&lengths), "{}", text);
    }
}
