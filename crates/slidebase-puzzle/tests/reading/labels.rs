//! Goals and positions in labels.

use slidebase_puzzle::{Goal, Move, Notation, PositionReader};

/// Each position in its labels with its goal, or its error.
fn shown(reader: PositionReader<&[u8]>) -> String {
    let results = reader.map(|entry| match entry {
        Ok(entry) => entry
            .goal
            .map_or("no labels".to_owned(), |goal| format!("{} for {goal}", goal.show(&entry.position))),
        Err(error) => error.to_string(),
    });
    results.collect::<Vec<_>>().join(" & ")
}

fn toward(goal: &str, text: &str) -> String {
    shown(PositionReader::new(text.as_bytes()).toward(&goal.parse().unwrap()))
        .replace(&format!(" for {goal}"), "")
}

#[track_caller]
fn all(cases: &[(&str, &str)], read: impl Fn(&str) -> String) {
    let wrong = cases.iter().filter(|&&(text, expected)| read(text) != expected);
    assert_eq!(
        wrong
            .inspect(|(text, expected)| println!("{text:?}\n   found {}\nexpected {expected}", read(text)))
            .count(),
        0
    );
}

#[test]
fn goals() {
    let rate = "R A T E/Y O U R/M I N D/P A L 0";
    all(
        &[
            (rate, rate),
            ("RATE/YOUR/MIND/PAL_", rate),
            ("# the old puzzle\nRATE\nYOUR\nMIND\nPAL.\n", rate),
            ("Goal:\nR,A,T,E\nY,O,U,R\nM,I,N,D\nP,A,L,\n", rate),
            ("R A T E Y O U R M I N D P A L 0", rate),
            ("1 1 1\n2 2 2\n3 3 0", "1 1 1/2 2 2/3 3 0"),
            ("3\n1 1 1\n1 1 1\n1 1 x", "1 1 1/1 1 1/1 1 0"),
            ("2 2\n1 1\n3 0", "2 2/1 1/3 0"),
            ("111/222/330", "1 1 1/2 2 2/3 3 0"),
            ("1 2 3\n? ? ?\n? ? ?", "1 2 3/? ? ?/? ? ?"),
            ("? ?/? 0", "? ?/? 0"),
            ("0 0 1/1 1 _", "0 0 1/1 1 _"),
            ("x B/B 0", "x B/B 0"),
            ("C A/B 0", "C A/B 0"),
            ("S L I D/E # B A/S E S 0", "S L I D/E # B A/S E S 0"),
            ("[['red', 'red'], ['синий', None]]", "red red/синий 0"),
            ("🟥 🟥/🟦 _", "🟥 🟥/🟦 0"),
            ("A B/C D", "there is no blank: write it as 0"),
            ("A A/0 0", "puzzles with two blanks or more are not supported"),
            ("A A/B B 0", "row 2 has 3 cells, and should have 2"),
            (
                "data/goal.txt",
                "`data/goal.txt` is not a board: give twelve, WxH (such as 4x3) or a goal position",
            ),
        ],
        |text| {
            text.parse::<Goal>().map_or_else(|error| error.cause().to_owned(), |target| target.to_string())
        },
    );
    assert!(!Goal::parse_board("1 1/2 0").unwrap().is_ordinary());
}

#[test]
fn positions_in_the_ordinary_forms() {
    let position = "B x A/A 0 B";
    let target: Goal = "A A B/B x 0".parse().unwrap();
    let drawing = target.grid(&target.arrange(&["B", "x", "A", "A", "0", "B"]).unwrap()).to_string();
    let texts = [
        position,
        &drawing,
        "B x A\nA _ B",
        "B x A A 0 B",
        "BxA/A_B",
        "BxA\nA.B",
        "BxAA0B",
        "b,x,a\na,,b",
        "Puzzle one\n3x2\nB x A # top\nA 0 B\nEND",
        "[['B', 'x', 'A'], ['A', None, 'B']]",
        "start: B x A/A 0 B",
        r#"{"position": "B x A/A 0 B"}"#,
    ];
    all(&texts.map(|text| (text, position)), |text| toward("A A B/B x 0", text));
    assert_eq!(toward("1 1/1 1/2 0", &"1 1\n1 2\n0 1\n".repeat(2)), "1 1/1 2/0 1 & 1 1/1 2/0 1");
    assert_eq!(
        toward("1 1 1/2 2 2/3 3 0", "1 2 1\n0 2 3\n3 2 1\n\n121023321"),
        "1 2 1/0 2 3/3 2 1 & 1 2 1/0 2 3/3 2 1"
    );
    assert_eq!(toward("sky sky/sun 0", "sun sky\nx sky"), "sun sky/0 sky");
}

