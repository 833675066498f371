//! The class `Solver`.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{PyRange, PyTuple};
use slidebase::report::{AnalysisReport, IllegalReport};
use slidebase::{Difficulty, Distance, Error, Move, Notation, Tablebase};

use crate::arrays;
use crate::batch::Batch;
use crate::codes::Codes;
use crate::errors::{bad_value, raised};
use crate::results::{Answer, Grade, Position};
use crate::settings::Settings;
use crate::work::Worker;

/// The most cells in all the positions of one sample: 4 GB of array.
const MAX_SAMPLED_CELLS: usize = 2_000_000_000;
/// Above the diameter of any board that has a table.
const MAX_DISTANCES: usize = 10_000;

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
    fn worker(&self) -> PyResult<Arc<Worker>> {
        let mut worker = self.worker.lock().unwrap_or_else(PoisonError::into_inner);
        if worker.process != std::process::id() {
            *worker = Arc::new(Worker::new(&self.settings)?);
        }
        Ok(worker.clone())
    }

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
        self.ask(position.py(), move |solver| {
            Ok(solver.solve(&start)?.solution().map(|solution| Answer {
                moves: solver.target().write_moves(notation, &start, &solution.moves),
                length: solution.length(),
                optimal: solution.is_optimal(),
                lower_bound: solution.lower_bound,
                method: solution.method.name(),
            }))
        })
    }

    /// The fewest moves, or None if the position is unsolvable. Raises OutOfTime if that is not proven.
    fn distance(&self, position: &Bound<PyAny>) -> PyResult<Option<u32>> {
        let start = arrays::position(&self.codes, position)?;
        self.ask(position.py(), move |solver| proven(solver.distance(&start)))
    }

    /// Whether an attempt is legal and solves, and how many moves it loses.
    #[pyo3(signature = (position, moves, notation="blank"))]
    fn grade(&self, position: &Bound<PyAny>, moves: String, notation: &str) -> PyResult<Grade> {
        let notation: Notation = notation.parse().map_err(bad_value)?;
        let start = arrays::position(&self.codes, position)?;
        self.ask(position.py(), move |solver| {
            match solver.target().read_moves(notation, &start, moves.as_bytes()) {
                Err(error) => {
                    let IllegalReport { illegal_move, error, shortest, .. } =
                        IllegalReport::ask(solver, &start, &error)?;
                    Ok(Grade { illegal_move, error: Some(error), shortest, ..Grade::default() })
                }
                Ok(moves) => {
                    let review = solver.review(&start, &moves)?;
                    let report = AnalysisReport::new(solver, &start, &moves, review.as_ref(), notation, ())?;
                    let legal = Grade { legal: true, length: Some(report.length), ..Grade::default() };
                    let Some(verdict) = report.verdict else { return Ok(legal) };
                    Ok(Grade {
                        solved: verdict.solved,
                        shortest: verdict.shortest,
                        lost: verdict.lost,
                        ..legal
                    })
                }
            }
        })
    }

    /// A line to the same end that is no longer, found within the time limit.
    #[pyo3(signature = (position, moves, notation="blank"))]
    fn shorten(&self, position: &Bound<PyAny>, moves: &str, notation: &str) -> PyResult<String> {
        let notation: Notation = notation.parse().map_err(bad_value)?;
        let start = arrays::position(&self.codes, position)?;
        let moves = self.codes.target.read_moves(notation, &start, moves.as_bytes()).map_err(bad_value)?;
        self.worker()?.run(position.py(), move |solver, _| {
            Ok(solver.target().write_moves(
                notation,
                &start,
                &solver.shorten(&start, &moves).map_err(raised)?,
            ))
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
        // The standard library keys each hasher with the system's randomness.
        let draws = draws(distance, seed.unwrap_or_else(|| RandomState::new().hash_one(())))?;
        let (height, width) = self.shape();
        let wanted = count.saturating_mul(draws.len());
        let possible = if unique { self.worker()?.solver.solvable_count() as usize } else { usize::MAX };
        if wanted.min(possible) > MAX_SAMPLED_CELLS / (height * width) {
            return Err(bad_value("that is past the limit of 2 billion cells in one sample"));
        }
        let codes = self.in_batch(py, move |batch| batch.sample(&draws, count, unique))?;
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
        let rows = arrays::rows(&self.codes, boards)?;
        let distances = self.in_batch(boards.py(), move |batch| {
            batch.answer(&rows, |solver, positions, answers| match looked_up(solver, positions) {
                Some(lengths) => fill(answers, lengths.into_iter().map(Ok)),
                None => fill(answers, solver.distances(positions).map(proven)),
            })
        })?;
        Ok(PyArray1::from_vec(boards.py(), distances))
    }

    /// For each position, which of U, D, L and R begin a shortest solution, as bool of shape (N, 4).
    fn best_moves<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let rows = arrays::rows(&self.codes, boards)?;
        let best: Vec<[bool; 4]> = self.in_batch(boards.py(), move |batch| {
            batch.answer(&rows, |solver, positions, answers| {
                // One by one where they are searched for, so that an error can name its row.
                let together = if solver.answers_by_table() { positions.len() } else { 1 };
                for (row, (positions, answers)) in
                    positions.chunks(together).zip(answers.chunks_mut(together)).enumerate()
                {
                    for (answer, best) in
                        answers.iter_mut().zip(solver.best_moves(positions).map_err(|error| (row, error))?)
                    {
                        *answer =
                            [Move::Up, Move::Down, Move::Left, Move::Right].map(|step| best[step as usize]);
                    }
                }
                Ok(())
            })
        })?;
        let rows = best.len();
        PyArray1::from_vec(boards.py(), best.into_flattened()).reshape([rows, 4])
    }

    /// The best heuristic's bound for each position, with no search, as int32; -1 if it is unsolvable.
    fn lower_bounds<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let rows = arrays::rows(&self.codes, boards)?;
        let bounds = self.in_batch(boards.py(), move |batch| {
            batch.answer(&rows, |solver, positions, answers| {
                fill(
                    answers,
                    positions.iter().map(|position| Ok(solver.bounds(position)?.map(|bounds| bounds.best()))),
                )
            })
        })?;
        Ok(PyArray1::from_vec(boards.py(), bounds))
    }

    /// How many positions lie at each distance, from 0, as int64.
    fn histogram<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let histogram = self.ask(py, slidebase::Solver::histogram)?;
        Ok(PyArray1::from_iter(py, histogram.counts().iter().map(|&count| count as i64)))
    }
}

