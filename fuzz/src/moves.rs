//! Any text gives legal moves that read back in every notation, or an error that is safe to print.

use slidebase::{Goal, Notation};

const NOTATIONS: [Notation; 3] = [Notation::Blank, Notation::Tile, Notation::Numbers];

pub fn check(bytes: &[u8]) {
    let text = &String::from_utf8_lossy(bytes);
    for goal in ["twelve", "4x4"].map(|board| Goal::parse_board(board).unwrap()) {
        let start = goal.position().clone();
        for notation in NOTATIONS {
            match notation.read(&start, text) {
                Ok(moves) => {
                    assert!(start.after(&moves).is_ok());
                    for other in NOTATIONS {
                        assert_eq!(other.read(&start, &other.write(&start, &moves)).as_ref(), Ok(&moves));
                    }
                }
                Err(error) => assert!(!error.to_string().contains(char::is_control)),
            }
        }
        let _ = goal.read_attempt(Notation::Blank, &start, bytes);
    }
}
