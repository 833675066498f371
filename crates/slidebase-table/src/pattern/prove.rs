//! The proof that pattern tables are right.
//!
//! One bit an entry cannot be checked against its neighbours alone, so this repeats the search in the
//! plainest way, a byte an entry and one entry at a time, and compares. It shares no kernel with the
//! generator.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::PatternTable;
use super::table::{MAX_PATTERN_TILES, Pattern};
use crate::Error;
use crate::index::{rank, rank_count, unrank};
use crate::parallel::for_each_job;

impl PatternTable {
    pub(crate) fn prove(&self, threads: usize, progress: &(dyn Fn(f64) + Sync)) -> Result<(), Error> {
        let body = self.mapped.verify(threads, &|_| ())?;
        for pattern in self.partitions.iter().flatten() {
            let bits = 2 * rank_count(pattern.home.count_ones() as usize) * u64::from(pattern.shapes.count());
            let done =
                |share: f64| (pattern.first_bit as f64 + share * bits as f64) / (8 * body.len()) as f64;
            self.prove_pattern(pattern, body, threads, &|share| progress(done(share)))?;
        }
        Ok(())
    }

    fn prove_pattern(
        &self,
        pattern: &Pattern,
        body: &[u8],
        threads: usize,
        progress: &dyn Fn(f64),
    ) -> Result<(), Error> {
        let tiles = pattern.home.count_ones() as usize;
        let ranks = rank_count(tiles) as usize;
        let lifted = lifted_orders(tiles);
        let shapes: Vec<(u32, u32)> = pattern.shapes.all().collect();
        // A mark is 0 until the entry is seen, 1 or 2 while it waits, and both bits once it is expanded.
        const EXPANDED: u8 = 3;
        let mark = |distance: usize| 1 + distance as u8 % 2;
        let (mut marks, entries) = (Vec::new(), shapes.len() * 2 * ranks);
        marks.try_reserve_exact(entries).map_err(|_| {
            Error::Resources(format!(
                "the proof needs {} MB of memory, and the system refused it",
                entries / 1_000_000
            ))
        })?;
        marks.resize_with(entries, || AtomicU8::new(0));
        let marks_of = |shape: u32| &marks[shape as usize * 2 * ranks..][..2 * ranks];
        let pending: Vec<AtomicU8> = shapes.iter().map(|_| AtomicU8::new(0)).collect();
        let goal = pattern.shapes.number(pattern.home, pattern.home_blank);
        marks_of(goal)[ranks - 1].store(mark(0), Relaxed);
        pending[goal as usize].store(mark(0), Relaxed);

        let mut seen = 0;
        for (distance, &stored) in pattern.histogram.iter().chain([&0]).enumerate() {
            // A shape's entries all have one parity, so no shape is read and written in the same level.
            let expand = |(count, orders): &mut (u64, Vec<u16>), shape: u64| {
                if pending[shape as usize].compare_exchange(mark(distance), 0, Relaxed, Relaxed).is_err() {
                    return Ok(());
                }
                let own = marks_of(shape as u32);
                orders.resize(2 * ranks + 1, 0);
                let mut found = 0;
                for (order, entry) in (0..=u16::MAX).zip(own) {
                    orders[found] = order;
                    found += usize::from(entry.load(Relaxed) == mark(distance));
                }
                let (mask, blank) = shapes[shape as usize];

                for order in orders[..found].iter().map(|&order| usize::from(order)) {
                    own[order].store(EXPANDED, Relaxed);
                    let odd = usize::from(order >= ranks);
                    let bit = pattern.bit(shape as u32, (order - odd * ranks) as u32, odd as u32);
                    if usize::from(body[(bit / 8) as usize] >> (bit % 8) & 1) != distance / 2 % 2 {
                        return Err(self.mapped.inconsistent(format!("bit {bit} of its body is wrong")));
                    }
                }
                for (mask, blank, lift) in pattern.shapes.moves(mask, blank).filter(|_| found > 0) {
                    let next = pattern.shapes.number(mask, blank);
                    let (theirs, lifted) =
                        (marks_of(next), &lifted[usize::from(lift.from)][usize::from(lift.to)]);
                    for &order in &orders[..found] {
                        let entry = &theirs[usize::from(lifted[usize::from(order)])];
                        entry.store(entry.load(Relaxed) | mark(distance + 1), Relaxed);
                    }
                    pending[next as usize].store(mark(distance + 1), Relaxed);
                }
                *count += found as u64;
                Ok(())
            };
            let counts = for_each_job(threads, shapes.len() as u64, Default::default, expand)?;
            if counts.iter().map(|(count, _)| count).sum::<u64>() != stored {
                return Err(self
                    .mapped
                    .inconsistent(format!("a pattern's histogram is wrong at distance {distance}")));
            }
            seen += stored;
            progress(seen as f64 / entries as f64);
        }
        Ok(())
    }
}

/// `[from][to][order]` is the order after that lift, where odd orders follow the even ones.
fn lifted_orders(tiles: usize) -> [[Vec<u16>; MAX_PATTERN_TILES]; MAX_PATTERN_TILES] {
    let ranks = rank_count(tiles);
    let lift = |from: usize, to: usize| {
        let mut origins: Vec<u8> = (0..MAX_PATTERN_TILES as u8).collect();
        let lifted = origins.remove(from);
        origins.insert(to, lifted);
        let moved = |place: &u8| origins.iter().position(|origin| origin == place).expect("a place") as u8;
        let image = |order: u64| {
            let (rank, odd) = rank(unrank(order % ranks, order >= ranks, tiles)[..tiles].iter().map(moved));
            (rank + u64::from(odd) * ranks) as u16
        };
        (0..if from.max(to) < tiles { 2 * ranks } else { 0 }).map(image).collect()
    };
    std::array::from_fn(|from| std::array::from_fn(|to| lift(from, to)))
}
