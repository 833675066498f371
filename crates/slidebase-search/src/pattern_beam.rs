//! A beam that pattern databases steer, together with the fitted evaluation.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;
use slidebase_puzzle::{Metric, Move, Position};
use slidebase_table::Error;
use slidebase_table::store::{BadBlock, Body};

use crate::Budget;
use crate::beam::{self, Both, Guide};
use crate::fitted::{FittedGuide, UNIT};
use crate::heuristic::{Heuristic, TileHeuristic, TileProbe, TileState};

/// What one move of the tables' bound adds to the fitted evaluation. Each sees what the other misses.
const WEIGHT_OF_TABLES: u32 = 3 * UNIT as u32 / 4;

/// `None` where the fitted evaluation does not apply: there the pairs' losses rank better than the tables alone.
pub(crate) fn improve<const C: usize, const P: usize, const N: usize>(
    heuristic: &TileHeuristic<C, P, N>,
    start: &Position,
    goal: &Position,
    budget: Budget,
) -> Result<Option<Vec<Move>>, Error>
where
    [u8; C]: Default,
{
    let Some(fitted) = FittedGuide::new(goal) else { return Ok(None) };
    let mapped = heuristic.mapped();
    let root = heuristic.state(start)?;
    let cells = start.board().cells().collect();
    let guide = PatternGuide { heuristic, body: mapped.body(), root, cells, damage: OnceLock::new() };
    // The tables' rank is the sum of `2 * N` views.
    let both = Both { first: &fitted, second: &guide, weight: WEIGHT_OF_TABLES / (2 * N as u32) };
    let moves = beam::improve(&both, start, Metric::Tiles, None, budget);
    if let Some(&block) = guide.damage.get() {
        return Err(mapped.damaged(block));
    }
    heuristic.confirm(start, moves.as_deref())?;
    Ok(moves)
}

struct PatternGuide<'a, const C: usize, const P: usize, const N: usize> {
    heuristic: &'a TileHeuristic<C, P, N>,
    body: Body<'a>,
    root: TileState<C, P, N>,
    /// The board's number for each of a state's cells.
    cells: Vec<usize>,
    /// A guide cannot fail, so damage is noted here, and the beam's result is thrown away.
    damage: OnceLock<BadBlock>,
}

impl<const C: usize, const P: usize, const N: usize> Guide for PatternGuide<'_, C, P, N>
where
    [u8; C]: Default,
{
    type State = (TileState<C, P, N>, TileProbe<N>);

    fn root(&self, _: &Position) -> Self::State {
        (self.root, TileProbe::default())
    }

    #[inline(always)]
    fn advance(&self, (parent, _): &Self::State, (state, probe): &mut Self::State, step: Move, _: usize) {
        *state = *parent;
        self.heuristic.begin(parent, parent.hop(step), probe);
        (0..N).for_each(|stage| self.heuristic.locate(parent, probe, stage, self.body));
    }

    #[inline(always)]
    fn settle(&self, (state, probe): &mut Self::State) {
        if let Err(block) =
            (0..N).try_for_each(|stage| TileHeuristic::<C, P, N>::read(probe, stage, self.body))
        {
            self.damage.get_or_init(|| block);
        }
        self.heuristic.apply(state, probe);
    }

    /// The sum of the views tells positions apart more finely than their maximum.
    fn rank(&self, (state, _): &Self::State) -> u32 {
        state.sums.as_flattened().iter().map(|&sum| sum.max(0) as u32).sum()
    }

    fn lower_bound(&self, (state, _): &Self::State) -> u32 {
        TileHeuristic::<C, P, N>::score(state).left()
    }

    fn blank(&self, (state, _): &Self::State) -> usize {
        self.cells[usize::from(state.blank)]
    }

    fn hash(&self, (state, _): &Self::State) -> u64 {
        FxBuildHasher.hash_one(state.tiles)
    }
}
