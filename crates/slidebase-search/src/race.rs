//! Choosing, among a file's many partitions, the few that suit one hard position.
//!
//! A partition prunes well if its patterns hold the tiles that get in each other's way, and which those are
//! depends on the start. The first few thousand nodes of a search show it. So each view in turn tries every
//! partition on those, and keeps the one that leaves the fewest.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use slidebase_puzzle::Position;
use slidebase_table::Error;
use slidebase_table::parallel::for_each_job;
use slidebase_table::pattern::{PatternDatabase, Regions};

use crate::exact::Exact;
use crate::heuristic::{SIDES, TileHeuristic, Views};
use crate::{Budget, Proof};

/// With two pairs, some starts gain next to nothing.
const PAIRS: usize = 3;
/// The most nodes in a trial. Larger trials choose little better.
const TRIAL_NODES: u64 = 10_000;

type Chosen = TileHeuristic<25, 4, PAIRS>;

/// The searches over a file with many partitions.
#[derive(Debug)]
pub(crate) struct Race {
    /// The search over the first pair of views, which is all that an easy position needs.
    pub(crate) plain: Exact<TileHeuristic<25, 4, 1>>,
    table: Arc<PatternDatabase<Regions>>,
    goal: Position,
}

impl Race {
    pub(crate) fn new(table: PatternDatabase<Regions>, goal: &Position) -> Race {
        let table = Arc::new(table);
        let plain = Exact::new(TileHeuristic::first(table.clone(), goal), goal.board());
        Race { plain, table, goal: goal.clone() }
    }

    /// Searches for a shortest way to the goal of at most `max_moves`.
    pub(crate) fn shortest(&self, start: &Position, max_moves: u32, budget: Budget) -> Result<Proof, Error> {
        // The plain search goes on for about as long as the trials would take.
        let trials = (PAIRS * SIDES * self.table.lists.len()) as u64;
        let opening = Budget { nodes: budget.nodes.min(trials * TRIAL_NODES / 2), ..budget };
        let first = self.plain.shortest(start, &mut [self.goal.clone()].into_iter(), max_moves, opening)?;
        let is_decided = first.moves.is_some() || first.lower_bound > max_moves;
        if is_decided || first.nodes >= budget.nodes || budget.is_over() {
            return Ok(first);
        }

        let mut views = Chosen::first_views(&self.table, &self.goal);
        let spent = AtomicU64::new(first.nodes);
        for view in 0..PAIRS * SIDES {
            views = self.best_with_other(view, views, start, budget, &spent)?;
        }
        let spent = spent.into_inner();

        let report_new = |bound| {
            if bound > first.lower_bound {
                (budget.on_bound)(bound);
            }
        };
        let rest = Budget { nodes: budget.nodes.saturating_sub(spent), on_bound: &report_new, ..budget };
        let proof = self.search(views, start, max_moves, rest)?;
        Ok(Proof {
            lower_bound: proof.lower_bound.max(first.lower_bound),
            nodes: spent + proof.nodes,
            ..proof
        })
    }

    /// `views`, with the partition that does best as number `view`. The trials' nodes are added to `spent`.
    fn best_with_other(
        &self,
        view: usize,
        views: Views<PAIRS>,
        start: &Position,
        budget: Budget,
        spent: &AtomicU64,
    ) -> Result<Views<PAIRS>, Error> {
        // On one thread a trial counts the same nodes every time, and so the choice is always the same.
        let trial = |views, bound, nodes| {
            let proof = self.search(views, start, bound, Budget { nodes, ..Budget::UNLIMITED })?;
            spent.fetch_add(proof.nodes, Relaxed);
            Ok::<Proof, Error>(proof)
        };
        let is_over = || budget.is_over() || spent.load(Relaxed) >= budget.nodes;
        if is_over() {
            return Ok(views);
        }
        // The last round that the present views finish within a trial.
        let bound = trial(views, u32::MAX, TRIAL_NODES)?.lower_bound.saturating_sub(2);
        let fewest = AtomicU64::new(TRIAL_NODES);
        let try_partition = |finished: &mut Vec<(u64, Views<PAIRS>)>, partition: u64| {
            let mut other = views;
            other.as_flattened_mut()[view] = partition as usize;
            if !is_over() {
                let proof = trial(other, bound, fewest.load(Relaxed) + 1)?;
                if proof.lower_bound > bound {
                    fewest.fetch_min(proof.nodes, Relaxed);
                    finished.push((proof.nodes, other));
                }
            }
            Ok::<(), Error>(())
        };
        let finished = for_each_job(budget.threads, self.table.lists.len() as u64, Vec::new, try_partition)?;
        Ok(finished.into_iter().flatten().min().map_or(views, |(_, best)| best))
    }

    fn search(
        &self,
        views: Views<PAIRS>,
        start: &Position,
        max_moves: u32,
        budget: Budget,
    ) -> Result<Proof, Error> {
        let exact = Exact::new(Chosen::new(self.table.clone(), &self.goal, views), self.goal.board());
        exact.shortest(start, &mut [self.goal.clone()].into_iter(), max_moves, budget)
    }
}
