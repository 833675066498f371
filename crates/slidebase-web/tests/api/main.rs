//! The API and its guards, over real loopback connections to servers that these tests start.

mod limits;
mod options;
mod repairs;
mod site;

use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use slidebase::{Goal, Notation, Position};
use slidebase_web::{ServeError, Server};

use crate::site::{HARDEST_EIGHT, HARDEST_FIFTEEN, Site, receive};

fn solves(answer: &Value) -> bool {
    let start: Position = answer["position"].as_str().unwrap().parse().unwrap();
    let moves = Notation::Blank.read(&start, answer["moves"].as_str().unwrap()).unwrap();
    Goal::usual(start.board()).is_solved(&start.after(&moves).unwrap())
}

#[test]
fn questions_are_answered_from_the_table() {
    let site = Site::with_3x3();
    let hardest = site.answer(&format!("/api/solve?position={HARDEST_EIGHT}"));
    assert_eq!((&hardest["length"], &hardest["optimal"]), (&json!(31), &json!(true)));
    assert!(solves(&hardest));
    assert_eq!(site.answer("/api/solve?position=1+2+0/3+4+5/6+7+8&goal=first&notation=tile")["moves"], "R2");

    let moves = site.answer("/api/moves?position=1+2+3/4+5+6/7+0+8");
    assert_eq!(moves["moves"][0], json!({ "move": "R", "tile": 8, "length": 0, "optimal": true }));
    let analysis = site.answer("/api/analyse?position=1+2+3/4+5+6/7+0+8&moves=LRR");
    assert_eq!((&analysis["shortest"], &analysis["lost"]), (&json!(1), &json!(2)));

    let stats = site.answer("/api/stats?board=3x3");
    assert_eq!((&stats["states"], &stats["diameter"]), (&json!(181_440), &json!(31)));
    let sample = site.answer("/api/sample?board=3x3&distance=max&seed=1");
    assert!(stats["hardest"].as_array().unwrap().contains(&sample["position"]));
}

#[test]
fn following_hints_ends_within_the_first_length() {
    let site = Site::start();
    let start = site.answer("/api/sample?board=6x6&seed=1");
    let mut position: Position = start["position"].as_str().unwrap().parse().unwrap();
    let mut left = usize::MAX;
    while position != *Goal::usual(position.board()).position() {
        let query = position.to_string().replace(' ', "+");
        let answer = site.answer(&format!("/api/solve?position={query}&time_limit=0.002"));
        let moves = Notation::Blank.read(&position, answer["moves"].as_str().unwrap()).unwrap();
        assert!(moves.len() < std::mem::replace(&mut left, moves.len()));
        position.slide(moves[0]);
    }
}

#[test]
fn some_questions_need_no_table() {
    let site = Site::start();
    let loyd = site.answer("/api/solve?position=1+2+3+4/5+6+7+8/9+10+11+12/13+15+14+0");
    assert_eq!((&loyd["solvable"], &loyd["moves"]), (&json!(false), &Value::Null));
    assert_eq!(loyd["obstacle"], json!({ "kind": "parity" }));
    assert_eq!(
        site.answer("/api/apply?position=0,1,3,2&moves=1+2&notation=numbers"),
        json!({ "position": "1 2/3 0", "length": 2, "line_slides": 2, "solved": true, "moves": "RD", "goal": "1 2/3 0", "goal_name": "usual" })
    );
    assert_eq!(
        site.answer("/api/sample?board=twelve&seed=7"),
        site.answer("/api/sample?board=twelve&seed=7")
    );
    assert_ne!(site.answer("/api/sample?board=5x5"), site.answer("/api/sample?board=5x5"));
    assert_eq!(site.answer("/api/table?board=6x6")["state"], "none");
}

#[test]
fn the_largest_position_fits_in_a_body() {
    let site = Site::start();
    let goal = Goal::parse_board("100x100").unwrap();
    let sample = site.answer("/api/sample?board=100x100&seed=1");
    let form = format!("position={}&goal={goal}&time_limit=0.1", sample["position"].as_str().unwrap());
    let answer = site.request("POST /api/solve", &[], &form).json;
    assert!(solves(&answer));
    assert_eq!(answer["optimal"], false);
}

