//! The nodes that a round cut off, kept so that the next can start from them.

use std::sync::Mutex;

use super::node::Node;
use crate::memory::has_room;

/// Nodes are kept in pieces of this many, which never need to be moved to grow.
pub(super) const PIECE: usize = 64;
/// The most pieces kept between searches: 8 MB of 4x4 nodes.
const MAX_SPARE: usize = 2048;
/// A fringe stops growing when memory is short. It asks after every 3 MB or so.
const PIECES_BETWEEN_MEMORY_CHECKS: usize = 512;

/// Used pieces. Fresh memory would cost a short search a tenth of its time. Nobody waits for the lock.
#[derive(Debug)]
pub(crate) struct Spare<S>(Mutex<Vec<Vec<Node<S>>>>);

impl<S> Spare<S> {
    pub(crate) fn new() -> Self {
        Spare(Mutex::default())
    }

    fn take(&self) -> Vec<Node<S>> {
        let used = self.0.try_lock().ok().and_then(|mut pieces| pieces.pop());
        let mut piece = used.unwrap_or_else(|| Vec::with_capacity(PIECE));
        piece.clear();
        piece
    }

    fn keep(&self, used: impl IntoIterator<Item = Vec<Node<S>>>) {
        if let Ok(mut pieces) = self.0.try_lock() {
            let room = MAX_SPARE - pieces.len();
            pieces.extend(used.into_iter().take(room));
        }
    }
}

/// The most promising of the nodes offered, sorted by their promise.
pub(super) struct Fringe<'s, S> {
    buckets: Vec<Vec<Vec<Node<S>>>>,
    spare: &'s Spare<S>,
    /// The pieces that may still be made.
    room: usize,
    is_complete: bool,
}

impl<S> Drop for Fringe<'_, S> {
    fn drop(&mut self) {
        self.spare.keep(self.buckets.drain(..).flatten());
    }
}

impl<'s, S> Fringe<'s, S> {
    /// For up to about `nodes` nodes that are at most two over `bound`.
    pub(super) fn new(bound: u32, nodes: usize, spare: &'s Spare<S>) -> Self {
        let keys = if nodes == 0 { 0 } else { bound as usize + 3 };
        let buckets = std::iter::repeat_with(Vec::new).take(keys).collect();
        Fringe { buckets, spare, room: nodes.div_ceil(PIECE), is_complete: nodes > 0 }
    }

    /// Whether it has every node that it was offered.
    pub(super) fn is_complete(&self) -> bool {
        self.is_complete
    }

    #[inline(always)]
    pub(super) fn wants(&self, promise: usize) -> bool {
        promise < self.buckets.len()
    }

    /// Where to push a node, unless there is room only for better ones.
    #[inline(always)]
    pub(super) fn room_for(&mut self, promise: usize) -> Option<&mut Vec<Node<S>>> {
        if self.buckets.get(promise)?.last().is_none_or(|piece| piece.len() == PIECE) {
            if (self.room + 1).is_multiple_of(PIECES_BETWEEN_MEMORY_CHECKS) && !has_room(0) {
                self.room = 0;
            }
            while self.room == 0 {
                let worst = self.buckets.pop()?;
                (self.room, self.is_complete) = (worst.len(), false);
                self.spare.keep(worst);
            }
            self.buckets.get_mut(promise)?.push(self.spare.take());
            self.room -= 1;
        }
        self.buckets[promise].last_mut()
    }

    /// The nodes of several threads' fringes, best first, in pieces to hand out.
    pub(super) fn pieces(fringes: &[Self]) -> impl Iterator<Item = &[Node<S>]> {
        let keys = fringes.iter().map(|fringe| fringe.buckets.len()).max().unwrap_or(0);
        let buckets =
            (0..keys).flat_map(|key| fringes.iter().filter_map(move |fringe| fringe.buckets.get(key)));
        buckets.flatten().map(Vec::as_slice)
    }
}
