//! A player's moves, measured against proven distances.

use std::collections::VecDeque;

use slidebase_puzzle::{Move, Position, Push};
use slidebase_table::Error;

use super::Solver;
use super::search::Patience;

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
    /// Where `moves` lose ground against a shortest solution; `None` if `start` is unsolvable.
    ///
    /// # Errors
    /// As for [`Solver::solve`]; if a move is illegal; or if a distance cannot be proven in the time limit.
    pub fn analyse(&self, start: &Position, moves: &[Move]) -> Result<Option<Analysis>, Error> {
        start.after(moves)?;
        let Some(line) = self.proven_line(start)? else { return Ok(None) };
        let mut judge = self.judge(start.clone(), 0, &line, moves, self.patience(self.time_limit));
        let mistakes = judge.by_ref().collect::<Result<_, _>>()?;
        Ok(Some(Analysis {
            shortest: self.length_of(&line),
            remaining: judge.line.len() as u32,
            line_slides: Move::line_slides(moves),
            mistakes,
        }))
    }

    /// The mistakes in `moves`, which are legal from `position`, itself `made` pushes into the game.
    /// `line` is a shortest solution from there.
    pub(super) fn judge<'a>(
        &'a self,
        position: Position,
        made: usize,
        line: &[Move],
        moves: &'a [Move],
        patience: Patience,
    ) -> Judge<'a, impl Iterator<Item = Push> + use<'a>> {
        let line = self.counts_in().pushes(line).collect();
        Judge { solver: self, patience, position, line, made, pushes: self.counts_in().pushes(moves) }
    }
}

/// Follows a game, and yields its mistakes one by one, so that a long game takes no more memory than a short.
pub(super) struct Judge<'a, P> {
    solver: &'a Solver,
    patience: Patience,
    position: Position,
    /// A shortest solution from `position`.
    line: VecDeque<Push>,
    made: usize,
    pushes: P,
}

impl<P: Iterator<Item = Push>> Judge<'_, P> {
    fn next_mistake(&mut self) -> Result<Option<Mistake>, Error> {
        let mut mistake: Option<Mistake> = None;
        while let Some(push) = self.pushes.next() {
            let distance = self.line.len();
            push.make(&mut self.position);
            self.made += 1;
            if self.line.front() == Some(&push) {
                self.line.pop_front();
            } else {
                let no_longer = self.solver.line_within(&self.position, distance as u32, self.patience)?;
                let length =
                    no_longer.as_ref().map_or(distance + 1, |line| self.solver.length_of(line) as usize);
                if length >= distance {
                    let mistake = mistake.get_or_insert_with(|| self.mistake_beginning_with(push));
                    mistake.played.extend(push.moves());
                    mistake.lost += 1 + length - distance;
                }
                match no_longer {
                    Some(line) => self.line = self.solver.counts_in().pushes(&line).collect(),
                    None => self.line.push_front(push.reverse()),
                }
            }
            if mistake.is_some() && self.line.len() < distance {
                break;
            }
        }
        Ok(mistake)
    }

    /// `push` has just been made, and `line` is still that of the position before it.
    fn mistake_beginning_with(&self, push: Push) -> Mistake {
        let mut position = self.position.clone();
        push.reverse().make(&mut position);
        let better = self.line.iter().flat_map(|push| push.moves()).collect();
        Mistake { number: self.made, position, played: Vec::new(), better, lost: 0 }
    }
}

impl<P: Iterator<Item = Push>> Iterator for Judge<'_, P> {
    type Item = Result<Mistake, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_mistake().transpose()
    }
}
