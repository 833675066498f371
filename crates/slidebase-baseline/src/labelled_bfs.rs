//! The same breadth-first search for any labels and either metric: a byte for each arrangement that looks
//! different, a scan per level, and rank and unrank per state.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rayon::prelude::*;

use crate::HOLE;

const UNSEEN: u8 = u8::MAX;
const CHUNK: usize = 1 << 16;
const MAX_CELLS: usize = 64;

/// The distance of every arrangement of some labels from the nearest of some goals.
#[derive(Debug)]
pub struct LabelledBfs {
    /// For each cell and direction, the cells that the blank can reach in one move, nearest first.
    rays: Vec<Vec<Vec<usize>>>,
    /// The labels in use, rising. Everywhere else a label is its position here.
    labels: Vec<u16>,
    words: Words,
    /// At `blank * words.count + rank`.
    distances: Vec<AtomicU8>,
    /// The arrangements at each distance.
    pub histogram: Vec<u64>,
}

impl LabelledBfs {
    /// Searches on rayon's threads. Each goal is a label for each cell, with 0 for the blank. Panics if a
    /// distance would not fit a byte.
    pub fn new(width: usize, goals: &[Vec<u16>], in_slides: bool) -> LabelledBfs {
        let tiles = || goals[0].iter().copied().filter(|&label| label != 0 && label != HOLE);
        let mut labels: Vec<u16> = tiles().collect();
        labels.sort_unstable();
        labels.dedup();
        let counts: Vec<usize> =
            labels.iter().map(|&label| tiles().filter(|&own| own == label).count()).collect();
        let words = Words::new(&counts);
        let rays = rays(width, &goals[0], if in_slides { usize::MAX } else { 1 });
        let distances =
            (0..rays.len() * words.count).into_par_iter().map(|_| AtomicU8::new(UNSEEN)).collect();
        let mut bfs = LabelledBfs { rays, labels, words, distances, histogram: Vec::new() };
        goals.iter().for_each(|goal| bfs.distances[bfs.number(goal)].store(0, Relaxed));
        for level in 0..UNSEEN - 1 {
            let firsts = |blank| (0..bfs.words.count).step_by(CHUNK).map(move |first| (blank, first));
            let jobs: Vec<_> = (0..bfs.rays.len()).flat_map(firsts).collect();
            match jobs.into_par_iter().map(|(blank, first)| bfs.expand(level, blank, first)).sum() {
                0 => return bfs,
                count => bfs.histogram.push(count),
            }
        }
        panic!("the distances do not fit a byte")
    }

    /// The fewest moves to a goal, or `None` if there is no way.
    pub fn distance(&self, position: &[u16]) -> Option<u32> {
        let distance = self.distances[self.number(position)].load(Relaxed);
        (distance != UNSEEN).then_some(distance.into())
    }

    fn number(&self, position: &[u16]) -> usize {
        let cells = || position.iter().filter(|&&label| label != HOLE);
        let blank = cells().position(|&label| label == 0).expect("a position has a blank");
        let letter = |label| self.labels.binary_search(label).expect("the goal has this label") as u8;
        let word: Vec<u8> = cells().filter(|&&label| label != 0).map(letter).collect();
        blank * self.words.count + self.words.rank(&word)
    }

    /// Expands the arrangements at `level` in one chunk, and counts them.
    fn expand(&self, level: u8, blank: usize, first: usize) -> u64 {
        let tiles = self.rays.len() - 1;
        let chunk = &self.distances[blank * self.words.count..][first..self.words.count.min(first + CHUNK)];
        let mut count = 0;
        let mut word = [0; MAX_CELLS];
        for (rank, _) in (first..).zip(chunk).filter(|(_, distance)| distance.load(Relaxed) == level) {
            count += 1;
            self.words.unrank(rank, &mut word[..tiles]);
            self.rays[blank].iter().for_each(|ray| self.push(word, rank, blank, ray, level + 1));
        }
        count
    }

    /// Takes the blank along a ray, and marks each arrangement on the way that is new.
    #[inline(always)]
    fn push(&self, mut word: [u8; MAX_CELLS], mut rank: usize, mut blank: usize, ray: &[usize], level: u8) {
        for &next in ray {
            // A move along the reading order leaves the tiles' order, and so the rank, as it is.
            if next.abs_diff(blank) > 1 {
                match next > blank {
                    true => (blank + 1..next).rev().for_each(|at| word.swap(at - 1, at)),
                    false => (next + 1..blank).for_each(|at| word.swap(at - 1, at)),
                }
                rank = self.words.rank(&word[..self.rays.len() - 1]);
            }
            blank = next;
            let distance = &self.distances[blank * self.words.count + rank];
            if distance.load(Relaxed) == UNSEEN {
                distance.store(level, Relaxed);
            }
        }
    }
}

/// Cells count in reading order, holes skipped.
fn rays(width: usize, goal: &[u16], longest: usize) -> Vec<Vec<Vec<usize>>> {
    let places: Vec<(isize, isize)> = (0..goal.len())
        .filter(|&cell| goal[cell] != HOLE)
        .map(|cell| ((cell / width) as isize, (cell % width) as isize))
        .collect();
    let ray = |(row, column): (isize, isize), (down, right): (isize, isize)| -> Vec<usize> {
        let cell =
            |steps| places.iter().position(|&place| place == (row + steps * down, column + steps * right));
        (1..).map_while(cell).take(longest).collect()
    };
    let around = |&place| [(0, 1), (0, -1), (1, 0), (-1, 0)].map(|step| ray(place, step));
    places.iter().map(|place| around(place).into_iter().filter(|ray| !ray.is_empty()).collect()).collect()
}

/// Numbers, in the dictionary's order, the words that use each letter a given number of times.
#[derive(Debug)]
struct Words {
    count: usize,
    /// A *stock* is how many of each letter are left, as one number; this is each letter's unit in it.
    units: Vec<usize>,
    /// The stock of all letters.
    full: usize,
    /// At `stock * letters + letter`: the words from that stock that begin with an earlier letter.
    earlier: Vec<usize>,
}

impl Words {
    fn new(counts: &[usize]) -> Words {
        let stocks = |letters: usize| counts[..letters].iter().map(|count| count + 1).product::<usize>();
        let units: Vec<usize> = (0..counts.len()).map(stocks).collect();
        let full = stocks(counts.len()) - 1;
        let mut totals = vec![1; full + 1];
        let mut earlier = vec![0; counts.len()];
        for stock in 1..=full {
            totals[stock] = 0;
            for (unit, count) in units.iter().zip(counts) {
                earlier.push(totals[stock]);
                if stock / unit % (count + 1) > 0 {
                    totals[stock] += totals[stock - unit];
                }
            }
        }
        Words { count: totals[full], units, full, earlier }
    }

    #[inline(always)]
    fn rank(&self, word: &[u8]) -> usize {
        let mut stock = self.full;
        let mut rank = 0;
        for &letter in word {
            rank += self.earlier[stock * self.units.len() + usize::from(letter)];
            stock -= self.units[usize::from(letter)];
        }
        rank
    }

    #[inline(always)]
    fn unrank(&self, mut rank: usize, word: &mut [u8]) {
        let mut stock = self.full;
        for letter in word {
            let earlier = &self.earlier[stock * self.units.len()..][..self.units.len()];
            let last_that_fits = earlier.iter().filter(|&&earlier| earlier <= rank).count() - 1;
            rank -= earlier[last_that_fits];
            stock -= self.units[last_that_fits];
            *letter = last_that_fits as u8;
        }
    }
}
