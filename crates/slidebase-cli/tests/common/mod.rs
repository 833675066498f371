//! Running the programs against a folder of their own.
#![allow(dead_code, reason = "each test program uses a part")]

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const SLIDEBASE: &str = env!("CARGO_BIN_EXE_slidebase");
pub const HARDEST_3X3: &str = "8 6 7/2 5 4/3 0 1";
/// Too little memory for the count of 3x4, so it goes to disk.
pub const SPILLED_COUNT: [&str; 7] =
    ["generate", "3x4", "--count-only", "--threads", "1", "--memory", "40MB"];

pub struct Place(pub TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Place {
    pub fn new() -> Place {
        Place(TempDir::new().unwrap())
    }

    pub fn program(&self, program: &str, arguments: &[&str]) -> Command {
        // A test that runs in an emulator must start the program in one too.
        let emulator = std::env::var("SLIDEBASE_EMULATOR").ok().filter(|_| program == SLIDEBASE);
        let mut command = Command::new(emulator.as_deref().unwrap_or(program));
        command.args(emulator.map(|_| program));
        command.args(arguments).current_dir(self.0.path()).env("SLIDEBASE_TABLES", "tables");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &[&str], input: &str) -> Ran {
        feed(&mut self.program(SLIDEBASE, arguments), input)
    }

    /// The names in the folder of tables.
    pub fn tables(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path().join("tables")).into_iter().flatten();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.retain(|name| name != ".lock");
        names.sort();
        names
    }
}

pub fn feed(command: &mut Command, input: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        finish(child)
    })
}

pub fn finish(child: std::process::Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    Ran {
        code: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "{self:?}");
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Ran {
        assert!(self.err.contains(words), "{words:?} is not in {self:?}");
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
