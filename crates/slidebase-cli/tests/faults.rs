//! Real faults while generating: kills, limits, a full disk and Ctrl-C.
#![cfg(all(target_os = "linux", feature = "generate"))]

mod common;

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Instant;

use common::*;

fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success()
    );
}

/// Runs a shell script in which `$0` is the program.
fn shell(place: &Place, script: &str) -> Ran {
    feed(&mut place.program("sh", &["-c", script, SLIDEBASE]), "")
}

#[test]
fn a_kill_at_any_stage_leaves_the_old_table_and_no_litter() {
    let (place, began) = (Place::new(), Instant::now());
    place.run(&["generate", "3x4"]).exits(0);
    let (whole, path) = (began.elapsed(), place.0.path().join("tables/3x4.sldb"));
    let (good, mut cut_short) = (fs::read(&path).unwrap(), 0);
    for stage in 0..12 {
        let child = place.program(SLIDEBASE, &["generate", "--force", "3x4"]).spawn().unwrap();
        std::thread::sleep(whole * stage / 11);
        signal(&child, ["KILL", "INT"][stage as usize % 2]);
        cut_short += usize::from(finish(child).code.is_none());
        assert!(fs::read(&path).unwrap() == good, "stage {stage}");
    }
    assert!(cut_short > 0);
    // This is what a kill leaves where a file cannot be written unnamed.
    fs::write(place.0.path().join("tables/2x6.sldb.part"), "half a table").unwrap();
    place.run(&["generate", "3x4"]).exits(0);
    assert_eq!(place.tables(), ["3x4.sldb"]);
}

#[test]
fn limits_on_file_size_and_memory_are_refused_with_both_numbers() {
    let place = Place::new();
    shell(&place, "ulimit -f 1000; $0 generate 3x4").exits(3).says("60.1 MB of disk, and the limit");
    shell(&place, "ulimit -v 400000; $0 generate twelve").exits(3).says("MB of memory, and");
    shell(&place, "ulimit -d 100000; $0 solve '0 12 1/11 # 2/10 9 3/8 # 4/7 6 5'")
        .exits(0)
        .says("MB of memory, and");
    assert!(place.tables().is_empty());
}

/// Runs a script with a disk of 70 MB for its tables.
fn on_small_disk(place: &Place, script: &str) -> Ran {
    let script = format!("mkdir -p tables && mount -t tmpfs -o size=70m none tables && {script}");
    feed(&mut place.program("unshare", &["-rm", "sh", "-c", &script, SLIDEBASE]), "")
}

#[test]
#[ignore = "it mounts a disk; `cargo xtask test` runs it where the system allows that"]
fn a_full_disk_is_an_error() {
    let place = Place::new();
    on_small_disk(&place, "$0 generate twelve").exits(3).says("of disk, and 73.4 MB is free");
    // The disk fills up after the check at the start. The notice that follows the check has to wait in a
    // full pipe until then, so the table cannot win the race.
    let fill = "(head -c 65536 /dev/zero; $0 distance '1 2 3/4 5 6/7 8 9/10 0 11' & echo $! > pid; wait $!; echo exit $?) 2>&1 \
        | (until grep -qs pipe_write /proc/$(cat pid)/task/*/wchan; do sleep 0.01; done 2> /dev/null; \
           head -c 60m /dev/zero > tables/filler; tr -d '\\0' >&2)";
    let ran = on_small_disk(&place, &format!("{fill}; ls -A tables"));
    assert_eq!(ran.says("building the missing table").says("without a table").says("exit 0").out, "filler\n");
}

/// Runs the program as someone who cannot write in the folder of tables.
fn with_read_only_folder(arguments: &[&str]) -> Ran {
    let place = Place::new();
    let (tables, program) = (place.0.path().join("tables"), place.0.path().join("slidebase"));
    fs::create_dir(&tables).unwrap();
    fs::set_permissions(&tables, fs::Permissions::from_mode(0o555)).unwrap();
    fs::set_permissions(place.0.path(), fs::Permissions::from_mode(0o755)).unwrap();
    shell(&place, "cp \"$0\" slidebase").exits(0);
    let mut command = place.program(program.to_str().unwrap(), arguments);
    // Nothing is read-only to root.
    if tables.metadata().unwrap().uid() == 0 {
        command.uid(65534);
    }
    feed(&mut command, "")
}

#[test]
fn a_read_only_folder_is_an_error_only_for_generate() {
    assert_eq!(with_read_only_folder(&["distance", HARDEST_3X3]).exits(0).out, "31\n");
    with_read_only_folder(&["generate", "3x3"]).exits(3).says("cannot write in tables");
}

#[test]
fn a_search_goes_on_without_the_tables_that_it_cannot_write() {
    let ran = with_read_only_folder(&["distance", "1 2 3/4 5 6/7 8 9/10 0 11"]).exits(0);
    assert_eq!(ran.says("without a table").says("cannot write in tables").out, "1\n");
}

#[test]
fn a_damaged_table_is_exit_code_3_and_its_advice_works() {
    let place = Place::new();
    place.run(&["generate", "3x3"]).exits(0);
    shell(&place, "truncate -s 9000 tables/3x3.sldb").exits(0);
    let ran = place.run(&["solve", HARDEST_3X3]).exits(3).says("cut short");
    shell(&place, &ran.err.split('`').nth(1).unwrap().replace("slidebase", "$0")).exits(0);
    place.run(&["verify", "3x3", "--prove"]).exits(0);
}

#[test]
fn ctrl_c_gives_the_best_solution_so_far() {
    let place = Place::new();
    let start = place.run(&["sample", "8x8", "--seed", "1"]).out;
    let mut child =
        place.program(SLIDEBASE, &["solve", "--optimal", "--format", "json", &start]).spawn().unwrap();
    let mut first_bound = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut first_bound).unwrap();
    assert!(first_bound.contains("no solution is shorter"), "{first_bound}");
    signal(&child, "INT");
    let answer = &finish(child).exits(0).json()[0];
    assert!(answer["optimal"] == false && answer["length"].as_u64() > answer["lower_bound"].as_u64());
}

#[test]
fn ctrl_c_in_a_batch_keeps_the_answer_in_hand_and_is_exit_code_130() {
    let place = Place::new();
    fs::write(
        place.0.path().join("two.txt"),
        place.run(&["sample", "8x8", "--count", "2", "--seed", "1"]).out,
    )
    .unwrap();
    let mut child =
        place.program(SLIDEBASE, &["solve", "--optimal", "--format", "json", "two.txt"]).spawn().unwrap();
    // A byte at a time, so that no later message is lost with this reader.
    BufReader::with_capacity(1, child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    signal(&child, "INT");
    assert_eq!(finish(child).exits(130).says("interrupted before line 2").json().len(), 1);
}

#[test]
fn searches_and_long_analyses_keep_within_the_address_space() {
    let place = Place::new();
    for board in ["6x6", "12x12"] {
        let script =
            format!("$0 sample {board} --seed 1 > start; ulimit -v 200000; $0 solve start --time-limit 2");
        assert!(shell(&place, &script).exits(0).out.contains("lower bound"));
    }
    shell(&place, "ulimit -d 100000; $0 solve '8 6 7/2 5 4/3 0 1'").exits(0);
    // Every second move is a mistake.
    fs::write(place.0.path().join("moves"), "LR".repeat(250_000)).unwrap();
    let script = "ulimit -d 40000; $0 analyse '1 2 3/4 5 6/7 8 0' - --format json < moves | tail -c 100000 | grep -c 499999";
    assert_eq!(shell(&place, script).exits(0).out, "1\n");
}
