//! The Python package's tests, on its wheel installed in a new environment.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::checkout::{self, run};

/// A Python that is new enough, and can make environments.
pub fn find() -> Option<PathBuf> {
    let is_fit = |python: &PathBuf| {
        let asked = Command::new(python)
            .args(["-c", "import sys, ensurepip; assert sys.version_info >= (3, 10)"])
            .output();
        asked.is_ok_and(|output| output.status.success())
    };
    ["python3", "python"].into_iter().filter_map(|name| which::which(name).ok()).find(is_fit)
}

/// The environment stays in `target/python`, where `.ci/run` finds the linters.
pub fn test(python: &Path) -> Result<()> {
    let package = checkout::root().join("crates").join("slidebase-python");
    let target = checkout::root().join("target");
    let environment = target.join("python");
    run(Command::new(python).args(["-m", "venv", "--clear"]).arg(&environment))?;
    let module = |words: &[&str]| {
        let python = environment.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
        run(Command::new(python).current_dir(&package).env("CARGO_TARGET_DIR", &target).arg("-m").args(words))
    };
    module(&["pip", "install", "--quiet", "--config-settings=build-args=--locked --profile=dev", ".[test]"])?;
    module(&["pytest", "--quiet", "-p", "no:cacheprovider"])
}
