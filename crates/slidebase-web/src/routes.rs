//! The routes under `/api`. `slidebase_api` gives the answers; here each is given a place to be worked out.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{FromRequest, Request, State};
use axum::http::HeaderMap;
use axum::routing::{MethodFilter, on, post};
use slidebase::{Command, every_core};
use slidebase_api::{Effort, Question, ROUTES, Tables};

use crate::connections::{AtWork, Connection};
use crate::folder::Folder;
use crate::guard::require_origin;
use crate::lane::Lane;
use crate::refusal::{Json, Refusal};

const SEARCHES_AT_ONCE: usize = 2;
const CHORES_AT_ONCE: usize = 2;
/// Room for a position and a goal of 100x100, several times over.
const MOST_BODY_BYTES: usize = 1 << 20;
const LONGEST_BODY_WAIT: Duration = Duration::from_secs(10);

#[derive(Debug)]
struct Api {
    folder: Folder,
    searches: Lane,
    /// Scans of a table and long lists of moves: too slow for the async threads, too short to wait
    /// behind a search.
    chores: Lane,
    threads_per_search: usize,
}

type Shared = State<Arc<Api>>;
type Reply = Result<Json, Refusal>;

pub(crate) fn routes(folder: Folder) -> Router {
    let api = Api {
        folder,
        searches: Lane::new(SEARCHES_AT_ONCE),
        chores: Lane::new(CHORES_AT_ONCE),
        threads_per_search: every_core().div_ceil(SEARCHES_AT_ONCE),
    };
    // POST is for the positions that are too long for an address.
    let either = MethodFilter::GET.or(MethodFilter::POST);
    let mut router = Router::new().route("/api/table", on(either, table)).route("/api/build", post(build));
    for route in ROUTES {
        let handler = move |State(api): Shared, form: Form| ask(api, route, form);
        router = router.route(&format!("/api/{route}"), on(either, handler));
    }
    router.with_state(Arc::new(api))
}

/// Answers a question where it delays nothing cheaper than itself.
async fn ask(api: Arc<Api>, route: Command, form: Form) -> Reply {
    let question = Question::read(route, &form.parameters, api.folder.solvers())?;
    let lane = match question.effort() {
        // If the table turns out damaged and gone, the search that takes its place must not hold up this thread.
        Effort::LookUp => return Ok(Json(api.folder.answer(question, |solver| solver.stop_if(|| true))?)),
        Effort::Chore => &api.chores,
        Effort::Search => &api.searches,
    };
    let time = question.time_allowed();
    let shared = api.clone();
    lane.run(time, move |stop| {
        let threads = shared.threads_per_search;
        let should_stop = move || stop.load(Relaxed);
        Ok(Json(
            shared.folder.answer(question, |solver| solver.threads(threads).stop_if(should_stop.clone()))?,
        ))
    })
    .await
}

async fn table(State(api): Shared, form: Form) -> Reply {
    let tables = Tables::read(Command::Table, &form.parameters, api.folder.solvers())?;
    let shared = api.clone();
    api.chores.run(Duration::MAX, move |_| Ok(Json(tables.describe(|file| shared.folder.state(file))))).await
}

async fn build(State(api): Shared, headers: HeaderMap, form: Form) -> Reply {
    require_origin(&headers)?;
    let tables = Tables::read(Command::Build, &form.parameters, api.folder.solvers())?;
    let shared = api.clone();
    let job = move |_| {
        shared.folder.build(tables.wanted()?)?;
        Ok(Json(tables.describe(|file| shared.folder.state(file))))
    };
    api.chores.run(Duration::MAX, job).await
}

/// A request that has come in whole.
struct Form {
    /// From the query and the body together.
    parameters: Vec<u8>,
    _at_work: Option<AtWork>,
}

impl<State: Sync> FromRequest<State> for Form {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &State) -> Result<Form, Refusal> {
        let (head, body) = request.into_parts();
        let body = tokio::time::timeout(LONGEST_BODY_WAIT, to_bytes(body, MOST_BODY_BYTES))
            .await
            .map_err(|_| Refusal::SlowBody)?
            .map_err(|_| Refusal::LargeBody { most: MOST_BODY_BYTES })?;
        let parameters = [head.uri.query().unwrap_or_default().as_bytes(), &body].join(&b'&');
        let at_work = head.extensions.get::<Connection>().map(Connection::set_to_work);
        Ok(Form { parameters, _at_work: at_work })
    }
}
