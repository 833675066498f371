//! Random positions, each as likely as any other of its kind.

use slidebase_puzzle::{Metric, Position, Random};
use slidebase_table::full::Shell;
use slidebase_table::{Error, Refusal, Table};

use super::Solver;
use super::prove::Patience;
use super::walks::Walks;
use crate::policy::Limit;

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
    /// Some whose distance is proven to be within a tenth of this. They are not drawn uniformly, but they take
    /// well under a second on a board of any size.
    About(u32),
    /// Those that cannot reach the goal.
    Unsolvable,
}

impl Difficulty {
    /// The option that asks for it, if its positions cannot be listed.
    pub(super) fn option_without_a_list(self) -> Option<&'static str> {
        match self {
            Difficulty::About(_) => Some("about"),
            Difficulty::Unsolvable => Some("unsolvable"),
            _ => None,
        }
    }

    /// Each of `distances` with a seed for [`Solver::sample`]: the draws of `slidebase sample --distance A..B`.
    /// A seed of its own keeps each distance's series apart from the others'.
    ///
    /// ```
    /// use slidebase::Difficulty::{self, Distance};
    ///
    /// assert!(Difficulty::each(4..=5, 100).eq([(Distance(4), 104), (Distance(5), 105)]));
    /// ```
    pub fn each(
        distances: impl IntoIterator<Item = u32>,
        seed: u64,
    ) -> impl Iterator<Item = (Difficulty, u64)> {
        distances.into_iter().map(move |moves| (Difficulty::Distance(moves), seed.wrapping_add(moves.into())))
    }
}

/// A distance that at least one position in this many has is found by trying random ones.
const COMMON: u64 = 500;
/// So few positions are listed once, as each can be one in thousands of candidates.
const FEW: u64 = 200;
/// Without a full table: the farthest distance asked for, and the tries for one position.
const MAX_SEARCHED_DISTANCE: u32 = 200;
const MAX_TRIES: usize = 20_000;
/// Where answers need not be proven: the most that one search may expand. Some tens of seconds.
const MAX_NODES: u64 = 300_000_000;

