//! Shortest solutions with no table: IDA* on the tiles' distances and their linear conflicts, or on groups of
//! tiles; and in slides, on the borders that the tiles have to cross.

mod crossings;
mod scramble;
#[cfg(test)]
pub(super) mod tests;
mod walk;

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub use scramble::{Scramble, scramble};
use walk::{Bound, Ending, Walk};

use crate::alone::{Groups, MAX_TILES};
use crate::beam::Pace;
use crate::geometry::Geometry;
use crate::{Budget, Proof};
use slidebase_puzzle::{Goal, Metric, Move, Position};
use slidebase_table::parallel::share_out;

/// After this many expansions, the next iteration is long enough to pay for threads.
const NODES_BEFORE_THREADS: u64 = 20_000;
/// Subtrees differ greatly in size, so it takes many to keep every thread busy.
const BRANCHES_PER_THREAD: usize = 64;
/// Corridors hardly branch, however deep one goes.
const MAX_SPLIT_DEPTH: usize = 64;

/// The fewest tiles in a group. Pairs prune no better than linear conflict does.
const SMALLEST_GROUP: usize = 3;
/// A search's growth is not to be judged from fewer expansions than this.
const NODES_TO_JUDGE: u64 = 3000;

/// No solution is shorter than this, and toward an ordinary goal in tiles every solution has its parity.
pub fn lower_bound(start: &Position, goal: &Goal, metric: Metric) -> u32 {
    Walk::new(&Geometry::new(goal), start, metric, Bound::LinearConflict).lower_bound()
}

/// Looks for a shortest solution of at most `max_moves`.
pub fn search(start: &Position, goal: &Goal, metric: Metric, max_moves: u32, budget: Budget) -> Proof {
    let geometry = Geometry::new(goal);
    let root = Walk::new(&geometry, start, metric, Bound::LinearConflict);
    deepen(&root, max_moves, stride(goal, metric), budget, |_, _| true)
}

/// The same, on the tiles' distances alone.
pub fn search_by_manhattan(
    start: &Position,
    goal: &Goal,
    metric: Metric,
    max_moves: u32,
    budget: Budget,
) -> Proof {
    let geometry = Geometry::new(goal);
    deepen(
        &Walk::new(&geometry, start, metric, Bound::Manhattan),
        max_moves,
        stride(goal, metric),
        budget,
        |_, _| true,
    )
}

/// Whether [`search_by_groups`] serves such puzzles.
pub fn suits_groups(goal: &Goal, metric: Metric) -> bool {
    goal.is_ordinary() && metric == Metric::Tiles && Groups::cost(goal.board(), SMALLEST_GROUP).is_some()
}

/// Looks for a shortest solution whose length is in `lengths`, over pattern databases that it makes for this start.
/// It turns to larger groups of tiles whenever the search is set to cost more than they do.
///
/// If a solution `is_known` just beyond those lengths, it gives up once it sees that the budget will not do.
pub fn search_by_groups(
    start: &Position,
    goal: &Goal,
    lengths: RangeInclusive<u32>,
    is_known: bool,
    budget: Budget,
) -> Proof {
    let geometry = Geometry::new(goal);
    let mut proof = Proof { moves: None, lower_bound: *lengths.start(), nodes: 0 };
    for size in SMALLEST_GROUP..=MAX_TILES {
        let Some(groups) = Groups::new(start, goal, &geometry, size, budget) else { break };
        let rest = Budget { nodes: budget.nodes.saturating_sub(proof.nodes), ..budget };
        let pace = Pace::new(rest);
        let affordable = |nodes| pace.affordable(nodes) as u64;
        let next_cost = Groups::cost(goal.board(), size + 1)
            .filter(|_| size < MAX_TILES)
            .map(|cost| cost * budget.threads as u64);
        let mut turns_to_next = false;
        let goes_on = |nodes: u64, [next_round, all_rounds]: [u64; 2]| {
            let wanted = if is_known { all_rounds } else { next_round };
            turns_to_next =
                next_cost.is_some_and(|cost| wanted > cost && affordable(nodes) > cost + cost / 2);
            !turns_to_next && (!is_known || wanted / 2 <= affordable(nodes))
        };
        let root = Walk::new(&geometry, start, Metric::Tiles, Bound::Groups(&groups));
        let round = deepen(
            &root,
            *lengths.end(),
            2,
            Budget {
                on_bound: &|bound| {
                    if bound > proof.lower_bound {
                        (budget.on_bound)(bound)
                    }
                },
                ..rest
            },
            goes_on,
        );
        proof = Proof {
            lower_bound: round.lower_bound.max(proof.lower_bound),
            nodes: proof.nodes + round.nodes,
            ..round
        };
        if !turns_to_next || proof.lower_bound > *lengths.end() {
            break;
        }
    }
    proof
}

/// In tiles, all ways to one position have the same parity.
fn stride(goal: &Goal, metric: Metric) -> u32 {
    if metric == Metric::Tiles && goal.is_ordinary() { 2 } else { 1 }
}

/// Iterative deepening. After each long round, `goes_on` is told the expansions so far, and those that the next
/// round and all the rounds left are expected to take.
fn deepen(
    root: &Walk,
    max_moves: u32,
    stride: u32,
    budget: Budget,
    mut goes_on: impl FnMut(u64, [u64; 2]) -> bool,
) -> Proof {
    let search = Search { budget, nodes: 0.into(), interrupted: false.into(), solution: OnceLock::new() };
    let mut bound = root.lower_bound();
    let mut before = 0;
    while bound <= max_moves {
        (budget.on_bound)(bound);
        if budget.threads > 1 && search.nodes.load(Relaxed) >= NODES_BEFORE_THREADS {
            let mut branches = search.split(root, bound);
            share_out(&mut branches, budget.threads, |branch| search.explore(follow(root, branch), bound));
        } else {
            search.explore(root.clone(), bound);
        }
        if search.has_ended() {
            break;
        }
        bound += stride;
        let nodes = search.nodes.load(Relaxed);
        // Each round is about as many times the last as that was of the one before.
        let growth = nodes as f64 / std::mem::replace(&mut before, nodes).max(1) as f64;
        let after = |rounds: u32| (nodes as f64 * (growth.powi(rounds.min(100) as i32) - 1.0)) as u64;
        let is_judged = nodes >= NODES_TO_JUDGE && bound <= max_moves;
        if !search.spend(0)
            || is_judged && !goes_on(nodes, [after(1), after((max_moves - bound) / stride + 1)])
        {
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
