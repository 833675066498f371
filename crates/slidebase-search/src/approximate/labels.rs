//! Short solutions toward a goal with equal tiles, or tiles that do not matter.

use slidebase_puzzle::{Goal, Metric, Move, Position, Symmetry};

use super::{NODES_WITHOUT_DEADLINE, by_hand, in_image, shortest, solve, whole};
use crate::geometry::Geometry;
use crate::guide::MEDIUM_AREA;
use crate::{Budget, TooLong, shorten};

/// The search for an ordinary goal gets one part in this many of the budget.
const ORDINARY_SHARE: u32 = 2;

/// As [`solve`], toward any position that looks solved. `near` is one of them that `start` can reach.
///
/// # Errors
/// As for [`solve`].
pub fn solve_toward(
    start: &Position,
    goal: &Goal,
    near: &Position,
    metric: Metric,
    budget: Budget,
) -> Result<Vec<Move>, TooLong> {
    if goal.is_ordinary() {
        return solve(start, near, metric, budget);
    }
    let budget = budget.bounded(NODES_WITHOUT_DEADLINE);
    let geometry = Geometry::new(goal);
    let cut = |moves| until_solved(start, &geometry, moves);
    let first = cut(solve(start, near, metric, budget.share(ORDINARY_SHARE))?);
    // In one orientation, the hand may do the tiles that matter first.
    let symmetries = Symmetry::all(goal.board()).take_while(|_| !budget.is_over());
    let by_hand = symmetries.filter_map(|symmetry| in_image(symmetry, start, near, by_hand).ok());
    let best = shortest(first, by_hand.map(cut), metric);
    if goal.board().area() < MEDIUM_AREA {
        Ok(whole::by_distances(start, goal, metric, best, budget))
    } else {
        Ok(cut(shorten(start, &best, metric, budget)))
    }
}

/// `moves`, up to the first position that looks solved.
fn until_solved(start: &Position, geometry: &Geometry, mut moves: Vec<Move>) -> Vec<Move> {
    let mut homes = geometry.homes(start);
    let mut astray =
        geometry.placements(&homes).filter(|&(home, cell)| !geometry.is_home(home, cell)).count();
    let mut blank = start.blank();
    let mut made = 0;
    while astray > 0 {
        let from = geometry.neighbour(blank, moves[made]).expect("the moves are legal");
        let home = usize::from(homes[from]);
        astray =
            astray + usize::from(geometry.is_home(home, from)) - usize::from(geometry.is_home(home, blank));
        homes.swap(from, blank);
        blank = from;
        made += 1;
    }
    moves.truncate(made);
    moves
}
