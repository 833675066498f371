//! Look-ups by a C program through the shared library, and the same ones in Rust, turn and turn about.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use slidebase::{Goal, Position};

use super::rig::{Rig, median, random_positions, row, time, timed};
use crate::checkout;

/// As in `look_ups.c`.
const POSITIONS: usize = 1_000_000;

pub fn run(rig: &Rig) -> Result<()> {
    if cfg!(windows) {
        println!("  SKIPPED: it needs a Unix C compiler");
        return Ok(());
    }
    let library = checkout::build(checkout::cargo().args(["build", "--release", "--lib"]), "cdylib")?;
    let program = rig.folder.path().join("look_ups");
    let mut cc = Command::new("cc");
    cc.current_dir(checkout::root()).args([
        "-O2",
        "-Icrates/slidebase-c/include",
        "xtask/src/bench/look_ups.c",
    ]);
    let folder = library.parent().context("the library has no folder")?;
    checkout::run(cc.arg(&library).arg(format!("-Wl,-rpath,{}", folder.display())).arg("-o").arg(&program))?;

    let solver = rig.tablebase().solver(Goal::parse_board("twelve")?);
    solver.prepare()?;
    let positions = random_positions(&solver, POSITIONS)?;
    // Each look-up gives a number, and both sides must come to the same sum.
    let compare = |job: &str, look_up: &dyn Fn(&Position) -> Result<u64>| -> Result<()> {
        let both = || {
            let (in_rust, sum) = timed(|| positions.iter().map(look_up).sum::<Result<u64>>())?;
            let printed = String::from_utf8(rig.command_of(&program).arg(job).output()?.stdout)?;
            let (in_c, its_sum) = printed.trim().split_once(' ').context("the C program failed")?;
            ensure!(its_sum == sum.to_string(), "{job}: C and Rust disagree");
            Ok((in_c.parse::<f64>()?, in_rust))
        };
        let (in_c, in_rust) = median(5, both, |(in_c, in_rust)| in_c / in_rust)?;
        let remark = format!("{:.2} times Rust's {}", in_c / in_rust, time(in_rust / POSITIONS as f64));
        row(format!("twelve: a {job} from C"), time(in_c / POSITIONS as f64), remark);
        Ok(())
    };
    compare("distance", &|position| Ok(solver.distance(position)?.map_or(0, |found| found.length.into())))?;
    compare("hint", &|position| Ok(solver.best_move(position)?.map_or(0, |step| step.letter().into())))
}
