//! Ways for the blank from cell to cell.

use slidebase_puzzle::Move;

use crate::rows::grid::{CELLS, beside};

/// A breadth-first search over cells, which costs only as much as it visits.
pub(super) struct Routes {
    /// The step that reached each cell. It is cleared after every search.
    arrivals: Box<[Option<Move>; CELLS]>,
    queue: Vec<usize>,
}

impl Routes {
    pub(super) fn new() -> Routes {
        Routes { arrivals: Box::new([None; CELLS]), queue: Vec::new() }
    }

    /// The fewest steps from `from`, through cells that are open, to one that is an end.
    pub(super) fn shortest(
        &mut self,
        from: usize,
        is_open: impl Fn(usize) -> bool,
        is_end: impl Fn(usize) -> bool,
    ) -> Option<Vec<Move>> {
        self.queue.push(from);
        let mut visited = 0;
        while let Some(&cell) = self.queue.get(visited).filter(|&&cell| !is_end(cell)) {
            for step in Move::ALL {
                let next = beside(cell, step);
                if is_open(next) && next != from && self.arrivals[next].is_none() {
                    self.arrivals[next] = Some(step);
                    self.queue.push(next);
                }
            }
            visited += 1;
        }
        let route = self.queue.get(visited).map(|&end| self.trace(end));
        self.queue.drain(..).for_each(|cell| self.arrivals[cell] = None);
        route
    }

    fn trace(&self, mut cell: usize) -> Vec<Move> {
        let mut route = Vec::new();
        while let Some(step) = self.arrivals[cell] {
            route.push(step);
            cell = beside(cell, step.reverse());
        }
        route.reverse();
        route
    }
}

/// The steps along a path, of which each cell is beside the one before.
pub(super) fn steps_along(path: &[usize]) -> Vec<Move> {
    let step = |pair: &[usize]| Move::ALL.into_iter().find(|&step| beside(pair[0], step) == pair[1]);
    path.windows(2).map(|pair| step(pair).expect("the cells are neighbours")).collect()
}

/// The path that `steps` make, `first` included.
pub(super) fn path_of(first: usize, steps: &[Move]) -> Vec<usize> {
    let mut path = vec![first];
    for &step in steps {
        path.push(beside(path[path.len() - 1], step));
    }
    path
}
