//! Goals with labels, and solving in stages, on the command line.
#![cfg(feature = "generate")]

mod common;

use common::*;
use serde_json::Value;

/// Solves, replays, and returns the answer and where it leads.
fn solve(place: &Place, position: &str, flags: &[&str]) -> (Value, Value) {
    let flags = [flags, &["--format", "json"]].concat();
    let answer = place.run(&[&["solve", position][..], &flags].concat()).exits(0).json().remove(0);
    let replay = [&["apply", position, answer["moves"].as_str().unwrap()][..], &flags].concat();
    let end = place.run(&replay).exits(0).json().remove(0);
    assert_eq!(end["solved"], true);
    (answer, end)
}

#[test]
fn answers_are_written_in_the_labels_of_the_question() {
    let place = Place::new();
    let (answer, end) =
        solve(&place, "sky sky 0/sea sun sea", &["--goal", "sky sky sea/sea sun 0", "--notation", "numbers"]);
    assert!(
        answer["position"] == "sky sky 0/sea sun sea"
            && answer["moves"] == "sea"
            && answer["optimal"] == true
    );
    assert_eq!(end["position"], "sky sky sea/sea sun 0");
    assert_eq!(solve(&place, "A B C/D E F/0 G H", &[]).1["position"], "A B C/D E F/G H 0");
    let moves = place.run(&["moves", "A B/0 C", "--format", "json"]).exits(0).json().remove(0);
    assert_eq!(moves["moves"][0]["label"], "C");
}

#[test]
fn a_partial_goal_takes_numbered_and_masked_positions_alike() {
    let place = Place::new();
    let named = solve(&place, "4 2 3/5 0 8/7 6 1", &["--goal", "top-row"]).0;
    let masked = solve(&place, "? 2 3/? 0 ?/? ? 1", &["--goal", "1 2 3/? ? ?/? ? ?"]).0;
    assert!(named["optimal"] == true && named["length"] == masked["length"]);
    assert!(named["position"] == "4 2 3/5 0 8/7 6 1" && masked["position"] == "? 2 3/? 0 ?/? ? 1");
}

#[test]
fn labels_that_do_not_fit_are_named() {
    let place = Place::new();
    place.run(&["solve", "A A/A 0", "--goal", "A A/B 0"]).exits(2).says("extra").says("missing");
    place.run(&["solve", "1 1/2 0"]).exits(2).says("a --goal that repeats");
    place.run(&["solve", "A B/0 C", "--goal", "first"]).exits(2).says("has labels");
}

#[test]
fn a_position_that_the_goal_does_not_suit_costs_only_its_own_answer() {
    let flags = ["distance", "--goal", "last", "--format", "json", "A B/0 C", "1 2/0 3"];
    let rows = Place::new().run(&flags).exits(2).says("has labels").json();
    assert!(rows[0]["error"].is_string() && rows[0]["line"] == 1);
    assert_eq!(rows[1]["length"], 1);
}

#[test]
fn a_large_board_with_equal_tiles_gets_a_solution_and_a_bound() {
    let place = Place::new();
    let start = place.run(&["sample", "8x8", "--seed", "1"]).out;
    let answer = place
        .run(&["solve", &start, "--goal", "rows", "--time-limit", "0.1", "--format", "json"])
        .exits(0)
        .json()
        .remove(0);
    assert!(
        answer["lower_bound"].as_u64() > Some(0)
            && answer["lower_bound"].as_u64() <= answer["length"].as_u64()
    );
    let end = place.run(&[
        "apply",
        &start,
        answer["moves"].as_str().unwrap(),
        "--goal",
        "rows",
        "--format",
        "json",
    ]);
    assert_eq!(end.exits(0).json()[0]["solved"], true);
}

#[test]
fn each_stage_is_the_shortest_way_to_finish_its_row() {
    let place = Place::new();
    for goal in ["last", "first", "snail"] {
        let start = place.run(&["sample", "3x4", "--seed", "2", "--goal", goal]).out;
        let flags = ["--goal", goal, "--format", "json"];
        let staged = place
            .run(&[&["solve", &start, "--method", "stages"][..], &flags].concat())
            .exits(0)
            .json()
            .remove(0);
        let end = place.run(&[&["apply", &start, staged["moves"].as_str().unwrap()][..], &flags].concat());
        assert_eq!(end.exits(0).json()[0]["solved"], true);
        assert!(
            staged["stages"].as_array().unwrap().iter().all(|stage| stage["optimal"] == true),
            "{staged}"
        );
        if goal == "last" {
            assert_eq!(
                staged["stages"][0]["length"],
                solve(&place, &start, &["--goal", "top-row"]).0["length"]
            );
        }
    }
}

#[test]
fn a_stage_among_equal_tiles_is_not_called_the_shortest() {
    let flags = ["solve", HARDEST_3X3, "--goal", "rows", "--method", "stages", "--format", "json"];
    let staged = Place::new().run(&flags).exits(0).json().remove(0);
    assert_eq!(staged["stages"][0]["optimal"], false, "{staged}");
}

#[test]
fn stages_by_rows_name_tiles_by_their_labels() {
    let goal = "C A T/D O G/U P 0";
    let ran = Place::new().run(&["solve", "0 P U/G O D/T A C", "--goal", goal, "--method", "rows"]).exits(0);
    assert!(ran.out.contains("row 1: tile C ") && ran.out.contains("last two tiles, A and T"), "{ran:?}");
}

#[test]
fn a_solution_in_labels_is_inverted_from_its_goal() {
    let place = Place::new();
    for moves in ["N A", "2 N A"] {
        let ran = place.run(&["apply", "B A T/A N A/S X 0", "--invert", "--notation", "numbers", moves]);
        assert_eq!(ran.exits(0).out, "B A T/A 0 N/S X A -> B A T/A N A/S X 0\n");
    }
}
