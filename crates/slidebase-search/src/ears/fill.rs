//! Filling an ear as one loads a tube: tiles are pushed in at its *mouth*, and others drop out at its *exit*.

use slidebase_puzzle::Move;

use super::routes::steps_along;
use super::{TooLong, Work};
use crate::rows::grid::beside;

struct Tube<'a> {
    mouth: usize,
    cells: &'a [usize],
    exit: usize,
    /// The blank's steps from the mouth to the exit, which move every tile in the tube back by one.
    pull: Vec<Move>,
    push: Vec<Move>,
}

impl Work {
    /// Gives the cells of the ear their tiles, and locks them.
    pub(super) fn fill(&mut self, path: &[usize]) -> Result<(), TooLong> {
        let &[mouth, ref cells @ .., exit] = path else { unreachable!("an ear has two ends") };
        if cells.iter().all(|&cell| self.grid.cell_of(self.wanted[cell]) == cell) {
            self.set_locked(cells, true);
            return Ok(());
        }
        let pull = steps_along(path);
        let tube = Tube { mouth, cells, exit, push: Move::undoing(&pull), pull };
        // The first tile has none to disturb, so it may go in by any way.
        self.carry(self.wanted[cells[cells.len() - 1]], cells[0])?;
        if let Some(place) = cells.iter().position(|&cell| cell == self.grid.blank) {
            self.walk(&tube.pull[place + 1..])?;
        }
        self.set_locked(cells, true);
        for &home in cells.iter().rev().skip(1) {
            let tile = self.wanted[home];
            self.extract(tile, &tube)?;
            self.carry(tile, mouth)?;
            self.steer_past(mouth, exit)?;
            self.walk(&tube.push)?;
        }
        Ok(())
    }

    /// If `tile` is in the tube, pushes until it drops out, sets it aside, and pulls the others back.
    fn extract(&mut self, tile: usize, tube: &Tube) -> Result<(), TooLong> {
        let Some(place) = tube.cells.iter().position(|&cell| cell == self.grid.cell_of(tile)) else {
            return Ok(());
        };
        let pushes = tube.cells.len() - place;
        let round = self.route(tube.mouth, tube.exit);
        let back = Move::undoing(&round);
        self.steer(tube.exit)?;
        self.walk(&tube.push)?;
        for _ in 1..pushes {
            self.walk(&round)?;
            self.walk(&tube.push)?;
        }
        // A shortest way passes only one neighbour of its end, and the exit has two or more.
        let sides = Move::ALL.into_iter().filter(|&side| side != back[0]);
        let aside = sides.map(|side| beside(tube.exit, side)).find(|&cell| !self.grid.locked[cell]);
        let aside = aside.expect("a component has no dead end");
        self.carry(tile, aside)?;
        self.steer_past(aside, tube.mouth)?;
        self.walk(&tube.pull)?;
        for _ in 1..pushes {
            self.walk(&back)?;
            self.walk(&tube.pull)?;
        }
        Ok(())
    }

    /// Takes the blank to `target` without moving the tile in `cell`.
    fn steer_past(&mut self, cell: usize, target: usize) -> Result<(), TooLong> {
        self.grid.locked[cell] = true;
        let route = self.route(self.grid.blank, target);
        self.grid.locked[cell] = false;
        self.walk(&route)
    }
}
