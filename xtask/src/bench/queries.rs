//! Look-ups of uniformly random positions in cached tables, on one thread, with checksums on.

use std::fs::{self, File};

use anyhow::{Result, ensure};
use slidebase::Size;
use slidebase::{Difficulty, Goal, Position};

use super::rig::{Rig, median, median_time, random_positions, row, run_seconds, time, timed};

const POSITIONS: usize = 1_000_000;

pub fn run(rig: &Rig) -> Result<()> {
    look_ups(rig, "3x4")?;
    let positions = look_ups(rig, "twelve")?;
    row("twelve: a whole `slidebase solve` process", time(rig.process_seconds(&positions[..201])?), "");

    let (input, output) = (rig.folder.path().join("positions.txt"), rig.folder.path().join("solutions.txt"));
    fs::write(&input, positions.iter().map(|position| format!("{position}\n")).collect::<String>())?;
    let solve =
        || run_seconds(rig.command(&["solve"]).stdin(File::open(&input)?).stdout(File::create(&output)?));
    let seconds = median(3, solve, |&seconds| seconds)?;
    let solutions = fs::read_to_string(&output)?;
    ensure!(solutions.lines().count() == POSITIONS, "some positions got no answer");
    row(
        "twelve: a million through `solve`, file to file",
        time(seconds),
        format!("{} written", Size(solutions.len() as f64)),
    );

    let solver = rig.tablebase().solver(&Goal::parse_board("twelve")?);
    let mut slowest = (0.0, 0);
    for distance in 0..=solver.table()?.histogram().diameter() {
        let draw = || {
            Ok(solver.sample(Difficulty::Distance(distance), 1)?.take(1000).collect::<Result<Vec<_>, _>>()?)
        };
        let (seconds, _) = timed(draw)?;
        slowest = if seconds > slowest.0 { (seconds, distance) } else { slowest };
    }
    row("twelve: 1,000 samples at the slowest distance", time(slowest.0), format!("distance {}", slowest.1));
    Ok(())
}

fn look_ups(rig: &Rig, board: &str) -> Result<Vec<Position>> {
    let solver = rig.tablebase().solver(&Goal::parse_board(board)?);
    let table = solver.table()?;
    let positions = random_positions(&solver, POSITIONS)?;
    let expected: usize =
        table.distances(&positions)?.into_iter().flatten().map(|distance| distance as usize).sum();
    // Each job returns the moves of a slice of positions.
    let measure = |what: &str, size: usize, job: &dyn Fn(&[Position]) -> Result<usize>| -> Result<()> {
        let (seconds, moves) = median_time(3, || positions.chunks(size).map(job).sum::<Result<usize>>())?;
        ensure!(moves == expected, "{what}: the lengths disagree");
        row(format!("{board}: {what}"), time(seconds / POSITIONS as f64), "");
        Ok(())
    };
    measure("a distance", 1, &|one| Ok(table.distance(&one[0])?.unwrap_or(0) as usize))?;
    measure("a solution", 1, &|one| Ok(table.solution(&one[0])?.map_or(0, |moves| moves.len())))?;
    measure("a distance, in batches", 1000, &|batch| {
        Ok(table.distances(batch)?.into_iter().flatten().sum::<u32>() as usize)
    })?;
    measure("a solution, in batches", 1000, &|batch| {
        Ok(table.solutions(batch)?.iter().flatten().map(Vec::len).sum())
    })?;
    Ok(positions)
}
