//! The reader on its own: every table here is a fixture, or is forged from the format's specification.

mod damage;
mod huge;
mod released;

use std::fs;
use std::io::Read;
use std::path::Path;

use slidebase_table::{Goal, Position};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn fixture(name: &str) -> Vec<u8> {
    let mut bytes = fs::read(Path::new(FIXTURES).join(name)).unwrap();
    if name.ends_with(".gz") {
        let packed = std::mem::take(&mut bytes);
        flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
    }
    bytes
}

fn board(text: &str) -> Position {
    Goal::parse_board(text).unwrap().position().clone()
}

/// The positions along a seeded walk from `start`, which never steps straight back unless it must.
fn walk(start: &Position, steps: usize) -> Vec<Position> {
    let mut random = slidebase_puzzle::Random::new(12);
    let mut positions = vec![start.clone()];
    for step in 0..steps {
        let mut onward: Vec<Position> = positions[step].successors().map(|(_, next)| next).collect();
        random.shuffle(&mut onward);
        onward.sort_by_key(|next| step > 0 && *next == positions[step - 1]);
        positions.push(onward.swap_remove(0));
    }
    positions
}
