//! JSON and CSV, and the names of positions.

use slidebase_puzzle::{PositionReader, ReadError};

use crate::{check, read};

fn ids(text: &str) -> String {
    let ids = PositionReader::new(text.as_bytes()).map(|entry| match entry {
        Ok(entry) => entry.id,
        Err(ReadError::Parse(error)) => error.id().cloned(),
        Err(error) => panic!("{error}"),
    });
    serde_json::to_string(&ids.collect::<Vec<_>>()).unwrap()
}

#[test]
fn json_in_any_layout() {
    let both = "1 2/0 3 & 0 1/3 2";
    check(&[
        ("{\"position\":\"1 2/0 3\",\"board\":\"2x2\"}\n{\"position\": \"0 1\\/3 2\"}", both),
        (r#"[{"tiles": [1, 2, 0, 3]}, {"tiles": [0, 1, 3, 2]}]"#, both),
        ("[\n  {\n    \"board\": [[1, 2], [0, 3]]\n  },\n  {\n    \"board\": [[0, 1], [3, 2]]\n  }\n]", both),
        (r#"{"name": "a } set", "puzzles": [{"state": "1 2/0 3"}, {"state": "0 1/3 2"}]}"#, both),
        ("{\n \"easy\": [1, 2, 0, 3],\n \"hard\": [0, 1, 3, 2]\n}", both),
    ]);
}

#[test]
fn a_json_line_that_is_cut_short_costs_one_error() {
    let found = read("{\"position\":\"1 2/0 3\"}\n{\"position\":\"1 2/0\n{\"position\":\"0 1/3 2\"}");
    assert!(
        matches!(&found[..], [_, error, last] if error.starts_with("line 2:") && last == "0 1/3 2"),
        "{found:?}"
    );
}

#[test]
fn csv_with_a_header() {
    let both = "1 2/0 3 & 0 1/3 2";
    check(&[
        ("id,position,length\n1,1 2/0 3,1\n2,0 1/3 2,2", both),
        ("Length;Position\n1;1 2/0 3\n\n2;\"0 1\n3 2\"\n", both),
        ("state\tdepth\n[1, 2, 0, 3]\t1\n[0, 1, 3, 2]\t2", both),
    ]);
}

#[test]
fn ids_and_moves_are_carried() {
    assert_eq!(ids("7 1 2 3 4 5 6 7 0 8\n8 1 2 3 4 5 6 7 0 8\n\n1 2/0 3"), "[7,8,null]");
    assert_eq!(
        ids("12: 1 2/0 3\n13. 1 2/0 3\n14) 1 2/0 3\n15\t1 2/0 3\n16 123456708\n1 2/0 3"),
        "[12,13,14,15,16,null]"
    );
    assert_eq!(
        ids("{\"id\":\"a–1\",\"position\":\"1 2/0 3\"}\n{\"id\":5,\"position\":\"1 1/0 3\"}"),
        r#"["a–1",5]"#
    );
    let csv = "id,position,moves\n007,1 2/0 3,R\n\"a, \"\"b\"\"\",1 2/0 3,\n3,1 2/0 3,\"U,R\"";
    assert_eq!(ids(csv), r#"["007","a, \"b\"",3]"#);
    let moves: Vec<_> =
        PositionReader::new(csv.as_bytes()).map(|entry| entry.unwrap().moves.unwrap()).collect();
    assert_eq!(moves, ["R", "", "U,R"]);
}
