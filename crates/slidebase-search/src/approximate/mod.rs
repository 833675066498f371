//! Short solutions with no table, and no proof that they are shortest.
//!
//! The rows method (with holes, a search for each tile) gives a first answer, peeling a better one, and a
//! beam on the whole board the best, on boards that are small enough for it.

mod guide;
mod one_by_one;
mod peel;
mod region;
mod score;
mod sweep;
#[cfg(test)]
mod tests;

use std::time::Duration;

use slidebase_puzzle::Symmetry;
use slidebase_puzzle::{Move, Position};
use slidebase_table::parallel::share_out;

use guide::DistanceGuide;

use super::{Budget, beam, rows};

/// What is spent at most when there is no deadline: some seconds' worth.
const NODES_WITHOUT_DEADLINE: u64 = 100_000_000;
/// Other orientations of the rows method get one part in this many of the time.
const ROWS_SHARE: u32 = 50;
/// Peeling gets one part in this many of the budget if a beam on the whole board is to follow.
const PEEL_SHARE: u32 = 5;
/// On a board that is longer than this for its breadth, a beam on the whole board gets lost.
const MAX_ASPECT: usize = 3;
const SMALL_AREA: usize = 64;
const MEDIUM_AREA: usize = 128;

/// The shortest solution found within the budget. On a rectangle there always is one, even with no budget.
pub fn solve(start: &Position, goal: &Position, mut budget: Budget) -> Option<Vec<Move>> {
    let board = goal.board();
    let (width, height) = (board.width(), board.height());
    let crop = Symmetry::all(board).next().expect("there are eight");
    if start == goal {
        return Some(Vec::new());
    } else if crop.size() != (width, height) {
        return in_image(crop, start, goal, |start, goal| solve(start, goal, budget));
    }
    if budget.deadline.is_none() {
        budget.nodes = budget.nodes.min(NODES_WITHOUT_DEADLINE);
    }
    let (mut best, first_time) = first_answer(start, goal, budget).unzip();
    if board.cell_count() > peel::CELLS_OF_CORE && width.min(height) > 1 {
        let suits_beam = board.area() < MEDIUM_AREA && width.max(height) <= MAX_ASPECT * width.min(height);
        let mut for_peeling = if suits_beam { share(budget, PEEL_SHARE) } else { budget };
        // Peeling that runs out of time finishes by hand, which at worst takes as long as the first answer.
        let reserve = first_time.unwrap_or_default();
        for_peeling.deadline = for_peeling.deadline.map(|end| end.saturating_sub(reserve));
        best = best.into_iter().chain(by_peeling(start, goal, for_peeling)).min_by_key(Vec::len);
        if best.is_some() && !suits_beam {
            return best;
        }
    }
    match board.area() {
        ..SMALL_AREA => beam::improve(&DistanceGuide::<SMALL_AREA>::new(goal), start, best, budget).moves,
        SMALL_AREA..MEDIUM_AREA => {
            beam::improve(&DistanceGuide::<MEDIUM_AREA>::new(goal), start, best, budget).moves
        }
        _ => best,
    }
}

/// One part in `parts` of the time that is left, and of the nodes.
fn share(budget: Budget, parts: u32) -> Budget {
    let now = budget.now();
    let deadline = budget.deadline.map(|end| now + end.saturating_sub(now) / parts);
    Budget { deadline, nodes: budget.nodes / u64::from(parts), ..budget }
}

/// Solves the turned or flipped puzzle, and turns the solution back.
fn in_image(
    symmetry: Symmetry,
    start: &Position,
    goal: &Position,
    solve: impl FnOnce(&Position, &Position) -> Option<Vec<Move>>,
) -> Option<Vec<Move>> {
    let back = Move::ALL.map(|image| symmetry.step_back(image));
    let moves = solve(&symmetry.position(start), &symmetry.position(goal))?;
    Some(moves.into_iter().map(|image| back[image as usize]).collect())
}

/// The best of the plain solutions in the orientations that there is time for, and how long one took.
fn first_answer(start: &Position, goal: &Position, budget: Budget) -> Option<(Vec<Move>, Duration)> {
    let (began, for_others) = (budget.now(), share(budget, ROWS_SHARE));
    if goal.board().has_holes() {
        return Some((one_by_one::solve(start, goal, budget)?, budget.now() - began));
    }
    let mut symmetries: Vec<Symmetry> = Symmetry::all(goal.board()).collect();
    // The likeliest first: short rows, and the blank's home near the last corner.
    symmetries.sort_by_key(|symmetry| {
        let ((width, height), blank) = (symmetry.size(), symmetry.cell(goal.blank()));
        (width, width - blank % width + height - blank / width)
    });
    let solve = |&symmetry: &Symmetry| {
        in_image(symmetry, start, goal, |start, goal| {
            Some(rows::solve(start, goal).into_iter().flat_map(|(_, moves)| moves).collect())
        })
    };
    let (first, time) = (solve(&symmetries[0])?, budget.now() - began);
    let others = symmetries[1..].iter().take_while(|_| !for_others.is_over()).filter_map(solve);
    Some((others.chain([first]).min_by_key(Vec::len)?, time))
}

/// Peels in a different orientation on each thread. A pass plans on all of the time, so the other
/// orientations are tried only if one ends early.
fn by_peeling(start: &Position, goal: &Position, budget: Budget) -> Option<Vec<Move>> {
    let mut passes: Vec<_> = Symmetry::all(goal.board()).map(|symmetry| (symmetry, None)).collect();
    // The transpose second, since a flip changes little: peeling picks its sides by the blank's home.
    passes.swap(1, 4);
    let each = Budget { threads: 1, nodes: budget.nodes / passes.len() as u64, ..budget };
    let pass = |start: &Position, goal: &Position| {
        if !goal.board().has_holes() {
            return Some(peel::solve(start, goal, each));
        }
        let nearer = peel::roam(start, goal, share(each, 2));
        let rest = one_by_one::solve(&start.after(&nearer).ok()?, goal, each)?;
        Some([nearer, rest].concat())
    };
    share_out(&mut passes, budget.threads, |(symmetry, moves)| {
        if !each.is_over() {
            *moves = in_image(*symmetry, start, goal, pass);
        }
    });
    passes.into_iter().filter_map(|(_, moves)| moves).min_by_key(Vec::len)
}
