//! The routes under `/api`. Each reads its parameters, asks the solver, and writes the report.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, on, post};
use serde::Serialize;
use slidebase::internal::every_core;
use slidebase::report::{AnalysisReport, MovesReport, SampleReport, SolveReport, StatsReport};
use slidebase::{Answer, Difficulty, Error, Goal, Notation, Position, Solver, Tablebase, Unsolvable};

use crate::builds::{Builds, TableState};
use crate::failure::Failure;
use crate::guard::require_origin;
use crate::lane::Lane;
use crate::parameters::Parameters;
use crate::solvers::Solvers;

/// When a search is stopped if the request names no time limit.
const USUAL_STOP: Duration = Duration::from_secs(10);
const SEARCHES_AT_ONCE: usize = 2;
const CHORES_AT_ONCE: usize = 2;
const MOST_MOVES_APPLIED: usize = 1_000_000;
const MOST_MOVES_ANALYSED: usize = 10_000;

#[derive(Debug)]
struct Api {
    solvers: Solvers,
    builds: Builds,
    searches: Lane,
    /// Scans of a table and long lists of moves: too slow for the async threads, too short to wait
    /// behind a search.
    chores: Lane,
    threads_per_search: usize,
}

type Shared = State<Arc<Api>>;
type Reply = Result<Json, Failure>;

pub(crate) fn routes(tablebase: Tablebase) -> Router {
    let api = Api {
        solvers: Solvers::new(tablebase.clone()),
        builds: Builds::new(tablebase),
        searches: Lane::new(SEARCHES_AT_ONCE),
        chores: Lane::new(CHORES_AT_ONCE),
        threads_per_search: every_core().div_ceil(SEARCHES_AT_ONCE),
    };
    // POST is for the positions that are too long for an address.
    let question = MethodFilter::GET.or(MethodFilter::POST);
    Router::new()
        .route("/api/solve", on(question, solve))
        .route("/api/moves", on(question, moves))
        .route("/api/analyse", on(question, analyse))
        .route("/api/apply", on(question, apply))
        .route("/api/sample", on(question, sample))
        .route("/api/stats", on(question, stats))
        .route("/api/table", on(question, table))
        .route("/api/build", post(build))
        .with_state(Arc::new(api))
}

/// What a question costs on a board with a full table.
enum Cost {
    LookUp,
    Chore,
}

impl Api {
    /// Runs `question` where it delays nothing cheaper than itself.
    async fn ask(
        &self,
        goal: &Position,
        time_limit: Option<Duration>,
        cost: Cost,
        question: impl FnOnce(&Solver) -> Reply + Send + 'static,
    ) -> Reply {
        let kept = self.solvers.toward(goal);
        let lane = match (kept.solver.answers_by_table(), cost) {
            (true, Cost::LookUp) => return question(&kept.solver),
            (true, Cost::Chore) => &self.chores,
            (false, _) => &self.searches,
        };
        let mut solver = kept.solver.clone().threads(self.threads_per_search);
        if let Some(time_limit) = time_limit {
            solver = solver.time_limit(time_limit);
        }
        lane.run(time_limit.unwrap_or(USUAL_STOP), move |stop| question(&solver.stop_when(stop))).await
    }
}

async fn solve(State(api): Shared, parameters: Parameters) -> Reply {
    #[derive(Serialize)]
    struct Report {
        #[serde(flatten)]
        report: SolveReport,
        #[serde(skip_serializing_if = "Option::is_none")]
        obstacle: Option<Obstacle>,
    }

    let ((position, goal), notation) = (parameters.position_and_goal()?, parameters.notation()?);
    let question = move |solver: &Solver| {
        let answer = solver.solve(&position).map_err(Failure::of_search)?;
        let report = SolveReport::new(solver, &position, &answer, notation);
        Ok(Json::of(&Report { report, obstacle: Obstacle::of(&answer) }))
    };
    api.ask(&goal, parameters.time_limit()?, Cost::LookUp, question).await
}

async fn moves(State(api): Shared, parameters: Parameters) -> Reply {
    let ((position, goal), notation) = (parameters.position_and_goal()?, parameters.notation()?);
    let question = move |solver: &Solver| {
        Ok(Json::of(&MovesReport::ask(solver, &position, notation).map_err(Failure::of_search)?))
    };
    api.ask(&goal, parameters.time_limit()?, Cost::LookUp, question).await
}

