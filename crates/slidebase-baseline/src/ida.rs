//! Plain IDA* for the 15-puzzle, on ordinary 7-8 pattern databases with a second look-up in the mirror.

use multiversion::multiversion;

use crate::ordinary_table::OrdinaryTable;

/// Solves toward the goal with the blank first.
#[derive(Debug)]
pub struct PlainIda {
    /// Tiles 1 to 7, and 8 to 15.
    tables: [OrdinaryTable; 2],
}

/// A cell, or the tile whose home it is, flipped in the main diagonal.
fn mirror(cell: u8) -> u8 {
    cell % 4 * 4 + cell / 4
}

struct Walk {
    tiles: [u8; 16],
    /// The cell of each tile, as it is and in the mirror.
    cells: [[u8; 16]; 2],
    nodes: u64,
}

impl PlainIda {
    /// Builds the tables: 577 MB, and some seconds.
    pub fn build() -> PlainIda {
        PlainIda { tables: [1..8, 8..16].map(|home| OrdinaryTable::new(&home.collect::<Vec<u8>>())) }
    }

    /// The fewest moves of a solvable position, and the nodes expanded.
    pub fn solve(&self, position: &[u16]) -> (u32, u64) {
        let mut walk =
            Walk { tiles: std::array::from_fn(|cell| position[cell] as u8), cells: [[0; 16]; 2], nodes: 0 };
        for cell in 0..16 {
            walk.put(walk.tiles[usize::from(cell)], cell);
        }
        let entries = walk.cells.map(|cells| [0, 1].map(|part| self.entry(&cells, part)));
        let first = entries.iter().map(|[a, b]| a + b).fold(0, u8::max);
        let blank = walk.cells[0][0];
        let length =
            (first..).step_by(2).find(|&bound| descend(self, &mut walk, blank, u8::MAX, entries, bound));
        (length.expect("the position is solvable").into(), walk.nodes)
    }

    #[inline(always)]
    fn entry(&self, cells: &[u8; 16], part: usize) -> u8 {
        if part == 0 { self.tables[0].get(&cells[1..8]) } else { self.tables[1].get(&cells[8..]) }
    }
}

impl Walk {
    #[inline(always)]
    fn put(&mut self, tile: u8, cell: u8) {
        self.tiles[usize::from(cell % 16)] = tile;
        self.cells[0][usize::from(tile % 16)] = cell;
        self.cells[1][usize::from(mirror(tile) % 16)] = mirror(cell);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn descend(
    ida: &PlainIda,
    walk: &mut Walk,
    blank: u8,
    came_from: u8,
    entries: [[u8; 2]; 2],
    left: u8,
) -> bool {
    if entries[0] == [0, 0] {
        return true;
    }
    walk.nodes += 1;
    let steps = [(blank >= 4, -4), (blank & 3 > 0, -1), (blank & 3 < 3, 1), (blank < 12, 4)];
    for next in
        steps.into_iter().filter(|&(is_legal, _)| is_legal).map(|(_, step)| blank.wrapping_add_signed(step))
    {
        if next == came_from {
            continue;
        }
        let tile = walk.tiles[usize::from(next % 16)];
        let mut entries = entries;
        walk.put(tile, blank);
        // Only the moved tile's pattern changes, and the mirror is looked up only if the node survives.
        let survives = [(0, tile), (1, mirror(tile))].into_iter().all(|(view, tile)| {
            entries[view][usize::from(tile >= 8)] = ida.entry(&walk.cells[view], usize::from(tile >= 8));
            entries[view][0] + entries[view][1] < left
        });
        if survives && descend(ida, walk, next, blank, entries, left - 1) {
            return true;
        }
        walk.put(tile, next);
    }
    false
}
