//! The positions at one exact distance, found without visiting the others.
//!
//! Take each position to a hub by its cell's shortest way. If it is at distance d, the entry there is within
//! the way's length of d. So the *candidates* are those entries, walked back along the way: every position
//! of the shell is among them once, and the table says which they are.

use std::ops::Range;

use slidebase_puzzle::{Position, Random};

use super::layout::entry_value;
use super::routes::Way;
use super::walk::Reader;
use super::{Arrangement, Table};
use crate::Error;
use crate::index::Shuffle;

/// Entries are counted in *stretches*, so that finding the nth is a search and a short scan. A stretch has a
/// multiple of this many entries.
const SHORTEST_STRETCH: usize = 4096;
/// Stretches grow with the table, so that a tally never takes more than 4 MB.
const MOST_STRETCHES: u64 = 1 << 19;
/// Entries are compared this many at a time, so that their count fits a byte.
const RUN: usize = 128;

/// The candidates with the blank on one cell.
#[derive(Debug)]
struct Tally<'a> {
    blank: u8,
    way: &'a Way,
    /// The inverse of the way's shuffle.
    back: Shuffle,
    /// The entries wanted at the way's end, whatever their direction.
    values: Range<u32>,
    /// How many lie before each stretch; the last is their number.
    before: Vec<u64>,
}

#[derive(Debug)]
pub struct Shell<'a> {
    table: &'a Table,
    distance: u32,
    tallies: Vec<Tally<'a>>,
    /// On a board with no cycle, and so no hub: the few solvable positions.
    direct: Vec<Arrangement>,
}

impl<'a> Shell<'a> {
    /// Reads the whole table once.
    pub fn new(table: &'a Table, distance: u32) -> Result<Shell<'a>, Error> {
        let Reader { layout, routes, mapped, .. } = &table.reader;
        let graph = &layout.graph;
        let mut shell = Shell { table, distance, tallies: Vec::new(), direct: Vec::new() };
        let first_value = |strides: u32| strides.saturating_mul(layout.radix).min(layout.unreachable());
        for (blank, fork) in (0..).zip(&routes.from_cell) {
            if graph.is_two_coloured() && layout.parity(blank) != distance % 2 {
                continue;
            }
            let Some(way) = fork.ways.iter().min_by_key(|way| way.steps.length) else {
                shell
                    .direct
                    .extend(fork.finishes.iter().map(|finish| graph.board.unrank(blank, finish.rank)));
                continue;
            };
            let nearest = distance.saturating_sub(way.steps.length + graph.last_slide());
            let farthest = distance + way.steps.length;
            let values = first_value(nearest / layout.stride)..first_value(farthest / layout.stride + 1);
            shell.tallies.push(Tally { blank, way, back: way.shuffle.inverse(), values, before: vec![0] });
        }
        mapped.expect_bulk_reads();
        let ranks = graph.board.index.rank_count();
        for stretch in 0..ranks.div_ceil(stretch_len(ranks) as u64) as usize {
            for tally in &mut shell.tallies {
                let count =
                    count_within(tally.stretch(&table.reader, stretch)?, layout.entry_len, &tally.values);
                tally.before.push(tally.before[stretch] + count);
            }
        }
        Ok(shell)
    }

    fn candidates(&self) -> u64 {
        self.direct.len() as u64 + self.tallies.iter().map(Tally::count).sum::<u64>()
    }

    /// Every position of the shell, in a fixed order.
    pub fn into_positions(self) -> impl Iterator<Item = Result<Position, Error>> {
        (0..self.candidates()).filter_map(move |number| self.position(number).transpose())
    }

    /// One position of the shell, each as likely as any other.
    pub fn draw(&self, random: &mut Random) -> Result<Position, Error> {
        // Even the last shell keeps far more than one candidate in this many.
        const PATIENCE: u64 = 1 << 24;
        let candidates = self.candidates();
        for _ in 0..PATIENCE.min(candidates.saturating_mul(64)) {
            if let Some(position) = self.position(random.below_u64(candidates))? {
                return Ok(position);
            }
        }
        Err(self.table.miscounted())
    }

    /// The candidate of this number, if it is at the distance.
    fn position(&self, number: u64) -> Result<Option<Position>, Error> {
        let candidate = self.candidate(number)?;
        let is_in_shell = self.table.distance_of(candidate)? == Some(self.distance);
        Ok(is_in_shell.then(|| self.table.reader.view.position(candidate)))
    }

    fn candidate(&self, mut number: u64) -> Result<Arrangement, Error> {
        for tally in &self.tallies {
            if number < tally.count() {
                return tally.nth(&self.table.reader, number);
            }
            number -= tally.count();
        }
        Ok(self.direct[number as usize])
    }
}

/// The entries in a stretch, for hubs of this many.
fn stretch_len(ranks: u64) -> usize {
    (ranks.div_ceil(MOST_STRETCHES) as usize).next_multiple_of(SHORTEST_STRETCH)
}

impl Tally<'_> {
    fn count(&self) -> u64 {
        self.before[self.before.len() - 1]
    }

    fn stretch<'a>(
        &self,
        Reader { layout, mapped, .. }: &'a Reader,
        stretch: usize,
    ) -> Result<&'a [u8], Error> {
        let bytes = stretch_len(layout.graph.board.index.rank_count()) * layout.entry_len;
        let start = self.way.start + stretch * bytes;
        let end = (start + bytes).min(self.way.start + layout.hub_len() as usize);
        mapped.body().bytes(start..end).map_err(|bad| mapped.damaged(bad))
    }

    /// The nth wanted entry, walked back along the way.
    fn nth(&self, reader: &Reader, n: u64) -> Result<Arrangement, Error> {
        let graph = &reader.layout.graph;
        let entry_len = reader.layout.entry_len;
        let stretch = self.before.partition_point(|&before| before <= n) - 1;
        let mut entries = self.stretch(reader, stretch)?;
        let mut rank = stretch * stretch_len(graph.board.index.rank_count());
        let mut left = n - self.before[stretch];
        // Skip by runs, and then by single entries, for as long as that does not pass the one sought.
        for size in [RUN, 1] {
            while let Some((skipped, rest)) = entries.split_at_checked(size * entry_len)
                && let Some(fewer) = left.checked_sub(count_within(skipped, entry_len, &self.values))
            {
                entries = rest;
                rank += size;
                left = fewer;
            }
        }
        let mut places = graph.board.unrank(graph.node(self.way.hub).anchor, rank as u64).places;
        for place in &mut places[..graph.board.index.listed()] {
            *place = self.back.apply(*place);
        }
        Ok(Arrangement { blank: self.blank, places })
    }
}

#[inline]
fn count_within(entries: &[u8], entry_len: usize, values: &Range<u32>) -> u64 {
    if entry_len == 2 {
        return entries.chunks_exact(2).filter(|entry| values.contains(&entry_value(entry))).count() as u64;
    }
    // Sums that fit a byte let the compiler compare and add a whole vector at a time.
    let (first, count) = (values.start as u8, values.len() as u8);
    let in_run = |run: &[u8]| {
        run.iter().map(|entry| u8::from(entry.wrapping_sub(first) < count)).fold(0, u8::wrapping_add)
    };
    entries.chunks(RUN).map(|run| u64::from(in_run(run))).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::index::rank_count;

    #[test]
    fn a_tally_stays_small_on_the_largest_table() {
        assert_eq!(stretch_len(1), SHORTEST_STRETCH);
        assert!(rank_count(15).div_ceil(stretch_len(rank_count(15)) as u64) <= MOST_STRETCHES);
    }
}
