//! The library's errors as Python's exceptions.

use std::fmt::Display;

use pyo3::create_exception;
use pyo3::exceptions::{PyOSError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use slidebase::report::ErrorReport;
use slidebase::{Error, ErrorCode};

create_exception!(slidebase, TableError, PyOSError, "A table is missing or damaged, or could not be built.");
create_exception!(
    slidebase,
    OutOfTime,
    PyTimeoutError,
    "A distance could not be proven within the time limit."
);

/// An error that any thread can make. Only the one that called from Python turns it into an exception.
#[derive(Debug)]
pub struct Failure {
    error: Error,
    /// Its row of `boards`.
    row: Option<usize>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure { error, row: None }
    }
}

impl From<Failure> for PyErr {
    fn from(Failure { error, row }: Failure) -> PyErr {
        let in_row = row.map(|row| format!("row {row}: ")).unwrap_or_default();
        let exception = match error.code() {
            ErrorCode::BadInput => PyValueError::new_err(format!("{in_row}{error}")),
            ErrorCode::OutOfTime => {
                OutOfTime::new_err(format!("{in_row}{error}; give a longer time_limit, or optimal=True"))
            }
            ErrorCode::MissingTable | ErrorCode::Internal => TableError::new_err(error.to_string()),
        };
        let named =
            Python::attach(|py| exception.value(py).setattr("kind", ErrorReport::from(&error).kind()));
        named.err().unwrap_or(exception)
    }
}

pub fn raised(error: Error) -> PyErr {
    Failure::from(error).into()
}

pub fn bad(advice: impl Display) -> Error {
    Error::BadValue(advice.to_string())
}

pub fn bad_value(advice: impl Display) -> PyErr {
    raised(bad(advice))
}

pub fn in_row(row: usize, error: Error) -> Failure {
    Failure { error, row: Some(row) }
}
