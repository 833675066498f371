//! Every question about one goal. `choose` is the one place that picks the method.

mod analysis;
mod answer;
mod batch;
mod choose;
mod every;
mod sample;

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

pub use analysis::{Analysis, Choice, Mistake};
pub use answer::{Answer, Distance, Method, Solution, Stage};
pub use every::AllSolutions;
pub use sample::Difficulty;

use crate::{Error, Goal, Move, Position, Table, TableKind, Tablebase, Unsolvable};
use slidebase_puzzle::Orbit;
use slidebase_search::Guided;
use slidebase_table::full::Shell;
use slidebase_table::parallel::every_core;

/// Answers questions about the positions of one board and goal, by the best method for the board.
///
/// Up to 14 cells it reads a full table. Up to 16 it searches until it has a shortest solution. Above
/// that it gives the best that it finds within its time limit, and says whether that is proven shortest.
///
/// Clones share the open tables, so clone it to vary a setting. It can be used from any number of threads.
#[derive(Clone)]
pub struct Solver {
    shared: Arc<Shared>,
    threads: Option<usize>,
    time_limit: Duration,
    max_moves: u32,
    optimal: Option<bool>,
    by_rows: bool,
    stop: Option<Arc<AtomicBool>>,
    on_bound: Option<Arc<dyn Fn(u32) + Send + Sync>>,
}

struct Shared {
    tablebase: Tablebase,
    goal: Position,
    orbit: Orbit,
    table: OnceLock<Table>,
    guided: OnceLock<Guided>,
    /// Held while a table is opened, so that threads do not all build or open it.
    opening: Mutex<()>,
    other_goals: OnceLock<Vec<(Goal, Orbit)>>,
}

impl Solver {
    pub(crate) fn new(tablebase: Tablebase, goal: &Position) -> Solver {
        let shared = Shared {
            tablebase,
            goal: goal.clone(),
            orbit: Orbit::new(goal),
            table: OnceLock::new(),
            guided: OnceLock::new(),
            opening: Mutex::new(()),
            other_goals: OnceLock::new(),
        };
        Solver {
            shared: Arc::new(shared),
            threads: None,
            time_limit: Duration::from_secs(1),
            max_moves: u32::MAX,
            optimal: None,
            by_rows: false,
            stop: None,
            on_bound: None,
        }
    }

    /// Searches on this many threads. The default is every core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Solver {
        Solver { threads: Some(threads.max(1)), ..self }
    }

    /// How long to improve an answer that need not be proven. The default is a second.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Solver {
        Solver { time_limit, ..self }
    }

    /// Answers [`Answer::OverLimit`] rather than give a solution longer than this.
    #[must_use]
    pub fn max_moves(self, max_moves: u32) -> Solver {
        Solver { max_moves, ..self }
    }

    /// Whether a search goes on to a proof, or settles at the time limit. The default is a proof up to
    /// 16 cells.
    #[must_use]
    pub fn optimal(self, optimal: bool) -> Solver {
        Solver { optimal: Some(optimal), ..self }
    }

    /// Solves as people do by hand, row by row, in named stages. It needs no table.
    #[must_use]
    pub fn by_rows(self) -> Solver {
        Solver { by_rows: true, ..self }
    }

    /// Ends searches with the best answer so far once `stop` is set.
    #[must_use]
    pub fn stop_when(self, stop: Arc<AtomicBool>) -> Solver {
        Solver { stop: Some(stop), ..self }
    }

    /// Calls `on_bound` whenever a search proves a new lower bound.
    #[must_use]
    pub fn on_bound(self, on_bound: impl Fn(u32) + Send + Sync + 'static) -> Solver {
        Solver { on_bound: Some(Arc::new(on_bound)), ..self }
    }

    /// The position that counts as solved.
    pub fn goal(&self) -> &Position {
        &self.shared.goal
    }

    /// Why `position` cannot reach the goal, or `None` if it can. Exact on every shape, with no table.
    ///
    /// # Errors
    /// If the position is on another board.
    pub fn why_unsolvable(&self, position: &Position) -> Result<Option<Unsolvable>, Error> {
        position.check_board(self.goal().board())?;
        Ok(self.shared.orbit.check(position).err())
    }

    /// Which of the goals `last`, `first` and `snail` the position can reach.
    pub fn named_goals_for(&self, position: &Position) -> Vec<Goal> {
        let board = self.goal().board();
        let with_orbit = |goal: Goal| Some((goal.clone(), Orbit::new(&goal.on(board).ok()?)));
        let named = || [Goal::Last, Goal::First, Goal::Snail].into_iter().filter_map(with_orbit).collect();
        let reached =
            |(_, orbit): &&(Goal, Orbit)| position.board() == board && orbit.check(position).is_ok();
        self.shared
            .other_goals
            .get_or_init(named)
            .iter()
            .filter(reached)
            .map(|(goal, _)| goal.clone())
            .collect()
    }

    /// How many positions can reach the goal, by theory; approximate above 2^53.
    pub fn solvable_count(&self) -> f64 {
        self.shared.orbit.size()
    }

    /// A hint: the first move of [`Solver::solve`]'s solution, if it has one.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn best_move(&self, position: &Position) -> Result<Option<Move>, Error> {
        Ok(self.solve(position)?.solution().and_then(|solution| solution.moves.first().copied()))
    }

    /// The full table, built first if it is missing and the tablebase has a builder.
    ///
    /// # Errors
    /// If the board has more than 14 cells, or the table is missing or damaged.
    pub fn table(&self) -> Result<&Table, Error> {
        let board = self.goal().board();
        if board.cell_count() > TableKind::MAX_FULL_CELLS {
            let (cells, most) = (board.cell_count(), TableKind::MAX_FULL_CELLS);
            return Err(Error::Unsupported(format!(
                "this needs a full table, and those go up to {most} cells; {board} has {cells}"
            )));
        }
        self.open(&self.shared.table, TableKind::Full, |file| Table::open(file.path(), self.goal()))
    }

    /// Up to `limit` of the positions farthest from the goal. Reads the whole table.
    ///
    /// # Errors
    /// As for [`Solver::table`].
    pub fn hardest(&self, limit: usize) -> Result<Vec<Position>, Error> {
        let table = self.table()?;
        Shell::new(table, table.histogram().diameter())?.positions().take(limit).collect()
    }

    /// The full table, if it is there already.
    pub(crate) fn table_at_hand(&self) -> Result<Option<&Table>, Error> {
        let is_there = self.shared.table.get().is_some()
            || self.goal().board().cell_count() <= TableKind::MAX_FULL_CELLS
                && self.shared.tablebase.file(TableKind::Full, self.goal()).exists();
        is_there.then(|| self.table()).transpose()
    }

    fn thread_count(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        self.threads.unwrap_or_else(|| *CORES.get_or_init(every_core))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("goal", self.goal()).finish_non_exhaustive()
    }
}
