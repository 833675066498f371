//! What a request says, from its query and its form body. The library does all the reading of puzzles.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use axum::body::to_bytes;
use axum::extract::{FromRequest, Request};
use serde::Deserialize;
use slidebase::{Difficulty, Goal, Move, Notation, Position, PositionReader};

use crate::failure::Failure;

/// Room for a position and a goal of 100x100, several times over.
pub(crate) const MOST_BODY_BYTES: usize = 1 << 20;
const LONGEST_BODY_WAIT: Duration = Duration::from_secs(10);
const MOST_SEARCH_SECONDS: f64 = 30.0;

#[derive(Debug, Deserialize)]
pub(crate) struct Parameters {
    position: Option<String>,
    board: Option<String>,
    goal: Option<String>,
    notation: Option<String>,
    moves: Option<String>,
    distance: Option<String>,
    seed: Option<String>,
    time_limit: Option<String>,
}

impl<State: Sync> FromRequest<State> for Parameters {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &State) -> Result<Parameters, Failure> {
        let (head, body) = request.into_parts();
        let body = tokio::time::timeout(LONGEST_BODY_WAIT, to_bytes(body, MOST_BODY_BYTES)).await;
        let body = body.map_err(|_| Failure::SlowBody)?.map_err(|_| Failure::LargeBody)?;
        let form = [head.uri.query().unwrap_or_default().as_bytes(), &body].join(&b'&');
        serde_urlencoded::from_bytes(&form).map_err(Failure::in_parameter("parameters"))
    }
}

impl Parameters {
    /// The position and its goal: the one asked for, else the one that its text carries, else the usual.
    pub(crate) fn position_and_goal(&self) -> Result<(Position, Position), Failure> {
        let text = required("position", &self.position)?;
        let goal = self.goal()?;
        let mut reader = PositionReader::new(text.as_bytes());
        if let Some(Goal::Position(goal)) = &goal {
            reader = reader.on_board(goal.board().clone());
        }
        let mut next = || reader.next().transpose().map_err(Failure::in_parameter("position"));
        let (Some(entry), None) = (next()?, next()?) else {
            return Err(Failure::BadInput("position: give one position, not several".into()));
        };
        let goal = goal.or(entry.goal.map(Goal::Position)).unwrap_or_default();
        let goal = goal.on(entry.position.board()).map_err(Failure::in_parameter("goal"))?;
        Ok((entry.position, goal))
    }

    /// The goal that `board` and `goal` name together.
    pub(crate) fn goal_of_board(&self) -> Result<Position, Failure> {
        let named =
            Goal::parse_board(required("board", &self.board)?).map_err(Failure::in_parameter("board"))?;
        match self.goal()? {
            Some(goal) => goal.on(named.board()).map_err(Failure::in_parameter("goal")),
            None => Ok(named),
        }
    }

    fn goal(&self) -> Result<Option<Goal>, Failure> {
        given(&self.goal).map(str::parse).transpose().map_err(Failure::in_parameter("goal"))
    }

    pub(crate) fn notation(&self) -> Result<Notation, Failure> {
        given(&self.notation)
            .map_or(Ok(Notation::Blank), str::parse)
            .map_err(Failure::in_parameter("notation"))
    }

    /// At most `most` moves, legal from `start`.
    pub(crate) fn moves(&self, start: &Position, most: usize) -> Result<Vec<Move>, Failure> {
        let text = given(&self.moves).unwrap_or_default();
        let moves = self.notation()?.read(start, text).map_err(Failure::in_parameter("moves"))?;
        if moves.len() > most {
            return Err(Failure::BadInput(format!(
                "moves: there are {}, and the limit is {most}",
                moves.len()
            )));
        }
        Ok(moves)
    }

    pub(crate) fn difficulty(&self) -> Result<Difficulty, Failure> {
        match given(&self.distance) {
            None => Ok(Difficulty::Any),
            Some("max") => Ok(Difficulty::Hardest),
            Some(text) => text
                .parse()
                .map(Difficulty::Distance)
                .map_err(|_| Failure::BadInput("distance: give a whole number, or max".into())),
        }
    }

    /// The seed that was given, or a random one.
    pub(crate) fn seed(&self) -> Result<u64, Failure> {
        given(&self.seed)
            .map_or_else(|| Ok(RandomState::new().hash_one(())), str::parse)
            .map_err(|_| Failure::BadInput("seed: give a whole number below 2^64".into()))
    }

    pub(crate) fn time_limit(&self) -> Result<Option<Duration>, Failure> {
        let Some(text) = given(&self.time_limit) else { return Ok(None) };
        match text.parse() {
            Ok(seconds @ 0.0..=MOST_SEARCH_SECONDS) => Ok(Some(Duration::from_secs_f64(seconds))),
            _ => Err(Failure::BadInput(format!("time_limit: give seconds from 0 to {MOST_SEARCH_SECONDS}"))),
        }
    }
}

/// An empty field of a form counts as left out.
fn given(parameter: &Option<String>) -> Option<&str> {
    parameter.as_deref().filter(|text| !text.is_empty())
}

fn required<'a>(name: &str, parameter: &'a Option<String>) -> Result<&'a str, Failure> {
    given(parameter).ok_or_else(|| Failure::BadInput(format!("{name}: this parameter is required")))
}
