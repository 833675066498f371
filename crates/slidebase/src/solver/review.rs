//! What can be said of a player's moves on any board: all of it where distances can be proven, and
//! otherwise as much as there is time for.

use std::time::Duration;

use slidebase_puzzle::{Move, Position};
use slidebase_table::Error;

use super::search::Patience;
use super::{Distance, Mistake, Solution, Solver};

/// A game, measured as far as its distances can be proven. Lengths are in the solver's metric.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review<'a> {
    /// The shortest line known from the start.
    pub shortest: Distance,
    /// No solution from the start is shorter than this.
    pub lower_bound: u32,
    /// The shortest line known from where the player ended: 0 if that is the goal.
    pub remaining: Distance,
    /// From the move of this number on, every distance is proven and every mistake found: 1 for the whole
    /// game, and `None` if not even its last position is.
    pub proven_from: Option<usize>,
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
    line: Vec<Move>,
    moves: &'a [Move],
}

impl Review<'_> {
    /// The mistakes from [`Review::proven_from`] on, in order. They are found as they are asked for.
    pub fn mistakes(&self) -> impl Iterator<Item = Result<Mistake, Error>> {
        self.ending.iter().flat_map(|Ending { made, position, line, moves }| {
            self.solver.judge(position.clone(), *made, line, moves, Patience::Endless)
        })
    }
}

impl Solver {
    /// As [`Solver::analyse`], but in constant memory; and where that would run out of time, this gives the
    /// game's provable ending. `None` if `start` is unsolvable.
    ///
    /// # Errors
    /// As for [`Solver::solve`], or if a move is illegal.
    pub fn review<'a>(&'a self, start: &Position, moves: &'a [Move]) -> Result<Option<Review<'a>>, Error> {
        let end = start.after(moves)?;
        let is_timed = self.keeps_time_limit();
        let hasty = is_timed.then(|| self.clone().time_limit(self.time_limit / 4));
        let solver = hasty.as_ref().unwrap_or(self);
        let Some(from_start) = solver.any_solution(start)? else { return Ok(None) };
        let from_end = solver.any_solution(&end)?.expect("moves keep a position solvable");

        let ending = match from_end.is_optimal() {
            true if is_timed => Some(self.provable_ending(end, &from_end, moves)?),
            true if from_start.is_optimal() => {
                Some(Ending { made: 0, position: start.clone(), line: from_start.moves.clone(), moves })
            }
            _ => None,
        };
        let mut shortest = from_start.length().min(self.length_of(moves) + from_end.length());
        let mut lower_bound = from_start.lower_bound;
        if let Some(ending) = &ending {
            let from_there = self.length_of(&ending.line);
            shortest = shortest.min(ending.made as u32 + from_there);
            lower_bound = lower_bound.max(from_there.saturating_sub(ending.made as u32));
        }
        Ok(Some(Review {
            shortest: Distance { length: shortest, optimal: lower_bound >= shortest },
            lower_bound,
            remaining: from_end.distance(),
            proven_from: ending.as_ref().map(|ending| ending.made + 1),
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
    ) -> Result<Ending<'a>, Error> {
        let clock = self.tables.tablebase.clock;
        let began = clock();
        let must_hold = self.optimal == Some(false);
        // Half of the limit is spent by now, and finding the mistakes will take as long as this does.
        let allowed = if must_hold { self.time_limit / 4 } else { self.time_limit };
        let made = self.length_of(moves) as usize;
        let mut ending = Ending { made, position: end, line: from_end.moves.clone(), moves: &[] };
        for push in self.counts_in().pushes(moves).rev() {
            // Each search has the time limit to itself, unless the caller has asked for that to hold.
            let spent = if must_hold { clock() - began } else { Duration::ZERO };
            let Some(time) = allowed.checked_sub(spent) else { break };
            let mut before = ending.position.clone();
            push.reverse().make(&mut before);
            ending.line = match self.line_within(&before, self.length_of(&ending.line), Patience::Time(time))
            {
                Ok(Some(line)) => line,
                Ok(None) => push.moves().chain(ending.line).collect(),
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
