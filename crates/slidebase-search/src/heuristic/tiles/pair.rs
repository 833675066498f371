//! Two views that are kept up to date together: a partition and its mirror image, or two partitions.
//! Each is a *side* of the pair. A move touches one pattern on each side.

use slidebase_table::Error;
use slidebase_table::index::{Places, WEIGHTS, rank};
use slidebase_table::pattern::{Pattern, PatternDatabase, Region, Regions, bits};
use slidebase_table::store::{BadBlock, Body};

use super::hops::{Hop, Passed, SIDES};
use crate::heuristic::has_risen;

/// Tiles stay below this.
pub(super) const TILES: usize = 32;
/// [`Spot::order`] has the rank in its low bits. From here on it has a count with the order's parity.
const SWAPS_SHIFT: u32 = 22;
/// That count starts mid-range in its 8 bits, as ten tiles can move it by 45 either way.
const FIRST_SWAPS: u32 = 128;
/// At the top, so that it wraps by itself: the pattern's distance, modulo 4.
const RESIDUE_SHIFT: u32 = 30;

/// Where one pattern's tiles are.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    occupied: u32,
    order: u32,
}

/// On each side, the spot of each of up to `PARTS` patterns.
pub(super) type Spots<const PARTS: usize> = [[Spot; PARTS]; SIDES];

/// What a move changes on each side.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Change {
    /// The entry after the move.
    bits: [u64; SIDES],
    /// Its residue is the one before the move until the entry has been read.
    spots: [Spot; SIDES],
}

#[derive(Debug)]
pub(super) struct Pair<const PARTS: usize> {
    /// Spare places repeat the last pattern; no tile points to them.
    patterns: [[Pattern<Regions>; PARTS]; SIDES],
    /// For each tile and side: its pattern, and its number there.
    parts: [[u8; SIDES]; TILES],
    numbers: [[u8; SIDES]; TILES],
    /// `passing[tile][2 * side + forward][other]` is the change in [`Spot::order`] when the tile passes the
    /// other one in reading order. The first side's is in the low half and the second's in the high half,
    /// so that one sum serves both.
    passing: [[[i64; TILES]; 2 * SIDES]; TILES],
}

/// The two halves of a sum of [`Pair::passing`]. A negative low half has borrowed from the high one: changes
/// of -3 and +5 add up to `5 * 2^32 - 3`, whose high half reads 4. Adding 2^31 first gives that one back.
#[inline(always)]
fn halves(both: i64) -> [u32; SIDES] {
    [both as u32, ((both + (1 << 31)) >> 32) as u32]
}

impl<const PARTS: usize> Pair<PARTS> {
    /// `homes` has, for each tile but the blank, its goal cell as each side numbers the cells.
    pub(super) fn new(partitions: [&[Pattern<Regions>]; SIDES], homes: &[(usize, [u32; SIDES])]) -> Self {
        let mut pair = Pair {
            patterns: partitions
                .map(|list| std::array::from_fn(|part| list[part.min(list.len() - 1)].clone())),
            parts: [[u8::MAX; SIDES]; TILES],
            numbers: [[0; SIDES]; TILES],
            passing: [[[0; TILES]; 2 * SIDES]; TILES],
        };
        for (side, partition) in partitions.into_iter().enumerate() {
            for (part, pattern) in (0..).zip(partition) {
                let owner =
                    |cell| homes.iter().find(|(_, home)| home[side] == cell).expect("a tile's home").0;
                pair.add_pattern(side, part, &bits(pattern.spec.numbered).map(owner).collect::<Vec<_>>());
            }
        }
        pair
    }

    /// `tiles` are in the order of the pattern's numbers.
    fn add_pattern(&mut self, side: usize, part: u8, tiles: &[usize]) {
        for (number, &tile) in tiles.iter().enumerate() {
            self.parts[tile][side] = part;
            self.numbers[tile][side] = number as u8;
            for (other_number, &other) in tiles.iter().enumerate() {
                // Only the digit of the higher of the two changes. If number 4 goes forward past number 1,
                // one more lower tile comes before it: its digit rises by one, and the rank by 4!/2 = 12.
                // If 1 goes forward past 4, the rank falls by 12. Either way the parity flips.
                let step = WEIGHTS[number.max(other_number)] as i64 + (1 << SWAPS_SHIFT);
                let forward = (if number > other_number { step } else { -step }) << (32 * side);
                self.passing[tile][2 * side + 1][other] = forward;
                self.passing[tile][2 * side][other] = -forward;
            }
        }
    }

