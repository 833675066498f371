//! Short solutions with no table, and no proof that they are shortest.
//!
//! The rows method (with holes, the method of ears) gives a first answer, peeling a better one, and a beam
//! on the whole board the best, on boards that are small enough for it. Where holes lead the beam astray,
//! the best solution is shortened a stretch at a time.

mod labels;
mod peel;
mod region;
mod score;
mod sweep;
#[cfg(test)]
mod tests;
mod whole;

use std::time::Duration;

use slidebase_puzzle::{Metric, Move, Position, Symmetry};
use slidebase_table::parallel::share_out;

pub use labels::solve_toward;

use crate::fitted::FittedGuide;
use crate::guide::{MEDIUM_AREA, SMALL_AREA};
use crate::{Budget, TooLong, ears, rows, shorten};

/// What is spent at most when there is no deadline: some seconds' worth.
const NODES_WITHOUT_DEADLINE: u64 = 100_000_000;
/// Other orientations of the first answer get one part in this many of the time.
const FIRST_SHARE: u32 = 50;
/// Peeling gets one part in this many of the budget if a beam on the whole board is to follow.
const PEEL_SHARE: u32 = 5;
/// On a board that is longer than this for its breadth, a beam on the whole board gets lost.
const MAX_ASPECT: usize = 3;
/// From this area on, a beam on the whole of a rectangle does not make up for the time that it takes from peeling.
const PEELED_AREA: usize = 100;
/// On a shape with holes, peeling and then the beam each get one part in this many of what is left.
const HOLED_SHARE: u32 = 4;

/// The shortest solution found within the budget. There is one even with no budget.
///
/// # Errors
/// If the only solution found has too many moves, which takes long corridors on a very large board.
pub fn solve(
    start: &Position,
    goal: &Position,
    metric: Metric,
    budget: Budget,
) -> Result<Vec<Move>, TooLong> {
    let board = goal.board();
    let (width, height) = (board.width(), board.height());
    let crop = Symmetry::all(board).next().expect("there are eight");
    if start == goal {
        return Ok(Vec::new());
    } else if crop.size() != (width, height) {
        return in_image(crop, start, goal, |start, goal| solve(start, goal, metric, budget));
    }
    let budget = budget.bounded(NODES_WITHOUT_DEADLINE);
    let (mut best, first_time) = first_answer(start, goal, metric, budget)?;
    if board.has_holes() && board.area() < SMALL_AREA {
        // A beam that is lost ends early. From the other end it often gets through, since it has other dead ends.
        best = whole::improve(start, goal, metric, best, budget);
        best = Move::undoing(&whole::improve(goal, start, metric, Move::undoing(&best), budget));
        return Ok(shorten::in_passes(start, &best, metric, usize::MAX, budget));
    }
    let suits_beam = board.area() < MEDIUM_AREA
        && (board.has_holes() || metric == Metric::Slides || board.area() < PEELED_AREA)
        && (board.cell_count() <= peel::CELLS_OF_CORE || width.max(height) <= MAX_ASPECT * width.min(height));
    if !peel::is_core(width, height, board.cell_count())
        && !FittedGuide::suits(board)
        && width.min(height) > 1
    {
        let parts = match (board.has_holes(), suits_beam) {
            (true, _) => HOLED_SHARE,
            (false, true) => PEEL_SHARE,
            (false, false) => 1,
        };
        let mut for_peeling = budget.share(parts);
        // Peeling that runs out of time finishes by hand, which at worst takes as long as the first answer.
        for_peeling.deadline = for_peeling.deadline.map(|end| end.saturating_sub(first_time));
        best = shortest(best, by_peeling(start, goal, metric, for_peeling), metric);
    }
    if suits_beam {
        let for_beam = budget.share(if board.has_holes() { HOLED_SHARE } else { 1 });
        best = whole::improve(start, goal, metric, best, for_beam);
    }
    if board.has_holes() {
        best = shorten::in_passes(start, &best, metric, usize::MAX, budget);
    }
    Ok(best)
}

fn shortest(first: Vec<Move>, others: impl IntoIterator<Item = Vec<Move>>, metric: Metric) -> Vec<Move> {
    let shorter = |best, other| std::cmp::min_by_key(best, other, |moves: &Vec<Move>| metric.length(moves));
    others.into_iter().fold(first, shorter)
}

/// Solves the turned or flipped puzzle, and turns the solution back.
fn in_image<E>(
    symmetry: Symmetry,
    start: &Position,
    goal: &Position,
    solve: impl FnOnce(&Position, &Position) -> Result<Vec<Move>, E>,
) -> Result<Vec<Move>, E> {
    let back = Move::ALL.map(|image| symmetry.step_back(image));
    let moves = solve(&symmetry.position(start), &symmetry.position(goal))?;
    Ok(moves.into_iter().map(|image| back[image as usize]).collect())
}

/// A solution with no search.
fn by_hand(start: &Position, goal: &Position) -> Result<Vec<Move>, TooLong> {
    if goal.board().has_holes() {
        return ears::solve(start, goal, Move::MAX_SEQUENCE);
    }
    Ok(rows::solve(start, goal))
}

/// The best solution by hand in the orientations that there is time for, and how long one took.
fn first_answer(
    start: &Position,
    goal: &Position,
    metric: Metric,
    budget: Budget,
) -> Result<(Vec<Move>, Duration), TooLong> {
    let began = budget.now();
    let for_others = budget.share(FIRST_SHARE);
    let mut symmetries: Vec<Symmetry> = Symmetry::all(goal.board()).collect();
    // The likeliest first: short rows, and the blank's home near the last corner.
    symmetries.sort_by_key(|symmetry| {
        let ((width, height), blank) = (symmetry.size(), symmetry.cell(goal.blank()));
        (width, width - blank % width + height - blank / width)
    });
    let first = in_image(symmetries[0], start, goal, by_hand)?;
    let time = budget.now() - began;
    let others = symmetries[1..].iter().take_while(|_| !for_others.is_over());
    let others = others.filter_map(|&symmetry| in_image(symmetry, start, goal, by_hand).ok());
    Ok((shortest(first, others, metric), time))
}

/// Peels in a different orientation on each thread. A pass plans on all of the time, so the other
/// orientations are tried only if one ends early.
fn by_peeling(start: &Position, goal: &Position, metric: Metric, budget: Budget) -> Vec<Vec<Move>> {
    let mut passes: Vec<_> = Symmetry::all(goal.board()).map(|symmetry| (symmetry, None)).collect();
    // The transpose second, since a flip changes little: peeling picks its sides by the blank's home.
    passes.swap(1, 4);
    let each = Budget { threads: 1, nodes: budget.nodes / passes.len() as u64, ..budget };
    let pass = |start: &Position, goal: &Position| {
        if !goal.board().has_holes() {
            return Ok(peel::solve(start, goal, metric, each));
        }
        let nearer = peel::roam(start, goal, metric, each);
        let roamed = start.after(&nearer).expect("the blank roams on the board");
        ears::solve(&roamed, goal, Move::MAX_SEQUENCE - nearer.len()).map(|rest| [nearer, rest].concat())
    };
    share_out(&mut passes, budget.threads, |(symmetry, moves)| {
        if !each.is_over() {
            *moves = in_image(*symmetry, start, goal, pass).ok();
        }
    });
    passes.into_iter().filter_map(|(_, moves)| moves).collect()
}