#[test]
fn bad_input_is_a_400_with_the_cause() {
    let site = Site::with_3x3();
    let too_many_moves = format!("analyse?position=0+1+2/3+4+5/6+7+8&moves={}", "R2L2".repeat(2501));
    for (question, cause) in [
        ("solve", "position: this parameter is required"),
        ("solve?position=1+1/2+0", "tile 1 appears twice"),
        ("solve?position=%FF%00", "position: "),
        ("solve?position=1+2/3+0%0A1+2/0+3", "not several"),
        ("solve?position=1+2/3+0&position=1+2/3+0", "duplicate"),
        ("solve?position=1+2/3+0&goal=sideways", "is not a goal"),
        ("solve?position=1+2/3+0&goal=1+2+3/4+5+0", "position: "),
        ("solve?position=1+2/3+0&notation=chess", "blank, tile or numbers"),
        ("solve?position=1+2/3+0&time_limit=31", "from 0 to 30"),
        ("solve?position=1+2/3+0&time_limit=NaN", "a number of seconds"),
        ("moves?position=data/positions.txt", "position: "),
        ("apply?position=1+2/3+0&moves=UU", "move 2"),
        (&too_many_moves, "limit of 10000 moves"),
        ("sample?board=101x2", "each side is 1 to 100"),
        ("sample?board=3x3&distance=32", "the farthest need 31"),
        ("sample?board=3x3&distance=-1", "distance: "),
        ("sample?board=3x3&seed=x", "seed: "),
        ("solve?position=1+2/3+0&metirc=slides", "metirc: solve has no such option"),
        ("solve?position=1+2/3+0&method=rows&patterns=small", "cannot be used with"),
        ("stats?board=4x4", "needs a full table"),
    ] {
        let reply = site.get(&format!("/api/{question}"));
        assert_eq!((reply.status, &reply.json["code"]), (400, &json!("bad_input")), "{question}: {reply:?}");
        assert!(reply.json["error"].as_str().unwrap().contains(cause), "{question}: {reply:?}");
    }
}

#[test]
fn a_large_body_is_refused() {
    let reply = Site::start().request("POST /api/solve", &[], &"0".repeat((1 << 20) + 1));
    assert_eq!((reply.status, &reply.json["code"]), (413, &json!("too_large")));
}

#[test]
fn only_loopback_names_are_served() {
    let site = Site::start();
    for target in ["GET /", "GET /api/sample?board=3x3"] {
        for host in
            ["other.example", "localhost.other.example", "127.0.0.1.other.example:80", "localhost:x", ""]
        {
            assert_eq!(site.request(target, &[&format!("Host: {host}")], "").status, 403, "{host}");
        }
        assert_eq!(site.request(target, &["Host: localhost:9000"], "").status, 200);
    }
}

#[test]
fn other_sites_may_only_link_to_the_page() {
    let site = Site::start();
    for header in ["Origin: http://other.example", "Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site"]
    {
        assert_eq!(site.request("GET /api/sample?board=3x3", &[header], "").status, 403, "{header}");
    }
    let page = site.request("GET /", &["Sec-Fetch-Site: cross-site"], "");
    assert_eq!(page.status, 200);
    assert!(page.head.contains("content-security-policy: default-src 'none'"));
}

#[test]
fn only_a_same_origin_post_builds() {
    let site = Site::start();
    let own_origin = format!("Origin: http://{}", site.address);
    assert_eq!(site.request("GET /api/build?board=3x3", &[&own_origin], "").status, 405);
    for headers in
        [&[][..], &["Origin: null"], &["Origin: http://other.example"], &["Origin: http://127.0.0.1:1"]]
    {
        assert_eq!(site.request("POST /api/build", headers, "board=3x3").status, 403, "{headers:?}");
    }
    for question in [
        "solve?position=1+2+3/4+5+6/7+8+9/10+0+11&search=false",
        "stats?board=3x4",
        "sample?board=3x4&distance=max",
    ] {
        let reply = site.get(&format!("/api/{question}"));
        assert_eq!((reply.status, &reply.json["code"]), (409, &json!("missing_table")), "{question}");
    }
    let offer = site.answer("/api/table?board=3x3");
    assert_eq!((&offer["state"], &offer["kind"]), (&json!("missing"), &json!("full")));
    assert!(offer["bytes"].as_u64().unwrap() > 0);
    assert!(!site.has_files());

    assert_eq!(site.build("3x3")["state"], "ready");
    assert_eq!(site.answer(&format!("/api/solve?position={HARDEST_EIGHT}"))["length"], 31);
    assert_eq!(site.build("9x9")["code"], "bad_input");
}

#[test]
fn a_failed_build_says_why() {
    let site = Site::start();
    std::fs::remove_dir(site.tables.path()).unwrap();
    std::fs::write(site.tables.path(), "not a folder").unwrap();
    let table = site.build("3x3");
    std::fs::remove_file(site.tables.path()).unwrap();
    assert_eq!(table["state"], "missing");
    assert!(table["problem"]["error"].as_str().unwrap().contains("cannot"), "{table}");
}

#[test]
fn no_request_names_a_file() {
    let site = Site::with_3x3();
    for target in ["/3x3.sldb", "/../Cargo.toml", "/js/../../Cargo.toml", "/js/%2e%2e/index.html", "/js/"] {
        assert_eq!(site.get(target).status, 404, "{target}");
    }
    assert!(site.get("/js/main.js").head.contains("content-type: text/javascript"));
}

