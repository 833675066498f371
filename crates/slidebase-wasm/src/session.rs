//! The module as a host of the API: its tables are in memory, and small ones are built when first needed.

use serde_json::json;
use slidebase::{TableFile, Tablebase};
use slidebase_api::{Code, Failure, Parameters, Question, Route, Solvers, TableState, Tables, share_built};
use slidebase_gen::Generator;

use crate::host;

/// A table of this size is built in a second or less.
const MOST_BYTES_UNASKED: f64 = 10e6;
/// A module has 4 GiB at most, and browsers give less.
const MOST_BUILD_MEMORY: f64 = 2e9;

pub(crate) struct Session {
    tablebase: Tablebase,
    solvers: Solvers,
}

impl Session {
    pub(crate) fn new() -> Session {
        Session::over(Tablebase::in_memory().with_clock(host::clock))
    }

    fn over(tablebase: Tablebase) -> Session {
        Session { solvers: Solvers::new(tablebase.clone()), tablebase }
    }

    pub(crate) fn ask(&mut self, request: &[u8]) -> Result<String, Failure> {
        let mut parts = request.splitn(2, |&byte| byte == b'?');
        let name = parts.next().unwrap_or_default();
        let parameters = Parameters::from_form(parts.next().unwrap_or_default())?;
        match Route::ALL.iter().find(|(known, _)| known.as_bytes() == name) {
            Some(&(_, route)) => self.answer(route, parameters),
            None if name == b"table" => Ok(Tables::read(&parameters, &self.solvers)?.describe(state_of)),
            None if name == b"prepare" => {
                let was_built = self.build_if_small(&self.tables_for(parameters)?)?;
                Ok(json!({ "built": was_built }).to_string())
            }
            None if name == b"table_names" => self.table_names(parameters),
            None => Err(Failure::new(Code::BadInput, "there is no such route")),
        }
    }

    fn answer(&mut self, route: Route, parameters: Parameters) -> Result<String, Failure> {
        let mut question = Question::read(route, parameters.clone(), &self.solvers)?;
        if question.uses_tables() && self.build_if_small(&question.tables())? {
            question = Question::read(route, parameters, &self.solvers)?;
        }
        let deadline = host::clock() + question.time_allowed();
        let should_stop = move || host::clock() >= deadline || host::has_lost_interest();
        question.answer(&self.solvers, |solver| solver.threads(1).stop_if(should_stop))
    }

    /// Whether a table was built.
    fn build_if_small(&mut self, tables: &Tables) -> Result<bool, Failure> {
        let Some(file) = small_and_missing(tables) else { return Ok(false) };
        self.add_table(generator().generate_bytes(&file)?).map(|()| true)
    }

    /// The tables that could serve a question about this board or position.
    fn tables_for(&self, parameters: Parameters) -> Result<Tables, Failure> {
        Tables::read(&parameters, &self.solvers)
            .or_else(|_| Question::read(Route::Solve, parameters, &self.solvers).map(|asked| asked.tables()))
    }

    /// So that the caller can add those that it has kept.
    fn table_names(&self, parameters: Parameters) -> Result<String, Failure> {
        let tables = self.tables_for(parameters)?.all();
        let names: Vec<String> = tables.iter().map(|file| file.identity().name()).collect();
        Ok(json!({ "names": names }).to_string())
    }

    pub(crate) fn build(&self, form: &[u8]) -> Result<Vec<u8>, Failure> {
        let file = Tables::read(&Parameters::from_form(form)?, &self.solvers)?.wanted()?;
        if let TableState::OutOfReach = state_of(&file) {
            return Err(Failure::new(Code::BadInput, "this table takes more memory than WebAssembly has"));
        }
        let generator = generator()
            .on_progress(|report| share_built(&report).into_iter().for_each(|share| host::progress(share)));
        Ok(generator.generate_bytes(&file)?)
    }

    pub(crate) fn add_table(&mut self, bytes: Vec<u8>) -> Result<(), Failure> {
        let table = TableFile::from_bytes(bytes)?;
        // Now, while the caller still knows which bytes are at fault.
        table.verify(1, |_| ())?;
        *self = Session::over(self.tablebase.clone().with_table(table));
        Ok(())
    }
}

fn generator() -> Generator {
    Generator::new().threads(1)
}

/// A small table is as good as there, since the first question builds it.
fn state_of(file: &TableFile) -> TableState {
    let cost = generator().cost(file);
    if file.exists() || cost.disk <= MOST_BYTES_UNASKED {
        TableState::Ready { bytes: cost.disk as u64 }
    } else if cost.memory + cost.disk <= MOST_BUILD_MEMORY {
        TableState::Missing
    } else {
        TableState::OutOfReach
    }
}

fn small_and_missing(tables: &Tables) -> Option<TableFile> {
    let all = tables.all();
    if all.iter().any(TableFile::exists) {
        return None;
    }
    // The last is the smallest.
    all.into_iter().next_back().filter(|file| matches!(state_of(file), TableState::Ready { .. }))
}
