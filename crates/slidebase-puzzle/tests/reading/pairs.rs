//! A start and its goal in one input.

use slidebase_puzzle::{AskedGoal, GoalName, PositionReader};

use crate::{check, results};

const PAIR: &str = "1 2 3/0 4 5 with the goal 0 1 2/3 4 5";

fn in_pairs(text: &str) -> Vec<String> {
    results(PositionReader::new(text.as_bytes()).in_pairs(true))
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
        "1 2 3/0 4 5 -> 0 1 2/3 4 5",
        "1 2 3/0 4 5 → first",
        "1 2 3      0 1 2\n0 4 5  =>  3 4 5",
        "1 2 3\n0 4 5\n  ↓\n0 1 2\n3 4 5",
        "1 2 3/0 4 5\nGoal: first",
        "1 2 3/0 4 5\nThe goal has the blank first.",
        "startValues = [[1, 2, 3], [0, 4, 5]]\nend = [0, 1, 2, 3, 4, 5]",
        "start([[1,2,3],[0,4,5]]).\ngoal([[0,1,2],[3,4,5]]).",
        "solve(start=[[1, 2, 3], [0, 4, 5]], goal=[[0, 1, 2], [3, 4, 5]])  # easy",
        "solve('1 2 3/0 4 5', goal='first')",
        "Начальное состояние:\n1 2 3\n0 4 5\nЦелевое состояние:\n0 1 2\n3 4 5",
        "We start from this.\n1 2 3\n0 4 5\n\nWe have to reach the goal below.\n0 1 2\n3 4 5",
        "Get from 1 2 3/0 4 5 to 0 1 2/3 4 5 quickly",
        "http://127.0.0.1:8015/#position=1+2+3/0+4+5&goal=first",
        r#"{"puzzles": [{"board": [[1,2,3],[0,4,5]]}], "goal": [0,1,2,3,4,5]}"#,
        r#"{"start": {"width": "3", "height": 2.0, "tiles": [1,2,3,0,4,5]}, "goal": {"tiles": [0,1,2,3,4,5]}}"#,
        r#"{"state": "1 2 3/0 4 5", "end": "0 1 2/3 4 5"}"#,
        "width,height,c0,c1,c2,c3,c4,c5,g0,g1,g2,g3,g4,g5\n3,2,1,2,3,0,4,5,0,1,2,3,4,5",
        "id  start  goal\n1  1 2 3/0 4 5  0 1 2/3 4 5",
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
fn names_that_may_mean_a_pair_leave_two_readings() {
    let doubt = |first: &str, second: &str, line: usize| {
        format!("line {line}: two readings: {first} and {second} are a start and its goal, or two puzzles")
    };
    check(&[
        ("1 0/2 3\nMoves to the goal\n1 3/2 0", &doubt("the position above", "`Moves to the goal`", 3)),
        ("a = [1, 0, 2, 3]\nb = [1, 3, 2, 0]", &doubt("`a`", "`b`", 2)),
        (r#"{"easy": [1, 0, 2, 3], "hard": [1, 3, 2, 0]}"#, &doubt("`easy`", "`hard`", 1)),
        (r#"{"position": "1 0/2 3", "wish": "1 3/2 0"}"#, &doubt("`position`", "`wish`", 1)),
        ("1 0/2 3\t1 3/2 0", &doubt("the position above", "the next one", 1)),
        ("solve([1, 0, 2, 3], [1, 3, 2, 0])", &doubt("`solve`", "the next one", 1)),
        ("State A\n1 0/2 3\nState B\n1 3/2 0", &doubt("`State A`", "`State B`", 4)),
        ("1 0/2 3\nGoal has blank first\n0 1/2 3", &doubt("the position above", "`Goal has blank first`", 3)),
        ("The goal is the snail.\n1 0/2 3", "1 0/2 3 with the goal 1 2/0 3"),
        ("p1 = [1, 0, 2, 3]\np2 = [1, 3, 2, 0]", "1 0/2 3 & 1 3/2 0"),
        ("Goal:\n1 3/2 0", "1 3/2 0"),
    ]);
    let apart = PositionReader::new(&b"Start: 1 0/2 3\nGoal: 1 3/2 0"[..]).in_pairs(false);
    assert_eq!(results(apart), ["1 0/2 3", "1 3/2 0"]);
    assert_eq!(in_pairs("a = [[1, 2, 3], [0, 4, 5]]\nb = [[0, 1, 2], [3, 4, 5]]"), [PAIR]);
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
    let goal = Ok(AskedGoal::Written("0 1 2/3 4 5".parse().unwrap()));
    assert_eq!(AskedGoal::read(b"Goal:\r\n0 1 2\r\n3 4 5\r\n", None, None), goal);
    assert_eq!(AskedGoal::read(b"5 0 1 2 3 4", Some(&"3x2".parse().unwrap()), Some("5")), goal);
    assert_eq!(AskedGoal::read(b"\xef\xbb\xbfsnail\n", None, None), Ok(AskedGoal::Named(GoalName::Snail)));
}

#[test]
fn a_goal_with_a_label_too_many_is_refused() {
    for text in ["xx a b/0 c", "a b/0 c d", "top a a b b c c d d 0"] {
        assert!(AskedGoal::read(text.as_bytes(), None, None).is_err(), "{text}");
    }
}
