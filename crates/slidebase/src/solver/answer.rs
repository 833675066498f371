//! What a solver answers.

use std::fmt;
use std::ops::Range;

use slidebase_puzzle::{Metric, Move, Unsolvable};

use crate::options::Heuristic;

/// The outcome of solving one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Here is a solution.
    Solved(Solution),
    /// No moves lead to the goal.
    Unsolvable(Unsolvable),
    /// The position is solvable, but no solution within [`Solver::max_moves`](crate::Solver::max_moves)
    /// was found. It is proven that there is none if the bound is above that limit.
    #[non_exhaustive]
    OverLimit {
        /// No solution is shorter.
        lower_bound: u32,
    },
}

impl Answer {
    /// The solution, if there is one.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Answer::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

/// Moves that lead to the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The moves, a tile at a time in either metric.
    pub moves: Vec<Move>,
    /// What [`Solution::length`] and the lower bound count.
    pub metric: Metric,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// How it was found.
    pub method: Method,
    /// The positions that the search named by [`Solution::method`] expanded; 0 for a look-up.
    pub nodes: u64,
    /// The named stages of [`Method::Rows`] and [`Method::Stages`]; otherwise empty.
    pub stages: Vec<Stage>,
}

impl Solution {
    /// Its length in its metric.
    pub fn length(&self) -> u32 {
        self.metric.length(&self.moves) as u32
    }

    /// Whether it is proven that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.length() == self.lower_bound
    }

    pub(super) fn distance(&self) -> Distance {
        Distance { length: self.length(), optimal: self.is_optimal() }
    }
}

/// A named part of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// What it achieves, for people to read.
    pub name: String,
    /// Its part of [`Solution::moves`].
    pub moves: Range<usize>,
    /// Whether it is proven that no fewer moves achieve that, without disturbing the stages before.
    pub is_shortest: bool,
}

/// The length of the best solution known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Distance {
    /// The number of moves, in the solver's metric.
    pub length: u32,
    /// Whether it is proven that no solution is shorter.
    pub optimal: bool,
}

/// How a solution was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Read from a full table.
    Table,
    /// IDA* over pattern databases.
    Patterns,
    /// IDA* over small groups of tiles, whose distances are worked out for the one position.
    Groups,
    /// IDA* over Manhattan distance alone.
    Manhattan,
    /// IDA* over Manhattan distance and linear conflict.
    LinearConflict,
    /// Beam search, whole or in stages.
    Beam,
    /// Row by row, as by hand.
    Rows,
    /// Row by row, by the shortest way through each.
    Stages,
}

impl Method {
    /// Its name in JSON: `table`, `patterns`, `groups`, `manhattan`, `linear-conflict`, `beam`, `rows` or `stages`.
    pub fn name(self) -> &'static str {
        match self {
            Method::Table => "table",
            Method::Patterns => "patterns",
            Method::Groups => "groups",
            Method::Manhattan => "manhattan",
            Method::LinearConflict => "linear-conflict",
            Method::Beam => "beam",
            Method::Rows => "rows",
            Method::Stages => "stages",
        }
    }
}

impl From<Heuristic> for Method {
    fn from(heuristic: Heuristic) -> Method {
        match heuristic {
            Heuristic::Manhattan => Method::Manhattan,
            Heuristic::LinearConflict => Method::LinearConflict,
            Heuristic::Patterns => Method::Patterns,
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
