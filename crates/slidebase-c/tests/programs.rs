//! Programs in C and C#, built against the library and run.
#![cfg(unix)]

#[path = "../../slidebase/tests/agreement/questions.rs"]
mod questions;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;

/// A solution, a key that means nothing, and then hints to the end.
const KEYS: &str = "s x hhhhhhhhhhhh";

fn own(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
}

/// The folder of the libraries. `cargo test` builds none for C, so this does. It chooses the packages that
/// `cargo xtask test` does, and so finds everything else compiled.
fn libraries() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--workspace", "--exclude=slidebase-wasm", "--lib", "--test=programs"]);
        cargo.args((!cfg!(debug_assertions)).then_some("--release"));
        assert!(cargo.status().unwrap().success());
        std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned()
    });
    &FOLDER
}

#[track_caller]
fn run(command: &mut Command, input: &str) -> String {
    command.env("LD_LIBRARY_PATH", libraries()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let ran = child.wait_with_output().unwrap();
    assert!(ran.status.success(), "{command:?}: {ran:?}");
    String::from_utf8(ran.stdout).unwrap()
}

fn compile(folder: &TempDir, source: &str, is_static: bool) -> PathBuf {
    let program = folder.path().join("program");
    let mut cc = Command::new("cc");
    cc.args(["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-pthread", "-I"]).arg(own("include"));
    cc.arg(own(source)).arg("-o").arg(&program);
    if !is_static {
        cc.arg("-L").arg(libraries()).arg("-lslidebase").arg(format!("-Wl,-rpath,{}", libraries().display()));
    } else if cfg!(target_os = "macos") {
        cc.arg(libraries().join("libslidebase.a")).args([
            "-framework",
            "CoreFoundation",
            "-framework",
            "IOKit",
        ]);
    } else {
        cc.arg(libraries().join("libslidebase.a")).args(["-lm", "-ldl"]);
    }
    run(&mut cc, "");
    program
}

fn play_in_c(is_static: bool) -> String {
    run(&mut Command::new(compile(&TempDir::new().unwrap(), "examples/game.c", is_static)), KEYS)
}

#[test]
fn hints_finish_the_game_with_either_library() {
    let shown = play_in_c(false);
    let left = shown.lines().filter_map(|line| line.strip_suffix(" to go")?.parse::<u32>().ok());
    assert!(left.eq([12, 12].into_iter().chain((0..=12).rev())), "{shown}");
    assert!(
        shown.contains("give U, D, L or R") && shown.ends_with("1 2 3\n4 5 6\n7 8 .\n0 to go\n"),
        "{shown}"
    );
    assert_eq!(play_in_c(true), shown);
}

#[test]
#[ignore = "it needs Mono; `cargo xtask test` runs it where that is installed"]
fn the_game_in_c_sharp_plays_the_same() {
    let folder = TempDir::new().unwrap();
    let program = folder.path().join("Game.exe");
    let output = format!("-out:{}", program.display());
    run(Command::new("mcs").args(["-warnaserror", &output]).arg(own("examples/Game.cs")), "");
    assert_eq!(run(Command::new("mono").arg(program), KEYS), play_in_c(false));
}

#[test]
fn every_call_answers_or_refuses() {
    let folder = TempDir::new().unwrap();
    let mut calls = Command::new(compile(&folder, "tests/calls.c", false));
    assert_eq!(run(calls.arg(questions::table()), ""), "passed\n");
}

#[test]
#[ignore = "it needs Valgrind; `cargo xtask test` runs it where that is installed"]
fn valgrind_finds_no_fault_and_no_leak() {
    let folder = TempDir::new().unwrap();
    let mut valgrind = Command::new("valgrind");
    // Threads that are still ending when the program does show as "possibly lost".
    valgrind.args([
        "--quiet",
        "--error-exitcode=1",
        "--leak-check=full",
        "--show-leak-kinds=definite,indirect",
    ]);
    valgrind.arg("--errors-for-leak-kinds=definite,indirect").arg(compile(&folder, "tests/calls.c", false));
    assert_eq!(run(valgrind.arg(questions::table()), ""), "passed\n");
}

#[test]
fn c_agrees_with_the_other_front_ends() {
    let folder = TempDir::new().unwrap();
    let program = compile(&folder, "tests/ask.c", false);
    questions::check(|question, tables| {
        let mut options = question.options.clone();
        let mut ask = Command::new(&program);
        ask.env("SLIDEBASE_TABLES", tables).arg(&question.command);
        ask.args(
            ["board", "position", "distance", "seed"].map(|name| options.remove(name).unwrap_or_default()),
        );
        serde_json::from_str(&run(ask.args(options.iter().flat_map(|(name, value)| [name, value])), ""))
            .unwrap()
    });
}
