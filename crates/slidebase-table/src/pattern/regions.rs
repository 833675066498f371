//! The shapes of a pattern that counts tiles moved.
//!
//! Only moves of the pattern's own tiles count, so the distances of patterns that share no tile add up. The
//! blank then roams for free among the other cells, and a shape is the set of cells that the tiles occupy,
//! with the connected *region* of the other cells where the blank is. Shapes are numbered by rising mask, and
//! within a mask by the region's lowest cell.
//!
//! Each order has a row of bits, one for each shape. Half of all moves keep the order, so a search stays
//! within a row and finds much of it cached.

use prefetch_index::prefetch_index;
use slidebase_puzzle::Board;

use super::cells::{bits, count_below, dense, masks};
use super::{PatternSpec, Shapes};
use crate::TableKind;
use crate::index::{Insertion, Shuffle, rank_count};

/// The bits in the low half of a mask.
const LOW_BITS: usize = 12;
/// A region's number has four bits. Each tile cuts off at most three more, so five tiles always fit.
const MAX_REGIONS: usize = 16;
/// The number of a mask's first shape has three bytes.
const MAX_SHAPES: u32 = 1 << 24;

/// For one mask: each cell's region in four bits, and in the last three bytes the number of its first shape.
type MaskRecord = [u8; 16];

/// One shape.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// The cells of the pattern's tiles.
    pub occupied: u32,
    /// Any cell of the blank's region.
    pub blank: u32,
}

/// All shapes of a given number of tiles on a board of up to 25 cells.
#[derive(Debug)]
pub struct Regions {
    tiles: u32,
    neighbours: Vec<u32>,
    /// The cells at an odd distance from the first.
    black: u32,
    count: u32,
    /// The bits in the row of one order: a whole number of words.
    row_bits: u64,
    // A mask's position among those with as many bits is the number of masks with a smaller high half,
    // plus its low half's position among the low halves with as many bits. With halves of two bits, the
    // masks of two tiles run 0011, 0101, 0110, 1001, 1010, 1100. Three have a high half below that of
    // 1010, and its low half 10 comes second of 01 and 10, so its position is 3 + 1.
    before_high: [u32; 1 << (TableKind::MAX_PATTERN_CELLS - LOW_BITS)],
    among_low: [u16; 1 << LOW_BITS],
    records: Vec<MaskRecord>,
}

impl Regions {
    #[inline(always)]
    fn record_of(&self, occupied: u32) -> usize {
        let high = (occupied as usize >> LOW_BITS) % self.before_high.len();
        let low = occupied as usize % (1 << LOW_BITS);
        (self.before_high[high] + u32::from(self.among_low[low])) as usize
    }

    /// Asks memory for what numbering a shape with these cells reads.
    #[inline(always)]
    pub fn prefetch(&self, occupied: u32) {
        prefetch_index(&self.records, self.record_of(occupied));
    }

    /// The connected sets of cells that `occupied` leaves, by their lowest cell.
    fn regions_around(&self, occupied: u32) -> impl Iterator<Item = u32> {
        let mut free = !occupied & ((1 << self.neighbours.len()) - 1);
        std::iter::from_fn(move || {
            let region = (free != 0).then(|| self.flood(free, free.trailing_zeros()))?;
            free ^= region;
            Some(region)
        })
    }

    /// The cells of `free` that are joined to `start`.
    fn flood(&self, free: u32, start: u32) -> u32 {
        let mut region = 1u32 << start;
        let mut done = 0;
        while done != region {
            let cell = (region ^ done).trailing_zeros();
            done |= 1 << cell;
            region |= self.neighbours[cell as usize] & free;
        }
        region
    }

    /// Numbers the shapes of the next mask, unless they overflow their record.
    fn push(&mut self, occupied: u32) -> Option<()> {
        if self.among_low[occupied as usize % (1 << LOW_BITS)] == 0 {
            self.before_high[occupied as usize >> LOW_BITS] = self.records.len() as u32;
        }
        let mut record = u128::from(self.count) << (128 - 24);
        let mut regions = 0;
        for region in self.regions_around(occupied) {
            if regions > 0 {
                record |= bits(region).map(|cell| (regions as u128) << (4 * cell)).sum::<u128>();
            }
            regions += 1;
        }
        self.count += regions as u32;
        self.records.push(record.to_le_bytes());
        (regions <= MAX_REGIONS && self.count <= MAX_SHAPES).then_some(())
    }
}

