//! A question is read first and answered later, so that its host can choose where the work is done.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use slidebase::internal::{Distances, Draws};
use slidebase::report::{Tag, Tagged, timed};
use slidebase::{Difficulty, Id, Position, Solver};

use crate::answers;
use crate::failure::Failure;
use crate::parameters::{Parameters, Puzzle};
use crate::solvers::{Kept, Solvers};
use crate::tables::Tables;

/// When a search is stopped if the request names no time limit.
const USUAL_STOP: Duration = Duration::from_secs(10);
const MOST_MOVES_APPLIED: usize = 1_000_000;
const MOST_MOVES_ANALYSED: usize = 10_000;

/// The routes that ask about positions. [`Tables`](crate::Tables) answers the two about tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "docs/api.md describes the routes")]
pub enum Route {
    Solve,
    Moves,
    Analyse,
    Apply,
    Sample,
    Stats,
}

impl Route {
    /// Each route with its name.
    pub const ALL: [(&str, Route); 6] = [
        ("solve", Route::Solve),
        ("moves", Route::Moves),
        ("analyse", Route::Analyse),
        ("apply", Route::Apply),
        ("sample", Route::Sample),
        ("stats", Route::Stats),
    ];
}

/// What an answer will take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Microseconds.
    LookUp,
    /// A scan of a table, or a long list of moves.
    Chore,
    /// Up to the time limit.
    Search,
}

/// A request that is read, and not yet answered.
#[derive(Debug)]
pub struct Question {
    route: Route,
    topic: Topic,
    id: Option<Id>,
    parameters: Parameters,
    time_limit: Option<Duration>,
    kept: Arc<Kept>,
    /// The kept one, set as the parameters ask.
    solver: Solver,
}

#[derive(Debug)]
enum Topic {
    Solve(Position),
    Moves(Position),
    Analyse(Position),
    Apply(Position),
    /// With the count for each distance, if one is given.
    Sample(Draws, Option<usize>),
    Stats,
}

impl Question {
    /// Reads the position or board, and its goal.
    ///
    /// # Errors
    /// If a parameter is missing or wrong.
    pub fn read(route: Route, parameters: Parameters, solvers: &Solvers) -> Result<Question, Failure> {
        let about_position = |topic: fn(Position) -> Topic| {
            parameters.puzzle().map(|Puzzle { position, goal, id }| (topic(position), goal, id))
        };
        let (topic, goal, id) = match route {
            Route::Solve => about_position(Topic::Solve)?,
            Route::Moves => about_position(Topic::Moves)?,
            Route::Analyse => about_position(Topic::Analyse)?,
            Route::Apply => about_position(Topic::Apply)?,
            Route::Sample => {
                let topic = Topic::Sample(parameters.draws()?, parameters.count(answers::MOST_SAMPLES)?);
                (topic, parameters.goal_of_board()?, None)
            }
            Route::Stats => (Topic::Stats, parameters.goal_of_board()?, None),
        };
        let kept = solvers.toward(&goal, parameters.metric()?, parameters.patterns()?);
        let time_limit = parameters.time_limit()?;
        let mut solver = kept.solver.clone();
        if let Some(time_limit) = time_limit {
            solver = solver.time_limit(time_limit);
        }
        if parameters.search()? {
            solver = solver.search_if_missing();
        }
        if parameters.best_effort()? {
            solver = solver.optimal(false);
        }
        Ok(Question { route, topic, id, parameters, time_limit, kept, solver })
    }

    /// Whether a table would be of use to it.
    pub fn uses_tables(&self) -> bool {
        match &self.topic {
            Topic::Apply(_) => false,
            Topic::Sample(draws, _) => draws.distances != Distances::One(Difficulty::Any),
            _ => true,
        }
    }

    /// The tables of its goal.
    pub fn tables(&self) -> Tables {
        Tables::of(&self.solver)
    }

    /// What the answer will take.
    pub fn effort(&self) -> Effort {
        match &self.topic {
            Topic::Sample(draws, count) if !self.uses_tables() => {
                if answers::is_list(draws, *count) {
                    Effort::Chore
                } else {
                    Effort::LookUp
                }
            }
            Topic::Stats if self.kept.stats.get().is_some() => Effort::LookUp,
            Topic::Stats | Topic::Apply(_) => Effort::Chore,
            _ if !self.solver.answers_by_table() => Effort::Search,
            Topic::Solve(_) | Topic::Moves(_) => Effort::LookUp,
            Topic::Analyse(_) | Topic::Sample(..) => Effort::Chore,
        }
    }

    /// How long the host should let the work run before it stops it.
    pub fn time_allowed(&self) -> Duration {
        self.time_limit.unwrap_or(USUAL_STOP)
    }

    /// The JSON of the answer. `equip` gives the solver the host's threads and its way to stop.
    ///
    /// # Errors
    /// If the moves are wrong, a table is missing or damaged, or time runs out.
    pub fn answer(self, solvers: &Solvers, equip: impl Fn(Solver) -> Solver) -> Result<String, Failure> {
        match self.answer_once(&equip) {
            // The table that is held open may have been replaced by a sound one since.
            Err(failure) if failure.bad_table().is_some() => {
                solvers.forget();
                Question::read(self.route, self.parameters, solvers)?.answer_once(&equip)
            }
            outcome => outcome,
        }
    }

    fn answer_once(&self, equip: impl Fn(Solver) -> Solver) -> Result<String, Failure> {
        let Question { parameters, kept, .. } = self;
        let notation = parameters.notation()?;
        let solver = equip(self.solver.clone());
        match &self.topic {
            Topic::Solve(position) => self.tagged(|| answers::solve(&solver, position, notation)),
            Topic::Moves(position) => self.tagged(|| answers::moves(&solver, position, notation)),
            Topic::Analyse(start) => {
                let moves = parameters.moves(solver.target(), start, MOST_MOVES_ANALYSED)?;
                self.tagged(|| answers::analyse(&solver, start, &moves, notation))
            }
            Topic::Apply(start) => {
                let moves = parameters.moves(solver.target(), start, MOST_MOVES_APPLIED)?;
                self.tagged(|| answers::apply(&solver, start, &moves))
            }
            Topic::Sample(draws, count) => answers::sample(&solver, draws, *count),
            Topic::Stats => match kept.stats.get() {
                Some(stats) => Ok(stats.clone()),
                None => answers::stats(&solver).inspect(|stats| _ = kept.stats.set(stats.clone())),
            },
        }
    }

    /// The JSON of an answer about a position, with its id, and its seconds if they are asked for.
    fn tagged<R: Serialize>(&self, ask: impl FnOnce() -> Result<R, Failure>) -> Result<String, Failure> {
        let is_timed = self.parameters.timing()?;
        let (report, seconds) = timed(&self.solver, ask);
        let tag = Tag { id: self.id.clone(), seconds: is_timed.then_some(seconds) };
        Ok(answers::json(&Tagged { tag: &tag, report: &report? }))
    }
}
