//! How patterns count cells: from 0 in reading order, holes skipped. A set of cells is a bit mask.

use slidebase_puzzle::{Board, Move, Position};

use crate::store::Orientation;

/// A cell's number with the holes skipped.
pub fn dense(board: &Board, cell: usize) -> u32 {
    board.cells().take_while(|&earlier| earlier < cell).count() as u32
}

/// The positions of the set bits, rising.
pub fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// How many bits of `mask` lie below bit `bit`.
#[inline(always)]
pub(super) fn count_below(mask: u32, bit: u32) -> u32 {
    (mask & ((1 << bit) - 1)).count_ones()
}

/// Every mask with `ones` of its lowest `width` bits set, rising (Gosper's rule). Two of three
/// gives 011, 101 and 110.
pub(super) fn masks(width: u32, ones: u32) -> impl Iterator<Item = u32> + Clone {
    let next = |&mask: &u32| {
        let carried = mask + (mask & mask.wrapping_neg());
        (mask != 0).then(|| carried | (mask ^ carried) >> 2 >> mask.trailing_zeros())
    };
    std::iter::successors(Some((1 << ones) - 1), next).take_while(move |&mask| mask < 1 << width)
}

/// The way to lay `goal` on its standard goal that differs from the usual one by a flip in a diagonal.
pub fn transposed(goal: &Position) -> Option<Orientation> {
    let all = Orientation::all(goal);
    let usual = all[0].symmetry;
    let is_level = |step| matches!(step, Move::Left | Move::Right);
    all.into_iter()
        .find(|other| is_level(other.symmetry.step(Move::Left)) != is_level(usual.step(Move::Left)))
}

/// Whether a table can be looked up twice, as it is and in the mirror.
pub fn is_own_transpose(goal: &Position) -> bool {
    transposed(goal).is_some()
}
