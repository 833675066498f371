//! The library's errors as Python's exceptions.

use std::fmt::Display;

use pyo3::exceptions::{PyOSError, PyTimeoutError, PyValueError};
use pyo3::{PyErr, create_exception};
use slidebase::Error;

create_exception!(slidebase, TableError, PyOSError, "A table is missing or damaged, or could not be built.");
create_exception!(
    slidebase,
    OutOfTime,
    PyTimeoutError,
    "A distance could not be proven within the time limit."
);

pub fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn bad_row(row: usize, cause: impl Display) -> PyErr {
    bad_value(format_args!("row {row}: {cause}"))
}

fn out_of_time(cause: impl Display) -> PyErr {
    OutOfTime::new_err(format!("{cause}; give the Solver a longer time_limit, or optimal=True"))
}

/// Names the row if the error is about its position, and not about a table.
pub fn raised_in_row(row: usize, error: Error) -> PyErr {
    match error {
        Error::OutOfTime | Error::Unfinished { .. } => out_of_time(format_args!("row {row}: {error}")),
        _ => raised(error),
    }
}

pub fn raised(error: Error) -> PyErr {
    match error {
        Error::OutOfTime | Error::Unfinished { .. } => out_of_time(error),
        Error::MissingTable { path, command, .. } => TableError::new_err(format!(
            "the table {} is missing, and is built only with generate=True and up to 2 GB; the command line \
             builds it with `{command}`",
            path.display()
        )),
        Error::BadTable { path, fault, .. } => TableError::new_err(format!(
            "{}: {fault}; once the file is deleted, it is built again",
            path.display()
        )),
        _ if error.is_bad_input() => bad_value(error),
        _ => TableError::new_err(error.to_string()),
    }
}
