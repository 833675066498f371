//! What a request says.

mod puzzle;

use std::time::Duration;

use serde::Deserialize;
use slidebase::internal::{Draws, random_seed, read_patterns};
use slidebase::{Metric, Move, Notation, Patterns, Position, Target};

pub(crate) use puzzle::Puzzle;

use crate::failure::Failure;

const MOST_SEARCH_SECONDS: f64 = 30.0;

/// The parameters of any route, as text.
#[derive(Clone, Debug, Deserialize)]
pub struct Parameters {
    position: Option<String>,
    board: Option<String>,
    goal: Option<String>,
    default_goal: Option<String>,
    notation: Option<String>,
    moves: Option<String>,
    distance: Option<String>,
    seed: Option<String>,
    time_limit: Option<String>,
    metric: Option<String>,
    search: Option<String>,
    best_effort: Option<String>,
    table: Option<String>,
    blank: Option<String>,
    pairs: Option<String>,
    patterns: Option<String>,
    timing: Option<String>,
    count: Option<String>,
    unique: Option<String>,
    all: Option<String>,
}

impl Parameters {
    /// Reads `name=value&name=value`, encoded as a query or a form is.
    ///
    /// # Errors
    /// If a parameter is given twice.
    pub fn from_form(form: &[u8]) -> Result<Parameters, Failure> {
        serde_urlencoded::from_bytes(form).map_err(|cause| Failure::in_parameter("parameters", cause))
    }

    pub(crate) fn notation(&self) -> Result<Notation, Failure> {
        given(&self.notation)
            .map_or(Ok(Notation::Blank), str::parse)
            .map_err(|cause| Failure::in_parameter("notation", cause))
    }

    pub(crate) fn metric(&self) -> Result<Metric, Failure> {
        given(&self.metric)
            .map_or(Ok(Metric::Tiles), str::parse)
            .map_err(|cause| Failure::in_parameter("metric", cause))
    }

    /// Whether to search where a full table is missing.
    pub(crate) fn search(&self) -> Result<bool, Failure> {
        flag("search", &self.search)
    }

    pub(crate) fn best_effort(&self) -> Result<bool, Failure> {
        flag("best_effort", &self.best_effort)
    }

    pub(crate) fn table(&self) -> Option<&str> {
        given(&self.table)
    }

    /// At most `most` moves, legal from `start`.
    pub(crate) fn moves(&self, target: &Target, start: &Position, most: usize) -> Result<Vec<Move>, Failure> {
        let text = given(&self.moves).unwrap_or_default();
        let moves = target
            .read_moves(self.notation()?, start, text.as_bytes())
            .map_err(|cause| Failure::bad_moves(&cause))?;
        if moves.len() > most {
            let cause = format!("there are {}, and the limit is {most}", moves.len());
            return Err(Failure::in_parameter("moves", cause)
                .with("kind", "too_many_moves")
                .with("most", most));
        }
        Ok(moves)
    }

    pub(crate) fn patterns(&self) -> Result<Option<Patterns>, Failure> {
        given(&self.patterns)
            .map(read_patterns)
            .transpose()
            .map_err(|cause| Failure::in_parameter("patterns", cause))
    }

    pub(crate) fn timing(&self) -> Result<bool, Failure> {
        flag("timing", &self.timing)
    }

    pub(crate) fn draws(&self) -> Result<Draws, Failure> {
        let distances = given(&self.distance).map(str::parse).transpose();
        let seed = given(&self.seed).map(str::parse).transpose();
        Ok(Draws {
            distances: distances
                .map_err(|cause| Failure::in_parameter("distance", cause))?
                .unwrap_or_default(),
            seed: seed
                .map_err(|_| Failure::in_parameter("seed", "give a whole number below 2^64"))?
                .unwrap_or_else(random_seed),
            unique: flag("unique", &self.unique)?,
            all: flag("all", &self.all)?,
        })
    }

    /// How many positions to draw for each distance, if that is given.
    pub(crate) fn count(&self, most: usize) -> Result<Option<usize>, Failure> {
        let Some(text) = given(&self.count) else { return Ok(None) };
        match text.parse() {
            _ if flag("all", &self.all)? => Err(Failure::in_parameter("count", "give either it or all")),
            Ok(count) if (1..=most).contains(&count) => Ok(Some(count)),
            _ => Err(Failure::in_parameter("count", format!("give a number from 1 to {most}"))),
        }
    }

    pub(crate) fn time_limit(&self) -> Result<Option<Duration>, Failure> {
        let Some(text) = given(&self.time_limit) else { return Ok(None) };
        match text.parse() {
            Ok(seconds @ 0.0..=MOST_SEARCH_SECONDS) => Ok(Some(Duration::from_secs_f64(seconds))),
            _ => Err(Failure::in_parameter(
                "time_limit",
                format!("give seconds from 0 to {MOST_SEARCH_SECONDS}"),
            )),
        }
    }
}

fn flag(name: &str, parameter: &Option<String>) -> Result<bool, Failure> {
    match given(parameter) {
        None | Some("false" | "0") => Ok(false),
        Some("true" | "1") => Ok(true),
        Some(_) => Err(Failure::in_parameter(name, "give true or false")),
    }
}

/// An empty field of a form counts as left out.
fn given(parameter: &Option<String>) -> Option<&str> {
    parameter.as_deref().filter(|text| !text.is_empty())
}

fn required<'a>(name: &str, parameter: &'a Option<String>) -> Result<&'a str, Failure> {
    given(parameter).ok_or_else(|| Failure::in_parameter(name, "this parameter is required"))
}
