//! The class `Position`.

use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use slidebase::Options;

use crate::codes::Codes;
use crate::errors::raised;

/// An arrangement of tiles. In a notebook it shows as a board.
#[pyclass(frozen, module = "slidebase")]
pub struct Position {
    pub position: slidebase::Position,
    pub codes: Arc<Codes>,
    pub origin: Origin,
}

/// What a position was read by. Pickling keeps that, since it alone knows which tiles are alike.
pub enum Origin {
    Text(String),
    Solver(Py<PyAny>),
}

#[pymethods]
impl Position {
    #[new]
    fn new(text: &str) -> PyResult<Position> {
        let puzzle =
            Options::default().reading().and_then(|reading| reading.one(text.as_bytes())).map_err(raised)?;
        Ok(Position {
            position: puzzle.position,
            codes: Arc::new(Codes::new(&puzzle.goal)),
            origin: Origin::Text(text.into()),
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        match &self.origin {
            Origin::Text(text) => (py.get_type::<Position>(), (text,)).into_pyobject(py),
            Origin::Solver(solver) => (solver.getattr(py, "position")?, (self.array(py)?,)).into_pyobject(py),
        }
    }

    /// The tiles as int16 of shape (height, width): 0 is the blank, and -1 a hole.
    #[getter]
    fn array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i16>>> {
        let board = self.position.board();
        PyArray1::from_iter(py, self.codes.encode(&self.position)).reshape([board.height(), board.width()])
    }

    pub fn __str__(&self) -> String {
        self.codes.goal.show(&self.position)
    }

    fn __repr__(&self) -> String {
        format!("Position({:?})", self.__str__())
    }

    fn __eq__(&self, other: &Position) -> bool {
        self.__str__() == other.__str__()
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self.__str__().into_pyobject(py)?.hash()
    }

    fn _repr_html_(&self) -> PyResult<String> {
        slidebase::draw::board(&self.codes.goal, &self.position).map_err(raised)
    }
}
