//! The command line's flags, as parameters.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::site::Site;

#[test]
fn a_position_may_have_its_own_blank_goal_and_id() {
    let site = Site::with_3x3();
    assert_eq!(site.answer("/api/solve?position=1+2+3/4+5+6/7+9+8&blank=9")["moves"], "R");
    let pair = "1+2+3/4+5+6/7+8+0%0A1+2+3/4+5+0/7+8+6";
    assert_eq!(site.answer(&format!("/api/solve?position={pair}&pairs=true&search=true"))["moves"], "U");

    let record = "%7B%22id%22:%22a1%22,%22position%22:%221+2+3/4+5+6/7+0+8%22%7D";
    for route in ["solve?", "moves?", "analyse?moves=R&", "apply?"] {
        let plain = site.answer(&format!("/api/{route}position={record}"));
        assert_eq!((&plain["id"], &plain["seconds"]), (&json!("a1"), &Value::Null), "{route}");
        let timed = site.answer(&format!("/api/{route}position={record}&timing=true"));
        assert!(timed["seconds"].as_f64().unwrap() >= 0.0, "{route}");
    }
}

#[test]
fn an_illegal_attempt_names_its_move() {
    let refused = Site::with_3x3().get("/api/analyse?position=1+2+3/4+5+6/7+0+8&moves=RR");
    assert_eq!(refused.status, 400);
    assert_eq!((&refused.json["legal"], &refused.json["illegal_move"]), (&json!(false), &json!(2)));
}

#[test]
fn a_sample_may_be_a_list() {
    let site = Site::with_3x3();
    let list = |query: &str| {
        site.answer(&format!("/api/sample?board=3x3&seed=1&{query}"))["positions"].as_array().unwrap().clone()
    };
    // 2, 4 and 8 positions are 1, 2 and 3 moves from the goal.
    let near = list("distance=1..3&count=5&unique=true");
    let lengths: Vec<_> = near.iter().map(|sample| sample["length"].as_u64().unwrap()).collect();
    assert_eq!(lengths, [1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3]);
    assert_eq!(near.iter().map(|sample| sample["position"].as_str()).collect::<HashSet<_>>().len(), 11);
    assert_eq!(list("distance=30..99&all=true").len(), 221 + 2);
    assert_eq!(list("count=1"), [site.answer("/api/sample?board=3x3&seed=1")]);

    for query in
        ["board=3x3&all=true", "board=100x100&count=100", "board=3x3&count=10001", "board=3x3&count=0"]
    {
        assert_eq!(site.get(&format!("/api/sample?{query}")).status, 400, "{query}");
    }
}

#[test]
fn pattern_tables_can_be_chosen() {
    let site = Site::start();
    assert_eq!(site.answer("/api/table?board=4x4")["name"], "4x4-patterns");
    let small = site.answer("/api/table?board=4x4&patterns=small");
    assert_eq!((&small["name"], &small["stand_in"]), (&json!("4x4-patterns-small"), &Value::Null));
    assert_eq!(site.get("/api/table?board=4x4&patterns=huge").json["parameter"], "patterns");
    assert_eq!(site.build("4x4&patterns=small")["state"], "ready");
    let position = "15+14+1+6/9+11+4+12/0+10+7+3/13+8+5+2";
    let answer = site.answer(&format!("/api/solve?position={position}&patterns=small"));
    assert_eq!((&answer["length"], &answer["method"]), (&json!(52), &json!("patterns")));
}

#[test]
fn every_question_of_the_command_line_has_a_route() {
    let site = Site::start();
    let ask = |question: &str| site.answer(&format!("/api/{question}"));
    assert_eq!(ask("distance?position=8+6+7/2+5+4/3+0+1")["length"], 31);
    assert_eq!(ask("bound?position=8+6+7/2+5+4/3+0+1")["manhattan"], 21);
    assert_eq!(ask("shorten?position=3x3&moves=ULRDL")["moves"], "L");
    assert_eq!(ask("apply?position=3x3&moves=UURDRD&invert=true")["position"], "4 1 3/7 2 5/0 8 6");
    assert_eq!(ask("solve?position=4+1+3/7+2+5/0+8+6&method=rows")["method"], "rows");
    assert_eq!(ask("solve?position=0+3/2+1&all=true")["solutions"], json!(["DRULDR", "RDLURD"]));
    assert_eq!(ask("solve?position=0+3/2+1&max_moves=5")["moves"], Value::Null);
}
