//! Rows for programs: CSV, ids, times, data sets and grading.
#![cfg(feature = "generate")]

mod common;

use std::collections::HashSet;

use common::*;
use serde_json::json;

#[test]
fn csv_keeps_ids_as_text_and_errors_in_their_place() {
    let input = r#"{"id": "=1+1", "position": "1 2/0 3"}
{"id": "a,\"b\"", "position": "1 2/2 0"}
{"id": 7, "position": "2 1/3 0"}
"#;
    let out = Place::new().feed(&["distance", "--format", "csv"], input).exits(2).out;
    let rows: Vec<&str> = out.lines().collect();
    assert_eq!(
        rows[..2],
        ["id,position,solvable,length,optimal,reason,error,line", "'=1+1,1 2/0 3,true,1,true,,,"]
    );
    assert!(
        rows[2].starts_with(r#""a,""b""","","","","","","standard input, line 2"#) && rows[2].ends_with(",2"),
        "{out}"
    );
    assert!(rows[3].starts_with("7,2 1/3 0,false,,false,") && rows.len() == 4, "{out}");
}

#[test]
fn timing_adds_seconds_and_ids_reach_every_answer() {
    let place = Place::new();
    for command in ["solve", "distance", "moves", "bound"] {
        let input = r#"{"id": "first", "position": "1 2/0 3"}"#;
        let row = &place.feed(&[command, "--format", "json", "--timing"], input).exits(0).json()[0];
        assert!(row["id"] == "first" && row["seconds"].as_f64().unwrap() > 0.0, "{row}");
    }
}

#[test]
fn the_id_of_a_position_with_moves_reaches_its_answer() {
    let place = Place::new();
    for command in ["apply", "analyse", "shorten"] {
        let input = r#"{"id": "first", "position": "1 2/0 3"}"#;
        let row = &place.feed(&[command, "-", "R", "--format", "json"], input).exits(0).json()[0];
        assert_eq!(row["id"], "first", "{command}");
    }
}

#[test]
fn a_data_set_has_each_distance_and_no_position_twice() {
    let place = Place::new();
    let flags = [
        "sample",
        "3x3",
        "--distance",
        "2..40",
        "--count",
        "50",
        "--unique",
        "--seed",
        "1",
        "--format",
        "json",
    ];
    let ran = place.run(&flags).exits(0).says("distance 2 has only 4 positions, not 50").says("than 31");
    let rows = ran.json();
    assert_eq!(rows.iter().map(|row| row["position"].to_string()).collect::<HashSet<_>>().len(), rows.len());
    // OEIS A089473 begins 1, 2, 4, 8, 16, 20, 39, 62 and ends 221, 2.
    assert_eq!(rows.len(), 4 + 8 + 16 + 20 + 39 + 24 * 50 + 2);
    let measured = place.feed(&["distance", "--format", "json"], &ran.out).exits(0).json();
    assert_eq!(measured.len(), rows.len());
    assert!(rows.iter().zip(&measured).all(|(row, measured)| row["length"] == measured["length"]));
    assert_eq!(
        place.run(&["sample", "2x3", "--all"]).exits(0).out.lines().collect::<HashSet<_>>().len(),
        360
    );
}

#[test]
fn a_file_of_attempts_is_graded_row_by_row() {
    let place = Place::new();
    let attempts = "id,position,moves\na,1 2 3/4 0 5/7 8 6,LRRD\nb,1 2 3/4 0 5/7 8 6,UU\nc,1 2 3/4 0 5/7 8 6,U\n\
                    d,1 2 3/4 0 5/7 8 8,R\ne,1 2 3/4 5 6/7 8 0,\n";
    let rows = place.feed(&["analyse", "-", "--format", "json"], attempts).exits(2).json();
    let grades = rows
        .iter()
        .map(|row| ["id", "legal", "illegal_move", "solved", "shortest", "lost"].map(|name| &row[name]));
    let expected = json!([
        ["a", true, null, true, 2, 2],
        ["b", false, 2, false, 2, null],
        ["c", true, null, false, 2, 2],
        ["d", null, null, null, null, null],
        ["e", true, null, true, 0, 0]
    ]);
    assert_eq!(json!(grades.collect::<Vec<_>>()), expected);
    place.run(&["analyse", HARDEST_3X3]).exits(2).says("no moves");
}

#[test]
fn a_solution_inverted_from_the_goal_gives_its_scramble() {
    let place = Place::new();
    for notation in ["blank", "tile", "numbers"] {
        let solved = place.run(&["solve", "--notation", notation, HARDEST_3X3]).exits(0).out;
        let scramble = place.run(&["apply", "3x3", "--invert", "--notation", notation, &solved]).exits(0).out;
        assert_eq!(scramble.trim(), HARDEST_3X3);
    }
    place.run(&["apply", "3x3", "--invert", "LRRRD"]).exits(2).says("move 2");
}

#[test]
fn a_shortened_line_ends_where_the_given_one_does() {
    let place = Place::new();
    let row = &place.run(&["shorten", "6x6", "ULDRULDRULDRLLRU", "--format", "json"]).exits(0).json()[0];
    assert_eq!(json!([row["moves"], row["length"], row["saved"]]), json!(["LU", 2, 14]));
}

#[test]
fn verify_finds_the_pattern_tables_that_answer_for_14_cells() {
    let place = Place::new();
    place.run(&["verify", "2x7"]).exits(3).says("2x7.sldb is missing");
    place.run(&["generate", "2x7", "--patterns", "standard"]).exits(0);
    assert!(place.run(&["verify", "2x7"]).exits(0).out.contains("2x7-patterns.sldb: every checksum"));
}

#[test]
fn a_sample_is_csv_in_either_name_of_its_metric() {
    let place = Place::new();
    let sample = |metric| {
        place.run(&["sample", "2x2", "--distance", "max", "--format", "csv", "--metric", metric]).exits(0).out
    };
    assert_eq!(sample("stm"), "position,length\n0 3/2 1,6\n");
    assert_eq!(sample("mtm"), "position,length,metric\n0 3/2 1,6,slides\n");
}
