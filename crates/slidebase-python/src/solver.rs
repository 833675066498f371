//! The class `Solver`: it reads Python's arguments, and chooses the thread that answers.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};
use slidebase::{Command, Error, Move, Tablebase};

use crate::arrays;
use crate::batch::{Ask, Batch};
use crate::codes::Codes;
use crate::errors::{Failure, raised};
use crate::options;
use crate::position::{Origin, Position};
use crate::questions;
use crate::sample;
use crate::settings::Settings;
use crate::steps;
use crate::work::Worker;

/// Answers questions about one board and goal.
///
/// `board` is "twelve", "WxH" or a goal written out, and `goal` a name or a goal with labels. `metric` is
/// "tiles" or "slides". `tables` is the folder of tables, by default that of the command line; unless
/// `generate` is false, a missing one is built on first use. Any other keyword is an option of the command
/// `distance`, such as `time_limit`. A call takes those of its own command, such as `max_moves` for `solve`.
#[pyclass(frozen, module = "slidebase")]
pub struct Solver {
    settings: Settings,
    codes: Arc<Codes>,
    worker: Mutex<Arc<Worker>>,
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

    /// Answers a question about one position: on this thread if a look-up will do, since that takes less time
    /// than starting another.
    fn ask<T: Send + 'static>(
        &self,
        (command, options): (Command, Option<&Bound<PyDict>>),
        position: &Bound<PyAny>,
        question: impl FnOnce(&slidebase::Solver, &slidebase::Position) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let worker = self.worker()?;
        let solver = options::of_call(&worker.solver, command, &options::named(options)?)?;
        let start = arrays::position(&solver, &self.codes, position)?;
        if solver.has_open_table() && !solver.options().lists_solutions() && command != Command::Shorten {
            return question(&solver, &start).map_err(raised);
        }
        worker.run(position.py(), solver, move |solver, _| Ok(question(solver, &start)?))
    }

    fn rows(&self, boards: &Bound<PyAny>) -> PyResult<arrays::Rows> {
        arrays::rows(&self.worker()?.solver, &self.codes, boards)
    }

    fn shown(this: &Bound<Solver>, position: slidebase::Position) -> Position {
        let origin = Origin::Solver(this.clone().into_any().unbind());
        Position { position, codes: this.get().codes.clone(), origin }
    }

    fn in_batch<T: Send + 'static>(
        &self,
        py: Python,
        job: impl FnOnce(&Batch) -> Result<T, Failure> + Send + 'static,
    ) -> PyResult<T> {
        let (worker, codes) = (self.worker()?, self.codes.clone());
        let solver = worker.solver.clone();
        worker
            .run(py, solver, move |solver, is_abandoned| job(&Batch { solver, codes: &codes, is_abandoned }))
    }

    fn of_each_row<T: Clone + Default + Send + 'static>(
        &self,
        boards: &Bound<PyAny>,
        ask: Ask<T>,
    ) -> PyResult<Vec<T>> {
        let rows = self.rows(boards)?;
        self.in_batch(boards.py(), move |batch| batch.answer(&rows, ask))
    }
}

type Stepped<'py> = (Bound<'py, PyArrayDyn<i16>>, Bound<'py, PyArray1<bool>>);

fn mask(py: Python, moves: Vec<[bool; 4]>) -> PyResult<Bound<PyArray2<bool>>> {
    let rows = moves.len();
    PyArray1::from_vec(py, moves.into_flattened()).reshape([rows, 4])
}

