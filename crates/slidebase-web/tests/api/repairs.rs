//! Tables that are damaged, replaced or removed under a running server.

use std::fs;
use std::path::PathBuf;

use serde_json::json;
use slidebase::{Goal, Tablebase};
use slidebase_gen::Generator;

use crate::site::{HARDEST_EIGHT, Site};

fn path_of_3x3(site: &Site) -> PathBuf {
    site.tables.path().join("3x3.sldb")
}

/// Puts an altered copy in the table's place, by renaming as the generator does.
fn alter_3x3(site: &Site, alter: impl Fn(&mut [u8])) {
    let mut bytes = fs::read(path_of_3x3(site)).unwrap();
    alter(&mut bytes);
    let draft = site.tables.path().join("draft");
    fs::write(&draft, bytes).unwrap();
    fs::rename(draft, path_of_3x3(site)).unwrap();
}

fn site_with_damaged_body() -> Site {
    let site = Site::with_3x3();
    alter_3x3(&site, |bytes| bytes[8192..].iter_mut().step_by(512).for_each(|byte| *byte ^= 1));
    site
}

#[test]
fn damage_is_reported_before_any_question_meets_it_and_a_build_repairs_it() {
    let site = site_with_damaged_body();
    let table = site.answer("/api/table?board=3x3");
    assert_eq!((&table["state"], &table["damaged"]), (&json!("missing"), &json!(true)));
    assert!(table["problem"]["error"].as_str().unwrap().contains("checksum"), "{table}");
    assert_eq!(site.get("/api/stats?board=3x3").json["kind"], "bad_table");

    assert_eq!(site.build("3x3")["state"], "ready");
    assert_eq!(site.answer("/api/stats?board=3x3")["diameter"], 31);
}

#[test]
fn a_table_that_another_program_rebuilds_is_used_at_once() {
    let site = site_with_damaged_body();
    let question = format!("/api/solve?position={HARDEST_EIGHT}");
    assert_eq!(site.get(&question).status, 500);

    let file =
        Tablebase::new(site.tables.path()).solver(Goal::parse_board("3x3").unwrap()).file(None).unwrap();
    Generator::new().force(true).generate(&file).unwrap();
    assert_eq!(site.answer(&question)["length"], 31);
    assert_eq!(site.answer("/api/table?board=3x3")["state"], "ready");
}

#[test]
fn a_removed_table_is_let_go() {
    let site = Site::with_3x3();
    site.answer("/api/stats?board=3x3");
    // A file system may stamp the folder no finer than this.
    std::thread::sleep(std::time::Duration::from_millis(20));
    fs::remove_file(path_of_3x3(&site)).unwrap();
    assert_eq!(site.get("/api/stats?board=3x3&no_generate=true").json["code"], "missing_table");
}

#[test]
fn a_build_never_replaces_another_boards_table() {
    let site = Site::start();
    site.build("2x3");
    fs::rename(site.tables.path().join("2x3.sldb"), path_of_3x3(&site)).unwrap();
    let before = fs::read(path_of_3x3(&site)).unwrap();
    let table = site.build("3x3");
    assert_eq!((&table["state"], &table["damaged"]), (&json!("missing"), &json!(false)));
    assert_eq!(fs::read(path_of_3x3(&site)).unwrap(), before);
}
