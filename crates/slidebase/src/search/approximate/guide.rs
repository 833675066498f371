//! Steers a beam on a small board, with no table of patterns.

use crate::search::beam::{Guide, mix};
use crate::search::conflict::Geometry;
use crate::{Move, Position};

use super::knob;

/// For boards with an area below `N`, which is at most 256.
#[derive(Debug)]
pub(super) struct DistanceGuide<'a, const N: usize> {
    goal: &'a Position,
    geometry: Geometry,
    /// Indexed by a tile's home, then by its cell.
    shares: Vec<[Share; N]>,
    leaver_rank: u32,
}

/// What one tile in one cell adds to a state.
#[derive(Clone, Copy, Debug, Default)]
struct Share {
    hash: u64,
    rank: u32,
    distance: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct State<const N: usize> {
    homes: [u8; N],
    hash: u64,
    rank: u32,
    lower_bound: u16,
    blank: u8,
}

impl<'a, const N: usize> DistanceGuide<'a, N> {
    pub(super) fn new(goal: &'a Position) -> Self {
        let (board, geometry) = (goal.board(), Geometry::new(goal.board()));
        let mut shares = vec![[Share::default(); N]; board.area()];
        let (sq, far, eu, pw) = (knob("GSQ", 0.1), knob("GFAR", 0.05), knob("GEU", 0.0), knob("GPW", 2.0));
        for home in board.cells() {
            let weight = 1.0 + far * f64::from(geometry.distance(home, goal.blank()));
            for cell in board.cells() {
                let distance = geometry.distance(home, cell);
                let [a, b] = geometry.offsets(home, cell).map(f64::from);
                let d = f64::from(distance);
                let e = d - a - b + a.hypot(b);
                let rank = (64.0 * weight * (d * (1.0 - eu) + eu * e + sq * e.powf(pw))) as u32;
                shares[home][cell] = Share { hash: mix((home * N + cell) as u64), rank, distance };
            }
        }
        DistanceGuide { goal, geometry, shares, leaver_rank: (64.0 * knob("GLC", 2.5)) as u32 }
    }
}

impl<const N: usize> Guide for DistanceGuide<'_, N> {
    type State = State<N>;

    fn root(&self, start: &Position) -> State<N> {
        let homes = self.geometry.homes(start, self.goal);
        let leavers: u32 = self.geometry.all_leavers(&homes).into_iter().map(u32::from).sum();
        let shares = || self.geometry.placements(&homes).map(|(home, cell)| self.shares[home][cell]);
        State {
            homes: std::array::from_fn(|cell| homes.get(cell).map_or(0, |&home| home as u8)),
            hash: shares().fold(0, |hash, share| hash ^ share.hash),
            rank: shares().map(|share| share.rank).sum::<u32>() + self.leaver_rank * leavers,
            lower_bound: self.geometry.estimate(&homes) as u16,
            blank: start.blank() as u8,
        }
    }

    #[inline]
    fn advance(&self, parent: &State<N>, step: Move, from: usize) -> State<N> {
        let (home, to) = (usize::from(parent.homes[from]), usize::from(parent.blank));
        let (before, after) = (self.shares[home][from], self.shares[home][to]);
        let mut child = *parent;
        child.homes.swap(from, to);
        let [leavers_before, leavers_after] = match self.geometry.crossed(home, [from, to], step) {
            Some(line) => [parent, &child].map(|state| self.geometry.leavers(line, &state.homes)),
            None => [0, 0],
        };
        child.blank = from as u8;
        child.hash ^= before.hash ^ after.hash;
        child.rank += after.rank + self.leaver_rank * leavers_after;
        child.rank -= before.rank + self.leaver_rank * leavers_before;
        child.lower_bound += (after.distance + 2 * leavers_after) as u16;
        child.lower_bound -= (before.distance + 2 * leavers_before) as u16;
        child
    }

    fn rank(&self, state: &State<N>) -> u32 {
        state.rank
    }

    fn lower_bound(&self, state: &State<N>) -> u32 {
        state.lower_bound.into()
    }

    fn blank(&self, state: &State<N>) -> usize {
        state.blank.into()
    }

    fn hash(&self, state: &State<N>) -> u64 {
        state.hash
    }
}
