//! The ways to write one position.

use slidebase_puzzle::{AskedGoal, Board, Goal, GoalName, Position, PositionReader};

use crate::{check, read, read_on, solved_grid};

const EIGHT: &str = "4 1 3/7 0 5/8 2 6";
const TWELVE: &str = "12 1 2/11 # 3/10 9 0/8 # 4/7 6 5";

#[track_caller]
fn all_read_as(expected: &str, texts: &[&str]) {
    check(&texts.iter().map(|&text| (text, expected)).collect::<Vec<_>>());
}

#[test]
fn separators() {
    all_read_as(
        EIGHT,
        &[
            "4 1 3 / 7 0 5 / 8 2 6",
            "4 1 3;7 0 5;8 2 6",
            "4,1,3|7,0,5|8,2,6",
            "4;1;3\n7;0;5\n8;2;6",
            "4\t1\t3\n7\t0\t5\n8\t2\t6",
            "\t4\t\t1 3\n\t7 0\t5\t\n8 2 6",
            "4,1,3,\n7,0,5,\n8,2,6,",
            "\"4\",\"1\",\"3\"\n\"7\",\"0\",\"5\"\n\"8\",\"2\",\"6\"",
            "04 01 03\n07 00 05\n08 02 06",
            "4 1 3\n\n7 0 5\n\n8 2 6\n",
            "4 1 3 7 0 5 8 2 6",
            "4\n1\n3\n7\n0\n5\n8\n2\n6",
            "413705826",
            "4137x5826",
            "413/705/826",
            "413\n705\n826",
            "3x3:4,1,3,7,0,5,8,2,6",
        ],
    );
}

#[test]
fn output_of_other_programs() {
    all_read_as(
        EIGHT,
        &[
            "[4, 1, 3, 7, 0, 5, 8, 2, 6]",
            "((4, 1, 3), (7, None, 5), (8, 2, 6))",
            "[4 1 3; 7 0 5; 8 2 6]",
            "4.0,1.0,3.0\n7.0,0.0,5.0\n8.0,2.0,6.0",
            "[[4. 1. 3.]\n [7. 0. 5.]\n [8. 2. 6.]]",
            "board = [\n  [4,1,3],\n  [7,0,5],\n  [8,2,6],\n]",
            "int a[] = {4, 1, 3,\n 7, 0, 5,\n 8, 2, 6};",
            "{\"size\": 3, \"tiles\": [4,1,3,7,null,5,8,2,6]}",
            "[\n 4,\n 1,\n 3,\n 7,\n 0,\n 5,\n 8,\n 2,\n 6\n]",
            "[\n[\n4,\n1,\n3\n],\n[\n7,\n0,\n5\n],\n[\n8,\n2,\n6\n]\n]",
            "4.0e+00 1.0e+00 3.0e+00\n7.0e+00 0.0e+00 5.0e+00\n8.0e+00 2.0e+00 6.0e+00",
            "| 4 | 1 | 3 |\n|---|---|---|\n| 7 |   | 5 |\n| 8 | 2 | 6 |",
            "┌───┬───┬───┐\n│ 4 │ 1 │ 3 │\n│   │   │   │\n│ 7 │   │ 5 │\n│ 8 │ 2 │ 6 │\n└───┴───┴───┘",
            "+-------+\n| 4 1 3 |\n| 7 _ 5 |\n| 8 2 6 |\n+-------+",
            "4 | 1 | 3\n--+---+--\n7 |   | 5\n8 | 2 | 6",
            "\x1b[1;32m4\x1b[0m 1 3/7 0 5/8 2 6",
            "[4][1][3]\n[7][0][5]\n[8][2][6]",
        ],
    );
}

