//! A beam for boards that are too large to copy: one grid, moved to and fro between the beam's positions.
//!
//! The positions of a beam share all but their last few dozen moves, so each is kept as those moves alone.
//! They stay in the order of a depth-first walk, in which neighbours are only a few moves apart.

use std::sync::atomic::Ordering::Relaxed;

use slidebase_puzzle::Move;

use super::score::{Score, Standing};
use crate::Budget;
use crate::beam::{Cut, Seen, mix};
use crate::memory::has_room;
use crate::rows::grid::{Grid, beside};

/// The moves that a [`Tail`] holds. Older ones are settled for the whole beam, as its best position has them.
const HORIZON: usize = 64;
/// A narrower beam is among the small allocations for which room is always left.
const ALWAYS_FITS: usize = 2000;
const NODES_BETWEEN_CLOCK_READINGS: u64 = 2048;

/// The latest moves of a path, two bits each, the last in the lowest bits. Right (2) and then up (3) is
/// `0b10_11`, in which up has age 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Tail(u128);

impl Tail {
    fn then(self, step: Move) -> Tail {
        Tail(self.0 << 2 | step as u128)
    }

    /// The move that `age` others have followed.
    fn step(self, age: usize) -> Move {
        Move::ALL[(self.0 >> (2 * age)) as usize % 4]
    }

    /// The last `count` moves, in the order that they were made.
    fn last(self, count: usize) -> impl DoubleEndedIterator<Item = Move> {
        (0..count).rev().map(move |age| self.step(age))
    }

    /// Takes `grid` back to where this path parted from another of the same length, and on to that one's end.
    #[inline]
    fn walk(self, other: Tail, grid: &mut Grid) {
        let since_parting = HORIZON - (self.0 ^ other.0).leading_zeros() as usize / 2;
        self.last(since_parting).rev().for_each(|step| grid.shift(step.reverse()));
        other.last(since_parting).for_each(|step| grid.shift(step));
    }
}

#[derive(Clone, Copy, Debug)]
struct Leaf {
    tail: Tail,
    hash: u64,
    standing: Standing,
}

/// When a sweep ends, if its score is not complete before.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) width: usize,
    pub(super) depth: usize,
    /// What a move must gain in rank, on average, to be worth making.
    pub(super) toll: i32,
    /// How many layers to go on with no such gain.
    pub(super) patience: usize,
}

impl Limits {
    fn fit_memory(&self) -> bool {
        // A layer and its children, in vectors that grow by doubling.
        self.width < ALWAYS_FITS || has_room(8 * self.width * size_of::<Leaf>())
    }
}

/// Makes the moves that lead to the best position found, and returns the number of expansions.
pub(super) fn sweep(grid: &mut Grid, score: &Score, limits: Limits, budget: Budget) -> u64 {
    let root = Leaf { tail: Tail::default(), hash: 0, standing: score.standing(grid) };
    let mut leaves = vec![root];
    let mut children = Vec::<Leaf>::new();
    let mut ranks = Vec::new();
    let Some(seen) = Seen::new(limits.width).filter(|_| limits.fit_memory()) else { return 0 };
    // The grid stands `depth` moves on: the settled ones, then the tail `here`.
    let mut settled = Vec::new();
    let mut here = root.tail;
    let mut depth = 0;
    let mut best = root;
    let mut best_depth = 0;
    let mut nodes = 0;
    'layers: while !score.is_complete(best.standing) && depth < limits.depth.min(best_depth + limits.patience)
    {
        children.clear();
        for leaf in &leaves {
            here.walk(leaf.tail, grid);
            here = leaf.tail;
            nodes += 1;
            if nodes % NODES_BETWEEN_CLOCK_READINGS == 0 && budget.is_over() {
                break 'layers;
            }
            for step in Move::ALL {
                let from = beside(grid.blank, step);
                if grid.locked[from] || depth > 0 && step == here.step(0).reverse() {
                    continue;
                }
                let tile = usize::from(grid.tiles[from]);
                let hash =
                    leaf.hash ^ mix((tile << 16 | from) as u64) ^ mix((tile << 16 | grid.blank) as u64);
                if seen.insert(hash) {
                    let standing = score.after(grid, leaf.standing, from, step != here.step(0));
                    children.push(Leaf { tail: here.then(step), hash, standing });
                }
            }
        }
        let Some(&leader) = children.iter().min_by_key(|child| child.standing.rank) else { break };
        depth += 1;
        if leader.standing.rank + limits.toll * ((depth - best_depth) as i32) < best.standing.rank {
            (best, best_depth) = (leader, depth);
        }
        // The grid must be as deep as the children, and share the move that is about to be settled.
        let parent = leaves.iter().find(|leaf| leaf.tail.then(leader.tail.step(0)) == leader.tail);
        here.walk(parent.expect("a child has a parent").tail, grid);
        grid.shift(leader.tail.step(0));
        here = leader.tail;
        let oldest = |leaf: &Leaf| leaf.tail.step(HORIZON - 1);
        children.retain(|child| oldest(child) == oldest(&leader));
        if depth >= HORIZON {
            settled.push(oldest(&leader));
        }

        ranks.clear();
        ranks.extend(children.iter().map(|child| child.standing.rank));
        let mut cut = Cut::new(&mut ranks, limits.width);
        leaves.clear();
        leaves.extend(children.iter().filter(|child| cut.admits(child.standing.rank)));
    }
    // The best position may lie some layers back, off the grid's own path.
    let path = |depth: usize, tail: Tail| {
        let recent = depth.min(HORIZON - 1);
        settled[..depth - recent].iter().copied().chain(tail.last(recent))
    };
    path(depth, here).rev().for_each(|step| grid.shift(step.reverse()));
    path(best_depth, best.tail).for_each(|step| grid.slide(step));
    budget.beam_nodes.fetch_add(nodes, Relaxed);
    nodes
}
