use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use slidebase_puzzle::Orbit;
use slidebase_puzzle::Random;
use slidebase_puzzle::{Board, GoalName};

use super::*;

pub(crate) fn position(text: &str) -> Position {
    let tiles: Vec<u16> = text.split([' ', '/']).map(|tile| tile.parse().unwrap_or(Position::HOLE)).collect();
    let height = text.split('/').count();
    Position::new(tiles.len() / height, height, &tiles).unwrap()
}

/// A random start, and a random goal that it can reach.
pub(crate) fn random_pair(board: &Board, seed: u64) -> (Position, Position) {
    let orbit = Orbit::new(GoalName::Last.on(board).unwrap().position());
    let mut random = Random::new(seed);
    (orbit.draw(&mut random), orbit.draw(&mut random))
}

/// Every position that can reach `goal` with its distance, the nearest first.
fn breadth_first(goal: &Position, metric: Metric) -> Vec<(Position, u32)> {
    let (mut seen, mut found) = (HashMap::from([(goal.clone(), 0)]), Vec::new());
    let mut queue = VecDeque::from([goal.clone()]);
    while let Some(position) = queue.pop_front() {
        let distance = seen[&position];
        let longest = if metric == Metric::Slides { Board::MAX_SIDE } else { 1 };
        let slides = |step| (1..=longest).map(move |count| vec![step; count]);
        let reached = |step| slides(step).map_while(|moves| position.after(&moves).ok());
        for next in Move::ALL.into_iter().flat_map(reached) {
            seen.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                distance + 1
            });
        }
        found.push((position, distance));
    }
    found
}

fn assert_shortest(start: &Position, goal: &Position, distance: u32, budget: Budget) {
    let proof = search(start, &goal.clone().into(), Metric::Tiles, u32::MAX, budget);
    let moves = proof.moves.unwrap();
    assert_eq!((moves.len() as u32, proof.lower_bound), (distance, distance), "{start} to {goal}");
    assert_eq!(start.after(&moves).as_ref(), Ok(goal));
}

const SMALL_GOALS: [&str; 10] = [
    "0",
    "1 2 0 3 4",
    "1 2/3 0",
    "4 0 2/1 5 3",
    "1 2/3 4/0 5/6 7",
    "1 2 3/8 0 4/7 6 5",
    "1 2 3/4 # 5/6 7 0",
    "1 2 3 #/4 # 5 0/6 7 8 #",
    "1 2 # 3/4 0 5 6/# 7 # #",
    "1 2 # 3 4/5 6 0 7 8",
];

#[test]
fn agrees_with_breadth_first_search() {
    for goal in SMALL_GOALS {
        let goal = position(goal);
        let all = breadth_first(&goal, Metric::Tiles);
        for (start, distance) in &all {
            let bound = lower_bound(start, &goal.clone().into(), Metric::Tiles);
            assert!(bound <= *distance && bound % 2 == distance % 2, "{start} to {goal}");
        }
        // On shapes with holes the bound is weak, and the farthest positions would take hours.
        let near = &all[..all.partition_point(|&(_, distance)| distance <= 36)];
        for (start, distance) in near.iter().rev().step_by(near.len().div_ceil(12)) {
            assert_shortest(start, &goal, *distance, Budget::UNLIMITED);
            assert_shortest(start, &goal, *distance, Budget { threads: 3, ..Budget::UNLIMITED });
        }
    }
}

#[test]
fn agrees_with_breadth_first_search_in_slides() {
    for goal in SMALL_GOALS.map(position) {
        let all = breadth_first(&goal, Metric::Slides);
        for (start, distance) in &all {
            let bound = lower_bound(start, &goal.clone().into(), Metric::Slides);
            assert!(bound <= *distance && (bound == 0) == (*distance == 0), "{start} to {goal}");
        }
        let near = &all[..all.partition_point(|&(_, distance)| distance <= 26)];
        for ((start, distance), threads) in near.iter().rev().step_by(near.len().div_ceil(30)).zip(1..) {
            let budget = Budget { threads: 1 + threads % 2, ..Budget::UNLIMITED };
            let proof = search(start, &goal.clone().into(), Metric::Slides, u32::MAX, budget);
            let moves = proof.moves.unwrap();
            assert_eq!(
                (Move::line_slides(&moves) as u32, proof.lower_bound),
                (*distance, *distance),
                "{start}"
            );
            assert_eq!(start.after(&moves).as_ref(), Ok(&goal));
        }
    }
}

