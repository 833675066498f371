//! JSON and CSV, and the names of positions.

use slidebase_puzzle::{Metric, PositionReader, ReadError};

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
        ("{\n \"case 1\": [1, 2, 0, 3],\n \"case 2\": [0, 1, 3, 2]\n}", both),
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
fn a_row_that_begins_with_a_hole_is_not_a_comment() {
    let holed = "# 1 2/3 4 5/6 0 7";
    check(&[
        (
            "position,width,note\n# 1 2 3 4 5 6 0 7,3,\n# 1 2 3 4 5 6 0 7,3,easy",
            &format!("{holed} & {holed}"),
        ),
        ("position,width\n# 2 more, by hand\n# -----\n# проверка\n# 1 2 3 4 5 6 0 7,3", holed),
    ]);
}

#[test]
fn titles_above_json_and_csv_count_as_they_do_above_plain_text() {
    let toward_first = "1 2/0 3 with the goal 0 1/2 3";
    let tiles = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15";
    check(&[
        ("My report,\n,\nposition,goal\n1 2/0 3,first", toward_first),
        ("# goal: first\nid,position\n1,1 2/0 3", toward_first),
        ("Goal: first\n{\"position\": \"1 2/0 3\"}", toward_first),
        (&format!("# width 8, height 2\nid,position\n1,{tiles}"), "1 2 3 4 5 6 7 8/9 10 11 12 13 14 0 15"),
        ("Homework\nInitial state, row by row\n1,2,3\n4,0,5", "1 2 3/4 0 5"),
    ]);
    let text = "Report\n# metric = slides\nposition,metric\n1 2/0 3,\n1 2/0 3,tiles";
    let metrics = PositionReader::new(text.as_bytes()).map(|entry| entry.unwrap().metric);
    assert_eq!(metrics.collect::<Vec<_>>(), [Some(Metric::Slides), Some(Metric::Tiles)]);
}

#[test]
fn a_goal_or_a_metric_counts_in_any_table() {
    let toward_first = "1 0 2/3 4 5 with the goal 0 1 2/3 4 5";
    let twice = format!("{toward_first} & {toward_first}");
    for table in
        ["| A | B |\n|---|---|\n| S | N |\n| S | N |", "A  B\nS  N\nS  N", "Start positions\nA,B\nS,N\nS,N"]
    {
        let table = table.replace("S ", "1 0 2/3 4 5 ").replace("S,", "1 0 2/3 4 5,").replace('A', "start");
        check(&[(&table.replace('B', "goal").replace('N', "first"), &twice)]);
        let text = table.replace('B', "counted").replace('N', "slides");
        let metrics = PositionReader::new(text.as_bytes()).map(|entry| entry.unwrap().metric);
        assert_eq!(metrics.collect::<Vec<_>>(), [Some(Metric::Slides); 2], "{text}");
    }
}

#[test]
fn a_goal_written_in_a_comment_is_never_the_name_of_the_next_position() {
    let (first, second) = ("1 0 2/3 4 5/6 7 8", "1 2 0/3 4 5/6 7 8");
    let goal = "with the goal 0 1 2/3 4 5/6 7 8";
    let both = format!("{first} {goal} & {second} {goal}");
    check(&[
        (&format!("# goal: 0 1 2 3 4 5 6 7 8\n{first}\n{second}"), &both),
        (&format!("Start:\n{first}\nGoal: reach this\n0 1 2/3 4 5/6 7 8"), &format!("{first} {goal}")),
        (&format!("# goal: 0 1 2 3 4 5 6 7 7\n{first}"), "line 1: tile 7 appears twice, and 8 is missing"),
        (
            &format!("# Goal: solve these\n{first}\n{second}"),
            "line 3: two readings: `Goal: solve these` and the next one are a start and its goal, or two puzzles",
        ),
        (&format!("// Target = 012345678\n{first}\n{second}"), &both),
        (&format!("# goal: 0 1 2 3 4 5 6 7 8\nid,position\n1,{first}\n2,{second}"), &both),
        (&format!("# goal = [0, 1, 2, 3, 4, 5, 6, 7, 8]\n{first}\n{second}"), &format!("{first} & {second}")),
    ]);
}

#[test]
fn a_header_below_a_position_is_refused_with_its_rows() {
    let refusal =
        "this line is a header of CSV, and the input began as plain text: remove the lines above it";
    for header in ["position,goal", "position,metric", "id;tiles;width", "state\tsize"] {
        let text = format!("1 0/3 2\n{header}\n1 2/0 3,first\n");
        assert_eq!(read(text), ["1 0/3 2".to_owned(), format!("line 2: {refusal}")]);
    }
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

#[test]
fn an_id_comes_back_as_it_was_written() {
    let written = ["12345678901234567890123", "1.50", "\"👩\u{200d}🔬\"", "\"007\"", "\" a \""];
    let lines = written.map(|id| format!("{{\"id\":{id},\"position\":\"1 2/0 3\"}},\n"));
    assert_eq!(ids(&lines.concat()), format!("[{}]", written.join(",")));
    assert_eq!(ids("id,position\n👩\u{200d}🔬,1 2/0 3,\n'=1+1,1 2/0 3"), "[\"👩\u{200d}🔬\",\"=1+1\"]");
}

#[test]
fn a_size_is_used_however_it_is_written() {
    let cells = "1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15";
    let wide = "1 2 3 4 5 6 7 8/9 10 11 12 13 14 0 15";
    check(&[
        (&format!(r#"{{"width": "8", "height": 2.0, "tiles": [{cells}]}}"#), wide),
        (&format!(r#"{{"tiles": [{cells}], "cols": 8}}"#), wide),
        (&format!(r#"{{"position": "{cells}", "board": "8x2"}}"#), wide),
        (&format!(r#"{{"size": {{"width": 8, "height": 2}}, "puzzles": [{{"state": [{cells}]}}]}}"#), wide),
        (&format!("width;height;tiles\n8;2;{cells}"), wide),
        (&format!("width = 8\nheight = 2\ntiles = [{cells}]"), wide),
        (&format!(r#"{{"size": 3, "tiles": [{cells}]}}"#), "line 1: `3` cannot be the size of this position"),
        (
            &format!(r#"{{"width": "wide", "tiles": [{cells}]}}"#),
            "line 1: `wide` cannot be the width of this position",
        ),
    ]);
}

#[test]
fn a_stray_quote_swallows_no_row() {
    check(&[
        ("note,position\n5\" board,1 2/0 3\nplain,0 1/3 2\n7\" board,1 0/3 2", "1 2/0 3 & 0 1/3 2 & 1 0/3 2"),
        (
            "note,position\nplain,1 2/0 3\n\"open,0 1/3 2\nplain,1 0/3 2",
            "1 2/0 3 & line 3: a quote opens in this row and is never closed",
        ),
    ]);
}

#[test]
fn a_large_object_is_read_whole() {
    let record = "    {\n      \"start\": [1, 2, 0, 3],\n      \"goal\": [0, 1, 2, 3]\n    },\n";
    let text = format!(
        "{{\n  \"puzzles\": [\n{}{{\"start\": [1, 2, 3, 0]}}],\n\"goal\": \"snail\"}}",
        record.repeat(20_000)
    );
    let found = read(text);
    assert!(found[..20_000].iter().all(|found| found == "1 2/0 3 with the goal 0 1/2 3"));
    assert_eq!(found[20_000..], ["1 2/3 0 with the goal 1 2/0 3"]);
}
