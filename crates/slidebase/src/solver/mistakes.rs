//! The mistakes in a player's moves, found by following the game with proven distances.

use std::collections::VecDeque;

use slidebase_puzzle::{Move, Position, Push};
use slidebase_table::Error;

use super::Solver;
use super::prove::Patience;

/// One move, or several in a row, that did not lead nearer the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The number of the first of them, counting from 1 in the solver's metric.
    pub number: usize,
    /// The position before it.
    pub position: Position,
    /// The moves.
    pub played: Vec<Move>,
    /// A shortest solution from that position.
    pub better: Vec<Move>,
    lost: usize,
}

impl Mistake {
    /// The moves that it cost: two for each that led away, and one for each that left the distance as it was.
    pub fn lost(&self) -> usize {
        self.lost
    }
}

impl Solver {
    /// The mistakes in `moves`, which are legal from `position`, itself `made` pushes into the game.
    /// `solution` is a shortest solution from there.
    pub(super) fn judge<'a>(
        &'a self,
        position: Position,
        made: usize,
        solution: &[Move],
        moves: &'a [Move],
        patience: Patience,
    ) -> Judge<'a, impl Iterator<Item = Push> + use<'a>> {
        let solution = self.counts_in().pushes(solution).collect();
        Judge { solver: self, patience, position, solution, made, pushes: self.counts_in().pushes(moves) }
    }
}

/// Follows a game, and yields its mistakes one by one, so that a long game takes no more memory than a short.
pub(super) struct Judge<'a, P> {
    solver: &'a Solver,
    patience: Patience,
    position: Position,
    /// A shortest solution from `position`.
    solution: VecDeque<Push>,
    made: usize,
    pushes: P,
}

impl<P: Iterator<Item = Push>> Judge<'_, P> {
    fn next_mistake(&mut self) -> Result<Option<Mistake>, Error> {
        let mut mistake: Option<Mistake> = None;
        while let Some(push) = self.pushes.next() {
            let distance = self.solution.len();
            push.make(&mut self.position);
            self.made += 1;
            if self.solution.front() == Some(&push) {
                self.solution.pop_front();
            } else {
                let no_longer =
                    self.solver.solution_within(&self.position, distance as u32, self.patience)?;
                let length = no_longer
                    .as_ref()
                    .map_or(distance + 1, |solution| self.solver.length_of(solution) as usize);
                if length >= distance {
                    let mistake = mistake.get_or_insert_with(|| self.mistake_beginning_with(push));
                    mistake.played.extend(push.moves());
                    mistake.lost += 1 + length - distance;
                }
                match no_longer {
                    Some(solution) => self.solution = self.solver.counts_in().pushes(&solution).collect(),
                    None => self.solution.push_front(push.reverse()),
                }
            }
            if mistake.is_some() && self.solution.len() < distance {
                break;
            }
        }
        Ok(mistake)
    }

    /// `push` has just been made, and `solution` is still that of the position before it.
    fn mistake_beginning_with(&self, push: Push) -> Mistake {
        let mut position = self.position.clone();
        push.reverse().make(&mut position);
        let better = self.solution.iter().flat_map(|push| push.moves()).collect();
        Mistake { number: self.made, position, played: Vec::new(), better, lost: 0 }
    }
}

impl<P: Iterator<Item = Push>> Iterator for Judge<'_, P> {
    type Item = Result<Mistake, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_mistake().transpose()
    }
}
