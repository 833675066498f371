//! Which patterns a table in slides has: which tiles each can tell apart.

use slidebase::{Patterns, Position};
use slidebase_table::pattern::{Line, PatternSpec, SLIDE_VIEWS, dense, is_own_transpose};

/// The most numbered tiles, and the most shapes, that one pattern of a set may have.
fn limits(patterns: &Patterns) -> (usize, u64) {
    match patterns {
        Patterns::Small => (6, 50_000),
        Patterns::Large => (7, 4_000_000),
        _ => (6, 3_500_000),
    }
}

/// In how many ways `chosen` of `all` things can be picked.
fn ways(all: usize, chosen: usize) -> u64 {
    (0..chosen as u64).fold(1, |ways, taken| ways * (all as u64 - taken) / (taken + 1))
}

/// The patterns for a standard goal. One reads the tiles by rows, and the other by columns. Each numbers the
/// first few, and groups the last.
pub(super) fn views(goal: &Position, patterns: &Patterns) -> [PatternSpec; SLIDE_VIEWS] {
    let board = goal.board();
    let lines = Line::all(board);
    let blank = dense(board, goal.blank()) as u8;
    let tiles = board.cell_count() - 1;
    let (most_numbered, most_shapes) = limits(patterns);
    let numbered = most_numbered.min(tiles);
    let shapes = |grouped| lines.len() as u64 * ways(tiles, numbered) * ways(tiles - numbered, grouped);
    let grouped = (0..=(tiles - numbered) / 2).rfind(|&grouped| shapes(grouped) <= most_shapes).unwrap_or(0);

    std::array::from_fn(|view| {
        // A search finds the solutions that end along a column in the mirror, if there is one.
        let ends_in_column = view == 1 && !is_own_transpose(goal);
        let line = &lines[Line::through(&lines, blank, ends_in_column)];
        let mut cells: Vec<usize> = board.cells().filter(|&cell| cell != goal.blank()).collect();
        if view == 1 {
            cells.sort_by_key(|cell| cell % board.width());
        }
        let places = |cells: &[usize]| {
            cells.iter().map(|&cell| 1 << line.place(dense(board, cell) as u8, blank)).sum()
        };
        PatternSpec {
            numbered: places(&cells[..numbered]),
            grouped: places(&cells[tiles - grouped..]),
            ends_in_column,
        }
    })
}
