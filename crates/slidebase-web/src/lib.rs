#![doc = include_str!("../README.md")]

mod builds;
mod connections;
mod folder;
mod guard;
mod lane;
mod page;
mod refusal;
mod routes;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};

use axum::middleware;

use crate::folder::Folder;
use crate::refusal::Refusal;

/// A server that has its port on 127.0.0.1, and answers once it is [run](Server::run).
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    tables: PathBuf,
}

/// Why the server cannot serve.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum ServeError {
    #[error("port {port} is in use")]
    PortInUse { port: u16 },
    #[error("cannot serve on 127.0.0.1:{port}: {cause}")]
    Io { port: u16, cause: io::Error },
}

impl Server {
    /// Takes `port`, or any free port if that is 0, to answer from the tables in the folder `tables`.
    ///
    /// # Errors
    /// If the port is in use or not allowed.
    pub fn bind(tables: &Path, port: u16) -> Result<Server, ServeError> {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .and_then(|listener| Ok((listener.local_addr()?, listener)));
        match bound {
            Ok((address, listener)) => Ok(Server { listener, address, tables: tables.to_owned() }),
            Err(cause) if cause.kind() == io::ErrorKind::AddrInUse => Err(ServeError::PortInUse { port }),
            Err(cause) => Err(ServeError::Io { port, cause }),
        }
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Answers requests until the process ends. It blocks, on an async runtime of its own.
    ///
    /// # Errors
    /// If the system refuses the threads or the socket that it needs.
    pub fn run(self) -> Result<(), ServeError> {
        let port = self.address.port();
        tokio::runtime::Runtime::new()
            .and_then(|runtime| runtime.block_on(self.serve()))
            .map_err(|cause| ServeError::Io { port, cause })
    }

    async fn serve(self) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let routes = routes::routes(Folder::new(self.tables))
            .merge(page::routes())
            .fallback(async || Refusal::NoSuchRoute)
            .method_not_allowed_fallback(async || Refusal::WrongMethod)
            .layer(middleware::from_fn(guard::admit));
        connections::serve(listener, routes).await;
        Ok(())
    }
}
