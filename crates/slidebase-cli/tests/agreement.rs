//! The parts of the shell and of its server in the test of agreement.
#![cfg(feature = "serve")]

mod common;
#[path = "../../slidebase/tests/agreement/questions.rs"]
mod questions;

use std::io::{Read, Write};
use std::net::TcpStream;

use common::*;
use serde_json::json;

#[test]
fn the_shell_agrees_with_the_other_front_ends() {
    questions::check(|question, tables| {
        let mut words =
            vec![question.command.clone(), "--format=json".into(), format!("--tables={}", tables.display())];
        words.extend(question.options.iter().map(|(name, value)| match (name.as_str(), value.as_str()) {
            ("position", _) => value.clone(),
            ("board", _) if question.command == "sample" => value.clone(),
            (_, "true") => format!("--{}", name.replace('_', "-")),
            _ => format!("--{}={value}", name.replace('_', "-")),
        }));
        let ran = Place::new().run(&words.iter().map(String::as_str).collect::<Vec<_>>());
        // An error that is not about one position has no row, and only the exit code tells its kind.
        ran.json().pop().unwrap_or_else(|| match ran.code {
            Some(2) => json!({ "code": "bad_input", "kind": questions::UNTOLD }),
            Some(3) if ran.err.contains("is missing") => {
                json!({ "code": "missing_table", "kind": "missing_table" })
            }
            _ => panic!("{ran:?}"),
        })
    });
}

#[test]
fn the_api_agrees_with_the_other_front_ends() {
    questions::check(|question, tables| {
        let server = slidebase_web::Server::bind(tables, 0).unwrap();
        let address = server.address();
        std::thread::spawn(move || server.run());
        let encode = |text: &str| text.bytes().map(|byte| format!("%{byte:02x}")).collect::<String>();
        let query: String =
            question.options.iter().map(|(name, value)| format!("{name}={}&", encode(value))).collect();
        let mut stream = TcpStream::connect(address).unwrap();
        let line = format!("GET /api/{}?{query} HTTP/1.1", question.command);
        write!(stream, "{line}\r\nHost: {address}\r\nConnection: close\r\n\r\n").unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
    });
}
