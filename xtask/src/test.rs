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
    pub fn run(&self) -> Result<()> {
        run(checkout::cargo().args(["test", "--workspace", "--locked"]))?;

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
