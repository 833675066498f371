//! Moves, all solutions, analysis and sampling, against the plain BFS.

use std::collections::{HashMap, HashSet};

use crate::common::*;
use proptest::prelude::*;
use slidebase::{Answer, Difficulty, Move, Notation, Position, Tablebase};
use slidebase_baseline::TextbookBfs;

fn every_shortest(oracle: &TextbookBfs, position: &Position) -> Vec<Vec<Move>> {
    let Some(nearer) = oracle.distance(position.tiles()).unwrap().checked_sub(1) else { return vec![vec![]] };
    let steps = position.successors().filter(|(_, next)| oracle.distance(next.tiles()) == Some(nearer));
    steps
        .flat_map(|(step, next)| {
            every_shortest(oracle, &next).into_iter().map(move |rest| [vec![step], rest].concat())
        })
        .collect()
}

/// Pearson's statistic, as a multiple of what a uniform draw gives on average.
fn unevenness(drawn: &[Position], kinds: usize) -> f64 {
    let mut counts: HashMap<&Position, f64> = HashMap::new();
    drawn.iter().for_each(|position| *counts.entry(position).or_default() += 1.0);
    assert_eq!(counts.len(), kinds);
    let expected = drawn.len() as f64 / kinds as f64;
    counts.values().map(|count| (count - expected).powi(2) / expected).sum::<f64>() / (kinds - 1) as f64
}

#[test]
fn moves_and_all_solutions_equal_the_plain_bfs() {
    let ((_folder, tablebase), goal) = (folder(), board("3x3"));
    let (solver, oracle) = (tablebase.solver(&goal), oracle(&goal));
    for position in [sample(&solver, Difficulty::Any, 200), solver.hardest(9).unwrap(), vec![goal]].concat() {
        let mut expected: Vec<_> = position
            .successors()
            .map(|(step, next)| (oracle.distance(next.tiles()).unwrap(), step))
            .collect();
        expected.sort();
        let choices = solver.moves(&position).unwrap();
        assert_eq!(
            choices.iter().map(|choice| (choice.distance.length, choice.step)).collect::<Vec<_>>(),
            expected
        );
        let (all, expected) =
            (solver.all_solutions(&position).unwrap().unwrap(), every_shortest(&oracle, &position));
        assert_eq!((all.total(), all.collect::<Vec<_>>()), (expected.len() as u128, expected));
    }
}

#[test]
fn analysis_finds_each_loss() {
    let (_folder, tablebase) = folder();
    let (solver, start) = (tablebase.solver(board("3x3")), board("1 2 3/4 0 5/7 8 6"));
    let moves = Notation::Blank.read(&start, "LUDRRDUD").unwrap();
    let analysis = solver.analyse(&start, &moves).unwrap().unwrap();
    let losses: Vec<_> = analysis
        .mistakes()
        .map(Result::unwrap)
        .map(|mistake| (mistake.number, mistake.lost(), mistake.better.clone()))
        .collect();
    assert_eq!(losses, [(1, 4, vec![Move::Right, Move::Down]), (7, 2, vec![])]);
    assert_eq!((analysis.shortest.length, analysis.remaining.length), (2, 0));
    assert_eq!(solver.analyse(&start, &[Move::Up]).unwrap().unwrap().remaining.length, 3);
    assert!(solver.analyse(&start, &[Move::Up, Move::Up]).unwrap_err().to_string().contains("move 2"));
}

#[test]
fn a_limit_on_moves_is_kept() {
    let (_folder, tablebase) = folder();
    let (solver, start) = (tablebase.solver(board("3x3")), board("8 6 7/2 5 4/3 0 1"));
    assert!(matches!(
        solver.clone().max_moves(30).solve(&start).unwrap(),
        Answer::OverLimit { lower_bound: 31, .. }
    ));
    assert!(solver.max_moves(31).solve(&start).unwrap().solution().is_some());
}

#[test]
fn samples_are_uniform_at_each_distance() {
    let ((_folder, tablebase), goal) = (folder(), board("3x3"));
    let (solver, oracle) = (tablebase.solver(&goal), oracle(&goal));
    // 11 and 29 are common enough to be found by trial; the others come from the table's entries.
    for distance in [8, 10, 11, 29, 30] {
        let kinds = oracle.histogram[distance as usize] as usize;
        let drawn = sample(&solver, Difficulty::Distance(distance), 20 * kinds);
        assert!(drawn.iter().all(|position| oracle.distance(position.tiles()) == Some(distance)));
        assert!(unevenness(&drawn, kinds) < 1.4, "distance {distance}");
    }
    assert_eq!(sample(&solver, Difficulty::Hardest, 50), sample(&solver, Difficulty::Distance(31), 50));
    assert!(solver.sample(Difficulty::Distance(32), 1).is_err());
}

#[test]
fn samples_are_uniform_without_a_table() {
    let tablebase = Tablebase::new("no such folder");
    assert!(unevenness(&sample(&tablebase.solver(board("2x3")), Difficulty::Any, 20_000), 360) < 1.3);
    assert!(
        unevenness(&sample(&tablebase.solver(board("1 2 #/3 0 4/# 5 6")), Difficulty::Any, 5000), 63) < 1.5
    );
    // OEIS A089484: the 15-puzzle has 446 positions at distance 8, some with several solutions.
    assert!(
        unevenness(&sample(&tablebase.solver(board("4x4")), Difficulty::Distance(8), 20_000), 446) < 1.25
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_hardest_positions_are_all_found_once(goal in goals(9)) {
        let ((_folder, tablebase), oracle) = (folder(), oracle(&goal));
        let hardest = tablebase.solver(&goal).hardest(usize::MAX).unwrap();
        let diameter = oracle.histogram.len() - 1;
        prop_assert_eq!(hardest.len() as u64, oracle.histogram[diameter]);
        prop_assert_eq!(hardest.iter().collect::<HashSet<_>>().len(), hardest.len());
        prop_assert!(hardest.iter().all(|position| oracle.distance(position.tiles()) == Some(diameter as u32)));
    }
}
