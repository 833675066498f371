//! One run of the beam, from the start to the goal.

use std::sync::atomic::Ordering::Relaxed;

use slidebase_puzzle::{Metric, Move, Position};
use slidebase_table::parallel::share_out;

use super::expand::{Brood, Layer, Offer, Rules, Share, expand};
use super::link::{Link, trace};
use super::{Cut, Guide, Seen};
use crate::Budget;
use crate::memory::{has_room, reserved};

/// Fewer positions than this take less time than starting a thread.
const MIN_STATES_PER_THREAD: usize = 1500;
/// The most that a run takes, where there is as much.
const MAX_BYTES: usize = 500 << 20;
/// Which children to keep is judged from about this many of them.
const SAMPLE: usize = 4096;

/// How a run ended.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) moves: Option<Vec<Move>>,
    pub(crate) nodes: u64,
    /// Whether a wider beam could have done otherwise.
    pub(crate) was_cut: bool,
    /// The width that was asked for, or less if memory was short.
    pub(crate) width: usize,
}

/// All the memory of a run.
struct Store<S> {
    parents: Vec<S>,
    states: Vec<S>,
    broods: Vec<Brood>,
    /// The links of every layer so far.
    history: Vec<Link>,
    seen: Seen,
}

/// The most positions in a layer. A cut that is judged from a sample may let more than `width` through.
fn capacity(width: usize) -> usize {
    width + width / 8
}

/// What all runs on one position share.
pub(crate) struct Beam<'a, G: Guide> {
    guide: &'a G,
    root: G::State,
    rules: Rules,
    budget: Budget<'a>,
}

