//! One thread's share of one layer.
//!
//! Most children are dropped, so a child is only ranked and offered. If it is chosen, it is made again.

use multiversion::multiversion;
use slidebase_puzzle::{Board, Metric, Move};

use super::link::Link;
use super::{Guide, Seen, mix};
use crate::Budget;

/// Positions that wait for memory together.
const BATCH: usize = 16;
const BATCHES_BETWEEN_CLOCK_READINGS: usize = 64;

/// The moves of one board in one metric.
pub(super) struct Rules {
    metric: Metric,
    /// The cell beside each cell, in each direction.
    neighbours: Vec<[Option<u16>; 4]>,
    /// The most tiles that one move shifts.
    pub(super) reach: usize,
}

impl Rules {
    pub(super) fn new(board: &Board, metric: Metric) -> Rules {
        let beside = |cell| Move::ALL.map(|step| board.neighbour(cell, step).map(|next| next as u16));
        let reach = if metric == Metric::Slides { board.width().max(board.height()).max(2) - 1 } else { 1 };
        Rules { metric, neighbours: (0..board.area()).map(beside).collect(), reach }
    }

    /// Of any position but the start, which has twice as many at most.
    pub(super) fn most_children(&self) -> usize {
        self.reach.max(3)
    }

    #[inline(always)]
    fn neighbour(&self, cell: usize, step: Move) -> Option<usize> {
        self.neighbours[cell][step as usize].map(usize::from)
    }

    /// No step undoes the last, and no slide is in line with the last.
    #[inline(always)]
    fn may_follow(&self, arrival: Link, step: Move) -> bool {
        let last = arrival.direction();
        arrival.steps() == 0 || step != last.reverse() && (step != last || self.metric == Metric::Tiles)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Offer {
    pub(super) rank: u32,
    pub(super) link: Link,
}

/// The children that one thread ranked. Aligned so that no two threads write to one cache line.
#[repr(align(128))]
pub(super) struct Brood {
    pub(super) offers: Vec<Offer>,
    pub(super) solution: Option<Link>,
}

/// What the threads of one layer share.
pub(super) struct Layer<'a, G: Guide> {
    pub(super) guide: &'a G,
    pub(super) rules: &'a Rules,
    pub(super) parents: &'a [G::State],
    pub(super) seen: &'a Seen,
    /// A child whose lower bound is higher cannot beat the best solution.
    pub(super) highest_bound: usize,
    pub(super) budget: Budget<'a>,
}

/// Some positions of a layer.
pub(super) struct Share<'a, S> {
    /// The place of the first in the layer.
    pub(super) first: usize,
    pub(super) links: &'a [Link],
    pub(super) states: &'a mut [S],
    pub(super) brood: &'a mut Brood,
}

/// Makes the share's states from their links, and offers the children of those that are new.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn expand<G: Guide>(layer: &Layer<'_, G>, share: &mut Share<'_, G::State>) {
    let Layer { guide, rules, seen, .. } = *layer;
    // The start has four children at most, and any other position three.
    let mut children = vec![layer.parents[0]; 3 * share.links.len().min(BATCH) + 1];
    let mut child_links = Vec::with_capacity(children.len());
    let mut hashes = [0; BATCH];
    for (batch, (states, links)) in share.states.chunks_mut(BATCH).zip(share.links.chunks(BATCH)).enumerate()
    {
        if (batch + 1) % BATCHES_BETWEEN_CLOCK_READINGS == 0 && layer.budget.is_over() {
            return;
        }
        for (state, &link) in states.iter_mut().zip(links) {
            layer.follow(link, state);
        }
        for ((state, link), hash) in states.iter_mut().zip(links).zip(&mut hashes) {
            if link.steps() > 0 {
                guide.settle(state);
            }
            *hash = mix(guide.hash(state));
            seen.prefetch(*hash);
        }
        for (number, (state, &arrival)) in states.iter().zip(links).enumerate() {
            if !seen.insert(hashes[number]) {
                continue;
            }
            for step in Move::ALL {
                let Some(from) = rules.neighbour(guide.blank(state), step) else { continue };
                if rules.may_follow(arrival, step) {
                    guide.advance(state, &mut children[child_links.len()], step, from);
                    child_links.push(Link::new(share.first + batch * BATCH + number, step));
                }
            }
        }
        for (child, &link) in children.iter_mut().zip(&child_links) {
            layer.offer(child, link, share.brood);
        }
        child_links.clear();
    }
}

impl<G: Guide> Layer<'_, G> {
    /// Makes `state` the position that `link` leads to. Its last step is left to be settled.
    #[inline(always)]
    fn follow(&self, link: Link, state: &mut G::State) {
        let parent = &self.parents[link.parent()];
        if link.steps() == 0 {
            *state = *parent;
            return;
        }
        self.go_on(parent, state, link.direction());
        for _ in 1..link.steps() {
            self.guide.settle(state);
            self.go_on(&{ *state }, state, link.direction());
        }
    }

    /// Advances if the step is legal, and says whether it was.
    #[inline(always)]
    fn go_on(&self, parent: &G::State, child: &mut G::State, step: Move) -> bool {
        let Some(from) = self.rules.neighbour(self.guide.blank(parent), step) else { return false };
        self.guide.advance(parent, child, step, from);
        true
    }

    /// Offers a child that has made one step; in slides, also wherever it can go on to.
    #[inline(always)]
    fn offer(&self, child: &mut G::State, mut link: Link, brood: &mut Brood) {
        let guide = self.guide;
        loop {
            guide.settle(child);
            let bound = guide.lower_bound(child) as usize;
            if bound == 0 {
                brood.solution = Some(link);
            } else if bound <= self.highest_bound {
                brood.offers.push(Offer { rank: guide.rank(child), link });
            }
            if self.rules.metric == Metric::Tiles || !self.go_on(&{ *child }, child, link.direction()) {
                return;
            }
            link = link.farther();
        }
    }
}
