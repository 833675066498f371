//! IDA* over pattern tables, arranged so that memory is never waited for.
//!
//! - Nodes are expanded a batch at a time: all their entries are asked for before any is read.
//! - A round keeps the nodes that it cuts off, and the next round starts from them, nearest to the goal
//!   first. So no round repeats work, and the last one ends early. When there are too many to keep, the
//!   best are tried first, and then the last complete set is searched again to the new bound.
//! - A small table of recent positions prunes other orders of the same moves.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use multiversion::multiversion;
use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;

use super::{Budget, Proof};
use crate::parallel::on_threads;
use crate::pattern::{Heuristic, Probe, State};
use crate::store::BadBlock;
use crate::{Error, Move, Position};

const BATCH: usize = 16;
/// The most cut-off nodes that a round keeps.
const MAX_FRINGE: usize = 1 << 20;
/// A larger table of recent positions prunes more, but not enough to pay for its cache misses.
const MAX_RECENT: usize = 1 << 13;
/// A node remembers this many of its first moves. The rest are found by a second, far smaller search.
const REMEMBERED: u16 = 32;

#[derive(Clone, Copy)]
struct Node<const C: usize, const P: usize> {
    state: State<C, P>,
    opening: u64,
    depth: u16,
    /// The blank's cell before the last move.
    came_from: u8,
}

/// Cut-off nodes, by the sum of their views' bounds.
struct Fringe<const C: usize, const P: usize> {
    buckets: Vec<Vec<Node<C, P>>>,
    room: usize,
    is_complete: bool,
}

impl<const C: usize, const P: usize> Fringe<C, P> {
    fn new(bound: u32, room: usize) -> Self {
        Fringe { buckets: vec![Vec::new(); bound as usize + 3], room, is_complete: true }
    }

    #[inline(always)]
    fn keep(&mut self, node: &Node<C, P>) {
        let key = (usize::from(node.state.sums[0]) + usize::from(node.state.sums[1])) / 2;
        let Some(bucket) = self.buckets.get_mut(key) else { return };
        bucket.push(*node);
        self.room -= 1;
        while self.room == 0 {
            self.room = self.buckets.pop().map_or(1, |worst| worst.len());
            self.is_complete = false;
        }
    }

    /// The nodes of several threads' fringes, best first, in pieces to hand out.
    fn pieces(fringes: &[Self]) -> impl Iterator<Item = &[Node<C, P>]> {
        let keys = fringes.iter().map(|fringe| fringe.buckets.len()).max().unwrap_or(0);
        let buckets =
            (0..keys).flat_map(|key| fringes.iter().filter_map(move |fringe| fringe.buckets.get(key)));
        buckets.flat_map(|bucket| bucket.chunks(BATCH))
    }
}

/// What the threads of one round share.
struct Round<'a, const C: usize, const P: usize> {
    heuristic: &'a Heuristic<C, P>,
    bound: u32,
    budget: Budget<'a>,
    roots: Vec<&'a [Node<C, P>]>,
    next_root: AtomicUsize,
    nodes: &'a AtomicU64,
    is_over: AtomicBool,
    fringe_room: usize,
    recent_len: usize,
}

enum Outcome<const C: usize, const P: usize> {
    Found(Node<C, P>),
    Exhausted(Fringe<C, P>),
    CutShort,
}

/// Searches for a shortest solution of at most `max_moves`, telling `on_bound` of each bound proven.
pub(crate) fn search<const C: usize, const P: usize>(
    heuristic: &Heuristic<C, P>,
    start: &Position,
    max_moves: u32,
    budget: Budget,
    on_bound: &dyn Fn(u32),
) -> Result<Proof, Error> {
    let contradiction = || heuristic.table.mapped.inconsistent("its entries do not lead to the goal");
    let nodes = AtomicU64::new(0);
    let mut state = heuristic.state(start)?;
    let (found, lower_bound) = deepen(heuristic, state, max_moves, budget, &nodes, on_bound)?;
    let Some(mut end) = found else {
        return Ok(Proof { moves: None, lower_bound, nodes: nodes.into_inner() });
    };
    let mut moves = Vec::with_capacity(end.depth.into());
    loop {
        for at in 0..end.depth.min(REMEMBERED) {
            let step = Move::ALL[(end.opening >> (2 * at) & 3) as usize];
            state = heuristic.after(&state, step)?.ok_or_else(contradiction)?;
            moves.push(step);
        }
        if end.depth <= REMEMBERED {
            return Ok(Proof { moves: Some(moves), lower_bound, nodes: nodes.into_inner() });
        }
        let (rest, budget) =
            (end.depth - REMEMBERED, Budget { threads: budget.threads, ..Budget::UNLIMITED });
        end = deepen(heuristic, state, rest.into(), budget, &nodes, &|_| ())?.0.ok_or_else(contradiction)?;
    }
}

