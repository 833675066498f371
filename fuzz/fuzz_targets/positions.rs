//! Any bytes give positions that read back, or errors that are safe to print.
#![no_main]

use libfuzzer_sys::fuzz_target;
use slidebase::{Board, Goal, PositionReader, ReadError, Target};

fuzz_target!(|bytes: &[u8]| {
    let reader = || PositionReader::new(bytes);
    check(reader(), None, bytes);
    check(reader().in_pairs().with_blank("#"), None, bytes);
    for board in [Board::rectangle(2, 2).unwrap(), Board::rectangle(3, 1).unwrap(), Board::twelve()] {
        check(reader().on_board(board.clone()), Some(&board), bytes);
    }
    for labels in [["A", "A", "x", "0"], ["1", "?", "?", "?"]] {
        let target = Target::new(2, 2, &labels).unwrap();
        check(reader().toward(target.clone()), Some(target.board()), bytes);
    }
    let text = String::from_utf8_lossy(bytes);
    if let Ok(goal) = Goal::parse_board(&text) {
        assert_eq!(goal.tiles()[goal.blank()], 0);
    }
    if let Ok(target) = text.parse::<Target>() {
        assert!(target.is_solved(target.goal()) && !target.to_string().contains(char::is_control));
    }
});

fn check(reader: PositionReader<&[u8]>, board: Option<&Board>, bytes: &[u8]) {
    let results: Vec<_> = reader.collect();
    assert!(!results.is_empty());
    for result in results {
        match result {
            Ok(entry) => {
                let found = entry.position.board();
                assert!(board.is_none_or(|board| board == found));
                assert!(entry.goal.is_none_or(|goal| goal.board() == found));
                assert!(entry.target.is_none_or(|target| target.board() == found));
                let drawing = entry.position.grid().to_string();
                assert_eq!(drawing.parse(), Ok(entry.position));
            }
            Err(ReadError::Parse(error)) => {
                assert!((1..=bytes.len() + 1).contains(&error.line()));
                assert!(error.cause().chars().count() < 400 && !error.cause().contains(char::is_control));
            }
            Err(ReadError::Io(error)) => panic!("a slice cannot fail: {error}"),
        }
    }
}
