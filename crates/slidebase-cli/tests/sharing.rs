//! Several processes in one folder of tables, on any system.
#![cfg(feature = "generate")]

mod common;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use common::*;

#[test]
fn eight_queries_at_once_build_the_table_once() {
    let place = Place::new();
    let start = || place.program(SLIDEBASE, &["distance", "1 2 3/4 5 6/7 8 9/10 0 11"]).spawn().unwrap();
    let children: Vec<Child> = (0..8).map(|_| start()).collect();
    let all: Vec<Ran> = children.into_iter().map(|child| finish(child).exits(0)).collect();
    assert!(all.iter().all(|ran| ran.out == "1\n"));
    assert_eq!(all.iter().filter(|ran| ran.err.contains("building the missing table")).count(), 1);
    assert_eq!(place.tables(), ["3x4.sldb"]);
}

#[test]
fn a_reader_goes_on_while_its_table_is_replaced() {
    let place = Place::new();
    place.run(&["generate", "2x5"]).exits(0);
    let cases = place.run(&["sample", "2x5", "--count", "900", "--seed", "1", "--format", "json"]).json();
    let mut reader = place.program(SLIDEBASE, &["distance"]).spawn().unwrap();
    let mut answers = BufReader::new(reader.stdout.take().unwrap()).lines();
    for cases in cases.chunks(300) {
        // The new table has another layout, so reading it by the old one's would go wrong.
        let rebuild =
            place.program(SLIDEBASE, &["generate", "--force", "--every-cell", "2x5"]).spawn().unwrap();
        for case in cases {
            writeln!(reader.stdin.as_ref().unwrap(), "{}", case["position"].as_str().unwrap()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), case["length"].to_string());
        }
        finish(rebuild).exits(0);
    }
    finish(reader).exits(0);
}

#[test]
fn a_reader_goes_on_after_its_table_is_removed() {
    let place = Place::new();
    let mut reader = place.program(SLIDEBASE, &["distance"]).spawn().unwrap();
    let mut answers = BufReader::new(reader.stdout.take().unwrap()).lines();
    let mut ask = || {
        writeln!(reader.stdin.as_ref().unwrap(), "{HARDEST_3X3}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "31");
    };
    ask();
    place.run(&["tables", "--remove", "3x3"]).exits(0);
    assert!(place.run(&["tables"]).out.starts_with("no tables"));
    ask();
    finish(reader).exits(0);
    place.run(&["generate", "2x2"]).exits(0);
    assert_eq!(place.tables(), ["2x2.sldb"]);
}

#[test]
fn a_run_that_waits_for_the_scratch_of_another_goes_on_when_that_ends() {
    let place = Place::new();
    let scratch = place.0.path().join("tables/3x4-count.scratch");
    // The other run is this test, so that it ends just when the program has begun to wait.
    fs::create_dir_all(&scratch).unwrap();
    let lock = fs::File::create(scratch.join(".lock")).unwrap();
    lock.lock().unwrap();
    let mut waiter = place.program(SLIDEBASE, &SPILLED_COUNT).spawn().unwrap();
    let mut notices = BufReader::new(waiter.stderr.take().unwrap()).lines();
    assert!(notices.by_ref().any(|notice| notice.unwrap().contains("waiting")));
    fs::remove_file(scratch.join(".lock")).unwrap();
    // Windows may keep the file, and so its folder, for as long as it is open.
    assert!(fs::remove_dir(&scratch).is_ok() || cfg!(windows));
    drop(lock);
    let rest: Vec<String> = notices.map(Result::unwrap).collect();
    assert!(finish(waiter).code == Some(0), "{rest:?}");
    assert_eq!(place.tables(), ["3x4-count.sldb"]);
}

#[test]
fn runs_of_one_count_at_once_all_finish() {
    let place = Place::new();
    for run in [(); 2].map(|()| place.program(SLIDEBASE, &SPILLED_COUNT).spawn().unwrap()) {
        assert!(finish(run).exits(0).out.contains("agrees with the audited histogram"));
    }
    assert_eq!(place.tables(), ["3x4-count.sldb"]);
}
