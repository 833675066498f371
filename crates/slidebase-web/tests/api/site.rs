//! A server on a folder of its own, and a client as plain as can be.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;
use std::time::Duration;

use serde_json::Value;
use slidebase_web::Server;
use tempfile::TempDir;

/// One of the two hardest positions of the 8 puzzle, at 31 moves.
pub const HARDEST_EIGHT: &str = "8+6+7/2+5+4/3+0+1";
/// One of the 17 hardest of the 15 puzzle, at 80 moves. With no table, a proof outlasts any test.
pub const HARDEST_FIFTEEN: &str = "0+12+9+13/15+11+10+14/3+7+2+5/4+8+6+1";

pub struct Site {
    pub address: SocketAddr,
    pub tables: TempDir,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub json: Value,
}

impl Site {
    pub fn start() -> Site {
        let tables = TempDir::new().unwrap();
        let server = Server::bind(tables.path(), 0).unwrap();
        let address = server.address();
        thread::spawn(move || server.run());
        Site { address, tables }
    }

    pub fn with_3x3() -> Site {
        let site = Site::start();
        assert_eq!(site.build("3x3")["state"], "ready");
        site
    }

    pub fn send(&self, line: &str, headers: &[&str], body: &str) -> TcpStream {
        let mut request =
            format!("{line} HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n", body.len());
        if !headers.iter().any(|header| header.starts_with("Host")) {
            request += &format!("Host: {}\r\n", self.address);
        }
        request.extend(headers.iter().flat_map(|header| [header, "\r\n"]));
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(format!("{request}\r\n{body}").as_bytes()).unwrap();
        stream
    }

    pub fn request(&self, line: &str, headers: &[&str], body: &str) -> Reply {
        receive(self.send(line, headers, body))
    }

    pub fn get(&self, target: &str) -> Reply {
        self.request(&format!("GET {target}"), &[], "")
    }

    pub fn answer(&self, target: &str) -> Value {
        let reply = self.get(target);
        assert_eq!(reply.status, 200, "{reply:?}");
        reply.json
    }

    pub fn build(&self, board: &str) -> Value {
        let origin = format!("Origin: http://{}", self.address);
        let mut table = self.request("POST /api/build", &[&origin], &format!("board={board}")).json;
        while table["state"] == "building" {
            thread::sleep(Duration::from_millis(10));
            table = self.answer(&format!("/api/table?board={board}"));
        }
        table
    }

    pub fn start_long_search(&self) -> TcpStream {
        self.send(
            &format!("GET /api/solve?position={HARDEST_FIFTEEN}&time_limit=30&no_generate=true"),
            &[],
            "",
        )
    }

    pub fn has_files(&self) -> bool {
        self.tables.path().read_dir().unwrap().next().is_some()
    }
}

pub fn receive(mut stream: TcpStream) -> Reply {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    let json = serde_json::from_str(body).unwrap_or_default();
    Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), json }
}
