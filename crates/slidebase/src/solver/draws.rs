//! The samples that a solver's options ask for.

use std::hash::{BuildHasher, RandomState};

use slidebase_puzzle::{Position, Random};
use slidebase_search::conflict::Scramble;
use slidebase_table::{Error, Refusal};

use super::{Difficulty, Solver};
use crate::options::Distances;

/// The positions that are drawn for one difficulty.
#[expect(missing_debug_implementations, reason = "it holds an iterator")]
#[non_exhaustive]
pub struct Series<'a> {
    /// Which they are drawn from.
    pub difficulty: Difficulty,
    /// As many as were asked for; or, if none may come twice, all that there are.
    pub positions: Box<dyn Iterator<Item = Result<Drawn, Error>> + 'a>,
}

/// A position of a sample, with what drawing it has shown of its distance.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawn {
    /// The position.
    pub position: Position,
    /// A solution of this length is known. It is the distance, unless there is a `lower_bound`.
    pub length: Option<u32>,
    /// No solution is shorter. Only [`Difficulty::About`] gives it.
    pub lower_bound: Option<u32>,
}

impl Solver {
    /// What the options of a sample ask for: a series for each distance,
    /// made only when it is reached. A range of distances ends where the board's do.
    pub fn draws(&self) -> impl Iterator<Item = Result<Series<'_>, Error>> {
        // The standard library keys each hasher with the system's randomness.
        let seed = self.options.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let one = |difficulty| Box::new([(difficulty, seed)].into_iter());
        let difficulties: Box<dyn Iterator<Item = (Difficulty, u64)>> = match self.options.distance.clone() {
            Distances::Any if self.options.unsolvable => one(Difficulty::Unsolvable),
            Distances::Any => one(self.options.about.map_or(Difficulty::Any, Difficulty::About)),
            Distances::List(distances) => Box::new(Difficulty::each(distances, seed)),
            Distances::One(distance) => one(Difficulty::Distance(distance)),
            Distances::Hardest => one(Difficulty::Hardest),
            Distances::Each(range) => Box::new(Difficulty::each(range, seed)),
        };
        let is_range = matches!(self.options.distance, Distances::Each(_));
        difficulties.enumerate().map_while(move |(number, (difficulty, seed))| {
            match self.series(difficulty, seed) {
                Err(Error::Refused(Refusal::BeyondDiameter { .. })) if is_range && number > 0 => None,
                series => Some(series),
            }
        })
    }

    fn series(&self, difficulty: Difficulty, seed: u64) -> Result<Series<'_>, Error> {
        let options = self.options();
        let of_proofs = [("patterns", options.patterns.is_some()), ("optimal", options.optimal)];
        if let Some((option, _)) =
            of_proofs.into_iter().find(|&(_, is_set)| is_set && options.distance == Distances::Any)
        {
            return Err(Refusal::NeedsOption { option, other: "distance" }.into());
        }
        let count = options.count.unwrap_or(1).try_into().unwrap_or(usize::MAX);
        let length = if let Difficulty::Distance(distance) = difficulty { Some(distance) } else { None };
        let drawn = move |position: Result<Position, Error>| {
            Ok(Drawn { position: position?, length, lower_bound: None })
        };
        let positions: Box<dyn Iterator<Item = _>> = if options.all {
            Box::new(self.every_position(difficulty)?.map(drawn))
        } else if options.unique {
            Box::new(self.sample_unique(difficulty, seed)?.take(count).map(drawn))
        } else if let Difficulty::About(distance) = difficulty {
            let mut random = Random::new(seed);
            Box::new((0..count).map(move |_| {
                let Scramble { position, lower_bound, length } = self.draw_about(distance, &mut random)?;
                Ok(Drawn { position, length: Some(length), lower_bound: Some(lower_bound) })
            }))
        } else {
            Box::new(self.sample(difficulty, seed)?.take(count).map(drawn))
        };
        Ok(Series { difficulty, positions })
    }
}
