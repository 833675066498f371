//! The searches that pattern databases guide, behind one type for every size of board.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use slidebase_puzzle::{Metric, Move, Position};
use slidebase_table::pattern::{PatternDatabase, Regions, is_own_transpose};
use slidebase_table::store::MAX_PATTERNS;
use slidebase_table::{Error, Patterns, TableFile};

use crate::exact::Exact;
use crate::heuristic::{SlideHeuristic, TileHeuristic};
use crate::race::Race;
use crate::{Budget, Proof, pattern_beam};

/// Pattern databases, ready to search toward one goal in their metric.
#[derive(Debug)]
pub struct Guided {
    goal: Position,
    patterns: Patterns,
    searches: Box<dyn Searches>,
}

/// The searches over one kind of node.
trait Searches: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn search(&self, start: &Position, goals: Goals, max_moves: u32, budget: Budget) -> Result<Proof, Error>;
    fn improve(&self, start: &Position, goal: &Position, budget: Budget) -> Result<Option<Vec<Move>>, Error>;

    /// Toward the goal that the tables were opened for.
    fn search_home(
        &self,
        start: &Position,
        goal: &Position,
        max_moves: u32,
        budget: Budget,
    ) -> Result<Proof, Error> {
        self.search(start, &mut [goal.clone()].into_iter(), max_moves, budget)
    }
}

type Goals<'a> = &'a mut dyn Iterator<Item = Position>;

impl<const C: usize, const P: usize, const N: usize> Searches for Exact<TileHeuristic<C, P, N>>
where
    [u8; C]: Default,
{
    fn search(&self, start: &Position, goals: Goals, max_moves: u32, budget: Budget) -> Result<Proof, Error> {
        self.shortest(start, goals, max_moves, budget)
    }

    fn improve(&self, start: &Position, goal: &Position, budget: Budget) -> Result<Option<Vec<Move>>, Error> {
        pattern_beam::improve(&self.heuristic, start, goal, budget)
    }
}

impl Searches for Race {
    fn search(&self, start: &Position, goals: Goals, max_moves: u32, budget: Budget) -> Result<Proof, Error> {
        self.plain.search(start, goals, max_moves, budget)
    }

    fn improve(&self, start: &Position, goal: &Position, budget: Budget) -> Result<Option<Vec<Move>>, Error> {
        self.plain.improve(start, goal, budget)
    }

    fn search_home(
        &self,
        start: &Position,
        _: &Position,
        max_moves: u32,
        budget: Budget,
    ) -> Result<Proof, Error> {
        self.shortest(start, max_moves, budget)
    }
}

impl Searches for Exact<SlideHeuristic> {
    fn search(&self, start: &Position, goals: Goals, max_moves: u32, budget: Budget) -> Result<Proof, Error> {
        self.shortest(start, goals, max_moves, budget)
    }

    /// These tables steer no beam.
    fn improve(&self, _: &Position, _: &Position, _: Budget) -> Result<Option<Vec<Move>>, Error> {
        Ok(None)
    }
}

/// The searches with the smallest nodes that have room for these tables.
fn in_tiles(table: PatternDatabase<Regions>, goal: &Position) -> Box<dyn Searches> {
    fn sized<const C: usize, const P: usize, const N: usize>(
        table: PatternDatabase<Regions>,
        goal: &Position,
    ) -> Box<dyn Searches>
    where
        [u8; C]: Default,
    {
        Box::new(Exact::new(TileHeuristic::<C, P, N>::first(table.into(), goal), goal.board()))
    }
    let parts = table.lists.iter().map(Vec::len).max().unwrap_or(0);
    let pairs = if is_own_transpose(goal) { table.lists.len() } else { table.lists.len().div_ceil(2) };
    match (goal.board().cell_count(), parts, pairs) {
        (..=16, ..=2, 1) => sized::<16, 2, 1>(table, goal),
        (..=16, ..=4, 1) => sized::<16, 4, 1>(table, goal),
        (..=16, ..=2, _) => sized::<16, 2, 2>(table, goal),
        (_, ..=4, 1) => sized::<25, 4, 1>(table, goal),
        (_, _, 1) => sized::<25, MAX_PATTERNS, 1>(table, goal),
        _ => Box::new(Race::new(table, goal)),
    }
}

impl Guided {
    /// Opens the tables in `file`.
    pub fn open(file: &TableFile, goal: &Position) -> Result<Guided, Error> {
        let searches = match file.metric() {
            Metric::Slides => {
                Box::new(Exact::new(SlideHeuristic::new(PatternDatabase::open(file)?), goal.board()))
            }
            _ => in_tiles(PatternDatabase::open(file)?, goal),
        };
        Ok(Guided { goal: goal.clone(), patterns: file.identity().patterns.clone(), searches })
    }

    /// Which set of pattern databases it has.
    pub fn patterns(&self) -> &Patterns {
        &self.patterns
    }

    /// Searches for a shortest solution of at most `max_moves`.
    pub fn search(&self, start: &Position, max_moves: u32, budget: Budget) -> Result<Proof, Error> {
        self.searches.search_home(start, &self.goal, max_moves, budget)
    }

    /// The same toward the nearest of `goals`, which may be any positions that `start` can reach. There must
    /// be at least one, and each costs about a tenth of a millisecond before the search begins.
    pub fn search_any(
        &self,
        start: &Position,
        goals: impl IntoIterator<Item = Position>,
        max_moves: u32,
        budget: Budget,
    ) -> Result<Proof, Error> {
        self.searches.search(start, &mut goals.into_iter(), max_moves, budget)
    }

    /// Looks for a good solution by beam search.
    pub fn improve(&self, start: &Position, budget: Budget) -> Result<Option<Vec<Move>>, Error> {
        self.searches.improve(start, &self.goal, budget)
    }
}
