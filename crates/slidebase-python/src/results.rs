//! The values that Python gets back.

use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use slidebase::PositionReader;

use crate::codes::Codes;
use crate::errors::bad_value;

const CELL_STYLE: &str = "min-width:2em;height:2em;padding:0 .3em;text-align:center;border:1px solid #8888";

/// An arrangement of tiles. In a notebook it shows as a board.
#[pyclass(frozen, module = "slidebase")]
pub struct Position {
    pub position: slidebase::Position,
    pub codes: Arc<Codes>,
}

#[pymethods]
impl Position {
    #[new]
    fn new(text: &str) -> PyResult<Position> {
        let mut entries = PositionReader::new(text.as_bytes());
        let (Some(entry), None) = (entries.next().transpose().map_err(bad_value)?, entries.next()) else {
            return Err(bad_value("the text must hold exactly one position"));
        };
        let target = entry.target.unwrap_or_else(|| entry.position.clone().into());
        Ok(Position { position: entry.position, codes: Arc::new(Codes::new(&target)) })
    }

    /// The tiles as int16 of shape (height, width): 0 is the blank, and -1 a hole.
    #[getter]
    fn array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i16>>> {
        let board = self.position.board();
        PyArray1::from_iter(py, self.codes.encode(&self.position)).reshape([board.height(), board.width()])
    }

    pub fn __str__(&self) -> String {
        self.codes.target.show(&self.position)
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

    fn _repr_html_(&self) -> String {
        let cell = |&tile: &u16| match tile {
            slidebase::Position::HOLE => r#"<td style="border:none;background:none"></td>"#.to_owned(),
            0 => format!(r#"<td style="{CELL_STYLE};background:none"></td>"#),
            _ => {
                let label = self.codes.target.label(tile);
                format!(
                    r#"<td style="{CELL_STYLE};background:#3b82f633">{}</td>"#,
                    html_escape::encode_text(&label)
                )
            }
        };
        let row = |tiles: &[u16]| {
            format!(r#"<tr style="background:none">{}</tr>"#, tiles.iter().map(cell).collect::<String>())
        };
        let rows: String = self.position.tiles().chunks(self.position.board().width()).map(row).collect();
        format!(r#"<table style="border-collapse:collapse;width:auto">{rows}</table>"#)
    }
}

/// A solution.
#[pyclass(frozen, get_all, module = "slidebase")]
#[derive(Debug)]
pub struct Answer {
    /// The moves, a tile at a time in either metric.
    pub moves: String,
    /// Its length in the solver's metric.
    pub length: u32,
    /// Whether it is proven that no solution is shorter.
    pub optimal: bool,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// How it was found.
    pub method: &'static str,
}

#[pymethods]
impl Answer {
    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        described(this.as_any(), &["moves", "length", "optimal", "lower_bound", "method"])
    }
}

/// An attempt, measured against a shortest solution. What is not proven is None.
#[pyclass(frozen, get_all, module = "slidebase")]
#[derive(Debug, Default)]
pub struct Grade {
    /// Whether every move can be read and made.
    pub legal: bool,
    /// The number of the first that cannot, from 1.
    pub illegal_move: Option<usize>,
    /// What is wrong with it.
    pub error: Option<String>,
    /// Whether the attempt ends at the goal.
    pub solved: bool,
    /// Its length in the solver's metric.
    pub length: Option<usize>,
    /// The fewest moves from the start.
    pub shortest: Option<u32>,
    /// The moves that it wastes.
    pub lost: Option<usize>,
}

#[pymethods]
impl Grade {
    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        described(this.as_any(), &["legal", "illegal_move", "error", "solved", "length", "shortest", "lost"])
    }
}

fn described(value: &Bound<PyAny>, fields: &[&str]) -> PyResult<String> {
    let field = |name: &&str| Ok(format!("{name}={}", value.getattr(*name)?.repr()?));
    let fields: Vec<String> = fields.iter().map(field).collect::<PyResult<_>>()?;
    Ok(format!("{}({})", value.get_type().name()?, fields.join(", ")))
}
