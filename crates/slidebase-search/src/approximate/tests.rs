use slidebase_puzzle::{Board, GoalName};

use super::*;
use crate::beam::{self, Guide};
use crate::conflict::lower_bound;
use crate::conflict::tests::{position, random_pair};
use crate::ears::tests::riddled;
use crate::guide::{DistanceGuide, SMALL_AREA};

fn nodes(nodes: u64) -> Budget<'static> {
    Budget { nodes, threads: 2, ..Budget::UNLIMITED }
}

/// The length of the solution, once it has been replayed.
fn length((start, goal): &(Position, Position), metric: Metric, budget: Budget) -> usize {
    let moves = solve(start, goal, metric, budget).unwrap();
    assert_eq!(start.after(&moves).as_ref(), Ok(goal));
    metric.length(&moves)
}

fn assert_solved_on_any_budget(board: &Board, seed: u64) {
    let stop = || true;
    let pair = random_pair(board, seed);
    for metric in [Metric::Tiles, Metric::Slides] {
        let by_hand = length(&pair, metric, Budget { deadline: Some(Duration::ZERO), ..Budget::UNLIMITED });
        assert_eq!(length(&pair, metric, Budget { stop: Some(&stop), ..Budget::UNLIMITED }), by_hand);
        assert!(length(&pair, metric, nodes(seed % 3 * 20_000)) <= by_hand);
    }
}

#[test]
fn every_rectangle_is_solved_on_any_budget() {
    for (width, height) in [(1, 40), (2, 9), (5, 5), (6, 6), (9, 4), (2, 50), (30, 3), (10, 10), (13, 17)] {
        (0..3).for_each(|seed| assert_solved_on_any_budget(&Board::rectangle(width, height).unwrap(), seed));
    }
}

#[test]
fn every_shape_is_solved_on_any_budget() {
    for seed in 0..24 {
        assert_solved_on_any_budget(&riddled(2 + seed as usize % 19, 3 + seed as usize % 8, seed), seed);
    }
}

#[test]
fn aiming_at_slides_saves_a_tenth_of_them() {
    for side in [5, 6] {
        let (start, goal) = random_pair(&Board::rectangle(side, side).unwrap(), 1);
        let slides = |metric| Move::line_slides(&solve(&start, &goal, metric, nodes(200_000)).unwrap());
        assert!(10 * slides(Metric::Slides) <= 9 * slides(Metric::Tiles), "{side}");
    }
}

#[test]
fn peeling_aims_at_slides_too() {
    let (start, goal) = random_pair(&Board::rectangle(12, 12).unwrap(), 1);
    let slides = |metric| Move::line_slides(&peel::solve(&start, &goal, metric, nodes(500_000)));
    assert!(10 * slides(Metric::Slides) <= 9 * slides(Metric::Tiles));
}

#[test]
fn peeling_comes_within_a_small_factor_of_the_bound() {
    for (side, budget, factor) in [(12, 300_000, 2.4), (100, 0, 2.4)] {
        let (start, goal) = random_pair(&Board::rectangle(side, side).unwrap(), 1);
        let moves = peel::solve(&start, &goal, Metric::Tiles, nodes(budget));
        assert!(
            (moves.len() as f64)
                < factor * f64::from(lower_bound(&start, &goal.clone().into(), Metric::Tiles)),
            "{}",
            moves.len()
        );
        assert_eq!(start.after(&moves), Ok(goal));
    }
}

#[test]
fn a_wide_beam_on_threads_comes_near_the_shortest() {
    // The first of Korf and Felner's instances, which takes 95 moves.
    let start = position("14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13");
    let goal = GoalName::First.on(start.board()).unwrap().position().clone();
    assert!((95..=99).contains(&length(&(start, goal), Metric::Tiles, nodes(800_000))));
}

#[test]
fn the_guide_keeps_the_bound_up_to_date() {
    for board in [Board::rectangle(5, 4).unwrap(), Board::twelve()] {
        let (mut position, goal) = random_pair(&board, 1);
        let guide = DistanceGuide::<SMALL_AREA>::new(&goal.clone().into());
        let mut state = guide.root(&position);
        for step in (0..2000).map(|count| Move::ALL[beam::mix(count) as usize % 4]) {
            if position.slide(step).is_some() {
                guide.advance(&{ state }, &mut state, step, position.blank());
                assert_eq!(
                    guide.lower_bound(&state),
                    lower_bound(&position, &goal.clone().into(), Metric::Tiles)
                );
                assert_eq!(guide.rank(&state), guide.rank(&guide.root(&position)));
            }
        }
    }
}

#[test]
fn tiles_that_do_not_matter_cost_no_moves() {
    for (side, most_per_tile) in [(10, 60), (30, 200)] {
        let goal = GoalName::Last.on(&Board::rectangle(side, side).unwrap()).unwrap().position().clone();
        let target = slidebase_puzzle::Goal::keeping(&goal, |cell| cell < side);
        let (start, _) = random_pair(goal.board(), 1);
        let near = slidebase_puzzle::Orbit::of(&target).near_goal(&start).unwrap();
        for metric in [Metric::Tiles, Metric::Slides] {
            let moves = solve_toward(&start, &target, &near, metric, nodes(100_000)).unwrap();
            assert!(target.is_solved(&start.after(&moves).unwrap()));
            assert!(moves.len() < most_per_tile * side, "{side}: {}", moves.len());
        }
    }
}
