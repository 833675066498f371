//! Positions with none twice: a random series of them, or all that there are.

use rustc_hash::FxHashSet;
use slidebase_puzzle::{Position, Random};
use slidebase_table::full::Shell;
use slidebase_table::{Error, Refusal};

use super::sample::Source;
use super::{Difficulty, Solver};

/// The most positions of 16 cells that a search lists, those at smaller distances included: about 1.3 GB.
const MAX_LISTED: usize = 5_000_000;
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
        let table =
            if difficulty == Difficulty::Hardest { Some(self.table()?) } else { self.answering_table()? };
        let Some(table) = table else { return self.list_by_search(difficulty) };
        let diameter = table.histogram().diameter();
        let distances = match difficulty {
            Difficulty::Any => 0..=diameter,
            Difficulty::Hardest => diameter..=diameter,
            Difficulty::Distance(distance) if distance <= diameter => distance..=distance,
            Difficulty::Distance(distance) => {
                return Err(self.refuse(Refusal::BeyondDiameter { distance, diameter }));
            }
        };
        let at_distance = move |distance| -> Positions {
            match Shell::new(table, distance) {
                Ok(shell) => Box::new(shell.into_positions()),
                Err(error) => Box::new(std::iter::once(Err(error))),
            }
        };
        Ok(Box::new(distances.flat_map(at_distance)) as Positions)
    }

    /// A plain breadth-first search from the goal.
    fn list_by_search(&self, difficulty: Difficulty) -> Result<Positions<'_>, Error> {
        let too_many = || self.refuse(Refusal::TooManyToList { most: MAX_LISTED });
        let wanted = match difficulty {
            Difficulty::Distance(distance) => Some(distance),
            _ if self.solvable_count() > MAX_LISTED as f64 => return Err(too_many()),
            _ => None,
        };
        let mut listed = self.solved_looks();
        let mut seen: FxHashSet<Position> = listed.iter().cloned().collect();
        let mut layer = 0..listed.len();
        for distance in 0..wanted.unwrap_or(u32::MAX) {
            for at in layer.clone() {
                let successors: Vec<_> = self.counts_in().successors(&listed[at]).collect();
                listed.extend(
                    successors
                        .into_iter()
                        .map(|(_, next)| self.look(&next))
                        .filter(|next| seen.insert(next.clone())),
                );
                if listed.len() * self.goal().board().area().max(16) > MAX_LISTED * 16 {
                    return Err(too_many());
                }
            }
            layer = layer.end..listed.len();
            match wanted {
                _ if !layer.is_empty() => {}
                Some(wanted) => {
                    return Err(self.refuse(Refusal::BeyondDiameter { distance: wanted, diameter: distance }));
                }
                None => break,
            }
        }
        let first = if wanted.is_some() { layer.start } else { 0 };
        Ok(Box::new(listed.into_iter().skip(first).map(Ok)))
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
