//! Where things are in the checkout, and how its programs are built and run.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the checkout")
}

/// `$SLIDEBASE_TABLES`, else the checkout's `data/tables`.
pub fn tables() -> PathBuf {
    let chosen = env::var_os("SLIDEBASE_TABLES").filter(|folder| !folder.is_empty());
    chosen.map_or_else(|| root().join("data").join("tables"), PathBuf::from)
}

/// A folder that is removed afterwards, on the checkout's disk: the usual one may be in memory.
pub fn scratch() -> Result<tempfile::TempDir> {
    let target = root().join("target");
    std::fs::create_dir_all(&target)?;
    Ok(tempfile::tempdir_in(target)?)
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // What `cargo run` tells this program of itself would make some build scripts run again.
    for (name, _) in env::vars_os().filter(|(name, _)| {
        ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|own| name.to_string_lossy().starts_with(own))
    }) {
        cargo.env_remove(name);
    }
    cargo.current_dir(root());
    cargo
}

/// Every test run chooses the same packages, since any other choice has other features and is compiled anew.
/// The WebAssembly module's tests are the browser's.
pub fn cargo_test() -> Command {
    let mut cargo = cargo();
    cargo.args(["test", "--locked", "--workspace", "--exclude", "slidebase-wasm"]);
    cargo
}

/// A cargo command for `slidebase-mpi`, which builds into `target/mpi`.
pub fn cargo_in_mpi(command: &str) -> Command {
    let mut cargo = cargo();
    cargo.args([command, "--manifest-path", "crates/slidebase-mpi/Cargo.toml", "--target-dir", "target/mpi"]);
    cargo
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {:?}", command.get_program()))?;
    ensure!(status.success(), "{command:?} failed: {status}");
    Ok(())
}

/// Builds the optimised `slidebase` program, and returns its path.
pub fn build_slidebase() -> Result<PathBuf> {
    build(cargo().args(["build", "--release", "--bin", "slidebase"]), "bin")
}

/// Runs a cargo command, and returns the path of the `slidebase` that it built: a `bin`, or a `cdylib`.
pub fn build(cargo: &mut Command, kind: &str) -> Result<PathBuf> {
    let built =
        cargo.args(["--message-format", "json-render-diagnostics"]).stderr(Stdio::inherit()).output()?;
    ensure!(built.status.success(), "slidebase did not build");
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
    let found = messages.flatten().find(|message| {
        let target = &message["target"];
        target["name"] == "slidebase" && target["kind"][0] == kind && message["profile"]["test"] == false
    });
    found
        .and_then(|message| message["filenames"][0].as_str().map(PathBuf::from))
        .context("cargo named no file")
}
