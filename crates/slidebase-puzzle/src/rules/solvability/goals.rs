//! The ordinary goals that a goal stands for, for searches that need distinct tiles.

use super::assignment::{Pair, assign, cost};
use super::labelled::{classes, least_start, period, with_blank_on};
use super::{Component, Orbit, Unsolvable, is_odd};
use crate::{Board, Goal, Position};

/// How many of the pairs after it each is tried with, for the swap that mends the parity.
const SWAPS_TRIED: usize = 64;

impl Orbit {
    /// A solved position that `position` can reach, with equal tiles sent to cells near them. The sum of
    /// their Manhattan distances is near the least; the way there need not be the shortest.
    ///
    /// # Errors
    /// If it can reach none.
    pub fn near_goal(&self, position: &Position) -> Result<Position, Unsolvable> {
        let Some(endings) = &self.endings else { return self.check(position).map(|()| self.goal.clone()) };
        let goal = &endings.goal;
        let board = position.board();
        let number =
            endings.find(self, &self.walked_home(position)).map_err(|reason| self.on_this_shape(reason))?;
        let blank_cells =
            endings.blank_cells.iter().filter(|&&(_, other)| other == number).map(|&(cell, _)| cell);
        let blank = blank_cells.min_by_key(|&cell| board.manhattan(cell, position.blank()));
        let solved = with_blank_on(goal.position(), blank.expect("each ending has a cell"));

        // Seen from that cell, the components say which tiles may go where.
        let orbit = Orbit::new(&solved);
        let walked = orbit.walked_home(position);
        let task = Task { goal, solved: &solved, walked: &walked, starts: position.cells_of_tiles() };
        let mut placed = vec![(solved.blank(), 0)];
        for component in &orbit.components {
            let cells = if component.is_ring { task.turn(component) } else { task.sort(component) };
            placed.extend(cells.into_iter().zip(component.cells.iter().map(|&cell| walked.tiles()[cell])));
        }
        Ok(Position::from_placements(board, placed))
    }

    /// Every solved position that `position` can reach. It tries all of [`Goal::solved_count`].
    pub fn goals(&self, position: &Position) -> impl Iterator<Item = Position> + use<> {
        let goal =
            self.endings.as_ref().map_or_else(|| self.goal.clone().into(), |endings| endings.goal.clone());
        let reachable = Orbit::new(position);
        let blank_cells: Vec<usize> = goal.blank_cells().collect();
        let solved = blank_cells
            .into_iter()
            .flat_map(move |cell| renumberings(&goal, with_blank_on(goal.position(), cell)));
        solved.filter(move |goal| reachable.check(goal).is_ok())
    }
}

/// Every position that looks like `solved`.
fn renumberings(goal: &Goal, solved: Position) -> impl Iterator<Item = Position> + use<> {
    let mut tiles_by_class = vec![Vec::new(); goal.class_count()];
    (0..solved.board().cell_count() as u16)
        .for_each(|tile| tiles_by_class[usize::from(goal.class_of(tile))].push(tile));
    let cell_of_tile = solved.cells_of_tiles();
    let cells: Vec<usize> =
        tiles_by_class.iter().flatten().map(|&tile| cell_of_tile[usize::from(tile)]).collect();
    let mut is_done = false;
    std::iter::from_fn(move || {
        let placed = cells.iter().copied().zip(tiles_by_class.iter().flatten().copied());
        let position = (!is_done).then(|| Position::from_placements(solved.board(), placed))?;
        // Like an odometer: a class that comes round to its first order carries into the next.
        is_done = !tiles_by_class.iter_mut().any(|tiles| next_order(tiles));
        Some(position)
    })
}

/// Steps to the next order in the dictionary; or from the last back to the first, and returns false.
fn next_order(tiles: &mut [u16]) -> bool {
    let Some(pivot) = tiles.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        tiles.reverse();
        return false;
    };
    let greater = tiles.iter().rposition(|&tile| tile > tiles[pivot]).expect("the next tile is greater");
    tiles.swap(pivot, greater);
    tiles[pivot + 1..].reverse();
    true
}

/// Finds, for the tiles of a component in `walked`, their cells in a position that looks like `solved`.
struct Task<'a> {
    goal: &'a Goal,
    solved: &'a Position,
    walked: &'a Position,
    /// The cell of each tile before the blank's walk, from which distances count.
    starts: Vec<usize>,
}

impl Task<'_> {
    fn start(&self, cell: usize) -> usize {
        self.starts[usize::from(self.walked.tiles()[cell])]
    }

    /// Of the turns that give a ring the right look, the one that moves its tiles least.
    fn turn(&self, ring: &Component) -> Vec<usize> {
        let board = self.solved.board();
        let length = ring.cells.len();
        let wanted = classes(ring, self.goal, self.solved);
        let first = length + least_start(&wanted) - least_start(&classes(ring, self.goal, self.walked));
        let turned = |steps: usize| (0..length).map(move |place| ring.cells[(place + steps) % length]);
        let distance = |&steps: &usize| -> usize {
            ring.cells
                .iter()
                .zip(turned(steps))
                .map(|(&from, to)| board.manhattan(self.start(from), to))
                .sum()
        };
        let best = (first..first + length).step_by(period(&wanted)).min_by_key(distance);
        turned(best.unwrap_or(first)).collect()
    }

    /// Assigns each class by itself, and then mends the parity.
    fn sort(&self, component: &Component) -> Vec<usize> {
        let board = self.solved.board();
        let by_class = |position: &Position| {
            let mut cells = component.cells.clone();
            cells.sort_by_key(|&cell| self.goal.class_of(position.tiles()[cell]));
            cells
        };
        let pair = |(cell, to)| Pair { cell, from: self.start(cell), to };
        let mut pairs: Vec<Pair> =
            by_class(self.walked).into_iter().zip(by_class(self.solved)).map(pair).collect();
        let class = |pair: &Pair| self.goal.class_of(self.walked.tiles()[pair.cell]);
        pairs.chunk_by_mut(|a, b| class(a) == class(b)).for_each(|pairs| assign(board, pairs));

        let mut permutation: Vec<u16> = (0..board.area() as u16).collect();
        pairs.iter().for_each(|pair| permutation[pair.cell] = pair.to as u16);
        if is_odd(&mut permutation) {
            swap_cheapest(board, &mut pairs, class);
        }
        pairs.iter().for_each(|pair| permutation[pair.cell] = pair.to as u16);
        component.cells.iter().map(|&cell| usize::from(permutation[cell])).collect()
    }
}

/// Swaps the cells of the two equal tiles for which that adds least. Pairs of a class lie together.
fn swap_cheapest(board: &Board, pairs: &mut [Pair], class: impl Fn(&Pair) -> u16) {
    let partners = |first: usize| {
        (first + 1..pairs.len().min(first + 1 + SWAPS_TRIED)).map(move |second| (first, second))
    };
    let added = |&(first, second): &(usize, usize)| {
        let (a, b) = (pairs[first], pairs[second]);
        cost(board, a.from, b.to) + cost(board, b.from, a.to)
            - cost(board, a.from, a.to)
            - cost(board, b.from, b.to)
    };
    let swaps = (0..pairs.len())
        .flat_map(partners)
        .filter(|&(first, second)| class(&pairs[first]) == class(&pairs[second]));
    let (first, second) =
        swaps.min_by_key(added).expect("a solvable component of the wrong parity has equal tiles");
    (pairs[first].to, pairs[second].to) = (pairs[second].to, pairs[first].to);
}
