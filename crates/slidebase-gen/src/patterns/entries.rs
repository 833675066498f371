//! From what the search recorded to a pattern's table.

use rayon::prelude::*;
use slidebase_table::index::rank_count;
use slidebase_table::pattern::{Regions, Shapes, SlideClasses};

use crate::engine::Node;
use crate::search::Levels;

/// The ranks in one word of the search.
const WORD_RANKS: usize = 60;

/// A finished search, with the node of each shape.
pub(super) struct Recorded<'a> {
    pub(super) levels: &'a Levels<'a>,
    pub(super) nodes: &'a [Node],
    pub(super) tiles: usize,
    /// A node's segments are those of its even orders, and then as many of its odd ones.
    pub(super) segments_per_parity: usize,
}

impl Recorded<'_> {
    /// Bit 1 of the distances in one segment of a node. It is empty if no distance has that bit.
    fn segment(&self, node: Node, parity: usize, segment: usize) -> &[u64] {
        self.levels
            .segment(node, parity * self.segments_per_parity + segment)
            .distance_bits()
            .next()
            .unwrap_or_default()
    }

    fn segment_ranks(&self) -> usize {
        rank_count(self.tiles) as usize / self.segments_per_parity
    }
}

/// Shapes whose tables can be written.
pub(super) trait Written: Shapes {
    /// Fills `table`, which has room for [`Shapes::bytes`] and is all zeros.
    fn write(recorded: &Recorded, table: &mut [u64]);
}

impl Written for Regions {
    /// The search has a word of 60 ranks for each shape; the table wants a word of 64 shapes for each rank.
    fn write(recorded: &Recorded, table: &mut [u64]) {
        let row_words = recorded.nodes.len().div_ceil(64);
        for (segment, rows) in table.chunks_mut(2 * recorded.segment_ranks() * row_words).enumerate() {
            let segments = [0, 1].map(|parity| {
                recorded.nodes.iter().map(|&node| recorded.segment(node, parity, segment)).collect::<Vec<_>>()
            });
            rows.par_chunks_mut(2 * WORD_RANKS * row_words).enumerate().for_each(|(word, rows)| {
                for (parity, segments) in segments.iter().enumerate() {
                    for (column, segments) in segments.chunks(64).enumerate() {
                        let mut square = [0; 64];
                        for (bits, segment) in square.iter_mut().zip(segments) {
                            *bits = segment.get(word).copied().unwrap_or(0);
                        }
                        transpose(&mut square);
                        for (row, bits) in rows.chunks_mut(row_words).skip(parity).step_by(2).zip(square) {
                            row[column] = bits.to_le();
                        }
                    }
                }
            });
        }
    }
}

impl Written for SlideClasses {
    /// The table has the search's own order, without the four spare bits of each word.
    fn write(recorded: &Recorded, table: &mut [u64]) {
        let parity_bytes = rank_count(recorded.tiles).div_ceil(8) as usize;
        let segment_bytes = parity_bytes / recorded.segments_per_parity;
        let shapes = bytemuck::cast_slice_mut(table).par_chunks_mut(2 * parity_bytes).zip(recorded.nodes);
        shapes.for_each(|(bytes, &node): (&mut [u8], _)| {
            for (parity, bytes) in bytes.chunks_mut(parity_bytes).enumerate() {
                for (segment, bytes) in bytes.chunks_mut(segment_bytes).enumerate() {
                    // Two words are fifteen bytes.
                    for (bytes, words) in
                        bytes.chunks_mut(15).zip(recorded.segment(node, parity, segment).chunks(2))
                    {
                        let both = words.iter().rfold(0, |both, &word| both << WORD_RANKS | u128::from(word));
                        bytes.copy_from_slice(&both.to_le_bytes()[..bytes.len()]);
                    }
                }
            }
        });
    }
}

/// Swaps bit j of word i with bit i of word j, by swapping ever smaller off-diagonal blocks.
fn transpose(square: &mut [u64; 64]) {
    for size in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << size) + 1);
        for top in (0..64).filter(|word| word & size == 0) {
            let differing = (square[top] >> size ^ square[top + size]) & low_halves;
            square[top] ^= differing << size;
            square[top + size] ^= differing;
        }
    }
}
