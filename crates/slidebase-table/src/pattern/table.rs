//! An open file of pattern tables.
//!
//! Each order of a pattern's tiles has a row of bits, one for each shape. Half of all moves keep the order,
//! so a search stays within a row and finds much of it cached.
//!
//! An entry is bit 1 of the distance. Bit 0 follows from the shape, and a move changes the distance by
//! exactly one, so that bit tells a search whether it rose or fell.

use std::sync::Arc;

use slidebase_puzzle::{Move, Position};

use super::Shapes;
use super::shapes::{bits, dense};
use crate::index::{Places, rank, rank_count};
use crate::store::format::{Content, PatternContent};
use crate::store::{Mapped, Orientation};
use crate::{Error, TableFile, TableKind};

/// The most tiles in one pattern.
pub const MAX_PATTERN_TILES: usize = 8;

#[derive(Debug)]
pub struct PatternTable {
    pub mapped: Mapped,
    pub partitions: Vec<Vec<Pattern>>,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    /// The goal cells of its tiles. A tile's number in the index is its place among these.
    pub home: u32,
    pub home_blank: u32,
    pub shapes: Arc<Shapes>,
    pub first_bit: u64,
    row_bits: u64,
    pub histogram: Vec<u64>,
}

/// The way to lay `goal` on its standard goal that differs from the usual one by a flip in a diagonal.
pub fn transposed(goal: &Position) -> Option<Orientation> {
    let all = Orientation::all(goal);
    let usual = all[0].symmetry;
    let is_level = |step| matches!(step, Move::Left | Move::Right);
    all.into_iter()
        .find(|other| is_level(other.symmetry.step(Move::Left)) != is_level(usual.step(Move::Left)))
}

/// Whether one partition can be looked up twice, as it is and in the mirror.
pub fn is_own_transpose(goal: &Position) -> bool {
    transposed(goal).is_some()
}

impl PatternTable {
    pub fn open(file: &TableFile) -> Result<PatternTable, Error> {
        let mapped = Mapped::open(file)?;
        // Even one search reads all over the file.
        mapped.expect_bulk_reads();
        let Content::Patterns(contents) = &mapped.metadata.content else {
            unreachable!("opening checks the kind")
        };
        let (goal, board) = (file.goal(), file.goal().board());
        let home_blank = dense(board, goal.blank());
        if !are_partitions(goal, contents) {
            return Err(mapped.inconsistent("its patterns do not split the board's tiles"));
        }
        let mut known: [Option<Arc<Shapes>>; MAX_PATTERN_TILES + 1] = Default::default();
        let mut next_bit = 0;
        let mut pattern = |content: &PatternContent| {
            let tiles = content.cells.count_ones();
            let shapes =
                known[tiles as usize].get_or_insert_with(|| Arc::new(Shapes::new(board, tiles))).clone();
            let (first_bit, row_bits) = (next_bit, 64 * shapes.row_words() as u64);
            next_bit += 2 * rank_count(tiles as usize) * row_bits;
            Pattern {
                home: content.cells,
                home_blank,
                shapes,
                first_bit,
                row_bits,
                histogram: content.histogram.clone(),
            }
        };
        let partitions =
            contents.iter().map(|partition| partition.iter().map(&mut pattern).collect()).collect();
        if next_bit / 8 != mapped.metadata.body_len {
            return Err(mapped.inconsistent("its length does not fit its patterns"));
        }
        Ok(PatternTable { mapped, partitions })
    }

    /// A pattern's entry in full, found by counting the steps downhill to the goal.
    pub fn distance(&self, pattern: &Pattern, mut at: (u32, u32, Places)) -> Result<u32, Error> {
        let tiles = pattern.home.count_ones() as usize;
        let bit = |(mask, blank, places): &(u32, u32, Places)| {
            let (rank, odd) = rank(places[..tiles].iter().copied());
            pattern.bit(pattern.shapes.number(*mask, *blank), rank as u32, odd.into())
        };
        let body = self.mapped.body();
        let read = |bit: u64| body.bit(bit).map_err(|block| self.mapped.damaged(block));
        let goal = bit(&(pattern.home, pattern.home_blank, std::array::from_fn(|tile| tile as u8)));
        // Tiles move between the colours of a chequerboard, so the parity is that of the tiles on black.
        let board = self.mapped.file.goal().board();
        let black: u32 =
            (0..).zip(board.cells()).map(|(at, cell)| (board.manhattan(cell, 0) as u32 % 2) << at).sum();
        let mut here = bit(&at);
        let mut residue = 2 * read(here)? + ((at.0 ^ pattern.home) & black).count_ones() % 2;
        let mut next = Vec::new();
        for distance in 0..pattern.histogram.len() as u32 {
            if here == goal {
                return Ok(distance);
            }
            residue = (residue + 3) % 4;
            next.clear();
            for (mask, blank, lift) in pattern.shapes.moves(at.0, at.1) {
                let mut moved = (mask, blank, at.2);
                moved.2[..MAX_PATTERN_TILES].iter_mut().for_each(|place| *place = lift.apply(*place));
                let bit = bit(&moved);
                body.prefetch((bit / 8) as usize);
                next.push((bit, moved));
            }
            for &(bit, moved) in &next {
                if read(bit)? == residue / 2 {
                    (here, at) = (bit, moved);
                    break;
                }
            }
        }
        Err(self.contradiction())
    }

    pub fn contradiction(&self) -> Error {
        self.mapped.inconsistent("its entries do not lead to the goal")
    }
}

impl Pattern {
    #[inline(always)]
    pub fn bit(&self, shape: u32, rank: u32, parity: u32) -> u64 {
        self.first_bit + u64::from(2 * rank + parity) * self.row_bits + u64::from(shape)
    }

    pub fn label(&self, home_cell: u32) -> Option<usize> {
        bits(self.home).position(|cell| cell == home_cell)
    }
}

/// Whether the patterns are ones that a search can hold, and each partition has each tile once.
fn are_partitions(goal: &Position, partitions: &[Vec<PatternContent>]) -> bool {
    let cells = goal.board().cell_count();
    if cells > TableKind::MAX_PATTERN_CELLS {
        return false;
    }
    let all_tiles = ((1 << cells) - 1) ^ 1 << dense(goal.board(), goal.blank());
    let is_partition = |patterns: &Vec<PatternContent>| {
        let sizes = patterns.iter().map(|pattern| pattern.cells.count_ones() as usize);
        patterns.len() <= if cells <= 16 { 2 } else { 4 }
            && sizes.clone().all(|size| (1..=MAX_PATTERN_TILES).contains(&size))
            && sizes.sum::<usize>() == cells - 1
            && patterns.iter().fold(0, |union, pattern| union | pattern.cells) == all_tiles
            && patterns.iter().all(|pattern| pattern.histogram.len() < 1 << 12)
    };
    (1..=2).contains(&partitions.len()) && partitions.iter().all(is_partition)
}
