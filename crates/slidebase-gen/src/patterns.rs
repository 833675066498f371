//! Pattern tables: how the tiles are split, and each pattern's space.

use rayon::prelude::*;
use slidebase::{Error, Position, TableFile};
use slidebase_table::index::rank_count;
use slidebase_table::pattern::{MAX_PATTERN_TILES, Shapes, is_own_transpose};
use slidebase_table::store::format::{Content, Metadata, PatternContent};

use crate::engine::{self, Levels, Node, NodeSpec, Record, Space, Words};
use crate::publish::publish;
use crate::{Cost, Phase, Run};

/// Korf and Felner's 6-6-6-6 split of the 24-puzzle, turned for a blank in the last cell; and a pinwheel
/// round a blank in the centre. Each digit is a cell's pattern.
const SPLITS_5X5: [&[u8; 25]; 2] = [b"000110001122311223332233 ", b"000110001122 112233322333"];

pub(crate) struct PatternPlan {
    /// Each pattern is a mask of goal cells, holes skipped.
    partitions: Vec<Vec<u32>>,
    /// By the number of tiles.
    shapes: [Option<Shapes>; MAX_PATTERN_TILES + 1],
    /// The cells at an odd distance from the first.
    black: u32,
    blank: u32,
}

impl PatternPlan {
    pub(crate) fn new(goal: &Position) -> PatternPlan {
        let board = goal.board();
        let places: Vec<(usize, usize)> =
            board.cells().map(|cell| (cell / board.width(), cell % board.width())).collect();
        let blank = board.cells().take_while(|&cell| cell < goal.blank()).count();
        // A search looks every position up twice: in the mirror if there is one, else in a second split.
        let by_columns: Vec<(usize, usize)> = places.iter().map(|&(row, column)| (column, row)).collect();
        let views = [&places, &by_columns].into_iter().take(if is_own_transpose(goal) { 1 } else { 2 });
        let partitions: Vec<Vec<u32>> = views.map(|places| split(places, blank)).collect();
        let is_used = |tiles: u32| partitions.iter().flatten().any(|pattern| pattern.count_ones() == tiles);
        PatternPlan {
            shapes: std::array::from_fn(|tiles| {
                is_used(tiles as u32).then(|| Shapes::new(board, tiles as u32))
            }),
            partitions,
            black: (0..).zip(&places).map(|(cell, (row, column))| ((row + column) as u32 % 2) << cell).sum(),
            blank: blank as u32,
        }
    }

    fn shapes(&self, pattern: u32) -> &Shapes {
        self.shapes[pattern.count_ones() as usize].as_ref().expect("every size in use has its shapes")
    }

    fn words(&self, pattern: u32) -> u64 {
        2 * rank_count(pattern.count_ones() as usize) * self.shapes(pattern).row_words() as u64
    }

    pub(crate) fn cost(&self) -> Cost {
        let sizes = || self.partitions.iter().flatten().map(|&pattern| 8.0 * self.words(pattern) as f64);
        let shapes = self.partitions.iter().flatten().map(|&pattern| f64::from(self.shapes(pattern).count()));
        let (disk, largest) = (sizes().sum::<f64>(), sizes().fold(0.0, f64::max));
        let graph = 400.0 * shapes.clone().fold(0.0, f64::max);
        Cost {
            memory: disk + 2.0 * largest + graph,
            disk: 1.004 * disk + 4096.0,
            core_seconds: disk * 1e-8 + shapes.sum::<f64>() * 5e-6,
        }
    }

    pub(crate) fn generate(&self, file: &TableFile, run: &Run) -> Result<(), Error> {
        let words: u64 = self.partitions.iter().flatten().map(|&pattern| self.words(pattern)).sum();
        let (mut body, mut done) = (Words::zeroed(words as usize)?, 0);
        let mut search = |&pattern: &u32| {
            let (first, own) = (done, self.words(pattern) as usize);
            done += own;
            let progress =
                |share: f64| run.report(Phase::Searching, (first as f64 + share * own as f64) / words as f64);
            self.search(pattern, &mut body[first..done], run, &progress)
        };
        let partitions = self.partitions.iter().map(|partition| partition.iter().map(&mut search).collect());
        let metadata =
            Metadata::new(file.goal(), 8 * words, Content::Patterns(partitions.collect::<Result<_, _>>()?));
        let body: &[u8] = bytemuck::cast_slice(&body);
        publish(
            file,
            &metadata,
            &|offset, bytes| bytes.copy_from_slice(&body[offset as usize..][..bytes.len()]),
            run,
        )
    }

    /// Fills `body` with one pattern's entries.
    fn search(
        &self,
        pattern: u32,
        body: &mut [u64],
        run: &Run,
        progress: &dyn Fn(f64),
    ) -> Result<PatternContent, Error> {
        let shapes = self.shapes(pattern);
        let all: Vec<(u32, u32)> = shapes.all().collect();
        // A move takes one tile to a cell of the other colour.
        let spec = |&(mask, _): &(u32, u32)| NodeSpec {
            is_odd: ((mask ^ pattern) & self.black).count_ones() % 2 == 1,
            is_recorded: true,
        };
        let edges = |shape: usize| {
            shapes
                .moves(all[shape].0, all[shape].1)
                .map(|(mask, blank, lift)| (shapes.number(mask, blank) as usize, lift))
        };
        let (specs, start) =
            (all.iter().map(spec).collect::<Vec<_>>(), shapes.number(pattern, self.blank) as usize);
        let record = Record { distance_bits: 1, direction_bits: 0 };
        let (space, nodes) = Space::new((pattern.count_ones() as usize, true), &specs, start, edges, record);
        let levels = engine::search(&space, run.simd, &|reached| {
            progress(reached as f64 / space.arrangements() as f64)
        })?;
        write_rows(&levels, &nodes, body);
        Ok(PatternContent { cells: pattern, histogram: levels.histogram })
    }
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

/// Splits the cells, given as rows and columns, into compact groups as large as their tables allow.
fn split(places: &[(usize, usize)], blank: usize) -> Vec<u32> {
    let cells = || (0..places.len()).filter(move |&cell| cell != blank);
    if places.len() == 25 && places.iter().all(|&(row, column)| row.max(column) < 5) {
        let digit = |split: &[u8; 25], cell: usize| split[5 * places[cell].0 + places[cell].1];
        if let Some(split) = SPLITS_5X5.into_iter().find(|split| digit(split, blank) == b' ') {
            let pattern =
                |wanted| cells().filter(|&cell| digit(split, cell) == wanted).map(|cell| 1 << cell).sum();
            return (b'0'..=b'3').map(pattern).collect();
        }
    }
    let largest = match places.len() {
        ..=16 => MAX_PATTERN_TILES,
        17..=20 => 7,
        _ => 6,
    };
    let groups = (places.len() - 1).div_ceil(largest);
    // Two groups are the top and the bottom. More follow a snake through bands of two rows.
    let mut order: Vec<usize> = cells().collect();
    order.sort_by_key(|&cell| match places[cell] {
        (row, column) if groups <= 2 => (row, column as isize, 0),
        (row, column) => (row / 2, if row / 2 % 2 == 0 { column as isize } else { -(column as isize) }, row),
    });
    let end = |group: usize| (order.len() * group).div_ceil(groups);
    (0..groups).map(|group| order[end(group)..end(group + 1)].iter().map(|cell| 1 << cell).sum()).collect()
}
