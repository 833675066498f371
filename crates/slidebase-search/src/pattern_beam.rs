//! A beam that pattern tables steer.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;
use slidebase_puzzle::{Move, Position};
use slidebase_table::Error;
use slidebase_table::store::{BadBlock, Body};

use crate::Budget;
use crate::beam::{self, Guide, Improved};
use crate::heuristic::{Heuristic, Probe, State};

pub(crate) fn improve<const C: usize, const P: usize>(
    heuristic: &Heuristic<C, P>,
    start: &Position,
    budget: Budget,
) -> Result<Improved, Error> {
    let mapped = &heuristic.table.mapped;
    let (root, cells) = (heuristic.state(start)?, start.board().cells().collect());
    let guide = PatternGuide { heuristic, body: mapped.body(), root, cells, damage: OnceLock::new() };
    let improved = beam::improve(&guide, start, None, budget);
    if let Some(&block) = guide.damage.get() {
        return Err(mapped.damaged(block));
    }
    heuristic.confirm(start, improved.moves.as_deref())?;
    Ok(improved)
}

struct PatternGuide<'a, const C: usize, const P: usize> {
    heuristic: &'a Heuristic<C, P>,
    body: Body<'a>,
    root: State<C, P>,
    /// The board's number for each of a state's cells.
    cells: Vec<usize>,
    /// A guide cannot fail, so damage is noted here, and the beam's result is thrown away.
    damage: OnceLock<BadBlock>,
}

impl<const C: usize, const P: usize> Guide for PatternGuide<'_, C, P> {
    type State = (State<C, P>, Probe);

    fn root(&self, _: &Position) -> Self::State {
        (self.root, Probe::default())
    }

    #[inline]
    fn advance(&self, (parent, _): &Self::State, step: Move, _: usize) -> Self::State {
        let probe = self.heuristic.probe(parent, parent.hop(step));
        probe.prefetch(self.body);
        (*parent, probe)
    }

    #[inline]
    fn settle(&self, (state, probe): &mut Self::State) {
        if let Err(block) = probe.read(self.body) {
            self.damage.get_or_init(|| block);
        }
        state.apply(probe);
    }

    /// The sum of the views tells positions apart more finely than their maximum.
    fn rank(&self, (state, _): &Self::State) -> u32 {
        u32::from(state.sums[0]) + u32::from(state.sums[1])
    }

    fn lower_bound(&self, (state, _): &Self::State) -> u32 {
        state.lower_bound()
    }

    fn blank(&self, (state, _): &Self::State) -> usize {
        self.cells[usize::from(state.blank)]
    }

    fn hash(&self, (state, _): &Self::State) -> u64 {
        FxBuildHasher.hash_one(state.tiles)
    }
}