#[test]
fn a_port_in_use_is_a_clear_error() {
    let site = Site::start();
    let error = Server::bind(site.tables.path(), site.address.port()).unwrap_err();
    assert!(matches!(error, ServeError::PortInUse { .. }));
    assert!(error.to_string().starts_with(&format!("port {} is in use", site.address.port())));
}

#[test]
fn a_search_that_runs_out_of_time_claims_no_proof() {
    let answer = Site::start()
        .answer(&format!("/api/solve?position={HARDEST_FIFTEEN}&time_limit=0.1&no_generate=true"));
    assert!(solves(&answer));
    assert_eq!(answer["optimal"], false);
}

#[test]
fn searches_are_bounded_delay_no_look_up_and_end_with_their_clients() {
    let site = Site::with_3x3();
    let started = Instant::now();
    // Two run and 64 wait, so one of these is turned away.
    let searches: Vec<TcpStream> = (0..67).map(|_| site.start_long_search()).collect();
    let is_answered = |stream: &&TcpStream| {
        stream.set_nonblocking(true).unwrap();
        let is_answered = stream.peek(&mut [0]).is_ok();
        stream.set_nonblocking(false).unwrap();
        is_answered
    };
    let refused = loop {
        thread::sleep(Duration::from_millis(10));
        if let Some(stream) = searches.iter().find(is_answered) {
            break receive(stream.try_clone().unwrap());
        }
    };
    assert_eq!(refused.json["error"], "too many requests wait; try again later");

    assert_eq!(site.answer(&format!("/api/solve?position={HARDEST_EIGHT}"))["length"], 31);
    assert_eq!(site.answer("/api/stats?board=3x3")["diameter"], 31);

    drop(searches);
    let easy = "/api/solve?position=1+2+3+4/5+6+7+8/9+10+11+12/13+14+0+15";
    while site.get(easy).status == 503 {
        thread::sleep(Duration::from_millis(10));
    }
    assert!(started.elapsed() < Duration::from_secs(25), "something waited for the searches' 30 seconds");
}

#[test]
fn a_search_answers_for_a_large_missing_table_and_a_small_one_is_built() {
    let site = Site::start();
    let answer = site.answer("/api/solve?position=1+2+3/4+5+6/7+8+9/10+0+11");
    assert_eq!((&answer["length"], &answer["optimal"]), (&json!(1), &json!(true)));
    assert!(solves(&site.answer(&format!("/api/solve?position={HARDEST_FIFTEEN}&best_effort=true"))));
    assert!(!site.has_files());
    assert_eq!(site.answer("/api/table?board=2x2")["automatic"], true);
    assert_eq!(site.answer("/api/solve?position=1+2/0+3")["method"], "table");
}

#[test]
fn errors_carry_their_kind_and_facts() {
    let site = Site::with_3x3();
    for (question, facts) in [
        (
            "solve?position=1+1/2+0",
            json!({ "parameter": "position", "kind": "repeated", "tile": 1, "missing": 3 }),
        ),
        ("apply?position=1+2/3+0&moves=UU", json!({ "kind": "blank_cannot_go", "way": "up", "move": 2 })),
        ("sample?board=3x3&distance=32", json!({ "kind": "beyond_diameter", "diameter": 31 })),
    ] {
        let error = site.get(&format!("/api/{question}")).json;
        for (name, fact) in facts.as_object().unwrap() {
            assert_eq!(&error[name], fact, "{error}");
        }
    }
}

#[test]
fn questions_take_a_metric_and_goals_with_labels() {
    let site = Site::start();
    let slides = site.answer("/api/solve?position=0+2+3/1+5+6/4+7+8&metric=slides&search=true");
    assert_eq!((&slides["length"], &slides["moves"]), (&json!(2), &json!("DDRR")));
    let words = site.answer("/api/solve?position=A+A+0/B+C+B&goal=A+A+B/B+C+0&search=true");
    assert_eq!((&words["position"], &words["moves"]), (&json!("A A 0/B C B"), &json!("D")));
    let stage = site.answer("/api/table?board=3x2&goal=top-row");
    assert_eq!((&stage["goal"], &stage["goal_name"]), (&json!("1 2 3/? ? ?"), &json!("top-row")));
    assert_eq!(stage["labels"]["names"], json!(["0", "1", "2", "3", "?", "?"]));
    let wrong = site.get("/api/solve?position=A+A+0/B+C+C&goal=A+A+B/B+C+0").json;
    assert_eq!((&wrong["extra"], &wrong["missing"]), (&json!(["C"]), &json!(["B"])));
}

#[test]
fn a_default_goal_shapes_a_flat_list_and_yields_to_the_text() {
    let site = Site::start();
    let read = |text: &str| site.answer(&format!("/api/apply?default_goal=0+1/2+3/4+5&position={text}"));
    let flat = read("1+2+3+4+5+0");
    assert_eq!((&flat["position"], &flat["goal_name"]), (&json!("1 2/3 4/5 0"), &json!("first")));
    assert_eq!(read("1+2/3+0")["goal_name"], "usual");
}
