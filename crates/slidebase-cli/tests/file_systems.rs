//! File systems that this machine does not have: `strace` makes the program's calls fail as theirs do.
#![cfg(all(target_os = "linux", feature = "generate"))]

mod common;

use std::fs;

use common::*;

/// Runs the program with `fault` injected into `calls`, which it must then make.
fn with_fault(place: &Place, calls: &str, fault: &str, arguments: &[&str]) -> Ran {
    let (trace, inject) = (format!("--trace={calls}"), format!("--inject={calls}:{fault}"));
    let mut strace = place.program("strace", &["-f", "-o", "trace", &trace, &inject, SLIDEBASE]);
    let ran = feed(strace.args(arguments), "");
    let trace = fs::read_to_string(place.0.path().join("trace")).unwrap();
    assert!(trace.contains("(INJECTED)") || trace.contains("killed by"), "no fault in {calls}: {ran:?}");
    ran
}

#[test]
#[ignore = "it needs strace; `cargo xtask test` runs it where that works"]
fn a_file_system_without_locks_or_syncs_builds_tables() {
    for (calls, error) in [
        ("flock", "ENOLCK"),
        ("flock", "ENOSYS"),
        ("fdatasync", "EOPNOTSUPP"),
        ("fdatasync,fsync", "EOPNOTSUPP"),
        ("fdatasync,fsync", "EINVAL"),
    ] {
        let place = Place::new();
        with_fault(&place, calls, &format!("error={error}"), &["generate", "3x3"]).exits(0);
        assert_eq!(place.tables(), ["3x3.sldb"]);
        place.run(&["verify", "3x3"]).exits(0);
    }
}

#[test]
#[ignore = "it needs strace; `cargo xtask test` runs it where that works"]
fn a_sync_that_fails_to_write_leaves_no_table() {
    let place = Place::new();
    with_fault(&place, "fdatasync", "error=EIO", &["generate", "3x3"]).exits(3).says("Input/output error");
    assert!(place.tables().is_empty());
}

#[test]
#[ignore = "it needs strace; `cargo xtask test` runs it where that works"]
fn scratch_goes_on_after_transfers_that_are_interrupted_or_refused() {
    // Every second transfer is interrupted; or each thread's first is refused.
    for fault in ["error=EINTR:when=1+2", "error=EINVAL:when=1"] {
        let ran = with_fault(&Place::new(), "readv,writev", fault, &SPILLED_COUNT).exits(0);
        assert!(ran.says("read and wrote").out.contains("agrees with the audited histogram"));
    }
}

#[test]
#[ignore = "it needs strace; `cargo xtask test` runs it where that works"]
fn a_kill_just_after_the_table_appears_leaves_scratch_only_until_the_next_build() {
    let place = Place::new();
    // A short search syncs nothing but its table, and then the table's folder.
    assert_eq!(with_fault(&place, "fsync", "signal=KILL", &SPILLED_COUNT).code, None);
    assert_eq!(place.tables(), ["3x4-count.scratch", "3x4-count.sldb"]);
    place.run(&["generate", "2x2"]).exits(0);
    assert_eq!(place.tables(), ["2x2.sldb", "3x4-count.sldb"]);
}

#[test]
fn a_folder_in_memory_is_known_by_a_relative_path_too() {
    let memory_needed = |root: &str| {
        let place = Place(tempfile::TempDir::new_in(root).unwrap());
        let cost = place.run(&["generate", "3x4", "--threads", "1", "--dry-run", "--format", "json"]).json();
        ["memory", "disk"].map(|figure| cost[0][figure].as_f64().unwrap())
    };
    let [on_disk, table] = memory_needed(env!("CARGO_TARGET_TMPDIR"));
    assert!((memory_needed("/dev/shm")[0] - on_disk - table).abs() < 2.0);
}