#[test]
fn code_papers_and_result_files() {
    all_read_as(
        EIGHT,
        &[
            "start([4,1,3,7,0,5,8,2,6]).",
            "let board = [4u8, 1, 3, 7, 0, 5, 8, 2, 6];",
            "(solve '(4 1 3 7 0 5 8 2 6)) ; in 10 moves",
            "(define start (list 4 1 3 7 0 5 8 2 6))",
            "A = [4 1 3; 7 0 5; 8 2 6]; % scrambled",
            "A = [4 1 3;\n     7 0 5;\n     8 2 6];",
            "let b = vec![vec![4, 1, 3], vec![7, 0, 5], vec![8, 2, 6]]; // 3 rows",
            "var b = new int[3, 3] { {4, 1, 3}, {7, 0, 5}, {8, 2, 6} }; /* test 1 */",
            "np.array([4, 1, 3, 7, 0, 5, 8, 2, 6]).reshape(3, 3)",
            "board <- matrix(c(4,1,3,7,0,5,8,2,6), nrow = 3, byrow = TRUE)",
            "puzzle = Board(\"413705826\") -- from the book",
            "[\"4 1 3\", \"7 0 5\", \"8 2 6\"]",
            "\\begin{bmatrix} 4 & 1 & 3 \\\\ 7 & 0 & 5 \\\\ 8 & 2 & 6 \\end{bmatrix}",
            "$$\n\\begin{array}{|c|c|c|}\n\\hline\n4 & 1 & 3 \\\\ \\hline\n7 & \\square & 5 \\\\\n8 & 2 & 6\n\\end{array}\n$$",
            "   0  1  2\n0  4  1  3\n1  7  0  5\n2  8  2  6",
            "  A B C\n1 4 1 3\n2 7 0 5\n3 8 2 6",
            "  +---------+\n1 | 4  1  3 |\n2 | 7     5 |\n3 | 8  2  6 |\n  +---------+\n    1  2  3",
            "Row 1: 4 1 3\nRow 2: 7 0 5\nRow 3: 8 2 6",
            "4 1 3\n7 blank 5\n8 2 6",
            "[4, 1, 3, 7, 'empty', 5, 8, 2, 6]",
            "3,3,413705826",
            "3,3,4,1,3,7,0,5,8,2,6",
            "id  board  length\n7  4,1,3,7,0,5,8,2,6  10",
            "7,4 1 3 7 0 5 8 2 6,10,0.25",
            "4 1 3 7 0 5 8 2 6 10 22324",
            "413705826 10",
            "Puzzle #3: 4 1 3 7 0 5 8 2 6",
            "a0,a1,a2,a3,a4,a5,a6,a7,a8,steps\n4,1,3,7,0,5,8,2,6,10",
        ],
    );
    all_read_as(
        "5 0 1/4 2 3",
        &["5-1\n423", "501/423", "3,2,501423", "Board(width=3, height=2, cells=[5, 0, 1, 4, 2, 3])"],
    );
    all_read_as("1 2 3/4 # 5/6 0 7", &["3,3,1234=6708", "72 81 72 81\n1\n3,3,1234=6708"]);
    assert_eq!(Goal::parse_board("xxx/x#x/xxx"), Goal::parse_board("1 2 3/4 # 5/6 7 0"));
    assert_eq!(Goal::parse_board(". . .\n. # .\n. . ."), Goal::parse_board("1 2 3/4 # 5/6 7 0"));
}

#[test]
fn blanks() {
    for blank in ["0", "x", "X", "_", "__", ".", "-", "B", "*", "", "\"\"", "9"] {
        all_read_as(EIGHT, &[&format!("4,1,3\n7,{blank},5\n8,2,6"), &format!("4,1,3,7,{blank},5,8,2,6")]);
    }
    all_read_as("0 1/2 3", &[",1\n2,3", ",1,2,3", "\t1\n2\t3", ",,1\n,2,3"]);
    all_read_as("1 2/3 0", &["1,2\n3,", "1,2,3,", "1,2,\n3,,", "1 2\n3 4"]);
}

