//! How good a position on a large board is, worked out from its parent in constant time.
//!
//! The weights were chosen by measuring solution lengths on random boards.

use slidebase_puzzle::{Metric, Move};

use crate::rows::grid::{CELLS, Grid, STRIDE, beside, distance, offsets};

/// Ranks are in fixed point. A tile next to its home costs two units.
pub(super) const UNIT: i32 = 256;
/// For each cell between the blank and the line's next tile.
const FETCH: i32 = 3 * UNIT;
/// For each cell between that tile and its home.
const CARRY: i32 = 6 * UNIT;
/// For each tile of the line that is still to place.
const UNPLACED: i32 = 40 * UNIT;
/// In slides, going straight on is free, so it gets most of a sweep's toll back; a turn costs more.
const FARES_IN_SLIDES: [i32; 2] = [-UNIT, 4 * UNIT];
/// Makes a finished line better than anything else.
const FINISHED: i32 = -(1 << 28);
/// How far past its present best value a cell's potential is moved, which speeds convergence; below 2.
const OVER_RELAXATION: f32 = 1.8;

/// A position's score, relative to the position where the sweep began.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    /// The lower the better.
    pub(super) rank: i32,
    /// The part of the rank that comes from the line.
    errand: i32,
    /// How many tiles from the beginning of the line are home.
    placed: u16,
}

/// Every tile is drawn toward its home, the more strongly the farther off it is. If there is a *line* to
/// finish, the first of its tiles that is not home is drawn harder still, and the blank is drawn to that.
#[derive(Debug)]
pub(super) struct Score {
    /// The cost of a tile, at `rows * STRIDE + columns` from its home.
    costs: Box<[i32; CELLS]>,
    /// What the blank's being in each cell adds to the rank while there is no line; see [`Score::level`].
    potentials: Box<[i32; CELLS]>,
    /// What a move adds to the rank if it goes straight on, and if it turns.
    fares: [i32; 2],
    line: Vec<usize>,
    /// Each tile's place in the line, or `u16::MAX`.
    places: Box<[u16; CELLS]>,
}

impl Score {
    pub(super) fn new(metric: Metric) -> Score {
        let cost = |index: usize| {
            let (rows, columns) = ((index / STRIDE) as f32, (index % STRIDE) as f32);
            let square = rows * rows + columns * columns;
            (UNIT as f32 * (square + (rows + columns + square.sqrt()) / 2.0)) as i32
        };
        Score {
            costs: Box::new(std::array::from_fn(cost)),
            potentials: Box::new([0; CELLS]),
            fares: if metric == Metric::Slides { FARES_IN_SLIDES } else { [0; 2] },
            line: Vec::new(),
            places: Box::new([u16::MAX; CELLS]),
        }
    }

    /// What sliding the tile in `from` to `to` adds to its cost.
    #[inline]
    fn slide_cost(&self, grid: &Grid, from: usize, to: usize) -> i32 {
        let cost = |cell| {
            let [rows, columns] = offsets(grid.tiles[from % CELLS].into(), cell);
            self.costs[(rows * STRIDE + columns) % CELLS]
        };
        cost(to) - cost(from)
    }

    /// Makes `cells` more nearly level for the blank.
    ///
    /// Scrambled tiles mostly want to go inward, so the blank, which goes against them, would run downhill
    /// into a corner and stay there. But whatever it gains on such a slope it must pay back to get out. So
    /// each cell's potential is brought toward the value at which the moves from it cost nothing on average.
    /// That is Poisson's equation, and each round is one of successive over-relaxation.
    pub(super) fn level(&mut self, grid: &Grid, cells: impl Iterator<Item = usize>, rounds: usize) {
        // As on a chessboard, one colour first: then no cell waits for the one before it.
        let mut colours = [Vec::new(), Vec::new()];
        for cell in cells.filter(|&cell| !grid.locked[cell]) {
            let mut twice_slope = 0;
            let mut exits = 0.0;
            for next in Move::ALL.map(|step| beside(cell, step)) {
                if !grid.locked[next] {
                    twice_slope += self.slide_cost(grid, next, cell) - self.slide_cost(grid, cell, next);
                    exits += 1.0;
                }
            }
            colours[(cell / STRIDE + cell) % 2].push((cell, twice_slope / 2, 1.0 / exits));
        }
        for colour in colours.iter().cycle().take(2 * rounds) {
            for &(cell, slope, share) in colour {
                // Locked cells keep a potential of 0, so they add nothing.
                let around: i32 = Move::ALL.map(|step| self.potentials[beside(cell, step)]).iter().sum();
                let potential = &mut self.potentials[cell % CELLS];
                *potential +=
                    (OVER_RELAXATION * ((around + slope) as f32 * share - *potential as f32)) as i32;
            }
        }
    }

    pub(super) fn set_line(&mut self, line: &[usize]) {
        self.line.iter().for_each(|&tile| self.places[tile] = u16::MAX);
        line.iter().zip(0..).for_each(|(&tile, place)| self.places[tile] = place);
        self.line = line.to_vec();
    }

    pub(super) fn is_complete(&self, standing: Standing) -> bool {
        !self.line.is_empty() && standing.errand == FINISHED
    }

    pub(super) fn standing(&self, grid: &Grid) -> Standing {
        let placed = self.placed_from(grid, 0);
        let errand = self.errand(placed, grid.blank, |tile| grid.cell_of(tile));
        Standing { rank: 0, errand, placed: placed as u16 }
    }

    fn placed_from(&self, grid: &Grid, known: usize) -> usize {
        known + self.line[known..].iter().take_while(|&&tile| grid.is_home(tile)).count()
    }

    #[inline]
    fn errand(&self, placed: usize, blank: usize, cell_of: impl Fn(usize) -> usize) -> i32 {
        let Some(&next) = self.line.get(placed) else { return FINISHED };
        let cell = cell_of(next);
        let unplaced = self.line.len() - placed;
        FETCH * distance(blank, cell) as i32
            + CARRY * distance(next, cell) as i32
            + UNPLACED * unplaced as i32
    }

    /// The standing once the tile in `from` has slid into the blank. `grid` is as it was before.
    #[inline]
    pub(super) fn after(&self, grid: &Grid, before: Standing, from: usize, turns: bool) -> Standing {
        let tile = usize::from(grid.tiles[from]) % CELLS;
        let to = grid.blank % CELLS;
        let rank = before.rank + self.slide_cost(grid, from, to) + self.fares[usize::from(turns)];
        if self.line.is_empty() {
            return Standing { rank: rank + self.potentials[from] - self.potentials[to], ..before };
        }
        let place = usize::from(self.places[tile]);
        let placed = usize::from(before.placed);
        let placed =
            if place == placed && to == tile { self.placed_from(grid, place + 1) } else { placed.min(place) };
        let errand = self.errand(placed, from, |next| if next == tile { to } else { grid.cell_of(next) });
        Standing { rank: rank + errand - before.errand, errand, placed: placed as u16 }
    }
}
