//! What an answer says of its question: the input's id, and the time that it took.

use serde::Serialize;

use crate::{Id, Solver};

/// What a row says besides its answer.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tag {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct Tagged<'a, R> {
    #[serde(flatten)]
    pub tag: &'a Tag,
    #[serde(flatten)]
    pub report: &'a R,
}

/// What `work` returns, and the seconds that it took by the solver's clock.
pub fn timed<T>(solver: &Solver, work: impl FnOnce() -> T) -> (T, f64) {
    let began = solver.now();
    let result = work();
    (result, solver.now().saturating_sub(began).as_secs_f64())
}
