//! Building a component up from a core by ears.
//!
//! A *path* here lists its cells with both of its ends. The ends of an ear were there before it, and differ,
//! so at no stage does one cell cut what has been built in two.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use slidebase_puzzle::Move;

use super::routes::{Routes, path_of};
use crate::rows::grid::{CELLS, Grid, beside};

/// The smallest core is looked for in about this many places.
const CORES_TRIED: usize = 16;
/// The path of an ear that has two cells of its own, as at the end of a row. Longer ones are put off, since
/// they cost more, and shorter ones may yet take their cells.
const SHORT_EAR: usize = 4;

/// Three paths from the cell `near` to one other, the shortest first.
#[derive(Debug)]
pub(super) struct Core {
    pub(super) near: usize,
    pub(super) paths: [Vec<usize>; 3],
}

#[derive(Debug)]
pub(super) struct Plan {
    pub(super) core: Core,
    /// Their paths, in the order that they were added.
    pub(super) ears: Vec<Vec<usize>>,
}

impl Plan {
    /// `component` has the cells of `grid` that are not locked. A ring or a passage has no plan.
    pub(super) fn new(grid: &Grid, component: &[usize], routes: &mut Routes) -> Option<Plan> {
        let forks: Vec<usize> =
            component.iter().copied().filter(|&cell| exits(grid, cell).count() > 2).collect();
        if forks.is_empty() {
            return None;
        }
        let mut builder = Builder { grid, routes, is_built: vec![false; CELLS] };
        let cores = forks.iter().step_by(forks.len().div_ceil(CORES_TRIED)).map(|&fork| builder.core(fork));
        let core = cores.min_by_key(|core| core.paths.iter().map(Vec::len).sum::<usize>())?;
        Some(Plan { ears: builder.ears(&core), core })
    }
}

fn exits(grid: &Grid, cell: usize) -> impl Iterator<Item = usize> {
    Move::ALL.map(|step| beside(cell, step)).into_iter().filter(|&next| !grid.locked[next])
}

struct Builder<'a> {
    grid: &'a Grid,
    routes: &'a mut Routes,
    is_built: Vec<bool>,
}

impl Builder<'_> {
    fn set_built(&mut self, cells: &[usize], is_built: bool) {
        cells.iter().for_each(|&cell| self.is_built[cell] = is_built);
    }

    /// The shortest ear that leaves the built cell `end` for the new cell `first`.
    fn ear(&mut self, end: usize, first: usize) -> Vec<usize> {
        let is_open = |cell: usize| !self.grid.locked[cell] && cell != end;
        let route = self.routes.shortest(first, is_open, |cell| self.is_built[cell]);
        [vec![end], path_of(first, &route.expect("no one cell cuts a component in two"))].concat()
    }

    /// The shortest ear that leaves `fork`, when `built` is all that there is.
    fn shortest_ear(&mut self, fork: usize, built: &[usize]) -> Vec<usize> {
        self.set_built(built, true);
        let firsts: Vec<usize> = exits(self.grid, fork).filter(|&next| !self.is_built[next]).collect();
        let ear = firsts.into_iter().map(|first| self.ear(fork, first)).min_by_key(Vec::len);
        self.set_built(built, false);
        ear.expect("a shortest ring uses only two exits of a fork")
    }

    /// A short ring through `fork`, and an ear on it.
    fn core(&mut self, fork: usize) -> Core {
        let next = exits(self.grid, fork).next().expect("a fork has exits");
        let ring = self.shortest_ear(fork, &[fork, next]);
        let ear = self.shortest_ear(fork, &ring);
        let far = ring.iter().position(|cell| Some(cell) == ear.last()).expect("the ear ends on the ring");
        let one_way = ring[..=far].to_vec();
        let other_way = [fork].iter().chain(ring[far..].iter().rev()).copied().collect();
        let mut paths = [one_way, other_way, ear];
        paths.sort_by_key(Vec::len);
        Core { near: fork, paths }
    }

    /// Grows outward from the core on all sides, so that what is built stays compact.
    fn ears(&mut self, core: &Core) -> Vec<Vec<usize>> {
        let mut ears = Vec::new();
        // The length that an ear is expected to have, its age, and where it begins.
        let mut offers = BinaryHeap::new();
        let mut added = core.paths.concat();
        loop {
            self.set_built(&added, true);
            for end in added.drain(..) {
                let firsts = exits(self.grid, end).filter(|&next| !self.is_built[next]);
                offers.extend(firsts.map(|first| Reverse((SHORT_EAR, ears.len(), end, first))));
            }
            let Some(Reverse((expected, age, end, first))) = offers.pop() else { return ears };
            if self.is_built[first] {
                continue;
            }
            let ear = self.ear(end, first);
            if ear.len() > expected {
                offers.push(Reverse((ear.len(), age, end, first)));
            } else {
                added.extend(&ear[1..ear.len() - 1]);
                ears.push(ear);
            }
        }
    }
}
