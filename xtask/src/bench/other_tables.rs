//! Full tables in slides, against those in tiles; and of goals with labels, against the textbook BFS.

use anyhow::{Context, Result, ensure};
use slidebase::Size;
use slidebase::{Goal, Metric, Solver, TableFile, TableKind};
use slidebase_baseline::LabelledBfs;
use slidebase_gen::Generator;

use super::rig::{Rig, median_time, random_positions, row, time, timed};

const POSITIONS: usize = 300_000;
const LABELLED: [(&str, &str); 4] = [
    ("4x4 rows", "A A A A/B B B B/C C C C/D D D 0"),
    ("4x4 fringe", "1 2 3 4/5 ? ? ?/9 ? ? ?/13 ? ? ?"),
    ("5x5 top-row", "1 2 3 4 5/? ? ? ? ?/? ? ? ? ?/? ? ? ? ?/? ? ? ? ?"),
    ("5x5 chequerboard", "A B A B A/B A B A B/A B A B A/B A B A B/A B A B 0"),
];

pub fn slides(rig: &Rig) -> Result<()> {
    for board in ["3x4", "twelve"] {
        let goal: Goal = board.parse()?;
        let (in_tiles, _) = build(&rig.tablebase().solver(&goal))?;
        let solver = rig.tablebase().solver(&goal).metric(Metric::Slides);
        let (seconds, file) = build(&solver)?;
        let ratio = format!("{:.2} times the {} in tiles", seconds / in_tiles, time(in_tiles));
        row(format!("{board} table in slides"), time(seconds), format!("{ratio}; {}", size(&file)?));
        solve(board, &solver, file.metric())?;
    }
    Ok(())
}

pub fn labels(rig: &Rig) -> Result<()> {
    for (name, goal) in LABELLED {
        let goal: Goal = goal.parse()?;
        let (baseline, counts) = timed(|| Ok(textbook(&goal).histogram))?;
        let solver = rig.tablebase().solver(&goal);
        let (seconds, file) = build(&solver)?;
        ensure!(file.histogram()?.counts() == counts, "{name}: the histograms differ");
        let ratio =
            format!("{:.1} times faster than the textbook BFS's {}", baseline / seconds, time(baseline));
        row(format!("{name} table"), time(seconds), format!("{ratio}; {}", size(&file)?));
        solve(name, &solver, file.metric())?;
    }
    Ok(())
}

/// The median time to build, write and sync a table.
fn build(solver: &Solver) -> Result<(f64, TableFile)> {
    let file = solver.file(Some(TableKind::Full))?;
    let (seconds, _) = median_time(3, || Ok(Generator::new().force(true).generate(&file)?))?;
    Ok((seconds, file))
}

fn size(file: &TableFile) -> Result<String> {
    let bytes = file.path().metadata()?.len() as f64;
    Ok(format!("file {} ({:.2} bits each)", Size(bytes), 8.0 * bytes / file.identity().arrangements()))
}

fn textbook(labelled: &Goal) -> LabelledBfs {
    let goal = labelled.position();
    let solved = |blank: usize| {
        let mut classes: Vec<u16> = goal.tiles().iter().map(|&tile| labelled.class_of(tile)).collect();
        classes.swap(blank, goal.blank());
        classes
    };
    LabelledBfs::new(goal.board().width(), &labelled.blank_cells().map(solved).collect::<Vec<_>>(), false)
}

/// Uniformly random positions, one at a time on one thread.
fn solve(name: &str, solver: &Solver, metric: Metric) -> Result<()> {
    let table = solver.table()?;
    let positions = random_positions(solver, POSITIONS)?;
    let expected: u32 = table.distances(&positions)?.into_iter().flatten().sum();
    let length = |position| Ok(metric.length(&table.solution(position)?.context("no solution")?));
    let (seconds, total) = median_time(3, || positions.iter().map(length).sum::<Result<usize>>())?;
    ensure!(total == expected as usize, "{name}: the lengths disagree");
    row(format!("{name}: a solution in {metric}"), time(seconds / POSITIONS as f64), "");
    Ok(())
}
