//! Taking one tile to any cell of a component.
//!
//! No one cell cuts a component in two, so the blank can always get round the tile to the side where it is to go.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use slidebase_puzzle::Move;

use super::{TooLong, Work};
use crate::rows::grid::{beside, distance};

/// Carrying a tile takes at least about this many moves a cell.
const MOVES_PER_CELL: usize = 3;
/// The way is chosen more greedily for every so many cells that it has to go, or it would take too long.
const CELLS_PER_GREED: usize = 3;

/// A tile's cell, and the side of it on which the blank is.
type Stance = (u16, Move);

/// The blank's shortest way from a stance to another side of the tile. Cells are only ever closed, so a way
/// stays the shortest for as long as it is open.
pub(super) type Detours = FxHashMap<(Stance, Move), Vec<Move>>;

impl Work {
    /// Takes `tile` to `target`, and leaves the blank beside it if it had to move.
    pub(super) fn carry(&mut self, tile: usize, target: usize) -> Result<(), TooLong> {
        let cell = self.grid.cell_of(tile);
        if cell == target {
            return Ok(());
        }
        let mut approach = self.route(self.grid.blank, cell);
        let mut side = approach.pop().expect("the blank is not the tile").reverse();
        self.walk(&approach)?;
        for step in self.cheapest_way((cell as u16, side), target) {
            let stance = (self.grid.cell_of(tile) as u16, side);
            let mut detour = self.detour(stance, step).to_vec();
            if !self.is_open(&detour) {
                self.detours.remove(&(stance, step));
                detour = self.detour(stance, step).to_vec();
            }
            side = step.reverse();
            self.walk(&detour)?;
            self.walk(&[side])?;
        }
        Ok(())
    }

    /// Whether the blank can take these steps.
    fn is_open(&self, steps: &[Move]) -> bool {
        let mut cell = self.grid.blank;
        steps.iter().all(|&step| {
            cell = beside(cell, step);
            !self.grid.locked[cell]
        })
    }

    /// The way round that was last found, which may have been closed since.
    fn detour(&mut self, stance: Stance, new_side: Move) -> &[Move] {
        self.detours.entry((stance, new_side)).or_insert_with(|| {
            let (cell, side) = (usize::from(stance.0), stance.1);
            let is_open = |other: usize| !self.grid.locked[other] && other != cell;
            let route =
                self.routes.shortest(beside(cell, side), is_open, |end| end == beside(cell, new_side));
            route.expect("no one cell cuts a component in two")
        })
    }

    /// The steps of the tile, found by A* over its stances.
    fn cheapest_way(&mut self, start: Stance, target: usize) -> Vec<Move> {
        let greed = MOVES_PER_CELL + distance(start.0.into(), target) / CELLS_PER_GREED;
        let mut before = FxHashMap::<Stance, Stance>::default();
        let mut open = BinaryHeap::from([Reverse((0, 0, start, start))]);
        let mut stance = loop {
            let Reverse((_, moves, stance, parent)) = open.pop().expect("a component is in one piece");
            if *before.entry(stance).or_insert(parent) != parent {
                continue;
            }
            let cell = usize::from(stance.0);
            if cell == target {
                break stance;
            }
            for step in Move::ALL {
                let next = beside(cell, step);
                let child = (next as u16, step.reverse());
                if !self.grid.locked[next] && !before.contains_key(&child) {
                    let moves = moves + self.detour(stance, step).len() + 1;
                    open.push(Reverse((moves + greed * distance(next, target), moves, child, stance)));
                }
            }
        };
        let mut way = Vec::new();
        while stance != start {
            way.push(stance.1.reverse());
            stance = before[&stance];
        }
        way.reverse();
        way
    }
}
