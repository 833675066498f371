//! One run of the beam, from the start to the goal.

use slidebase_puzzle::{Move, Position};
use slidebase_table::parallel::share_out;

use super::{Cut, Guide, Seen, mix};
use crate::Budget;

/// Parents whose children wait for memory together.
const BATCH: usize = 16;
const BATCHES_BETWEEN_CLOCK_READINGS: usize = 64;
/// Fewer parents than this take less time than starting a thread.
const MIN_PARENTS_PER_THREAD: usize = 1500;
/// A beam that has dropped positions for this many layers without a new best rank is lost.
const PATIENCE: usize = 300;
/// Half of the memory is for the links and half for the two layers at hand.
const HALF_OF_MEMORY: usize = 240 << 20;
const MAX_LINKS: usize = HALF_OF_MEMORY / size_of::<Link>();

/// Four times the parent's place among the chosen of its layer, plus the move from it.
#[derive(Clone, Copy, Debug)]
struct Link(u32);

impl Link {
    fn new(parent: usize, step: Move) -> Link {
        Link(4 * parent as u32 + step as u32)
    }

    fn parent(self) -> usize {
        self.0 as usize / 4
    }

    fn step(self) -> Move {
        Move::ALL[self.0 as usize % 4]
    }
}

/// The children that one thread made. Aligned so that no two threads write to one cache line.
#[repr(align(128))]
struct Brood<S> {
    states: Vec<S>,
    ranks: Vec<u32>,
    links: Vec<Link>,
    solution: Option<Link>,
}

impl<S> Brood<S> {
    fn new() -> Brood<S> {
        Brood { states: Vec::new(), ranks: Vec::new(), links: Vec::new(), solution: None }
    }
}

/// How a run ended.
#[derive(Debug)]
pub(super) struct Run {
    pub(super) moves: Option<Vec<Move>>,
    pub(super) nodes: u64,
    /// Whether a wider beam could have done otherwise.
    pub(super) was_cut: bool,
}

/// What all runs on one position share.
pub(super) struct Beam<'a, G: Guide> {
    guide: &'a G,
    root: G::State,
    exits: Vec<Vec<(Move, usize)>>,
    budget: Budget<'a>,
    /// The present layer and the next. They are kept between runs because fresh memory is slow.
    layers: [Vec<Brood<G::State>>; 2],
}

