//! Beam search: a breadth-first search that keeps only the most promising positions of each depth.
//!
//! A narrow run gives an answer at once and shows the machine's speed; wider runs then try to beat it.

mod both;
mod cut;
mod expand;
mod link;
mod pace;
mod run;
mod seen;

pub(super) use both::Both;
pub(super) use cut::Cut;
pub(super) use pace::Pace;
pub(super) use run::Beam;
pub(super) use seen::{Seen, mix};

use super::Budget;
use slidebase_puzzle::{Metric, Move, Position};

const FIRST_WIDTH: usize = 32;
/// Each run is this much wider than the last, so that the last run gets nearly all of the budget.
const WIDENING: usize = 6;
/// Where a run got lost, one that is not this much wider would get lost too. Another method gets the time instead.
const WIDENING_WHEN_LOST: usize = 3;
/// The first run gives up after so many layers without progress for each move of the bound, and each later run
/// is twice as patient, up to the most.
const MOVES_PER_PATIENT_LAYER: usize = 3;
const MOST_PATIENCE: usize = 300;

/// What steers a beam toward one goal.
pub(crate) trait Guide: Sync {
    /// A position, with whatever makes its children cheap to judge.
    type State: Copy + Send + Sync;

    /// The settled state of `start`.
    fn root(&self, start: &Position) -> Self::State;

    /// Makes `child` the state in which the blank has made `step`, so that the tile in `from` has slid. It
    /// may ask for memory to be fetched: a batch of children is made before any is settled.
    fn advance(&self, parent: &Self::State, child: &mut Self::State, step: Move, from: usize);

    /// Completes a step. Every other method is given settled states only.
    fn settle(&self, _state: &mut Self::State) {}

    /// The lower, the more promising.
    fn rank(&self, state: &Self::State) -> u32;

    /// Never more than the distance to the goal in tiles, and 0 only at the goal.
    fn lower_bound(&self, state: &Self::State) -> u32;

    /// The cell of the blank.
    fn blank(&self, state: &Self::State) -> usize;

    /// Equal for equal positions, and seldom for others. It need not be well mixed.
    fn hash(&self, state: &Self::State) -> u64;
}

/// Looks for a shorter solution than `best`, until the time or the nodes of the budget are spent, or until a
/// wider beam would be of no use or would not fit in memory.
pub(crate) fn improve<G: Guide>(
    guide: &G,
    start: &Position,
    metric: Metric,
    best: Option<Vec<Move>>,
    budget: Budget,
) -> Option<Vec<Move>> {
    let beam = Beam::new(guide, start, metric, budget);
    let bound = beam.lower_bound();
    let mut best = if bound == 0 { Some(Vec::new()) } else { best };
    let length = |best: &Option<Vec<Move>>| best.as_ref().map_or(usize::MAX, |moves| metric.length(moves));
    // A beam that reaches the goal at all seldom needs more layers than this.
    let bound_in_tiles = guide.lower_bound(&guide.root(start)) as usize;
    let deepest = if start.board().has_holes() { 6 } else { 3 } * bound_in_tiles;
    let given = length(&best);
    let mut width = FIRST_WIDTH;
    let mut patience = 2 + bound_in_tiles / MOVES_PER_PATIENT_LAYER;
    let mut spent = 0;
    loop {
        let to_beat = length(&best);
        if to_beat <= bound || budget.is_over() {
            return best;
        }
        let pace = Pace::new(Budget { nodes: budget.nodes.saturating_sub(spent), ..budget });
        // Only a depth that a beam has reached is good enough to pace a run by.
        let paced_depth = if spent > 0 && to_beat <= deepest { to_beat } else { 0 };
        let affordable = |layers: usize, nodes: u64| match paced_depth.saturating_sub(layers) {
            layers_left if layers_left == 0 || nodes < Pace::NODES_TO_MEASURE => usize::MAX,
            layers_left => pace.affordable(nodes) / layers_left,
        };
        let run = beam.run(width, to_beat.min(deepest), to_beat, patience, affordable);
        spent += run.nodes;
        best = run.moves.or(best);
        let depth = length(&best).min(deepest);
        let in_budget = pace.affordable(run.nodes) / depth.max(1);
        // A run that would leave too little for a much wider one may as well take it all.
        let wanted =
            if in_budget < 4 * WIDENING * width { in_budget + in_budget / 4 } else { WIDENING * width };
        let wider = wanted.min(beam.max_width(depth));
        let is_lost = width > FIRST_WIDTH && (length(&best) == given || length(&best) > deepest);
        let least = if is_lost { WIDENING_WHEN_LOST * width } else { width + 1 };
        if !run.was_cut || run.width < width || wider < least {
            return best;
        }
        (width, patience) = (wider, (2 * patience).min(MOST_PATIENCE));
    }
}
