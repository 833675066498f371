//! The class `Solver`: it reads Python's arguments, and chooses the thread that answers.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use slidebase::{Error, Notation, Tablebase};

use crate::arrays;
use crate::batch::{Ask, Batch};
use crate::codes::Codes;
use crate::errors::{bad_value, raised};
use crate::questions;
use crate::results::{Answer, Grade, Position};
use crate::sample;
use crate::settings::Settings;
use crate::work::Worker;

/// Answers questions about one board and goal.
///
/// `board` is "twelve", "WxH" or a goal written out, and `goal` a name or a goal with labels. `metric` is
/// "tiles" or "slides". `tables` is the folder of tables, by default that of the command line; unless
/// `generate` is false, a missing one is built on first use. Above 16 cells `solve` gives the best that it
/// finds in `time_limit` seconds, unless `optimal` is true.
#[pyclass(frozen, module = "slidebase")]
pub struct Solver {
    settings: Settings,
    codes: Arc<Codes>,
    worker: Mutex<Arc<Worker>>,
    /// The full table is open, so a question about one position takes less time than starting a thread.
    is_quick: AtomicBool,
}

impl Solver {
    /// The worker of this process, made anew after a fork.
    fn worker(&self) -> PyResult<Arc<Worker>> {
        let mut worker = self.worker.lock().unwrap_or_else(PoisonError::into_inner);
        if worker.process != std::process::id() {
            *worker = Arc::new(Worker::new(&self.settings)?);
        }
        Ok(worker.clone())
    }

