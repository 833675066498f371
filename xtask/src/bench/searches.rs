//! The 15-puzzle against a plain IDA*.

use anyhow::{Context, Result, ensure};
use slidebase::Size;
use slidebase::{Goal, Metric, Patterns, Position, TableKind};
use slidebase_baseline::PlainIda;

use super::instances::Set;
use super::rig::{Rig, median_time, random_positions, row, time, timed};

/// Times the building of one set of a board's pattern databases.
pub fn build(rig: &Rig, board: &str, metric: Metric, patterns: Patterns) -> Result<()> {
    let set = patterns.to_string();
    let usage = rig.usage(&["generate", board, "--force", "--metric", metric.name(), "--patterns", &set])?;
    let solver = rig.tablebase().solver(&Goal::parse_board(board)?).metric(metric).patterns(patterns);
    let bytes = solver.file(Some(TableKind::Patterns))?.path().metadata()?.len();
    row(
        format!("{board} pattern databases, {set}, in {metric}"),
        time(usage.seconds),
        format!("peak {}, file {}", Size(usage.peak_bytes), Size(bytes as f64)),
    );
    Ok(())
}

/// The given sets that have this goal's board and metric, and labels or none as it does; or else `count` random
/// positions.
pub fn sets_like(rig: &Rig, goal: &str, metric: Metric, given: &[Set], count: usize) -> Result<Vec<Set>> {
    let goal: Goal = goal.parse()?;
    let is_like = |set: &&Set| {
        set.goal.board() == goal.board()
            && set.metric == metric
            && set.goal.is_ordinary() == goal.is_ordinary()
    };
    let mut sets: Vec<Set> = given.iter().filter(is_like).cloned().collect();
    if sets.is_empty() {
        let solver = rig.tablebase().solver(&goal).metric(metric);
        sets.push(Set::of("random", &solver, random_positions(&solver, count)?));
    }
    Ok(sets)
}

/// Times shortest solutions on one thread, with warm tables.
fn search(rig: &Rig, sets: &[Set], patterns: Patterns) -> Result<()> {
    for set in sets {
        let solver = set.solver(&rig.tablebase()).patterns(patterns.clone()).threads(1);
        let runs = if timed(|| set.solve(&solver))?.0 < 2.0 { 5 } else { 1 };
        let (seconds, totals) = median_time(runs, || set.solve(&solver))?;
        let each = time(seconds / set.positions.len() as f64);
        row(
            format!("{}: {patterns}, in {}, one thread", set.name, set.metric),
            time(seconds),
            format!("{each} each; {} moves, {} nodes", totals.moves, totals.nodes),
        );
    }
    Ok(())
}

pub fn fifteen(rig: &Rig, given: &[Set], with_large: bool) -> Result<()> {
    build(rig, "4x4", Metric::Tiles, Patterns::Standard)?;
    let sets = sets_like(rig, "4x4", Metric::Tiles, given, 100)?;
    against_plain_search(rig, &sets)?;
    let labelled = sets_like(rig, "1 1 1 1/1 2 3 4/5 6 7 8/9 10 11 0", Metric::Tiles, given, 20)?;
    search(rig, &labelled, Patterns::Standard)?;

    build(rig, "4x4", Metric::Tiles, Patterns::Small)?;
    search(rig, &sets_like(rig, "4x4", Metric::Tiles, &[], 100)?, Patterns::Small)?;
    if with_large {
        build(rig, "4x4", Metric::Tiles, Patterns::Large)?;
        search(rig, &sets, Patterns::Large)?;
    }
    build(rig, "4x4", Metric::Slides, Patterns::Standard)?;
    search(rig, &sets_like(rig, "4x4", Metric::Slides, given, 100)?, Patterns::Standard)
}

fn against_plain_search(rig: &Rig, sets: &[Set]) -> Result<()> {
    let random = random_positions(&rig.tablebase().solver(&Goal::parse_board("4x4")?), 101)?;
    row(
        "4x4: a whole `slidebase solve` process",
        time(rig.process_seconds(&random)?),
        "median of 101 random positions",
    );
    let plain = PlainIda::build();
    for set in sets {
        let solver = set.solver(&rig.tablebase());
        let name = &set.name;
        // This first run warms the tables.
        let runs = if timed(|| set.solve(&solver))?.0 < 1.0 { 7 } else { 1 };
        let turned = set
            .positions
            .iter()
            .map(|position| blank_first(position, set.goal.position()))
            .collect::<Result<Vec<_>>>()?;
        let solve_plainly = || {
            Ok(turned
                .iter()
                .map(|tiles| plain.solve(tiles))
                .fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1)))
        };
        let (baseline, (moves, nodes)) = median_time(runs, solve_plainly)?;
        row(
            format!("{name}: baseline, plain IDA*, one thread"),
            time(baseline),
            format!("{moves} moves, {nodes} nodes"),
        );
        for (threads, solver) in [("one thread", solver.clone().threads(1)), ("every core", solver)] {
            let (seconds, totals) = median_time(runs, || set.solve(&solver))?;
            ensure!(totals.moves == moves as usize, "{name}: the lengths differ from the baseline's");
            row(
                format!("{name}: {threads}"),
                time(seconds),
                format!("{:.1}x faster; {} nodes", baseline / seconds, totals.nodes),
            );
        }
    }
    Ok(())
}

/// The same problem with the baseline's goal, where tile n belongs on cell n.
fn blank_first(position: &Position, goal: &Position) -> Result<Vec<u16>> {
    ensure!(matches!(goal.blank(), 0 | 15), "the baseline needs a goal with the blank first or last");
    // Flipping all four bits of a cell's number turns the board half round.
    let home = |tile: u16| goal.tiles().iter().position(|&at_home| at_home == tile).context("no such tile");
    (0..16).map(|cell| Ok((home(position.tiles()[cell ^ goal.blank()])? ^ goal.blank()) as u16)).collect()
}
