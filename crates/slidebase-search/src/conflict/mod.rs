//! Shortest solutions with no table: IDA* on the tiles' distances and their linear conflicts, and in
//! slides on the borders that they have to cross.

mod crossings;
mod geometry;
#[cfg(test)]
pub(super) mod tests;
mod walk;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub(super) use geometry::Geometry;
use walk::{Ending, Walk};

use super::{Budget, Proof};
use slidebase_puzzle::{Metric, Move, Position, Target};
use slidebase_table::parallel::share_out;

/// After this many expansions, the next iteration is long enough to pay for threads.
const NODES_BEFORE_THREADS: u64 = 20_000;
/// Subtrees differ greatly in size, so it takes many to keep every thread busy.
const BRANCHES_PER_THREAD: usize = 64;
/// Corridors hardly branch, however deep one goes.
const MAX_SPLIT_DEPTH: usize = 64;

/// No solution is shorter than this, and toward an ordinary goal in tiles every solution has its parity.
pub fn lower_bound(start: &Position, target: &Target, metric: Metric) -> u32 {
    Walk::new(&Geometry::new(target), start, metric).lower_bound()
}

/// Looks for a shortest solution of at most `max_moves`.
pub fn search(start: &Position, target: &Target, metric: Metric, max_moves: u32, budget: Budget) -> Proof {
    let geometry = Geometry::new(target);
    let root = Walk::new(&geometry, start, metric);
    let search = Search { budget, nodes: 0.into(), interrupted: false.into(), solution: OnceLock::new() };
    let mut bound = root.lower_bound();
    while bound <= max_moves {
        (budget.on_bound)(bound);
        if budget.threads > 1 && search.nodes.load(Relaxed) >= NODES_BEFORE_THREADS {
            let mut branches = search.split(&root, bound);
            share_out(&mut branches, budget.threads, |branch| search.explore(follow(&root, branch), bound));
        } else {
            search.explore(root.clone(), bound);
        }
        if search.has_ended() {
            break;
        }
        // In tiles, all ways to one position have the same parity.
        bound += if metric == Metric::Tiles && target.is_ordinary() { 2 } else { 1 };
        if !search.spend(0) {
            break;
        }
    }
    Proof { moves: search.solution.into_inner(), lower_bound: bound, nodes: search.nodes.into_inner() }
}

/// What the threads of one search share.
struct Search<'a> {
    budget: Budget<'a>,
    nodes: AtomicU64,
    /// Whether part of this iteration was left out, so that it proves nothing.
    interrupted: AtomicBool,
    solution: OnceLock<Vec<Move>>,
}

impl Search<'_> {
    fn has_ended(&self) -> bool {
        self.interrupted.load(Relaxed) || self.solution.get().is_some()
    }

    /// Counts expansions, and says whether to go on.
    fn spend(&self, nodes: u64) -> bool {
        let spent = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        spent < self.budget.nodes && !self.has_ended() && !self.budget.is_over()
    }

    fn explore(&self, mut walk: Walk, bound: u32) {
        if self.has_ended() {
            return;
        }
        match walk.explore(bound, |nodes| self.spend(nodes)) {
            Ending::Solved => _ = self.solution.set(walk.moves()),
            Ending::Interrupted => self.interrupted.store(true, Relaxed),
            Ending::Exhausted => {}
        }
    }

    /// Openings of one length, such that every solution of `bound` moves begins with one of them.
    fn split(&self, root: &Walk, bound: u32) -> Vec<Vec<Move>> {
        let mut branches = vec![Vec::new()];
        for _ in 0..MAX_SPLIT_DEPTH.min(bound as usize) {
            if branches.len() / BRANCHES_PER_THREAD >= self.budget.threads
                || !self.spend(branches.len() as u64)
            {
                break;
            }
            let extensions = |branch: &Vec<Move>| {
                let mut walk = follow(root, branch);
                Move::ALL
                    .map(|step| walk.advance(step, bound).then(|| [&branch[..], &[walk.retreat()]].concat()))
            };
            branches = branches.iter().flat_map(extensions).flatten().collect();
        }
        branches
    }
}

fn follow<'a>(root: &Walk<'a>, branch: &[Move]) -> Walk<'a> {
    let mut walk = root.clone();
    for &step in branch {
        walk.advance(step, u32::MAX);
    }
    walk
}
