//! Breadth-first search with a byte per arrangement: a scan per level, and rank and unrank per state.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use multiversion::multiversion;
use rayon::prelude::*;

/// The value of a cell that is a hole.
pub const HOLE: u16 = u16::MAX;
const UNSEEN: u8 = u8::MAX;
const CHUNK: usize = 1 << 16;

/// The distance of every arrangement of one board from one goal.
#[derive(Debug)]
pub struct TextbookBfs {
    neighbours: Vec<Vec<usize>>,
    /// Whether the tiles, read past the blank, are in odd order when the blank is on each cell.
    odd: Vec<bool>,
    tiles: usize,
    per_cell: usize,
    /// At `blank * per_cell + Lehmer rank / 2`.
    distances: Vec<AtomicU8>,
    /// The arrangements at each distance.
    pub histogram: Vec<u64>,
}

impl TextbookBfs {
    /// Searches from `goal` on rayon's threads. Panics if a distance would not fit a byte.
    pub fn new(width: usize, goal: &[u16]) -> TextbookBfs {
        let cells: Vec<usize> = (0..goal.len()).filter(|&cell| goal[cell] != HOLE).collect();
        let steps = |a: usize, b: usize| (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width);
        let around =
            |&cell: &usize| (0..cells.len()).filter(|&other| steps(cell, cells[other]) == 1).collect();
        let (home, order) = read(goal);
        let colours: Vec<usize> = cells.iter().map(|&cell| steps(cell, cells[home]) % 2).collect();
        let odd =
            (0..cells.len()).map(|cell| is_odd(&order) != ((colours[cell] + cell + home) % 2 == 1)).collect();
        let per_cell = (3..cells.len()).product();
        let mut bfs = TextbookBfs {
            neighbours: cells.iter().map(around).collect(),
            odd,
            tiles: order.len(),
            per_cell,
            distances: (0..cells.len() * per_cell).into_par_iter().map(|_| AtomicU8::new(UNSEEN)).collect(),
            histogram: Vec::new(),
        };
        bfs.distances[home * per_cell + half_rank(&order)].store(0, Relaxed);
        for level in 0..UNSEEN - 1 {
            let blanks = (0..cells.len()).filter(|&cell| colours[cell] == usize::from(level % 2));
            let jobs: Vec<_> = blanks
                .flat_map(|blank| (0..per_cell).step_by(CHUNK).map(move |first| (blank, first)))
                .collect();
            match jobs.into_par_iter().map(|(blank, first)| expand(&bfs, level, blank, first)).sum() {
                0 => return bfs,
                count => bfs.histogram.push(count),
            }
        }
        panic!("the distances do not fit a byte")
    }

    /// The fewest moves to the goal, or `None` if there is no way.
    pub fn distance(&self, position: &[u16]) -> Option<u32> {
        let (blank, order) = read(position);
        let distance = self.distances[blank * self.per_cell + half_rank(&order)].load(Relaxed);
        (distance != UNSEEN && is_odd(&order) == self.odd[blank]).then_some(distance.into())
    }
}

/// The blank's cell and the other tiles from 0, holes skipped.
fn read(position: &[u16]) -> (usize, Vec<u8>) {
    let cells = || position.iter().filter(|&&tile| tile != HOLE);
    let blank = cells().position(|&tile| tile == 0).expect("a position has a blank");
    (blank, cells().filter(|&&tile| tile != 0).map(|&tile| tile as u8 - 1).collect())
}

fn is_odd(order: &[u8]) -> bool {
    (0..order.len())
        .map(|at| order[..at].iter().filter(|&&earlier| earlier > order[at]).count())
        .sum::<usize>()
        % 2
        == 1
}

/// The Lehmer rank without its last two digits, which parity fixes.
#[inline(always)]
fn half_rank(order: &[u8]) -> usize {
    let mut rank = 0;
    let mut used = 0u32;
    for (at, &tile) in order[..order.len().saturating_sub(2)].iter().enumerate() {
        rank =
            rank * (order.len() - at) + (u32::from(tile) - (used & ((1 << tile) - 1)).count_ones()) as usize;
        used |= 1 << tile;
    }
    rank
}

#[inline(always)]
fn unrank(rank: usize, odd: bool, order: &mut [u8]) {
    let tiles = order.len();
    let mut rank = rank as u32;
    let mut inversions = u32::from(odd);
    order.fill(0);
    for radix in 3..=tiles as u32 {
        order[tiles - radix as usize] = (rank % radix) as u8;
        inversions += rank % radix;
        rank /= radix;
    }
    if tiles >= 2 {
        order[tiles - 2] = inversions as u8 % 2;
    }
    // The unused tiles, four bits each.
    let mut unused: u64 = 0xfedc_ba98_7654_3210;
    for digit in order {
        let below = (1 << (4 * *digit)) - 1;
        *digit = (unused >> (4 * *digit) & 15) as u8;
        unused = unused & below | unused >> 4 & !below;
    }
}

/// Expands the arrangements at `level` in one chunk, and counts them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand(bfs: &TextbookBfs, level: u8, blank: usize, first: usize) -> u64 {
    let chunk = &bfs.distances[blank * bfs.per_cell..][first..bfs.per_cell.min(first + CHUNK)];
    let mut count = 0;
    let mut order = [0; 16];
    for (rank, _) in (first..).zip(chunk).filter(|(_, distance)| distance.load(Relaxed) == level) {
        count += 1;
        unrank(rank, bfs.odd[blank], &mut order[..bfs.tiles]);
        for &next in &bfs.neighbours[blank] {
            // A move along the reading order leaves the tiles' order, and so the rank, as it is.
            let rank = if next.abs_diff(blank) == 1 {
                rank
            } else {
                let mut moved = order;
                if next > blank {
                    (blank..next - 1).for_each(|at| moved[at + 1] = order[at]);
                    moved[blank] = order[next - 1];
                } else {
                    (next..blank - 1).for_each(|at| moved[at] = order[at + 1]);
                    moved[blank - 1] = order[next];
                }
                half_rank(&moved[..bfs.tiles])
            };
            let distance = &bfs.distances[next * bfs.per_cell + rank];
            if distance.load(Relaxed) == UNSEEN {
                distance.store(level + 1, Relaxed);
            }
        }
    }
    count
}
