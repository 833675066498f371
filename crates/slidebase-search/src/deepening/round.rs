//! One round: every node within one bound, depth first, a batch at a time.
//!
//! Each step of a batch is a short loop of its own with no branch on the data, and what one step asks of
//! memory is read only in the next.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use multiversion::multiversion;
use rustc_hash::FxBuildHasher;
use slidebase_table::store::BadBlock;

use super::fringe::{Fringe, Node, Spare};
use crate::Budget;
use crate::heuristic::{Heuristic, Probe};

const BATCH: usize = 32;
/// Above a batch's children, and a power of two, so that an index needs no check.
const CHILDREN: usize = 256;

/// What the threads of one round share.
pub(super) struct Round<'a, 's, const C: usize, const P: usize> {
    pub(super) heuristic: &'a Heuristic<C, P>,
    pub(super) spare: &'s Spare<C, P>,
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

pub(super) enum Outcome<'s, const C: usize, const P: usize> {
    Found(Node<C, P>),
    Exhausted(Fringe<'s, C, P>),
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

    /// Adds the first `count` items. A batch fills at most half the list, so all four have room.
    #[inline(always)]
    fn push_first(&mut self, count: u8, items: [T; 4]) {
        self.items[self.len % (CHILDREN / 2)..][..4].copy_from_slice(&items);
        self.len += usize::from(count);
    }

    #[inline(always)]
    fn take(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.len)]
    }
}

/// One thread's share of a round.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn work<'s, const C: usize, const P: usize>(
    round: &Round<'_, 's, C, P>,
) -> Result<Outcome<'s, C, P>, BadBlock> {
    let (heuristic, body, bound) = (round.heuristic, round.heuristic.table.mapped.body(), round.bound);
    let mut fringe = Fringe::new(bound, round.fringe_room, round.spare);
    let mut recent = vec![([0; C], 0u16); round.recent_len];
    let (mut stack, mut batch, mut roots) = (Vec::<Node<C, P>>::new(), Vec::with_capacity(BATCH), &[][..]);
    // A move is its parent's place in the batch, above its hop's number.
    let (mut moves, mut within, mut kept) = (Picked::new(0u16), Picked::new(0u8), Picked::new(0u8));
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
            let is_new = (seen.0 != node.state.tiles) | (seen.1 > node.state.depth);
            *seen = (node.state.tiles, if is_new { node.state.depth } else { seen.1 });
            uncounted += u64::from(is_new);
            let exits = heuristic.exits(&node.state);
            moves.push_first(exits.count * u8::from(is_new), exits.numbers.map(|hop| hop | parent << 8));
        }
        let moves = moves.take();
        let probes = &mut probes[..moves.len()];
        for (probe, &both) in probes.iter_mut().zip(moves) {
            *probe = heuristic.probe(&batch[usize::from(both >> 8)].state, both as u8);
            probe.prefetch(body);
        }
        let mut is_found = false;
        for (number, probe) in (0..).zip(probes.iter_mut()) {
            probe.read(body)?;
            let left = probe.sums[0].max(probe.sums[1]);
            let is_within = u32::from(probe.depth) + u32::from(left) <= bound;
            is_found |= is_within & (left == 0);
            within.push_if(is_within, number);
            kept.push_if(!is_within & fringe.wants(Fringe::<C, P>::key(probe.sums)), number);
        }

        let origin =
            |number: u8| (&batch[usize::from(moves[usize::from(number)] >> 8)], &probes[usize::from(number)]);
        within.take().iter().for_each(|&number| push_child(&mut stack, origin(number)));
        if is_found && let Some(goal) = stack.iter().rfind(|node| node.state.sums == [0, 0]) {
            break Outcome::Found(*goal);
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
    (parent, probe): (&Node<C, P>, &Probe),
) {
    nodes.extend_from_slice(std::slice::from_ref(parent));
    let child = nodes.last_mut().expect("it was just added");
    child.state.apply(probe);
    child.opening = parent.opening | (probe.step() as u64).unbounded_shl(2 * u32::from(parent.state.depth));
}
