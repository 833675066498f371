//! What a request says. The library does all the reading of puzzles.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use serde::Deserialize;
use slidebase::{
    Board, Difficulty, Entry, Goal, Metric, Move, Notation, Position, PositionReader, ReadError, Target,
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
    /// `default_goal` if the position fits that, else the usual.
    pub(crate) fn position_and_goal(&self) -> Result<(Position, Target), Failure> {
        let text = required("position", &self.position)?;
        let Some(asked) = goal("goal", &self.goal)? else {
            return match self.default_goal()? {
                Some(default) => read_by_default(text, default),
                None => with_own_goal(read_position(text, None)?),
            };
        };
        let written = asked.board().map(|board| target_on(board, &asked)).transpose()?;
        let entry = read_position(text, written.as_ref())?;
        let target = match entry.target.filter(|_| written.is_some()) {
            Some(as_the_position_is_written) => as_the_position_is_written,
            None => target_on(entry.position.board(), &asked)?,
        };
        Ok((entry.position, target))
    }

    fn default_goal(&self) -> Result<Option<Target>, Failure> {
        let Some(default) = goal("default_goal", &self.default_goal)? else { return Ok(None) };
        match default.board() {
            Some(board) => target_on(board, &default).map(Some),
            None => target_on(self.board()?.board(), &default).map(Some),
        }
    }

    /// The goal that `board` and `goal` name together.
    pub(crate) fn goal_of_board(&self) -> Result<Target, Failure> {
        let named = self.board()?;
        goal("goal", &self.goal)?.map_or(Ok(named.clone()), |goal| target_on(named.board(), &goal))
    }

    fn board(&self) -> Result<Target, Failure> {
        required("board", &self.board)?.parse().map_err(|cause| Failure::unreadable("board", &cause))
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

fn read_position(text: &str, target: Option<&Target>) -> Result<Entry, Failure> {
    let mut reader = PositionReader::new(text.as_bytes());
    if let Some(target) = target {
        reader = reader.toward(target.clone());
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

/// Reads a position for `default` if it fits that, and else as it stands.
fn read_by_default(text: &str, default: Target) -> Result<(Position, Target), Failure> {
    let misfit = match read_position(text, Some(&default)) {
        Ok(entry) => {
            return Ok((entry.position, entry.goal.map(Target::from).or(entry.target).unwrap_or(default)));
        }
        Err(misfit) => misfit,
    };
    match read_position(text, None) {
        Ok(entry) => with_own_goal(entry),
        // A flat list with no shape of its own, or labels with no goal, were meant for the default.
        Err(alone) if alone.kind() == Some("no_square") || misfit.kind() == Some("labels") => Err(misfit),
        Err(alone) => Err(alone),
    }
}

fn with_own_goal(entry: Entry) -> Result<(Position, Target), Failure> {
    let own = entry.target.or(entry.goal.map(Target::from));
    let target = own.map_or_else(|| target_on(entry.position.board(), &Goal::Usual), Ok)?;
    Ok((entry.position, target))
}

fn target_on(board: &Board, goal: &Goal) -> Result<Target, Failure> {
    goal.target(board).map_err(|cause| Failure::in_parameter("goal", cause))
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
