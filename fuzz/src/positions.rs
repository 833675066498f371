//! Any bytes give positions that read back, or errors that are safe to print.

use slidebase::{Board, Goal, PositionReader, ReadError};

pub fn check(bytes: &[u8]) {
    let reader = || PositionReader::new(bytes);
    check_entries(reader(), None, bytes);
    check_entries(reader().in_pairs(true).with_blank("#"), None, bytes);
    for board in [Board::rectangle(2, 2).unwrap(), Board::rectangle(3, 1).unwrap(), Board::twelve()] {
        check_entries(reader().on_board(board.clone()), Some(&board), bytes);
    }
    for labels in [["A", "A", "x", "0"], ["1", "?", "?", "?"]] {
        let goal = Goal::new(2, 2, &labels).unwrap();
        check_entries(reader().toward(&goal), Some(goal.board()), bytes);
    }
    if let Ok(goal) = Goal::parse_board(&String::from_utf8_lossy(bytes)) {
        assert!(goal.is_solved(goal.position()) && !goal.to_string().contains(char::is_control));
    }
}

fn check_entries(reader: PositionReader<&[u8]>, board: Option<&Board>, bytes: &[u8]) {
    let results: Vec<_> = reader.collect();
    assert!(!results.is_empty());
    for result in results {
        match result {
            Ok(entry) => {
                let found = entry.position.board();
                assert!(board.is_none_or(|board| board == found));
                assert!(entry.goal.is_none_or(|goal| goal.board() == found));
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
