//! Clients that stall, and answers that would be huge.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use slidebase::Goal;

use crate::site::{Site, receive};

fn connect(site: &Site, sent: &str) -> TcpStream {
    let mut stream = TcpStream::connect(site.address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.write_all(sent.as_bytes()).unwrap();
    stream
}

#[test]
fn silent_half_sent_and_idle_connections_are_closed() {
    let site = Site::start();
    let whole = "GET /icon.svg HTTP/1.1\r\nHost: localhost\r\n\r\n";
    for mut stream in ["", "GET / HTTP/1.1\r\nHo", whole].map(|sent| connect(&site, sent)) {
        stream.read_to_end(&mut Vec::new()).expect("the server closes it before the read times out");
    }
}

#[test]
fn stalled_connections_make_room_and_one_at_work_does_not() {
    let site = Site::start();
    let search =
        format!("GET /api/solve?position={}&time_limit=4&no_generate=true", crate::site::HARDEST_FIFTEEN);
    let at_work = site.send(&search, &[], "");
    let half_a_body = "POST /api/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\npos";
    let mut oldest = connect(&site, half_a_body);
    let _stalled: Vec<TcpStream> = (0..300).map(|_| connect(&site, "GET / HT")).collect();

    assert_eq!(site.get("/api/sample?board=3x3").status, 200);
    let mut answer = Vec::new();
    oldest.read_to_end(&mut answer).unwrap();
    assert!(answer.is_empty(), "it was closed for room, not answered with 408 when its time ran out");
    assert_eq!(receive(at_work).status, 200);
}

#[test]
fn an_analysis_lists_only_the_mistakes_that_fit() {
    let goal = Goal::parse_board("100x100").unwrap();
    let form = format!("position={goal}&time_limit=30&moves={}", "LR".repeat(100));
    let analysis = Site::start().request("POST /api/analyse", &[], &form).json;
    assert_eq!(analysis["lost"], 200, "{}", analysis["error"]);
    let listed = analysis["mistakes"].as_array().unwrap().len() as u64;
    assert_eq!(listed + analysis["mistakes_left_out"].as_u64().unwrap(), 100);
    assert!(analysis.to_string().len() < 4_200_000);
}
