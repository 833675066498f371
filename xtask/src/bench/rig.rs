//! What the benchmarks share: the program, a folder of tables, and ways to time and to print.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use slidebase::{Difficulty, Position, Solver, Tablebase};
use slidebase_gen::Generator;
use wait4::{ResUse, Wait4};

use crate::checkout;

pub struct Rig {
    program: PathBuf,
    pub folder: tempfile::TempDir,
}

/// What one run of the program took.
#[derive(Clone, Copy)]
pub struct Usage {
    pub seconds: f64,
    pub peak_bytes: f64,
}

impl Rig {
    pub fn new() -> Result<Rig> {
        Ok(Rig { program: checkout::build_slidebase()?, folder: checkout::scratch()? })
    }

    pub fn tablebase(&self) -> Tablebase {
        Tablebase::new(self.folder.path()).with_builder(Generator::new())
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.command_of(&self.program);
        command.args(arguments).stdout(Stdio::null());
        command
    }

    /// The seconds that one run of the program takes.
    pub fn run(&self, arguments: &[&str]) -> Result<f64> {
        run_seconds(&mut self.command(arguments))
    }

    /// On Linux a child's peak of memory starts at its parent's size, so a fresh, small xtask is the parent.
    pub fn usage(&self, arguments: &[&str]) -> Result<Usage> {
        let mut parent = self.command_of(&std::env::current_exe()?);
        parent.arg("measure").arg(&self.program).args(arguments);
        let ended = parent.stderr(Stdio::inherit()).output()?;
        ensure!(ended.status.success(), "could not measure {arguments:?}");
        let (seconds, peak_bytes) = serde_json::from_slice(&ended.stdout)?;
        Ok(Usage { seconds, peak_bytes })
    }

    /// Any program, with this rig's tables.
    pub fn command_of(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env("SLIDEBASE_TABLES", self.folder.path());
        command
    }

    /// The median of `runs` builds of a table, and its size.
    pub fn generate(&self, board: &str, runs: usize) -> Result<(Usage, f64)> {
        let file = self.tablebase().solver(&slidebase::Goal::parse_board(board)?).file(None)?;
        let build = || {
            if file.exists() {
                std::fs::remove_file(file.path())?;
            }
            self.usage(&["generate", board])
        };
        Ok((median(runs, build, |usage| usage.seconds)?, file.path().metadata()?.len() as f64))
    }

    /// The median time of a whole `slidebase solve` process, over `positions`.
    pub fn process_seconds(&self, positions: &[Position]) -> Result<f64> {
        let mut positions = positions.iter().map(ToString::to_string);
        let runs = positions.len();
        median(runs, || self.run(&["solve", &positions.next().unwrap_or_default()]), |&seconds| seconds)
    }
}

/// Runs a program, and prints what it took for [`Rig::usage`] to read.
pub fn measure(program: &Path, arguments: &[String]) -> Result<()> {
    let (seconds, ended) = timed(|| finish(Command::new(program).args(arguments).stdout(Stdio::null())))?;
    println!("[{seconds}, {}]", ended.rusage.maxrss);
    Ok(())
}

pub fn run_seconds(command: &mut Command) -> Result<f64> {
    Ok(timed(|| finish(command))?.0)
}

fn finish(command: &mut Command) -> Result<ResUse> {
    let ended = command.spawn()?.wait4()?;
    ensure!(ended.status.success(), "{command:?} failed: {}", ended.status);
    Ok(ended)
}

pub fn timed<T>(job: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let began = Instant::now();
    job().map(|result| (began.elapsed().as_secs_f64(), result))
}

pub fn median<T>(runs: usize, job: impl FnMut() -> Result<T>, key: impl Fn(&T) -> f64) -> Result<T> {
    let mut results = std::iter::repeat_with(job).take(runs).collect::<Result<Vec<T>>>()?;
    results.sort_by(|a, b| key(a).total_cmp(&key(b)));
    Ok(results.swap_remove(runs / 2))
}

/// The median time of `runs` runs, and that run's result.
pub fn median_time<T>(runs: usize, mut job: impl FnMut() -> Result<T>) -> Result<(f64, T)> {
    median(runs, || timed(&mut job), |&(seconds, _)| seconds)
}

pub fn random_positions(solver: &Solver, count: usize) -> Result<Vec<Position>> {
    Ok(solver.sample(Difficulty::Any, 1)?.take(count).collect::<Result<_, _>>()?)
}

/// Seconds, in the unit that suits them.
pub fn time(seconds: f64) -> String {
    let digits = |amount: f64| usize::from(amount < 100.0) + usize::from(amount < 10.0);
    let in_unit = seconds * 1000f64.powf((-seconds.log10() / 3.0).ceil().clamp(0.0, 3.0));
    format!("{:.*?}", digits(in_unit), Duration::from_secs_f64(seconds))
}

pub fn row(job: impl Display, figure: impl Display, remark: impl Display) {
    println!("{}", format!("  {:<52} {:>10}   {remark}", job.to_string(), figure.to_string()).trim_end());
}
