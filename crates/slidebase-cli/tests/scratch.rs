//! `generate` past its memory: on disk, killed, and out of room.
#![cfg(feature = "generate")]

mod common;

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use common::*;

/// Too little for the search of 3x4's table, so it goes to disk.
const SPILLED: [&str; 8] = ["generate", "3x4", "--threads", "1", "--memory", "60MB", "--scratch", "scratch"];

/// The latest sweep that has a file in the scratch folder.
fn sweep(place: &Place) -> Option<usize> {
    let entries = fs::read_dir(place.0.path().join("scratch/3x4.scratch")).ok()?.flatten();
    let sweep_of = |name: &str| name.split_once("-sweep")?.1.split_once('-')?.0.parse().ok();
    entries.filter_map(|entry| sweep_of(entry.file_name().to_str()?)).max()
}

#[test]
fn killed_again_and_again_it_goes_on_and_writes_the_same_bytes() {
    let place = Place::new();
    for kill_at in [3, 14, 25, 26, 33, 40, 47] {
        let mut child = place.program(SLIDEBASE, &SPILLED).spawn().unwrap();
        while sweep(&place) < Some(kill_at) {
            assert!(child.try_wait().unwrap().is_none(), "it ended before sweep {kill_at}");
            sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        assert_ne!(finish(child).code, Some(0));
        assert!(place.tables().is_empty());
    }
    let ran = place.run(&SPILLED).exits(0).says("going on from a checkpoint at level ");
    let level: usize = ran.err.split("at level ").nth(1).unwrap()[..2].parse().unwrap();
    assert!(level >= 45, "{ran:?}");
    assert_eq!(fs::read_dir(place.0.path().join("scratch")).unwrap().count(), 0);

    place.run(&["generate", "3x4", "--tables", "in-memory"]).exits(0);
    let bytes = |folder: &str| fs::read(place.0.path().join(folder).join("3x4.sldb")).unwrap();
    assert!(bytes("tables") == bytes("in-memory"));
}

#[test]
fn a_count_within_a_limit_is_kept_for_stats() {
    let place = Place::new();
    let counted =
        place.run(&["generate", "2x5", "--count-only", "--memory", "1GB", "--format", "json"]).exits(0);
    assert_eq!(place.tables(), ["2x5-count.sldb"]);
    let shown = place.run(&["stats", "2x5", "--no-generate", "--format", "json"]).exits(0);
    assert_eq!(shown.json()[0]["histogram"], counted.json()[0]["histogram"]);
    assert_eq!(shown.json()[0]["states"], 1_814_400);
}

#[test]
fn a_dry_run_gives_the_figures_and_refuses_what_the_real_run_would() {
    let place = Place::new();
    for dry_run in [&["--dry-run"][..], &[]] {
        let flags = [&["generate", "4x4", "--full", "--memory", "20MB"], dry_run].concat();
        place.run(&flags).exits(3).says("of memory, and 20.0 MB is allowed");
    }
    let model =
        ["generate", "4x4", "--full", "--dry-run", "--memory", "4GB", "--processes", "8", "--format", "json"];
    let cost = &place.run(&model).exits(0).json()[0];
    let figure = |name: &str| cost[name].as_f64().unwrap();
    assert!(figure("memory") <= 4e9 && figure("scratch") > 700e9 / 8.0 && figure("disk") > 2e12, "{cost}");
    place.run(&["generate", "3x3", "--memory", "800"]).exits(2).says("with its unit");
    assert!(place.tables().is_empty());
}

#[test]
#[ignore = "it mounts a disk; `cargo xtask test` runs it where the system allows that"]
fn scratch_that_fills_its_disk_is_an_error_and_the_run_goes_on_later() {
    let place = Place::new();
    let generate = format!("$0 {}", SPILLED.join(" "));
    // The notice follows the check for room, and then the disk shrinks.
    let shrink = "(read notice; mount -o remount,size=40m scratch; cat >&2)";
    let script = format!(
        "mkdir scratch && mount -t tmpfs -o size=300m none scratch && {generate} 2>&1 | {shrink}; \
         mount -o remount,size=300m scratch && {generate} && $0 verify 3x4"
    );
    let ran = feed(&mut place.program("unshare", &["-rm", "sh", "-c", &script, SLIDEBASE]), "");
    ran.exits(0).says("No space left on device").says("going on from a checkpoint");
}