fn proven(distance: Result<Option<Distance>, Error>) -> Result<Option<u32>, Error> {
    distance?.map(|distance| distance.optimal.then_some(distance.length).ok_or(Error::OutOfTime)).transpose()
}

/// The distances, if a table has them all. The solver's own answers would take a fifth longer.
fn looked_up(solver: &slidebase::Solver, positions: &[slidebase::Position]) -> Option<Vec<Option<u32>>> {
    let table = solver.answers_by_table().then(|| solver.table().ok())??;
    table.distances(positions).ok().filter(|lengths| !lengths.contains(&None))
}

fn fill(
    answers: &mut [i32],
    lengths: impl Iterator<Item = Result<Option<u32>, Error>>,
) -> Result<(), (usize, Error)> {
    for (row, (answer, length)) in answers.iter_mut().zip(lengths).enumerate() {
        *answer = length.map_err(|error| (row, error))?.map_or(-1, |length| length as i32);
    }
    Ok(())
}

/// The difficulties that `distance` names, each with its seed, which is the command line's.
fn draws(distance: Option<&Bound<PyAny>>, seed: u64) -> PyResult<Vec<(Difficulty, u64)>> {
    let Some(distance) = distance else { return Ok(vec![(Difficulty::Any, seed)]) };
    let moves = |value: &Bound<PyAny>| {
        value
            .extract::<u32>()
            .map_err(|_| bad_value(r#"distance: give a number of moves, a range of them, or "max""#))
    };
    if distance.is_instance_of::<PyRange>() {
        if distance.len()? > MAX_DISTANCES {
            return Err(bad_value(format_args!("distance: a range has at most {MAX_DISTANCES} distances")));
        }
        let draw = |value: PyResult<Bound<PyAny>>| {
            moves(&value?).map(|moves| (Difficulty::Distance(moves), seed.wrapping_add(moves.into())))
        };
        return distance.try_iter()?.map(draw).collect();
    }
    let is_max = distance.extract::<String>().is_ok_and(|text| text == "max");
    Ok(vec![(if is_max { Difficulty::Hardest } else { Difficulty::Distance(moves(distance)?) }, seed)])
}
