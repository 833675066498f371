//! Full tables in the multi-tile metric and of goals with labels, against the plain BFS and the published
//! counts.

mod common;

use std::collections::HashSet;
use std::path::Path;

use common::*;
use proptest::prelude::*;
use slidebase::{
    Difficulty, Error, Goal, Metric, Move, Position, Solver, Table, TableFile, TableKind, Tablebase,
};
use slidebase_baseline::LabelledBfs;
use slidebase_gen::Generator;

use slidebase_puzzle::Random;
use slidebase_table::audited_in;
use slidebase_table::full::Shell;
use slidebase_table::store::Identity;

const METRICS: [Metric; 2] = [Metric::Tiles, Metric::Slides];

fn target(text: &str) -> Goal {
    text.parse().unwrap()
}

fn file(folder: &Path, kind: TableKind, target: &Goal, metric: Metric) -> TableFile {
    TableFile::named(folder, Identity { metric, ..Identity::of(kind, target).unwrap() })
}

fn in_memory(generator: &Generator, target: &Goal, metric: Metric) -> Vec<u8> {
    generator.generate_bytes(&file(Path::new(""), TableKind::Full, target, metric)).unwrap()
}

/// The plain BFS for one target.
struct Oracle<'a> {
    target: &'a Goal,
    metric: Metric,
    bfs: LabelledBfs,
}

/// The label on each cell.
fn look(target: &Goal, position: &Position) -> Vec<u16> {
    position
        .tiles()
        .iter()
        .map(|&tile| if tile == Position::HOLE { tile } else { target.class_of(tile) })
        .collect()
}

impl Oracle<'_> {
    fn new(target: &Goal, metric: Metric) -> Oracle<'_> {
        let solved = |blank: usize| {
            let mut cells = look(target, target.position());
            cells.swap(blank, target.position().blank());
            cells
        };
        let goals: Vec<Vec<u16>> = target.blank_cells().map(solved).collect();
        Oracle {
            target,
            metric,
            bfs: LabelledBfs::new(target.board().width(), &goals, metric == Metric::Slides),
        }
    }

    fn distance(&self, position: &Position) -> Option<u32> {
        self.bfs.distance(&look(self.target, position))
    }

    /// Proves the table, and compares its histogram, its small shells and every answer for `positions`.
    fn check(&self, file: &TableFile, positions: &[Position]) {
        let Oracle { target, metric, .. } = *self;
        file.prove(2, |_| ()).unwrap();
        let table = Table::open_file(file, target).unwrap();
        assert_eq!(table.histogram().counts(), self.bfs.histogram, "{target} in {metric}");
        let batches =
            table.distances(positions).unwrap().into_iter().zip(table.solutions(positions).unwrap());
        for (position, (distance, solution)) in positions.iter().zip(batches) {
            let expected = self.distance(position);
            assert_eq!(
                [distance, table.distance(position).unwrap()],
                [expected; 2],
                "{position} to {target}"
            );
            assert_eq!(solution.as_ref().map(|moves| metric.length(moves) as u32), expected);
            assert_eq!(table.best_move(position).unwrap(), solution.iter().flatten().next().copied());
            assert!(solution.is_none_or(|moves| target.is_solved(&position.after(&moves).unwrap())));
        }
        for (distance, &count) in (0..).zip(&self.bfs.histogram).filter(|(_, count)| **count < 100) {
            let shell: Vec<Position> =
                Shell::new(&table, distance).unwrap().into_positions().map(Result::unwrap).collect();
            assert!(shell.iter().all(|position| self.distance(position) == Some(distance)));
            let looks: HashSet<Vec<u16>> = shell.iter().map(|position| look(target, position)).collect();
            assert_eq!([shell.len(), looks.len()], [count as usize; 2], "{target} in {metric}");
        }
    }
}

/// Every arrangement of a small board, or a seeded draw from a larger one.
fn positions(target: &Goal) -> Vec<Position> {
    let board = target.board();
    if board.cell_count() <= 7 {
        return arrangements(target.position()).collect();
    }
    let mut random = Random::new(12);
    let mut tiles: Vec<u16> = (0..board.cell_count() as u16).collect();
    let draw = |_| {
        random.shuffle(&mut tiles);
        Position::from_placements(board, board.cells().zip(tiles.iter().copied()))
    };
    (0..3000).map(draw).chain([target.position().clone()]).collect()
}

fn check(target: &Goal, metric: Metric, every_cell: bool) {
    let bytes = in_memory(&Generator::new().every_cell(every_cell), target, metric);
    Oracle::new(target, metric).check(&TableFile::from_bytes(bytes).unwrap(), &positions(target));
}