#[test]
fn headings_and_comments() {
    for heading in [
        "3",
        "3,,",
        "\t3",
        "3\t# the side",
        "3 3",
        "3x3",
        "3 x 3",
        "3×3",
        "1",
        "1\n3",
        "# a comment\n3 # the side\n",
        "#\n#####",
        "// from a book",
        "Puzzle 12",
        "8-puzzle, 3x3\n======\n",
        "Saved 1/2/2010",
        "Moves: 12",
        "a,b,c",
        "# 2010/08/01 run",
        "Задача",
    ] {
        all_read_as(
            EIGHT,
            &[&format!("{heading}\n4 1 3\n7 0 5 #centre\n8 2 6"), &format!("{heading}\n{EIGHT}")],
        );
    }
    all_read_as("1 2 3/0 4 5", &["3 2\n1 2 3\n0 4 5", "2 3\n1 2 3\n0 4 5", "3x2\n1 2 3 0 4 5"]);
    all_read_as("1 4/2 3/0 5", &["2 3\n1 4\n2 3\n0 5", "2x3\n1 4\n2 3\n0 5"]);
    all_read_as("1 0/2 3", &["2 2\n1 0\n2 3", "2 2\n1 0 2 3", "2\n1 0\n2 3"]);
}

#[test]
fn holes() {
    all_read_as(
        TWELVE,
        &[
            TWELVE,
            "12 1 2\n11 3\n10 9 0\n8 4\n7 6 5",
            "12 1 2/11 3/10 9 0/8 4/7 6 5",
            "12,1,2\n11,,3\n10,9,0\n8,,4\n7,6,5",
            "12 1 2\n11 # 3 # a hole\n10 9 0\n8 # 4\n7 6 5",
        ],
    );
    all_read_as("# 1 2/3 0 4/# 5 #", &["# 1 2\n3 0 4\n# 5 #", "# 1 2/3 0 4/# 5 # # a comment"]);
    assert_eq!(read_on("twelve", "12 1 2 11 3 10 9 0 8 4 7 6 5"), [TWELVE]);
    assert_eq!(read_on("1 2 #/3 4 0", "1 2\n3 0 4"), ["1 2 #/3 0 4"]);
}

#[test]
fn encodings() {
    let text = "Grille n°1\r\n4\u{a0}1 3  \r\n7 0 5\r\n8 2 6\r\n";
    for text in [text.to_owned(), format!("\u{feff}{text}"), text.replace('\n', "")] {
        assert_eq!(read(&text), [EIGHT]);
        assert_eq!(read(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), [EIGHT]);
        assert_eq!(read(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), [EIGHT]);
    }
    assert_eq!(read(text.chars().map(|latin1| latin1 as u8).collect::<Vec<_>>()), [EIGHT]);
}

#[test]
fn a_top_row_that_is_a_position_by_itself() {
    for side in [4, 9, 10, 16, 17, 25, 100] {
        let grid = solved_grid(side, side);
        assert_eq!(read(&grid), [grid.trim().replace('\n', "/")]);
    }
    check(&[
        ("1 2 3 0\n5 6 7 4", "1 2 3 0/5 6 7 4"),
        ("1 2 3 0\n1 2 0 3", "1 2/3 0 & 1 2/0 3"),
        ("1 2 3\n4 5 0\n7 8 6", "1 2 3/4 5 0/7 8 6"),
    ]);
}

#[test]
fn goals_and_boards() {
    assert_eq!(GoalName::find(" Snail "), Some(GoalName::Snail));
    assert_eq!(EIGHT.parse(), Ok(Goal::from(EIGHT.parse::<Position>().unwrap())));
    assert_eq!(Goal::parse_board("3x2").unwrap().to_string(), "1 2 3/4 5 0");
    assert_eq!(Goal::parse_board(EIGHT).unwrap().to_string(), EIGHT);
    assert_eq!("twelve".parse(), Ok(Board::twelve()));
    assert_eq!(TWELVE.parse(), Ok(Board::twelve()));
    let cause = |text: &str| text.parse::<Board>().unwrap_err().cause().to_owned();
    assert_eq!(cause("4"), "`4` is not a board: give twelve, WxH (such as 4x3) or a goal position");
    assert_eq!(cause("101x2"), "a board of 101x2 is outside the limits: each side is 1 to 100");
    assert!(
        AskedGoal::read(b"spiral", None, None).unwrap_err().cause().starts_with("`spiral` is not a goal")
    );
    let two = "1 2/3 0\n1 2/0 3".parse::<Position>().unwrap_err();
    assert_eq!((two.line(), two.cause()), (2, "a second position starts here; give only one"));
}

