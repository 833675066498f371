//! Reading and writing moves.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use slidebase_puzzle::{Goal, Move, MovesErrorKind, Notation, Position};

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
        (Notation::Tile, "RRD", "move 1 is illegal: no tile can go right"),
        (Notation::Tile, "1 2", "move 1 is unreadable: `1` is not U, D, L or R"),
        (Notation::Numbers, "1 65535", "move 2 is illegal: the tiles are 1 to 5"),
    ] {
        let error = notation.read(&start(), text).unwrap_err();
        assert_eq!(error.to_string(), expected);
        assert!(expected.starts_with(&format!("move {} ", error.number().unwrap())));
    }
    let error = "arrows".parse::<Notation>().unwrap_err();
    assert_eq!(error.to_string(), "the notation is blank, tile or numbers");
}

#[test]
fn an_error_knows_the_notation_that_was_meant() {
    let legal_in = |notation: Notation, text| notation.read(&start(), text).unwrap_err().legal_in();
    assert_eq!(legal_in(Notation::Tile, "RRD"), Some(Notation::Blank));
    assert_eq!(legal_in(Notation::Tile, "1 2"), Some(Notation::Numbers));
    assert_eq!(legal_in(Notation::Blank, "1 L\n2 L"), Some(Notation::Tile));
    assert_eq!(legal_in(Notation::Blank, "RRR"), None);
}

