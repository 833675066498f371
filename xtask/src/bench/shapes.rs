//! Boards with no table: shapes with holes, and Twelve.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use slidebase::{Goal, GoalName, Options, Position, Size, Tablebase};

use super::rig::{Rig, random_positions, row, time, timed};

/// `file` has one puzzle a line, toward the goal with the blank last.
pub fn run(rig: &Rig, file: Option<&Path>) -> Result<()> {
    twelve(rig)?;
    let Some(file) = file else {
        println!("  SKIPPED: the shapes with holes need --shapes");
        return Ok(());
    };
    let text = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let options = Options::default();
    let reading = options.reading()?;
    let positions: Vec<Position> =
        reading.entries(&text[..]).map(|entry| Ok(entry?.position)).collect::<Result<_>>()?;
    solve(rig, &positions, &["--time-limit", "0.02"], "0.02 s each")?;
    solve(rig, &positions.into_iter().step_by(50).collect::<Vec<_>>(), &[], "every fiftieth, default flags")
}

/// One run of the program over all positions, with an empty folder of tables.
fn solve(rig: &Rig, positions: &[Position], flags: &[&str], how: &str) -> Result<()> {
    let folder = tempfile::tempdir_in(rig.folder.path())?;
    let input = rig.folder.path().join("shapes.txt");
    std::fs::write(&input, positions.iter().map(|position| format!("{position}\n")).collect::<String>())?;
    let mut command = rig.command(&["solve", "--goal", "last", "--format", "json"]);
    command.args(flags).arg(input).arg("--tables").arg(folder.path()).stdout(std::process::Stdio::piped());
    let (seconds, output) = timed(|| Ok(command.output()?))?;
    let answers: Vec<Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<_, _>>()?;
    ensure!(output.status.success() && answers.len() == positions.len(), "not every position was solved");
    let mut total = 0;
    for (position, answer) in positions.iter().zip(&answers) {
        let moves =
            slidebase::Notation::Blank.read(position, answer["moves"].as_str().context("no moves")?)?;
        ensure!(
            GoalName::Last.on(position.board())?.is_solved(&position.after(&moves)?),
            "{position} is not solved"
        );
        total += moves.len();
    }
    let proven = answers.iter().filter(|answer| answer["optimal"] == true).count();
    let bytes =
        std::fs::read_dir(folder.path())?.map(|entry| Ok(entry?.metadata()?.len())).sum::<Result<u64>>()?;
    let remark = format!("{total} moves; {proven} proven; {} of tables", Size(bytes as f64));
    row(format!("{} shapes: {how}", positions.len()), time(seconds), remark);
    Ok(())
}

/// Solutions found with no table, against the table's distances.
fn twelve(rig: &Rig) -> Result<()> {
    let clock = Goal::parse_board("twelve")?;
    for (name, goal) in [("the clock", clock.clone()), ("the blank last", GoalName::Last.on(clock.board())?)]
    {
        let exact = rig.tablebase().solver(&goal);
        let hasty = Tablebase::in_memory().solver(&goal).time_limit(Duration::from_millis(300));
        let positions = random_positions(&exact, 30)?;
        let total = |solver: &slidebase::Solver| -> Result<u32> {
            positions
                .iter()
                .map(|position| Ok(solver.distance(position)?.context("unsolvable")?.length))
                .sum()
        };
        let (shortest, (seconds, found)) = (total(&exact)?, timed(|| total(&hasty))?);
        let excess = 100.0 * f64::from(found - shortest) / f64::from(shortest);
        row(
            format!("30 of Twelve, {name}: no table, 0.3 s each"),
            time(seconds),
            format!("{excess:.1}% over the shortest"),
        );
    }
    Ok(())
}
