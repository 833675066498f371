//! Every question about one goal. The method that answers it is chosen in `policy`.

mod analysis;
mod answer;
mod batch;
mod bounds;
mod choices;
mod distinct;
mod every;
mod labels;
mod review;
mod sample;
mod search;
mod shorten;
mod solve;
mod stages;
mod tables;
mod walks;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use slidebase_puzzle::{Goal, Metric, Orbit, Position, Target, Unsolvable};
use slidebase_table::full::Shell;
use slidebase_table::parallel::every_core;
use slidebase_table::{Error, Histogram, Patterns, Refusal, Table, TableFile, TableKind};

use tables::Tables;

pub use analysis::{Analysis, Mistake};
pub use answer::{Answer, Distance, Method, Solution, Stage};
pub use bounds::Bounds;
pub use choices::Choice;
pub use every::AllSolutions;
pub use review::Review;
pub use sample::Difficulty;
pub use shorten::Saving;

use crate::policy;
use crate::tablebase::Tablebase;

/// Answers questions about the positions of one board and goal, by the best method for the board.
///
/// Up to 13 cells it reads a full table, as it does on any board whose full table is there. Otherwise, up to
/// 16 cells, it searches until it has a shortest solution. Above that it gives the best that it finds within
/// its time limit, and says whether that is proven shortest. With labels, it is the number of arrangements
/// that decides on a full table.
///
/// Clones share the open tables, so clone it to vary a setting. It can be used from any number of threads.
#[derive(Clone)]
pub struct Solver {
    rules: Arc<Rules>,
    tables: Arc<Tables>,
    threads: Option<usize>,
    time_limit: Duration,
    max_moves: u32,
    optimal: Option<bool>,
    by_hand: Option<ByHand>,
    may_search: bool,
    stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    on_bound: Option<Arc<dyn Fn(u32) + Send + Sync>>,
}

#[derive(Clone, Copy, PartialEq)]
enum ByHand {
    Rows,
    Stages,
}

/// Which positions can reach the goal, and which can reach the named goals on its board.
struct Rules {
    orbit: Orbit,
    named_goals: OnceLock<Vec<(Goal, Orbit)>>,
}

impl Tablebase {
    /// A solver toward `goal`. Keep it: it opens its table when first needed, and holds it open.
    pub fn solver(&self, goal: &Position) -> Solver {
        self.solver_for(&goal.clone().into())
    }

    /// A solver toward a goal in which labels may repeat or not matter.
    pub fn solver_for(&self, target: &Target) -> Solver {
        Solver {
            rules: Arc::new(Rules { orbit: Orbit::of(target), named_goals: OnceLock::new() }),
            tables: Arc::new(Tables::new(self.clone(), target.clone(), Metric::Tiles, None)),
            threads: None,
            time_limit: Duration::from_secs(1),
            max_moves: u32::MAX,
            optimal: None,
            by_hand: None,
            may_search: false,
            stop: None,
            on_bound: None,
        }
    }
}

