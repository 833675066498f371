use slidebase_puzzle::{Board, Random};

use super::*;
use crate::conflict::tests::random_pair;

/// The largest piece that is left of a rectangle when `is_hole(row, column)` is cut out.
pub(crate) fn shape(width: usize, height: usize, mut is_hole: impl FnMut(usize, usize) -> bool) -> Board {
    let whole = Board::rectangle(width, height).unwrap();
    let mut unseen: Vec<bool> = whole.cells().map(|cell| !is_hole(cell / width, cell % width)).collect();
    let mut largest = vec![0];
    while let Some(first) = unseen.iter().position(|&unseen| unseen) {
        let (mut piece, mut pending) = (Vec::new(), vec![first]);
        while let Some(cell) = pending.pop() {
            if std::mem::take(&mut unseen[cell]) {
                piece.push(cell);
                pending.extend(whole.neighbours(cell).map(|(_, next)| next));
            }
        }
        largest = std::cmp::max_by_key(largest, piece, Vec::len);
    }
    largest.sort_unstable();
    Board::with_holes(width, height, |cell| largest.binary_search(&cell).is_err()).unwrap()
}

/// A rectangle with 3% to 30% of holes.
pub(crate) fn riddled(width: usize, height: usize, seed: u64) -> Board {
    let mut random = Random::new(seed);
    let percent = 3 + random.below(28);
    shape(width, height, |_, _| random.below(100) < percent)
}

/// Corridors of one cell that branch like a tree, with `loops` more gaps in their walls.
fn maze(side: usize, loops: usize, seed: u64) -> Board {
    let mut walls: Vec<usize> = (1..side * side).step_by(2).collect();
    Random::new(seed).shuffle(&mut walls);
    let (mut pieces, mut gaps, mut loops): (Vec<usize>, _, _) =
        ((0..side * side).collect(), Vec::new(), loops);
    for wall in walls {
        let across = if (wall / side).is_multiple_of(2) { 1 } else { side };
        let (kept, merged) = (pieces[wall - across], pieces[wall + across]);
        if kept != merged || loops > 0 {
            loops -= usize::from(kept == merged);
            pieces.iter_mut().filter(|piece| **piece == merged).for_each(|piece| *piece = kept);
            gaps.push(wall);
        }
    }
    shape(side, side, |row, column| (row | column) % 2 == 1 && !gaps.contains(&(row * side + column)))
}

fn assert_solved(board: &Board, seed: u64) {
    let (start, goal) = random_pair(board, seed);
    let moves = solve(&start, &goal, Move::MAX_SEQUENCE).unwrap();
    assert_eq!(start.after(&moves).as_ref(), Ok(&goal), "{start}");
}

#[test]
fn every_shape_within_4x4_is_solved() {
    for holes in 0..u16::MAX {
        if let Ok(board) = Board::with_holes(4, 4, |cell| holes >> cell & 1 == 1) {
            assert_solved(&board, holes.into());
        }
    }
}

#[test]
fn shapes_with_random_holes_are_solved() {
    for seed in 0..600 {
        assert_solved(&riddled(2 + seed as usize % 19, 3 + seed as usize % 13, seed), seed);
    }
    assert_solved(&riddled(100, 100, 0), 0);
}

#[test]
fn mazes_are_solved() {
    for seed in 0..120 {
        assert_solved(&maze(5 + 2 * (seed as usize % 5), seed as usize % 8, seed), seed);
    }
}

#[test]
fn rings_corridors_and_components_behind_doorways_are_solved() {
    let inner = |at: usize, side: usize| (1..side - 1).contains(&at);
    for board in [
        shape(100, 100, |row, column| inner(row, 100) && inner(column, 100)),
        shape(100, 99, |row, column| row % 2 == 1 && column != [99, 0][row / 2 % 2]),
        shape(100, 2, |_, _| false),
        shape(20, 9, |row, column| inner(row, 9) && inner(column, 20) && column != 7),
        shape(15, 15, |row, column| row % 2 == 1 && column % 2 == 1),
        shape(23, 11, |row, column| column % 4 == 3 && row != 5),
        // Two rings that share one cell.
        shape(5, 5, |row, column| row.abs_diff(column) > 2 || [(1, 1), (3, 3)].contains(&(row, column))),
    ] {
        (0..3).for_each(|seed| assert_solved(&board, seed));
    }
}

#[test]
fn a_solution_past_the_limit_is_refused() {
    let (start, goal) = random_pair(&riddled(12, 12, 1), 1);
    let length = solve(&start, &goal, usize::MAX).unwrap().len();
    assert_eq!(solve(&start, &goal, length - 1), Err(TooLong));
}
