//! Which patterns a table in tiles has: how the tiles are split among them.

use slidebase::{Patterns, Position};
use slidebase_table::pattern::{PatternSpec, dense, is_own_transpose};

use super::compact;

/// Above this many cells, large tables have many splits. There a pattern of one tile more takes twenty times
/// the room, and prunes less than the choice among those splits does.
const MAX_CELLS_FOR_LARGER_PATTERNS: usize = 16;

/// How one partition is chosen.
#[derive(Clone, Copy)]
struct Rule {
    /// The most tiles in a pattern.
    largest: usize,
    /// Whether all patterns but the last have that many, rather than all about as many.
    is_greedy: bool,
    /// Splits that beat the rule, each for a square whose blank is at the space. A digit is a cell's pattern.
    drawings: &'static [&'static str],
}

/// The rules of a set, on a board of so many cells. Large tables include the standard ones, so that their bound
/// is never the lower.
fn rules(patterns: &Patterns, cells: usize) -> Vec<Rule> {
    let largest = match cells {
        ..=16 => 8,
        17..=20 => 7,
        _ => 6,
    };
    // Korf and Felner's 6-6-6-6, turned for a blank in the last cell; and a pinwheel round the centre.
    let drawings = &["000110001122311223332233 ", "000110001122 112233322333"];
    let standard = Rule { largest, is_greedy: false, drawings };
    match patterns {
        Patterns::Small => {
            vec![Rule {
                largest: if cells <= 16 { 6 } else { 5 },
                is_greedy: false,
                drawings: &["022200110011011 "],
            }]
        }
        Patterns::Large if cells <= MAX_CELLS_FOR_LARGER_PATTERNS => {
            vec![Rule { largest: largest + 1, is_greedy: true, drawings: &["111111000000000 "] }, standard]
        }
        _ => vec![standard],
    }
}

/// The partitions for a standard goal; and then those with ever smaller patterns, for the few boards with many
/// holes on which large ones cut the other cells into too many regions.
pub(super) fn candidates(
    goal: &Position,
    patterns: &Patterns,
) -> impl Iterator<Item = Vec<Vec<PatternSpec>>> {
    let cells = goal.board().cell_count();
    let has_many = *patterns == Patterns::Large && cells > MAX_CELLS_FOR_LARGER_PATTERNS;
    let rules = rules(patterns, cells);
    let first = rules[0];
    let smaller = (1..first.largest).rev().map(move |largest| vec![Rule { largest, ..first }]);
    std::iter::once(rules).chain(smaller).map(move |rules| {
        let lists = rules.into_iter().flat_map(|rule| partitions(goal, rule)).collect();
        if has_many { compact::with_others(goal, lists) } else { lists }
    })
}

/// A search looks every position up twice: in the mirror if there is one, else in a second split.
fn partitions(goal: &Position, rule: Rule) -> impl Iterator<Item = Vec<PatternSpec>> {
    let board = goal.board();
    let by_rows: Vec<Spot> = board.cells().map(|cell| (cell / board.width(), cell % board.width())).collect();
    let by_columns: Vec<Spot> = by_rows.iter().map(|&(row, column)| (column, row)).collect();
    let blank = dense(board, goal.blank()) as usize;
    let split = move |spots: Vec<Spot>| {
        let drawn = rule.drawings.iter().find_map(|drawing| follow(drawing.as_bytes(), &spots, blank));
        let groups = drawn.unwrap_or_else(|| compact_groups(&spots, blank, rule));
        groups.iter().map(|cells| PatternSpec::of_tiles(cells.iter().map(|cell| 1 << cell).sum())).collect()
    };
    [by_rows, by_columns].into_iter().take(if is_own_transpose(goal) { 1 } else { 2 }).map(split)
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

/// As few groups as the rule allows.
fn compact_groups(spots: &[Spot], blank: usize, rule: Rule) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..spots.len()).filter(|&cell| cell != blank).collect();
    let groups = order.len().div_ceil(rule.largest);
    // Two groups are the top and the bottom. More follow a snake through bands of two rows.
    order.sort_by_key(|&cell| match spots[cell] {
        (row, column) if groups <= 2 => (row, column as isize, 0),
        (row, column) => (row / 2, if row / 2 % 2 == 0 { column as isize } else { -(column as isize) }, row),
    });
    let end = |group: usize| match rule.is_greedy {
        true => order.len().min(rule.largest * group),
        false => (order.len() * group).div_ceil(groups),
    };
    (0..groups).map(|group| order[end(group)..end(group + 1)].to_vec()).collect()
}
