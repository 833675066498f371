//! Many positions in one input.

use slidebase_puzzle::PositionReader;

use crate::{check, read, read_on};

const GOOD: &str = "1 2 3/4 5 6/7 0 8";

#[test]
fn lists_and_grids() {
    let both = "1 2/0 3 & 0 1/3 2";
    check(&[
        ("1 2\n0 3\n\n0 1\n3 2", both),
        ("1 2\n0 3\n0 1\n3 2", both),
        ("2\n1 2\n0 3\n2\n0 1\n3 2\n0", both),
        ("Case 1:\n1 2\n0 3\nCase 2:\n0 1\n3 2", both),
        ("Case 1\n1 2/0 3\nCase 2\n0 1/3 2", both),
        ("1: 1 2/0 3\n2: 0 1/3 2", both),
        ("[[1,2,0,3],[0,1,3,2]]", both),
        ("[[[1,2],[0,3]],[[0,1],[3,2]]]", both),
        ("1. 1 2 3 4 5 6 7 0 8\n2) 1 2 3 4 5 6 7 0 8\n3 123456708", &[GOOD; 3].join(" & ")),
    ]);
}

#[test]
fn a_count_that_equals_the_length_of_a_line() {
    assert_eq!(read(format!("9\n{}", "1 2 3 4 5 6 7 0 8\n".repeat(9))), [GOOD; 9]);
    let twelve = "0 12 1\n11 2\n10 9 3\n8 4\n7 6 5\n";
    assert_eq!(read(format!("3\n{}", twelve.repeat(3))), ["0 12 1/11 # 2/10 9 3/8 # 4/7 6 5"; 3]);
}

#[test]
fn a_numbered_list_runs_past_the_highest_tile() {
    let list: String = (1..=12).map(|instance| format!("{instance} 1 2 3 4 5 6 7 0 8\n")).collect();
    assert_eq!(read(list), [GOOD; 12]);
}

#[test]
fn a_number_too_few_or_too_many_is_no_change_of_form() {
    let numbered = "4 1 2 3 4 5 6 7 0 8\n5 1 2 3 4 6 7 0 8";
    assert_eq!(read(numbered), [GOOD, "line 2: instance 5 has 8 cells, and should have 9"]);
    let plain = "1 2 3 4 5 6 7 0 8\n5 1 2 3 4 5 6 7 0 8";
    assert_eq!(read(plain), [GOOD, "line 2: the list has 10 cells, and the size or the list above has 9"]);
}

#[test]
fn a_bad_position_costs_one_error_and_no_neighbour() {
    let slips = [
        "1 2 3/4 5 6/7 7 0",
        "1 2/4 5 6/7 8 0",
        "1 2 3/4 5/7 8 0",
        "1 2 3/4 5 6/7 8",
        "1 2 3/4 5 6/8",
        "1 2 3 3/4 5 6/7 8 0",
        "one 2 3/4 5 6/7 8 0",
        "1 2 3/4 five 6/7 8 0",
        "1 2 3/4 5 6/7 8 zero",
        "1 2 3/4 5 66/7 8 0",
        "1 2 3/7 8 0",
        "3 5/1 2 4/7 8 0",
    ];
    let layouts =
        [("/", "", "\n"), (" ", "", "\n"), ("\n", "", "\n\n"), ("\n", "", "\n"), ("\n", "3\n", "\n")];
    let mut wrong = Vec::new();
    for slip in slips {
        for (between_rows, size, end) in layouts {
            let case = |position: &str| format!("{size}{}{end}", position.replace('/', between_rows));
            let text = [GOOD, GOOD, slip, GOOD].map(case).concat();
            for found in [read(&text), read_on("3x3", &text)] {
                if !matches!(&found[..], [a, b, error, c] if [a, b, c] == [GOOD; 3] && error.starts_with("line"))
                {
                    wrong.push(format!("{text:?} gave {found:?}"));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn stray_lines_among_one_line_positions() {
    for good in [GOOD, "1 2 3 4 5 6 7 0 8", "123456708"] {
        for stray in ["not a position", "12345678", "12345678o", "1 2 3", "1 2", "4 4"] {
            let found = read(format!("{good}\n{stray}\n{good}\n{good}\n"));
            let is_in_place = matches!(&found[..], [a, error, b, c] if [a, b, c] == [GOOD; 3] && error.starts_with("line 2:"));
            assert!(is_in_place, "{found:?}");
        }
    }
}

#[test]
fn entries_know_their_lines() {
    let text = "Title\r\n2\r\n1 2\r\n0 3\r\n\r\n1 2/0 3\r\n1 2/0 3\r\n";
    let lines: Vec<_> = PositionReader::new(text.as_bytes()).map(|entry| entry.unwrap().line).collect();
    assert_eq!(lines, [3, 6, 7]);
}