/// The goal's node if it is found, and the bound reached.
fn deepen<const C: usize, const P: usize>(
    heuristic: &Heuristic<C, P>,
    state: State<C, P>,
    max_moves: u32,
    budget: Budget,
    nodes: &AtomicU64,
    on_bound: &dyn Fn(u32),
) -> Result<(Option<Node<C, P>>, u32), Error> {
    let (root, mut bound) = (Node { state, opening: 0, depth: 0, came_from: u8::MAX }, state.lower_bound());
    if bound == 0 {
        return Ok((Some(root), 0));
    }
    let (mut complete, mut best) = (vec![Fringe::new(bound, MAX_FRINGE)], Vec::new());
    complete[0].keep(&root);
    let mut last_round = 0;
    while bound <= max_moves {
        on_bound(bound);
        // Starting a thread costs as much as a thousand nodes.
        let threads = if last_round > 500 { budget.threads } else { 1 };
        let before = nodes.load(Relaxed);
        let round = Round {
            heuristic,
            bound,
            budget,
            roots: Fringe::pieces(&best).chain(Fringe::pieces(&complete)).collect(),
            next_root: AtomicUsize::new(0),
            nodes,
            is_over: AtomicBool::new(false),
            fringe_room: if bound + 2 > max_moves { 1 } else { MAX_FRINGE / threads },
            recent_len: (2 * last_round as usize).next_power_of_two().clamp(16, MAX_RECENT),
        };
        let outcomes = on_threads(threads, || {
            let outcome = work(&round);
            round.is_over.fetch_or(!matches!(outcome, Ok(Outcome::Exhausted(_))), Relaxed);
            outcome
        });
        let mut fringes = Vec::new();
        for outcome in outcomes {
            match outcome.map_err(|block| heuristic.table.mapped.damaged(block))? {
                Outcome::Found(node) => return Ok((Some(node), bound)),
                Outcome::Exhausted(fringe) => fringes.push(fringe),
                Outcome::CutShort => {}
            }
        }
        if round.is_over.into_inner() {
            break;
        }
        // Every move changes both views by one, so whatever was cut off is exactly two over the bound.
        (bound, last_round) = (bound + 2, nodes.load(Relaxed) - before);
        if last_round == 0 || bound > i16::MAX as u32 {
            return Err(heuristic.table.mapped.inconsistent("its entries do not lead to the goal"));
        } else if fringes.iter().all(|fringe| fringe.is_complete) {
            (complete, best) = (fringes, Vec::new());
        } else {
            best = fringes;
        }
    }
    Ok((None, bound))
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn work<const C: usize, const P: usize>(round: &Round<C, P>) -> Result<Outcome<C, P>, BadBlock> {
    let (heuristic, body) = (round.heuristic, round.heuristic.table.mapped.body());
    let mut fringe = Fringe::new(round.bound, round.fringe_room);
    let mut recent = vec![([0; C], 0u16); round.recent_len];
    let recent_slot =
        |node: &Node<C, P>| FxBuildHasher.hash_one(node.state.tiles) as usize & (round.recent_len - 1);
    let (mut stack, mut batch) = (Vec::<Node<C, P>>::new(), Vec::with_capacity(2 * BATCH));
    let mut probes = [(Probe::default(), 0u8, Move::Up); 4 * 2 * BATCH];
    let mut uncounted = 0;
    let outcome = 'search: loop {
        batch.clear();
        batch.extend(stack.drain(stack.len().saturating_sub(BATCH)..));
        if batch.len() < BATCH {
            let next = round.next_root.fetch_add(1, Relaxed);
            match round.roots.get(next) {
                Some(roots) => drop(batch.splice(..0, roots.iter().copied())),
                None if batch.is_empty() => break Outcome::Exhausted(fringe),
                None => {}
            }
        }
        let mut count = 0;
        for (parent, node) in (0..).zip(&batch) {
            let seen = &mut recent[recent_slot(node)];
            if seen.0 == node.state.tiles && seen.1 <= node.depth {
                continue;
            }
            *seen = (node.state.tiles, node.depth);
            uncounted += 1;
            for hop in heuristic.hops(node.state.blank).iter().filter(|hop| hop.to != node.came_from) {
                probes[count] = (heuristic.probe(body, &node.state, hop), parent, hop.step);
                count += 1;
            }
        }
        for (probe, parent, step) in &probes[..count] {
            let mut child = batch[usize::from(*parent)];
            child.opening |= (*step as u64).unbounded_shl(2 * u32::from(child.depth));
            (child.depth, child.came_from) = (child.depth + 1, child.state.blank);
            Heuristic::settle(body, &mut child.state, probe)?;
            let left = child.state.lower_bound();
            if u32::from(child.depth) + left > round.bound {
                fringe.keep(&child);
            } else if left == 0 {
                break 'search Outcome::Found(child);
            } else {
                prefetch_index(&recent, recent_slot(&child));
                stack.push(child);
            }
        }
        if uncounted >= 256 {
            let nodes = round.nodes.fetch_add(std::mem::take(&mut uncounted), Relaxed);
            if round.is_over.load(Relaxed) || nodes >= round.budget.nodes || round.budget.is_over() {
                break Outcome::CutShort;
            }
        }
    };
    round.nodes.fetch_add(uncounted, Relaxed);
    Ok(outcome)
}
