//! What can be said of a player's moves on any board: all of it where distances can be proven, and
//! otherwise as much as there is time for.

use std::time::Duration;

use slidebase_puzzle::{Move, Position};
use slidebase_table::Error;

use super::prove::Patience;
use super::{Distance, Mistake, Saving, Solution, Solver};
use crate::policy::Limit;

/// Savings are sought among so many of a game's first moves.
const MAX_SHORTENED: usize = 100_000;

/// A game, measured as far as its distances can be proven. Lengths are in the solver's metric.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis<'a> {
    /// The shortest solution known from the start.
    pub shortest: Distance,
    /// No solution from the start is shorter than this.
    pub lower_bound: u32,
    /// The shortest solution known from where the player ended: 0 if that is the goal.
    pub remaining: Distance,
    /// From the move of this number on, every distance is proven and every mistake found: 1 for the whole
    /// game, and `None` if not even its last position is.
    pub proven_from: Option<usize>,
    /// Shorter ways that were found for stretches before that. There may be others.
    pub savings: Vec<Saving>,
    solver: &'a Solver,
    ending: Option<Ending<'a>>,
}

/// The part of a game in which every distance can be proven.
#[derive(Clone, Debug)]
struct Ending<'a> {
    /// How many pushes come before it.
    made: usize,
    position: Position,
    /// A shortest solution from `position`.
    solution: Vec<Move>,
    moves: &'a [Move],
}

impl Analysis<'_> {
    /// The mistakes from [`Analysis::proven_from`] on, in order. They are found as they are asked for.
    pub fn mistakes(&self) -> impl Iterator<Item = Result<Mistake, Error>> {
        self.ending.iter().flat_map(|Ending { made, position, solution, moves }| {
            self.solver.judge(position.clone(), *made, solution, moves, Patience::Endless)
        })
    }
}

impl Solver {
    /// Where `moves` lose ground against a shortest solution, in constant memory. Where there is no time to
    /// prove every distance, it gives the game's provable ending. `None` if `start` is unsolvable.
    ///
    /// # Errors
    /// As for [`Solver::solve`], or if a move is illegal.
    pub fn analyse<'a>(&'a self, start: &Position, moves: &'a [Move]) -> Result<Option<Analysis<'a>>, Error> {
        let end = start.after(moves)?;
        // The start, the end, the ending and the savings each take the time limit, unless it has to hold.
        let must_hold = self.limit() == Limit::Given;
        let share = if must_hold { self.time / 5 } else { self.time };
        let solver = self.with_time(share);
        let Some(from_start) = solver.any_solution(start)? else { return Ok(None) };
        let mut from_end = solver.any_solution(&end)?.expect("moves keep a position solvable");
        if !from_end.is_optimal() && from_start.is_optimal() && !must_hold {
            // Solving gave only a part of its time to the proof.
            if let (Some(solution), lower_bound) =
                self.search_within(&end, from_end.length(), Patience::Time(share))?
            {
                from_end = Solution { moves: solution, lower_bound, ..from_end };
            }
        }

        let ending = if !from_end.is_optimal() {
            None
        } else if self.limit() != Limit::Proof && !self.answers_by_table() {
            // A game whose start is proven can usually be proven whole, so it gets more patience.
            let is_each_search_timed = from_start.is_optimal() && !must_hold;
            Some(self.provable_ending(end, &from_end, moves, share, is_each_search_timed)?)
        } else {
            // Only stopping leaves it unproven.
            from_start.is_optimal().then(|| Ending {
                made: 0,
                position: start.clone(),
                solution: from_start.moves.clone(),
                moves,
            })
        };
        let opening = &moves[..moves.len() - ending.as_ref().map_or(0, |ending| ending.moves.len())];
        let savings = match opening {
            [] => Vec::new(),
            _ => self.savings(start, &opening[..opening.len().min(MAX_SHORTENED)], share),
        };
        let saved = savings.iter().map(|saving| saving.saved as u32).sum::<u32>();
        let mut shortest = from_start.length().min(self.length_of(moves) - saved + from_end.length());
        let mut lower_bound = from_start.lower_bound;
        if let Some(ending) = &ending {
            let from_there = self.length_of(&ending.solution);
            shortest = shortest.min(ending.made as u32 - saved + from_there);
            lower_bound = lower_bound.max(from_there.saturating_sub(ending.made as u32));
        }
        Ok(Some(Analysis {
            shortest: Distance { length: shortest, optimal: lower_bound >= shortest },
            lower_bound,
            remaining: from_end.distance(),
            proven_from: ending.as_ref().map(|ending| ending.made + 1),
            savings,
            solver: self,
            ending,
        }))
    }

    /// Takes the game back, push by push, until a distance cannot be proven in time.
    fn provable_ending<'a>(
        &self,
        end: Position,
        from_end: &Solution,
        moves: &'a [Move],
        allowed: Duration,
        is_each_search_timed: bool,
    ) -> Result<Ending<'a>, Error> {
        let began = self.now();
        let made = self.length_of(moves) as usize;
        let mut ending = Ending { made, position: end, solution: from_end.moves.clone(), moves: &[] };
        for push in self.counts_in().pushes(moves).rev() {
            let spent = if is_each_search_timed { Duration::ZERO } else { self.now() - began };
            let Some(time) = allowed.checked_sub(spent) else { break };
            let mut before = ending.position.clone();
            push.reverse().make(&mut before);
            ending.solution =
                match self.solution_within(&before, self.length_of(&ending.solution), Patience::Time(time)) {
                    Ok(Some(solution)) => solution,
                    Ok(None) => push.moves().chain(ending.solution).collect(),
                    Err(Error::OutOfTime) => break,
                    Err(error) => return Err(error),
                };
            ending.position = before;
            ending.made -= 1;
            ending.moves = &moves[moves.len() - ending.moves.len() - push.count..];
        }
        Ok(ending)
    }
}
