//! What a player's hand does: steer the blank, carry one tile, and fit the last two of a line.

use std::collections::VecDeque;

use slidebase_puzzle::Move;
use smallvec::SmallVec;

use super::grid::{Grid, STRIDE, beside, distance, offsets};

type Route = SmallVec<[Move; 24]>;

/// The vertical and the horizontal step that bring `from` nearer to `to`.
fn steps_toward(from: usize, to: usize) -> [Option<Move>; 2] {
    let toward =
        |from: usize, to: usize, less, more| (from != to).then_some(if to < from { less } else { more });
    [
        toward(from / STRIDE, to / STRIDE, Move::Up, Move::Down),
        toward(from % STRIDE, to % STRIDE, Move::Left, Move::Right),
    ]
}

/// The fewest moves from `start` to a state that `is_goal`, where there are only a few dozen states to try.
fn shortest_route<S: Copy + PartialEq>(
    start: S,
    after: impl Fn(S, Move) -> Option<S>,
    is_goal: impl Fn(S) -> bool,
) -> Route {
    let mut seen = vec![start];
    let mut queue = VecDeque::from([(start, Route::new())]);
    loop {
        let (state, route) = queue.pop_front().expect("the method leaves the blank a way");
        if is_goal(state) {
            return route;
        }
        for step in Move::ALL {
            if let Some(next) = after(state, step).filter(|next| !seen.contains(next)) {
                seen.push(next);
                queue.push_back((next, route.iter().copied().chain([step]).collect()));
            }
        }
    }
}

impl Grid {
    fn is_open(&self, cell: usize) -> bool {
        !self.locked[cell]
    }

    /// Takes the blank to `target`, round the locked cells.
    pub(super) fn steer(&mut self, target: usize) {
        while self.blank != target {
            let mut steps = steps_toward(self.blank, target);
            // The longer way first: the blank then comes up diagonally, where one cell cannot block it.
            let [rows, columns] = offsets(self.blank, target);
            if columns > rows {
                steps.reverse();
            }
            match steps.into_iter().flatten().find(|&step| self.is_open(beside(self.blank, step))) {
                Some(step) => self.slide(step),
                None => self.go_round(target),
            }
        }
    }

    fn go_round(&mut self, target: usize) {
        // Nearly always the blank is just behind a tile that goes straight on, and needs no search.
        if let Some(ahead) =
            Move::ALL.into_iter().find(|&step| beside(beside(self.blank, step), step) == target)
        {
            for aside in Move::ALL.into_iter().filter(|&step| step != ahead && step != ahead.reverse()) {
                let alongside =
                    [self.blank, beside(self.blank, ahead), target].map(|cell| beside(cell, aside));
                if alongside.into_iter().all(|cell| self.is_open(cell)) {
                    return [aside, ahead, ahead, aside.reverse()]
                        .into_iter()
                        .for_each(|step| self.slide(step));
                }
            }
        }
        let after = |cell, step| Some(beside(cell, step)).filter(|&next| self.is_open(next));
        shortest_route(self.blank, after, |cell| cell == target)
            .into_iter()
            .for_each(|step| self.slide(step));
    }

    /// Takes the blank to `target` without moving the tile in `cell`.
    fn steer_past(&mut self, cell: usize, target: usize) {
        self.locked[cell] = true;
        self.steer(target);
        self.locked[cell] = false;
    }

    /// Carries `tile` toward `target` until it is in one of the cells `near`.
    fn carry(&mut self, tile: usize, target: usize, near: &[usize]) {
        while !near.contains(&self.cell_of(tile)) {
            let cell = self.cell_of(tile);
            let [rows, columns] = offsets(cell, target);
            // The step that the blank is soonest ready for makes a staircase, at 3 moves a cell against 5 for
            // going straight. On a tie, the longer way keeps the staircase going longer.
            let cost = |&(step, way): &(Move, usize)| {
                let is_behind = self.blank == beside(cell, step.reverse());
                let detour = if is_behind { 2 } else { 0 };
                (distance(self.blank, beside(cell, step)) + detour, usize::MAX - way)
            };
            let steps = steps_toward(cell, target).into_iter().zip([rows, columns]);
            let open =
                steps.filter_map(|(step, way)| Some((step.filter(|&s| self.is_open(beside(cell, s)))?, way)));
            let (step, _) = open.min_by_key(cost).expect("finished cells block one of two ways at most");
            self.steer_past(cell, beside(cell, step));
            self.slide(step.reverse());
        }
    }

    /// Brings `tiles` home and locks them. They are the next of a line along an edge of the open rectangle,
    /// which is at least three cells deep, and they leave two or more of that line to do.
    pub(crate) fn place_each(&mut self, tiles: &[usize]) {
        for &tile in tiles {
            self.carry(tile, tile, &[tile]);
            self.locked[tile] = true;
        }
    }

    /// Brings the last two tiles of a line home and locks them. The open cells lie toward `inward`.
    pub(crate) fn place_pair(&mut self, pair: [usize; 2], inward: Move) {
        let [first, corner] = pair;
        if !(self.is_home(first) && self.is_home(corner)) {
            let second_rank = pair.map(|cell| beside(cell, inward));
            let third_rank = second_rank.map(|cell| beside(cell, inward));
            let window = [pair, second_rank, third_rank];
            let window = window.as_flattened();
            // The first waits in the corner, out of the way, while the other is fetched.
            self.carry(first, corner, &[corner]);
            self.locked[corner] = true;
            self.carry(corner, second_rank[1], window);
            if !window.contains(&self.blank) {
                let fetched = self.cell_of(corner);
                self.steer_past(
                    fetched,
                    if fetched == second_rank[0] { third_rank[0] } else { second_rank[0] },
                );
            }
            self.locked[corner] = false;
            self.arrange(pair, window, None);
        }
        (self.locked[first], self.locked[corner]) = (true, true);
    }

    /// Brings two tiles home, and the blank to `blank_home` if that is given, in the fewest moves that stay
    /// within the few cells of `window`.
    pub(super) fn arrange(&mut self, pair: [usize; 2], window: &[usize], blank_home: Option<usize>) {
        let after = |(blank, cells): (usize, [usize; 2]), step| {
            let next = Some(beside(blank, step)).filter(|next| window.contains(next))?;
            Some((next, cells.map(|cell| if cell == next { blank } else { cell })))
        };
        let is_goal = |(blank, cells)| cells == pair && blank_home.is_none_or(|home| home == blank);
        let route = shortest_route((self.blank, pair.map(|tile| self.cell_of(tile))), after, is_goal);
        route.into_iter().for_each(|step| self.slide(step));
    }
}
