//! The web API under load, over loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use slidebase::Size;
use slidebase::{Goal, Notation, Position};
use sysinfo::{Pid, ProcessesToUpdate, System};

use super::rig::{Rig, random_positions, row, timed};

const CONNECTIONS: usize = 64;
const REQUESTS: usize = 64_000;
const ROUNDS: usize = 4;

pub fn run(rig: &Rig) -> Result<()> {
    let solver = rig.tablebase().solver(&Goal::parse_board("twelve")?);
    let positions = random_positions(&solver, REQUESTS * ROUNDS)?;
    let solutions = solver.table()?.solutions(&positions)?.into_iter().flatten();
    let cases: Vec<(String, String)> = positions
        .iter()
        .zip(solutions)
        .map(|(start, moves)| (query(start), Notation::Blank.write(start, &moves)))
        .collect();

    let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
    let mut server =
        rig.command(&["serve", "--port", &port.to_string()]).stderr(std::process::Stdio::null()).spawn()?;
    let measured = load(port, &cases, Pid::from_u32(server.id()));
    server.kill()?;
    server.wait()?;
    measured
}

fn load(port: u16, cases: &[(String, String)], server: Pid) -> Result<()> {
    let connect = || {
        TcpStream::connect((Ipv4Addr::LOCALHOST, port))
            .inspect_err(|_| std::thread::sleep(Duration::from_millis(50)))
    };
    (0..100).find_map(|_| connect().ok()).context("the server did not start")?;
    let mut system = System::new()?;
    for (round, cases) in (1..).zip(cases.chunks(REQUESTS)) {
        let clients = || {
            std::thread::scope(|scope| {
                let clients: Vec<_> = cases
                    .chunks(REQUESTS / CONNECTIONS)
                    .map(|cases| scope.spawn(|| ask(connect()?, port, cases)))
                    .collect();
                clients.into_iter().try_for_each(|client| client.join().expect("a client does not panic"))
            })
        };
        let (seconds, ()) = timed(clients)?;
        system.refresh_processes(ProcessesToUpdate::Some(&[server]), true);
        let memory = Size(system.process(server).context("the server is gone")?.memory() as f64);
        let job = format!("twelve solutions, {CONNECTIONS} connections, round {round}");
        row(
            job,
            format!("{:.0}/s", REQUESTS as f64 / seconds),
            format!("all right; {memory} resident, the mapped table included"),
        );
    }
    Ok(())
}

fn query(position: &Position) -> String {
    position.to_string().replace(' ', "+").replace('#', "%23")
}

fn ask(stream: TcpStream, port: u16, cases: &[(String, String)]) -> Result<()> {
    stream.set_read_timeout(Some(Duration::from_secs(30)))?;
    let mut stream = BufReader::new(stream);
    for (query, moves) in cases {
        let request = format!("GET /api/solve?position={query} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n");
        stream.get_mut().write_all(request.as_bytes())?;
        let mut line = String::new();
        let mut length = 0;
        while stream.read_line(&mut line)? > "\r\n".len() {
            if let Some(value) = line.to_ascii_lowercase().strip_prefix("content-length:") {
                length = value.trim().parse()?;
            }
            line.clear();
        }
        let mut body = vec![0; length];
        stream.read_exact(&mut body)?;
        let answer: serde_json::Value = serde_json::from_slice(&body)?;
        ensure!(answer["moves"] == **moves, "a wrong answer for {query}: {answer}");
    }
    Ok(())
}
