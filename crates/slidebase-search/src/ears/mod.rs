//! Solving any shape without search, after Wilson (1974) and Kornhauser, Miller and Spirakis (1984).
//!
//! Tiles stay in their own biconnected components (see [`Orbit`]), so these are solved one by one, the farthest first. A
//! ring is just turned. Any other component is a small *core* with *ears* added: paths of new cells between two
//! cells that are already there. The ears are filled and closed, the last first, and then the core is sorted.

mod carry;
mod core;
mod fill;
mod plan;
mod routes;
#[cfg(test)]
pub(crate) mod tests;

use slidebase_puzzle::{Move, Orbit, Position};

use crate::rows::grid::{CELLS, Grid, beside, cell_at};
use carry::Detours;
use plan::Plan;
use routes::Routes;

/// The solution would have more than [`Move::MAX_SEQUENCE`] moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLong;

/// A solution of at most `limit` moves, if that is what the method gives.
pub(crate) fn solve(start: &Position, goal: &Position, limit: usize) -> Result<Vec<Move>, TooLong> {
    let width = goal.board().width();
    let padded = |cell: usize| cell_at(cell / width, cell % width);
    let mut work = Work::new(Grid::new(start, goal), limit);
    for (door, cells) in Orbit::new(goal).components() {
        let cells: Vec<usize> = cells.iter().map(|&cell| padded(cell)).collect();
        if !cells.iter().all(|&cell| work.grid.is_home(cell)) {
            work.solve_component(padded(door), &cells)?;
        }
        cells.iter().for_each(|&cell| work.finished[cell] = true);
    }
    Ok(work.grid.moves)
}

/// A board that is being solved. Only what is left of the present component is not locked.
struct Work {
    grid: Grid,
    /// The holes, and the components that are solved.
    finished: Box<[bool; CELLS]>,
    /// The tile that each cell of the present component is to get: the goal's, with the blank moved to the core.
    wanted: Vec<usize>,
    routes: Routes,
    detours: Detours,
    limit: usize,
}

impl Work {
    fn new(mut grid: Grid, limit: usize) -> Work {
        let finished = grid.locked.clone();
        grid.locked.fill(true);
        let wanted = vec![0; CELLS];
        Work { grid, finished, wanted, routes: Routes::new(), detours: Detours::default(), limit }
    }

    /// Brings home the tiles of `cells`, and the blank to `door`.
    fn solve_component(&mut self, door: usize, cells: &[usize]) -> Result<(), TooLong> {
        let component = [&[door], cells].concat();
        component.iter().for_each(|&cell| self.wanted[cell] = cell);
        self.set_locked(&component, false);
        let locked = &self.grid.locked;
        let finished = &self.finished;
        let way_in = self.routes.shortest(self.grid.blank, |cell| !finished[cell], |cell| !locked[cell]);
        self.walk(&way_in.expect("what is not finished is in one piece"))?;
        match Plan::new(&self.grid, &component, &mut self.routes) {
            None => {
                self.steer(door)?;
                self.turn_home(door, cells)?;
            }
            Some(plan) => {
                let to_core = self.route(door, plan.core.near);
                let mut blank = door;
                for &step in &to_core {
                    self.wanted.swap(blank, beside(blank, step));
                    blank = beside(blank, step);
                }
                plan.ears.iter().rev().try_for_each(|ear| self.fill(ear))?;
                self.sort_core(&plan.core)?;
                self.walk(&Move::undoing(&to_core))?;
            }
        }
        self.set_locked(&component, true);
        Ok(())
    }

    fn set_locked(&mut self, cells: &[usize], locked: bool) {
        cells.iter().for_each(|&cell| self.grid.locked[cell] = locked);
    }

    /// Makes moves, through locked cells too.
    fn walk(&mut self, steps: &[Move]) -> Result<(), TooLong> {
        self.grid.walk(steps);
        if self.grid.moves.len() > self.limit { Err(TooLong) } else { Ok(()) }
    }

    /// The shortest way between two cells that passes no locked one.
    fn route(&mut self, from: usize, to: usize) -> Vec<Move> {
        let route = self.routes.shortest(from, |cell| !self.grid.locked[cell], |cell| cell == to);
        route.expect("no one cell cuts a component in two")
    }

    fn steer(&mut self, target: usize) -> Result<(), TooLong> {
        let route = self.route(self.grid.blank, target);
        self.walk(&route)
    }
}
