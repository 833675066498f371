//! Python's keyword arguments as the library's options. A new option needs nothing here.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};
use slidebase::{Command, Error, Options};

use crate::errors::{bad, raised};

/// An option's name and its value, as the library reads it.
pub type Named = (String, String);

/// These choose a goal for each position, or add to a row of output. A solver has one goal, and no rows.
const NOT_IN_PYTHON: [&str; 2] = ["default_goal", "timing"];
const ONLY_OF_SOLVERS: [&str; 4] = ["board", "goal", "blank", "pairs"];

/// The text of each argument. One that is `None` counts as left out.
pub fn named(arguments: Option<&Bound<PyDict>>) -> PyResult<Vec<Named>> {
    let given = arguments.into_iter().flatten().filter(|(_, value)| !value.is_none());
    given.map(|(name, value)| Ok((name.extract()?, text(&value)?))).collect()
}

fn text(value: &Bound<PyAny>) -> PyResult<String> {
    // NumPy's numbers and booleans become Python's own.
    let value = if value.hasattr("item")? { value.call_method0("item")? } else { value.clone() };
    let text = value.str()?.to_string();
    Ok(if value.is_instance_of::<PyBool>() { text.to_lowercase() } else { text })
}

/// The options of a solver, which hold for all its calls.
pub fn of_solver(given: &[Named]) -> Result<Options, Error> {
    let mut options = Options::default();
    for (name, value) in given {
        match (name.as_str(), value.as_str()) {
            ("optimal", "false") => options.best_effort = true,
            _ => set(&mut options, Command::Distance, name, value)?,
        }
    }
    Ok(options)
}

/// The solver with the options of one call.
pub fn of_call(solver: &slidebase::Solver, command: Command, given: &[Named]) -> PyResult<slidebase::Solver> {
    if given.is_empty() {
        return Ok(solver.clone());
    }
    let mut options = solver.options().clone();
    for (name, value) in given {
        if ONLY_OF_SOLVERS.contains(&name.as_str()) {
            return Err(raised(Error::in_option(name)(bad("give it to the Solver"))));
        }
        set(&mut options, command, name, value).map_err(raised)?;
    }
    solver.clone().with(options).map_err(raised)
}

fn set(options: &mut Options, command: Command, name: &str, value: &str) -> Result<(), Error> {
    if NOT_IN_PYTHON.contains(&name) {
        return Err(Error::in_option(name)(bad("it has no meaning in Python")));
    }
    options.set(command, name, value)
}
