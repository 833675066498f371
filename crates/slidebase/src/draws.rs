//! A request for random positions, as the command line and the web API are given it.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Difficulty, Error, Position, Solver};

/// `D`, `max`, or `A..B` with both ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Distances {
    /// One series.
    One(Difficulty),
    /// A series for each distance.
    Each(RangeInclusive<u32>),
}

impl Default for Distances {
    fn default() -> Distances {
        Distances::One(Difficulty::Any)
    }
}

impl FromStr for Distances {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Distances, &'static str> {
        let number = |text: &str| {
            text.trim().parse::<u32>().map_err(|_| "give a whole number of moves, a range as 10..20, or max")
        };
        if text == "max" {
            return Ok(Distances::One(Difficulty::Hardest));
        }
        let Some((first, last)) = text.split_once("..") else {
            return Ok(Distances::One(Difficulty::Distance(number(text)?)));
        };
        let range = number(first)?..=number(last.trim_start_matches('='))?;
        if range.is_empty() { Err("give the smaller distance first") } else { Ok(Distances::Each(range)) }
    }
}

/// Which positions are wanted.
#[derive(Clone, Debug)]
pub struct Draws {
    /// How far from the goal.
    pub distances: Distances,
    /// The same seed gives the same positions.
    pub seed: u64,
    /// None twice.
    pub unique: bool,
    /// Every one that there is, in a fixed order.
    pub all: bool,
}

/// The positions of one difficulty.
pub type Series<'a> = Box<dyn Iterator<Item = Result<Position, Error>> + 'a>;

impl Draws {
    /// The series of each difficulty, made only when it is reached.
    pub fn each<'a>(
        &self,
        solver: &'a Solver,
    ) -> impl Iterator<Item = (Difficulty, Result<Series<'a>, Error>)> {
        let difficulties: Box<dyn Iterator<Item = (Difficulty, u64)>> = match self.distances.clone() {
            Distances::One(difficulty) => Box::new([(difficulty, self.seed)].into_iter()),
            Distances::Each(range) => Box::new(Difficulty::each(range, self.seed)),
        };
        difficulties.map(move |(difficulty, seed)| (difficulty, self.series(solver, difficulty, seed)))
    }

    fn series<'a>(&self, solver: &'a Solver, difficulty: Difficulty, seed: u64) -> Result<Series<'a>, Error> {
        Ok(if self.all {
            Box::new(solver.every_position(difficulty)?)
        } else if self.unique {
            Box::new(solver.sample_unique(difficulty, seed)?)
        } else {
            Box::new(solver.sample(difficulty, seed)?)
        })
    }
}

/// For a request that names none. The standard library keys each hasher with the system's randomness.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}
