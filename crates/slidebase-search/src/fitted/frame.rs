//! A position as the fitted evaluation sees it.

use slidebase_puzzle::Move;

use super::{BLANK_ROWS, CELLS, SIDE, SIZE_ROWS, VIEWS};
use crate::beam::mix;

/// The number of a row of weights, in each view.
pub type Feature = [usize; VIEWS];

/// A rectangle in the top left of a square of [`SIDE`] cells, in which all other tiles are home. The blank's
/// home is the first cell, and every tile is named by its home.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    tiles: [u8; CELLS],
    blank: u8,
    /// The blank's last step.
    arrival: Move,
    /// The tiles that must step out of a line to let others pass.
    leavers: u8,
    /// The sum of the tiles' distances from their homes.
    distance: u16,
    /// The width and the height.
    size: [u8; 2],
    hash: u64,
}

/// What is known of a cell, or of the tile whose home it is. Arrays hold the row's, then the column's.
#[derive(Clone, Copy)]
struct Cell {
    lines: [u8; 2],
    transposed: u8,
    /// For each line, a bit for the tile's place along it if it belongs there, and else 0.
    cards: [[u8; SIDE]; 2],
}

static KNOWN: [Cell; CELLS] = {
    let mut known = [Cell { lines: [0; 2], transposed: 0, cards: [[0; SIDE]; 2] }; CELLS];
    // The blank belongs to no line, so its entry stays empty.
    let mut cell = 1;
    while cell < CELLS {
        let (row, column) = (cell / SIDE, cell % SIDE);
        known[cell].lines = [row as u8, column as u8];
        known[cell].transposed = (column * SIDE + row) as u8;
        known[cell].cards[0][row] = 1 << column;
        known[cell].cards[1][column] = 1 << row;
        cell += 1;
    }
    known
};

/// For the row of each tile in each cell.
static HASHES: [u64; CELLS * CELLS] = {
    let mut hashes = [0; _];
    let mut row = 0;
    while row < hashes.len() {
        hashes[row] = mix(row as u64);
        row += 1;
    }
    hashes
};

#[inline(always)]
fn known(cell: usize) -> &'static Cell {
    &KNOWN[cell % CELLS]
}

/// The feature of `tile` being in `cell`. Tile 10 in cell 3 has row `10 * 64 + 3`; and in the second view,
/// where it is tile 17 in cell 24, row `17 * 64 + 24`.
#[inline(always)]
pub fn placement(tile: usize, cell: usize) -> Feature {
    [tile * CELLS + cell, usize::from(known(tile).transposed) * CELLS + usize::from(known(cell).transposed)]
}

impl Frame {
    /// A solved board.
    pub fn new(width: usize, height: usize) -> Frame {
        let tiles = std::array::from_fn(|cell| cell as u8);
        let size = [width as u8, height as u8];
        Frame { tiles, blank: 0, arrival: Move::Up, leavers: 0, distance: 0, size, hash: 0 }
    }

    /// The same board with each of these tiles, the blank among them, in the cell that is paired with it.
    pub fn with(mut self, placements: impl Iterator<Item = (usize, usize)>) -> Frame {
        placements.for_each(|(tile, cell)| self.tiles[cell] = tile as u8);
        self.blank = self.tiles.iter().position(|&tile| tile == 0).expect("there is a blank") as u8;
        let apart =
            |(tile, cell)| (0..2).map(move |axis| known(tile).lines[axis].abs_diff(known(cell).lines[axis]));
        self.distance = self.placements().flat_map(apart).map(u16::from).sum();
        self.leavers = (0..SIDE).map(|line| self.leavers_in(0, line) + self.leavers_in(1, line)).sum();
        self
    }

    fn placements(&self) -> impl Iterator<Item = (usize, usize)> {
        self.tiles.iter().map(|&tile| usize::from(tile)).zip(0..).filter(|&(tile, _)| tile != 0)
    }

    /// The features of the tiles and of the board's size.
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        let [width, height] = self.size.map(|side| SIZE_ROWS + usize::from(side) - 1);
        let size = [[width, width + SIDE], [height + SIDE, height]];
        self.placements().map(|(tile, cell)| placement(tile, cell)).chain(size)
    }

    /// The feature of the blank's cell and its last step, which the next must not undo.
    #[inline(always)]
    pub fn blank_feature(&self) -> Feature {
        // Transposing turns down (0) into right (2), and left (1) into up (3). So cell 3 after a step right
        // is `4 * 3 + 2` rows in; in the second view it is cell 24 after a step down, and `4 * 24` rows in.
        let cell = self.blank();
        let step = self.arrival as usize;
        [BLANK_ROWS + 4 * cell + step, BLANK_ROWS + 4 * usize::from(known(cell).transposed) + (step ^ 2)]
    }

    /// The blank's cell.
    #[inline(always)]
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The steps that keep the blank on the board and do not undo its last.
    #[inline(always)]
    pub fn may_step(&self, step: Move) -> bool {
        step != self.arrival.reverse() && self.has_room(step)
    }

    /// Whether a step keeps the blank on the board.
    #[inline(always)]
    pub fn has_room(&self, step: Move) -> bool {
        let ([row, column], [width, height]) = (known(self.blank()).lines, self.size);
        [row + 1 < height, column > 0, column + 1 < width, row > 0][step as usize]
    }

    /// The tiles that must step out of a line to let others pass.
    #[inline(always)]
    pub fn leavers(&self) -> u8 {
        self.leavers
    }

    /// Never more than the distance to the goal, and 0 only there.
    #[inline(always)]
    pub fn lower_bound(&self) -> u32 {
        u32::from(self.distance) + 2 * u32::from(self.leavers)
    }

    /// Equal for equal positions that came from one frame by steps.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Makes a legal step, and returns the feature that is lost and the one that is gained.
    #[inline(always)]
    pub fn step(&mut self, step: Move) -> [Feature; 2] {
        let to = self.blank();
        let from = to.wrapping_add_signed([SIDE as isize, -1, 1, -(SIDE as isize)][step as usize]);
        let tile = usize::from(self.tiles[from]);
        // A tile that goes up or down changes its row, and the order of no column.
        let axis = usize::from(matches!(step, Move::Left | Move::Right));
        let [own, before, after] = [tile, from, to].map(|cell| known(cell).lines[axis]);
        self.distance = self.distance + u16::from(own.abs_diff(after)) - u16::from(own.abs_diff(before));
        if own == before || own == after {
            self.leavers -= self.leavers_in(axis, own.into());
            self.tiles.swap(from, to);
            self.leavers += self.leavers_in(axis, own.into());
        } else {
            self.tiles.swap(from, to);
        }
        self.blank = from as u8;
        self.arrival = step;
        let change = [placement(tile, from), placement(tile, to)];
        self.hash ^= HASHES[change[0][0]] ^ HASHES[change[1][0]];
        change
    }

    /// As `Geometry::leavers`, for a row (axis 0) or a column.
    #[inline(always)]
    fn leavers_in(&self, axis: usize, line: usize) -> u8 {
        let line = line.min(SIDE - 1);
        let (first, stride) = if axis == 0 { (line * SIDE, 1) } else { (line, SIDE) };
        let mut tops = 0u8;
        let mut leavers = 0;
        for along in 0..SIDE {
            let card = known(self.tiles[first + along * stride].into()).cards[axis][line];
            leavers += u8::from((card != 0) & (tops > card));
            tops = tops & tops.wrapping_sub(card) | card;
        }
        leavers
    }
}
