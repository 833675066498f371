//! Solvability when tiles are interchangeable.
//!
//! With the blank at home, a component keeps the classes that it has. A ring also keeps their circular order, and
//! another component its parity, unless two of its tiles are equal: swapping those changes nothing. These facts
//! are a position's *signature*, and two positions can reach each other's looks just if theirs agree.
//!
//! A blank that may end on any `?` can do so in several patches of `?` cells, whose signatures may differ.

use std::collections::HashMap;

use super::{Component, Orbit, Unsolvable, is_odd};
use crate::{Goal, Position, Random};

#[derive(Debug)]
pub(super) struct Endings {
    pub(super) goal: Goal,
    /// For each signature that a solved position has, its number in `solved`.
    numbers: HashMap<Vec<u16>, usize>,
    /// A solved position of each signature, with the blank walked home.
    solved: Vec<Position>,
    /// Each cell on which the blank may end, and the number of the signature that it then has.
    pub(super) blank_cells: Vec<(usize, usize)>,
}

impl Endings {
    pub(super) fn new(orbit: &Orbit, goal: &Goal) -> Endings {
        let board = goal.board();
        let mut endings = Endings {
            goal: goal.clone(),
            numbers: HashMap::new(),
            solved: Vec::new(),
            blank_cells: Vec::new(),
        };
        let mut is_pending = vec![false; board.area()];
        goal.blank_cells().for_each(|cell| is_pending[cell] = true);
        // The goal's own patch comes first, so that its signature has the number 0.
        for first in [goal.position().blank()].into_iter().chain(goal.blank_cells()) {
            if !std::mem::take(&mut is_pending[first]) {
                continue;
            }
            let solved = orbit.walked_home(&with_blank_on(goal.position(), first));
            let number =
                *endings.numbers.entry(signature(orbit, goal, &solved)).or_insert(endings.solved.len());
            if number == endings.solved.len() {
                endings.solved.push(solved);
            }
            let mut patch = vec![first];
            while let Some(cell) = patch.pop() {
                endings.blank_cells.push((cell, number));
                let neighbours = board.neighbours(cell).map(|(_, next)| next);
                patch.extend(neighbours.filter(|&next| std::mem::take(&mut is_pending[next])));
            }
        }
        endings
    }

    /// The number of the signature of `walked`, whose blank is at home.
    pub(super) fn find(&self, orbit: &Orbit, walked: &Position) -> Result<usize, Unsolvable> {
        let found = self.numbers.get(&signature(orbit, &self.goal, walked));
        found.copied().ok_or_else(|| self.reason(orbit, walked))
    }

    /// Why `walked` cannot reach the first ending.
    fn reason(&self, orbit: &Orbit, walked: &Position) -> Unsolvable {
        let goal = &self.goal;
        let mut reason = Unsolvable::Parity;
        let mut wanted = vec![0usize; goal.class_count()];
        for component in &orbit.components {
            let solved = classes(component, goal, &self.solved[0]);
            solved.iter().for_each(|&class| wanted[usize::from(class)] += 1);
            for tile in component.cells.iter().map(|&cell| walked.tiles()[cell]) {
                let wanted = &mut wanted[usize::from(goal.class_of(tile))];
                match wanted.checked_sub(1) {
                    Some(fewer) => *wanted = fewer,
                    None => return Unsolvable::ShutIn { tile },
                }
            }
            if component.is_ring && least_rotation(solved) != least_rotation(classes(component, goal, walked))
            {
                reason = Unsolvable::RingOrder { tile: walked.tiles()[component.cells[0]] };
            }
        }
        reason
    }

    /// How many arrangements that look different can reach an ending.
    pub(super) fn size(&self, orbit: &Orbit) -> f64 {
        let with_blank_home =
            |solved| self.factors(orbit, solved).fold(1.0, |count, (times, over)| count * times / over);
        self.solved.iter().map(with_blank_home).sum::<f64>() * self.goal.board().cell_count() as f64
    }

