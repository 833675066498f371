//! The flags for reading positions, and the advice that names them.
#![cfg(feature = "generate")]

mod common;

use common::*;
use serde_json::json;

#[test]
fn a_goal_comes_from_the_input_a_flag_or_a_file() {
    let place = Place::new();
    std::fs::write(place.0.path().join("goal.txt"), "0 1 2\r\n3 4 5\r\n").unwrap();
    std::fs::write(place.0.path().join("last"), "0 1 2/3 4 5").unwrap();
    let distance = |flags: &[&str], input| place.feed(&[&["distance"], flags].concat(), input).exits(0).out;
    assert_eq!(distance(&[], "Start:\n1 2 0\n3 4 5\nGoal:\n0 1 2\n3 4 5"), "2\n");
    assert_eq!(distance(&["--pairs"], "1 2 0/3 4 5\n0 1 2/3 4 5\n1 2 0/3 4 5\n1 0 2/3 4 5"), "2\n1\n");
    assert_eq!(distance(&["--goal", "goal.txt"], "1 2 0 3 4 5"), "2\n");
    assert_eq!(distance(&["--goal", "last"], "1 2 0/4 5 3"), "1\n");
    assert_eq!(
        place.run(&["sample", "3x2", "--goal", "goal.txt", "--distance", "0"]).exits(0).out,
        "0 1 2/3 4 5 -> 0 1 2/3 4 5\n"
    );
    place.run(&["solve", "--goal", "lost.txt", "1 2/3 0"]).exits(2).says("or a file");
}

#[test]
fn a_board_that_is_written_out_is_the_goal_unless_there_is_another() {
    let place = Place::new();
    let on_board = ["distance", "--board", "0 1/2 3"];
    assert_eq!(place.feed(&on_board, "1 0/2 3").exits(0).out, "1\n");
    assert_eq!(place.feed(&[&on_board[..], &["--goal", "last"]].concat(), "1 2/0 3").exits(0).out, "1\n");
}

#[test]
fn the_blank_may_be_named() {
    let place = Place::new();
    assert_eq!(place.run(&["distance", "--blank", "#", "1 2 3/# 4 5"]).exits(0).out, "2\n");
    assert_eq!(place.run(&["distance", "-1 1 2/4 5 3"]).exits(0).out, "3\n");
    let from_zero = ["distance", "--blank", "5", "--goal", "5 0 1/2 3 4", "0 5 1/2 3 4"];
    assert_eq!(place.run(&from_zero).exits(0).says("each is one higher").out, "1\n");
}

#[test]
fn an_error_names_the_flag_that_settles_it() {
    let place = Place::new();
    for input in ["1 2 3\n4 5 6", "9 1 2 3 4 5 6 7 8 0", "2 3\n1 2 3 4 5 0", "1 2 3 4 5 0"] {
        place.feed(&["solve"], input).exits(2).says("--board");
    }
    place.run(&["solve", "1 2 3/4 5 6/# 7 8"]).exits(2).says("--blank '#'");
    place.run(&["apply", "0 1 2/4 5 3", "L2U"]).exits(2).says("the moves are legal with --notation tile");
}

#[test]
fn errors_of_apply_and_analyse_are_json() {
    let place = Place::new();
    for command in ["apply", "analyse"] {
        let illegal = place.run(&[command, "--format", "json", "0 1/3 2", "RDD"]).exits(2).json();
        let error = "move 3 is illegal: the blank cannot go down";
        assert_eq!((&illegal[0]["error"], &illegal[0]["illegal_move"]), (&json!(error), &json!(3)));
        let bad = place.run(&[command, "--format", "json", "0 1/1 2", "R"]).exits(2).json();
        assert!(bad[0]["error"].as_str().unwrap().contains("appears twice") && bad[0]["line"] == 1);
    }
}

#[test]
fn what_solve_prints_can_be_applied() {
    let place = Place::new();
    let start = "5 1 3 4/9 2 7 8/0 6 15 11/13 10 14 12";
    for notation in ["blank", "tile", "numbers"] {
        for flags in [
            &["--no-generate"][..],
            &["--method", "rows"],
            &["--method", "rows", "--steps"],
            &["--no-generate", "--format", "json"],
        ] {
            let printed =
                place.run(&[&["solve", start, "--notation", notation], flags].concat()).exits(0).out;
            let applied =
                place.feed(&["apply", start, "-", "--notation", notation, "--format", "json"], &printed);
            assert_eq!(applied.exits(0).json()[0]["solved"], true, "{printed}");
        }
    }
}
