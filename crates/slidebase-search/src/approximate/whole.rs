//! A beam on the whole board, under the best guide that there is for it.

use slidebase_puzzle::{Goal, Metric, Move, Position};

use crate::beam::{self, Guide};
use crate::fitted::FittedGuide;
use crate::guide::{DistanceGuide, MEDIUM_AREA, SMALL_AREA};
use crate::{Budget, shorten};

/// One part in this many of the budget is kept for mending the end of a solution that went by a corner.
const MENDING_SHARE: u32 = 16;

/// `best`, or something shorter. The board's area is below [`MEDIUM_AREA`].
pub(super) fn improve(
    start: &Position,
    goal: &Position,
    metric: Metric,
    best: Vec<Move>,
    budget: Budget,
) -> Vec<Move> {
    if let Some(guide) = FittedGuide::new(goal) {
        steered_by(&guide, start, metric, best, budget)
    } else if FittedGuide::suits(goal.board()) {
        let other = by_a_corner(start, goal, metric, &best, budget);
        std::cmp::min_by_key(best, other, |moves| metric.length(moves))
    } else {
        by_distances(start, &goal.clone().into(), metric, best, budget)
    }
}

/// As [`improve`], toward any goal, by the tiles' distances and what they lose to each other.
pub(super) fn by_distances(
    start: &Position,
    goal: &Goal,
    metric: Metric,
    best: Vec<Move>,
    budget: Budget,
) -> Vec<Move> {
    if goal.board().area() < SMALL_AREA {
        steered_by(&DistanceGuide::<SMALL_AREA>::by_pairs(start, goal, budget), start, metric, best, budget)
    } else {
        steered_by(&DistanceGuide::<MEDIUM_AREA>::new(goal), start, metric, best, budget)
    }
}

fn steered_by(
    guide: &impl Guide,
    start: &Position,
    metric: Metric,
    best: Vec<Move>,
    budget: Budget,
) -> Vec<Move> {
    beam::improve(guide, start, metric, Some(best), budget)
        .expect("a beam keeps the solution that it is given")
}

/// The fitted evaluation knows only goals whose blank is in a corner. It ranks so much better that it pays to
/// solve for the nearest such goal, and walk the blank back from there.
fn by_a_corner(
    start: &Position,
    goal: &Position,
    metric: Metric,
    best: &[Move],
    budget: Budget,
) -> Vec<Move> {
    let (width, height) = (goal.board().width(), goal.board().height());
    let to_edge = |place: usize, side: usize, backward: Move| match side - 1 - place {
        ahead if ahead < place => vec![backward.reverse(); ahead],
        _ => vec![backward; place],
    };
    let to_corner =
        [to_edge(goal.blank() % width, width, Move::Left), to_edge(goal.blank() / width, height, Move::Up)]
            .concat();
    let cornered = goal.after(&to_corner).expect("a rectangle has no hole in the way");
    let for_mending = budget.share(MENDING_SHARE);
    let kept_time = for_mending.deadline.map(|end| end.saturating_sub(budget.now())).unwrap_or_default();
    let for_beam = Budget { deadline: budget.deadline.map(|end| end.saturating_sub(kept_time)), ..budget };
    let mut moves = improve(start, &cornered, metric, [best, &to_corner].concat(), for_beam);
    moves.extend(Move::undoing(&to_corner));
    shorten(start, &moves, metric, Budget { nodes: for_mending.nodes, ..budget })
}
