//! This build against another, turn and turn about. The other needs no flag that the first release lacked.

use std::fs;
use std::path::Path;

use anyhow::Result;
use slidebase::internal::Size;
use slidebase::{Goal, Metric, Position};

use super::instances::Set;
use super::rig::{Rig, median, random_positions, row, time};

/// So many solutions make a process's start, and its first reading of the tables, count for little.
const EASY_SOLUTIONS: usize = 2000;
/// A 15-puzzle this far from the goal takes a hundred times as long as most.
const HARD_DISTANCE: u32 = 70;

pub struct Contest<'a> {
    pub rig: &'a Rig,
    pub other: &'a Path,
    pub with_2x7: bool,
    pub with_large: bool,
}

impl Contest<'_> {
    pub fn run(&self, sets: &[Set], prove: &[usize]) -> Result<()> {
        for board in ["3x4", "twelve", "4x4", "5x5"] {
            self.compare(&format!("generate {board}"), 5, &["generate", board, "--force"], &[])?;
        }
        if self.with_2x7 {
            self.compare("2x7 counted", 3, &["generate", "2x7", "--count-only"], &[])?;
        }
        let twelve = self.rig.tablebase().solver(&Goal::parse_board("twelve")?);
        let million = self.file_of(random_positions(&twelve, 1_000_000)?.iter())?;
        self.compare("twelve: a million through `solve`", 5, &["solve", &million], &[])?;

        for set in sets.iter().filter(|set| set.metric == Metric::Tiles && set.target.is_ordinary()) {
            let is_hard = set.known.iter().all(|known| known.is_some_and(|known| known >= HARD_DISTANCE));
            match set.target.board().to_string().as_str() {
                "4x4" if is_hard => self.prove(set, 3)?,
                "4x4" => self.repeat(set)?,
                "5x5" if !prove.is_empty() => self.prove(&set.pick(prove)?, 1)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn repeat(&self, set: &Set) -> Result<()> {
        let file = self.file_of(set.positions.iter().cycle().take(EASY_SOLUTIONS))?;
        let solve = ["solve", &file, "--goal", &set.target.to_string(), "--threads", "1"];
        let job = format!("{}, repeated: standard, one thread", set.name);
        self.compare(&job, 5, &solve, &["--patterns", "standard"])
    }

    fn prove(&self, set: &Set, pairs: usize) -> Result<()> {
        let patterns = if self.with_large { "large" } else { "standard" };
        let goal = set.target.to_string();
        self.rig.run(&["generate", &goal, "--patterns", patterns])?;
        let solve = ["solve", &self.file_of(set.positions.iter())?, "--goal", &goal, "--optimal"];
        self.compare(&format!("{}: proven, {patterns}", set.name), pairs, &solve, &["--patterns", patterns])
    }

    fn file_of<'p>(&self, positions: impl Iterator<Item = &'p Position>) -> Result<String> {
        let path = self.rig.folder.path().join("positions.txt");
        fs::write(&path, positions.map(|position| format!("{position}\n")).collect::<String>())?;
        Ok(path.display().to_string())
    }

    /// The median of some pairs of runs: the first large run of either is slow, while the system finds memory.
    fn compare(&self, job: &str, pairs: usize, arguments: &[&str], own_flags: &[&str]) -> Result<()> {
        let pair = || {
            Ok((self.rig.usage_of(self.other, arguments)?, self.rig.usage(&[arguments, own_flags].concat())?))
        };
        let (theirs, ours) = median(pairs, pair, |(theirs, ours)| theirs.seconds / ours.seconds)?;
        let ratio = theirs.seconds / ours.seconds;
        let [own_peak, other_peak] = [ours, theirs].map(|usage| Size(usage.peak_bytes));
        row(
            job,
            time(ours.seconds),
            format!("{ratio:.2} times the other's speed; peak {own_peak} against {other_peak}"),
        );
        Ok(())
    }
}
