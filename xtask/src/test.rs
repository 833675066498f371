//! Every test: Rust's, then the browser's.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Args;

use crate::checkout::{self, run};
use crate::{python, site};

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
            return self.skip("The tests of a full disk", "Linux, with `unshare -rm` allowed");
        }
        run(checkout::cargo().args([
            "test",
            "--workspace",
            "--locked",
            "--test",
            "faults",
            "--test",
            "scratch",
            "--",
            "--ignored",
        ]))
    }

    /// `slidebase-mpi` is a workspace of its own.
    fn test_mpi(&self) -> Result<()> {
        if ["mpirun", "mpicc"].into_iter().any(|program| which::which(program).is_err()) {
            return self.skip("The tests of slidebase-mpi", "mpirun, mpicc and libclang");
        }
        run(&mut checkout::cargo_in_mpi("test"))
    }

    pub fn run(&self) -> Result<()> {
        run(checkout::cargo().args(["test", "--workspace", "--locked"]))?;
        self.test_full_disk()?;
        self.test_mpi()?;
        match python::find() {
            Some(python) => python::test(&python)?,
            None => self.skip("The Python tests", "Python 3.10 or later, with venv")?,
        }
        self.test_page()
    }

    /// In each browser, against the server and then against the static site.
    fn test_page(&self) -> Result<()> {
        let chromium = find_program("CHROMIUM", &["chromium", "chromium-browser", "google-chrome"]);
        let (Some(chromium), Ok(npm)) = (chromium, which::which("npm")) else {
            return self.skip("The browser tests", "npm, and Chromium on PATH or in $CHROMIUM");
        };
        let firefox = find_program("FIREFOX", &["firefox", "firefox-esr"]);
        let program = checkout::build_slidebase("dev")?;
        let scratch = checkout::scratch()?;
        let site_folder = scratch.path().join("site");
        let run_npm = |words: &[&str]| {
            run(Command::new(&npm)
                .current_dir(checkout::root().join("crates").join("slidebase-web"))
                .args(words)
                .env("CHROMIUM", &chromium)
                .env("SLIDEBASE_BIN", &program)
                .env("SLIDEBASE_SITE", &site_folder)
                .env("SLIDEBASE_TABLES", scratch.path().join("tables")))
        };
        run_npm(&["ci", "--no-audit", "--no-fund"])?;
        run_npm(&["test"])?;
        match firefox {
            Some(_) => run_npm(&["run", "test:firefox"])?,
            None => self.skip("The tests in Firefox", "it on PATH or in $FIREFOX")?,
        }
        if !site::has_target() {
            let need = "`rustup target add wasm32-unknown-unknown`";
            return self.skip("The tests of the static site and the npm package", need);
        }
        site::write_site(&site_folder)?;
        run_npm(&["run", "test:site"])?;
        firefox.map_or(Ok(()), |_| run_npm(&["run", "test:firefox-site"]))
    }

    fn skip(&self, tests: &str, need: &str) -> Result<()> {
        ensure!(!self.require_browser, "{tests} cannot run: they need {need}");
        println!("{tests} were SKIPPED: they need {need}.");
        Ok(())
    }
}

fn find_program(variable: &str, names: &[&str]) -> Option<PathBuf> {
    let named = std::env::var_os(variable).filter(|path| !path.is_empty());
    named.map(PathBuf::from).or_else(|| names.iter().find_map(|name| which::which(name).ok()))
}