#[test]
fn moves_as_people_and_programs_write_them() {
    let drawn = format!(
        "{}\n3 moves, 2 line slides (optimal; method table)\nRRD\n(--notation blank: each letter)",
        start().grid()
    );
    let blank = [
        "Right, right, DOWN",
        "RightRightDown",
        "east east south",
        "вправо Вправо вниз",
        "→ → ↓",
        "➡️➡️⬇️",
        ">>v",
        "R -> R -> D",
        "Right → Right → Down",
        "R-R-D",
        "right2 down.",
        "1. R\n2. R\n3. D",
        "1) R 2) R 3) D",
        "1: R 2: R 3: D",
        "Step 1: move right\nStep 2: move right\nStep 3: move the blank down",
        "Solution: RRD",
        "Moves: 3\nRRD",
        "R # dull\nR // rude\nD",
        "3 RRD",
        "3\nRRD\n",
        "3 RRD (optimal; method search, 12 nodes)",
        &drawn,
        "3 RRD (not proven shortest, lower bound 3; method rows)\n  row 1 (2 moves): RR\n  the rest (1 move): D",
        "3 moves, 2 line slides (optimal; method rows)\n  row 1 (2 moves): RR\n  the rest (1 move): D",
        "3 RRD\n\nstart\n+---+\n| 1 |\n+---+\n\nmove 1: R\n",
        r#"{"position":"0 1 2/4 5 3","length":3,"moves":"RRD"}"#,
        "\x1b[1mRR\x1b[0mD",
    ];
    let tile = [
        "1 L\n2 L\n3 U",
        "1L 2L 3U",
        "[(1, 'left'), (2, 'left'), (3, 'up')]",
        "Move tile 1 left, tile 2 left, then 3 up",
        "3 L2U",
    ];
    let numbers = [
        "3 1 2 3",
        "1. 1\n2. 2\n3. 3",
        "(1, 2, 3)",
        "1 -> 2 -> 3",
        "1-2-3",
        "Tiles: 1 2 3 # all",
        "[1. 2. 3.]",
    ];
    let mut wrong = Vec::new();
    for (notation, texts) in NOTATIONS.into_iter().zip([&blank[..], &tile, &numbers]) {
        for text in texts {
            let utf16: Vec<u8> =
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            for moves in
                [notation.read(&start(), text), Goal::from(start()).read_moves(notation, &start(), &utf16)]
            {
                if moves != Ok(vec![Move::Right, Move::Right, Move::Down]) {
                    wrong.push(format!("{text:?} gave {moves:?}"));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(Notation::Blank.read(&start(), "0\n"), Ok(vec![]));
}

#[test]
fn the_answer_is_found_in_what_a_model_writes() {
    let goal = Goal::usual(start().board());
    let grade = |text: &str| match goal.read_attempt(Notation::Blank, &start(), text.as_bytes()) {
        Ok(moves) => Notation::Blank.write(&start(), &moves),
        Err(error) if error.is_illegal() => {
            format!("illegal {}", Notation::Blank.write(&start(), error.moves_read()))
        }
        Err(error) if *error.kind() == MovesErrorKind::ClaimsUnsolvable => "claim".to_owned(),
        Err(_) => "unreadable".to_owned(),
    };
    let cases: [(&str, &[&str]); 4] = [
        (
            "RRD",
            &[
                "#1 3 R R D",
                "### Answer: RRD",
                "# RRD",
                "￫ ￫ ￬",
                "\\boxed{RRD}",
                "First I tried \\boxed{DRR}, which fails. So $\\boxed{\\text{R, R, D}}$ it is.",
                "<think>Answer: DD? No.</think>\n<answer>\nright right down\n</answer>",
                "Let me look at the board.\n<action>RRD</action> I hope that this helps.",
                "The blank is at the top left.\n\n**Final Answer:** `R R D`\n\nThis solves it in 3 moves.",
                "It might be unsolvable, but no.\n## Answer\n```text\nRRD\n```",
                "After some thought, the answer is RRD.",
                "Answer: RRD (3 moves)",
                "Here is the sequence of moves:\n\n```\nR R D\n```\n\nThat solves the puzzle.",
                "1. Slide 1 left\n2. Slide 2 left\n3. Slide 3 up",
                "I looked at it:\n1. The blank is first.\n\nMoves:\n1. **Slide tile 1 left** into the gap.\n2. Move the blank right (swap with 2).\n3. Swap the blank with 3.\nDone!",
                "Answer:\n- Move the blank right\n- Move the blank right\n- Move 3 upward",
                "Move 1 right, move 2 right, move 3 down",
            ],
        ),
        ("illegal RRRD", &["RRRD", "Answer: **RRRD**"]),
        (
            "claim",
            &[
                "unsolvable",
                "-1",
                "I count the inversions. This puzzle is not solvable.",
                "\\boxed{\\text{No solution}}",
            ],
        ),
        (
            "unreadable",
            &[
                "",
                "Let me think about it",
                "# no idea",
                "<answer></answer>",
                "RXR\nD",
                "It is not unsolvable.",
                "1. Slide 1 left twice\n2. Slide 3 up",
                "1. Slide 1 left, quickly\n3. Slide 3 up",
            ],
        ),
    ];
    let wrong: Vec<_> = cases
        .iter()
        .flat_map(|&(expected, texts)| texts.iter().filter(move |text| grade(text) != expected))
        .map(|text| (text, grade(text)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn no_number_among_moves_is_dropped() {
    for (text, expected) in [
        ("4 RRD", "the moves are counted as 4, and there are 3"),
        ("1 R 2 R 5 D", "move 3 names tile 5, but slides tile 3"),
        ("2R", "move 1 names tile 2, but slides tile 1"),
        ("R ↗", "move 2 is unreadable: `↗` is not U, D, L or R"),
        ("R ？", "move 2 is unreadable: `？` is not U, D, L or R"),
    ] {
        assert_eq!(Notation::Blank.read(&start(), text).unwrap_err().to_string(), expected);
    }
}

#[test]
fn illegal_moves_can_be_written() {
    let written = NOTATIONS.map(|notation| notation.write(&start(), &[Move::Up, Move::Up, Move::Right]));
    assert_eq!(written, ["UUR", "D2L", "? ? 1"]);
}

#[test]
fn a_short_text_cannot_ask_for_unbounded_memory() {
    let start = Goal::parse_board("100x1").unwrap().position().clone();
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
        let start = Goal::parse_board(board).unwrap().position().clone();
        let mut position = start.clone();
        let tried = runs.into_iter().flat_map(|(step, length)| std::iter::repeat_n(step, length));
        let moves: Vec<Move> = tried.filter(|&step| position.slide(step).is_some()).collect();
        for notation in NOTATIONS {
            prop_assert_eq!(&notation.read(&start, &notation.write(&start, &moves)).unwrap(), &moves);
        }
    }
}

/// A model that is caught in a loop writes such text. Reading it must take neither stack nor quadratic time.
#[test]
fn one_piece_repeated_many_times_is_refused() {
    let start: Position = "1 2 3/4 0 5/7 8 6".parse().unwrap();
    for piece in ["- ", "answer ", "<answer>", "moves ", "\\boxed{", "R99999999999999999999 1 "] {
        let text = piece.repeat(200_000 / piece.len()) + "?";
        for notation in [Notation::Blank, Notation::Tile, Notation::Numbers] {
            assert!(notation.read(&start, &text).is_err(), "{piece}");
        }
    }
    for piece in ["\\a", "--goal "] {
        assert!(piece.repeat(200_000 / piece.len()).parse::<Position>().is_err(), "{piece}");
    }
}

#[test]
fn the_number_of_a_move_cannot_overflow() {
    let start: Position = "1 2 3/4 0 5/7 8 6".parse().unwrap();
    assert!(Notation::Numbers.read(&start, "8 2 R99999999999999999999999 1 ?").is_err());
}
