//! The moves that could be made, each with the distance after it.

use slidebase_puzzle::{Move, Position, Push};
use slidebase_table::Error;

use super::{Distance, Solution, Solver};

/// A legal move and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub step: Move,
    /// How many tiles it pushes: always 1, unless slides are counted.
    pub count: usize,
    /// The tile that slides; of several, the one farthest from the blank.
    pub tile: u16,
    /// The distance after it.
    pub distance: Distance,
}

impl Solver {
    /// Every legal move with the distance after it, best first; none if the position is unsolvable.
    /// The moves share the time limit.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn moves(&self, position: &Position) -> Result<Vec<Choice>, Error> {
        Ok(self.distance_and_moves(position)?.map(|(_, choices)| choices).unwrap_or_default())
    }

    /// The position's own distance too. No move leads more than one away from it.
    pub(crate) fn distance_and_moves(
        &self,
        position: &Position,
    ) -> Result<Option<(Distance, Vec<Choice>)>, Error> {
        if self.why_unsolvable(position)?.is_some() {
            return Ok(None);
        }
        let (pushes, neighbours): (Vec<Push>, Vec<Position>) = self.counts_in().successors(position).unzip();
        let (here, ranges) = match self.answering_table()? {
            Some(table) => {
                let lacks = || table.inconsistent(format!("it lacks {position} or a neighbour"));
                let exact = |at| table.distance(at)?.map(Range::exact).ok_or_else(lacks);
                (exact(position)?, neighbours.iter().map(exact).collect::<Result<_, _>>()?)
            }
            None => self.search_neighbours(position, &pushes, &neighbours)?,
        };
        let choice = |((push, next), range): ((Push, &Position), Range)| {
            let last_cell =
                next.board().neighbour(next.blank(), push.step.reverse()).expect("it came from there");
            Choice {
                step: push.step,
                count: push.count,
                tile: next.tiles()[last_cell],
                distance: range.distance(),
            }
        };
        let mut choices: Vec<Choice> = pushes.into_iter().zip(&neighbours).zip(ranges).map(choice).collect();
        choices.sort_by_key(|choice| choice.distance.length);
        Ok(Some((here.distance(), choices)))
    }

    fn search_neighbours(
        &self,
        position: &Position,
        pushes: &[Push],
        neighbours: &[Position],
    ) -> Result<(Range, Vec<Range>), Error> {
        let share = self.time / pushes.len().max(1) as u32;
        let solver = self.with_time(share);
        let solve = |start| solver.any_solution(start)?.ok_or(Error::OutOfTime);
        let solution = solve(position)?;
        let first_push = self.counts_in().pushes(&solution.moves).next();
        let mut here = Range::of(&solution);
        let mut ranges = Vec::new();
        for (&push, next) in pushes.iter().zip(neighbours) {
            ranges.push(if Some(push) == first_push {
                Range { at_least: 0, at_most: here.at_most - 1 }
            } else if solution.is_optimal() {
                // Going back and then the best way is one longer, so only a solution that beats that is sought.
                let (moves, at_least) = solver.search_within(next, here.at_most, solver.patience(share))?;
                Range { at_least, at_most: moves.map_or(u32::MAX, |moves| self.length_of(&moves)) }
            } else {
                Range::of(&solve(next)?)
            });
        }
        ranges.iter().for_each(|&range| here.narrow_by_neighbour(range));
        ranges.iter_mut().for_each(|range| range.narrow_by_neighbour(here));
        Ok((here, ranges))
    }
}

/// What is known of a distance.
#[derive(Clone, Copy, Debug)]
struct Range {
    at_least: u32,
    at_most: u32,
}

impl Range {
    fn exact(distance: u32) -> Range {
        Range { at_least: distance, at_most: distance }
    }

    fn of(solution: &Solution) -> Range {
        Range { at_least: solution.lower_bound, at_most: solution.length() }
    }

    /// Neighbours' distances differ by one at most.
    fn narrow_by_neighbour(&mut self, neighbour: Range) {
        self.at_least = self.at_least.max(neighbour.at_least.saturating_sub(1));
        self.at_most = self.at_most.min(neighbour.at_most.saturating_add(1));
    }

    fn distance(self) -> Distance {
        Distance { length: self.at_most, optimal: self.at_least >= self.at_most }
    }
}
