//! The examples of `docs/input.md` and `data/examples/`.

use std::fs;
use std::path::Path;

use slidebase_puzzle::{Notation, Position, PositionReader};

use crate::{read, read_on, results};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn run(fence: &str, input: &str) -> Vec<String> {
    if let Some(board) = fence.strip_prefix("positions --board ") {
        return read_on(board, input);
    }
    let reader = PositionReader::new(input.as_bytes());
    if let Some(symbol) = fence.strip_prefix("positions --blank ") {
        return results(reader.with_blank(symbol));
    }
    if let Some(goal) = fence.strip_prefix("positions --goal ") {
        return results(reader.toward(&goal.parse().unwrap()));
    }
    if let Some(flag @ ("pairs" | "no-pairs")) = fence.strip_prefix("positions --") {
        return results(reader.in_pairs(flag == "pairs"));
    }
    let Some(settings) = fence.strip_prefix("moves --notation ") else {
        assert_eq!(fence, "positions");
        return read(input);
    };
    let (notation, start) = settings.split_once(", from ").unwrap();
    let start: Position = start.parse().unwrap();
    vec![match notation.parse::<Notation>().unwrap().read(&start, input) {
        Ok(moves) => start.after(&moves).unwrap().to_string(),
        Err(error) => error.to_string(),
    }]
}

#[test]
fn the_manual_is_right() {
    let path = Path::new(ROOT).join("docs/input.md");
    let page = fs::read_to_string(path).unwrap().replace('\r', "");
    let mut examples = 0;
    for block in page.split("```").skip(1).step_by(2) {
        let (fence, body) = block.split_once('\n').unwrap();
        for example in body.split("\n\n") {
            let (input, expected) = example.split_once("\n=> ").unwrap();
            assert_eq!(run(fence, input), expected.trim_end().split("\n=> ").collect::<Vec<_>>(), "{input}");
            examples += 1;
        }
    }
    assert!(examples > 20);
}

#[test]
fn the_example_files_hold_positions() {
    let files: Vec<_> = fs::read_dir(Path::new(ROOT).join("data/examples")).unwrap().collect();
    assert!(files.len() > 3);
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let bytes = fs::read(&path).unwrap();
        assert!(PositionReader::new(&bytes[..]).all(|entry| entry.is_ok()), "{}", path.display());
    }
}
