//! Any bytes give positions that read back, or errors that are safe to print.
#![no_main]

use libfuzzer_sys::fuzz_target;
use slidebase::{Board, Goal, PositionReader, ReadError};

fuzz_target!(|bytes: &[u8]| {
    let boards = [None, Board::rectangle(2, 2).ok(), Board::rectangle(3, 1).ok(), Some(Board::twelve())];
    for board in boards {
        let mut reader = PositionReader::new(bytes);
        if let Some(board) = &board {
            reader = reader.on_board(board.clone());
        }
        let results: Vec<_> = reader.collect();
        assert!(!results.is_empty());
        for result in results {
            match result {
                Ok(entry) => {
                    assert!(board.as_ref().is_none_or(|board| board == entry.position.board()));
                    let drawing = entry.position.grid().to_string();
                    assert_eq!(drawing.parse(), Ok(entry.position));
                }
                Err(ReadError::Parse(error)) => {
                    assert!((1..=bytes.len() + 1).contains(&error.line()));
                    assert!(error.cause().len() < 300 && !error.cause().contains(char::is_control));
                }
                Err(ReadError::Io(error)) => panic!("a slice cannot fail: {error}"),
            }
        }
    }
    if let Ok(goal) = Goal::parse_board(&String::from_utf8_lossy(bytes)) {
        assert_eq!(goal.tiles()[goal.blank()], 0);
    }
});
