//! What the program does unless it is told otherwise, and that a flag takes effect or is refused.
#![cfg(feature = "generate")]

mod common;

use common::*;

const HARDEST_4X4: &str = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";

#[test]
fn what_is_printed_reads_back_as_the_same_question() {
    let place = Place::new();
    for goal in ["first", "rows", "A A B/B C C/D D 0"] {
        for format in ["text", "json", "csv"] {
            let sample =
                ["sample", "3x3", "--goal", goal, "--distance", "5", "--seed", "1", "--format", format];
            let printed = place.run(&sample).exits(0).out;
            assert_eq!(place.feed(&["distance"], &printed).exits(0).out, "5\n", "{printed}");
            if format != "text" {
                let solved = place.feed(&["solve", "--format", format], &printed).exits(0).out;
                assert_eq!(place.feed(&["distance"], &solved).exits(0).out, "5\n", "{solved}");
            }
        }
    }
}

#[test]
fn a_goal_that_comes_after_the_header_of_csv_goes_along_too() {
    let place = Place::new();
    let input = "{\"position\": \"1 2/0 3\"}\n{\"position\": \"1 2/0 3\", \"goal\": \"1 2/0 3\"}\n";
    let printed = place.feed(&["distance", "--format", "csv"], input).exits(0).out;
    assert_eq!(place.feed(&["distance"], &printed).exits(0).out, "1\n0\n");
}

#[test]
fn a_time_limit_holds_on_a_small_board_and_forbids_a_longer_build() {
    let place = Place::new();
    let ran = place.run(&["solve", HARDEST_4X4, "--time-limit", "0.05", "--format", "json"]).exits(0);
    assert!(ran.json()[0]["optimal"] == false && ran.err.is_empty(), "{ran:?}");
    assert!(place.tables().is_empty());
}

#[test]
fn a_flag_takes_effect_or_is_refused() {
    let place = Place::new();
    let row = |arguments: &[&str]| {
        place.run(&[arguments, &["--format", "json"]].concat()).exits(0).json().remove(0)
    };
    place
        .run(&["bound", HARDEST_3X3, "--patterns", "small", "--no-generate"])
        .exits(3)
        .says("--patterns small");
    assert!(row(&["bound", HARDEST_3X3, "--patterns", "small"])["patterns"].is_u64());
    assert_eq!(row(&["solve", HARDEST_3X3, "--patterns", "standard"])["method"], "patterns");
    for (arguments, cause) in [
        (&["solve", HARDEST_3X3, "--steps", "--format", "json"][..], "--steps"),
        (
            &["solve", HARDEST_3X3, "--method", "stages", "--patterns", "small"],
            "--method cannot be used with --patterns",
        ),
        (&["sample", "3x3", "--optimal"], "--optimal has no effect without --distance"),
        (&["stats", "3x3", "--scale", "log", "--format", "csv"], "--scale"),
        (&["tables", "--metric", "slides"], "--remove"),
    ] {
        place.run(arguments).exits(2).says(cause);
    }
}

#[test]
fn a_board_too_large_for_a_table_is_one_cause_with_one_code() {
    let place = Place::new();
    let [count, full] =
        ["--count-only", "--full"].map(|flag| place.run(&["generate", "3x6", flag]).exits(2).err);
    assert_eq!(count, full);
}

#[test]
fn the_cheapest_way_to_a_histogram_is_advised_and_every_count_is_kept() {
    let place = Place::new();
    place.run(&["stats", "2x7"]).exits(3).says("`slidebase generate 2x7 --count-only`");
    place.run(&["generate", "2x4", "--count-only"]).exits(0);
    assert_eq!(
        place.run(&["stats", "2x4", "--no-generate", "--format", "json"]).exits(0).json()[0]["diameter"],
        36
    );
}