#[test]
fn cells_run_together() {
    all_read_as(
        EIGHT,
        &[
            "413 705 826",
            "413-705-826",
            "413\n7x5\n826",
            "3\n413\n7.5\n826",
            "413,7b5,826",
            "4-1-3-7-0-5-8-2-6",
        ],
    );
    all_read_as("1 2 0/4 5 3/7 8 6", &["12.\n453\n786", "12./453/786", "12. 453 786", "12-\n453\n786"]);
    all_read_as("0 1 2/4 5 3/7 8 6", &["012\n453\n786", "012453786", ".12\n453\n786"]);
    let fifteen = "1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12";
    all_read_as(fifteen, &["1234\n5678\n9ab0\ndefc", "1234 5678 9AB_ DEFC"]);
    assert_eq!(read_on("3x2", "123\n405\n123/450"), ["1 2 3/4 0 5", "1 2 3/4 5 0"]);
    assert_eq!(read("413\n705\n826\n".repeat(2)), [EIGHT; 2]);
    let tall = solved_grid(3, 100);
    assert_eq!(read(&tall), [tall.trim().replace('\n', "/")]);
    assert_eq!(read(solved_grid(20, 20).replace(' ', "\n")), read(solved_grid(20, 20)));
}

#[test]
fn what_stands_around_a_position() {
    all_read_as(
        EIGHT,
        &[
            "(3x3)4 1 3 7 0 5 8 2 6",
            "https://example.org/js/fifteen.html#3x3:4,1,3,7,0,5,8,2,6",
            "array([[4, 1, 3],\n       [7, 0, 5],\n       [8, 2, 6]], dtype=int8)",
            "tensor([4, 1, 3, 7, 0, 5, 8, 2, 6], dtype=torch.uint8)",
            "\x1b[1m4\x1b(B\x1b[m 1 3\n7 0 5\n8 2 6\x1b[m\x0f",
            "8\n-1\n4 1 3\n7 0 5\n8 2 6",
        ],
    );
    for ending in ["END", "end", "0 0", "0", "-1", "Good luck", "that is all.", "Solved in 12 moves."] {
        all_read_as(
            EIGHT,
            &[&format!("{EIGHT}\n{ending}"), &format!("3 3\n4 1 3\n7 0 5\n8 2 6\n{ending}\n")],
        );
        all_read_as(EIGHT, &[&format!("4 1 3\n7 0 5\n8 2 6\n{ending}\n")]);
    }
}

#[test]
fn a_gap_in_aligned_columns_is_the_blank() {
    for blank in 0..9 {
        let mut tiles: Vec<u16> = vec![3, 2, 1, 4, 5, 6, 7, 8];
        tiles.insert(blank, 0);
        let position = Position::new(3, 3, &tiles).unwrap().to_string();
        let lines = position.replace('/', "\n");
        let padded: Vec<String> =
            lines.lines().map(|line| line.replace(' ', "  ").replace('0', " ").trim_end().into()).collect();
        all_read_as(
            &position,
            &[&lines.replace('0', " "), &padded.join("\n"), &format!("3\n{}", padded.join("\n"))],
        );
    }
}

#[test]
fn other_blanks_and_tiles_from_zero() {
    all_read_as(EIGHT, &["4 1 3\n7 -1 5\n8 2 6", "[3, 0, 2, 6, null, 4, 7, 1, 5]", "3 0 2\n6 _ 4\n7 1 5"]);
    for (blank, text, from_zero) in [
        ("#", "4 1 3\n7 # 5\n8 2 6", false),
        ("?", "4137?5826", false),
        ("empty", "4 1 3\n7 empty 5\n8 2 6", false),
        ("99", "4 1 3/7 99 5/8 2 6", false),
        ("8", "3\n3 0 2\n6 8 4\n7 1 5", true),
        ("x", "3 0 2/6 x 4/7 1 5", true),
    ] {
        let twice = format!("{text}\n{text}");
        let entries = PositionReader::new(twice.as_bytes()).with_blank(blank).map(Result::unwrap);
        let found: Vec<_> =
            entries.map(|entry| (entry.position.to_string(), entry.counts_from_zero)).collect();
        assert_eq!(found, vec![(EIGHT.to_owned(), from_zero); 2], "{text}");
    }
}
