//! A table that a release wrote opens, unchanged, in every later one. Never write a fixture again.

use std::path::Path;

use slidebase_baseline::{LabelledBfs, TextbookBfs};
use slidebase_table::Metric::{Slides, Tiles};
use slidebase_table::{Goal, Metric, Position, Table, TableFile, TableKind};

use crate::{FIXTURES, fixture, walk};

const RING: &str =
    "A B B B B B B/B # # # # # B/B # # # # # B/B # # # # # B/B # # # # # B/B # # # # # B/B B B B B B 0";

/// Each fixture, with a goal that it serves.
const RELEASED: &[(&str, &str, Metric)] = &[
    ("v1/2x3.sldb", "2x3", Tiles),
    ("v1/2x3-blank3.sldb", "1 2/0 3/4 5", Tiles),
    ("v1/3x3-holes4-blank8.sldb", "1 2 3/4 # 5/6 7 0", Tiles),
    ("v1/3x3-holes2.6-blank4.sldb", "1 2 #/3 0 4/# 5 6", Tiles),
    // Two bytes an entry.
    ("v1/4x4-holes3.5.12.13.15-blank11.sldb.gz", "1 2 3 #/4 # 5 6/7 8 9 0/# # 10 #", Tiles),
    ("v1/every-cell/2x3.sldb", "2x3", Tiles),
    ("v1/2x3-patterns.sldb", "2x3", Tiles),
    // Two partitions of two patterns each.
    ("v1/2x5-patterns.sldb", "2x5", Tiles),
    ("v2/2x3.sldb", "2x3", Tiles),
    ("v2/2x3-slides.sldb", "2x3", Slides),
    ("v2/2x3-labels-abacb0.sldb", "A A B/B C 0", Tiles),
    ("v2/2x3-labels-zzbzcz.sldb", "1 2 ?/? ? ?", Tiles),
    ("v2/2x3-labels-zzbzcz-slides.sldb", "1 2 ?/? ? ?", Slides),
    // Two bytes an entry.
    ("v2/7x7-labels-abbbbbbbxxxxxbbxxxxxbbxxxxxbbxxxxxbbxxxxxbbbbbbb0.sldb", RING, Tiles),
    ("v2/2x3-count.sldb", "2x3", Tiles),
    ("v2/2x3-slides-count.sldb", "2x3", Slides),
    ("v2/2x3-labels-abacb0-count.sldb", "A A B/B C 0", Tiles),
    ("v2/2x3-patterns.sldb", "2x3", Tiles),
    ("v2/2x3-patterns-ababc0.sldb", "2x3", Tiles),
    ("v2/2x4-patterns-small.sldb", "2x4", Tiles),
    ("v2/3x3-slides-patterns.sldb", "3x3", Slides),
    // Many partitions, one of which shares another's entries.
    ("v2/3x4-patterns-large.sldb", "3x4", Tiles),
];

/// The histogram by a plain BFS, and the distances of `positions`.
fn plain_bfs(goal: &Goal, metric: Metric, positions: &[Position]) -> (Vec<u64>, Vec<Option<u32>>) {
    let (solved, width) = (goal.position(), goal.board().width());
    if goal.is_ordinary() && metric == Tiles {
        let bfs = TextbookBfs::new(width, solved.tiles());
        let distances = positions.iter().map(|position| bfs.distance(position.tiles())).collect();
        return (bfs.histogram, distances);
    }
    if *goal.position() == *Goal::parse_board(RING).unwrap().position() {
        // Too far for the plain BFS. The blank and one marked tile have 24 * 23 = 552 arrangements, which form
        // one cycle, and a walk that never steps back goes round it.
        let distance = |steps: u32| Some((steps % 552).min(552 - steps % 552));
        return (
            [vec![1], vec![2; 275], vec![1]].concat(),
            (0..positions.len() as u32).map(distance).collect(),
        );
    }
    let labels = |position: &Position| -> Vec<u16> {
        let label = |&tile: &u16| if tile == Position::HOLE { tile } else { goal.class_of(tile) };
        position.tiles().iter().map(label).collect()
    };
    let with_blank_on = |cell: usize| {
        let mut cells = labels(solved);
        cells.swap(cell, solved.blank());
        cells
    };
    let goals: Vec<Vec<u16>> = goal.blank_cells().map(with_blank_on).collect();
    let bfs = LabelledBfs::new(width, &goals, metric == Slides);
    let distances = positions.iter().map(|position| bfs.distance(&labels(position))).collect();
    (bfs.histogram, distances)
}

#[test]
fn every_released_table_has_its_name_passes_the_proof_and_answers_as_a_plain_bfs() {
    for &(name, goal, metric) in RELEASED {
        let file = TableFile::from_bytes(fixture(name)).unwrap();
        assert!(name.trim_end_matches(".gz").ends_with(&format!("/{}", file.path().display())), "{name}");
        assert_eq!(file.metric(), metric, "{name}");
        if file.kind() != TableKind::Count {
            file.prove(2, |_| ()).unwrap();
        }
        if file.kind() == TableKind::Patterns {
            continue;
        }
        let goal = Goal::parse_board(goal).unwrap();
        let positions = walk(goal.position(), 600);
        let (histogram, distances) = plain_bfs(&goal, metric, &positions);
        assert_eq!(file.histogram().unwrap().counts(), histogram, "{name}");
        if file.kind() == TableKind::Full {
            let table = Table::open_file(&file, &goal).unwrap();
            assert_eq!(table.distances(&positions).unwrap(), distances, "{name}");
            for (position, distance) in positions.iter().zip(distances) {
                let moves = table.solution(position).unwrap().unwrap();
                assert_eq!(Some(metric.length(&moves) as u32), distance, "{name}");
                assert!(goal.is_solved(&position.after(&moves).unwrap()), "{name}");
            }
        }
    }
}

#[test]
fn no_fixture_is_left_out() {
    fn files_in(folder: &Path) -> usize {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| if path.is_dir() { files_in(&path) } else { 1 }).sum()
    }
    assert_eq!(files_in(Path::new(FIXTURES)), RELEASED.len());
}
