//! One round: every node within one bound, depth first, a batch at a time.
//!
//! Each step of a batch is a short loop of its own with no branch on the data, and what one step asks of
//! memory is read only in the next.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use multiversion::multiversion;
use rustc_hash::FxBuildHasher;

use super::fringe::{Fringe, Node};
use crate::Move;
use crate::pattern::{Heuristic, Probe};
use crate::search::Budget;
use crate::store::BadBlock;

const BATCH: usize = 32;
/// Above a batch's children, and a power of two, so that an index needs no check.
const CHILDREN: usize = 256;

/// What the threads of one round share.
pub(super) struct Round<'a, const C: usize, const P: usize> {
    pub(super) heuristic: &'a Heuristic<C, P>,
    pub(super) bound: u32,
    pub(super) budget: Budget<'a>,
    pub(super) roots: Vec<&'a [Node<C, P>]>,
    pub(super) next_root: AtomicUsize,
    pub(super) nodes: &'a AtomicU64,
    pub(super) is_over: AtomicBool,
    pub(super) fringe_room: usize,
    /// The size of the table of recent positions: a power of two.
    pub(super) recent_len: usize,
}

pub(super) enum Outcome<const C: usize, const P: usize> {
    Found(Node<C, P>),
    Exhausted(Fringe<C, P>),
    CutShort,
}

/// A list that is added to without a branch.
struct Picked<T> {
    items: [T; CHILDREN],
    len: usize,
}

impl<T: Copy> Picked<T> {
    fn new(filler: T) -> Self {
        Picked { items: [filler; CHILDREN], len: 0 }
    }

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, item: T) {
        self.items[self.len % CHILDREN] = item;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    fn take(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.len)]
    }
}

/// One thread's share of a round.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn work<const C: usize, const P: usize>(round: &Round<C, P>) -> Result<Outcome<C, P>, BadBlock> {
    let (heuristic, body) = (round.heuristic, round.heuristic.table.mapped.body());
    let mut fringe = Fringe::new(round.bound, round.fringe_room);
    let mut recent = vec![([0; C], 0u16); round.recent_len];
    let (mut stack, mut batch, mut roots) = (Vec::<Node<C, P>>::new(), Vec::with_capacity(BATCH), &[][..]);
    let (mut moves, mut within, mut kept) =
        (Picked::new((0u8, Move::Up)), Picked::new(0u8), Picked::new(0u8));
    let (mut probes, mut uncounted) = ([Probe::default(); 4 * BATCH], 0);
    let outcome = loop {
        let from_stack = stack.len().min(BATCH);
        batch.clear();
        while batch.len() + from_stack < BATCH {
            if roots.is_empty() {
                let Some(more) = round.roots.get(round.next_root.fetch_add(1, Relaxed)) else { break };
                roots = more;
            }
            batch.extend_from_slice(
                roots.split_off(..roots.len().min(BATCH - from_stack - batch.len())).unwrap_or_default(),
            );
        }
        // The deepest nodes come last, so that their children end up on top.
        batch.extend_from_slice(&stack[stack.len() - from_stack..]);
        stack.truncate(stack.len() - from_stack);
        if batch.is_empty() {
            break Outcome::Exhausted(fringe);
        }

        for (parent, node) in (0..).zip(&batch) {
            let seen =
                &mut recent[FxBuildHasher.hash_one(node.state.tiles) as usize & (round.recent_len - 1)];
            let is_new = (seen.0 != node.state.tiles) | (seen.1 > node.depth);
            *seen = (node.state.tiles, if is_new { node.depth } else { seen.1 });
            uncounted += u64::from(is_new);
            for step in Move::ALL {
                let is_legal = heuristic.hop(node.state.blank, step).is_some();
                moves.push_if(is_new & is_legal & (Some(step) != node.back), (parent, step));
            }
        }
        let moves = moves.take();
        let probes = &mut probes[..moves.len()];
        for (probe, &(parent, step)) in probes.iter_mut().zip(moves) {
            let state = &batch[usize::from(parent)].state;
            *probe = heuristic.probe(state, heuristic.hop(state.blank, step).expect("the move is legal"));
            probe.prefetch(body);
        }
        for ((number, probe), &(parent, _)) in (0..).zip(probes.iter_mut()).zip(moves) {
            probe.read(body)?;
            let length =
                u32::from(batch[usize::from(parent)].depth) + 1 + u32::from(probe.sums[0].max(probe.sums[1]));
            within.push_if(length <= round.bound, number);
            kept.push_if((length > round.bound) & fringe.wants(Fringe::<C, P>::key(probe.sums)), number);
        }

        let origin = |number: u8| {
            let (parent, step) = moves[usize::from(number)];
            (&batch[usize::from(parent)], step, &probes[usize::from(number)])
        };
        let within = within.take();
        within.iter().for_each(|&number| push_child(&mut stack, origin(number)));
        if let Some(at) = within.iter().position(|&number| probes[usize::from(number)].sums == [0, 0]) {
            break Outcome::Found(stack[stack.len() - within.len() + at]);
        }
        for &number in kept.take() {
            if let Some(nodes) = fringe.room_for(Fringe::<C, P>::key(probes[usize::from(number)].sums)) {
                push_child(nodes, origin(number));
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

/// The child is finished where it will lie: copying it just after small writes would stall.
#[inline(always)]
fn push_child<const C: usize, const P: usize>(
    nodes: &mut Vec<Node<C, P>>,
    (parent, step, probe): (&Node<C, P>, Move, &Probe),
) {
    let child = nodes.push_mut(*parent);
    child.state.apply(probe);
    child.opening = parent.opening | (step as u64).unbounded_shl(2 * u32::from(parent.depth));
    (child.depth, child.back) = (parent.depth + 1, Some(step.reverse()));
}
