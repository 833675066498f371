//! A question is read first and answered later, so that its host can choose where the work is done.

use std::time::Duration;

use serde::Serialize;
use slidebase::report::{
    BoundReport, DepthReport, DistanceReport, IllegalReport, MovesReport, ShortenReport, StatsReport, Tag,
    Tagged,
};
use slidebase::{Command, Distances, Error, Move, MovesErrorKind, Puzzle, Refusal, Solver, Solvers};

use crate::answers::{self, json};
use crate::request::Request;

/// When a search is stopped if the request names no time limit.
const USUAL_STOP: Duration = Duration::from_secs(10);
const MOST_MOVES_APPLIED: usize = 1_000_000;
const MOST_MOVES_ANALYSED: usize = 10_000;

/// The routes that are questions. [`Tables`](crate::Tables) answers the two about tables.
pub const ROUTES: [Command; 9] = [
    Command::Solve,
    Command::Distance,
    Command::Moves,
    Command::Bound,
    Command::Apply,
    Command::Analyse,
    Command::Shorten,
    Command::Sample,
    Command::Stats,
];

/// What an answer will take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Microseconds.
    LookUp,
    /// A scan of a table, the building of a small one, or a long list of moves.
    Chore,
    /// Up to the time limit.
    Search,
}

/// A request that is read, and not yet answered.
#[derive(Debug)]
pub struct Question {
    command: Command,
    request: Request,
    /// `None` in a question about a whole board.
    puzzle: Option<Puzzle>,
    solver: Solver,
}

impl Question {
    /// Reads the parameters of one of the [`ROUTES`], encoded as a query or a form is.
    ///
    /// # Errors
    /// If a parameter is missing, wrong, or not one of that route's.
    pub fn read(command: Command, form: &[u8], solvers: &Solvers) -> Result<Question, Error> {
        let request = Request::read(command, form)?;
        let options = &request.options;
        let puzzle = match command {
            _ if command.is_about_board() => None,
            Command::Apply | Command::Analyse | Command::Shorten => {
                Some(options.reading()?.start(request.position()?)?)
            }
            _ => Some(options.reading()?.one(request.position()?)?),
        };
        let solver = match &puzzle {
            Some(puzzle) => solvers.for_puzzle(puzzle, options)?,
            None => solvers.get(&options.goal_of_board()?, options)?,
        };
        Ok(Question { command, solver, request, puzzle })
    }

    /// The solver that will answer.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// What the answer will take.
    pub fn effort(&self) -> Effort {
        let options = self.solver.options();
        match self.command {
            _ if options.about.is_some() || options.depth.is_some() => Effort::Search,
            Command::Sample if options.distance == Distances::Any && !answers::is_list(options) => {
                Effort::LookUp
            }
            Command::Sample if options.distance == Distances::Any => Effort::Chore,
            Command::Stats | Command::Apply | Command::Bound => Effort::Chore,
            Command::Shorten => Effort::Search,
            _ if !self.solver.answers_by_table() => Effort::Search,
            Command::Solve | Command::Distance | Command::Moves
                if self.solver.has_open_table() && !options.lists_solutions() =>
            {
                Effort::LookUp
            }
            _ => Effort::Chore,
        }
    }

    /// How long the host should let the work run before it stops it.
    pub fn time_allowed(&self) -> Duration {
        // The solver keeps a limit by itself, so this only ends what that does not cover.
        self.solver.options().time_limit.unwrap_or_default() + USUAL_STOP
    }

    /// The JSON of the answer. `equip` gives the solver the host's threads and its way to stop.
    ///
    /// # Errors
    /// If the moves are wrong, a table is missing or damaged, or time runs out.
    pub fn answer(self, solvers: &Solvers, equip: impl Fn(Solver) -> Solver) -> Result<String, Error> {
        match self.answer_with(&equip(self.solver.clone())) {
            // The table that is held open may have been replaced by a sound one since.
            Err(Error::BadTable { .. }) => {
                solvers.forget();
                self.answer_with(&equip(solvers.get(self.solver.goal(), self.solver.options())?))
            }
            outcome => outcome,
        }
    }

    fn answer_with(&self, solver: &Solver) -> Result<String, Error> {
        let Some(puzzle @ Puzzle { position, .. }) = &self.puzzle else {
            return match (self.command, solver.options().depth) {
                (Command::Stats, Some(depth)) => Ok(json(&DepthReport::ask(solver, depth)?)),
                (Command::Stats, None) => Ok(json(&StatsReport::ask(solver)?)),
                _ => answers::sample(solver),
            };
        };
        let text = self.request.moves.as_bytes();
        let moves = |most| within(self.request.options.reading()?.moves(puzzle, text)?, most);
        match self.command {
            Command::Distance => self.tagged(|| DistanceReport::ask(solver, position)),
            Command::Moves => self.tagged(|| MovesReport::ask(solver, position)),
            Command::Bound => self.tagged(|| BoundReport::ask(solver, position)),
            Command::Apply => self.tagged(|| answers::apply(solver, position, &moves(MOST_MOVES_APPLIED)?)),
            Command::Analyse => match puzzle.goal.read_attempt(solver.options().notation, position, text) {
                Ok(moves) => {
                    self.tagged(|| answers::analyse(solver, position, &within(moves, MOST_MOVES_ANALYSED)?))
                }
                Err(claim) if *claim.kind() == MovesErrorKind::ClaimsUnsolvable => {
                    self.tagged(|| IllegalReport::ask(solver, position, &claim))
                }
                Err(error) => Err(Error::in_option("moves")(error)),
            },
            Command::Shorten => {
                self.tagged(|| ShortenReport::ask(solver, position, &moves(MOST_MOVES_APPLIED)?))
            }
            _ => self.tagged(|| answers::solve(solver, position)),
        }
    }

    /// The JSON of an answer about a position, with its id, and its seconds if they are asked for.
    fn tagged<R: Serialize>(&self, ask: impl FnOnce() -> Result<R, Error>) -> Result<String, Error> {
        let (report, seconds) = self.solver.tablebase().timed(ask);
        let id = self.puzzle.as_ref().and_then(|puzzle| puzzle.id.clone());
        let tag = Tag { id, seconds: self.request.options.timing.then_some(seconds) };
        Ok(json(&Tagged { tag: &tag, report: &report? }))
    }
}

fn within(moves: Vec<Move>, most: usize) -> Result<Vec<Move>, Error> {
    if moves.len() > most {
        Err(Error::in_option("moves")(Refusal::TooManyMoves { most }))
    } else {
        Ok(moves)
    }
}
