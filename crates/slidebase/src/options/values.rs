//! The values of options, and how each is read from text.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use slidebase_puzzle::{Goal, InputFormat, Metric, Notation};
use slidebase_table::{Error, Patterns, Split};

const MOST_THREADS: usize = 1024;
const MOST_SECONDS: f64 = 1e9;

/// A goal's name, or the goal written out. It is read only once its board and its blank are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalText(pub Vec<u8>);

/// How `solve` goes about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The best method for the board.
    #[default]
    Auto,
    /// Row by row, as people solve by hand, in named stages. It needs no table.
    Rows,
    /// Row by row too, but by the shortest way through each stage. Equal tiles are each given one home
    /// first, so with them no stage is proven shortest.
    Stages,
}

/// The lower bound that an exact search runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// The sum of the tiles' distances from their goal cells.
    Manhattan,
    /// Manhattan distance with linear conflict.
    LinearConflict,
    /// Additive pattern databases.
    Patterns,
}

/// How far from the goal samples are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Distances {
    /// Any distance.
    #[default]
    Any,
    /// Exactly this one.
    One(u32),
    /// Each of these in turn.
    Each(RangeInclusive<u32>),
    /// The same, for a list. Unlike a range, it may not go past the greatest distance.
    List(Vec<u32>),
    /// The greatest.
    Hardest,
}

fn bad(advice: impl Display) -> Error {
    Error::BadValue(advice.to_string())
}

pub(super) fn flag(text: &str) -> Result<bool, Error> {
    match text {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err(bad("give true or false")),
    }
}

pub(super) fn metric(text: &str) -> Result<Metric, Error> {
    text.parse().map_err(bad)
}

pub(super) fn notation(text: &str) -> Result<Notation, Error> {
    text.parse().map_err(bad)
}

pub(super) fn input_format(text: &str) -> Result<InputFormat, Error> {
    text.parse::<InputFormat>().map_err(|error| bad(error.cause()))
}

pub(super) fn moves(text: &str) -> Result<u32, Error> {
    text.trim().parse().map_err(|_| bad("give a whole number of moves"))
}

pub(super) fn seed(text: &str) -> Result<u64, Error> {
    text.trim().parse().map_err(|_| bad("give a whole number below 2^64"))
}

pub(super) fn count(text: &str) -> Result<u64, Error> {
    text.trim().parse().ok().filter(|&count| count > 0).ok_or_else(|| bad("give a whole number from 1 up"))
}

pub(super) fn threads(text: &str) -> Result<usize, Error> {
    let threads = text.trim().parse().ok().filter(|threads| (1..=MOST_THREADS).contains(threads));
    threads.ok_or_else(|| bad(format_args!("give a number from 1 to {MOST_THREADS}")))
}

pub(super) fn seconds(text: &str) -> Result<Duration, Error> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| bad("give a number of seconds, from 0 to a billion"))
}

pub(super) fn goal(text: &str) -> Result<GoalText, Error> {
    Ok(GoalText(text.into()))
}

pub(super) fn board(text: &str) -> Result<Goal, Error> {
    Ok(Goal::parse_board(text)?)
}

pub(super) fn symbol(text: &str) -> Result<String, Error> {
    let is_separator = |c: char| c.is_whitespace() || ",;|/[](){}\"'`".contains(c);
    match text.is_empty() || text.contains(is_separator) {
        true => Err(bad("give what is written in the blank's cell, such as # or 8")),
        false => Ok(text.to_owned()),
    }
}

/// A set's name, or a split drawn as a board with a label for each pattern.
pub(super) fn patterns(text: &str) -> Result<Patterns, Error> {
    let named = [Patterns::Small, Patterns::Standard, Patterns::Large];
    if let Some(set) = named.into_iter().find(|set| set.to_string() == text) {
        return Ok(set);
    }
    let drawing = Goal::parse_board(text)
        .map_err(|error| bad(format_args!("give small, standard, large or a board of labels ({error})")))?;
    Split::new(&drawing).map(Patterns::Own).map_err(bad)
}

pub(super) fn strategy(text: &str) -> Result<Strategy, Error> {
    match text {
        "auto" => Ok(Strategy::Auto),
        "rows" => Ok(Strategy::Rows),
        "stages" => Ok(Strategy::Stages),
        _ => Err(bad("give auto, rows or stages")),
    }
}

pub(super) fn heuristic(text: &str) -> Result<Heuristic, Error> {
    match text {
        "manhattan" => Ok(Heuristic::Manhattan),
        "linear-conflict" | "linear_conflict" => Ok(Heuristic::LinearConflict),
        "patterns" => Ok(Heuristic::Patterns),
        _ => Err(bad("give manhattan, linear-conflict or patterns")),
    }
}

/// The bytes in a size such as `1.5GB`.
///
/// # Errors
/// If it is no size, or has no unit: a bare number would be bytes, which nobody means.
pub fn parse_memory(text: &str) -> Result<u64, Error> {
    let has_unit = text.trim_end().ends_with(|last: char| last.is_ascii_alphabetic());
    let bytes = parse_size::parse_size(text.trim()).ok().filter(|_| has_unit);
    bytes.ok_or_else(|| bad("give a size with its unit, as 1.5GB or 800MB"))
}

/// `D`, `max`, a list `A,B,C`, or `A..B` with both ends.
pub(super) fn distances(text: &str) -> Result<Distances, Error> {
    let moves = |text: &str| {
        moves(text)
            .map_err(|_| bad("give a whole number of moves, a list as 10,20,30, a range as 10..20, or max"))
    };
    if text == "max" {
        return Ok(Distances::Hardest);
    } else if text.contains(',') {
        return text.split(',').map(moves).collect::<Result<_, _>>().map(Distances::List);
    }
    let Some((first, last)) = text.split_once("..") else { return Ok(Distances::One(moves(text)?)) };
    let range = moves(first)?..=moves(last.trim_start_matches('='))?;
    if range.is_empty() { Err(bad("give the smaller distance first")) } else { Ok(Distances::Each(range)) }
}
