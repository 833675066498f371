//! Full tables against the plain BFS and the published counts.

mod common;

use std::fs;

use common::*;
use proptest::prelude::*;
use slidebase::{Difficulty, Error, Position, Table};
use slidebase_gen::Generator;
use slidebase_table::audited;

/// Compares every answer for every arrangement.
fn check_whole_table(goal: &Position, every_cell: bool) {
    let ((_folder, tablebase), oracle) = (folder(), oracle(goal));
    let file = tablebase.solver(goal).file(None).unwrap();
    assert!(Generator::new().every_cell(every_cell).generate(&file).unwrap());
    file.prove(2, |_| ()).unwrap();
    let (table, solver) = (Table::open(file.path(), goal).unwrap(), tablebase.solver(goal));
    assert_eq!(table.histogram().counts(), oracle.histogram, "{goal}");
    assert_eq!(solver.solvable_count() as u64, table.histogram().states(), "{goal}");
    let all: Vec<Position> = arrangements(goal).collect();
    let batches = table.distances(&all).unwrap().into_iter().zip(table.solutions(&all).unwrap());
    for (position, (distance, solution)) in all.iter().zip(batches) {
        let expected = oracle.distance(position.tiles());
        assert_eq!(
            (distance, table.distance(position).unwrap()),
            (expected, expected),
            "{position} to {goal}"
        );
        assert_eq!(
            solver.why_unsolvable(position).unwrap().is_none(),
            expected.is_some(),
            "{position} to {goal}"
        );
        assert_eq!(solution.as_ref().map(|moves| moves.len() as u32), expected);
        assert_eq!(table.best_move(position).unwrap(), solution.iter().flatten().next().copied());
        assert!(solution.is_none_or(|moves| position.after(&moves).unwrap() == *goal));
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn random_shapes_and_goals_equal_the_plain_bfs(goal in goals(8), every_cell in prop::bool::weighted(0.2)) {
        check_whole_table(&goal, every_cell);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn shapes_of_several_segments_equal_the_plain_bfs(
        goal in goals(11).prop_filter("too small", |goal| goal.board().cell_count() >= 10),
    ) {
        let ((_folder, tablebase), oracle) = (folder(), oracle(&goal));
        let solver = tablebase.solver(&goal);
        prop_assert_eq!(solver.table().unwrap().histogram().counts(), &oracle.histogram);
        tablebase.solver(&goal).file(None).unwrap().prove(2, |_| ()).unwrap();
        for position in sample(&solver, Difficulty::Any, 2000) {
            prop_assert_eq!(solver.distance(&position).unwrap().map(|found| found.length), oracle.distance(position.tiles()));
        }
    }
}

#[test]
fn known_shapes_equal_the_plain_bfs() {
    for goal in ["3x3", "1x1", "5x1", "1 2 3/4 # 5/6 7 0", "1 2 #/3 0 4/# 5 6", "# # #/1 2 #/0 3 #"] {
        check_whole_table(&board(goal), false);
    }
}

#[test]
fn counts_equal_the_published_ones() {
    let small: Vec<_> = audited().filter(|(goal, ..)| goal.board().cell_count() <= 12).collect();
    assert_eq!(small.len(), 9);
    for (goal, published, _) in small {
        assert_eq!(Generator::new().count(&goal).unwrap(), published, "{goal}");
    }
}

#[test]
fn bytes_depend_on_neither_threads_nor_kernel() {
    // The last is large enough for each thread to get many tasks.
    for goal in ["2x3", "2x4", "2x5", "1 2 3/4 5 6/7 8 0/# 9 #", "1 2 3/4 5 6/7 8 9/10 0 #"] {
        let (_folder, tablebase) = folder();
        let file = tablebase.solver(board(goal)).file(None).unwrap();
        let mut files = [1, 3]
            .into_iter()
            .flat_map(|threads| Generator::new().force(true).threads(threads).with_each_kernel())
            .map(|(_, generator)| {
                generator.generate(&file).unwrap();
                fs::read(file.path()).unwrap()
            });
        let portable = files.next().unwrap();
        assert!(files.all(|bytes| bytes == portable), "{goal}");
        assert!(Generator::new().generate_bytes(&file).unwrap() == portable, "{goal}");
    }
}

#[test]
fn turned_and_relabelled_goals_share_one_table() {
    let (_folder, tablebase) = folder();
    for goal in ["2x3", "3x2", "0 1 2/3 4 5", "5 0/1 4/3 2", "# # #/4 5 0/1 2 3"] {
        tablebase.solver(board(goal)).table().unwrap();
    }
    assert_eq!(tablebase.list().unwrap().len(), 1);
    assert!(!Generator::new().generate(&tablebase.solver(board("3x2")).file(None).unwrap()).unwrap());
}

#[test]
fn long_distances_take_two_bytes_and_do_not_wrap() {
    let ((_folder, tablebase), goal) = (folder(), board("1 2 3 #/4 # 5 #/6 # 7 8/9 10 11 0"));
    let (solver, file) = (tablebase.solver(&goal), tablebase.solver(&goal).file(None).unwrap());
    let diameter = solver.table().unwrap().histogram().diameter();
    assert!(diameter > 170 && file.path().metadata().unwrap().len() > 2 * 19_958_400, "{diameter}");
    file.prove(2, |_| ()).unwrap();
    for position in solver.hardest(5).unwrap() {
        let moves = solver.table().unwrap().solution(&position).unwrap().unwrap();
        assert_eq!((moves.len() as u32, position.after(&moves).unwrap()), (diameter, goal.clone()));
    }
}

#[test]
fn counting_the_15_puzzle_is_refused_with_its_size() {
    let error = Generator::new().count(board("4x4")).unwrap_err();
    assert!(matches!(error, Error::Resources(_)) && error.to_string().contains("GB of memory"), "{error}");
}
