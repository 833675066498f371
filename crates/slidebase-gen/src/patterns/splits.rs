//! Which patterns a table in tiles has: how the tiles are split among them.

use slidebase::{Patterns, Position};
use slidebase_table::pattern::{PatternSpec, dense, is_own_transpose};

/// Splits that beat the general rule, each for a square whose blank is at the space. A digit is a cell's pattern.
fn drawn_splits(patterns: &Patterns) -> &'static [&'static str] {
    match patterns {
        Patterns::Small => &["022200110011011 "],
        // Korf and Felner's 6-6-6-6, turned for a blank in the last cell; and a pinwheel round the centre.
        _ => &["000110001122311223332233 ", "000110001122 112233322333"],
    }
}

/// The most tiles that a pattern of this set may have on a board of so many cells.
pub(crate) fn largest_pattern(patterns: &Patterns, cells: usize) -> usize {
    match (patterns, cells) {
        (Patterns::Small, ..=16) => 6,
        (Patterns::Small, _) => 5,
        (Patterns::Large, ..=16) => 9,
        (Patterns::Large, 17..=20) => 8,
        (Patterns::Large, _) => 7,
        (_, ..=16) => 8,
        (_, 17..=20) => 7,
        (_, _) => 6,
    }
}

/// The partitions for a standard goal, with patterns of up to `largest` tiles.
pub(crate) fn partitions(goal: &Position, patterns: &Patterns, largest: usize) -> Vec<Vec<PatternSpec>> {
    let board = goal.board();
    let by_rows: Vec<Spot> = board.cells().map(|cell| (cell / board.width(), cell % board.width())).collect();
    let by_columns: Vec<Spot> = by_rows.iter().map(|&(row, column)| (column, row)).collect();
    let blank = dense(board, goal.blank()) as usize;
    // A search looks every position up twice: in the mirror if there is one, else in a second split.
    let views = [by_rows, by_columns].into_iter().take(if is_own_transpose(goal) { 1 } else { 2 });
    let split = |spots: Vec<Spot>| {
        let drawn =
            drawn_splits(patterns).iter().find_map(|drawing| follow(drawing.as_bytes(), &spots, blank));
        let groups = drawn.unwrap_or_else(|| compact_groups(&spots, blank, largest));
        groups.iter().map(|cells| PatternSpec::of_tiles(cells.iter().map(|cell| 1 << cell).sum())).collect()
    };
    views.map(split).collect()
}

/// A cell's row and column.
type Spot = (usize, usize);

/// The cells of each pattern in a drawing, if that is of this board and this blank.
fn follow(drawing: &[u8], spots: &[Spot], blank: usize) -> Option<Vec<Vec<usize>>> {
    let side = drawing.len().isqrt();
    let digit = |cell: usize| drawing[side * spots[cell].0 + spots[cell].1];
    let is_square = spots.len() == drawing.len() && spots.iter().all(|&(row, column)| row.max(column) < side);
    let cells_of = |wanted| (0..spots.len()).filter(|&cell| digit(cell) == wanted).collect();
    let groups = (b'0'..=b'9').map(cells_of).take_while(|cells: &Vec<usize>| !cells.is_empty());
    (is_square && digit(blank) == b' ').then(|| groups.collect())
}

/// As few groups as `largest` allows, of about equal size.
fn compact_groups(spots: &[Spot], blank: usize, largest: usize) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..spots.len()).filter(|&cell| cell != blank).collect();
    let groups = order.len().div_ceil(largest);
    // Two groups are the top and the bottom. More follow a snake through bands of two rows.
    order.sort_by_key(|&cell| match spots[cell] {
        (row, column) if groups <= 2 => (row, column as isize, 0),
        (row, column) => (row / 2, if row / 2 % 2 == 0 { column as isize } else { -(column as isize) }, row),
    });
    let end = |group: usize| (order.len() * group).div_ceil(groups);
    (0..groups).map(|group| order[end(group)..end(group + 1)].to_vec()).collect()
}
