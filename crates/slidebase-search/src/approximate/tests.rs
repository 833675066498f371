use slidebase_puzzle::{Board, Goal};

use super::*;
use crate::beam::Guide;
use crate::conflict::lower_bound;
use crate::conflict::tests::{position, random_pair};

fn nodes(nodes: u64) -> Budget<'static> {
    Budget { nodes, threads: 2, ..Budget::UNLIMITED }
}

/// The length of the solution, once it has been replayed.
fn length((start, goal): &(Position, Position), budget: Budget) -> Option<usize> {
    let moves = solve(start, goal, budget)?;
    assert_eq!(start.after(&moves).as_ref(), Ok(goal));
    Some(moves.len())
}

#[test]
fn every_rectangle_is_solved_on_any_budget() {
    let stop = || true;
    for (width, height) in [(1, 40), (2, 9), (5, 5), (6, 6), (9, 4), (2, 50), (30, 3), (10, 10), (13, 17)] {
        for seed in 0..3 {
            let pair = random_pair(&Board::rectangle(width, height).unwrap(), seed);
            let by_rows =
                length(&pair, Budget { deadline: Some(Duration::ZERO), ..Budget::UNLIMITED }).unwrap();
            assert_eq!(length(&pair, Budget { stop: Some(&stop), ..Budget::UNLIMITED }), Some(by_rows));
            assert!(length(&pair, nodes(seed * 100_000)).unwrap() <= by_rows);
        }
    }
}

#[test]
fn peeling_comes_within_a_small_factor_of_the_bound() {
    for (side, budget, factor) in [(12, 300_000, 2.4), (100, 0, 2.4)] {
        let (start, goal) = random_pair(&Board::rectangle(side, side).unwrap(), 1);
        let moves = peel::solve(&start, &goal, nodes(budget));
        assert!((moves.len() as f64) < factor * f64::from(lower_bound(&start, &goal)), "{}", moves.len());
        assert_eq!(start.after(&moves), Ok(goal));
    }
}

#[test]
fn a_wide_beam_on_threads_comes_near_the_shortest() {
    // The first of Korf and Felner's instances, which takes 95 moves.
    let start = position("14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13");
    let goal = Goal::First.on(start.board()).unwrap();
    assert!((95..=115).contains(&length(&(start, goal), nodes(800_000)).unwrap()));
}

#[test]
fn the_guide_keeps_the_bound_up_to_date() {
    for board in [Board::rectangle(5, 4).unwrap(), Board::twelve()] {
        let (mut position, goal) = random_pair(&board, 1);
        let guide = DistanceGuide::<SMALL_AREA>::new(&goal);
        let mut state = guide.root(&position);
        for step in (0..2000).map(|count| Move::ALL[beam::mix(count) as usize % 4]) {
            if position.slide(step).is_some() {
                state = guide.advance(&state, step, position.blank());
                assert_eq!(guide.lower_bound(&state), lower_bound(&position, &goal));
                assert_eq!(guide.rank(&state), guide.rank(&guide.root(&position)));
            }
        }
    }
}

#[test]
fn shapes_with_holes() {
    let shape = |side: usize, is_hole: &dyn Fn(usize, usize) -> bool| {
        random_pair(&Board::with_holes(side, side, |cell| is_hole(cell / side, cell % side)).unwrap(), 1)
    };
    let pillar = shape(5, &|row, column| (row, column) == (2, 2));
    let ring = shape(8, &|row, column| (1..7).contains(&row) && (1..7).contains(&column));
    let corridor = shape(40, &|row, _| row != 3);
    let hall = shape(12, &|row, column| row % 5 == 3 && column % 5 == 3);
    for pair in [pillar, ring, corridor, hall] {
        assert!(length(&pair, nodes(300_000)).is_some(), "{}", pair.0);
    }
    // These may be too hard, but the search must end, and any answer must be right.
    length(&shape(15, &|row, column| row % 2 == 1 && column % 2 == 1), nodes(100_000));
    length(&shape(14, &|row, column| column == 6 && row != 5), nodes(100_000));
}
