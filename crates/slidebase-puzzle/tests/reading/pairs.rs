//! A start and its goal in one input.

use slidebase_puzzle::{Goal, PositionReader};

use crate::{check, results};

const PAIR: &str = "1 2 3/0 4 5 with the goal 0 1 2/3 4 5";

fn in_pairs(text: &str) -> Vec<String> {
    results(PositionReader::new(text.as_bytes()).in_pairs())
}

#[test]
fn labelled_pairs() {
    let texts = [
        "Start:\n1 2 3\n0 4 5\n\nGoal:\n0 1 2\n3 4 5",
        "Initial state\n1 2 3\n0 4 5\nTarget state\n0 1 2\n3 4 5",
        "GOAL\n0 1 2\n3 4 5\nSTART\n1 2 3\n0 4 5",
        "# start\n1 2 3/0 4 5\n# goal\n0 1 2/3 4 5",
        "3 2\nStart:\n1 2 3\n0 4 5\nGoal:\n0 1 2\n3 4 5",
        "3x2\nstart: 1 2 3 0 4 5\ngoal: 0 1 2 3 4 5",
        "1 2 3\n0 4 5\n\nGoal:\n0 1 2\n3 4 5",
        "puzzle = [[1, 2, 3], [0, 4, 5]]\ngoal_state = [[0, 1, 2],\n  [3, 4, 5]]",
        "int initial[2][3] = {{1, 2, 3}, {0, 4, 5}};\nint goal[2][3] = {{0, 1, 2}, {3, 4, 5}};",
        "{\n 'start': [[1, 2, 3], [0, 4, 5]],\n 'goal': [[0, 1, 2], [3, 4, 5]],\n}",
        "start     goal\n1 2 3     0 1 2\n0 4 5 ->  3 4 5",
        "Start and goal\n1 2 3\n0 4 5\n\n0 1 2\n3 4 5",
        r#"{"goalState": [[0,1,2],[3,4,5]], "initialState": [[1,2,3],[0,4,5]]}"#,
        r#"{"position": "1 2 3/0 4 5", "goal": "first"}"#,
        r#"{"board_start": "1 2 3/0 4 5", "board_goal": "first"}"#,
        r#"{"width": 3, "height": 2, "start": [1,2,3,0,4,5], "target": [0,1,2,3,4,5]}"#,
        "start,goal\n1 2 3/0 4 5,0 1 2/3 4 5",
    ];
    check(&texts.map(|text| (text, PAIR)));
    let twice = texts.map(|text| format!("{text}\n\n{text}"));
    check(&twice.each_ref().map(|text| {
        (text.as_str(), "1 2 3/0 4 5 with the goal 0 1 2/3 4 5 & 1 2 3/0 4 5 with the goal 0 1 2/3 4 5")
    }));
}

#[test]
fn one_goal_for_several_starts() {
    check(&[
        ("Goal: 0 1/2 3\n1 0/2 3\n1 3/2 0", "1 0/2 3 with the goal 0 1/2 3 & 1 3/2 0 with the goal 0 1/2 3"),
        (
            "1 0/2 3\n1 3/2 0\nGoal: 0 1/2 3",
            "1 0/2 3 & 1 3/2 0 & line 3: this goal has no start: a goal for several positions goes before them",
        ),
        (
            "Start: 1 0/2 3\nStart: 1 3/2 0\nGoal: 0 1/2 3",
            "1 0/2 3 & 1 3/2 0 & line 3: this goal has no start: a goal for several positions goes before them",
        ),
        (
            "1 0/2 3\nStart: 1 3/2 0\nGoal: 0 1/2 3\n1 0/3 2",
            "1 0/2 3 & 1 3/2 0 with the goal 0 1/2 3 & 1 0/3 2",
        ),
    ]);
}

#[test]
fn a_title_that_speaks_of_a_goal_is_a_title() {
    check(&[("1 0/2 3\nMoves to the goal\n1 3/2 0", "1 0/2 3 & 1 3/2 0"), ("Goal:\n1 3/2 0", "1 3/2 0")]);
}

#[test]
fn a_bad_pair_is_one_error() {
    check(&[
        ("Start: 1 1/2 0\nGoal: 0 1/2 3", "line 1: tile 1 appears twice, and 3 is missing"),
        ("Start: 1 3/2 0\nGoal: 0 1/2 2", "line 2: tile 2 appears twice, and 3 is missing"),
        ("Start: 1 3/2 0\nGoal: 0 1 2/3 4 5", "line 1: the position is 2x2, and the board is 3x2"),
    ]);
}

#[test]
fn unlabelled_pairs() {
    assert_eq!(in_pairs("(define (problem p))"), ["line 1: PDDL files are not supported"]);
    assert_eq!(in_pairs("1 2 3\n0 4 5\n0 1 2\n3 4 5"), [PAIR]);
    assert_eq!(in_pairs(&"1 2 3/0 4 5\n0 1 2/3 4 5\n".repeat(3)), [PAIR; 3]);
    assert_eq!(
        in_pairs("1 2 3/0 4 5\n0 1 2/3 4 5\n1 0/2 3"),
        [PAIR, "line 3: this start has no goal after it"]
    );
}

#[test]
fn a_goal_from_a_file() {
    let goal = Ok(Goal::Position("0 1 2/3 4 5".parse().unwrap()));
    assert_eq!(Goal::read(b"Goal:\r\n0 1 2\r\n3 4 5\r\n", None, None), goal);
    assert_eq!(Goal::read(b"5 0 1 2 3 4", Some(&"3x2".parse().unwrap()), Some("5")), goal);
    assert_eq!(Goal::read(b"\xef\xbb\xbfsnail\n", None, None), Ok(Goal::Snail));
}
