//! Every question about one goal. The thresholds by which a method is chosen stand in `policy`.

mod analysis;
mod answer;
mod batch;
mod bounds;
mod choices;
mod counts;
mod distinct;
mod draws;
mod every;
mod labels;
mod levels;
mod mistakes;
mod prove;
mod remembered;
mod sample;
mod search;
mod shorten;
mod solve;
mod sources;
mod stages;
mod tables;
mod text;
mod tracked;
mod walks;

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use slidebase_puzzle::{Goal, GoalName, Metric, Move, Orbit, Position, Unsolvable};
use slidebase_table::parallel::{every_core, share_out};
use slidebase_table::{Error, Patterns, TableKind};

use tables::Tables;

pub use analysis::Analysis;
pub use answer::{Answer, Distance, Method, Solution, Stage};
pub use bounds::Bounds;
pub use choices::Choice;
pub use draws::{Drawn, Series};
pub use every::AllSolutions;
pub use mistakes::Mistake;
pub use sample::Difficulty;
pub use shorten::Saving;

use crate::options::Options;
use crate::policy::{self, Limit};
use crate::tablebase::Tablebase;

/// Answers questions about the positions of one board and goal, by the best method for the board.
///
/// It reads a full table where there is one or one is quickly built, as up to 13 cells. Otherwise it searches:
/// up to 16 cells until it has a shortest solution, and above that for a second. Each answer says whether it
/// is proven shortest. [`Options`] change all this.
///
/// It remembers its last few solutions, so that following its hints reaches the goal within the length of the
/// first answer. Keep one solver for a whole game.
///
/// Clones share the open tables, so clone it to vary an option. It can be used from any number of threads.
#[derive(Clone)]
pub struct Solver {
    rules: Arc<Rules>,
    tables: Arc<Tables>,
    options: Arc<Options>,
    /// What the searches for one answer may take, unless they go on to a proof: the time limit, or a share of it.
    time: Duration,
    stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    on_bound: Option<Arc<dyn Fn(u32) + Send + Sync>>,
}

/// What follows from the goal alone.
struct Rules {
    /// The positions that can reach it.
    orbit: Orbit,
    /// Those that can reach the named goals on its board.
    named_goals: OnceLock<Vec<(GoalName, Orbit)>>,
    written_goal: OnceLock<Option<String>>,
}

impl Tablebase {
    /// A solver toward `goal`, which may be a position. Keep it: it opens its table when first needed, and
    /// holds it open.
    pub fn solver(&self, goal: impl Into<Goal>) -> Solver {
        let goal = goal.into();
        let options = Options::default();
        let rules =
            Rules { orbit: Orbit::of(&goal), named_goals: OnceLock::new(), written_goal: OnceLock::new() };
        Solver {
            rules: Arc::new(rules),
            tables: Arc::new(Tables::new(self.clone(), goal, &options)),
            options: Arc::new(options),
            time: policy::USUAL_TIME,
            stop: None,
            on_bound: None,
        }
    }
}

impl Solver {
    /// The solver with these options in place of its own. It keeps its goal: those that say how positions are
    /// read are for [`Options::reading`].
    ///
    /// # Errors
    /// If an option cannot take effect, beside another or on this board.
    pub fn with(self, options: Options) -> Result<Solver, Error> {
        options.check()?;
        let solver = self.changing(|own| *own = options);
        if solver.options.patterns.is_some() {
            solver.file(Some(TableKind::Patterns)).map_err(Error::in_option("patterns"))?;
        }
        Ok(solver)
    }

    /// Sets [`Options::metric`].
    #[must_use]
    pub fn metric(self, metric: Metric) -> Solver {
        self.changing(|options| options.metric = Some(metric))
    }

    /// Sets [`Options::patterns`].
    #[must_use]
    pub fn patterns(self, patterns: Patterns) -> Solver {
        self.changing(|options| options.patterns = Some(patterns))
    }

    /// Sets [`Options::threads`].
    #[must_use]
    pub fn threads(self, threads: usize) -> Solver {
        Solver { time: self.time, ..self.changing(|options| options.threads = Some(threads.max(1))) }
    }

    /// Sets [`Options::time_limit`].
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Solver {
        self.changing(|options| options.time_limit = Some(time_limit))
    }

    /// Sets [`Options::max_moves`].
    #[must_use]
    pub fn max_moves(self, max_moves: u32) -> Solver {
        self.changing(|options| options.max_moves = Some(max_moves))
    }

