//! One round: every node within one bound, depth first, a batch at a time.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use multiversion::multiversion;
use slidebase_table::store::BadBlock;

use super::batch::{BATCH, Batch, Recent};
use super::fringe::Fringe;
use super::node::Node;
use super::search::Search;
use crate::heuristic::Heuristic;

/// The budget is looked at after this many nodes.
const NODES_BETWEEN_CHECKS: u64 = 256;

/// What the threads of one round share.
pub(super) struct Round<'a, 's, H: Heuristic> {
    pub(super) search: &'a Search<'s, H>,
    pub(super) bound: u32,
    /// The nodes to start from.
    pub(super) pieces: Vec<&'a [Node<H::State>]>,
    pub(super) next_piece: AtomicUsize,
    pub(super) is_over: AtomicBool,
    pub(super) fringe_room: usize,
    /// The size of the table of recent positions: a power of two.
    pub(super) recent_len: usize,
}

/// How one thread's share of a round ended.
pub(super) enum Outcome<'s, S> {
    Found(Node<S>),
    Exhausted(Fringe<'s, S>),
    CutShort,
}

/// One thread's share of a round.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn work<'s, H: Heuristic>(round: &Round<'_, 's, H>) -> Result<Outcome<'s, H::State>, BadBlock> {
    let search = round.search;
    let body = search.heuristic.mapped().body();
    let mut fringe = Fringe::new(round.bound, round.fringe_room, search.spare);
    let mut recent = vec![Recent::default(); round.recent_len];
    let mut stack: Vec<Node<H::State>> = Vec::new();
    let mut piece: &[Node<H::State>] = &[];
    let mut batch = Batch::<H>::new();
    let mut uncounted = 0;
    let outcome = loop {
        let from_stack = stack.len().min(BATCH);
        batch.parents.clear();
        while let room @ 1.. = BATCH - from_stack - batch.parents.len() {
            if piece.is_empty() {
                let Some(next) = round.pieces.get(round.next_piece.fetch_add(1, Relaxed)) else { break };
                piece = next;
            }
            batch.parents.extend_from_slice(piece.split_off(..piece.len().min(room)).unwrap_or_default());
        }
        // The deepest nodes come last, so that their children end up on top.
        batch.parents.extend_from_slice(&stack[stack.len() - from_stack..]);
        stack.truncate(stack.len() - from_stack);
        if batch.parents.is_empty() {
            break Outcome::Exhausted(fringe);
        }

        uncounted += batch.list_moves(search, &mut recent);
        batch.judge(search.heuristic, body, round.bound, &fringe)?;
        if let Some(end) = batch.push_within(search, &mut stack) {
            break Outcome::Found(end);
        }
        batch.offer_rest(search, &mut fringe);

        if uncounted >= NODES_BETWEEN_CHECKS {
            let nodes = search.nodes.fetch_add(std::mem::take(&mut uncounted), Relaxed);
            if round.is_over.load(Relaxed) || nodes >= search.budget.nodes || search.budget.is_over() {
                break Outcome::CutShort;
            }
        }
    };
    search.nodes.fetch_add(uncounted, Relaxed);
    Ok(outcome)
}