    /// Fractions whose product is the number of looks that the components of `solved` can take.
    ///
    /// A component of A, A, B has 1/1 * 2/2 * 3/1 = 3: its tiles so far, over those so far of the same class.
    /// Each partial product is whole, so the count is exact while it fits.
    fn factors(&self, orbit: &Orbit, solved: &Position) -> impl Iterator<Item = (f64, f64)> {
        orbit.components.iter().flat_map(move |component| {
            let mut classes = classes(component, &self.goal, solved);
            if component.is_ring {
                return vec![(period(&classes) as f64, 1.0)];
            }
            classes.sort_unstable();
            let runs = classes.chunk_by(|a, b| a == b).flat_map(|run| 1..=run.len());
            let factors = runs.zip(1..).map(|(equal, tiles)| (f64::from(tiles), equal as f64));
            factors.chain((!has_equal(&classes)).then_some((1.0, 2.0))).collect()
        })
    }

    /// A solved position with the blank walked home, as likely as the arrangements that reach it are many.
    pub(super) fn draw(&self, orbit: &Orbit, random: &mut Random) -> &Position {
        if let [only] = &self.solved[..] {
            return only;
        }
        // The counts themselves overflow on a large board.
        let log_size =
            |solved| self.factors(orbit, solved).map(|(times, over)| (times / over).ln()).sum::<f64>();
        let logs: Vec<f64> = self.solved.iter().map(log_size).collect();
        let greatest = logs.iter().copied().fold(0.0, f64::max);
        let weights: Vec<f64> = logs.iter().map(|log| (log - greatest).exp()).collect();
        &self.solved[random.weighted(&weights).unwrap_or(0)]
    }
}

/// `goal` with its blank and the tile on `cell` swapped.
pub(super) fn with_blank_on(goal: &Position, cell: usize) -> Position {
    let mut tiles = goal.tiles().to_vec();
    tiles.swap(goal.blank(), cell);
    Position::from_placements(goal.board(), tiles.into_iter().enumerate())
}

pub(super) fn classes(component: &Component, goal: &Goal, position: &Position) -> Vec<u16> {
    component.cells.iter().map(|&cell| goal.class_of(position.tiles()[cell])).collect()
}

fn signature(orbit: &Orbit, goal: &Goal, walked: &Position) -> Vec<u16> {
    let mut signature = Vec::new();
    for component in &orbit.components {
        let classes = classes(component, goal, walked);
        if component.is_ring {
            signature.extend(least_rotation(classes));
            continue;
        }
        let mut order: Vec<u16> = (0..classes.len() as u16).collect();
        order.sort_unstable_by_key(|&place| classes[usize::from(place)]);
        let sorted: Vec<u16> = order.iter().map(|&place| classes[usize::from(place)]).collect();
        signature.push(u16::from(!has_equal(&sorted) && is_odd(&mut order)));
        signature.extend(sorted);
    }
    signature
}

fn has_equal(sorted: &[u16]) -> bool {
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}

/// The fewest steps that turn a ring into itself.
pub(super) fn period(ring: &[u16]) -> usize {
    let repeats =
        |&steps: &usize| ring.len().is_multiple_of(steps) && ring[steps..] == ring[..ring.len() - steps];
    (1..ring.len()).find(repeats).unwrap_or(ring.len())
}

/// Where the rotation that sorts first begins. Of two starts that agree for `matched` places and then
/// differ, the greater loses, and so does every start within the stretch that it matched.
pub(super) fn least_start(ring: &[u16]) -> usize {
    let length = ring.len();
    let mut starts = [0, 1];
    let mut matched = 0;
    while starts[0].max(starts[1]).max(matched) < length {
        let [first, second] = starts.map(|start| ring[(start + matched) % length]);
        if first == second {
            matched += 1;
            continue;
        }
        let loser = usize::from(first < second);
        starts[loser] += matched + 1;
        starts[loser] += usize::from(starts[0] == starts[1]);
        matched = 0;
    }
    starts[0].min(starts[1])
}

fn least_rotation(mut ring: Vec<u16>) -> Vec<u16> {
    let start = least_start(&ring);
    ring.rotate_left(start);
    ring
}