async fn analyse(State(api): Shared, parameters: Parameters) -> Reply {
    let ((start, goal), notation) = (parameters.position_and_goal()?, parameters.notation()?);
    let time_limit = parameters.time_limit()?;
    let question = move |solver: &Solver| {
        let moves = parameters.moves(&start, MOST_MOVES_ANALYSED)?;
        Ok(Json::of(&AnalysisReport::ask(solver, &start, &moves, notation).map_err(Failure::of_search)?))
    };
    api.ask(&goal, time_limit, Cost::Chore, question).await
}

async fn apply(State(api): Shared, parameters: Parameters) -> Reply {
    #[derive(Serialize)]
    struct Report {
        position: String,
        moves: String,
        #[serde(flatten)]
        goal: GoalReport,
    }

    let job = move |_| {
        let (start, goal) = parameters.position_and_goal()?;
        let moves = parameters.moves(&start, MOST_MOVES_APPLIED)?;
        let position = start.after(&moves).map_err(Error::from)?.to_string();
        Ok(Json::of(&Report {
            position,
            moves: Notation::Blank.write(&start, &moves),
            goal: GoalReport::of(&goal),
        }))
    };
    api.chores.run(USUAL_STOP, job).await
}

async fn sample(State(api): Shared, parameters: Parameters) -> Reply {
    let (goal, difficulty, seed) =
        (parameters.goal_of_board()?, parameters.difficulty()?, parameters.seed()?);
    let question = move |solver: &Solver| {
        let drawn = solver.sample(difficulty, seed)?.next().expect("the series is endless");
        let position = drawn.map_err(Failure::of_search)?;
        Ok(Json::of(&SampleReport::new(solver, &position, difficulty)?))
    };
    match difficulty {
        Difficulty::Any => question(&api.solvers.toward(&goal).solver),
        _ => api.ask(&goal, parameters.time_limit()?, Cost::Chore, question).await,
    }
}

async fn stats(State(api): Shared, parameters: Parameters) -> Reply {
    let kept = api.solvers.toward(&parameters.goal_of_board()?);
    if let Some(stats) = kept.stats.get() {
        return Ok(stats.clone());
    }
    let job = move |_| {
        let report = StatsReport::ask(&kept.solver)?;
        Ok(kept.stats.get_or_init(|| Json::of(&report)).clone())
    };
    api.chores.run(USUAL_STOP, job).await
}

async fn table(State(api): Shared, parameters: Parameters) -> Reply {
    describe_table(api, parameters.goal_of_board()?).await
}

async fn build(State(api): Shared, headers: HeaderMap, parameters: Parameters) -> Reply {
    require_origin(&headers)?;
    let goal = parameters.goal_of_board()?;
    api.builds.start(&goal)?;
    describe_table(api, goal).await
}

async fn describe_table(api: Arc<Api>, goal: Position) -> Reply {
    #[derive(Serialize)]
    struct Report {
        #[serde(flatten)]
        goal: GoalReport,
        #[serde(flatten)]
        table: TableState,
    }

    let shared = api.clone();
    let job =
        move |_| Ok(Json::of(&Report { table: shared.builds.state(&goal), goal: GoalReport::of(&goal) }));
    api.chores.run(USUAL_STOP, job).await
}

#[derive(Serialize)]
struct GoalReport {
    goal: String,
    goal_name: String,
}

impl GoalReport {
    fn of(goal: &Position) -> GoalReport {
        GoalReport { goal: goal.to_string(), goal_name: Goal::of(goal).to_string() }
    }
}

/// Why a position is unsolvable, as data, for the page to put in its own language.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Obstacle {
    Parity,
    ShutIn { tile: u16 },
    RingOrder { tile: u16 },
}

impl Obstacle {
    fn of(answer: &Answer) -> Option<Obstacle> {
        match *answer {
            Answer::Unsolvable(Unsolvable::Parity) => Some(Obstacle::Parity),
            Answer::Unsolvable(Unsolvable::ShutIn { tile, .. }) => Some(Obstacle::ShutIn { tile }),
            Answer::Unsolvable(Unsolvable::RingOrder { tile, .. }) => Some(Obstacle::RingOrder { tile }),
            _ => None,
        }
    }
}

/// A body that is already written, so that the thread that did the work also does the writing.
#[derive(Clone, Debug)]
pub(crate) struct Json(Bytes);

impl Json {
    pub(crate) fn of(report: &impl Serialize) -> Json {
        Json(serde_json::to_vec(report).expect("reports are plain data").into())
    }
}

impl IntoResponse for Json {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], self.0).into_response()
    }
}
