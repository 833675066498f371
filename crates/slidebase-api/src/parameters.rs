//! What a request says. The library does all the reading of puzzles.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use serde::Deserialize;
use slidebase::{
    Board, Difficulty, Entry, Goal, Metric, Move, Notation, Position, PositionReader, ReadError,
};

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
}

impl Parameters {
    /// Reads `name=value&name=value`, encoded as a query or a form is.
    ///
    /// # Errors
    /// If a parameter is given twice.
    pub fn from_form(form: &[u8]) -> Result<Parameters, Failure> {
        serde_urlencoded::from_bytes(form).map_err(|cause| Failure::in_parameter("parameters", cause))
    }

    /// The position and its goal: the one asked for, else the one that its text carries, else
    /// `default_goal` if that is on the same board, else the usual.
    pub(crate) fn position_and_goal(&self) -> Result<(Position, Position), Failure> {
        let text = required("position", &self.position)?;
        let asked = goal("goal", &self.goal)?;
        let default = goal("default_goal", &self.default_goal)?;
        let entry = match (&asked, &default) {
            (Some(Goal::Position(goal)), _) => read_position(text, Some(goal.board()))?,
            (_, Some(Goal::Position(goal))) => read_position_near(text, goal.board())?,
            _ => read_position(text, None)?,
        };
        let board = entry.position.board();
        let default = default.filter(|goal| goal.on(board).is_ok());
        let goal = asked.or(entry.goal.map(Goal::Position)).or(default).unwrap_or_default();
        let goal = goal.on(board).map_err(|cause| Failure::in_parameter("goal", cause))?;
        Ok((entry.position, goal))
    }

    /// The goal that `board` and `goal` name together.
    pub(crate) fn goal_of_board(&self) -> Result<Position, Failure> {
        let board = required("board", &self.board)?;
        let named = Goal::parse_board(board).map_err(|cause| Failure::unreadable("board", &cause))?;
        match goal("goal", &self.goal)? {
            Some(goal) => goal.on(named.board()).map_err(|cause| Failure::in_parameter("goal", cause)),
            None => Ok(named),
        }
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
    pub(crate) fn moves(&self, start: &Position, most: usize) -> Result<Vec<Move>, Failure> {
        let text = given(&self.moves).unwrap_or_default();
        let moves = self.notation()?.read(start, text).map_err(|cause| Failure::bad_moves(&cause))?;
        if moves.len() > most {
            let cause = format!("there are {}, and the limit is {most}", moves.len());
            return Err(Failure::in_parameter("moves", cause)
                .with("kind", "too_many_moves")
                .with("most", most));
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
                .map_err(|_| Failure::in_parameter("distance", "give a whole number, or max")),
        }
    }

    /// The seed that was given, or a random one.
    pub(crate) fn seed(&self) -> Result<u64, Failure> {
        given(&self.seed)
            .map_or_else(|| Ok(RandomState::new().hash_one(())), str::parse)
            .map_err(|_| Failure::in_parameter("seed", "give a whole number below 2^64"))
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

fn read_position(text: &str, board: Option<&Board>) -> Result<Entry, Failure> {
    let mut reader = PositionReader::new(text.as_bytes());
    if let Some(board) = board {
        reader = reader.on_board(board.clone());
    }
    let mut next = || {
        reader.next().transpose().map_err(|error| match error {
            ReadError::Parse(cause) => Failure::unreadable("position", &cause),
            ReadError::Io(cause) => Failure::in_parameter("position", cause),
        })
    };
    let (Some(entry), None) = (next()?, next()?) else {
        let failure = Failure::in_parameter("position", "give one position, not several");
        return Err(failure.with("kind", "second_position"));
    };
    Ok(entry)
}

/// Reads a position on `board` if it fits there, and else on the board that its own shape gives.
fn read_position_near(text: &str, board: &Board) -> Result<Entry, Failure> {
    read_position(text, Some(board)).or_else(|on_board| {
        // A flat list that has no shape of its own was meant for this board.
        read_position(text, None)
            .map_err(|alone| if alone.kind() == Some("no_square") { on_board } else { alone })
    })
}

fn goal(name: &str, parameter: &Option<String>) -> Result<Option<Goal>, Failure> {
    given(parameter).map(str::parse).transpose().map_err(|cause| Failure::unreadable(name, &cause))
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
