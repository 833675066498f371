//! Making a given path shorter, a stretch at a time.
//!
//! A stretch of a path changes only the cells that its blank visits. So it is a puzzle of its own on a small
//! board, however large the whole is, and a beam can look for a shorter way between its two ends. Each pass
//! cuts the path in other places, and when a pass gains little, the next has longer stretches and wider beams.

mod stretch;
#[cfg(test)]
mod tests;

use slidebase_puzzle::{Metric, Move, Position};
use slidebase_table::parallel::share_out;

use crate::Budget;
use crate::beam::mix;
use stretch::Stretch;

/// What is spent at most when there is no deadline: a second's worth or two.
const NODES_WITHOUT_DEADLINE: u64 = 20_000_000;
/// The longest stretch of a player's path. Any longer, and little of the path would be left as it was.
const LONGEST_FOR_PLAYERS: usize = 64;
const FIRST_LENGTH: usize = 24;
const FIRST_WIDTH: usize = 12;
const MAX_WIDTH: usize = 200_000;
/// A pass is made again with the same effort if it saved one move in this many.
const WORTH_REPEATING: usize = 100;
/// Stretches are cut and shared out this many at a time.
const BATCH: usize = 64;

/// A path from `start` to where `moves` lead, which is no longer in `metric`. The moves must be legal.
pub fn shorten(start: &Position, moves: &[Move], metric: Metric, budget: Budget) -> Vec<Move> {
    in_passes(start, moves, metric, LONGEST_FOR_PLAYERS, budget)
}

/// The same, with stretches of up to `longest` tiles' moves.
pub(crate) fn in_passes(
    start: &Position,
    moves: &[Move],
    metric: Metric,
    longest: usize,
    budget: Budget,
) -> Vec<Move> {
    let budget = budget.bounded(NODES_WITHOUT_DEADLINE);
    let mut path = Vec::with_capacity(moves.len());
    join(&mut path, moves);
    let mut passes = Passes { start, metric, budget, length: FIRST_LENGTH, width: FIRST_WIDTH, nodes: 0 };
    for number in 0.. {
        if passes.is_over() || passes.width > MAX_WIDTH {
            break;
        }
        let before = metric.length(&path);
        let could_do_more;
        (path, could_do_more) = passes.pass(&path, number);
        if WORTH_REPEATING * (before - metric.length(&path)) > before {
            continue;
        }
        if !could_do_more && passes.length >= longest.min(path.len()) {
            break;
        }
        passes.length = (passes.length + passes.length / 4).min(longest);
        passes.width += passes.width * 2 / 3;
    }
    path
}

/// Adds moves to a path, and strikes out each that is undone at once.
fn join(path: &mut Vec<Move>, moves: &[Move]) {
    for &step in moves {
        if path.pop_if(|last| *last == step.reverse()).is_none() {
            path.push(step);
        }
    }
}

struct Passes<'a> {
    start: &'a Position,
    metric: Metric,
    budget: Budget<'a>,
    /// Of a stretch, in tiles.
    length: usize,
    width: usize,
    nodes: u64,
}

impl Passes<'_> {
    fn is_over(&self) -> bool {
        self.nodes >= self.budget.nodes || self.budget.is_over()
    }

    /// The path after pass `number`, and whether a wider beam could have done more.
    fn pass(&mut self, path: &[Move], number: u64) -> (Vec<Move>, bool) {
        let mut shorter = Vec::with_capacity(path.len());
        let mut position = self.start.clone();
        let mut rest = path;
        let mut could_do_more = false;
        // A first stretch of any length makes all the cuts differ from the last pass's.
        let is_whole = path.len() <= self.length;
        let mut length = if is_whole { path.len() } else { 1 + mix(number + 1) as usize % self.length };
        while !rest.is_empty() && !self.is_over() {
            let affordable = (self.budget.nodes - self.nodes) / (self.length * self.width) as u64;
            let mut stretches = Vec::new();
            while !rest.is_empty() && stretches.len() < BATCH && stretches.len() as u64 <= affordable {
                let stretch = Stretch::cut(&mut position, rest, length, self.metric);
                rest = &rest[stretch.moves.len()..];
                length = self.length;
                stretches.push(stretch);
            }
            let each = Budget { threads: (self.budget.threads / stretches.len()).max(1), ..self.budget };
            share_out(&mut stretches, self.budget.threads, |stretch| {
                stretch.improve(self.width, self.metric, each);
            });
            for stretch in stretches {
                join(&mut shorter, &stretch.moves);
                self.nodes += stretch.nodes + stretch.moves.len() as u64;
                could_do_more |= stretch.was_cut;
            }
        }
        join(&mut shorter, rest);
        (shorter, could_do_more)
    }
}