    /// Answers on this thread if a look-up will do, and else on the worker's.
    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        question: impl FnOnce(&slidebase::Solver) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let worker = self.worker()?;
        if self.is_quick.load(Relaxed) {
            return question(&worker.solver).map_err(raised);
        }
        let answer = worker.run(py, |solver, _| question(solver).map_err(raised))?;
        let solver = &worker.solver;
        self.is_quick.store(
            solver.answers_by_table() && solver.files().next().is_some_and(|file| file.exists()),
            Relaxed,
        );
        Ok(answer)
    }

    fn in_batch<T: Send + 'static>(
        &self,
        py: Python,
        job: impl FnOnce(&Batch) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let codes = self.codes.clone();
        let threads = self.settings.thread_count();
        self.worker()?
            .run(py, move |solver, is_abandoned| job(&Batch { solver, codes: &codes, threads, is_abandoned }))
    }

    fn of_each_row<T: Clone + Default + Send + 'static>(
        &self,
        boards: &Bound<PyAny>,
        ask: Ask<T>,
    ) -> PyResult<Vec<T>> {
        let rows = arrays::rows(&self.codes, boards)?;
        self.in_batch(boards.py(), move |batch| batch.answer(&rows, ask))
    }
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (
        board, goal=None, metric="tiles", tables=None, *,
        patterns=None, threads=None, time_limit=1.0, optimal=None, generate=true
    ))]
    #[expect(clippy::too_many_arguments, reason = "Python's callers name them")]
    fn new(
        board: String,
        goal: Option<String>,
        metric: &str,
        tables: Option<PathBuf>,
        patterns: Option<String>,
        threads: Option<usize>,
        time_limit: f64,
        optimal: Option<bool>,
        generate: bool,
    ) -> PyResult<Solver> {
        // Absolute, so that it means the same after a change of folder, and in another process.
        let tables = std::path::absolute(tables.unwrap_or_else(|| Tablebase::default().folder().to_owned()))?;
        let settings = Settings {
            board,
            goal,
            metric: metric.into(),
            tables,
            patterns,
            threads,
            time_limit,
            optimal,
            generate,
        };
        let worker = Worker::new(&settings)?;
        let codes = Arc::new(Codes::new(worker.solver.target()));
        Ok(Solver { settings, codes, worker: Arc::new(worker).into(), is_quick: false.into() })
    }

    /// Pickling keeps the settings, so that a spawned process opens the same tables.
    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyTuple>, Settings) {
        (PyTuple::empty(py), self.settings.clone())
    }

    fn __repr__(&self) -> String {
        format!("Solver({:?}, metric={:?})", self.codes.target.to_string(), self.settings.metric)
    }

    /// A position that counts as solved.
    #[getter]
    fn goal(&self) -> Position {
        Position { position: self.codes.target.goal().clone(), codes: self.codes.clone() }
    }

    /// The board's height and width.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        let board = self.codes.target.board();
        (board.height(), board.width())
    }

    /// The label that each number of an array stands for.
    #[getter]
    fn labels(&self) -> BTreeMap<i16, String> {
        self.codes.labels()
    }

    /// Reads a position, to show it.
    fn position(&self, position: &Bound<PyAny>) -> PyResult<Position> {
        Ok(Position { position: arrays::position(&self.codes, position)?, codes: self.codes.clone() })
    }

    /// A solution, or None if the position is unsolvable.
    #[pyo3(signature = (position, notation="blank"))]
    fn solve(&self, position: &Bound<PyAny>, notation: &str) -> PyResult<Option<Answer>> {
        let notation: Notation = notation.parse().map_err(bad_value)?;
        let start = arrays::position(&self.codes, position)?;
        self.ask(position.py(), move |solver| questions::solve(solver, &start, notation))
    }

    /// The fewest moves, or None if the position is unsolvable. Raises OutOfTime if that is not proven.
    fn distance(&self, position: &Bound<PyAny>) -> PyResult<Option<u32>> {
        let start = arrays::position(&self.codes, position)?;
        self.ask(position.py(), move |solver| questions::distance(solver, &start))
    }

    /// Whether an attempt is legal and solves, and how many moves it loses.
    #[pyo3(signature = (position, moves, notation="blank"))]
    fn grade(&self, position: &Bound<PyAny>, moves: String, notation: &str) -> PyResult<Grade> {
        let notation: Notation = notation.parse().map_err(bad_value)?;
        let start = arrays::position(&self.codes, position)?;
        self.ask(position.py(), move |solver| questions::grade(solver, &start, &moves, notation))
    }

    /// A line to the same end that is no longer, found within the time limit.
    #[pyo3(signature = (position, moves, notation="blank"))]
    fn shorten(&self, position: &Bound<PyAny>, moves: &str, notation: &str) -> PyResult<String> {
        let notation: Notation = notation.parse().map_err(bad_value)?;
        let start = arrays::position(&self.codes, position)?;
        let moves = self.codes.target.read_moves(notation, &start, moves.as_bytes()).map_err(bad_value)?;
        self.worker()?.run(position.py(), move |solver, _| {
            let shorter = solver.shorten(&start, &moves).map_err(raised)?;
            Ok(solver.target().write_moves(notation, &start, &shorter))
        })
    }

    /// Uniformly random solvable positions, as int16 of shape (N, height, width).
    ///
    /// `distance` is a number of moves, "max", or a range for `count` positions at each of its distances.
    /// With `unique` none comes twice, and if there are too few, a warning says so.
    #[pyo3(signature = (count, distance=None, seed=None, unique=false))]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        distance: Option<&Bound<PyAny>>,
        seed: Option<u64>,
        unique: bool,
    ) -> PyResult<Bound<'py, PyArray3<i16>>> {
        let draws = sample::draws(distance, seed)?;
        let (height, width) = self.shape();
        let wanted = count.saturating_mul(draws.len());
        let possible = if unique { self.worker()?.solver.solvable_count() as usize } else { usize::MAX };
        if wanted.min(possible) > sample::MAX_CELLS / (height * width) {
            return Err(bad_value("that is past the limit of 2 billion cells in one sample"));
        }
        let codes = self.in_batch(py, move |batch| sample::codes(batch, &draws, count, unique))?;
        let found = codes.len() / (height * width);
        if found < wanted {
            let message = format!("only {found} of the {wanted} positions asked for exist");
            py.import("warnings")?.call_method1("warn", (message, py.get_type::<PyUserWarning>()))?;
        }
        PyArray1::from_vec(py, codes).reshape([found, height, width])
    }

    /// The fewest moves for each position, as int32; -1 if it is unsolvable.
    ///
    /// `boards` is an array of integers of shape (N, height, width) or (N, cells), or a list of positions.
    fn distances<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        Ok(PyArray1::from_vec(boards.py(), self.of_each_row(boards, questions::distances)?))
    }

    /// For each position, which of U, D, L and R begin a shortest solution, as bool of shape (N, 4).
    fn best_moves<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let best = self.of_each_row(boards, questions::best_moves)?;
        let rows = best.len();
        PyArray1::from_vec(boards.py(), best.into_flattened()).reshape([rows, 4])
    }

    /// The best heuristic's bound for each position, with no search, as int32; -1 if it is unsolvable.
    fn lower_bounds<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        Ok(PyArray1::from_vec(boards.py(), self.of_each_row(boards, questions::lower_bounds)?))
    }

    /// How many positions lie at each distance, from 0, as int64.
    fn histogram<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let histogram = self.ask(py, slidebase::Solver::histogram)?;
        Ok(PyArray1::from_iter(py, histogram.counts().iter().map(|&count| count as i64)))
    }
}
