//! The Python package's native part: Python's values in, the library's answers out. It has no puzzle logic.

mod arrays;
mod batch;
mod codes;
mod errors;
mod options;
mod position;
mod questions;
mod results;
mod sample;
mod settings;
mod solver;
mod steps;
mod work;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<solver::Solver>()?;
    module.add_class::<position::Position>()?;
    module.add("TableError", module.py().get_type::<errors::TableError>())?;
    module.add("OutOfTime", module.py().get_type::<errors::OutOfTime>())?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))
}
