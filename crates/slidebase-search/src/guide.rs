//! Steers a beam on a whole board, with no table of patterns.
//!
//! The weights were chosen by measuring solution lengths on random boards.

use std::cmp::Reverse;

use slidebase_puzzle::{Goal, Move, Position};

use crate::Budget;
use crate::alone::Losses;
use crate::beam::{Guide, mix};
use crate::geometry::Geometry;

/// Boards with an area below the first of these get smaller states, and the second is too large for a guide.
pub(crate) const SMALL_AREA: usize = 64;
pub(crate) const MEDIUM_AREA: usize = 128;

/// Ranks are in fixed point, and this is one cell of one tile's distance.
const UNIT: f32 = 64.0;

/// What the parts of a rank weigh, in cells of distance.
#[derive(Debug)]
struct Weights {
    /// Of a tile's squared distance: two tiles a little way off are easier than one far off.
    square: f32,
    /// A tile weighs this much more for each cell between its home and the blank's, since the blank ends there.
    outlying: f32,
    /// For each two moves that tiles lose to each other.
    loss: f32,
    /// The blank has yet to visit the outermost home that lacks its tile. These are for each cell of the way
    /// there and of the way back; without them the beam leaves tiles behind on larger boards.
    way_out: f32,
    way_back: f32,
}

const WITH_PAIRS: Weights = Weights { square: 0.16, outlying: 0.03, loss: 2.2, way_out: 0.5, way_back: 1.0 };
/// Up to this many cells, no tile is ever far from the blank, and its errands only mislead.
const CELLS_WITHOUT_ERRANDS: usize = 36;
const WITHOUT_ERRANDS: Weights = Weights { outlying: 0.0, way_out: 0.0, way_back: 0.0, ..WITH_PAIRS };
/// Where the pairs' losses would cost more than the search, or the board is too large, only linear conflicts are known.
const WITH_CONFLICTS: Weights =
    Weights { square: 0.4, outlying: 0.05, loss: 5.0, way_out: 0.7, way_back: 2.0 };

/// For boards with an area below `N`, which is at most 128.
#[derive(Debug)]
pub(crate) struct DistanceGuide<const N: usize> {
    geometry: Geometry,
    losses: Option<Losses>,
    /// The rank of two moves lost.
    loss: u32,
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
    /// Ranks by linear conflicts, which take no time to work out.
    pub(crate) fn new(goal: &Goal) -> Self {
        DistanceGuide::with_losses(goal, Geometry::new(goal), None)
    }

    /// Ranks by what each pair of tiles loses, on the way from `start` alone; or failing that, as [`Self::new`].
    pub(crate) fn by_pairs(start: &Position, goal: &Goal, budget: Budget) -> Self {
        let geometry = Geometry::new(goal);
        let losses = Losses::new(start, goal, &geometry, budget);
        DistanceGuide::with_losses(goal, geometry, losses)
    }

    fn with_losses(goal: &Goal, geometry: Geometry, losses: Option<Losses>) -> Self {
        let Weights { square, outlying: per_cell, loss, way_out, way_back } = match losses {
            None => WITH_CONFLICTS,
            Some(_) if goal.is_ordinary() && goal.board().cell_count() <= CELLS_WITHOUT_ERRANDS => {
                WITHOUT_ERRANDS
            }
            Some(_) => WITH_PAIRS,
        };
        let (board, solved) = (goal.board(), goal.position());
        let from_blank = geometry.distances_from(&[solved.blank()]);
        let mut homes: Vec<usize> = board.cells().collect();
        homes.sort_by_key(|&home| Reverse(from_blank[home]));
        let mut shares = vec![[Share::default(); N]; board.area()];
        let mut bits = [0; N];
        let mut errands = vec![[0; N]; homes.len()];
        for (number, &home) in homes.iter().enumerate() {
            let is_free = Some(goal.class_of(solved.tiles()[home])) == goal.free_class();
            bits[home] = u128::from(home != solved.blank() && !is_free) << number;
            let outlying = f32::from(from_blank[home]);
            let from_home = geometry.distances_from(&[home]);
            for cell in board.cells() {
                errands[number][cell] =
                    (UNIT * (way_out * f32::from(from_home[cell]) + way_back * outlying)) as u16;
                let distance = geometry.distance(home, cell);
                // As the crow flies, plus any detour round holes: a tile goes fastest along a diagonal.
                let [columns, rows] =
                    if geometry.has_choice(home) { [0, 0] } else { geometry.offsets(home, cell) };
                let flight =
                    ((columns * columns + rows * rows) as f32).sqrt() + (distance - columns - rows) as f32;
                let rank = UNIT * (1.0 + per_cell * outlying) * (distance as f32 + square * flight * flight);
                shares[home][cell] =
                    Share { hash: mix((home * N + cell) as u64), rank: rank as u32, distance };
            }
        }
        DistanceGuide { geometry, losses, loss: (UNIT * loss) as u32, shares, bits, errands }
    }

    /// The leavers of the line that the tile in `from` crosses, before it slides and after.
    #[inline(always)]
    fn leavers(&self, homes: &mut [u8; N], [from, to]: [usize; 2], step: Move, nears: bool) -> [u32; 2] {
        let Some(line) = self.geometry.crossed(homes[from].into(), [from, to], step) else { return [0; 2] };
        let mut with_tile_on = |cell: usize| {
            homes.swap(from, cell);
            let leavers = self.geometry.leavers(line, homes);
            homes.swap(from, cell);
            leavers
        };
        // A line that has no conflict with the tile in it has none without.
        let inside = with_tile_on(if nears { to } else { from });
        let outside = if inside == 0 { 0 } else { with_tile_on(if nears { from } else { to }) };
        if nears { [outside, inside] } else { [inside, outside] }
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
        let distances = self.geometry.distances(&homes);
        // The sum of all pairs' losses is no bound, since they share their moves.
        let (lost, lower_bound) = match &self.losses {
            Some(losses) => (losses.total_at_start(), distances),
            None => (self.geometry.estimate(&homes) - distances, self.geometry.estimate(&homes)),
        };
        let mut root = State {
            homes: std::array::from_fn(|cell| homes.get(cell).map_or(0, |&home| home as u8)),
            astray: self.bits.iter().sum(),
            hash: 0,
            rank: self.loss * (lost / 2),
            lower_bound: lower_bound as u16,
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
        let nears = after.distance < before.distance;
        let [lost_before, lost_after] = match &self.losses {
            Some(losses) => {
                let changes = losses.changes(&parent.homes, [from, to], step);
                if nears { [0, changes] } else { [changes, 0] }
            }
            None => {
                let leavers = self.leavers(&mut state.homes, [from, to], step, nears);
                state.lower_bound = state.lower_bound + 2 * leavers[1] as u16 - 2 * leavers[0] as u16;
                leavers
            }
        };
        state.homes.swap(from, to);
        state.astray ^= self.bit_if_home(home, from) ^ self.bit_if_home(home, to);
        state.hash ^= before.hash ^ after.hash;
        state.rank = state.rank + after.rank + self.loss * lost_after - before.rank - self.loss * lost_before;
        state.lower_bound = state.lower_bound + after.distance as u16 - before.distance as u16;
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
