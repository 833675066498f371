//! What the rounds of one search share.

use std::sync::atomic::AtomicU64;

use super::fringe::Spare;
use super::node::{Node, Openings};
use crate::Budget;
use crate::heuristic::{Heuristic, Root};

pub(super) struct Search<'s, H: Heuristic> {
    pub(super) heuristic: &'s H,
    pub(super) spare: &'s Spare<H::State>,
    pub(super) roots: &'s [Root<H>],
    pub(super) openings: Openings,
    pub(super) max_moves: u32,
    pub(super) budget: Budget<'s>,
    pub(super) nodes: &'s AtomicU64,
}

impl<H: Heuristic> Search<'_, H> {
    pub(super) fn is_end(&self, node: &Node<H::State>) -> bool {
        *H::key(&node.state) == self.roots[self.openings.root(node)].end
    }
}