    /// One side's spots and sum, from scratch. `placed` has each tile, the blank too, with its cell there.
    pub(super) fn look_up(
        &self,
        table: &PatternDatabase<Regions>,
        side: usize,
        placed: impl Iterator<Item = (usize, u32)> + Clone,
    ) -> Result<([Spot; PARTS], i16), Error> {
        let (_, blank) = placed.clone().find(|&(tile, _)| tile == 0).expect("there is a blank");
        let mut spots = [Spot::default(); PARTS];
        let mut sum = 0;
        for (part, spot) in spots.iter_mut().enumerate() {
            let members = placed.clone().filter(|&(tile, _)| usize::from(self.parts[tile][side]) == part);
            let occupied: u32 = members.clone().map(|(_, cell)| 1 << cell).sum();
            if occupied == 0 {
                continue;
            }
            let mut places = Places::default();
            for (tile, cell) in members {
                places[usize::from(self.numbers[tile][side])] = (occupied % (1 << cell)).count_ones() as u8;
            }
            let (rank, is_odd) = rank(places.into_iter().take(occupied.count_ones() as usize));
            let distance = table.distance(&self.patterns[side][part], Region { occupied, blank }, places)?;
            let swaps = FIRST_SWAPS + u32::from(is_odd);
            *spot = Spot { occupied, order: rank as u32 | swaps << SWAPS_SHIFT | distance << RESIDUE_SHIFT };
            sum += distance as i16;
        }
        Ok((spots, sum))
    }

    /// Asks memory for the shapes that [`Pair::locate`] will number.
    #[inline(always)]
    pub(super) fn prepare(&self, spots: &Spots<PARTS>, hop: &Hop, tile: usize) {
        for (side, spots) in spots.iter().enumerate() {
            let part = self.part(tile, side);
            self.patterns[side][part].shapes.prefetch(spots[part].occupied ^ hop.flip[side]);
        }
    }

    /// Finds the entries after `tile` has moved by `hop`, without touching the table.
    #[inline(always)]
    pub(super) fn locate(
        &self,
        spots: &Spots<PARTS>,
        hop: &Hop,
        tile: usize,
        tile_on: impl Fn(u8) -> usize,
    ) -> Change {
        let pass = |&(cell, way): &Passed| self.passing[tile][usize::from(way) % 4][tile_on(cell)];
        let mut both: i64 = hop.near.iter().map(pass).sum();
        for passed in &hop.far {
            both += pass(passed);
        }
        let mut change = Change::default();
        for (side, reordering) in halves(both).into_iter().enumerate() {
            let part = self.part(tile, side);
            let before = spots[side][part];
            let occupied = before.occupied ^ hop.flip[side];
            let order = before.order.wrapping_add(reordering);
            let region = Region { occupied, blank: hop.side_to[side].into() };
            change.spots[side] = Spot { occupied, order };
            change.bits[side] =
                self.patterns[side][part].bit(region, order % (1 << SWAPS_SHIFT), order >> SWAPS_SHIFT & 1);
        }
        change
    }

    /// Takes over the change that `tile` made, once it has been read.
    #[inline(always)]
    pub(super) fn apply(&self, spots: &mut Spots<PARTS>, tile: usize, change: &Change) {
        for (side, spots) in spots.iter_mut().enumerate() {
            spots[self.part(tile, side)] = change.spots[side];
        }
    }

    #[inline(always)]
    fn part(&self, tile: usize, side: usize) -> usize {
        usize::from(self.parts[tile][side]) % PARTS
    }
}

impl Change {
    #[inline(always)]
    pub(super) fn prefetch(&self, body: Body) {
        self.bits.iter().for_each(|bit| body.prefetch((bit / 8) as usize));
    }

    /// Reads the entries. `sums` were taken to have fallen, and are put right.
    #[inline(always)]
    pub(super) fn read(&mut self, sums: &mut [i16; SIDES], body: Body) -> Result<(), BadBlock> {
        for ((spot, sum), bit) in self.spots.iter_mut().zip(sums).zip(self.bits) {
            let rise = 2 * i16::from(has_risen(spot.order >> RESIDUE_SHIFT, body.bit(bit)?));
            spot.order = spot.order.wrapping_add_signed(i32::from(rise - 1) << RESIDUE_SHIFT);
            *sum = sum.wrapping_add(rise);
        }
        Ok(())
    }
}
