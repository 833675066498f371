//! Expanding a batch of nodes.
//!
//! Each step is a short loop of its own with no branch on the data, and what one step asks of memory is read
//! only in the next.

use std::hash::BuildHasher;

use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;
use slidebase_table::store::{BadBlock, Body};

use super::fringe::Fringe;
use super::node::Node;
use super::search::Search;
use crate::heuristic::{Heuristic, MAX_EXITS, Score};

pub(super) const BATCH: usize = 32;
/// Above a batch's children, and a power of two, so that an index needs no check.
const CHILDREN: usize = BATCH * MAX_EXITS;

/// A list of numbers that is added to without a branch.
struct Picked {
    items: [u16; CHILDREN + MAX_EXITS],
    len: usize,
}

impl Picked {
    const EMPTY: Picked = Picked { items: [0; _], len: 0 };

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, item: u16) {
        self.items[self.len % CHILDREN] = item;
        self.len += usize::from(wanted);
    }

    /// Adds the first `count` items.
    #[inline(always)]
    fn push_first(&mut self, count: u8, items: [u16; MAX_EXITS]) {
        self.items[self.len % CHILDREN..][..MAX_EXITS].copy_from_slice(&items);
        self.len += usize::from(count);
    }

    #[inline(always)]
    fn all(&self) -> &[u16] {
        &self.items[..self.len]
    }
}

/// A position that was expanded lately.
#[derive(Clone, Copy, Default)]
pub(super) struct Recent<K> {
    key: K,
    root: u32,
    depth: u32,
}

/// Nodes that are expanded together, and their children.
pub(super) struct Batch<H: Heuristic> {
    pub(super) parents: Vec<Node<H::State>>,
    /// For each child: its parent's place in the batch in the high byte, and its hop in the low one.
    moves: Picked,
    probes: Vec<H::Probe>,
    sorted: Sorted,
}

/// The numbers of the children that matter.
struct Sorted {
    /// Those within the bound. Until the last stage, it has those of `kept` too.
    within: Picked,
    /// Those over the bound that the fringe wants.
    kept: Picked,
    /// Whether one that is within has no way left to go.
    may_have_end: bool,
}

impl Sorted {
    #[inline(always)]
    fn clear(&mut self) {
        self.within.len = 0;
        self.kept.len = 0;
        self.may_have_end = false;
    }

    #[inline(always)]
    fn add<S>(&mut self, child: u16, score: Score, bound: u32, fringe: &Fringe<S>, is_last_stage: bool) {
        let is_within = score.is_within(bound);
        let is_kept = !is_within & fringe.wants(score.promise);
        self.within.push_if(is_within | is_kept & !is_last_stage, child);
        if is_last_stage {
            self.kept.push_if(is_kept, child);
            self.may_have_end |= is_within & (score.greatest == 0);
        }
    }
}

impl<H: Heuristic> Batch<H> {
    pub(super) fn new() -> Self {
        Batch {
            parents: Vec::with_capacity(BATCH),
            moves: Picked::EMPTY,
            probes: vec![H::Probe::default(); BATCH << H::CHOICE_BITS],
            sorted: Sorted { within: Picked::EMPTY, kept: Picked::EMPTY, may_have_end: false },
        }
    }

    /// Lists the moves of the parents that were not expanded lately, and returns how many those are.
    #[inline(always)]
    pub(super) fn list_moves(&mut self, search: &Search<H>, recent: &mut [Recent<H::Key>]) -> u64 {
        let mut places = [0; BATCH];
        for (place, node) in places.iter_mut().zip(&self.parents) {
            *place = FxBuildHasher.hash_one(H::key(&node.state)) as usize & (recent.len() - 1);
            prefetch_index(&*recent, *place);
        }
        let mut expanded = 0;
        self.moves.len = 0;
        for ((parent, node), place) in (0..).zip(&self.parents).zip(places) {
            let key = *H::key(&node.state);
            let root = search.openings.root(node) as u32;
            let depth = H::score(&node.state).depth;
            let seen = &mut recent[place];
            let is_new = (seen.key != key) | (seen.root != root) | (seen.depth > depth);
            *seen = Recent { key, root, depth: if is_new { depth } else { seen.depth } };
            expanded += u64::from(is_new);
            let exits = search.heuristic.exits(&node.state);
            let moves = exits.hops.map(|hop| u16::from(hop) | parent << 8);
            self.moves.push_first(exits.count * u8::from(is_new), moves);
        }
        expanded
    }

