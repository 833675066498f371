//! The README's commands, run in an empty folder; and the width of the help.

mod common;

use common::*;

#[cfg(target_os = "linux")]
#[test]
fn every_job_of_the_readme_runs() {
    let place = Place::new();
    let blocks = include_str!("../../../README.md").split("```sh").skip(1);
    let scripts: Vec<&str> = blocks.filter_map(|block| block.split("```").next()).collect();
    assert_eq!(scripts.len(), 6);
    for command in scripts.iter().flat_map(|script| script.trim().lines()) {
        let script = command.replacen("slidebase", "\"$0\"", 1);
        let out = feed(&mut place.program("sh", &["-c", &script, SLIDEBASE]), "").exits(0).out;
        assert!(command.contains('>') || !out.is_empty(), "{command}");
    }
    let grades = std::fs::read_to_string(place.0.path().join("grades.csv")).unwrap();
    assert_eq!(grades.lines().filter(|row| row.contains(",0,0,solved,")).count(), 40, "{grades}");
}

#[test]
fn every_help_page_fits_80_columns() {
    let place = Place::new();
    let help = |arguments: &[&str]| {
        feed(place.program(SLIDEBASE, arguments).env("COLUMNS", "1000"), "").exits(0).out
    };
    let first = help(&["--help"]);
    let listed = first.lines().skip_while(|line| *line != "Commands:").take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"draw"), "{first}");
    for page in commands
        .iter()
        .filter(|name| !name.is_empty())
        .map(|name| help(&["help", name]))
        .chain([first.clone()])
    {
        // Descriptions wrap to the terminal. An example that wrapped could not be copied.
        let examples = page.lines().skip_while(|line| !line.starts_with("Example"));
        examples.for_each(|line| assert!(line.chars().count() <= 80, "{line}"));
    }
}
