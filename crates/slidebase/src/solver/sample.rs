//! Random positions, each as likely as any other of its kind.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use slidebase_table::full::Shell;

use super::Solver;
use crate::{Board, Error, Move, Position, Table};

/// Which positions to draw from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difficulty {
    /// All that are solvable. This needs no table.
    #[default]
    Any,
    /// Those whose shortest solution has exactly this many moves.
    Distance(u32),
    /// Those farthest from the goal. This needs a full table.
    Hardest,
}

/// A distance that at least one position in this many has is found by trying random ones.
const COMMON: u64 = 500;
/// So few positions are listed once, as each can be one in thousands of candidates.
const FEW: u64 = 200;
/// Without a full table: the farthest distance asked for, and the tries for one position.
const MAX_SEARCHED_DISTANCE: u32 = 200;
const MAX_TRIES: usize = 20_000;

enum Source<'a> {
    Any,
    Common(&'a Table, u32),
    Rare(Shell<'a>),
    Listed(Vec<Position>),
    Searched(Walks),
}

impl Solver {
    /// An endless series of independent, uniformly random positions; the same one for the same seed.
    ///
    /// # Errors
    /// If no position is at that distance, or the table that it takes is missing or damaged. Without a
    /// full table, a distance that is too rare to hit by search is an error too.
    pub fn sample(
        &self,
        difficulty: Difficulty,
        seed: u64,
    ) -> Result<impl Iterator<Item = Result<Position, Error>>, Error> {
        let source = match difficulty {
            Difficulty::Any => Source::Any,
            Difficulty::Hardest => from_table(self.table()?, self.table()?.histogram().diameter())?,
            Difficulty::Distance(distance) => match self.full_table()? {
                Some(table) => from_table(table, distance)?,
                None if distance > MAX_SEARCHED_DISTANCE => return Err(too_rare(distance)),
                None => Source::Searched(Walks::new(self.goal().board(), distance)),
            },
        };
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        Ok(std::iter::repeat_with(move || match &source {
            Source::Any => Ok(self.shared.orbit.draw(&mut random)),
            Source::Common(table, distance) => self.draw_common(table, *distance, &mut random),
            Source::Rare(shell) => shell.draw(&mut random),
            Source::Listed(all) => Ok(all[random.random_range(0..all.len())].clone()),
            Source::Searched(walks) => self.draw_searched(walks, &mut random),
        }))
    }

    fn draw_common(&self, table: &Table, distance: u32, random: &mut impl Rng) -> Result<Position, Error> {
        for _ in 0..1000 * COMMON {
            let position = self.shared.orbit.draw(random);
            if table.distance(&position)? == Some(distance) {
                return Ok(position);
            }
        }
        Err(table.miscounted())
    }

    /// Takes turns between two draws that are both uniform: a random walk, which suits short distances,
    /// and a random position, which suits typical ones.
    fn draw_searched(&self, walks: &Walks, random: &mut impl Rng) -> Result<Position, Error> {
        let distance = walks.length();
        for attempt in 0..MAX_TRIES {
            let walked = if attempt % 2 == 0 { walks.draw(self.goal(), random) } else { None };
            let is_walk = walked.is_some();
            let position = walked.unwrap_or_else(|| self.shared.orbit.draw(random));
            let is_odd = position.board().manhattan(position.blank(), self.goal().blank()) % 2 == 1;
            let line =
                if is_odd == (distance % 2 == 1) { self.line_within(&position, distance)? } else { None };
            let Some(line) = line.filter(|line| line.len() == distance as usize) else { continue };
            // As many walks end on a position as it has shortest solutions, so keep one in that many.
            if !is_walk || random.random_range(0..self.all_like(&position, line)?.total()) == 0 {
                return Ok(position);
            }
        }
        Err(too_rare(distance))
    }
}

fn from_table(table: &Table, distance: u32) -> Result<Source<'_>, Error> {
    let histogram = table.histogram();
    match histogram.counts().get(distance as usize) {
        Some(&count) if count >= histogram.states().div_ceil(COMMON) => Ok(Source::Common(table, distance)),
        Some(&count @ ..=FEW) => {
            let all: Vec<Position> =
                Shell::new(table, distance)?.positions().take(count as usize).collect::<Result<_, _>>()?;
            let is_complete = all.len() as u64 == count;
            is_complete.then_some(Source::Listed(all)).ok_or_else(|| table.miscounted())
        }
        Some(_) => Ok(Source::Rare(Shell::new(table, distance)?)),
        None => Err(Error::Unsupported(format!(
            "no position is {distance} moves from the goal: the farthest need {}",
            histogram.diameter()
        ))),
    }
}

fn too_rare(distance: u32) -> Error {
    Error::Unsupported(format!(
        "positions exactly {distance} moves from the goal are too rare to find without a full table, if there are any"
    ))
}

/// The walks of one length that never step back.
struct Walks {
    /// `[steps][cell][step]`: how many walks of `steps + 1` moves leave the cell by that step.
    counts: Vec<Vec<[f64; 4]>>,
}

impl Walks {
    fn new(board: &Board, length: u32) -> Walks {
        let mut counts: Vec<Vec<[f64; 4]>> = Vec::new();
        for _ in 0..length {
            let leaving = |cell: usize, step: Move| match (board.neighbour(cell, step), counts.last()) {
                (None, _) => 0.0,
                (Some(_), None) => 1.0,
                (Some(next), Some(shorter)) => {
                    onward(Some(step)).map(|then| shorter[next][then as usize]).sum()
                }
            };
            counts.push((0..board.area()).map(|cell| Move::ALL.map(|step| leaving(cell, step))).collect());
        }
        Walks { counts }
    }

    fn length(&self) -> u32 {
        self.counts.len() as u32
    }

    /// The end of a uniformly random walk from `start`; `None` if every walk is stuck sooner.
    fn draw(&self, start: &Position, random: &mut impl Rng) -> Option<Position> {
        let (mut position, mut last) = (start.clone(), None);
        for counts in self.counts.iter().rev() {
            let steps: Vec<Move> = onward(last).collect();
            let step =
                *steps.choose_weighted(random, |&step| counts[position.blank()][step as usize]).ok()?;
            position.slide(step)?;
            last = Some(step);
        }
        Some(position)
    }
}

fn onward(last: Option<Move>) -> impl Iterator<Item = Move> {
    Move::ALL.into_iter().filter(move |&step| Some(step.reverse()) != last)
}