impl<'a, G: Guide> Beam<'a, G> {
    pub(super) fn new(guide: &'a G, start: &Position, budget: Budget<'a>) -> Beam<'a, G> {
        let board = start.board();
        let exits = (0..board.area()).map(|cell| board.neighbours(cell).collect()).collect();
        Beam { guide, root: guide.root(start), exits, budget, layers: [Vec::new(), Vec::new()] }
    }

    pub(super) fn lower_bound(&self) -> usize {
        self.guide.lower_bound(&self.root) as usize
    }

    /// The widest beam that fits in memory for `depth` layers.
    pub(super) fn max_width(depth: usize) -> usize {
        // Two layers of at most three children a parent, each with a link, a rank and a copy of the rank.
        let bytes = 6 * (size_of::<G::State>() + 12) + size_of::<&G::State>() + Seen::BYTES_PER_WIDTH;
        (HALF_OF_MEMORY / bytes).min(MAX_LINKS / depth).max(1)
    }

    /// Looks for a solution of fewer than `to_beat` moves. `affordable` is told the depth and the expansions
    /// so far, and may narrow the next layer.
    pub(super) fn run(
        &mut self,
        width: usize,
        to_beat: usize,
        affordable: impl Fn(usize, u64) -> usize,
    ) -> Run {
        let mut run = Run { moves: None, nodes: 0, was_cut: false };
        let seen = Seen::new(width);
        let [mut layer, mut next] = std::mem::take(&mut self.layers);
        let (mut history, mut ranks) = (Vec::<Link>::new(), Vec::new());
        let mut layer_starts = Vec::new();
        let (mut best_rank, mut stalled) = (u32::MAX, 0);
        let mut parents = vec![&self.root];
        while !parents.is_empty() && stalled < PATIENCE && history.len() + 2 * layer_starts.len() < MAX_LINKS
        {
            let depth = layer_starts.len() + 1;
            let arrivals = &history[layer_starts.last().copied().unwrap_or(0)..];
            self.expand_layer(&parents, arrivals, to_beat.saturating_sub(depth), &seen, &mut next);
            run.nodes += parents.len() as u64;
            if let Some(last) = next.iter().find_map(|brood| brood.solution) {
                run.moves = Some(trace(last, &history, &layer_starts));
                break;
            }
            if self.budget.is_over() {
                break;
            }
            std::mem::swap(&mut layer, &mut next);
            ranks.clear();
            layer.iter().for_each(|brood| ranks.extend_from_slice(&brood.ranks));
            let width = affordable(depth, run.nodes).clamp(1, width);
            let lowest = ranks.iter().copied().fold(best_rank, u32::min);
            stalled = if lowest < best_rank { 0 } else { stalled + usize::from(ranks.len() > width) };
            best_rank = lowest;
            run.was_cut |= ranks.len() > width;

            let mut cut = Cut::new(&mut ranks, width);
            parents = Vec::with_capacity(width.min(ranks.len()));
            layer_starts.push(history.len());
            for brood in &layer {
                for ((state, &rank), &link) in brood.states.iter().zip(&brood.ranks).zip(&brood.links) {
                    if cut.admits(rank) {
                        parents.push(state);
                        history.push(link);
                    }
                }
            }
        }
        self.layers = [layer, next];
        run
    }

    /// Fills `broods` with the new children whose lower bound is below `moves_left`. `arrivals` are the
    /// parents' own links, and empty for the root.
    fn expand_layer(
        &self,
        parents: &[&G::State],
        arrivals: &[Link],
        moves_left: usize,
        seen: &Seen,
        broods: &mut Vec<Brood<G::State>>,
    ) {
        let threads = self.budget.threads.min(parents.len() / MIN_PARENTS_PER_THREAD).max(1);
        broods.resize_with(threads, Brood::new);
        let mut jobs: Vec<_> = broods.iter_mut().enumerate().collect();
        share_out(&mut jobs, threads, |(number, brood)| {
            brood.states.clear();
            brood.ranks.clear();
            brood.links.clear();
            brood.solution = None;
            let (first, end) = (parents.len() * *number / threads, parents.len() * (*number + 1) / threads);
            let mut batch = Vec::with_capacity(3 * BATCH + 1);
            for (count, batch_start) in (first..end).step_by(BATCH).enumerate() {
                if (count + 1) % BATCHES_BETWEEN_CLOCK_READINGS == 0 && self.budget.is_over() {
                    return;
                }
                for (index, parent) in (batch_start..end).zip(&parents[batch_start..]).take(BATCH) {
                    let back = arrivals.get(index).map(|link| link.step().reverse());
                    for &(step, from) in &self.exits[self.guide.blank(parent)] {
                        if Some(step) != back {
                            batch.push((self.guide.advance(parent, step, from), Link::new(index, step), 0));
                        }
                    }
                }
                self.adopt(&mut batch, moves_left, seen, brood);
                batch.clear();
            }
        });
    }

    /// Settles a batch of children, each with its link and room for its hash, and keeps those worth keeping.
    #[inline]
    fn adopt(
        &self,
        batch: &mut [(G::State, Link, u64)],
        moves_left: usize,
        seen: &Seen,
        brood: &mut Brood<G::State>,
    ) {
        for (child, _, hash) in batch.iter_mut() {
            self.guide.settle(child);
            *hash = mix(self.guide.hash(child));
            seen.prefetch(*hash);
        }
        for (child, link, hash) in batch.iter() {
            let bound = self.guide.lower_bound(child) as usize;
            if bound >= moves_left {
                continue;
            }
            if bound == 0 {
                brood.solution = Some(*link);
            } else if seen.insert(*hash) {
                brood.states.push(*child);
                brood.ranks.push(self.guide.rank(child));
                brood.links.push(*link);
            }
        }
    }
}

fn trace(last: Link, history: &[Link], layer_starts: &[usize]) -> Vec<Move> {
    let mut link = last;
    let mut moves = vec![link.step()];
    for start in layer_starts.iter().rev() {
        link = history[start + link.parent()];
        moves.push(link.step());
    }
    moves.reverse();
    moves
}
