//! The real Twelve table, and the contest program with and without it.
#![cfg(feature = "generate")]

mod common;

use std::fs;

use common::*;
use slidebase::{Goal, Notation, Position};

const TWELVE: &str = env!("CARGO_BIN_EXE_twelve");
const CASES: [(&str, Option<usize>); 6] = [
    ("11 12 1/10 # 2/9 0 3/8 # 4/7 6 5", Some(0)),
    ("0 12 1/11 # 2/10 9 3/8 # 4/7 6 5", Some(3)),
    ("5 11 12/7 # 1/6 3 8/0 # 2/4 9 10", Some(70)),
    ("2 3 4/1 # 8/6 5 10/7 # 11/0 9 12", Some(71)),
    ("2 8 1/6 # 11/9 3 0/12 # 7/4 10 5", Some(167)),
    ("12 11 1/10 # 2/9 0 3/8 # 4/7 6 5", None),
];

fn five_lines(position: &str) -> String {
    position.replace(" #", "").replace('/', "\n")
}

fn assert_solves(position: &str, moves: &str, length: usize) {
    let start: Position = position.parse().unwrap();
    let moves = Notation::Blank.read(&start, moves).unwrap();
    assert_eq!(
        (moves.len(), start.after(&moves).unwrap()),
        (length, Goal::parse_board("twelve").unwrap().position().clone())
    );
}

fn check_contest_program(place: &Place) {
    for (position, distance) in CASES {
        let out = feed(&mut place.program(TWELVE, &[]), &five_lines(position)).exits(0).out;
        match distance.filter(|&distance| distance <= 70) {
            Some(distance) => {
                assert_solves(position, out.strip_prefix(&format!("{distance}\n")).unwrap(), distance)
            }
            None => assert_eq!(out, "-1\n"),
        }
    }
}

#[test]
fn the_contest_program_needs_no_table() {
    let place = Place::new();
    check_contest_program(&place);
    feed(&mut place.program(TWELVE, &[]), "0 12 1\n11 2\n10 9\n8 4\n7 6 5\n").exits(2).says("line 3");
    fs::write(place.0.path().join("twelve.in"), five_lines(CASES[1].0)).unwrap();
    feed(&mut place.program(TWELVE, &[]), "").exits(0);
    assert_eq!(fs::read_to_string(place.0.path().join("twelve.out")).unwrap(), "3\nDDR\n");
    assert!(place.tables().is_empty());
}

#[test]
fn the_whole_table_is_right() {
    let place = Place::new();
    place.run(&["generate", "twelve"]).exits(0);
    assert!(fs::metadata(place.0.path().join("tables/twelve.sldb")).unwrap().len() <= 3_113_510_400 / 8);
    let stats = &place.run(&["stats", "twelve", "--format", "json"]).exits(0).json()[0];
    assert!(
        stats["states"] == 3_113_510_400u64 && stats["diameter"] == 167 && stats["audit"]["agrees"] == true
    );
    assert!(stats["hardest"].as_array().unwrap().contains(&CASES[4].0.into()));
    for (position, distance) in CASES {
        let ran = place
            .feed(&["solve", "--format", "json"], &five_lines(position))
            .exits(i32::from(distance.is_none()));
        match distance {
            Some(distance) => assert_solves(position, ran.json()[0]["moves"].as_str().unwrap(), distance),
            None => assert_eq!(ran.json()[0]["solvable"], false),
        }
    }
    check_contest_program(&place);
}
