//! Full tables in line slides, against the plain BFS and the published counts.

mod common;

use std::collections::HashSet;
use std::fs;

use common::*;
use proptest::prelude::*;
use slidebase::{Metric, Position, Table, TableFile, TableKind, Tablebase};
use slidebase_baseline::LabelledBfs;
use slidebase_gen::Generator;
use slidebase_table::audited_in;
use slidebase_table::full::Shell;

fn file(tablebase: &Tablebase, goal: &Position, kind: TableKind) -> TableFile {
    tablebase.solver(goal).metric(Metric::Slides).file(Some(kind)).unwrap()
}

fn slides_oracle(goal: &Position) -> LabelledBfs {
    LabelledBfs::new(goal.board().width(), &[goal.tiles().to_vec()], true)
}

/// Compares every answer for every arrangement, and every shell.
fn check_whole_table(goal: &Position, every_cell: bool) {
    let ((_folder, tablebase), oracle) = (folder(), slides_oracle(goal));
    let file = file(&tablebase, goal, TableKind::Full);
    assert!(Generator::new().every_cell(every_cell).generate(&file).unwrap());
    file.prove(2, |_| ()).unwrap();
    let table = Table::open(file.path(), goal).unwrap();
    assert_eq!(table.histogram().counts(), oracle.histogram, "{goal}");
    let all: Vec<Position> = arrangements(goal).collect();
    let batches = table.distances(&all).unwrap().into_iter().zip(table.solutions(&all).unwrap());
    for (position, (distance, solution)) in all.iter().zip(batches) {
        let expected = oracle.distance(position.tiles());
        assert_eq!(
            (distance, table.distance(position).unwrap()),
            (expected, expected),
            "{position} to {goal}"
        );
        assert_eq!(solution.as_ref().map(|moves| Metric::Slides.length(moves) as u32), expected);
        assert_eq!(table.best_move(position).unwrap(), solution.iter().flatten().next().copied());
        assert!(solution.is_none_or(|moves| position.after(&moves).unwrap() == *goal));
    }
    for (distance, &count) in (0..).zip(&oracle.histogram).filter(|(_, count)| **count < 500) {
        let shell: Vec<Position> =
            Shell::new(&table, distance).unwrap().positions().map(Result::unwrap).collect();
        assert!(shell.iter().all(|position| oracle.distance(position.tiles()) == Some(distance)));
        assert_eq!([shell.len(), shell.iter().collect::<HashSet<_>>().len()], [count as usize; 2], "{goal}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_shapes_and_goals_equal_the_plain_bfs(goal in goals(8), every_cell in prop::bool::weighted(0.2)) {
        check_whole_table(&goal, every_cell);
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn shapes_of_several_pages_equal_the_plain_bfs(
        goal in goals(10).prop_filter("too small", |goal| goal.board().cell_count() == 10),
    ) {
        let ((_folder, tablebase), oracle) = (folder(), slides_oracle(&goal));
        let solver = tablebase.solver(&goal).metric(Metric::Slides);
        prop_assert_eq!(solver.table().unwrap().histogram().counts(), &oracle.histogram);
        file(&tablebase, &goal, TableKind::Full).prove(2, |_| ()).unwrap();
    }
}

#[test]
fn known_shapes_equal_the_plain_bfs() {
    for goal in ["3x3", "1x1", "5x1", "1 2 3/4 # 5/6 7 0", "1 2 #/3 0 4/# 5 6", "1 2 #/3 4 0/5 6 #"] {
        check_whole_table(&board(goal), false);
    }
}

#[test]
fn counts_equal_the_published_ones() {
    let small: Vec<_> =
        audited_in(Metric::Slides).filter(|(goal, ..)| goal.board().cell_count() <= 12).collect();
    assert_eq!(small.len(), 7);
    for (goal, published, _) in small {
        let count = file(&Tablebase::new(""), &goal, TableKind::Count);
        assert_eq!(Generator::new().count_for(&count, false).unwrap(), published, "{goal}");
    }
}

#[test]
fn bytes_depend_on_neither_kernel_nor_shards_nor_disk() {
    let (folder, tablebase) = folder();
    let file = file(&tablebase, &board("2x5"), TableKind::Full);
    let generator = Generator::new().force(true).scratch(folder.path().join("scratch"));
    let kernels = generator.with_each_kernel().into_iter().map(|(_, generator)| generator);
    let sharded = [(8, 1, false), (7, 2, true)]
        .map(|(tiles, depth, is_on_disk)| generator.clone().with_shards(tiles, depth, is_on_disk));
    let mut files = kernels.chain(sharded).map(|generator| {
        generator.generate(&file).unwrap();
        fs::read(file.path()).unwrap()
    });
    let portable = files.next().unwrap();
    assert!(files.all(|bytes| bytes == portable));
}
