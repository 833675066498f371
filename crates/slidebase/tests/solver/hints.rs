//! A player who follows hints reaches the goal, whatever each search happens to find.

use std::time::Duration;

use crate::common::*;
use slidebase::*;

fn hasty(goal: &str, metric: Metric) -> Solver {
    let solver = Tablebase::in_memory().solver(goal.parse::<Goal>().unwrap());
    solver.metric(metric).threads(1).time_limit(Duration::from_millis(2))
}

fn solution(solver: &Solver, position: &Position) -> Solution {
    let solution = solver.solve(position).unwrap().solution().unwrap().clone();
    assert!(solver.goal().is_solved(&position.after(&solution.moves).unwrap()));
    solution
}

#[test]
fn following_hints_ends_within_the_first_length() {
    for (goal, metric) in [
        ("6x6", Metric::Tiles),
        ("5x5", Metric::Slides),
        ("A A A A A/B B B B B/C C # C C/D D D D D/E E E E 0", Metric::Tiles),
    ] {
        let solver = hasty(goal, metric);
        let mut position = sample(&solver, Difficulty::Any, 1).remove(0);
        let mut last = solution(&solver, &position);
        while let Some(push) = metric.pushes(&last.moves.clone()).next() {
            push.make(&mut position);
            let next = solution(&solver, &position);
            assert!(next.length() + 1 < last.length() || next.moves == last.moves[push.count..], "{goal}");
            last = next;
        }
    }
}

#[test]
fn a_slip_costs_no_more_than_stepping_back() {
    let patient = hasty("6x6", Metric::Tiles).time_limit(Duration::from_millis(200));
    let start = sample(&patient, Difficulty::Any, 1).remove(0);
    let first = solution(&patient, &start);
    // With no time, a search by itself gives a solution twice as long.
    let solver = patient.time_limit(Duration::ZERO);
    for made in [0, 5, 30] {
        let on_the_way = start.after(&first.moves[..made]).unwrap();
        for (_, one_off) in on_the_way.successors() {
            for (_, two_off) in one_off.successors() {
                assert!(solution(&solver, &two_off).length() <= first.length() - made as u32 + 2);
            }
        }
    }
}

#[test]
fn a_remembered_bound_is_still_true() {
    let (solver, oracle) = (hasty("3x3", Metric::Tiles), oracle(&board("3x3")));
    let mut position = board("8 6 7/2 5 4/3 0 1");
    let mut random = slidebase_puzzle::Random::new(1);
    for _ in 0..300 {
        let found = solution(&solver, &position);
        let distance = oracle.distance(position.tiles()).unwrap();
        assert!((found.lower_bound..=found.length()).contains(&distance), "{position}");
        let hint = found.moves.first().filter(|_| random.below(2) == 0);
        position.slide(hint.copied().unwrap_or(Move::ALL[random.below(4)]));
    }
}

#[test]
fn stages_are_never_longer_than_rows() {
    for goal in ["4x4", "6x5", "14x14"] {
        let by = |method| {
            let options =
                Options { method, time_limit: Some(Duration::from_millis(20)), ..Options::default() };
            hasty(goal, Metric::Tiles).with(options).unwrap()
        };
        for position in sample(&by(Strategy::Rows), Difficulty::Any, 3) {
            let [rows, stages] =
                [Strategy::Rows, Strategy::Stages].map(|method| solution(&by(method), &position));
            assert!(stages.length() <= rows.length() && !stages.stages.is_empty(), "{position}");
        }
    }
}
