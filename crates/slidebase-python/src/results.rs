//! What a solver gives back. Each struct has the fields of its dataclass in python/slidebase/results.py.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;
use slidebase::report::Outcome;

#[derive(Debug, IntoPyObject)]
pub struct Answer {
    pub moves: String,
    pub length: usize,
    pub optimal: bool,
    pub lower_bound: u32,
    pub method: &'static str,
    pub nodes: u64,
    pub patterns: Option<String>,
    pub stages: Vec<(String, String)>,
    pub solutions: Vec<String>,
    pub count: Option<u128>,
}

#[derive(Debug, Default, IntoPyObject)]
pub struct Grade {
    pub outcome: String,
    pub legal: bool,
    pub illegal_move: Option<usize>,
    pub error: Option<String>,
    pub solved: bool,
    pub length: Option<usize>,
    pub shortest: Option<u32>,
    pub lost: Option<usize>,
}

impl Answer {
    pub fn into_dataclass(self, py: Python) -> PyResult<Bound<PyAny>> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        CLASS.import(py, "slidebase.results", "Answer")?.call((), Some(&self.into_pyobject(py)?))
    }
}

impl Grade {
    /// One that has only its outcome so far, under the name that the JSON gives that.
    pub fn of(outcome: Outcome) -> Grade {
        Grade { outcome: serde_json::json!(outcome).as_str().unwrap_or_default().into(), ..Grade::default() }
    }

    pub fn into_dataclass(self, py: Python) -> PyResult<Bound<PyAny>> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        CLASS.import(py, "slidebase.results", "Grade")?.call((), Some(&self.into_pyobject(py)?))
    }
}
