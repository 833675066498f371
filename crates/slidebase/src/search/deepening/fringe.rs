//! The nodes that a round cut off, kept so that the next can start from them.

use crate::Move;
use crate::pattern::State;

/// A node remembers this many of its first moves. The rest are found by a second, far smaller search.
pub(super) const REMEMBERED: u16 = 32;
/// Nodes are kept in pieces of this many, which never need to be moved to grow.
const PIECE: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Node<const C: usize, const P: usize> {
    pub(super) state: State<C, P>,
    /// Two bits a move, the first lowest.
    pub(super) opening: u64,
    pub(super) depth: u16,
    /// The move that would undo the last one.
    pub(super) back: Option<Move>,
}

/// The most promising of the nodes offered, sorted by their key.
pub(super) struct Fringe<const C: usize, const P: usize> {
    buckets: Vec<Vec<Vec<Node<C, P>>>>,
    /// The pieces that may still be made.
    room: usize,
    pub(super) is_complete: bool,
}

impl<const C: usize, const P: usize> Fringe<C, P> {
    /// For up to about `nodes` nodes that are at most two over `bound`.
    pub(super) fn new(bound: u32, nodes: usize) -> Self {
        let keys = if nodes == 0 { 0 } else { bound as usize + 3 };
        Fringe { buckets: vec![Vec::new(); keys], room: nodes.div_ceil(PIECE), is_complete: nodes > 0 }
    }

    /// The mean of the views' bounds, which ranks nodes more finely than their maximum.
    #[inline(always)]
    pub(super) fn key(sums: [u16; 2]) -> usize {
        (usize::from(sums[0]) + usize::from(sums[1])) / 2
    }

    #[inline(always)]
    pub(super) fn wants(&self, key: usize) -> bool {
        key < self.buckets.len()
    }

    /// Where to push a node, unless there is room only for better ones.
    #[inline(always)]
    pub(super) fn room_for(&mut self, key: usize) -> Option<&mut Vec<Node<C, P>>> {
        if self.buckets.get(key)?.last().is_none_or(|piece| piece.len() == PIECE) {
            while self.room == 0 {
                (self.room, self.is_complete) = (self.buckets.pop()?.len(), false);
            }
            self.buckets.get_mut(key)?.push(Vec::with_capacity(PIECE));
            self.room -= 1;
        }
        self.buckets[key].last_mut()
    }

    /// The nodes of several threads' fringes, best first, in pieces to hand out.
    pub(super) fn pieces(fringes: &[Self]) -> impl Iterator<Item = &[Node<C, P>]> {
        let keys = fringes.iter().map(|fringe| fringe.buckets.len()).max().unwrap_or(0);
        let buckets =
            (0..keys).flat_map(|key| fringes.iter().filter_map(move |fringe| fringe.buckets.get(key)));
        buckets.flatten().map(Vec::as_slice)
    }
}
