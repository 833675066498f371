//! Sends equal tiles to their cells so that the sum of the distances is small.

use crate::Board;

/// Up to this many tiles are assigned exactly, in time that grows with the cube.
const MOST_EXACT: usize = 128;
/// The side of the squares in which a larger assignment is improved. A square has at most [`MOST_EXACT`] cells.
const WINDOW: usize = 11;

/// A tile, known by its `cell`, that is to go from one cell to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub(super) cell: usize,
    pub(super) from: usize,
    pub(super) to: usize,
}

/// The Manhattan distance, with its square to break ties: tiles that keep their order need not pass each other.
pub(super) fn cost(board: &Board, from: usize, to: usize) -> i64 {
    let distance = board.manhattan(from, to) as i64;
    (distance << 24) + distance * distance
}

/// Permutes the cells that `pairs` go to, and leaves pairs that are near on the board near in the list.
pub(super) fn assign(board: &Board, pairs: &mut [Pair]) {
    assign_by_halves(board, pairs, false);
    if pairs.len() <= MOST_EXACT {
        return;
    }
    // Windows that straddle the cuts undo what the cuts cost.
    for (shift, by_start) in [(0, true), (WINDOW / 2, false), (WINDOW / 2, true), (0, false)] {
        let window = |pair: &Pair| {
            let cell = if by_start { pair.from } else { pair.to };
            ((cell / board.width() + shift) / WINDOW, (cell % board.width() + shift) / WINDOW)
        };
        pairs.sort_by_key(window);
        pairs.chunk_by_mut(|a, b| window(a) == window(b)).for_each(|pairs| assign_exactly(board, pairs));
    }
}

/// Gives the upper (or left) half of the tiles the upper (or left) half of the cells, and so on.
fn assign_by_halves(board: &Board, pairs: &mut [Pair], by_columns: bool) {
    if pairs.len() <= MOST_EXACT {
        return assign_exactly(board, pairs);
    }
    let order = |cell: usize| (if by_columns { cell % board.width() } else { 0 }, cell);
    let mut cells: Vec<usize> = pairs.iter().map(|pair| pair.to).collect();
    cells.sort_by_key(|&cell| order(cell));
    pairs.sort_by_key(|pair| order(pair.from));
    pairs.iter_mut().zip(cells).for_each(|(pair, cell)| pair.to = cell);
    let (first, second) = pairs.split_at_mut(pairs.len() / 2);
    assign_by_halves(board, first, !by_columns);
    assign_by_halves(board, second, !by_columns);
}

/// The Hungarian method: each tile in turn takes a cell by the cheapest chain of displacements, which is
/// a shortest path under prices that keep every cost at 0 or above.
fn assign_exactly(board: &Board, pairs: &mut [Pair]) {
    let count = pairs.len();
    let cells: Vec<usize> = pairs.iter().map(|pair| pair.to).collect();
    let costs: Vec<i64> =
        pairs.iter().flat_map(|pair| cells.iter().map(|&cell| cost(board, pair.from, cell))).collect();
    let mut tile_price = vec![0; count];
    let mut cell_price = vec![0; count];
    let mut holder: Vec<Option<usize>> = vec![None; count];
    for newcomer in 0..count {
        let mut distance = vec![i64::MAX; count];
        let mut came_from: Vec<Option<usize>> = vec![None; count];
        let mut is_settled = vec![false; count];
        let mut tile = newcomer;
        let mut last: Option<usize> = None;
        let free = loop {
            let so_far = last.map_or(0, |cell| distance[cell]);
            for cell in (0..count).filter(|&cell| !is_settled[cell]) {
                let through = so_far + costs[tile * count + cell] - tile_price[tile] - cell_price[cell];
                if through < distance[cell] {
                    distance[cell] = through;
                    came_from[cell] = last;
                }
            }
            let nearest = (0..count).filter(|&cell| !is_settled[cell]).min_by_key(|&cell| distance[cell]);
            let nearest = nearest.expect("a cell is free");
            let Some(displaced) = holder[nearest] else { break nearest };
            is_settled[nearest] = true;
            tile = displaced;
            last = Some(nearest);
        };
        tile_price[newcomer] += distance[free];
        for cell in (0..count).filter(|&cell| is_settled[cell]) {
            let slack = distance[free] - distance[cell];
            cell_price[cell] -= slack;
            tile_price[holder[cell].expect("a settled cell is held")] += slack;
        }
        let mut cell = free;
        while let Some(before) = came_from[cell] {
            holder[cell] = holder[before];
            cell = before;
        }
        holder[cell] = Some(newcomer);
    }
    for (tile, cell) in holder.into_iter().flatten().zip(cells) {
        pairs[tile].to = cell;
    }
}
