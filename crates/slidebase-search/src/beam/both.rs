//! Two guides as one.

use slidebase_puzzle::{Move, Position};

use super::Guide;

/// Ranks by the first guide's rank plus `weight` times the second's, and has the better of their bounds.
pub(crate) struct Both<'a, A, B> {
    pub(crate) first: &'a A,
    pub(crate) second: &'a B,
    pub(crate) weight: u32,
}

impl<A: Guide, B: Guide> Guide for Both<'_, A, B> {
    type State = (A::State, B::State);

    fn root(&self, start: &Position) -> Self::State {
        (self.first.root(start), self.second.root(start))
    }

    #[inline(always)]
    fn advance(&self, parent: &Self::State, child: &mut Self::State, step: Move, from: usize) {
        self.second.advance(&parent.1, &mut child.1, step, from);
        self.first.advance(&parent.0, &mut child.0, step, from);
    }

    #[inline(always)]
    fn settle(&self, (first, second): &mut Self::State) {
        self.first.settle(first);
        self.second.settle(second);
    }

    #[inline(always)]
    fn rank(&self, (first, second): &Self::State) -> u32 {
        self.first.rank(first).saturating_add(self.second.rank(second).saturating_mul(self.weight))
    }

    #[inline(always)]
    fn lower_bound(&self, (first, second): &Self::State) -> u32 {
        self.first.lower_bound(first).max(self.second.lower_bound(second))
    }

    #[inline(always)]
    fn blank(&self, (first, _): &Self::State) -> usize {
        self.first.blank(first)
    }

    #[inline(always)]
    fn hash(&self, (first, _): &Self::State) -> u64 {
        self.first.hash(first)
    }
}
