//! Shapes with holes, which are searched until a table pays; and searches on a named bound.

use std::time::Duration;

use crate::common::*;
use slidebase::*;
use slidebase_gen::Generator;

const SHAPES: [&str; 4] = [
    "1 2 3 4/5 # 6 7/8 9 0 #",
    "1 2 3/4 5 6/7 8 0",
    "# 1 2 #/3 4 5 6/0 7 8 #",
    "1 2 3 # #/4 5 6 7 8/# # 9 0 #",
];

#[test]
fn every_search_without_a_table_agrees_with_a_plain_bfs() {
    let mut methods = Vec::new();
    for goal in SHAPES.map(board) {
        let (solver, oracle) = (Tablebase::in_memory().solver(&goal), oracle(&goal));
        for solver in [solver.clone(), solver.time_limit(Duration::from_secs(600))] {
            for position in sample(&solver, Difficulty::Any, 10) {
                let solution = solver.solve(&position).unwrap().solution().unwrap().clone();
                let distance = oracle.distance(position.tiles()).unwrap();
                assert_eq!([solution.lower_bound, solution.length()], [distance; 2], "{position}");
                assert_eq!(position.after(&solution.moves).unwrap(), goal);
                methods.push(solution.method);
            }
        }
    }
    assert!(methods.contains(&Method::Groups) && methods.contains(&Method::Beam));
}

#[test]
fn a_shape_gets_its_table_only_when_searching_has_cost_as_much() {
    let (_folder, tablebase) = folder();
    let solver = tablebase.solver(board("1 2 3 4/5 # 6 7/8 9 10 0"));
    let positions = sample(&solver, Difficulty::Any, 50_000);
    let method = |position: &Position| solver.solve(position).unwrap().solution().unwrap().method;
    let near = solver.goal().position().after(&[Move::Up, Move::Left]).unwrap();
    assert_eq!(method(&near), Method::LinearConflict);
    assert!(tablebase.list().unwrap().is_empty());
    assert!(positions.iter().any(|position| method(position) == Method::Table));
}

#[test]
fn a_named_heuristic_runs_alone_and_repeats_its_count() {
    let tablebase = Tablebase::in_memory().with_builder(Generator::new());
    let solver = tablebase.solver(board("3x3"));
    solver.prepare().unwrap();
    let nodes = [Heuristic::Manhattan, Heuristic::LinearConflict, Heuristic::Patterns].map(|heuristic| {
        let options = Options { heuristic: Some(heuristic), threads: Some(1), ..Options::default() };
        let solver = solver.clone().with(options).unwrap();
        let solve = || solver.solve(&board("8 6 7/2 5 4/3 0 1")).unwrap().solution().unwrap().clone();
        assert_eq!((solve().length(), solve().method, solve()), (31, heuristic.into(), solve()));
        solve().nodes
    });
    assert!(nodes[0] > nodes[1] && nodes[1] > nodes[2], "{nodes:?}");
}

#[test]
fn the_patterns_bound_with_equal_tiles_is_true() {
    let (_folder, tablebase) = folder();
    let exact = tablebase.solver("A A A/B B B/C C 0".parse::<Goal>().unwrap());
    let guided = exact.clone().patterns(Patterns::Small);
    for position in sample(&exact, Difficulty::Any, 30) {
        let bounds = guided.bounds(&position).unwrap().unwrap();
        let distance = exact.distance(&position).unwrap().unwrap().length;
        assert!((bounds.manhattan..=distance).contains(&bounds.patterns.unwrap()), "{position}");
    }
}
