//! Reading and writing moves.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use slidebase_puzzle::{Goal, Move, Notation, Position};

const NOTATIONS: [Notation; 3] = [Notation::Blank, Notation::Tile, Notation::Numbers];

fn start() -> Position {
    "0 1 2/4 5 3".parse().unwrap()
}

#[test]
fn spellings() {
    for (notation, texts) in [
        (Notation::Blank, ["RRD", "r r d\n", "R2D1", "['R', 'R', 'D']"]),
        (Notation::Tile, ["L2U", "llu", "l2, u", "\u{feff}L2\u{a0}U\r\n"]),
        (Notation::Numbers, ["1 2 3", "1,2,3", "[01, 02, 03]", "1\n2\n3\n"]),
    ] {
        for text in texts {
            assert_eq!(
                notation.read(&start(), text),
                Ok(vec![Move::Right, Move::Right, Move::Down]),
                "{text}"
            );
        }
        assert_eq!(notation.read(&start(), " "), Ok(vec![]));
        assert_eq!(notation.to_string().parse(), Ok(notation));
    }
}

#[test]
fn errors_name_the_move() {
    for (notation, text, expected) in [
        (Notation::Blank, "R99999999999999999999999", "move 3 is illegal: the blank cannot go right"),
        (Notation::Blank, "RD0", "move 2 has a run length of 0"),
        (Notation::Blank, "R\x1b", "move 2 is unreadable: `?` is not U, D, L or R"),
        (
            Notation::Tile,
            "RRD",
            "move 1 is illegal: no tile can go right; the moves are legal with --notation blank",
        ),
        (
            Notation::Tile,
            "1 2",
            "move 1 is unreadable: `1` is not U, D, L or R; the moves are legal with --notation numbers",
        ),
        (Notation::Numbers, "1 65535", "move 2 is illegal: the tiles are 1 to 5"),
    ] {
        let error = notation.read(&start(), text).unwrap_err();
        assert_eq!(error.to_string(), expected);
        assert!(expected.starts_with(&format!("move {} ", error.number().unwrap())));
    }
    let error = "arrows".parse::<Notation>().unwrap_err();
    assert_eq!(error.to_string(), "`arrows` is not a notation: give blank, tile or numbers");
}

#[test]
fn illegal_moves_can_be_written() {
    let written = NOTATIONS.map(|notation| notation.write(&start(), &[Move::Up, Move::Up, Move::Right]));
    assert_eq!(written, ["UUR", "D2L", "? ? 1"]);
}

#[test]
fn a_short_text_cannot_ask_for_unbounded_memory() {
    let start = Goal::parse_board("100x1").unwrap();
    let error = Notation::Blank.read(&start, &"L99R99".repeat(260_000)).unwrap_err();
    assert_eq!(error.to_string(), "move 50000001 is past the limit of 50 million moves");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back(
        board in prop::sample::select(vec!["twelve", "2x2", "4x4", "14x12"]),
        runs in prop::collection::vec((prop::sample::select(Move::ALL.to_vec()), 1..14usize), 0..40),
    ) {
        let start = Goal::parse_board(board).unwrap();
        let mut position = start.clone();
        let tried = runs.into_iter().flat_map(|(step, length)| std::iter::repeat_n(step, length));
        let moves: Vec<Move> = tried.filter(|&step| position.slide(step).is_some()).collect();
        for notation in NOTATIONS {
            prop_assert_eq!(&notation.read(&start, &notation.write(&start, &moves)).unwrap(), &moves);
        }
    }
}