    fn changing(mut self, change: impl FnOnce(&mut Options)) -> Solver {
        change(Arc::make_mut(&mut self.options));
        if !self.has_tables_for(&self.options) {
            self.tables = Arc::new(Tables::new(self.tablebase().clone(), self.goal().clone(), &self.options));
        }
        Solver { time: self.options.time_limit.unwrap_or(policy::USUAL_TIME), ..self }
    }

    pub(crate) fn has_tables_for(&self, options: &Options) -> bool {
        self.tables.metric == options.metric.unwrap_or_default()
            && self.tables.chosen_patterns == options.patterns
    }

    /// The solver for one of several searches that share the time.
    fn with_time(&self, time: Duration) -> Solver {
        Solver { time, ..self.clone() }
    }

    /// Ends searches with the best answer so far once `should_stop` says so. Every thread of a search asks
    /// it many times a second.
    #[must_use]
    pub fn stop_if(self, should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Solver {
        Solver { stop: Some(Arc::new(should_stop)), ..self }
    }

    /// Calls `on_bound` whenever a search proves a new lower bound.
    #[must_use]
    pub fn on_bound(self, on_bound: impl Fn(u32) + Send + Sync + 'static) -> Solver {
        Solver { on_bound: Some(Arc::new(on_bound)), ..self }
    }

    /// What counts as solved, and how positions are written.
    pub fn goal(&self) -> &Goal {
        &self.tables.goal
    }

    /// The goal as text that reads back as the same goal; `None` for the board's usual one, which goes without saying.
    pub fn written_goal(&self) -> Option<&str> {
        let goal = self.goal();
        // Labels such as `A A A` would not say which numbered tiles they stand for.
        let name = || goal.name().filter(|_| goal.shows_numbers() && !goal.is_ordinary());
        let write = || name().map_or_else(|| goal.to_string(), |name| name.to_string());
        self.rules.written_goal.get_or_init(|| (*goal != Goal::usual(goal.board())).then(write)).as_deref()
    }

    /// `moves` from `start`, in the options' notation and the goal's labels.
    pub fn write_moves(&self, start: &Position, moves: &[Move]) -> String {
        self.goal().write_moves(self.options.notation, start, moves)
    }

    /// Its options.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The tables that it uses.
    pub fn tablebase(&self) -> &Tablebase {
        &self.tables.tablebase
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
    pub fn named_goals_for(&self, position: &Position) -> Vec<GoalName> {
        let board = self.goal().board();
        let with_orbit = |goal: GoalName| Some((goal, Orbit::of(&goal.on(board).ok()?)));
        let named = || {
            [GoalName::Last, GoalName::First, GoalName::Snail].into_iter().filter_map(with_orbit).collect()
        };
        let reached =
            |(_, orbit): &&(GoalName, Orbit)| position.board() == board && orbit.check(position).is_ok();
        self.rules.named_goals.get_or_init(named).iter().filter(reached).map(|(goal, _)| *goal).collect()
    }

    /// How many positions can reach the goal, by theory; approximate above 2^53.
    pub fn solvable_count(&self) -> f64 {
        self.rules.orbit.size()
    }

    /// Whether any position's shortest solution is proven within seconds, so that nobody needs to watch or stop it.
    pub fn is_quick_to_prove(&self) -> bool {
        let board = self.goal().board();
        policy::proves(board) && !board.has_holes() || self.answers_by_table()
    }

    /// Whether each search is so short that several positions are best answered at once, on one thread each.
    pub fn is_brief(&self) -> bool {
        self.options.time_limit.is_some_and(|time| time <= policy::BRIEF_TIME) && !self.options.timing
    }

    /// `work` on each of `jobs`, several at once on this solver's threads.
    pub fn share_out<Job: Send>(&self, jobs: &mut [Job], work: impl Fn(&mut Job) + Sync) {
        share_out(jobs, self.thread_count(), work);
    }

    fn now(&self) -> Duration {
        (self.tablebase().clock)()
    }

    fn limit(&self) -> Limit {
        Limit::of(&self.options, self.goal().board())
    }

    fn move_limit(&self) -> u32 {
        self.options.max_moves.unwrap_or(u32::MAX)
    }

    fn thread_count(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        self.options.threads.unwrap_or_else(|| *CORES.get_or_init(every_core))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("goal", self.goal()).finish_non_exhaustive()
    }
}
