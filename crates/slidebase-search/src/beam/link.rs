//! How each position of a beam came from the layer before.

use slidebase_puzzle::Move;

/// From the top: 23 bits for the parent's place in its layer, 7 for a number of steps, and 2 for their
/// direction. Three steps to the right (2) from parent 5 are `5 << 9 | 3 << 2 | 2`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link(u32);

impl Link {
    /// The start is its own parent.
    pub(super) const START: Link = Link(0);
    pub(super) const MAX_PARENTS: usize = 1 << 23;

    /// One step from a parent.
    #[inline(always)]
    pub(super) fn new(parent: usize, step: Move) -> Link {
        Link((parent as u32) << 9 | 1 << 2 | step as u32)
    }

    /// The same with one more step.
    #[inline(always)]
    pub(super) fn farther(self) -> Link {
        Link(self.0 + (1 << 2))
    }

    #[inline(always)]
    pub(super) fn parent(self) -> usize {
        self.0 as usize >> 9
    }

    #[inline(always)]
    pub(super) fn steps(self) -> usize {
        (self.0 as usize >> 2) % 128
    }

    #[inline(always)]
    pub(super) fn direction(self) -> Move {
        Move::ALL[self.0 as usize % 4]
    }
}

/// The moves that end with `last`. `history` has the links of all layers, each from its start.
pub(super) fn trace(last: Link, history: &[Link], layer_starts: &[usize]) -> Vec<Move> {
    let mut link = last;
    let mut moves = Vec::new();
    for start in layer_starts.iter().rev() {
        moves.extend(std::iter::repeat_n(link.direction(), link.steps()));
        link = history[start + link.parent()];
    }
    moves.reverse();
    moves
}
