//! What a request says: the library's options by name, and the few parameters that are the question itself.

use std::time::Duration;

use slidebase::{Command, Error, Options};

const LONGEST_SEARCH: Duration = Duration::from_secs(30);
/// Several requests may count at once.
const MEMORY_FOR_A_COUNT: u64 = 250_000_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub(crate) options: Options,
    pub(crate) position: Option<String>,
    pub(crate) moves: String,
    /// The name of the table to build.
    pub(crate) table: Option<String>,
}

impl Request {
    /// Reads `name=value&name=value`, encoded as a query or a form is.
    pub(crate) fn read(command: Command, form: &[u8]) -> Result<Request, Error> {
        let takes_moves = matches!(command, Command::Apply | Command::Analyse | Command::Shorten);
        let mut request = Request::default();
        let mut given = Vec::new();
        // An empty field of a form counts as left out.
        for (name, value) in form_urlencoded::parse(form).filter(|(_, value)| !value.is_empty()) {
            match &*name {
                _ if given.contains(&name) => return Err(bad_parameter(&name, "it is a duplicate")),
                "position" if !command.is_about_board() => request.position = Some(value.into_owned()),
                "moves" if takes_moves => request.moves = value.into_owned(),
                "table" if command == Command::Build => request.table = Some(value.into_owned()),
                "threads" | "memory" => {
                    return Err(bad_parameter(&name, "the requests share what there is"));
                }
                _ => request.options.set(command, &name, &value)?,
            }
            given.push(name);
        }
        if request.options.time_limit > Some(LONGEST_SEARCH) {
            let advice = format!("give seconds from 0 to {}", LONGEST_SEARCH.as_secs());
            return Err(bad_parameter("time_limit", &advice));
        }
        request.options.memory = request.options.depth.map(|_| MEMORY_FOR_A_COUNT);
        Ok(request)
    }

    pub(crate) fn position(&self) -> Result<&[u8], Error> {
        Ok(self.position.as_ref().ok_or_else(|| Error::missing_option("position"))?.as_bytes())
    }
}

pub(crate) fn bad_parameter(name: &str, advice: &str) -> Error {
    Error::in_option(name)(Error::BadValue(advice.to_owned()))
}
