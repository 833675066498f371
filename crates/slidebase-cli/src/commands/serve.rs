use clap::Args;
use slidebase_web::{ServeError, Server};

use crate::failure::{Failure, Result};
use crate::output::{Output, notice};
use crate::session::Tables;

#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  slidebase serve\n  slidebase serve --port 0")]
pub struct Serve {
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8015)]
    port: u16,
}

impl Serve {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        let tablebase = tables.open();
        let server = Server::bind(tablebase.folder(), self.port).map_err(advise)?;
        writeln!(output, "http://{}", server.address())?;
        output.flush()?;
        notice(format!("serving the tables in {}; Ctrl+C stops", tablebase.folder().display()));
        server.run().map_err(Failure::failed)
    }
}

fn advise(error: ServeError) -> Failure {
    match error {
        ServeError::PortInUse { .. } => {
            Failure::failed(format!("{error}; choose another with --port, or --port 0 for any free one"))
        }
        _ => Failure::failed(error),
    }
}