impl<'a, G: Guide> Beam<'a, G> {
    pub(crate) fn new(guide: &'a G, start: &Position, metric: Metric, budget: Budget<'a>) -> Beam<'a, G> {
        Beam { guide, root: guide.root(start), rules: Rules::new(start.board(), metric), budget }
    }

    /// In the beam's metric.
    pub(super) fn lower_bound(&self) -> usize {
        (self.guide.lower_bound(&self.root) as usize).div_ceil(self.rules.reach)
    }

    /// The widest beam that may be run for `depth` layers.
    pub(super) fn max_width(&self, depth: usize) -> usize {
        let offers = self.rules.most_children() * size_of::<Offer>();
        let bytes = capacity(2 * size_of::<G::State>() + offers) + depth * size_of::<Link>();
        (MAX_BYTES / (bytes + Seen::BYTES_PER_WIDTH)).clamp(1, Link::MAX_PARENTS / 2)
    }

    fn threads(&self, states: usize) -> usize {
        self.budget.threads.min(states / MIN_STATES_PER_THREAD).max(1)
    }

    fn store(&self, width: usize, depth: usize) -> Option<Store<G::State>> {
        let threads = self.threads(capacity(width));
        let offers = (capacity(width).div_ceil(threads) + 1) * self.rules.most_children();
        let brood = |_| Some(Brood { offers: reserved(offers)?, solution: None });
        let store = Store {
            parents: reserved(capacity(width))?,
            states: reserved(capacity(width))?,
            broods: (0..threads).map(brood).collect::<Option<_>>()?,
            history: reserved(width * depth)?,
            seen: Seen::new(width)?,
        };
        // A narrow beam is one of the small allocations for which room is left.
        (width < MIN_STATES_PER_THREAD || has_room(0)).then_some(store)
    }

    /// Looks for a solution that is shorter than `to_beat`, and is expected to take `depth` layers.
    /// It is lost once it has dropped positions for `patience` layers without a new best rank.
    /// `affordable` is told the layers and the expansions so far, and may narrow the next layer.
    pub(crate) fn run(
        &self,
        width: usize,
        depth: usize,
        to_beat: usize,
        patience: usize,
        affordable: impl Fn(usize, u64) -> usize,
    ) -> Run {
        let mut widths = std::iter::successors(Some(width), |width| (*width > 1).then_some(width * 3 / 4));
        let fitted = widths.find_map(|width| Some((width, self.store(width, depth)?)));
        let Some((width, mut store)) = fitted else {
            return Run { moves: None, nodes: 0, was_cut: true, width: 0 };
        };
        let mut run = Run { moves: None, nodes: 0, was_cut: false, width };
        store.parents.push(self.root);
        store.history.push(Link::START);
        let mut layer_starts = vec![0];
        let mut best_rank = u32::MAX;
        let mut stalled = 0;
        while layer_starts.len() < to_beat && stalled < patience {
            let first = layer_starts[layer_starts.len() - 1];
            self.expand_layer(&mut store, first, to_beat - 1 - layer_starts.len());
            run.nodes += (store.history.len() - first) as u64;
            if let Some(last) = store.broods.iter().find_map(|brood| brood.solution) {
                run.moves = Some(trace(last, &store.history, &layer_starts));
                break;
            }
            let offered: usize = store.broods.iter().map(|brood| brood.offers.len()).sum();
            let can_go_on = store.history.len() * size_of::<Link>() < MAX_BYTES
                && store.history.try_reserve(capacity(width).min(offered)).is_ok();
            if offered == 0 || !can_go_on || self.budget.is_over() {
                break;
            }
            let layer_width = affordable(layer_starts.len(), run.nodes).clamp(1, width);
            layer_starts.push(store.history.len());
            let lowest = choose(&store.broods, offered, layer_width, &mut store.history);
            stalled = if lowest < best_rank { 0 } else { stalled + usize::from(offered > layer_width) };
            best_rank = best_rank.min(lowest);
            run.was_cut |= offered > layer_width;
        }
        self.budget.beam_nodes.fetch_add(run.nodes, Relaxed);
        run
    }

    /// Makes the layer whose links begin at `first`, and offers the children that may reach the goal in
    /// `moves_left` more moves.
    fn expand_layer(&self, store: &mut Store<G::State>, first: usize, moves_left: usize) {
        let Store { parents, states, broods, history, seen } = store;
        let links = &history[first..];
        if states.len() < links.len() {
            states.resize(links.len(), self.root);
        }
        broods.iter_mut().for_each(|brood| brood.offers.clear());
        let each = links.len().div_ceil(self.threads(links.len()));
        let parts = links.chunks(each).zip(states.chunks_mut(each)).zip(broods).enumerate();
        let mut shares: Vec<_> = parts
            .map(|(number, ((links, states), brood))| Share { first: number * each, links, states, brood })
            .collect();
        let highest_bound = moves_left.saturating_mul(self.rules.reach);
        let layer = Layer {
            guide: self.guide,
            rules: &self.rules,
            parents,
            seen,
            highest_bound,
            budget: self.budget,
        };
        share_out(&mut shares, self.budget.threads, |share| expand(&layer, share));
        std::mem::swap(parents, states);
    }
}

/// Adds the links of about the best `width` offers to `history`, and returns the lowest rank.
fn choose(broods: &[Brood], offered: usize, width: usize, history: &mut Vec<Link>) -> u32 {
    let stride = (offered / SAMPLE).clamp(1, width.div_ceil(SAMPLE / 4));
    let sampled = broods.iter().flat_map(|brood| brood.offers.iter().step_by(stride));
    let mut ranks: Vec<u32> = sampled.map(|offer| offer.rank).collect();
    let mut cut = Cut::new(&mut ranks, width.div_ceil(stride)).scaled(stride);
    let mut end = history.len();
    let mut lowest = u32::MAX;
    history.resize(end + capacity(width).min(offered), Link::START);
    for offer in broods.iter().flat_map(|brood| &brood.offers) {
        // Every link is written and only some are kept, since a branch here could not be predicted.
        let Some(slot) = history.get_mut(end) else { break };
        *slot = offer.link;
        end += usize::from(cut.admits(offer.rank));
        lowest = lowest.min(offer.rank);
    }
    history.truncate(end);
    lowest
}
