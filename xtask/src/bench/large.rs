//! The 24-puzzle and larger: what a time limit gives, what a proof takes, and what `shorten` saves.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use slidebase::{Goal, Metric, Move, Patterns, Position, Solver, Tablebase};

use super::instances::Set;
use super::rig::{Rig, random_positions, row, time, timed};
use super::searches::{build, sets_like};

/// The moves that a script would hand to a solver at a time, to shorten a line.
const WINDOW: usize = 30;

pub fn run(rig: &Rig, given: &[Set], prove: &[usize], limits: &[u64], with_large: bool) -> Result<()> {
    let no_tables = Tablebase::new(rig.folder.path().join("none"));
    build(rig, "5x5", Metric::Tiles, Patterns::Standard)?;
    if with_large {
        build(rig, "5x5", Metric::Tiles, Patterns::Large)?;
    }
    for board in ["5x5", "6x6", "7x7"] {
        for set in sets_like(rig, board, Metric::Tiles, given, 10)? {
            let solver = set.solver(&rig.tablebase());
            for &seconds in limits {
                measure(
                    &set,
                    &format!("{seconds} s each"),
                    &solver.clone().time_limit(Duration::from_secs(seconds)),
                )?;
            }
            if board == "5x5" {
                let hasty = set.solver(&no_tables).time_limit(Duration::from_millis(100));
                measure(&set, "no tables, 0.1 s each", &hasty)?;
                let to_prove = if prove.is_empty() { nearer(&set, &hasty)? } else { set.pick(prove)? };
                measure(
                    &to_prove,
                    "optimal",
                    &solver.clone().with(slidebase::Options {
                        optimal: true,
                        time_limit: None,
                        ..solver.options().clone()
                    })?,
                )?;
            }
        }
    }
    for board in ["5x5", "6x6"] {
        aim_at_slides(&rig.tablebase().solver(&Goal::parse_board(board)?))?;
    }
    shorten(&no_tables)?;
    for (board, count) in [("8x8", 10), ("10x10", 10), ("100x100", 1)] {
        let solver = no_tables.solver(&Goal::parse_board(board)?);
        measure(
            &Set::of(&format!("random {board}"), &solver, random_positions(&solver, count)?),
            "1 s each",
            &solver,
        )?;
    }
    Ok(())
}

fn measure(set: &Set, how: &str, solver: &Solver) -> Result<()> {
    let (seconds, totals) = timed(|| set.solve(solver))?;
    let count = set.positions.len();
    let mean = |moves: usize| moves as f64 / count as f64;
    let mut remark =
        format!("mean {:.2} moves; {} proven; {} nodes", mean(totals.moves), totals.proven, totals.nodes);
    if let Some(given) = set.known.iter().copied().sum::<Option<u32>>() {
        remark += &format!(
            "; the file has {:.2}, and {} of {count} are no longer",
            mean(given as usize),
            totals.no_longer
        );
    }
    row(format!("{}: {how}", set.name), time(seconds), remark);
    Ok(())
}

fn line(solver: &Solver, position: &Position) -> Result<Vec<Move>> {
    Ok(solver.solve(position)?.solution().context("no solution")?.moves.clone())
}

/// The slides of solutions that aim at slides, against the slides of those that aim at tiles.
fn aim_at_slides(in_tiles: &Solver) -> Result<()> {
    let positions = random_positions(in_tiles, 20)?;
    let mean_slides = |solver: &Solver| {
        let slides = positions.iter().map(|position| Ok(Move::line_slides(&line(solver, position)?)));
        Ok(slides.sum::<Result<usize>>()? as f64 / positions.len() as f64)
    };
    let (seconds, aimed) = timed(|| mean_slides(&in_tiles.clone().metric(Metric::Slides)))?;
    let other = mean_slides(in_tiles)?;
    row(
        format!("{} random {} in slides: 1 s each", positions.len(), in_tiles.goal().board()),
        time(seconds),
        format!(
            "mean {aimed:.1} slides; {:.0}% fewer than the {other:.1} of those in tiles",
            100.0 * (1.0 - aimed / other)
        ),
    );
    Ok(())
}

/// Solutions by hand of random 6x6s: shortened in a second, and by a shortest way across each window in turn.
fn shorten(tablebase: &Tablebase) -> Result<()> {
    let solver = tablebase.solver(&Goal::parse_board("6x6")?);
    let mut by_hand = 0;
    let mut by_windows = 0;
    let mut shortened = 0;
    let mut seconds = 0.0;
    for start in random_positions(&solver, 5)? {
        let moves = line(
            &solver
                .clone()
                .with(slidebase::Options { method: slidebase::Strategy::Rows, ..Default::default() })?,
            &start,
        )?;
        let (took, shorter) = timed(|| Ok(solver.shorten(&start, &moves)?))?;
        ensure!(start.after(&shorter)? == *solver.goal().position(), "the shorter line ends elsewhere");
        by_hand += moves.len();
        shortened += shorter.len();
        seconds += took;
        let mut here = start;
        for window in moves.chunks(WINDOW) {
            let there = here.after(window)?;
            by_windows += line(
                &tablebase.solver(&there).with(slidebase::Options { optimal: true, ..Default::default() })?,
                &here,
            )?
            .len();
            here = there;
        }
    }
    row(
        "5 random 6x6, solved by rows: `shorten`, 1 s each",
        time(seconds),
        format!("{by_hand} moves become {shortened}; shortest windows of {WINDOW} give {by_windows}"),
    );
    Ok(())
}

/// A random 5x5 can take an hour to prove, so these start 80 moves before the end of a solution.
fn nearer(set: &Set, solver: &Solver) -> Result<Set> {
    let advance = |position: &Position| {
        let moves = line(solver, position)?;
        Ok(position.after(&moves[..moves.len().saturating_sub(80)])?)
    };
    Ok(Set::of("within 80 moves", solver, set.positions.iter().take(10).map(advance).collect::<Result<_>>()?))
}
