//! What is kept from one round to the next.
//!
//! Every move changes every sum by one, so all the ways from one root have lengths of one parity, and whatever
//! a round cuts off is two over its bound. The roots of each parity are a *lane*, and the lanes take turns.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use slidebase_table::parallel::on_threads;
use slidebase_table::store::BadBlock;

use super::fringe::{Fringe, PIECE};
use super::node::Node;
use super::round::{Outcome, Round, work};
use super::search::Search;
use crate::heuristic::Heuristic;

/// The most cut-off nodes that a round keeps.
const MAX_FRINGE: usize = 1 << 20;
/// A larger table of recent positions prunes more, but not enough to pay for its cache misses.
const MAX_RECENT: usize = 1 << 18;
/// Starting a thread costs as much as a thousand nodes, which a round has if the last had this many.
const NODES_FOR_THREADS: u64 = 500;

/// How a round ended.
pub(super) enum Verdict<S> {
    Found(Node<S>),
    Exhausted,
    CutShort,
}

pub(super) struct Lane<'s, S> {
    /// That of the next round; `u32::MAX` if there is nothing left to search.
    bound: u32,
    /// The roots that `complete` does not cover, by rising bound.
    roots: Vec<Node<S>>,
    /// All that some earlier round cut off.
    complete: Vec<Fringe<'s, S>>,
    /// The best of what the last round cut off, if it could not keep all.
    best: Vec<Fringe<'s, S>>,
    /// The nodes of the last round.
    last_round: u64,
}

/// The least bound that a node is within, and that has the parity of the ways through it.
fn least_bound<H: Heuristic>(node: &Node<H::State>) -> u32 {
    let score = H::score(&node.state);
    score.depth + score.greatest.max(score.greatest & 1) as u32
}

impl<'s, S: Copy + Send + Sync> Lane<'s, S> {
    pub(super) fn all<H: Heuristic<State = S>>(search: &Search<'s, H>) -> [Self; 2] {
        [0, 1].map(|parity| {
            let nodes = (0..).zip(search.roots).map(|(opening, root)| Node { state: root.state, opening });
            let mut roots: Vec<_> = nodes.filter(|node| least_bound::<H>(node) % 2 == parity).collect();
            roots.sort_by_key(|node| (least_bound::<H>(node), H::score(&node.state).promise));
            let bound = roots.first().map_or(u32::MAX, least_bound::<H>);
            Lane { bound, roots, complete: Vec::new(), best: Vec::new(), last_round: 0 }
        })
    }

    pub(super) fn bound(&self) -> u32 {
        self.bound
    }

    /// Runs the next round.
    pub(super) fn search<H: Heuristic<State = S>>(
        &mut self,
        search: &Search<'s, H>,
    ) -> Result<Verdict<S>, BadBlock> {
        let admitted = &self.roots[..self.roots.partition_point(|node| least_bound::<H>(node) <= self.bound)];
        if let Some(&root) = admitted.iter().find(|root| search.is_end(root)) {
            return Ok(Verdict::Found(root));
        }
        let threads = if self.last_round > NODES_FOR_THREADS { search.budget.threads } else { 1 };
        let nodes_before = search.nodes.load(Relaxed);
        let kept = Fringe::pieces(&self.best).chain(Fringe::pieces(&self.complete));
        let round = Round {
            search,
            bound: self.bound,
            pieces: kept.chain(admitted.chunks(PIECE)).collect(),
            next_piece: AtomicUsize::new(0),
            is_over: AtomicBool::new(false),
            fringe_room: if self.bound + 2 > search.max_moves { 0 } else { MAX_FRINGE / threads },
            recent_len: (2 * self.last_round.min(MAX_RECENT as u64 / 2) as usize).next_power_of_two().max(16),
        };
        let outcomes = on_threads(threads, || {
            let outcome = work(&round);
            round.is_over.fetch_or(!matches!(outcome, Ok(Outcome::Exhausted(_))), Relaxed);
            outcome
        });
        let mut fringes = Vec::new();
        for outcome in outcomes {
            match outcome? {
                Outcome::Found(node) => return Ok(Verdict::Found(node)),
                Outcome::Exhausted(fringe) => fringes.push(fringe),
                Outcome::CutShort => {}
            }
        }
        if round.is_over.into_inner() {
            return Ok(Verdict::CutShort);
        }
        self.last_round = search.nodes.load(Relaxed) - nodes_before;
        if fringes.iter().all(Fringe::is_complete) {
            self.roots.drain(..admitted.len());
            self.complete = fringes;
            self.best.clear();
        } else {
            self.best = fringes;
        }
        let is_spent = self.last_round == 0 && self.roots.is_empty();
        self.bound = if is_spent { u32::MAX } else { self.bound + 2 };
        Ok(Verdict::Exhausted)
    }
}