impl Oracle<'_> {
    fn every_shortest(&self, position: &Position) -> Vec<Vec<Move>> {
        let Some(nearer) = self.distance(position).unwrap().checked_sub(1) else { return vec![vec![]] };
        let pushes = self.metric.successors(position).filter(|(_, next)| self.distance(next) == Some(nearer));
        let lines = pushes.flat_map(|(push, next)| {
            self.every_shortest(&next).into_iter().map(move |rest| push.moves().chain(rest).collect())
        });
        lines.collect()
    }

    /// Holds the solver's moves, solutions, analysis and samples against the plain BFS.
    fn question(&self, solver: &Solver) {
        let Oracle { target, metric, .. } = *self;
        for position in sample(solver, Difficulty::Any, 8) {
            let choices = solver.moves(&position).unwrap();
            assert_eq!(choices.len(), metric.successors(&position).count());
            for choice in &choices {
                let next = position.after(&vec![choice.step; choice.count]).unwrap();
                assert_eq!(Some(choice.distance.length), self.distance(&next), "{position} to {target}");
            }
            let all = solver.all_solutions(&position).unwrap().unwrap();
            let expected = self.every_shortest(&position);
            assert_eq!(
                (all.total(), &all.collect::<Vec<_>>()),
                (expected.len() as u128, &expected),
                "{target}"
            );

            let Some(worst) = choices.last() else { continue };
            let mut played = vec![worst.step; worst.count];
            played.extend(&self.every_shortest(&position.after(&played).unwrap())[0]);
            let analysis = solver.analyse(&position, &played).unwrap().unwrap();
            let lost: usize = analysis.mistakes().map(|mistake| mistake.unwrap().lost()).sum();
            assert_eq!(
                (Some(analysis.shortest.length), analysis.remaining.length),
                (self.distance(&position), 0)
            );
            assert_eq!(
                analysis.shortest.length as usize + lost,
                metric.length(&played),
                "{position} to {target}"
            );
        }
        for (distance, &count) in (0..5).zip(&self.bfs.histogram) {
            let drawn: Vec<Position> =
                solver.sample_unique(Difficulty::Distance(distance), 1).unwrap().flatten().collect();
            assert_eq!(drawn.len() as u64, count, "{target} at {distance}");
            assert!(drawn.iter().all(|position| self.distance(position) == Some(distance)), "{target}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_question_equals_the_plain_bfs_with_a_table_and_without(target in labelled(7), goal in goals(7)) {
        let (_folder, tablebase) = folder();
        for (target, metric) in [&target, &goal.into()].into_iter().flat_map(|target| METRICS.map(|metric| (target, metric))) {
            let oracle = Oracle::new(target, metric);
            oracle.question(&tablebase.solver(target).metric(metric));
            oracle.question(&Tablebase::in_memory().solver(target).metric(metric));
        }
    }
}

/// A goal's tiles under up to six labels, of which one is `?`, and its blank fixed or not.
fn labelled(most: usize) -> impl Strategy<Value = Goal> {
    (goals(most), prop::collection::vec(0..60usize, most), 1..=6usize, any::<bool>()).prop_map(
        |(goal, draws, kinds, is_free)| {
            let label = |&tile: &u16| match tile {
                Position::HOLE => "#",
                0 if is_free => "?",
                0 => "0",
                _ => ["A", "?", "B", "C", "D", "E"][draws[usize::from(tile)] % kinds],
            };
            let labels: Vec<&str> = goal.tiles().iter().map(label).collect();
            Goal::new(goal.board().width(), goal.board().height(), &labels).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_shapes_in_slides_equal_the_plain_bfs(goal in goals(9), every_cell in prop::bool::weighted(0.2)) {
        check(&goal.into(), Metric::Slides, every_cell);
    }

    #[test]
    fn random_labels_equal_the_plain_bfs(target in labelled(10), every_cell in prop::bool::weighted(0.2)) {
        METRICS.into_iter().for_each(|metric| check(&target, metric, every_cell));
    }
}

#[test]
fn known_shapes_in_slides_equal_the_plain_bfs() {
    let several_segments = "1 2 3/4 5 6/7 8 0/# 9 #";
    for goal in
        ["3x3", "1x1", "5x1", "1 2 3/4 # 5/6 7 0", "1 2 #/3 0 4/# 5 6", "1 2 #/3 4 0/5 6 #", several_segments]
    {
        check(&target(goal), Metric::Slides, false);
    }
}

#[test]
fn every_cut_of_the_digits_equals_the_plain_bfs() {
    let goals = [
        // One label, and so no digit.
        "A A/A 0",
        // Free cells that do not touch, in one orbit and in two.
        "? 1 2/3 4 5/6 7 ?",
        "? 1 2/3 # 4/5 6 ?",
        // Blocks of part of a word, with lists, and spans that do not fill their buckets.
        "A A A A/B B C C/D D D 0",
        // Blocks of two words, in one long segment.
        "1 2 3 4/5 ? ? ?/? ? ? ?",
        // One block of many words.
        "A B A B/B A B A/A B A B/B A B 0",
        // The most cells there can be.
        "1 ? ? ? ? ? ? ?/? ? ? ? ? ? ? ?/? ? ? ? ? ? ? ?/? ? ? ? ? ? ? ?/\
         ? ? ? ? ? ? ? ?/? ? ? ? ? ? ? ?/? ? ? ? ? ? ? ?/? ? ? ? ? ? ? 2",
    ];
    for (goal, metric) in goals.into_iter().flat_map(|goal| METRICS.map(|metric| (goal, metric))) {
        check(&target(goal), metric, false);
    }
}

#[test]
fn counts_in_slides_equal_the_published_ones() {
    let small: Vec<_> =
        audited_in(Metric::Slides).filter(|(goal, ..)| goal.board().cell_count() <= 12).collect();
    assert_eq!(small.len(), 7);
    for (goal, published, _) in small {
        let count = file(Path::new(""), TableKind::Count, &goal.clone().into(), Metric::Slides);
        assert_eq!(Generator::new().count_for(&count, false).unwrap(), published, "{goal}");
    }
}

#[test]
fn bytes_depend_on_neither_kernel_nor_threads() {
    let goals = [
        ("2x5", Metric::Slides),
        ("A A A A/B B C C/D D D 0", Metric::Tiles),
        ("1 2 3 4/5 ? ? ?/? ? ? ?", Metric::Slides),
    ];
    for (goal, metric) in goals {
        let generators =
            [1, 3].into_iter().flat_map(|threads| Generator::new().threads(threads).with_each_kernel());
        let files: HashSet<Vec<u8>> =
            generators.map(|(_, generator)| in_memory(&generator, &target(goal), metric)).collect();
        assert_eq!(files.len(), 1, "{goal}");
    }
}

#[test]
fn renamed_and_turned_labels_share_one_table() {
    let name = |goal: &str| Identity::of(TableKind::Full, &target(goal)).map(|table| table.name());
    for goal in ["A A A/B B 0", "0 sea sea/sky sky sky", "7 3/7 3/7 0", "? ? ?/Ж Ж 0"] {
        assert_eq!(name(goal).unwrap(), "2x3-labels-ababa0");
    }
    assert_eq!(name("1 2 3/? # ?/? ? ?").unwrap(), "3x3-labels-azzcxzdzz");
    assert_eq!(name("A B C/D E 0").unwrap(), "2x3");
    assert_eq!(name("R A T E/Y O U R/M I N D/P A L 0"), None);
}

#[test]
fn a_labelled_table_does_not_pass_for_an_ordinary_one() {
    let bytes = in_memory(&Generator::new(), &target("A A/B B/C 0"), Metric::Tiles);
    assert!(matches!(Table::from_bytes(bytes, board("2x3")), Err(Error::BadBytes(_))));
}

#[test]
fn the_proof_catches_every_planted_entry() {
    for (goal, metric) in
        [("2x3", Metric::Slides), ("1 2 ?/? ? ?", Metric::Tiles), ("A A B/B C 0", Metric::Slides)]
    {
        let goal = target(goal);
        let good = in_memory(&Generator::new(), &goal, metric);
        for (entry, change) in (0..20).flat_map(|entry| [1, 2, 128, 254, 255].map(|change| (entry, change))) {
            let bytes = forged(&good, |_, body| body[entry] = body[entry].wrapping_add(change));
            let file = TableFile::from_bytes(bytes).unwrap();
            file.verify(1, |_| ()).unwrap();
            assert!(file.prove(1, |_| ()).is_err(), "{goal}: entry {entry} plus {change}");
            // Even so forged, a walk ends, and a solution solves.
            let table = Table::open_file(&file, &goal).unwrap();
            for position in arrangements(goal.position()).step_by(7) {
                let moves = table.solution(&position).ok().flatten();
                assert!(moves.is_none_or(|moves| goal.is_solved(&position.after(&moves).unwrap())));
            }
        }
    }
}
