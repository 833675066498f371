//! Accepts connections, and closes those that only take up room.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;
use tokio::time::sleep;
use tower_layer::Layer;

/// Well below the 1,024 files that a process may usually have open.
const MOST_CONNECTIONS: usize = 256;
/// From the opening of a connection, or its last answer, to the end of the next request's headers.
const LONGEST_HEADER_WAIT: Duration = Duration::from_secs(10);
/// A connection that has been idle for less than this may well have a request on its way.
const LEAST_IDLE_TO_CLOSE: Duration = Duration::from_millis(250);
const PAUSE_WHEN_FULL: Duration = Duration::from_millis(10);

/// One client's connection: since when it has had no question being answered, or `None` while it has.
#[derive(Clone, Debug)]
pub(crate) struct Connection(Arc<Mutex<Option<Instant>>>);

/// Keeps a connection from being closed to make room.
#[derive(Debug)]
pub(crate) struct AtWork(Connection);

impl Connection {
    pub(crate) fn set_to_work(&self) -> AtWork {
        *self.idle_since() = None;
        AtWork(self.clone())
    }

    fn idle_since(&self) -> MutexGuard<'_, Option<Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for AtWork {
    fn drop(&mut self) {
        *self.0.idle_since() = Some(Instant::now());
    }
}

/// Serves for ever.
pub(crate) async fn serve(listener: TcpListener, routes: Router) {
    let mut open: Vec<(Connection, JoinHandle<()>)> = Vec::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The system's own limit on open files may be lower than ours.
            close_idlest(&mut open).await;
            continue;
        };
        open.retain(|(_, task)| !task.is_finished());
        while open.len() >= MOST_CONNECTIONS {
            close_idlest(&mut open).await;
        }
        let connection = Connection(Arc::new(Mutex::new(Some(Instant::now()))));
        open.push((connection.clone(), tokio::spawn(converse(stream, connection, routes.clone()))));
    }
}

/// Closes the connection that has been idle longest, or waits a moment if all are in use.
async fn close_idlest(open: &mut Vec<(Connection, JoinHandle<()>)>) {
    let idle_times = open
        .iter()
        .enumerate()
        .filter_map(|(place, (connection, _))| connection.idle_since().map(|since| (since.elapsed(), place)));
    match idle_times.max() {
        Some((idle, place)) if idle >= LEAST_IDLE_TO_CLOSE => {
            let (_, task) = open.swap_remove(place);
            task.abort();
            _ = task.await;
        }
        _ => sleep(PAUSE_WHEN_FULL).await,
    }
    open.retain(|(_, task)| !task.is_finished());
}

async fn converse(stream: TcpStream, connection: Connection, routes: Router) {
    // Without it, the tail of an answer may wait for an acknowledgement.
    _ = stream.set_nodelay(true);
    let service = TowerToHyperService::new(Extension(connection).layer(routes));
    // An error here is the client's: it went away, stalled, or did not speak HTTP.
    _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(LONGEST_HEADER_WAIT)
        .serve_connection(TokioIo::new(stream), service)
        .await;
}