impl Shapes for Regions {
    type Shape = Region;

    fn new(board: &Board, spec: PatternSpec) -> Option<Regions> {
        let around = |cell| board.neighbours(cell).map(|(_, next)| 1 << dense(board, next)).sum();
        let colour = |cell: usize| board.manhattan(cell, 0) as u32 % 2;
        let mut low_halves_with = [0; LOW_BITS + 1];
        let among_low = std::array::from_fn(|low| {
            let seen = &mut low_halves_with[low.count_ones() as usize];
            *seen += 1;
            *seen - 1
        });
        let mut shapes = Regions {
            tiles: spec.tiles(),
            neighbours: board.cells().map(around).collect(),
            black: (0..).zip(board.cells()).map(|(number, cell)| colour(cell) << number).sum(),
            count: 0,
            row_bits: 0,
            before_high: [0; _],
            among_low,
            records: Vec::new(),
        };
        for occupied in masks(board.cell_count() as u32, shapes.tiles) {
            shapes.push(occupied)?;
        }
        shapes.row_bits = shapes.count.next_multiple_of(64).into();
        Some(shapes)
    }

    fn count(&self) -> u32 {
        self.count
    }

    fn all(&self) -> impl Iterator<Item = Region> {
        masks(self.neighbours.len() as u32, self.tiles).flat_map(|occupied| {
            self.regions_around(occupied).map(move |cells| Region { occupied, blank: cells.trailing_zeros() })
        })
    }

    #[inline(always)]
    fn number(&self, Region { occupied, blank }: Region) -> u32 {
        let record = &self.records[self.record_of(occupied)];
        let first = u32::from_le_bytes(record.as_chunks().0[3]) >> 8;
        first + u32::from(record[blank as usize / 2 % 16] >> (blank % 2 * 4) & 15)
    }

    fn home(&self, spec: PatternSpec, blank: u32) -> Region {
        Region { occupied: spec.numbered, blank }
    }

    /// A move takes one tile from a black cell of the chequerboard to a white one, or back.
    fn differ_in_colour(&self, one: Region, other: Region) -> bool {
        ((one.occupied ^ other.occupied) & self.black).count_ones() % 2 == 1
    }

    fn moves(&self, Region { occupied, blank }: Region) -> impl Iterator<Item = (Region, Shuffle)> {
        let region = self.flood(!occupied, blank);
        bits(occupied).flat_map(move |from| {
            bits(self.neighbours[from as usize] & region).map(move |to| {
                let moved = occupied ^ 1 << from ^ 1 << to;
                let insertion =
                    Insertion::new(count_below(occupied, from) as u8, count_below(moved, to) as u8);
                (Region { occupied: moved, blank: from }, insertion.into())
            })
        })
    }

    fn bytes(&self) -> u64 {
        2 * rank_count(self.tiles as usize) * self.row_bits / 8
    }

    #[inline(always)]
    fn entry(&self, shape_number: u32, rank: u32, parity: u32) -> u64 {
        u64::from(2 * rank + parity) * self.row_bits + u64::from(shape_number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Six tiles on the crossings of this fishbone cut the other cells into 19 regions, and five into 16.
    #[test]
    fn more_regions_than_four_bits_hold_are_refused() {
        let is_hole = |cell: usize| cell / 13 != 1 && (cell % 13).is_multiple_of(2);
        let fishbone = Board::with_holes(13, 3, is_hole).unwrap();
        assert_eq!(fishbone.cell_count(), 25);
        assert!(Regions::new(&fishbone, PatternSpec::of_tiles(0b111111)).is_none());
        let shapes = Regions::new(&fishbone, PatternSpec::of_tiles(0b11111)).unwrap();
        assert!(shapes.all().map(|shape| shapes.number(shape)).eq(0..shapes.count()));
    }
}
