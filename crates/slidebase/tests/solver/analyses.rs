//! Analyses of games on boards with no table, shortening, bounds, and series with no position twice.

use std::collections::HashSet;
use std::time::Duration;

use crate::common::*;
use slidebase::{Difficulty, Error, Move, Position, Solver, Tablebase};

fn by_hand(solver: &Solver, start: &Position) -> Vec<Move> {
    solver
        .clone()
        .with(slidebase::Options { method: slidebase::Strategy::Rows, ..Default::default() })
        .unwrap()
        .solve(start)
        .unwrap()
        .solution()
        .unwrap()
        .moves
        .clone()
}

#[test]
fn the_moves_lost_are_those_beyond_the_fewest_with_a_table_or_a_time_limit() {
    let ((_folder, tablebase), goal) = (folder(), board("3x3"));
    let (solver, oracle) = (tablebase.solver(&goal), oracle(&goal));
    let timed = Tablebase::in_memory().solver(&goal).time_limit(Duration::from_secs(1000));
    for start in sample(&solver, Difficulty::Any, 10) {
        let (moves, fewest) = (by_hand(&solver, &start), oracle.distance(start.tiles()).unwrap());
        for solver in [&solver, &timed] {
            let analysis = solver.analyse(&start, &moves).unwrap().unwrap();
            assert_eq!((analysis.shortest.length, analysis.shortest.optimal), (fewest, true));
            assert_eq!(analysis.proven_from, Some(1));
            let lost: usize = analysis.mistakes().map(|mistake| mistake.unwrap().lost()).sum();
            assert_eq!(fewest as usize + lost, moves.len());
        }
    }
}

#[test]
fn a_large_board_gets_its_ending_proven_and_savings_before_that() {
    let solver = Tablebase::in_memory().solver(board("7x7")).time_limit(Duration::from_millis(1500));
    let start = &sample(&solver, Difficulty::Any, 1)[0];
    let solution = by_hand(&solver, start);
    // A needless there-and-back at each end.
    let last = solution[solution.len() - 1];
    let moves = [&[solution[0], solution[0].reverse()], &solution[..], &[last.reverse(), last]].concat();
    let analysis = solver.analyse(start, &moves).unwrap().unwrap();
    assert!(!analysis.shortest.optimal && analysis.remaining.length == 0 && analysis.proven_from > Some(1));
    assert_eq!(analysis.mistakes().last().unwrap().unwrap().number, moves.len() - 1);
    assert!(!analysis.savings.is_empty());
    for saving in &analysis.savings {
        assert_eq!(start.after(&moves[..saving.number - 1]).unwrap(), saving.position);
        assert!(moves[saving.number - 1..].starts_with(&saving.played));
        assert_eq!(saving.position.after(&saving.played), saving.position.after(&saving.better));
        assert_eq!(saving.played.len() - saving.better.len(), saving.saved);
    }
}

#[test]
fn a_unique_series_ends_with_every_position_once() {
    let (_folder, tablebase) = folder();
    let histogram = oracle(&board("2x4")).histogram;
    let with_table = tablebase.solver(board("2x4"));
    let without = Tablebase::in_memory().solver(board("2x4"));
    let cases = [0, 1, 7, 14].map(|distance| (Difficulty::Distance(distance), histogram[distance as usize]));
    for (difficulty, count) in cases.into_iter().chain([(Difficulty::Any, 20_160)]) {
        let listed: HashSet<Position> =
            with_table.every_position(difficulty).unwrap().map(Result::unwrap).collect();
        assert_eq!(listed.len() as u64, count);
        for solver in [&with_table, &without] {
            let drawn: Vec<Position> =
                solver.sample_unique(difficulty, 3).unwrap().map(Result::unwrap).collect();
            assert_eq!(drawn.len() as u64, count);
            assert_eq!(drawn.into_iter().collect::<HashSet<_>>(), listed);
        }
    }
    // OEIS A089484.
    let fifteen = Tablebase::in_memory().solver(board("4x4"));
    assert_eq!(fifteen.sample_unique(Difficulty::Distance(8), 1).unwrap().count(), 446);
    assert!(matches!(fifteen.every_position(Difficulty::Any).err(), Some(Error::Refused(_))));
}

#[test]
fn bounds_and_best_moves_agree_with_the_plain_bfs() {
    let ((_folder, tablebase), goal) = (folder(), board("3x3"));
    let (solver, oracle) = (tablebase.solver(&goal), oracle(&goal));
    let hardest = solver.bounds(&board("8 6 7/2 5 4/3 0 1")).unwrap().unwrap();
    assert_eq!((hardest.manhattan, hardest.linear_conflict, hardest.patterns), (21, 23, None));
    assert!(tablebase.list().unwrap().is_empty());

    slidebase_gen::Generator::new()
        .generate(&solver.file(Some(slidebase::TableKind::Patterns)).unwrap())
        .unwrap();
    let positions = sample(&solver, Difficulty::Any, 300);
    // The first call opens the table, and the second has it at hand.
    let best = [solver.best_moves(&positions).unwrap(), solver.best_moves(&positions).unwrap()];
    for (row, position) in positions.iter().enumerate() {
        let distance = oracle.distance(position.tiles());
        // One pattern holds all eight tiles, so its bound is exact.
        assert_eq!(solver.bounds(position).unwrap().unwrap().patterns, distance);
        let is_best =
            |step| position.after(&[step]).is_ok_and(|next| oracle.distance(next.tiles()) < distance);
        assert_eq!([best[0][row], best[1][row]], [Move::ALL.map(is_best); 2]);
    }
}

#[test]
fn bounds_toward_equal_tiles_can_be_stopped() {
    let (_folder, tablebase) = folder();
    let goal: slidebase::Goal = "1 1 1 1/1 2 3 4/5 6 7 8/9 10 11 0".parse().unwrap();
    let solver = tablebase.solver(&goal).patterns(slidebase::Patterns::Small);
    slidebase_gen::Generator::new()
        .generate(&solver.file(Some(slidebase::TableKind::Patterns)).unwrap())
        .unwrap();
    let start = &sample(&solver, Difficulty::Any, 1)[0];
    let whole = solver.bounds(start).unwrap().unwrap();
    assert!(whole.patterns >= Some(whole.manhattan) && whole.manhattan > 0);
    let stopped = solver.stop_if(|| true).bounds(start).unwrap().unwrap();
    assert!(stopped.patterns >= Some(whole.manhattan) && stopped.patterns < whole.patterns);
}
