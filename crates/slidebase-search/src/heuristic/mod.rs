//! The lower bounds that pattern databases give, kept up to date move by move.
//!
//! A position is looked up in several *views*, and the bound is the greatest of their *sums*. In both metrics
//! every move changes every sum by exactly one, up or down, so one search serves both.
//!
//! The tables hold distances to one goal, but a search may be for another *end* nearby. Its sums are then the
//! position's less the end's: no way between the two is shorter than that difference.

mod slides;
mod tiles;

use std::fmt::Debug;
use std::hash::Hash;

use slidebase_puzzle::Position;
use slidebase_table::Error;
use slidebase_table::store::{BadBlock, Body, Mapped};

pub(crate) use slides::SlideHeuristic;
pub(crate) use tiles::{SIDES, TileHeuristic, TileProbe, TileState, Views};

/// Above the number of moves from any state.
pub(crate) const MAX_EXITS: usize = 16;

/// What the exact search needs of a metric's tables. A *hop* is the number of a move from a given cell.
pub(crate) trait Heuristic: Debug + Sync {
    /// A position, with its sums and whatever makes its children cheap to look up.
    type State: Copy + Debug + Send + Sync;
    /// What a hop changes. It is much smaller than a state, which most children never need.
    type Probe: Copy + Default;
    /// Equal exactly for equal positions.
    type Key: Copy + Default + Eq + Hash + Sync;

    /// The views are read in this many stages, so that a child that one stage cuts off costs no more.
    const STAGES: usize;
    /// This many low bits of a hop tell it from the other exits of its state.
    const CHOICE_BITS: u32;
    /// Whether locating an entry waits for memory too, so that it pays to [`Heuristic::prepare`] first.
    const PREPARES: bool = false;

    fn mapped(&self) -> &Mapped;

    /// The goal whose distances the tables hold.
    fn goal(&self) -> &Position;

    /// Whether [`Heuristic::roots`] leaves half of the solutions to be found in the mirror image.
    fn needs_mirror(&self) -> bool;

    /// Where to search from, for the ways from `start` to `end`. Both must be able to reach the goal.
    fn roots(&self, start: &Position, end: &Position) -> Result<Vec<Root<Self>>, Error>;

    fn key(state: &Self::State) -> &Self::Key;

    /// The cell of the blank, holes skipped.
    fn blank(state: &Self::State) -> u8;

    fn score(state: &Self::State) -> Score;

    /// The hops from a state, except any that undoes its last.
    fn exits(&self, state: &Self::State) -> &Exits;

    /// Begins the child that a hop leads to, in a probe that may have been used before. Until a view is read,
    /// it is taken to have fallen.
    fn begin(&self, state: &Self::State, hop: u8, probe: &mut Self::Probe);

    /// Asks for what [`Heuristic::locate`] reads.
    #[inline(always)]
    fn prepare(&self, _state: &Self::State, _probe: &Self::Probe, _stage: usize) {}

    /// Finds the entries of one stage, and asks for them to be fetched.
    fn locate(&self, state: &Self::State, probe: &mut Self::Probe, stage: usize, body: Body);

    /// Reads those entries, and brings the sums up to date.
    fn read(probe: &mut Self::Probe, stage: usize, body: Body) -> Result<(), BadBlock>;

    /// The child's score as far as it has been read. Reading more never lowers it.
    fn foresee(probe: &Self::Probe) -> Score;

    /// Makes the move of a probe whose stages have all been read.
    fn apply(&self, state: &mut Self::State, probe: &Self::Probe);

    /// The state after a hop, with no batch to hide the waits for memory.
    fn after(&self, state: &Self::State, hop: u8) -> Result<Self::State, Error> {
        let body = self.mapped().body();
        let mut probe = Self::Probe::default();
        self.begin(state, hop, &mut probe);
        for stage in 0..Self::STAGES {
            self.locate(state, &mut probe, stage, body);
            Self::read(&mut probe, stage, body).map_err(|block| self.mapped().damaged(block))?;
        }
        let mut moved = *state;
        self.apply(&mut moved, &probe);
        Ok(moved)
    }
}

/// A state to search from, and the position to search for.
pub(crate) struct Root<H: Heuristic + ?Sized> {
    pub(crate) state: H::State,
    pub(crate) end: H::Key,
}

/// How far a state has come, and how far it has to go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Score {
    /// The moves made.
    pub(crate) depth: u32,
    /// The greatest sum. It is negative only near an end that is not the tables' goal.
    pub(crate) greatest: i32,
    /// The mean of the sums, which ranks states more finely than the greatest.
    pub(crate) promise: usize,
}

impl Score {
    #[inline(always)]
    fn new(depth: u16, sums: &[i16]) -> Score {
        let total: i32 = sums.iter().map(|&sum| i32::from(sum)).sum();
        let greatest = sums.iter().fold(i32::MIN, |greatest, &sum| greatest.max(sum.into()));
        Score { depth: depth.into(), greatest, promise: total.max(0) as usize / sums.len() }
    }

    /// Whether depth and [`Score::left`] are together at most `bound`, without a branch.
    #[inline(always)]
    pub(crate) fn is_within(self, bound: u32) -> bool {
        let spare = bound as i32 - self.depth as i32;
        (spare - self.greatest) | spare >= 0
    }

    /// No way to the end is shorter.
    #[inline(always)]
    pub(crate) fn left(self) -> u32 {
        self.greatest.max(0) as u32
    }
}

/// The hops that may come next: the first `count` of `hops`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Exits {
    pub(crate) hops: [u8; MAX_EXITS],
    pub(crate) count: u8,
}

impl FromIterator<u8> for Exits {
    fn from_iter<I: IntoIterator<Item = u8>>(hops: I) -> Exits {
        let mut exits = Exits::default();
        for hop in hops {
            exits.hops[usize::from(exits.count)] = hop;
            exits.count += 1;
        }
        exits
    }
}

/// Whether a distance rose, given the distance before and the entry after.
///
/// An entry is bit 1 of the distance, and of d + 1 and d - 1 exactly one has it set. From 6, an entry of 1
/// means 7 (binary 111) and an entry of 0 means 5 (binary 101).
#[inline(always)]
fn has_risen(distance: u32, entry: u32) -> bool {
    (distance + 1) >> 1 & 1 == entry
}
