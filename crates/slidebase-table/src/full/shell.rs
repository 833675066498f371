//! The positions at one exact distance, found without visiting the others.
//!
//! Take each position to a hub by its cell's shortest way. If it is at distance d, the entry there is within
//! the way's length of d. So the *candidates* are those entries, walked back along the way: every position
//! of the shell is among them once, and the table says which they are.

use std::ops::Range;

use slidebase_puzzle::Position;
use slidebase_puzzle::Random;

use super::Table;
use super::layout::entry_value;
use super::table::Arrangement;
use super::walk::Way;
use crate::Error;
use crate::index::{Places, unrank};

/// Entries are counted in stretches of this many, so that finding the nth is a search and a short scan.
const STRETCH: usize = 4096;
const RUN: usize = 128;

/// The candidates with the blank on one cell.
#[derive(Debug)]
struct Tally<'a> {
    blank: u8,
    way: &'a Way,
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
    /// On a board with no cycle, and so no hub: the one solvable position for each cell of the blank.
    direct: Vec<Arrangement>,
}

impl<'a> Shell<'a> {
    /// Reads the whole table once.
    pub fn new(table: &'a Table, distance: u32) -> Result<Shell<'a>, Error> {
        let (layout, mut shell) = (&table.layout, Shell { table, distance, tallies: vec![], direct: vec![] });
        let first_value = |half: u32| (half * layout.radix).min((1 << (8 * layout.entry_len)) - 1);
        for (blank, fork) in (0..).zip(&table.routes.from_cell) {
            match fork.ways.iter().min_by_key(|way| way.length) {
                _ if layout.graph.odd_distance[usize::from(blank)] != (distance % 2 == 1) => {}
                Some(way) => {
                    let values = first_value(distance.saturating_sub(way.length) / 2)
                        ..first_value((distance + way.length) / 2 + 1);
                    shell.tallies.push(Tally { blank, way, values, before: vec![0] });
                }
                None => {
                    shell.direct.extend(fork.finish.iter().map(|&(_, places)| Arrangement { blank, places }))
                }
            }
        }
        table.mapped.expect_bulk_reads();
        for stretch in 0..(layout.hub_len() as usize).div_ceil(STRETCH * layout.entry_len) {
            for tally in &mut shell.tallies {
                let count = count_within(tally.stretch(table, stretch)?, layout.entry_len, &tally.values);
                tally.before.push(tally.before[stretch] + count);
            }
        }
        Ok(shell)
    }

    fn candidates(&self) -> u64 {
        self.direct.len() as u64 + self.tallies.iter().map(Tally::count).sum::<u64>()
    }

    /// Every position of the shell, in a fixed order.
    pub fn positions(&self) -> impl Iterator<Item = Result<Position, Error>> {
        (0..self.candidates()).filter_map(|number| self.candidate(number).transpose())
    }

    /// One position of the shell, each as likely as any other.
    pub fn draw(&self, random: &mut Random) -> Result<Position, Error> {
        // Even the last shell keeps far more than one candidate in this many.
        const PATIENCE: usize = 1 << 20;
        let candidates = self.candidates();
        for _ in 0..PATIENCE * usize::from(candidates > 0) {
            if let Some(position) = self.candidate(random.below_u64(candidates))? {
                return Ok(position);
            }
        }
        Err(self.table.miscounted())
    }

    /// The candidate of this number, if it is at the distance.
    fn candidate(&self, mut number: u64) -> Result<Option<Position>, Error> {
        let holds_it = |tally: &&Tally| number.checked_sub(tally.count()).map(|rest| number = rest).is_none();
        let arrangement = match self.tallies.iter().find(holds_it) {
            Some(tally) => tally.nth(self.table, number)?,
            None => self.direct[number as usize],
        };
        let is_in_shell =
            self.table.first_leg(arrangement)?.is_some_and(|(distance, _)| distance == self.distance);
        Ok(is_in_shell.then(|| self.table.position(arrangement)))
    }
}

impl Tally<'_> {
    fn count(&self) -> u64 {
        self.before[self.before.len() - 1]
    }

    fn stretch<'a>(&self, table: &'a Table, stretch: usize) -> Result<&'a [u8], Error> {
        let (start, length) = (table.layout.start(self.way.end), STRETCH * table.layout.entry_len);
        let end = ((stretch + 1) * length).min(table.layout.hub_len() as usize);
        table
            .mapped
            .body()
            .bytes(start + stretch * length..start + end)
            .map_err(|bad| table.mapped.damaged(bad))
    }

    /// The nth wanted entry, walked back along the way.
    fn nth(&self, table: &Table, n: u64) -> Result<Arrangement, Error> {
        let (graph, entry_len) = (&table.layout.graph, table.layout.entry_len);
        let stretch = self.before.partition_point(|&before| before <= n) - 1;
        let (mut entries, mut rank, mut left) =
            (self.stretch(table, stretch)?, stretch * STRETCH, n - self.before[stretch]);
        // Skip by runs, and then by single entries, for as long as that does not pass the one sought.
        for size in [RUN, 1] {
            while let Some((skipped, rest)) = entries.split_at_checked(size * entry_len)
                && let Some(fewer) = left.checked_sub(count_within(skipped, entry_len, &self.values))
            {
                (entries, rank, left) = (rest, rank + size, fewer);
            }
        }
        let at_end = unrank(rank as u64, graph.odd_order(self.way.end), graph.tiles());
        let mut places = Places::default();
        for (place, end) in places.iter_mut().zip(&at_end[..graph.tiles()]) {
            *place = self.way.shuffle.iter().position(|moved| moved == end).expect("a shuffle loses no place")
                as u8;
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
