//! The module as a host of the API. Its tables are in memory, and the library builds the small ones.

use serde_json::json;
use slidebase::{Builder, Command, Error, Options, Solver, Solvers, TableFile, Tablebase, fits_in_browser};
use slidebase_api::{Question, ROUTES, TableState, Tables, share_built};
use slidebase_gen::Generator;

use crate::host::{self, Host};

#[derive(Debug)]
pub(crate) struct Session {
    solvers: Solvers,
    host: Host,
}

impl Session {
    pub(crate) fn new(host: Host) -> Session {
        let tablebase = Tablebase::in_memory().with_clock(host::clock).with_builder(generator());
        Session { solvers: Solvers::new(tablebase), host }
    }

    /// Answers a route of the API; or `prepare` or `table_names`, which take the parameters of any route.
    pub(crate) fn ask(&self, route: &str, query: &str) -> Result<String, Error> {
        match (route, Command::find(route)) {
            (_, Some(command)) if ROUTES.contains(&command) => self.answer(command, query),
            (_, Some(Command::Table)) => {
                let tables = Tables::read(Command::Table, query.as_bytes(), &self.solvers)?;
                Ok(tables.describe(|file| state_of(tables.solver(), file)))
            }
            ("prepare", _) => self.solver_for(query)?.prepare().map(|()| json!({}).to_string()),
            ("table_names", _) => {
                let files = self.solver_for(query)?.files_to_offer();
                let names: Vec<String> = files.iter().map(|file| file.identity().name()).collect();
                Ok(json!({ "names": names }).to_string())
            }
            _ => Err(Error::BadValue("there is no such route".into())),
        }
    }

    fn answer(&self, command: Command, query: &str) -> Result<String, Error> {
        let question = Question::read(command, query.as_bytes(), &self.solvers)?;
        let deadline = host::clock() + question.time_allowed();
        let host = self.host.clone();
        let should_stop = move || host::clock() >= deadline || host.is_stopped();
        question.answer(&self.solvers, |solver| solver.threads(1).stop_if(should_stop.clone()))
    }

    /// The solver for the position or board in a query, whatever else that says.
    fn solver_for(&self, query: &str) -> Result<Solver, Error> {
        let pairs = form_urlencoded::parse(query.as_bytes());
        let has_position = pairs.into_iter().any(|(name, _)| name == "position");
        let command = if has_position { Command::Apply } else { Command::Table };
        let is_taken =
            |name: &str| name == "position" || Options::of(command).any(|option| option.name == name);
        let taken = pairs.filter(|(name, _)| is_taken(name));
        let form = form_urlencoded::Serializer::new(String::new()).extend_pairs(taken).finish();
        Ok(match has_position {
            true => Question::read(command, form.as_bytes(), &self.solvers)?.solver().clone(),
            false => Tables::read(command, form.as_bytes(), &self.solvers)?.solver().clone(),
        })
    }

    pub(crate) fn build(&self, query: &str) -> Result<Vec<u8>, Error> {
        let file = Tables::read(Command::Build, query.as_bytes(), &self.solvers)?.wanted()?;
        if !fits_in_browser(generator().estimate(&file, None)?) {
            return Err(Error::BadValue("this table takes more memory than WebAssembly has".into()));
        }
        let host = self.host.clone();
        generator()
            .on_progress(move |report| {
                share_built(&report).into_iter().for_each(|share| host.progress(share))
            })
            .generate_bytes(&file)
    }

    pub(crate) fn add_table(&mut self, bytes: Vec<u8>) -> Result<(), Error> {
        let table = TableFile::from_bytes(bytes)?;
        // Now, while the caller still knows which bytes are at fault.
        table.verify(1, |_| ())?;
        self.solvers = Solvers::new(self.solvers.tablebase().clone().with_table(table));
        Ok(())
    }
}

fn generator() -> Generator {
    Generator::new().threads(1)
}

/// A table that the first question builds is as good as there.
fn state_of(solver: &Solver, file: &TableFile) -> TableState {
    match generator().estimate(file, None) {
        Ok(estimate) if file.exists() || solver.builds_unasked(file) => {
            TableState::Ready { bytes: file.bytes_in_memory().unwrap_or(estimate.bytes as u64) }
        }
        Ok(estimate) if fits_in_browser(estimate) => TableState::Missing,
        _ => TableState::OutOfReach,
    }
}
