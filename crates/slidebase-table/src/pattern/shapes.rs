//! The numbering of a pattern's shapes.
//!
//! A *shape* is the set of cells that the pattern's tiles occupy, and the region of the other cells where
//! the blank is. Cells count from 0 in reading order, holes skipped, and a set of them is a bit mask.
//! Shapes are numbered by rising mask, and within a mask by the region's lowest cell.

use slidebase_puzzle::Board;

use crate::TableKind;
use crate::index::Lift;

/// The low half of a mask.
const LOW_BITS: usize = 12;

/// For one mask: each cell's region in four bits, then the number of its first shape in three bytes.
type Regions = [u8; 16];

/// All shapes of a given number of tiles on a board of up to 25 cells.
#[derive(Debug)]
pub struct Shapes {
    tiles: u32,
    neighbours: Vec<u32>,
    count: u32,
    // A mask's position among those with as many bits is the number of masks with a smaller high half,
    // plus its low half's position among the low halves with as many bits.
    before_high: [u32; 1 << (TableKind::MAX_PATTERN_CELLS - LOW_BITS)],
    among_low: [u16; 1 << LOW_BITS],
    regions: Vec<Regions>,
}

/// The positions of the set bits, rising.
pub fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// A cell's number with the holes skipped.
pub fn dense(board: &Board, cell: usize) -> u32 {
    board.cells().take_while(|&earlier| earlier < cell).count() as u32
}

impl Shapes {
    /// Numbers the shapes of `tiles` tiles, at least one, on `board`.
    pub fn new(board: &Board, tiles: u32) -> Shapes {
        let around = |cell| board.neighbours(cell).map(|(_, next)| 1 << dense(board, next)).sum();
        let neighbours: Vec<u32> = board.cells().map(around).collect();
        let mut seen = [0; LOW_BITS + 1];
        let among_low = std::array::from_fn(|low| {
            seen[low.count_ones() as usize] += 1;
            seen[low.count_ones() as usize] - 1
        });
        let mut shapes =
            Shapes { tiles, neighbours, count: 0, before_high: [0; _], among_low, regions: vec![] };
        for mask in shapes.masks() {
            if shapes.among_low[mask as usize % (1 << LOW_BITS)] == 0 {
                shapes.before_high[mask as usize >> LOW_BITS] = shapes.regions.len() as u32;
            }
            let (mut packed, mut count) = (u128::from(shapes.count) << 104, 0);
            for region in shapes.regions_of(mask) {
                for cell in bits(if count == 0 { 0 } else { region }) {
                    packed |= u128::from(count) << (4 * cell);
                }
                count += 1;
            }
            shapes.count += count;
            shapes.regions.push(packed.to_le_bytes());
        }
        shapes
    }

    /// Every mask with the right number of bits, rising (Gosper's rule).
    fn masks(&self) -> impl Iterator<Item = u32> + use<> {
        let end = 1 << self.neighbours.len();
        let next = |&mask: &u32| {
            let carried = mask + (mask & mask.wrapping_neg());
            Some(carried | (mask ^ carried) >> 2 >> mask.trailing_zeros())
        };
        std::iter::successors(Some((1 << self.tiles) - 1), next).take_while(move |&mask| mask < end)
    }

    fn regions_of(&self, mask: u32) -> impl Iterator<Item = u32> {
        let mut free = !mask & ((1 << self.neighbours.len()) - 1);
        std::iter::from_fn(move || {
            let region = (free != 0).then(|| self.flood(free, free.trailing_zeros()))?;
            free ^= region;
            Some(region)
        })
    }

    /// The cells of `free` that are joined to `start`.
    fn flood(&self, free: u32, start: u32) -> u32 {
        let (mut done, mut region) = (0, 1u32 << start);
        while done != region {
            let cell = (region ^ done).trailing_zeros();
            done |= 1 << cell;
            region |= self.neighbours[cell as usize] & free;
        }
        region
    }

    /// The number of shapes.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The words that hold one bit for each shape.
    pub fn row_words(&self) -> usize {
        self.count.div_ceil(64) as usize
    }

    /// Each shape in order, as its tiles' cells and one cell of its blank.
    pub fn all(&self) -> impl Iterator<Item = (u32, u32)> {
        self.masks().flat_map(|mask| self.regions_of(mask).map(move |region| (mask, region.trailing_zeros())))
    }

    /// The number of the shape with tiles on `mask` and the blank on `blank`.
    #[inline(always)]
    pub fn number(&self, mask: u32, blank: u32) -> u32 {
        let (high, low) =
            ((mask as usize >> LOW_BITS) % self.before_high.len(), mask as usize % (1 << LOW_BITS));
        let position = self.before_high[high] + u32::from(self.among_low[low]);
        let regions = &self.regions[position as usize];
        let first = u32::from_le_bytes(regions.as_chunks().0[3]) >> 8;
        first + u32::from(regions[blank as usize / 2 % 16] >> (blank % 2 * 4) & 15)
    }

    /// Every move of a pattern tile into the blank's region: the new mask, the blank's new cell, and the
    /// lift on the tiles' reading order.
    pub fn moves(&self, mask: u32, blank: u32) -> impl Iterator<Item = (u32, u32, Lift)> {
        let region = self.flood(!mask, blank);
        let place = |mask: u32, cell: u32| (mask & ((1 << cell) - 1)).count_ones() as u8;
        bits(mask).flat_map(move |from| {
            bits(self.neighbours[from as usize] & region).map(move |to| {
                let moved = mask ^ 1 << from ^ 1 << to;
                (moved, from, Lift::new(place(mask, from), place(moved, to)))
            })
        })
    }
}
