//! Every test: Rust's, then the browser's.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Args;

use crate::checkout::{self, run};

#[derive(Debug, Args)]
pub struct Test {
    /// Fail if the browser tests cannot run
    #[arg(long)]
    require_browser: bool,
}

impl Test {
    /// The test of a full disk mounts a small one, which not every system lets a user do.
    fn test_full_disk(&self) -> Result<()> {
        let mounted = Command::new("unshare").args(["-rm", "mount", "-t", "tmpfs", "none", "/tmp"]).output();
        if !mounted.is_ok_and(|output| output.status.success()) {
            ensure!(!self.require_browser, "the test of a full disk needs `unshare -rm` to work");
            println!("The test of a full disk was SKIPPED: it needs Linux, with `unshare -rm` allowed.");
            return Ok(());
        }
        run(checkout::cargo().args([
            "test",
            "--workspace",
            "--locked",
            "--test",
            "faults",
            "--",
            "--ignored",
        ]))
    }

    pub fn run(&self) -> Result<()> {
        run(checkout::cargo().args(["test", "--workspace", "--locked"]))?;
        self.test_full_disk()?;

        let on_path = || {
            ["chromium", "chromium-browser", "google-chrome"]
                .into_iter()
                .find_map(|name| which::which(name).ok())
        };
        let chromium = std::env::var_os("CHROMIUM").map(PathBuf::from).or_else(on_path);
        let (Some(chromium), Ok(npm)) = (chromium, which::which("npm")) else {
            ensure!(!self.require_browser, "the browser tests need Chromium and npm");
            println!("The browser tests were SKIPPED: they need npm, and Chromium on PATH or in $CHROMIUM.");
            return Ok(());
        };
        let (web, tables) = (checkout::root().join("crates").join("slidebase-web"), checkout::scratch()?);
        run(Command::new(&npm).current_dir(&web).args(["ci", "--no-audit", "--no-fund"]))?;
        run(Command::new(&npm)
            .current_dir(&web)
            .arg("test")
            .env("CHROMIUM", chromium)
            .env("SLIDEBASE_BIN", checkout::build_slidebase("dev")?)
            .env("SLIDEBASE_TABLES", tables.path()))
    }
}