#[test]
fn a_partial_goal_takes_numbers_or_masks() {
    all(
        &[
            ("4 2 3/5 0 8/7 6 1", "4 2 3/5 0 8/7 6 1"),
            ("? 2 3/? 0 ?/? ? 1", "? 2 3/? 0 ?/? ? 1"),
            ("? ? ?\n? 0 ?\n3 2 1", "? ? ?/? 0 ?/3 2 1"),
            ("4 2 3/5 0 8/7 6 6", "line 1: tile 6 appears twice, and 1 is missing"),
            ("? 2 3/? 0 ?/? ? ?", "line 1: the labels are not the goal's: extra ?; missing 1"),
        ],
        |text| toward("1 2 3/? ? ?/? ? ?", text),
    );
    let target: Goal = "? ? 3/? 1 ?".parse().unwrap();
    assert!(target.is_solved(&"0 5 3/4 1 2".parse().unwrap()));
}

#[test]
fn wrong_labels_are_named() {
    all(
        &[
            ("A A A/B C 0", "line 1: the labels are not the goal's: extra A; missing B"),
            ("P Q A/B C 0", "line 1: the labels are not the goal's: extra P, Q; missing A, B"),
            ("A A B\nB sea 0", "line 1: the labels are not the goal's: extra sea; missing C"),
            (
                "1 2 3/4 5 0",
                "line 1: the labels are not the goal's: extra 1, 2, 3, 4, 5; missing A, A, B, B, C",
            ),
            ("A A/B 0", "line 1: the position is 2x2, and the board is 3x2"),
        ],
        |text| toward("A A B/B C 0", text),
    );
}

#[test]
fn letters_with_no_goal_go_in_alphabetical_order() {
    let eight = "d c 0/b a e/g h f for a b c/d e f/g h 0";
    all(
        &[
            ("dc.baeghf", eight),
            ("d c _/b a e/g h f", eight),
            ("d c x\nb a e\ng h f", eight),
            ("d c 0 b a e g h f", eight),
            ("3\nd,c,\nb,a,e\ng,h,f", eight),
            ("K _ M/Z 0 A", "K _ M/Z 0 A for 0 A K/M Z _"),
            ("Ж Ё/Е _", "Ж Ё/Е 0 for Е Ё/Ж 0"),
            ("K # M\nZ 0 A", "K # M/Z 0 A for A # K/M Z 0"),
            ("Start: C A/B _\nGoal: _ A/B C", "C A/B 0 for 0 A/B C"),
            ("Start: C A/B _\nGoal: _ A/B D", "line 1: the labels are not the goal's: extra C; missing D"),
            (r#"{"start": "A 0/B A", "goal": "A A/B 0"}"#, "A 0/B A for A A/B 0"),
            (r#"{"start": "1 0/3 2", "goal": "top-row"}"#, "1 0/3 2 for 1 2/? ?"),
            ("A A/C 0", "line 1: the label A appears twice: equal tiles need a goal that has them"),
            ("Problems.\n1 2/3 0", "no labels"),
        ],
        |text| shown(PositionReader::new(text.as_bytes())),
    );
}

#[test]
fn moves_by_their_labels() {
    let target: Goal = "A A B/B C 0".parse().unwrap();
    let start = target.position();
    let moves = [Move::Left, Move::Up, Move::Right];
    assert_eq!(target.write_moves(Notation::Numbers, start, &moves), "C A B");
    assert_eq!(target.read_moves(Notation::Numbers, start, b"3 C A B\n").unwrap(), moves);
    let cause =
        |text: &str| target.read_moves(Notation::Numbers, start, text.as_bytes()).unwrap_err().to_string();
    assert_eq!(cause("A"), "move 1 is illegal: no tile `A` is next to the blank");
    assert_eq!(cause("C A A"), "move 3 could be either of two tiles `A`: write the moves as directions");
}

#[test]
fn rows_that_meet_in_n_and_a_are_no_spreadsheet_error() {
    let read = |mut reader: PositionReader<&[u8]>| {
        let entry = reader.next().unwrap().map_err(|error| error.to_string())?;
        Ok::<_, String>(entry.goal.unwrap().show(&entry.position))
    };
    let toward_labels = PositionReader::new(&b"1 N/A 0"[..]).toward(&"1 N/0 A".parse().unwrap());
    assert_eq!(read(toward_labels).unwrap(), "1 N/A 0");
    assert_eq!(read(PositionReader::new(&b"B C N/A D 0"[..])).unwrap(), "B C N/A D 0");
    assert!(read(PositionReader::new(&b"1 2 3/4 N/A 5/7 8 6"[..])).unwrap_err().contains("N/A"));
}

#[test]
fn a_label_may_have_the_signs_of_latex() {
    for goal in ["<b> R&D/x 0", "a & b/c d 0", "a\\b c/d 0"] {
        assert_eq!(goal.parse::<Goal>().unwrap().to_string(), goal);
        assert_eq!(toward(goal, goal), goal);
    }
    assert_eq!("R&D x\ny 0".parse::<Goal>().unwrap().to_string(), "R&D x/y 0");
}