#[test]
fn slides_take_turns_between_rows_and_columns() {
    // Five tiles go up and four come down, with a slide along a row between any two.
    let (start, goal) = (position("6 7 8 9 0/1 2 3 4 5"), position("1 2 3 4 5/6 7 8 9 0"));
    assert_eq!(lower_bound(&start, &goal.clone().into(), Metric::Slides), 2 * (5 + 4) - 1);
}

#[test]
fn conflicts_count_leavers_and_not_pairs() {
    let (start, goal) = (position("0 8 7/6 5 4/3 2 1"), position("1 2 3/4 5 6/7 8 0"));
    assert_eq!(lower_bound(&start, &goal.clone().into(), Metric::Tiles), 20 + 2 * 4);
    assert_shortest(&start, &goal, 28, Budget::UNLIMITED);
    let proof = search(&start, &goal.clone().into(), Metric::Tiles, 27, Budget::UNLIMITED);
    assert_eq!((proof.moves, proof.lower_bound), (None, 28));
}

#[test]
fn threads_prove_the_same_length() {
    let start = position("2 3 0 8/15 12 6 7/13 1 4 9/14 11 10 5");
    let goal = GoalName::Last.on(start.board()).unwrap().position().clone();
    assert_shortest(&start, &goal, 50, Budget { threads: 3, ..Budget::UNLIMITED });
}

#[test]
fn follows_a_long_way_round_the_largest_ring() {
    let inner = |at| (1..99).contains(&at);
    let board = Board::with_holes(100, 100, |cell| inner(cell / 100) && inner(cell % 100)).unwrap();
    let goal = GoalName::First.on(&board).unwrap().position().clone();
    let lap = [Move::Right, Move::Down, Move::Left, Move::Up].map(|step| [step; 99]).concat();
    assert_shortest(&goal.after(&lap.repeat(3)).unwrap(), &goal, 3 * 396, Budget::UNLIMITED);
}

#[test]
fn gives_up_when_the_budget_is_spent() {
    let stop = || true;
    for side in [6, 100] {
        let (start, goal) = random_pair(&Board::rectangle(side, side).unwrap(), 1);
        for budget in [
            Budget { nodes: 100_000, threads: 2, ..Budget::UNLIMITED },
            Budget { deadline: Some(Duration::ZERO), ..Budget::UNLIMITED },
            Budget { stop: Some(&stop), ..Budget::UNLIMITED },
        ] {
            let proof = search(&start, &goal.clone().into(), Metric::Tiles, u32::MAX, budget);
            assert!(proof.moves.is_none() && proof.nodes < 120_000);
            assert!(proof.lower_bound >= lower_bound(&start, &goal.clone().into(), Metric::Tiles));
        }
    }
}

#[test]
fn agrees_with_breadth_first_search_toward_labels() {
    for labels in ["1 1 1/2 2 2/3 3 0", "1 2 3/? ? ?/? ? ?", "a b/b a/c 0", "1 ? # ?/? ? 2 ?", "1 ? ?/? 0 ?"]
    {
        let goal = labelled(labels);
        for metric in [Metric::Tiles, Metric::Slides] {
            for seed in 0..3 {
                let start = Orbit::of(&goal).draw(&mut Random::new(seed));
                let distance = distance_to(&start, &goal, metric);
                assert!(lower_bound(&start, &goal, metric) <= distance);
                let proof = search(&start, &goal, metric, u32::MAX, Budget::UNLIMITED);
                let moves = proof.moves.unwrap();
                assert_eq!(
                    (metric.length(&moves) as u32, proof.lower_bound),
                    (distance, distance),
                    "{labels}"
                );
                assert!(goal.is_solved(&start.after(&moves).unwrap()));
            }
        }
    }
}

fn labelled(text: &str) -> Goal {
    let labels: Vec<&str> = text.split([' ', '/']).collect();
    let height = text.split('/').count();
    Goal::new(labels.len() / height, height, &labels).unwrap()
}

fn distance_to(start: &Position, goal: &Goal, metric: Metric) -> u32 {
    let mut seen = std::collections::HashSet::new();
    let mut queue = VecDeque::from([(start.clone(), 0)]);
    loop {
        let (position, distance) = queue.pop_front().unwrap();
        if goal.is_solved(&position) {
            return distance;
        } else if seen.insert(goal.show(&position)) {
            queue.extend(metric.successors(&position).map(|(_, next)| (next, distance + 1)));
        }
    }
}
