//! Judging moves: the ones that could be made, and the ones that a player made.

use super::{Answer, Distance, Solver};
use crate::{Error, Move, Position};

/// A legal move and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub step: Move,
    /// The tile that slides.
    pub tile: u16,
    /// The distance after it.
    pub distance: Distance,
}

/// A player's moves, measured against the fewest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The fewest moves from the start.
    pub shortest: u32,
    /// The fewest moves from where the player ended: 0 if that is the goal.
    pub remaining: u32,
    /// The player's length in line slides, where a run of moves in one direction counts once.
    pub line_slides: usize,
    /// Each place where moves were lost, in order.
    pub mistakes: Vec<Mistake>,
}

/// One move, or several in a row, that led away from the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The number of the first of them, counting from 1.
    pub number: usize,
    /// The position before it.
    pub position: Position,
    /// The moves.
    pub played: Vec<Move>,
    /// A shortest solution from that position.
    pub better: Vec<Move>,
}

impl Mistake {
    /// The moves that it cost: each step away has to be made up by one more.
    pub fn lost(&self) -> usize {
        2 * self.played.len()
    }
}

impl Solver {
    /// Every legal move with the distance after it, best first; none if the position is unsolvable.
    /// The moves share the time limit.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn moves(&self, position: &Position) -> Result<Vec<Choice>, Error> {
        let share = self.time_limit / position.board().neighbours(position.blank()).count().max(1) as u32;
        let solver = self.clone().time_limit(share);
        let (mut choices, mut best) = (Vec::new(), None::<Distance>);
        for (step, next) in position.successors() {
            // Going back and then the best way is two moves longer, so only a shorter line needs a search.
            let found = match best.filter(|best| best.optimal) {
                Some(best) => {
                    let (line, lower_bound) = solver.search_within(&next, best.length)?;
                    let length = line.map_or(best.length + 2, |line| line.len() as u32);
                    Some(Distance { length, optimal: lower_bound >= length })
                }
                None => solver.distance(&next)?,
            };
            let Some(distance) = found else { break };
            best = best.into_iter().chain([distance]).min_by_key(|distance| distance.length);
            choices.push(Choice { step, tile: next.tiles()[position.blank()], distance });
        }
        choices.sort_by_key(|choice| choice.distance.length);
        Ok(choices)
    }

    /// Where `moves` lose ground against a shortest solution; `None` if `start` is unsolvable.
    ///
    /// # Errors
    /// As for [`Solver::solve`]; if a move is illegal; or if the start cannot be proven in the time limit.
    pub fn analyse(&self, start: &Position, moves: &[Move]) -> Result<Option<Analysis>, Error> {
        start.after(moves)?;
        let Some(mut line) = self.proven_line(start)? else { return Ok(None) };
        let (shortest, mut position) = (line.len() as u32, start.clone());
        let mut mistakes: Vec<Mistake> = Vec::new();
        for (number, &step) in (1..).zip(moves) {
            let next = position.after(&[step])?;
            if line.first() == Some(&step) {
                line.remove(0);
            } else if let Some(shorter) = self.line_within(&next, (line.len() as u32).saturating_sub(1))? {
                line = shorter;
            } else {
                match mistakes.last_mut().filter(|last| last.number + last.played.len() == number) {
                    Some(last) => last.played.push(step),
                    None => {
                        mistakes.push(Mistake { number, position, played: vec![step], better: line.clone() })
                    }
                }
                line.insert(0, step.reverse());
            }
            position = next;
        }
        let line_slides = Move::line_slides(moves);
        Ok(Some(Analysis { shortest, remaining: line.len() as u32, line_slides, mistakes }))
    }

    /// A proven shortest solution; `None` if the position is unsolvable.
    pub(super) fn proven_line(&self, position: &Position) -> Result<Option<Vec<Move>>, Error> {
        match self.clone().max_moves(u32::MAX).solve(position)? {
            Answer::Solved(solution) if solution.is_optimal() => Ok(Some(solution.moves)),
            Answer::Solved(_) => Err(not_proven()),
            _ => Ok(None),
        }
    }

    /// A shortest solution of a solvable position, or `None` if it is proven longer than `max_moves`.
    pub(super) fn line_within(
        &self,
        position: &Position,
        max_moves: u32,
    ) -> Result<Option<Vec<Move>>, Error> {
        match self.search_within(position, max_moves)? {
            (None, lower_bound) if lower_bound <= max_moves => Err(not_proven()),
            (line, _) => Ok(line),
        }
    }

    /// A shortest solution of at most `max_moves` if one is found in time, and the lower bound reached.
    fn search_within(&self, position: &Position, max_moves: u32) -> Result<(Option<Vec<Move>>, u32), Error> {
        if let Some(table) = self.full_table()? {
            let line = table.solution(position)?;
            let length = line.as_ref().map_or(u32::MAX, |line| line.len() as u32);
            return Ok((line.filter(|_| length <= max_moves), length));
        }
        let (proof, _) = self.prove(position, max_moves, (!self.must_prove()).then_some(self.time_limit))?;
        Ok((proof.moves, proof.lower_bound))
    }
}

fn not_proven() -> Error {
    Error::Unsupported("this needs proven distances, and the search ended before it had them".into())
}
