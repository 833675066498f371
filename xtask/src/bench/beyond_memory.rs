//! Searching on disk and over MPI, against one process in memory. Every table must have the same bytes.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use slidebase::Size;

use super::rig::{Rig, Usage, median, row, time};
use crate::checkout;

const TWELVE: [&str; 3] = ["generate", "twelve", "--force"];

pub fn run(rig: &Rig, with_2x7: bool) -> Result<()> {
    let with = |flags: &[&'static str]| [&TWELVE, flags].concat();
    let whole = median(3, || rig.usage(&with(&["--threads", "2"])), |usage| usage.seconds)?;
    let table = rig.folder.path().join("twelve.sldb");
    let bytes = fs::read(&table)?;
    let show = |job: &str, usage: Usage, whole: Usage, more: &str| -> Result<()> {
        ensure!(fs::read(&table)? == bytes, "{job} wrote other bytes");
        let remark = format!(
            "{:.2} times as long; peak {}{more}",
            usage.seconds / whole.seconds,
            Size(usage.peak_bytes)
        );
        row(job, time(usage.seconds), remark);
        Ok(())
    };
    show("twelve table, one process of two threads", whole, whole, "")?;
    show(
        "twelve table, on disk within 200 MB",
        rig.usage(&with(&["--threads", "2", "--memory", "200MB"]))?,
        whole,
        "",
    )?;

    if which::which("mpirun").is_ok() {
        checkout::run(checkout::cargo_in_mpi("build").arg("--release"))?;
        let program = checkout::root().join("target/mpi/release/slidebase-mpi");
        for processes in [2, 4, 8] {
            // Turn and turn about, since the time that fresh memory takes drifts.
            let pair = || {
                let whole = rig.usage(&with(&["--threads", "2"]))?;
                Ok((whole, over_mpi(rig, &program, processes, &with(&["--threads", "1"]))?))
            };
            let (whole, (usage, traffic)) =
                median(5, pair, |(whole, (usage, _))| usage.seconds / whole.seconds)?;
            // What MPI takes by itself.
            let (idle, _) =
                over_mpi(rig, &program, processes, &["generate", "2x2", "--force", "--threads", "1"])?;
            let share = (usage.peak_bytes - idle.peak_bytes) / whole.peak_bytes * processes as f64;
            let more =
                format!(", or {share:.2}/N of the whole and {} of MPI's; {traffic}", Size(idle.peak_bytes));
            show(&format!("twelve table, {processes} processes of one thread"), usage, whole, &more)?;
        }
    } else {
        row("twelve table over MPI", "", "SKIPPED: it needs mpirun");
    }

    if with_2x7 {
        let usage = rig.usage(&["generate", "2x7", "--count-only", "--memory", "1GB"])?;
        row(
            "2x7 counted, on disk within 1 GB",
            time(usage.seconds),
            format!("peak {}", Size(usage.peak_bytes)),
        );
    }
    Ok(())
}

/// The most that any process took, and what they said of their traffic.
fn over_mpi(rig: &Rig, program: &Path, processes: usize, arguments: &[&str]) -> Result<(Usage, String)> {
    let mut job = rig.command_of(Path::new("mpirun"));
    job.args(["-n", &processes.to_string()]).arg(std::env::current_exe()?).arg("measure").arg(program);
    let ended = job.args(arguments).output()?;
    let said = String::from_utf8_lossy(&ended.stderr).trim().to_owned();
    ensure!(ended.status.success(), "{job:?} failed: {said}");
    let mut most = Usage { seconds: 0.0, peak_bytes: 0.0 };
    for process in serde_json::Deserializer::from_slice(&ended.stdout).into_iter::<(f64, f64)>() {
        let (seconds, peak_bytes) = process?;
        most = Usage { seconds: most.seconds.max(seconds), peak_bytes: most.peak_bytes.max(peak_bytes) };
    }
    Ok((most, said))
}
