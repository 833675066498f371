//! Steers a beam on a whole board, with no table of patterns.
//!
//! The weights were chosen by measuring solution lengths on random boards.

use std::cmp::Reverse;

use slidebase_puzzle::{Move, Position, Target};

use crate::beam::{Guide, mix};
use crate::conflict::Geometry;

/// Boards with an area below the first of these get smaller states, and the second is too large for a guide.
pub(crate) const SMALL_AREA: usize = 64;
pub(crate) const MEDIUM_AREA: usize = 128;

/// Ranks are in fixed point, and this is one cell of one tile's distance.
const UNIT: f32 = 64.0;
/// Of a tile's squared distance: two tiles a little way off are easier than one far off.
const SQUARE: f32 = 0.4;
/// A tile weighs this much more for each cell between its home and the blank's, since the blank ends there.
const OUTLYING: f32 = 0.05;
/// For each tile that must leave its line.
const LEAVER: u32 = 5 * UNIT as u32;
/// The blank has yet to visit the outermost home that lacks its tile. These are for each cell of the way
/// there and of the way back; without them the beam leaves tiles behind on larger boards.
const WAY_OUT: f32 = 0.7;
const WAY_BACK: f32 = 2.0;

/// For boards with an area below `N`, which is at most 128.
#[derive(Debug)]
pub(crate) struct DistanceGuide<const N: usize> {
    geometry: Geometry,
    /// Indexed by a tile's home, then by its cell.
    shares: Vec<[Share; N]>,
    /// A bit for each home that needs a certain tile; the farther it is from the blank's, the lower.
    bits: [u128; N],
    /// The rank of the blank's errand, indexed by the number of a home's bit, then by the blank's cell.
    errands: Vec<[u16; N]>,
}

/// What one tile in one cell adds to a state.
#[derive(Clone, Copy, Debug, Default)]
struct Share {
    hash: u64,
    rank: u32,
    distance: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct State<const N: usize> {
    homes: [u8; N],
    /// The bits of the homes that lack their tiles.
    astray: u128,
    hash: u64,
    /// Without the errand.
    rank: u32,
    lower_bound: u16,
    blank: u8,
}

impl<const N: usize> DistanceGuide<N> {
    pub(crate) fn new(target: &Target) -> Self {
        let board = target.board();
        let goal = target.goal();
        let geometry = Geometry::new(target);
        let from_blank = geometry.distances_from(&[goal.blank()]);
        let mut homes: Vec<usize> = board.cells().collect();
        homes.sort_by_key(|&home| Reverse(from_blank[home]));
        let mut shares = vec![[Share::default(); N]; board.area()];
        let mut bits = [0; N];
        let mut errands = vec![[0; N]; homes.len()];
        for (number, &home) in homes.iter().enumerate() {
            let is_free = Some(target.class_of(goal.tiles()[home])) == target.free_class();
            bits[home] = u128::from(home != goal.blank() && !is_free) << number;
            let outlying = f32::from(from_blank[home]);
            let from_home = geometry.distances_from(&[home]);
            for cell in board.cells() {
                errands[number][cell] =
                    (UNIT * (WAY_OUT * f32::from(from_home[cell]) + WAY_BACK * outlying)) as u16;
                let distance = geometry.distance(home, cell);
                // As the crow flies, plus any detour round holes: a tile goes fastest along a diagonal.
                let [columns, rows] =
                    if geometry.has_choice(home) { [0, 0] } else { geometry.offsets(home, cell) };
                let flight =
                    ((columns * columns + rows * rows) as f32).sqrt() + (distance - columns - rows) as f32;
                let rank = UNIT * (1.0 + OUTLYING * outlying) * (distance as f32 + SQUARE * flight * flight);
                shares[home][cell] =
                    Share { hash: mix((home * N + cell) as u64), rank: rank as u32, distance };
            }
        }
        DistanceGuide { geometry, shares, bits, errands }
    }

    #[inline(always)]
    fn bit_if_home(&self, home: usize, cell: usize) -> u128 {
        if self.geometry.is_home(home, cell) { self.bits[cell] } else { 0 }
    }
}

impl<const N: usize> Guide for DistanceGuide<N> {
    type State = State<N>;

    fn root(&self, start: &Position) -> State<N> {
        let homes = self.geometry.homes(start);
        let leavers: u32 = self.geometry.all_leavers(&homes).into_iter().map(u32::from).sum();
        let mut root = State {
            homes: std::array::from_fn(|cell| homes.get(cell).map_or(0, |&home| home as u8)),
            astray: self.bits.iter().sum(),
            hash: 0,
            rank: LEAVER * leavers,
            lower_bound: self.geometry.estimate(&homes) as u16,
            blank: start.blank() as u8,
        };
        for (home, cell) in self.geometry.placements(&homes) {
            root.astray ^= self.bit_if_home(home, cell);
            root.hash ^= self.shares[home][cell].hash;
            root.rank += self.shares[home][cell].rank;
        }
        root
    }

    #[inline(always)]
    fn advance(&self, parent: &State<N>, state: &mut State<N>, step: Move, from: usize) {
        *state = *parent;
        let home = usize::from(state.homes[from]);
        let to = usize::from(state.blank);
        let (before, after) = (self.shares[home][from], self.shares[home][to]);
        let line = self.geometry.crossed(home, [from, to], step);
        let leavers = |homes: &[u8; N]| line.map_or(0, |line| self.geometry.leavers(line, homes));
        // A line that has no conflict with the tile in it has none without.
        let (leavers_before, leavers_after);
        if after.distance < before.distance {
            state.homes.swap(from, to);
            leavers_after = leavers(&state.homes);
            state.homes.swap(from, to);
            leavers_before = if leavers_after == 0 { 0 } else { leavers(&state.homes) };
            state.homes.swap(from, to);
        } else {
            leavers_before = leavers(&state.homes);
            state.homes.swap(from, to);
            leavers_after = if leavers_before == 0 { 0 } else { leavers(&state.homes) };
        }
        let gained = after.distance + 2 * leavers_after;
        let lost = before.distance + 2 * leavers_before;
        state.astray ^= self.bit_if_home(home, from) ^ self.bit_if_home(home, to);
        state.hash ^= before.hash ^ after.hash;
        state.rank = state.rank + after.rank + LEAVER * leavers_after - before.rank - LEAVER * leavers_before;
        state.lower_bound = state.lower_bound + gained as u16 - lost as u16;
        state.blank = from as u8;
    }

    #[inline]
    fn rank(&self, state: &State<N>) -> u32 {
        let errands = self.errands.get(state.astray.trailing_zeros() as usize);
        state.rank + errands.map_or(0, |errands| errands[usize::from(state.blank)].into())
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
