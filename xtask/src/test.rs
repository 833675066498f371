//! Every test: those that need only Rust, and then those that need other programs.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Args;

use crate::checkout::{self, run};
use crate::{python, site};

#[derive(Debug, Args)]
pub struct Test {
    /// Fail if the browser tests, or any others, cannot run
    #[arg(long)]
    require_browser: bool,
}

impl Test {
    /// Runs the ignored tests that `selection` names, if the `probe` command works on this machine.
    fn test_if(&self, probe: &str, tests: &str, selection: &str) -> Result<()> {
        let words: Vec<&str> = probe.split(' ').collect();
        if !Command::new(words[0]).args(&words[1..]).output().is_ok_and(|output| output.status.success()) {
            return self.skip(tests, &format!("a system where `{probe}` works"));
        }
        run(checkout::cargo_test().args(selection.split(' ')).args(["--", "--ignored"]))
    }

    /// `slidebase-mpi` is a workspace of its own.
    fn test_mpi(&self) -> Result<()> {
        if ["mpirun", "mpicc"].into_iter().any(|program| which::which(program).is_err()) {
            return self.skip("The tests of slidebase-mpi", "mpirun, mpicc and libclang");
        }
        run(&mut checkout::cargo_in_mpi("test"))
    }

    pub fn run(&self) -> Result<()> {
        run(&mut checkout::cargo_test())?;
        let mount = "unshare -rm mount -t tmpfs none /tmp";
        self.test_if(mount, "The tests of a full disk", "--test faults --test scratch")?;
        self.test_if("strace true", "The tests of other file systems", "--test file_systems")?;
        self.test_if("valgrind --version", "The C tests under Valgrind", "--test programs valgrind")?;
        self.test_if("mcs --version", "The tests in C#", "--test programs c_sharp")?;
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
        let program = checkout::build(checkout::cargo_test().arg("--no-run"), "bin")?;
        let scratch = checkout::scratch()?;
        let site_folder = scratch.path().join("site");
        let run_npm = |words: &[&str]| {
            run(Command::new(&npm)
                .current_dir(checkout::root().join("crates").join("slidebase-web"))
                .args(words)
                .env("CHROMIUM", &chromium)
                // The package is prepared below, and its own script would compile this program again.
                .env("npm_config_ignore_scripts", "true")
                .env("SLIDEBASE_BIN", &program)
                .env("SLIDEBASE_SITE", &site_folder)
                .env("SLIDEBASE_TABLES", scratch.path().join("tables")))
        };
        run_npm(&["ci", "--no-audit", "--no-fund"])?;
        run_npm(&["run", "test:unit"])?;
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
        site::prepare_package()?;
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
