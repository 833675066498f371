//! What counts as one move.

use std::fmt;
use std::str::FromStr;

use super::{Board, Move, Position};

/// How the length of a solution is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Each tile moved counts one: the single-tile metric.
    #[default]
    Tiles,
    /// A push of one or more tiles along a line counts one: the multi-tile metric.
    Slides,
}

/// What a metric counts as one: `count` moves in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    /// Where the blank goes.
    pub step: Move,
    /// The tiles that move.
    pub count: usize,
}

impl Push {
    /// Its moves, a tile at a time.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        std::iter::repeat_n(self.step, self.count)
    }

    /// The push that undoes it.
    pub fn reverse(self) -> Push {
        Push { step: self.step.reverse(), ..self }
    }

    /// Makes the push, which must be legal.
    pub fn make(self, position: &mut Position) {
        for step in self.moves() {
            position.slide(step).expect("the push is legal");
        }
    }
}

impl Metric {
    /// The length of `moves` in this metric.
    #[inline]
    pub fn length(self, moves: &[Move]) -> usize {
        match self {
            Metric::Tiles => moves.len(),
            Metric::Slides => Move::line_slides(moves),
        }
    }

    /// `tiles` or `slides`.
    pub fn name(self) -> &'static str {
        match self {
            Metric::Tiles => "tiles",
            Metric::Slides => "slides",
        }
    }

    /// `moves`, cut into what counts as one each.
    #[doc(hidden)]
    pub fn pushes(self, moves: &[Move]) -> impl DoubleEndedIterator<Item = Push> {
        let runs = moves.chunk_by(move |a, b| self == Metric::Slides && a == b);
        runs.map(|run| Push { step: run[0], count: run.len() })
    }

    /// Every push of a blank on `cell`, by direction and then by length, with the cell that it reaches.
    #[doc(hidden)]
    pub fn pushes_from(self, board: &Board, cell: usize) -> impl Iterator<Item = (Push, usize)> {
        let longest = if self == Metric::Tiles { 1 } else { Board::MAX_SIDE };
        Move::ALL.into_iter().flat_map(move |step| {
            let line =
                std::iter::successors(board.neighbour(cell, step), move |&at| board.neighbour(at, step));
            (1..=longest).zip(line).map(move |(count, end)| (Push { step, count }, end))
        })
    }

    /// Every push that can be made, in the same order, with the position that it leads to.
    #[doc(hidden)]
    pub fn successors(self, position: &Position) -> impl Iterator<Item = (Push, Position)> {
        self.pushes_from(position.board(), position.blank()).map(|(push, _)| {
            let mut reached = position.clone();
            push.make(&mut reached);
            (push, reached)
        })
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no metric's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the metric is tiles (or stm) or slides (or mtm)")]
#[non_exhaustive]
pub struct UnknownMetric;

impl FromStr for Metric {
    type Err = UnknownMetric;

    fn from_str(name: &str) -> Result<Metric, UnknownMetric> {
        match name.to_ascii_lowercase().as_str() {
            "tiles" | "stm" => Ok(Metric::Tiles),
            "slides" | "mtm" => Ok(Metric::Slides),
            _ => Err(UnknownMetric),
        }
    }
}
