//! The last solutions that were given, so that a player who follows hints reaches the goal.
//!
//! A search with a time limit finds a different solution from each position, so its hints could go round in
//! circles. With this memory, an answer is never longer than what is left of an earlier one.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use slidebase_puzzle::{Goal, Metric, Move, Position};

use super::Solution;
use super::search::raised;
use super::tracked::Tracked;

/// A server has many players toward one goal.
const MOST_SOLUTIONS: usize = 64;
/// Every question replays them all. The newest stays, however long it is.
const MOST_MOVES: usize = 1_000_000;
/// How many moves a player may stray from a solution, and still be led back to it.
const MOST_STEPS_BACK: usize = 2;

#[derive(Default)]
pub(super) struct Remembered {
    /// The most recently used is first.
    given: Mutex<VecDeque<Arc<Given>>>,
}

struct Given {
    start: Tracked,
    solution: Solution,
}

/// A solution made from an earlier one.
pub(super) struct Recalled {
    pub(super) solution: Solution,
    /// Whether the position lies on that one, after its start.
    pub(super) has_moved_on: bool,
    steps_back: usize,
}

impl Recalled {
    /// The shorter of the two, with the better bound. A player who is on a solution leaves it only for a shorter one.
    pub(super) fn unless_beaten_by(self, found: Solution) -> Solution {
        let is_beaten = found.length() < self.solution.length() + u32::from(self.steps_back > 0);
        match is_beaten || found.moves == self.solution.moves {
            true => raised(found, self.solution.lower_bound),
            false => raised(self.solution, found.lower_bound),
        }
    }
}

impl Remembered {
    /// The shortest way to the goal that joins a remembered solution at `position`, or a move or two from it.
    pub(super) fn recall(&self, position: &Position, goal: &Goal, metric: Metric) -> Option<Recalled> {
        let all: Vec<Arc<Given>> = self.lock().iter().cloned().collect();
        all.first()?;
        let mut ways = FxHashMap::default();
        surroundings(&mut Tracked::new(position, goal), goal, metric, &mut Vec::new(), &mut ways);

        let mut candidates = Vec::new();
        for given in &all {
            for (made, fingerprint) in given.start.clone().along(&given.solution.moves, goal).enumerate() {
                candidates.extend(ways.get(&fingerprint).map(|way| given.joined(way, made)));
            }
        }
        let lower_bound = candidates.iter().map(|recalled| recalled.solution.lower_bound).max()?;
        let best = candidates
            .into_iter()
            .min_by_key(|recalled| (recalled.solution.length(), recalled.steps_back))?;
        // Two positions could share a fingerprint, so the moves are tried.
        let solves = position.after(&best.solution.moves).is_ok_and(|end| goal.is_solved(&end));
        solves.then(|| Recalled { solution: raised(best.solution, lower_bound), ..best })
    }

    /// Remembers a solution, unless it is the ending of one that it has.
    pub(super) fn keep(&self, start: &Position, solution: &Solution, goal: &Goal) {
        let covers = |given: &Arc<Given>| {
            let made = given.solution.moves.strip_suffix(solution.moves.as_slice());
            // A new proof is worth keeping too.
            (given.solution.is_optimal() || !solution.is_optimal())
                && made.is_some_and(|made| {
                    given.start.position.after(made).is_ok_and(|reached| reached == *start)
                })
        };
        let mut all = self.lock();
        let known = all.iter().position(covers).and_then(|place| all.remove(place));
        let new = || Given { start: Tracked::new(start, goal), solution: solution.clone() };
        all.push_front(known.unwrap_or_else(|| Arc::new(new())));
        all.truncate(MOST_SOLUTIONS);
        while all.iter().skip(1).map(|given| given.solution.moves.len()).sum::<usize>() > MOST_MOVES {
            all.pop_back();
        }
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<Arc<Given>>> {
        self.given.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Given {
    /// `way`, and then this solution without the `made` moves of its beginning.
    fn joined(&self, way: &[Move], made: usize) -> Recalled {
        let Solution { moves, metric, lower_bound, method, .. } = &self.solution;
        // No move changes a distance by more than one.
        let moved = metric.length(&moves[..made]) + metric.length(way);
        let solution = Solution {
            moves: [way, &moves[made..]].concat(),
            metric: *metric,
            lower_bound: lower_bound.saturating_sub(moved as u32),
            method: *method,
            nodes: 0,
            stages: Vec::new(),
        };
        Recalled { solution, has_moved_on: made > 0 && way.is_empty(), steps_back: way.len() }
    }
}

/// Notes the shortest way to each position within [`MOST_STEPS_BACK`] moves that begins with `way`, which has led `here`.
fn surroundings(
    here: &mut Tracked,
    goal: &Goal,
    metric: Metric,
    way: &mut Vec<Move>,
    ways: &mut FxHashMap<u128, Vec<Move>>,
) {
    let known = ways.entry(here.fingerprint).or_insert_with(|| way.clone());
    if metric.length(way) < metric.length(known) {
        known.clone_from(way);
    }
    for step in Move::ALL {
        let is_undoing = way.last() == Some(&step.reverse());
        way.push(step);
        if !is_undoing && metric.length(way) <= MOST_STEPS_BACK && here.slide(step, goal) {
            surroundings(here, goal, metric, way, ways);
            here.slide(step.reverse(), goal);
        }
        way.pop();
    }
}
