//! The nodes that a round cut off, kept so that the next can start from them.

use std::sync::Mutex;

use crate::heuristic::State;

/// A node remembers this many of its first moves. The rest are found by a second, far smaller search.
pub(super) const REMEMBERED: u16 = 32;
/// Nodes are kept in pieces of this many, which never need to be moved to grow.
const PIECE: usize = 64;
/// The most pieces kept between searches: 8 MB of 4x4 nodes.
const MAX_SPARE: usize = 2048;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node<const C: usize, const P: usize> {
    pub(super) state: State<C, P>,
    /// Two bits a move, the first lowest.
    pub(super) opening: u64,
}

/// Used pieces. Fresh memory would cost a short search a tenth of its time. Nobody waits for the lock.
#[derive(Debug, Default)]
pub(crate) struct Spare<const C: usize, const P: usize>(Mutex<Vec<Vec<Node<C, P>>>>);

impl<const C: usize, const P: usize> Spare<C, P> {
    fn take(&self) -> Vec<Node<C, P>> {
        let used = self.0.try_lock().ok().and_then(|mut pieces| pieces.pop());
        let mut piece = used.unwrap_or_else(|| Vec::with_capacity(PIECE));
        piece.clear();
        piece
    }

    fn keep(&self, used: impl IntoIterator<Item = Vec<Node<C, P>>>) {
        if let Ok(mut pieces) = self.0.try_lock() {
            let room = MAX_SPARE - pieces.len();
            pieces.extend(used.into_iter().take(room));
        }
    }
}

/// The most promising of the nodes offered, sorted by their key.
pub(super) struct Fringe<'s, const C: usize, const P: usize> {
    buckets: Vec<Vec<Vec<Node<C, P>>>>,
    spare: &'s Spare<C, P>,
    /// The pieces that may still be made.
    room: usize,
    pub(super) is_complete: bool,
}

impl<const C: usize, const P: usize> Drop for Fringe<'_, C, P> {
    fn drop(&mut self) {
        self.spare.keep(self.buckets.drain(..).flatten());
    }
}

impl<'s, const C: usize, const P: usize> Fringe<'s, C, P> {
    /// For up to about `nodes` nodes that are at most two over `bound`.
    pub(super) fn new(bound: u32, nodes: usize, spare: &'s Spare<C, P>) -> Self {
        let keys = if nodes == 0 { 0 } else { bound as usize + 3 };
        Fringe { buckets: vec![Vec::new(); keys], spare, room: nodes.div_ceil(PIECE), is_complete: nodes > 0 }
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
                let worst = self.buckets.pop()?;
                (self.room, self.is_complete) = (worst.len(), false);
                self.spare.keep(worst);
            }
            self.buckets.get_mut(key)?.push(self.spare.take());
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