/// The keywords of a call, and the options that it also takes by their place.
fn with_placed<'py, const N: usize>(
    py: Python<'py>,
    keywords: Option<&Bound<'py, PyDict>>,
    placed: [(&str, Option<&Bound<'py, PyAny>>); N],
) -> PyResult<Bound<'py, PyDict>> {
    let all = placed.into_py_dict(py)?;
    keywords.iter().try_for_each(|keywords| all.update(keywords.as_mapping()))?;
    Ok(all)
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (board, goal=None, metric=None, tables=None, *, generate=true, **options))]
    fn new<'py>(
        board: &Bound<'py, PyAny>,
        goal: Option<&Bound<'py, PyAny>>,
        metric: Option<&Bound<'py, PyAny>>,
        tables: Option<PathBuf>,
        generate: bool,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Solver> {
        let placed = [("board", Some(board)), ("goal", goal), ("metric", metric)];
        let mut options = options::named(Some(&with_placed(board.py(), options, placed)?))?;
        options.extend((!generate).then(|| ("no_generate".into(), "true".into())));
        let tables = std::path::absolute(tables.unwrap_or_else(|| Tablebase::default().folder().to_owned()))?;
        let settings = Settings { tables, options };
        let worker = Worker::new(&settings)?;
        let codes = Arc::new(Codes::new(worker.solver.goal()));
        Ok(Solver { settings, codes, worker: Arc::new(worker).into() })
    }

    /// Pickling keeps the settings, so that a spawned process opens the same tables.
    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let keywords = self.settings.options.clone().into_py_dict(py)?;
        keywords.set_item("tables", &self.settings.tables)?;
        Ok((PyTuple::empty(py), keywords))
    }

    fn __repr__(&self) -> PyResult<String> {
        let metric = self.worker()?.solver.counts_in();
        Ok(format!("Solver({:?}, metric={:?})", self.codes.goal.to_string(), metric.name()))
    }

    /// A position that counts as solved.
    #[getter]
    fn goal(this: &Bound<Self>) -> Position {
        Solver::shown(this, this.get().codes.goal.position().clone())
    }

    /// The board's height and width.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        let board = self.codes.goal.board();
        (board.height(), board.width())
    }

    /// The label that each number of an array stands for.
    #[getter]
    fn labels(&self) -> BTreeMap<i16, String> {
        self.codes.labels()
    }

    /// Reads a position, to show it.
    fn position(this: &Bound<Self>, position: &Bound<PyAny>) -> PyResult<Position> {
        let own = this.get();
        Ok(Solver::shown(this, arrays::position(&own.worker()?.solver, &own.codes, position)?))
    }

    /// A solution, or None if the position is unsolvable or has none within `max_moves`.
    #[pyo3(signature = (position, notation=None, **options))]
    fn solve<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        notation: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let options = with_placed(position.py(), options, [("notation", notation)])?;
        let answer = self.ask((Command::Solve, Some(&options)), position, questions::solve)?;
        answer.map(|answer| answer.into_dataclass(position.py())).transpose()
    }

    /// The blank's next move, "U", "D", "L" or "R"; None at the goal, and if the position is unsolvable.
    fn hint(&self, position: &Bound<PyAny>) -> PyResult<Option<char>> {
        Ok(self.ask((Command::Solve, None), position, slidebase::Solver::best_move)?.map(Move::letter))
    }

    /// The fewest moves, or None if the position is unsolvable. Raises OutOfTime if that is not proven.
    #[pyo3(signature = (position, **options))]
    fn distance(&self, position: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Option<u32>> {
        self.ask((Command::Distance, options), position, questions::distance)
    }

    /// Whether an attempt is legal and solves, and how many moves it loses.
    #[pyo3(signature = (position, moves, notation=None, **options))]
    fn grade<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        moves: String,
        notation: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let options = with_placed(position.py(), options, [("notation", notation)])?;
        let grade = move |solver: &_, start: &_| questions::grade(solver, start, &moves);
        self.ask((Command::Analyse, Some(&options)), position, grade)?.into_dataclass(position.py())
    }

    /// Moves to the same end that are no more, found within the time limit.
    #[pyo3(signature = (position, moves, notation=None, **options))]
    fn shorten<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        moves: String,
        notation: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<String> {
        let options = with_placed(position.py(), options, [("notation", notation)])?;
        let shorten = move |solver: &_, start: &_| questions::shorten(solver, start, &moves);
        self.ask((Command::Shorten, Some(&options)), position, shorten)
    }

    /// Uniformly random solvable positions, as int16 of shape (N, height, width).
    ///
    /// `distance` is a number of moves, "max", or a range or list for `count` positions at each of its
    /// distances. With `unique` none comes twice, and if there are too few, a warning says so.
    #[pyo3(signature = (count=None, distance=None, seed=None, unique=None, **options))]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        count: Option<usize>,
        distance: Option<&Bound<'py, PyAny>>,
        seed: Option<&Bound<'py, PyAny>>,
        unique: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyArray3<i16>>> {
        let mut given =
            options::named(Some(&with_placed(py, options, [("seed", seed), ("unique", unique)])?))?;
        // The library refuses a count of 0, but an empty array is what NumPy's users expect.
        given.extend(count.map(|count| ("count".into(), count.max(1).to_string())));
        let own = sample::solver(&self.worker()?.solver, distance.is_some()).map_err(raised)?;
        let solver = options::of_call(&own, Command::Sample, &given)?;
        let part = |distance: Option<String>| {
            let distance = distance.map(|distance| ("distance".into(), distance));
            Ok(options::of_call(&solver, Command::Sample, distance.as_slice())?.options().clone())
        };
        let mut parts = sample::parts(distance)?.into_iter().map(part).collect::<PyResult<Vec<_>>>()?;
        parts.retain(|_| count != Some(0));
        let wanted = count.unwrap_or(0).saturating_mul(parts.len());
        let possible = if solver.options().unique { solver.solvable_count() as usize } else { usize::MAX };
        sample::check_size(&solver, wanted.min(possible)).map_err(raised)?;

        let codes = self.in_batch(py, move |batch| Ok(sample::codes(batch, parts)?))?;
        let (height, width) = self.shape();
        let found = codes.len() / (height * width);
        if found < wanted {
            let message = format!("only {found} of the {wanted} positions asked for exist");
            py.import("warnings")?.call_method1("warn", (message, py.get_type::<PyUserWarning>()))?;
        }
        PyArray1::from_vec(py, codes).reshape([found, height, width])
    }

    /// Positions that are roughly `distance` moves from the goal, on a board of any size; and for each, as int32, a
    /// proven lower bound and the length of a known solution. Both are within a tenth of `distance`.
    #[pyo3(signature = (distance, count=None, seed=None))]
    fn sample_about<'py>(
        &self,
        distance: &Bound<'py, PyAny>,
        count: Option<&Bound<'py, PyAny>>,
        seed: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let py = distance.py();
        let given = with_placed(py, None, [("about", Some(distance)), ("count", count), ("seed", seed)])?;
        let own = sample::solver(&self.worker()?.solver, false).map_err(raised)?;
        let part = options::of_call(&own, Command::Sample, &options::named(Some(&given))?)?.options().clone();
        let (codes, [bounds, lengths]) = self.in_batch(py, move |batch| {
            let (mut bounds, mut lengths) = (Vec::new(), Vec::new());
            let codes = sample::draw(batch, &part, |drawn| {
                bounds.extend(drawn.lower_bound.map(|bound| bound as i32));
                lengths.extend(drawn.length.map(|length| length as i32));
            })?;
            Ok((codes, [bounds, lengths]))
        })?;
        let (height, width) = self.shape();
        let boards = PyArray1::from_vec(py, codes).reshape([lengths.len(), height, width])?;
        (boards, PyArray1::from_vec(py, bounds), PyArray1::from_vec(py, lengths)).into_pyobject(py)
    }

    /// The fewest moves for each position, as int32; -1 if it is unsolvable.
    ///
    /// `boards` is an array of integers of shape (N, height, width) or (N, cells), or a list of positions.
    fn distances<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        Ok(PyArray1::from_vec(boards.py(), self.of_each_row(boards, questions::distances)?))
    }

    /// For each position, which of U, D, L and R begin a shortest solution, as bool of shape (N, 4).
    fn best_moves<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        mask(boards.py(), self.of_each_row(boards, questions::best_moves)?)
    }

    /// For each position, which of U, D, L and R can be made, as bool of shape (N, 4).
    fn legal_moves<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let rows = self.rows(boards)?;
        mask(boards.py(), boards.py().detach(|| steps::legal_moves(&self.codes, &rows))?)
    }

    /// Whether each position counts as solved, as bool.
    fn is_solved<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let rows = self.rows(boards)?;
        Ok(PyArray1::from_vec(boards.py(), boards.py().detach(|| steps::is_solved(&self.codes, &rows))?))
    }

    /// New boards, each after its move, as int16; and whether that was legal. An illegal move leaves its board.
    ///
    /// `moves` are integers of shape (N,): 0 to 3 for U, D, L and R.
    fn step<'py>(&self, boards: &Bound<'py, PyAny>, moves: &Bound<PyAny>) -> PyResult<Stepped<'py>> {
        let py = boards.py();
        let mut rows = self.rows(boards)?;
        let moves = arrays::moves(moves, rows.shape[0])?;
        let legal = py.detach(|| steps::step(&self.codes, &mut rows, &moves))?;
        Ok((PyArray1::from_vec(py, rows.codes).reshape(rows.shape)?, PyArray1::from_vec(py, legal)))
    }

    /// The best heuristic's bound for each position, with no search, as int32; -1 if it is unsolvable.
    fn lower_bounds<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        Ok(PyArray1::from_vec(boards.py(), self.of_each_row(boards, questions::lower_bounds)?))
    }

    /// How many positions lie at each distance, from 0, as int64. With `depth` it counts only that far, which needs
    /// no table and works on a board of any size.
    #[pyo3(signature = (depth=None, **options))]
    fn histogram<'py>(
        &self,
        py: Python<'py>,
        depth: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let (worker, options) = (self.worker()?, with_placed(py, options, [("depth", depth)])?);
        let solver = options::of_call(&worker.solver, Command::Stats, &options::named(Some(&options))?)?;
        let counts = worker.run(py, solver, |solver, _| Ok(questions::histogram(solver)?))?;
        Ok(PyArray1::from_iter(py, counts.into_iter().map(|count| count as i64)))
    }

    /// A picture of the position as SVG; with `moves`, a replay of them.
    #[pyo3(signature = (position, moves=None, **options))]
    fn draw(
        &self,
        position: &Bound<PyAny>,
        moves: Option<String>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<String> {
        self.ask((Command::Draw, options), position, |solver, start| match moves {
            Some(moves) => questions::replay(solver, start, &moves),
            None => slidebase::draw::board(solver.goal(), start),
        })
    }

    /// A sheet of the positions to print, as SVG; with `answers`, their solutions follow on pages of their own.
    #[pyo3(signature = (boards, answers=false))]
    fn sheet(&self, boards: &Bound<PyAny>, answers: bool) -> PyResult<String> {
        let solver = self.worker()?.solver.clone();
        let read = |position: PyResult<Bound<PyAny>>| arrays::position(&solver, &self.codes, &position?);
        let positions = boards.try_iter()?.map(read).collect::<PyResult<Vec<_>>>()?;
        self.in_batch(boards.py(), move |batch| Ok(questions::sheet(batch.solver, positions, answers)?))
    }
}
