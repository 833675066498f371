//! A player's own path, made shorter; and the stretches in which the two differ.

use std::ops::Range;
use std::time::Duration;

use rustc_hash::FxHashMap;
use slidebase_puzzle::{Goal, Metric, Move, Position};
use slidebase_table::Error;

use super::Solver;
use super::prove::Patience;
use super::tracked::Tracked;

/// A stretch of a game for which there is a shorter way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saving {
    /// The number of its first move, counting from 1 in the solver's metric.
    pub number: usize,
    /// The moves.
    pub played: Vec<Move>,
    /// Fewer moves to the same position; none if the stretch only came back to where it began.
    pub better: Vec<Move>,
    /// How many fewer.
    pub saved: usize,
    /// The position before it.
    pub position: Position,
}

impl Solver {
    /// A path from `start` to the same end as `moves` that is no longer, made by improving stretches of
    /// `moves` within the time limit. It needs no table, and the end need not be the goal.
    ///
    /// # Errors
    /// If a move is illegal.
    pub fn shorten(&self, start: &Position, moves: &[Move]) -> Result<Vec<Move>, Error> {
        start.after(moves)?;
        Ok(self.shorten_within(start, moves, self.time))
    }

    pub(super) fn shorten_within(&self, start: &Position, moves: &[Move], time: Duration) -> Vec<Move> {
        slidebase_search::shorten(start, moves, self.counts_in(), self.budget(Patience::Time(time)))
    }

    /// The savings that can be found in `time`, in order. `moves` are legal.
    pub(super) fn savings(&self, start: &Position, moves: &[Move], time: Duration) -> Vec<Saving> {
        compare(start, moves, &self.shorten_within(start, moves, time), self.counts_in())
    }
}

/// Cuts two paths from `start` at the positions that they share, and keeps the stretches that `shorter` wins.
fn compare(start: &Position, moves: &[Move], shorter: &[Move], metric: Metric) -> Vec<Saving> {
    let all_distinct = Goal::from(start.clone());
    let fingerprints = |moves| Tracked::new(start, &all_distinct).along(moves, &all_distinct);
    let shared: FxHashMap<u128, usize> = fingerprints(shorter).zip(0..).collect();
    let along: Vec<u128> = fingerprints(moves).collect();
    let mut savings = Vec::new();
    let mut position = start.clone();
    // The stretch that is open, in each path, and the number of its first push.
    let mut played: Range<usize> = 0..0;
    let mut better_from = 0;
    let mut first_number: usize = 1;
    for (number, push) in (1usize..).zip(metric.pushes(moves)) {
        played.end += push.count;
        let Some(&better_to) = shared.get(&along[played.end]).filter(|&&at| at >= better_from) else {
            continue;
        };
        let better = &shorter[better_from..better_to];
        // A stretch that `shorter` loses stays open, since what follows makes up for it.
        let Some(saved) = (number + 1 - first_number).checked_sub(metric.length(better)) else { continue };
        if saved > 0 {
            savings.push(Saving {
                number: first_number,
                played: moves[played.clone()].to_vec(),
                better: better.to_vec(),
                saved,
                position: position.clone(),
            });
        }
        moves[played.clone()].iter().for_each(|&step| _ = position.slide(step));
        played.start = played.end;
        better_from = better_to;
        first_number = number + 1;
    }
    savings
}
