//! Pattern tables: each pattern's space, and its entries.

use std::sync::Arc;

use rayon::prelude::*;
use slidebase::{Error, TableFile};
use slidebase_table::index::rank_count;
use slidebase_table::pattern::{PatternSet, PatternSpec, Regions, Shapes, dense, shapes_of};
use slidebase_table::store::format::Metadata;

use crate::engine::{Node, NodeSpec, Orders, Record, Space, Words};
use crate::publish::publish;
use crate::search::{Levels, in_memory};
use crate::{Cost, Phase, Run, splits};

pub(crate) struct PatternPlan {
    lists: Vec<Vec<PatternSpec>>,
    /// Those of each pattern in turn.
    shapes: Vec<Arc<Regions>>,
}

impl PatternPlan {
    pub(crate) fn new(file: &TableFile) -> PatternPlan {
        let board = file.goal().board();
        let patterns = &file.identity().patterns;
        // On a few boards with many holes, large patterns cut the other cells into too many regions.
        let sizes = (1..=splits::largest_pattern(patterns, board.cell_count())).rev();
        let mut plans = sizes.filter_map(|largest| {
            let lists = splits::partitions(file.goal(), patterns, largest);
            Some(PatternPlan { shapes: shapes_of(board, lists.iter().flatten().copied())?, lists })
        });
        plans.next().expect("five tiles fit any board")
    }

    pub(crate) fn cost(&self) -> Cost {
        let sizes = || self.shapes.iter().map(|shapes| shapes.bytes() as f64);
        let counts = || self.shapes.iter().map(|shapes| f64::from(shapes.count()));
        let disk: f64 = sizes().sum();
        let graph = 400.0 * counts().fold(0.0, f64::max);
        Cost {
            memory: disk + 2.0 * sizes().fold(0.0, f64::max) + graph,
            disk: 1.004 * disk + 4096.0,
            core_seconds: disk * 1e-8 + counts().sum::<f64>() * 5e-6,
            ..Cost::NOTHING
        }
    }

    pub(crate) fn generate(&self, file: &TableFile, run: &Run) -> Result<(), Error> {
        let words: u64 = self.shapes.iter().map(|shapes| shapes.bytes() / 8).sum();
        let blank = dense(file.goal().board(), file.goal().blank());
        let mut body = Words::zeroed(words as usize)?;
        let mut done = 0;
        let mut shapes = self.shapes.iter();
        let mut fill = |&spec: &PatternSpec| {
            let shapes = shapes.next().expect("each pattern has its shapes");
            let first = done;
            let own = (shapes.bytes() / 8) as usize;
            done += own;
            let progress =
                |share: f64| run.report(Phase::Searching, (first as f64 + share * own as f64) / words as f64);
            Ok((spec, search(shapes, spec, blank, &mut body[first..done], run, &progress)?))
        };
        let lists = self.lists.iter().map(|list| list.iter().map(&mut fill).collect());
        let set = PatternSet { lists: lists.collect::<Result<_, Error>>()? };
        let content = set.into_content(file.metric(), &file.identity().patterns);
        let metadata = Metadata::new(file.goal(), 8 * words, content);
        let body: &[u8] = bytemuck::cast_slice(&body);
        publish(
            file,
            &metadata,
            &|offset, bytes| bytes.copy_from_slice(&body[offset as usize..][..bytes.len()]),
            run,
        )
    }
}

/// Fills `body` with one pattern's entries, and returns how many there are at each distance.
fn search(
    shapes: &Regions,
    spec: PatternSpec,
    blank: u32,
    body: &mut [u64],
    run: &Run,
    progress: &dyn Fn(f64),
) -> Result<Vec<u64>, Error> {
    let all: Vec<_> = shapes.all().collect();
    let home = shapes.home(spec, blank);
    let node = |&shape: &_| NodeSpec { is_odd: shapes.differ_in_colour(shape, home), is_recorded: true };
    let specs: Vec<NodeSpec> = all.iter().map(node).collect();
    let edges = |number: usize| {
        shapes.moves(all[number]).map(|(next, shuffle)| (shapes.number(next) as usize, shuffle))
    };
    let record = Record { distance_bits: 1, direction_bits: 0 };
    let tiles = spec.tiles() as usize;
    // The sorted order has the highest rank.
    let start = (shapes.number(home) as usize, rank_count(tiles) - 1);
    let (space, nodes) = Space::new(Orders::BothParities(tiles), &specs, &[start], edges, record);
    let levels =
        in_memory(&space, run.simd, &|reached| progress(reached as f64 / space.arrangements() as f64))?;
    write_rows(&levels, &nodes, body);
    Ok(levels.histogram)
}

/// The search has a word of 60 ranks for each shape; the table wants a word of 64 shapes for each rank.
fn write_rows(levels: &Levels, shapes: &[Node], body: &mut [u64]) {
    let row_words = shapes.len().div_ceil(64);
    let pages = [0, 1].map(|parity| {
        let page = |&shape: &Node| levels.page(shape, parity).distance_bits().next().unwrap_or_default();
        shapes.iter().map(page).collect::<Vec<&[u64]>>()
    });
    body.par_chunks_mut(2 * 60 * row_words).enumerate().for_each(|(word, rows)| {
        for (parity, pages) in pages.iter().enumerate() {
            for (column, pages) in pages.chunks(64).enumerate() {
                let mut square = [0; 64];
                square
                    .iter_mut()
                    .zip(pages)
                    .for_each(|(bits, page)| *bits = page.get(word).copied().unwrap_or(0));
                transpose(&mut square);
                for (row, bits) in rows.chunks_mut(row_words).skip(parity).step_by(2).zip(square) {
                    row[column] = bits.to_le();
                }
            }
        }
    });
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
