//! Counting and listing positions by breadth-first search, on boards that have no full table.

use slidebase_puzzle::Position;
use slidebase_search::breadth_first::{BreadthFirst, Unfinished};
use slidebase_table::{Error, Refusal, Size};

use super::prove::Patience;
use super::{Difficulty, Solver};
use crate::policy;

impl Solver {
    /// How many positions lie at distance 0, 1, 2, ... from the goal, exactly, on a board of any size. Each
    /// count is made when it is asked for, so take as many as you need. They end with the greatest distance,
    /// or with an error.
    ///
    /// ```
    /// let solver = slidebase::Tablebase::in_memory().solver("6x6".parse::<slidebase::Goal>()?);
    /// let counts: Result<Vec<u64>, _> = solver.counts().take(6).collect();
    /// assert_eq!(counts?, [1, 2, 4, 10, 26, 66]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a distance needs more than [`Options::memory`](crate::Options::memory), or the count is stopped.
    pub fn counts(&self) -> Box<dyn Iterator<Item = Result<u64, Error>> + '_> {
        match self.histogram_at_hand() {
            Ok(Some(histogram)) => return Box::new(histogram.counts().to_vec().into_iter().map(Ok)),
            Ok(None) => {}
            Err(error) => return Box::new(std::iter::once(Err(error))),
        }
        let mut search = BreadthFirst::new(self.goal(), self.counts_in());
        let (solved, memory) = (search.total(), self.memory_for_counting());
        let mut has_ended = false;
        let farther = std::iter::from_fn(move || {
            let count = (!has_ended).then(|| self.deepen(&mut search, memory))?;
            has_ended = !matches!(count, Ok(1..));
            Some(count).filter(|count| !matches!(count, Ok(0)))
        });
        Box::new(std::iter::once(Ok(solved)).chain(farther))
    }

    /// Whether the whole board is so small, and its table so out of reach, that a search lists it.
    pub(super) fn is_listed_by_search(&self) -> bool {
        !self.tables.policy().builds_full_if_needed() && self.solvable_count() <= policy::MAX_LISTED as f64
    }

    /// Every position of a difficulty, by rising distance.
    pub(super) fn list_by_search(
        &self,
        difficulty: Difficulty,
    ) -> Result<impl Iterator<Item = Position> + use<>, Error> {
        let too_many = Refusal::TooManyToList { most: policy::MAX_LISTED as usize };
        let wanted = match difficulty {
            Difficulty::Distance(distance) => distance,
            _ if self.solvable_count() > policy::MAX_LISTED as f64 => return Err(too_many.into()),
            _ => u32::MAX,
        };
        let mut search = BreadthFirst::new(self.goal(), self.counts_in());
        let memory = self.memory_for_counting();
        while search.depth() < wanted && self.deepen(&mut search, memory)? > 0 {
            if search.total() > policy::MAX_LISTED {
                return Err(too_many.into());
            }
        }
        let farthest = search.depth();
        match difficulty {
            Difficulty::Any => Ok(search.into_positions(0..=farthest)),
            Difficulty::Distance(distance) if distance > farthest => {
                Err(Refusal::BeyondDiameter { distance, diameter: farthest }.into())
            }
            _ => Ok(search.into_positions(farthest..=farthest)),
        }
    }

    fn deepen(&self, search: &mut BreadthFirst, memory: u64) -> Result<u64, Error> {
        let distance = search.depth() + 1;
        search.deepen(memory, self.budget(Patience::Endless)).map_err(|unfinished| match unfinished {
            Unfinished::Stopped => Error::OutOfTime,
            Unfinished::OutOfMemory { needed } => Error::Resources(format!(
                "counting distance {distance} needs {} of memory, and it has {}",
                Size(needed as f64),
                Size(memory as f64)
            )),
        })
    }

    fn memory_for_counting(&self) -> u64 {
        self.options.memory.unwrap_or_else(|| policy::memory_for_counting(self.tablebase().free_memory()))
    }
}