/// Where positions are drawn from.
pub(super) enum Source<'a> {
    Any,
    Common(&'a Table, u32),
    Rare(Shell<'a>),
    Listed(Vec<Position>),
    Searched(Walks),
    About(u32),
    Unsolvable,
}

impl Solver {
    /// An endless series of independent, uniformly random positions; the same one for the same seed.
    /// At a given distance the series also depends on the full table: whether there is one, and whether it
    /// has every cell. It never depends on time.
    ///
    /// # Errors
    /// If no position is at that distance, or the table that it takes is missing or damaged. Without a
    /// full table, a distance that is too rare to hit by search is an error too; and above 16 cells one that
    /// is too deep to prove, unless the option `optimal` lifts that limit.
    pub fn sample(
        &self,
        difficulty: Difficulty,
        seed: u64,
    ) -> Result<impl Iterator<Item = Result<Position, Error>>, Error> {
        let source = self.source(difficulty)?;
        let mut random = Random::new(seed);
        Ok(std::iter::repeat_with(move || self.draw(&source, &mut random)))
    }

    pub(super) fn source(&self, difficulty: Difficulty) -> Result<Source<'_>, Error> {
        match difficulty {
            Difficulty::Any => Ok(Source::Any),
            Difficulty::About(distance) => Ok(Source::About(distance)),
            Difficulty::Unsolvable => Ok(Source::Unsolvable),
            Difficulty::Hardest if self.is_listed_by_search() && self.table_at_hand()?.is_none() => {
                Ok(Source::Listed(self.list_by_search(difficulty)?.collect()))
            }
            Difficulty::Hardest => self.source_in(self.table()?, self.table()?.histogram().diameter()),
            Difficulty::Distance(distance) => match self.table_for_many()? {
                Some(table) => self.source_in(table, distance),
                None if distance > MAX_SEARCHED_DISTANCE => Err(Error::from(Refusal::TooRare { distance })),
                None => Ok(Source::Searched(Walks::new(self.goal().board(), self.counts_in(), distance))),
            },
        }
    }

    pub(super) fn draw(&self, source: &Source, random: &mut Random) -> Result<Position, Error> {
        match source {
            Source::Any => Ok(self.rules.orbit.draw(random)),
            Source::Common(table, distance) => self.draw_common(table, *distance, random),
            Source::Rare(shell) => shell.draw(random),
            Source::Listed(all) => Ok(all[random.below(all.len())].clone()),
            Source::Searched(walks) => self.draw_searched(walks, random),
            Source::About(distance) => Ok(self.draw_about(*distance, random)?.position),
            Source::Unsolvable => self.draw_unsolvable(random),
        }
    }

    fn draw_common(&self, table: &Table, distance: u32, random: &mut Random) -> Result<Position, Error> {
        for _ in 0..1000 * COMMON {
            let position = self.rules.orbit.draw(random);
            if table.distance(&position)? == Some(distance) {
                return Ok(position);
            }
        }
        Err(table.miscounted())
    }

    /// Takes turns between two draws that are both uniform: a random walk, which suits short distances,
    /// and a random position, which suits typical ones.
    fn draw_searched(&self, walks: &Walks, random: &mut Random) -> Result<Position, Error> {
        let distance = walks.length();
        let patience = match self.limit() {
            Limit::Usual => Patience::Nodes(MAX_NODES),
            _ => self.patience(self.time),
        };
        let starts = self.solved_looks();
        for attempt in 0..MAX_TRIES {
            let walked = if attempt % 2 == 0 { walks.draw(&starts, random) } else { None };
            let is_walk = walked.is_some();
            let position = walked.unwrap_or_else(|| self.rules.orbit.draw(random));
            match self.is_kept(&position, distance, is_walk, patience, random) {
                Ok(true) => return Ok(position),
                Ok(false) => {}
                Err(Error::OutOfTime) if self.limit() == Limit::Usual && !self.is_stopped() => {
                    return Err(Error::from(Refusal::TooDeep { distance }));
                }
                Err(error) => return Err(error),
            }
        }
        Err(Error::from(Refusal::TooRare { distance }))
    }

    fn is_kept(
        &self,
        position: &Position,
        distance: u32,
        is_walk: bool,
        patience: Patience,
        random: &mut Random,
    ) -> Result<bool, Error> {
        let blank_steps = position.board().manhattan(position.blank(), self.goal().position().blank());
        let has_parity = self.counts_in() == Metric::Tiles && self.goal().free_class().is_none();
        if has_parity && blank_steps % 2 != distance as usize % 2 {
            return Ok(false);
        }
        let solution = self.solution_within(position, distance, patience)?;
        let Some(solution) = solution.filter(|solution| self.length_of(solution) == distance) else {
            return Ok(false);
        };
        // As many walks end on a position as it has shortest solutions, so keep one in that many.
        Ok(!is_walk || random.once_in(self.all_like(position, solution, patience)?.total()))
    }

    fn source_in<'a>(&self, table: &'a Table, distance: u32) -> Result<Source<'a>, Error> {
        let histogram = table.histogram();
        match histogram.counts().get(distance as usize) {
            Some(&count) if count >= histogram.states().div_ceil(COMMON) => {
                Ok(Source::Common(table, distance))
            }
            Some(&count @ ..=FEW) => {
                let all: Vec<Position> = Shell::new(table, distance)?
                    .into_positions()
                    .take(count as usize)
                    .collect::<Result<_, _>>()?;
                let is_complete = all.len() as u64 == count;
                is_complete.then_some(Source::Listed(all)).ok_or_else(|| table.miscounted())
            }
            Some(_) => Ok(Source::Rare(Shell::new(table, distance)?)),
            None => Err(Error::from(Refusal::BeyondDiameter { distance, diameter: histogram.diameter() })),
        }
    }
}