impl Solver {
    /// Counts every length, limit and distance in `metric`. The default is tiles.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Solver {
        let patterns = self.tables.chosen_patterns.clone();
        self.with_tables(metric, patterns)
    }

    /// Searches over these pattern tables and no others. The default is the strongest that are there.
    #[must_use]
    pub fn patterns(self, patterns: Patterns) -> Solver {
        let metric = self.counts_in();
        self.with_tables(metric, Some(patterns))
    }

    fn with_tables(self, metric: Metric, patterns: Option<Patterns>) -> Solver {
        if metric == self.tables.metric && patterns == self.tables.chosen_patterns {
            return self;
        }
        let tables = Tables::new(self.tables.tablebase.clone(), self.target().clone(), metric, patterns);
        Solver { tables: Arc::new(tables), ..self }
    }

    /// A solver with these settings, but the usual method and pattern tables, for another goal.
    fn toward(&self, target: &Target) -> Solver {
        let Solver { rules, tables, .. } = self.tables.tablebase.solver_for(target).metric(self.counts_in());
        Solver { rules, tables, by_hand: None, ..self.clone() }
    }

    /// Searches where a full table is missing and cannot be built, rather than fail. That is quick on the
    /// 8-puzzle; far from the goal on 12 cells or more it is not, so consider [`Solver::optimal`].
    #[must_use]
    pub fn search_if_missing(self) -> Solver {
        Solver { may_search: true, ..self }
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
        Solver { by_hand: Some(ByHand::Rows), ..self }
    }

    /// Solves a rectangle a row at a time and leaves finished rows alone, as people do, but takes the
    /// shortest way through each stage. Stages that cannot be proven share the time limit. Equal tiles are
    /// each given one home first, so with them no stage is proven shortest.
    #[must_use]
    pub fn by_stages(self) -> Solver {
        Solver { by_hand: Some(ByHand::Stages), ..self }
    }

    /// Ends searches with the best answer so far once `stop` is set.
    #[must_use]
    pub fn stop_when(self, stop: Arc<AtomicBool>) -> Solver {
        self.stop_if(move || stop.load(Relaxed))
    }

    /// Ends searches with the best answer so far once `should_stop` says so. Every thread of a search asks
    /// it many times a second. It replaces [`Solver::stop_when`].
    #[must_use]
    pub fn stop_if(self, should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Solver {
        Solver { stop: Some(Arc::new(should_stop)), ..self }
    }

    /// Calls `on_bound` whenever a search proves a new lower bound.
    #[must_use]
    pub fn on_bound(self, on_bound: impl Fn(u32) + Send + Sync + 'static) -> Solver {
        Solver { on_bound: Some(Arc::new(on_bound)), ..self }
    }

    /// The position that counts as solved; with labels, one of them.
    pub fn goal(&self) -> &Position {
        self.target().goal()
    }

    /// All that counts as solved, and how its positions are written.
    pub fn target(&self) -> &Target {
        &self.tables.target
    }

    /// The metric of its lengths.
    pub fn counts_in(&self) -> Metric {
        self.tables.metric
    }

    /// Why `position` cannot reach the goal, or `None` if it can. Exact on every shape, with no table.
    ///
    /// # Errors
    /// If the position is on another board.
    pub fn why_unsolvable(&self, position: &Position) -> Result<Option<Unsolvable>, Error> {
        position.check_board(self.goal().board())?;
        Ok(self.rules.orbit.check(position).err())
    }

    /// Which of the goals `last`, `first` and `snail` the position can reach.
    pub fn named_goals_for(&self, position: &Position) -> Vec<Goal> {
        let board = self.goal().board();
        let with_orbit = |goal: Goal| Some((goal.clone(), Orbit::new(&goal.on(board).ok()?)));
        let named = || [Goal::Last, Goal::First, Goal::Snail].into_iter().filter_map(with_orbit).collect();
        let reached =
            |(_, orbit): &&(Goal, Orbit)| position.board() == board && orbit.check(position).is_ok();
        self.rules
            .named_goals
            .get_or_init(named)
            .iter()
            .filter(reached)
            .map(|(goal, _)| goal.clone())
            .collect()
    }

    /// How many positions can reach the goal, by theory; approximate above 2^53.
    pub fn solvable_count(&self) -> f64 {
        self.rules.orbit.size()
    }

    /// Whether answers are read from a full table, in microseconds, rather than searched for.
    pub fn answers_by_table(&self) -> bool {
        let looks_up = || self.tables.policy().looks_up(self.tables.means(self.may_search));
        self.by_hand.is_none() && (self.tables.full.get().is_some() || looks_up())
    }

    /// Whether [`Solver::time_limit`] bounds its answers: not if they are looked up, or have to be proven.
    pub fn keeps_time_limit(&self) -> bool {
        !(self.by_hand == Some(ByHand::Rows) || self.must_prove() || self.answers_by_table())
    }

    /// Its table of one kind, there or not: to build it, or check it. With `None`, the usual kind: a full
    /// table up to 14 cells, and above that pattern tables.
    ///
    /// # Errors
    /// If the board is too large for that kind.
    pub fn file(&self, kind: Option<TableKind>) -> Result<TableFile, Error> {
        let policy = self.tables.policy();
        policy.file(kind.unwrap_or(policy.usual_kind())).cloned().map_err(|refusal| self.refuse(refusal))
    }

    /// Every table that could answer, there or not. Of those that are there, it uses the first.
    pub fn files(&self) -> impl Iterator<Item = &TableFile> {
        self.tables.policy().serving()
    }

    /// The full table, built first if it is missing and the tablebase has a builder.
    ///
    /// # Errors
    /// If the table is damaged; or is missing, and too large to be built unasked or to be built at all.
    pub fn table(&self) -> Result<&Table, Error> {
        match self.tables.full.get() {
            Some(table) => Ok(table),
            None => self.tables.full(self.tables.policy().full_needed().map_err(|why| self.refuse(why))?),
        }
    }

    /// How many positions lie at each distance: from the full table, or else from a count that was kept.
    ///
    /// # Errors
    /// As for [`Solver::table`].
    pub fn histogram(&self) -> Result<Histogram, Error> {
        match self.tables.policy().histogram_source() {
            Ok(file) if file.kind() == TableKind::Count => file.histogram(),
            _ => Ok(self.table()?.histogram().clone()),
        }
    }

    /// The histogram that this project has audited for the goal and metric, with its source.
    pub(crate) fn audited_histogram(&self) -> Option<(Histogram, &'static str)> {
        if !self.target().is_ordinary() {
            return None;
        }
        Histogram::audited_in(self.counts_in(), self.goal())
    }

    /// Up to `limit` of the positions farthest from the goal. Reads the whole table.
    ///
    /// # Errors
    /// As for [`Solver::table`].
    pub fn hardest(&self, limit: usize) -> Result<Vec<Position>, Error> {
        let table = self.table()?;
        Shell::new(table, table.histogram().diameter())?.into_positions().take(limit).collect()
    }

    /// The full table, if it is there already.
    pub(crate) fn table_at_hand(&self) -> Result<Option<&Table>, Error> {
        let is_there = self.tables.full.get().is_some() || self.tables.policy().full_at_hand().is_some();
        is_there.then(|| self.table()).transpose()
    }

    /// The full table, if that is what answers.
    fn answering_table(&self) -> Result<Option<&Table>, Error> {
        if !self.answers_by_table() {
            return Ok(None);
        }
        if self.may_search && self.tables.full.get().is_none() {
            return self.tables.full_if_possible(&self.file(Some(TableKind::Full))?);
        }
        self.table().map(Some)
    }

    pub(crate) fn now(&self) -> Duration {
        (self.tables.tablebase.clock)()
    }

    fn must_prove(&self) -> bool {
        self.optimal.unwrap_or_else(|| policy::proves(self.goal().board()))
    }

    fn refuse(&self, refusal: Refusal) -> Error {
        self.tables.tablebase.refuse(refusal)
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
