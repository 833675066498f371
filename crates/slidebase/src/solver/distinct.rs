//! Positions with none twice: a random series of them, or all that there are.

use rustc_hash::FxHashSet;
use slidebase_puzzle::{Position, Random};
use slidebase_table::full::Shell;
use slidebase_table::{Error, Refusal};

use super::sample::Source;
use super::{Difficulty, Solver};

/// Trying random positions beats drawing from the table's entries if one in this many is at the distance.
const VERY_COMMON: u64 = 10;
/// Reading the table once costs as much as one try for each so many of its positions.
const POSITIONS_PER_TRY: u64 = 20_000;

type Positions<'a> = Box<dyn Iterator<Item = Result<Position, Error>> + 'a>;

impl Solver {
    /// As [`Solver::sample`], but with no position twice: the series ends when it has given them all.
    /// It keeps those that it has given in memory.
    ///
    /// # Errors
    /// As for [`Solver::sample`].
    pub fn sample_unique(
        &self,
        difficulty: Difficulty,
        seed: u64,
    ) -> Result<impl Iterator<Item = Result<Position, Error>>, Error> {
        if let Some(option) = difficulty.option_without_a_list() {
            return Err(Refusal::Conflict { option, other: "unique" }.into());
        }
        let mut series = Unique {
            solver: self,
            difficulty,
            source: self.source(difficulty)?,
            random: Random::new(seed),
            given: FxHashSet::default(),
            repeats: 0,
            rest: None,
        };
        Ok(std::iter::from_fn(move || series.next().transpose()))
    }

    /// Every position of a difficulty, in a fixed order; all solvable ones come by rising distance.
    ///
    /// # Errors
    /// If the table that it takes is missing or damaged; or if there is none, and they are too many to list.
    pub fn every_position(
        &self,
        difficulty: Difficulty,
    ) -> Result<impl Iterator<Item = Result<Position, Error>>, Error> {
        if let Some(option) = difficulty.option_without_a_list() {
            return Err(Refusal::Conflict { option, other: "all" }.into());
        }
        let table = match difficulty {
            Difficulty::Hardest if self.is_listed_by_search() => self.table_at_hand()?,
            Difficulty::Hardest => Some(self.table()?),
            _ => self.table_for_many()?,
        };
        let Some(table) = table else {
            return Ok(Box::new(self.list_by_search(difficulty)?.map(Ok)) as Positions);
        };
        let diameter = table.histogram().diameter();
        let distances = match difficulty {
            Difficulty::Hardest => diameter..=diameter,
            Difficulty::Distance(distance) if distance <= diameter => distance..=distance,
            Difficulty::Distance(distance) => {
                return Err(Error::from(Refusal::BeyondDiameter { distance, diameter }));
            }
            _ => 0..=diameter,
        };
        let at_distance = move |distance| -> Positions {
            match Shell::new(table, distance) {
                Ok(shell) => Box::new(shell.into_positions()),
                Err(error) => Box::new(std::iter::once(Err(error))),
            }
        };
        Ok(Box::new(distances.flat_map(at_distance)) as Positions)
    }
}

/// Draws until repeats are frequent, which means that few positions are left; then shuffles those.
struct Unique<'a> {
    solver: &'a Solver,
    difficulty: Difficulty,
    source: Source<'a>,
    random: Random,
    given: FxHashSet<Position>,
    repeats: usize,
    rest: Option<Vec<Position>>,
}

impl Unique<'_> {
    fn next(&mut self) -> Result<Option<Position>, Error> {
        while self.rest.is_none() {
            if self.repeats > 16 + self.given.len() / 4 {
                // So that the series ends after an error.
                self.rest = Some(Vec::new());
                self.rest = Some(self.shuffled_rest()?);
                break;
            }
            self.use_entries_once_that_pays()?;
            let position = self.solver.draw(&self.source, &mut self.random)?;
            if self.given.insert(self.solver.look(&position)) {
                return Ok(Some(position));
            }
            self.repeats += 1;
        }
        Ok(self.rest.as_mut().and_then(Vec::pop))
    }

    /// Trying random positions starts at once, and drawing from the entries is faster in the long run.
    fn use_entries_once_that_pays(&mut self) -> Result<(), Error> {
        if let Source::Common(table, distance) = self.source {
            let states = table.histogram().states();
            let tries_each = states / table.histogram().counts()[distance as usize];
            if tries_each > VERY_COMMON && tries_each * self.given.len() as u64 > states / POSITIONS_PER_TRY {
                self.source = Source::Rare(Shell::new(table, distance)?);
            }
        }
        Ok(())
    }

    fn shuffled_rest(&mut self) -> Result<Vec<Position>, Error> {
        let given = std::mem::take(&mut self.given);
        let all = self.solver.every_position(self.difficulty)?;
        let is_new = |found: &Result<Position, Error>| {
            !found.as_ref().is_ok_and(|position| given.contains(&self.solver.look(position)))
        };
        let mut rest = all.filter(is_new).collect::<Result<Vec<_>, _>>()?;
        self.random.shuffle(&mut rest);
        Ok(rest)
    }
}
