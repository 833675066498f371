//! What the tests of tables share.
#![allow(dead_code, reason = "each test program uses a part")]

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use slidebase::{Difficulty, Goal, Position, Solver, Tablebase};
use slidebase_baseline::TextbookBfs;
use slidebase_gen::Generator;
use slidebase_table::store::format::{BLOCK_LEN, Metadata, block_checksum};
use tempfile::TempDir;

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    }
}

pub fn board(text: &str) -> Position {
    Goal::parse_board(text).unwrap().position().clone()
}

/// A table that a release wrote.
pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../slidebase-table/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// An empty folder whose tables are built on first use.
pub fn folder() -> (TempDir, Tablebase) {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let tablebase = Tablebase::new(folder.path()).with_builder(Generator::new());
    (folder, tablebase)
}

pub fn oracle(goal: &Position) -> TextbookBfs {
    TextbookBfs::new(goal.board().width(), goal.tiles())
}

pub fn sample(solver: &Solver, difficulty: Difficulty, count: usize) -> Vec<Position> {
    solver.sample(difficulty, 7).unwrap().take(count).map(Result::unwrap).collect()
}

/// Any goal on any connected shape of up to `most` cells.
pub fn goals(most: usize) -> impl Strategy<Value = Position> {
    let grid = (1..=4usize, 1..=4usize).prop_flat_map(|(width, height)| {
        let numbers = Just((0..(width * height) as u16).collect::<Vec<_>>()).prop_shuffle();
        (Just((width, height)), numbers)
    });
    (grid, most / 2..=most).prop_filter_map(
        "the shape is in pieces",
        |(((width, height), numbers), cells)| {
            let tiles: Vec<u16> = numbers
                .iter()
                .map(|&tile| if usize::from(tile) < cells { tile } else { Position::HOLE })
                .collect();
            Position::new(width, height, &tiles).ok()
        },
    )
}

/// Every arrangement on the goal's board, solvable or not.
pub fn arrangements(goal: &Position) -> impl Iterator<Item = Position> {
    let board = goal.board();
    (0..(1..=board.cell_count()).product::<usize>()).map(move |mut number| {
        let (mut unused, mut tiles): (Vec<u16>, _) =
            ((0..board.cell_count() as u16).collect(), goal.tiles().to_vec());
        for cell in board.cells() {
            let choices = unused.len();
            tiles[cell] = unused.remove(number % choices);
            number /= choices;
        }
        Position::new(board.width(), board.height(), &tiles).unwrap()
    })
}

/// A table's bytes after `change`, with every checksum made right again.
pub fn forged(file: &[u8], change: impl FnOnce(&mut Metadata, &mut Vec<u8>)) -> Vec<u8> {
    let (mut metadata, head_len) = Metadata::from_file(file).unwrap();
    let mut body = file[head_len..][..metadata.body_len as usize].to_vec();
    change(&mut metadata, &mut body);
    let head = metadata.to_head();
    let checksums: Vec<u8> =
        body.chunks(BLOCK_LEN).flat_map(|block| block_checksum(&head, block).to_le_bytes()).collect();
    [head, body, checksums].concat()
}
