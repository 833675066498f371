use slidebase_puzzle::{Board, GoalName};

use super::*;
use crate::conflict::tests::{position, random_pair};
use crate::ears::tests::riddled;
use crate::{ears, rows};

const METRICS: [Metric; 2] = [Metric::Tiles, Metric::Slides];

/// The length of the shortened path, once it has been replayed.
fn shortened(start: &Position, moves: &[Move], metric: Metric, nodes: u64) -> usize {
    let shorter = shorten(start, moves, metric, Budget { nodes, threads: 2, ..Budget::UNLIMITED });
    assert_eq!(start.after(&shorter), start.after(moves));
    metric.length(&shorter)
}

#[test]
fn a_line_keeps_its_end_and_never_grows() {
    for seed in 0..40 {
        let (start, goal) = random_pair(&riddled(2 + seed as usize % 17, 3 + seed as usize % 7, seed), seed);
        let moves = ears::solve(&start, &goal, usize::MAX).unwrap();
        for metric in METRICS {
            assert!(shortened(&start, &moves, metric, seed * 500) <= metric.length(&moves));
        }
    }
}

#[test]
fn a_solution_by_rows_loses_a_fifth() {
    let (start, goal) = random_pair(&Board::rectangle(6, 6).unwrap(), 1);
    let moves: Vec<Move> = rows::solve(&start, &goal);
    for metric in METRICS {
        assert!(5 * shortened(&start, &moves, metric, 500_000) <= 4 * metric.length(&moves));
    }
}

#[test]
fn going_round_in_circles_is_struck_out() {
    let start = position("0 1 2/3 4 5/6 7 8");
    let lap = [Move::Right, Move::Down, Move::Left, Move::Up];
    for metric in METRICS {
        assert_eq!(shortened(&start, &[], metric, u64::MAX), 0);
        assert_eq!(shortened(&start, &lap.repeat(300), metric, u64::MAX), 0);
        assert_eq!(shortened(&start, &lap.repeat(302), metric, u64::MAX), 4);
    }
}

#[test]
fn the_longest_slides_fit_a_stretch() {
    let start = GoalName::First.on(&Board::rectangle(100, 100).unwrap()).unwrap().position().clone();
    let lap = [Move::Right, Move::Down, Move::Left, Move::Up].map(|step| [step; 99]).concat();
    assert_eq!(shortened(&start, &lap, Metric::Tiles, 10_000), 396);
    assert_eq!(shortened(&start, &lap, Metric::Slides, 10_000), 4);
}
