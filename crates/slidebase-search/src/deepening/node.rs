//! A state in the search, and how it was reached.

use crate::heuristic::{Heuristic, Root};

#[derive(Clone, Copy, Debug)]
pub(super) struct Node<S> {
    pub(super) state: S,
    /// The number of its root, and above that its first choices, as many as fit.
    pub(super) opening: u64,
}

/// How the openings of one search are packed. With 4 roots and 2 bits a choice, `..._10_11_01` is root 1,
/// then choice 3, then choice 2, and there is room for 31 choices.
#[derive(Clone, Copy, Debug)]
pub(super) struct Openings {
    root_bits: u32,
    /// All the roots have one depth.
    root_depth: u32,
}

impl Openings {
    pub(super) fn new<H: Heuristic>(roots: &[Root<H>]) -> Openings {
        let root_depth = roots.first().map_or(0, |root| H::score(&root.state).depth);
        Openings { root_bits: roots.len().next_power_of_two().ilog2(), root_depth }
    }

    #[inline(always)]
    pub(super) fn root<S>(self, node: &Node<S>) -> usize {
        (node.opening & ((1 << self.root_bits) - 1)) as usize
    }

    /// The opening of the child that `hop` leads to.
    #[inline(always)]
    pub(super) fn after<H: Heuristic>(self, parent: &Node<H::State>, hop: u8) -> u64 {
        let made = H::score(&parent.state).depth - self.root_depth;
        let choice = u64::from(hop) % (1 << H::CHOICE_BITS);
        parent.opening | choice.unbounded_shl(self.root_bits + H::CHOICE_BITS * made)
    }

    /// The choices that a node remembers.
    pub(super) fn choices<H: Heuristic>(self, node: &Node<H::State>) -> impl Iterator<Item = u8> + use<H> {
        let made = H::score(&node.state).depth - self.root_depth;
        let room = (u64::BITS - self.root_bits) / H::CHOICE_BITS;
        let choices = node.opening >> self.root_bits;
        (0..made.min(room)).map(move |at| ((choices >> (H::CHOICE_BITS * at)) % (1 << H::CHOICE_BITS)) as u8)
    }
}