    /// Looks the children up, and sorts them.
    #[inline(always)]
    pub(super) fn judge(
        &mut self,
        heuristic: &H,
        body: Body,
        bound: u32,
        fringe: &Fringe<H::State>,
    ) -> Result<(), BadBlock> {
        let Batch { parents, moves, probes, sorted } = self;
        let moves = moves.all();
        let probes = &mut probes[..moves.len()];
        let parent = |both: u16| &parents[usize::from(both >> 8)].state;
        for (probe, &both) in probes.iter_mut().zip(moves) {
            heuristic.begin(parent(both), both as u8, probe);
            match H::PREPARES {
                true => heuristic.prepare(parent(both), probe, 0),
                false => heuristic.locate(parent(both), probe, 0, body),
            }
        }
        for (probe, &both) in probes.iter_mut().zip(moves).take_while(|_| H::PREPARES) {
            heuristic.locate(parent(both), probe, 0, body);
        }
        sorted.clear();
        for (child, probe) in (0..).zip(probes.iter_mut()) {
            H::read(probe, 0, body)?;
            sorted.add(child, H::foresee(probe), bound, fringe, H::STAGES == 1);
        }
        for stage in 1..H::STAGES {
            let left = || sorted.within.all().iter().map(|&child| usize::from(child));
            for child in left().take_while(|_| H::PREPARES) {
                heuristic.prepare(parent(moves[child]), &probes[child], stage);
            }
            for child in left() {
                heuristic.locate(parent(moves[child]), &mut probes[child], stage, body);
            }
            let survivors = sorted.within.len;
            sorted.clear();
            // The list is rewritten in place, never ahead of where it is read.
            for at in 0..survivors {
                let child = sorted.within.items[at];
                let probe = &mut probes[usize::from(child)];
                H::read(probe, stage, body)?;
                sorted.add(child, H::foresee(probe), bound, fringe, stage + 1 == H::STAGES);
            }
        }
        Ok(())
    }

    /// Puts the children that are within the bound on `stack`, and returns one that is an end.
    #[inline(always)]
    pub(super) fn push_within(
        &self,
        search: &Search<H>,
        stack: &mut Vec<Node<H::State>>,
    ) -> Option<Node<H::State>> {
        let first = stack.len();
        for &child in self.sorted.within.all() {
            self.push_child(search, child, stack);
        }
        let candidates = if self.sorted.may_have_end { &stack[first..] } else { &[] };
        candidates.iter().rfind(|node| search.is_end(node)).copied()
    }

    #[inline(always)]
    pub(super) fn offer_rest(&self, search: &Search<H>, fringe: &mut Fringe<H::State>) {
        for &child in self.sorted.kept.all() {
            if let Some(nodes) = fringe.room_for(H::foresee(&self.probes[usize::from(child)]).promise) {
                self.push_child(search, child, nodes);
            }
        }
    }

    /// The child is finished where it will lie: copying it just after small writes would stall.
    #[inline(always)]
    fn push_child(&self, search: &Search<H>, child: u16, nodes: &mut Vec<Node<H::State>>) {
        let both = self.moves.items[usize::from(child) % CHILDREN];
        let parent = &self.parents[usize::from(both >> 8)];
        nodes.extend_from_slice(std::slice::from_ref(parent));
        let node = nodes.last_mut().expect("it was just added");
        search.heuristic.apply(&mut node.state, &self.probes[usize::from(child)]);
        node.opening = search.openings.after::<H>(parent, both as u8);
    }
}
