//! The command line's promises: fields, streams and exit codes.
#![cfg(feature = "generate")]

mod common;

use std::io::{BufRead, BufReader, Write};

use common::*;
use serde_json::json;
use slidebase::{Goal, Notation, Position};

#[test]
fn the_manual_is_true() {
    let (place, manual) = (Place::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/commands.md"));
    place.run(&["generate", "3x3", "2x2"]).exits(0);
    place.run(&["generate", "3x3", "--metric", "slides"]).exits(0);
    place.run(&["generate", "1 2 3/? ? ?/? ? ?", "A A B/B C 0"]).exits(0);
    let tables = place.0.path().join("tables");
    trycmd::TestCases::new()
        .env("SLIDEBASE_TABLES", tables.to_str().unwrap())
        .case(manual)
        .case("README.md")
        .run();
}

#[test]
fn a_missing_table_is_built_once_unless_that_is_forbidden() {
    let place = Place::new();
    assert_eq!(place.run(&["distance", "--no-generate", HARDEST_3X3]).exits(0).out, "31\n");
    place
        .run(&["sample", "3x3", "--distance", "max", "--no-generate"])
        .exits(3)
        .says("`slidebase generate 3x3`");
    place.run(&["solve", "2 1 3/4 5 6/7 8 0"]).exits(1);
    place.run(&["sample", "3x3", "--format", "json"]).exits(0);
    place.run(&["generate", "3x3", "--dry-run"]).exits(0);
    assert!(place.tables().is_empty());
    assert_eq!(place.run(&["distance", HARDEST_3X3]).exits(0).says("building").out, "31\n");
    assert_eq!(place.run(&["distance", HARDEST_3X3]).exits(0).err, "");
    assert_eq!(place.run(&["tables", "--format", "json"]).json()[0]["name"], "3x3");
    place.run(&["tables", "--remove", "3x3"]).exits(0);
    assert!(place.tables().is_empty());
}

#[test]
fn a_bad_position_keeps_its_place_in_a_batch() {
    let input = "1 2 3/4 5 6/7 0 8\n1 2 3/4 5 6/7 7 0\n2 1 3/4 5 6/7 8 0\n1 2/0 3\n";
    let ran = Place::new()
        .feed(&["solve", "--format", "json"], input)
        .exits(2)
        .says("line 2: tile 7 appears twice, and 8 is missing");
    let answers = ran.json();
    let fields = |at: usize| {
        ["solvable", "length", "moves", "optimal", "lower_bound"].map(|name| answers[at][name].clone())
    };
    assert_eq!(json!(fields(0)), json!([true, 1, "R", true, 1]));
    assert!(answers[1]["error"].is_string() && answers[1]["line"] == 2);
    assert_eq!(json!(fields(2)), json!([false, null, null, false, null]));
    assert_eq!(answers[3]["position"], "1 2/0 3");
}

#[test]
fn bad_input_is_exit_code_2_with_its_cause() {
    let place = Place::new();
    place.run(&["solve"]).exits(2).says("no position");
    place.run(&["solve", "missing.txt"]).exits(2).says("neither a file nor a position");
    place.run(&["solve", "1 2 #/3 # 4/# 5 0"]).exits(2).says("in pieces");
    place.run(&["solve", "--goal", "1 2/3 0", HARDEST_3X3]).exits(2);
    place.run(&["solve", "--method", "rows", "1 2 3/4 # 5/6 0 7"]).exits(2).says("no holes");
    place.run(&["solve", "--time-limit", "NaN", HARDEST_3X3]).exits(2);
    place.run(&["apply", HARDEST_3X3, "UUU"]).exits(2).says("move 3");
    place.run(&["generate", "6x6"]).exits(2).says("up to 25");
    place.run(&["sample", "101x2"]).exits(2).says("100");
    place.run(&["stats", "4x4"]).exits(2).says("full table");
}

#[test]
fn positions_may_be_typed_carelessly() {
    let place = Place::new();
    assert_eq!(place.run(&["distance", "1", "2", "3/4", "5", "6/7", "0", "8"]).exits(0).out, "1\n");
    assert_eq!(place.run(&["distance", "- 1 3/4 2 5/7 8 6"]).exits(0).out, "4\n");
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    let place = Place::new();
    let mut child = place.program(SLIDEBASE, &["distance"]).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (position, distance) in [(HARDEST_3X3, "31"), ("1 2 3/4 5 6/7 0 8\n", "1")] {
        writeln!(child.stdin.as_ref().unwrap(), "{position}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), distance);
    }
    finish(child).exits(0);
}

#[test]
fn hints_over_a_pipe_end_within_the_first_length() {
    let place = Place::new();
    let mut position: Position = place.run(&["sample", "6x6", "--seed", "1"]).exits(0).out.parse().unwrap();
    let mut child = place.program(SLIDEBASE, &["solve", "--time-limit", "0.002"]).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut left = usize::MAX;
    while position != *Goal::usual(position.board()).position() {
        writeln!(child.stdin.as_ref().unwrap(), "{position}").unwrap();
        let moves = Notation::Blank.read(&position, &answers.next().unwrap().unwrap()).unwrap();
        assert!(moves.len() < std::mem::replace(&mut left, moves.len()));
        position.slide(moves[0]);
    }
    finish(child).exits(0);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let place = Place::new();
    let mut child = place.program(SLIDEBASE, &["sample", "4x4", "--count", "1000000000000"]).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(finish(child).exits(0).err, "");
}

#[test]
fn every_notation_replays_on_large_boards() {
    let place = Place::new();
    let start = place.run(&["sample", "7x6", "--seed", "3"]).exits(0).out;
    for (notation, method) in [("blank", "auto"), ("tile", "rows"), ("numbers", "rows")] {
        let flags = ["--format", "json", "--notation", notation];
        let solved = &place
            .run(&[&["solve", &start, "--method", method, "--time-limit", "0.1"][..], &flags].concat())
            .exits(0)
            .json()[0];
        assert_eq!(solved["optimal"], false);
        let applied = &place
            .run(&[&["apply", &start, solved["moves"].as_str().unwrap()][..], &flags].concat())
            .exits(0)
            .json()[0];
        assert_eq!((&applied["solved"], &applied["length"]), (&json!(true), &solved["length"]));
    }
}

#[test]
fn the_chart_has_a_bar_for_each_distance() {
    let place = Place::new();
    for scale in ["linear", "log"] {
        let svg = place.run(&["stats", "3x3", "--format", "svg", "--scale", scale]).exits(0).out;
        assert_eq!(svg.matches("</title></rect>").count(), 32);
        assert!(svg.contains("<title>24: 24,047</title>") && !svg.contains("NaN") && !svg.contains("inf"));
    }
}

#[test]
fn each_commands_help_opens_with_its_line_in_the_list() {
    let place = Place::new();
    let help = place.run(&["--help"]).exits(0).out;
    let list = help.lines().skip_while(|line| *line != "Commands:").take_while(|line| !line.is_empty());
    let commands: Vec<_> = list
        .filter_map(|line| line.strip_prefix("  ")?.split_once(' '))
        .filter(|(name, _)| !["", "help"].contains(name))
        .collect();
    assert!(commands.len() > 10, "{help}");
    for (name, summary) in commands {
        let own = place.run(&[name, "--help"]).exits(0).out;
        assert!(!summary.trim().is_empty() && own.starts_with(summary.trim()), "{name}: {own}");
    }
}
