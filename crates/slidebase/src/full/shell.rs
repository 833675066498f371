//! The positions at one exact distance, found without visiting the others.
//!
//! A position at distance d reaches, by its best way, a hub entry that holds d minus the way's length.
//! So the *candidates* are the pairs of a way and such an entry, each walked backwards. Keeping a
//! candidate only if that way is its first best one leaves every position of the shell exactly once.

use std::ops::Range;

use rand::{Rng, RngExt};

use super::Table;
use super::layout::entry_value;
use super::table::Arrangement;
use super::walk::Way;
use crate::index::{Places, rank, unrank};
use crate::{Error, Position};

/// Entries are counted in stretches of this many, so that finding the nth is a search and a short scan.
const STRETCH: usize = 4096;

/// The entries of one hub that hold one distance.
#[derive(Debug)]
struct Tally {
    hub: u8,
    distance: u32,
    /// How many lie before each stretch; the last is their number.
    before: Vec<u64>,
}

#[derive(Debug)]
pub(crate) struct Shell<'a> {
    table: &'a Table,
    distance: u32,
    tallies: Vec<Tally>,
    /// The blank's cell, the number of its way, and that way's tally.
    ways: Vec<(u8, usize, usize)>,
    /// The positions whose solution passes no hub.
    direct: Vec<Arrangement>,
}

impl<'a> Shell<'a> {
    /// Reads the whole table once.
    pub(crate) fn new(table: &'a Table, distance: u32) -> Result<Shell<'a>, Error> {
        let mut shell = Shell { table, distance, tallies: vec![], ways: vec![], direct: vec![] };
        for (blank, fork) in (0..).zip(&table.routes.from_cell) {
            if table.layout.graph.odd_distance[usize::from(blank)] != (distance % 2 == 1) {
                continue;
            }
            let finish = fork.finish.iter().filter(|(way, _)| way.length == distance);
            shell.direct.extend(finish.map(|&(_, places)| Arrangement { blank, places }));
            for (number, way) in fork.ways.iter().enumerate().filter(|(_, way)| way.length <= distance) {
                let (hub, distance) = (way.end, distance - way.length);
                let known =
                    shell.tallies.iter().position(|tally| (tally.hub, tally.distance) == (hub, distance));
                shell.ways.push((blank, number, known.unwrap_or(shell.tallies.len())));
                shell.tallies.extend(known.is_none().then(|| Tally { hub, distance, before: vec![0] }));
            }
        }
        table.mapped.expect_bulk_reads();
        let stretches = (table.layout.hub_len() as usize).div_ceil(STRETCH * table.layout.entry_len);
        for stretch in 0..stretches {
            for tally in &mut shell.tallies {
                let count =
                    count_within(tally.stretch(table, stretch)?, table.layout.entry_len, tally.values(table));
                tally.before.push(tally.before[stretch] + count);
            }
        }
        Ok(shell)
    }

    fn candidates(&self) -> u64 {
        self.direct.len() as u64
            + self.ways.iter().map(|&(.., tally)| self.tallies[tally].count()).sum::<u64>()
    }

    /// Every position of the shell, in a fixed order.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Result<Position, Error>> {
        (0..self.candidates()).filter_map(|number| self.candidate(number).transpose())
    }

    /// One position of the shell, each as likely as any other.
    pub(crate) fn draw(&self, random: &mut impl Rng) -> Result<Position, Error> {
        // Even the last shell keeps far more than one candidate in this many.
        const PATIENCE: usize = 1 << 20;
        let candidates = self.candidates();
        for _ in 0..PATIENCE * usize::from(candidates > 0) {
            if let Some(position) = self.candidate(random.random_range(0..candidates))? {
                return Ok(position);
            }
        }
        Err(self.table.mapped.inconsistent("its entries disagree with its histogram"))
    }

    fn candidate(&self, mut number: u64) -> Result<Option<Position>, Error> {
        for &(blank, way, tally) in &self.ways {
            let tally = &self.tallies[tally];
            if number < tally.count() {
                return self.walk_back(blank, way, tally.nth(self.table, number)?);
            }
            number -= tally.count();
        }
        Ok(Some(self.table.position(self.direct[number as usize])))
    }

    fn walk_back(&self, blank: u8, number: usize, end_rank: u64) -> Result<Option<Position>, Error> {
        let (table, graph) = (self.table, &self.table.layout.graph);
        let fork = &table.routes.from_cell[usize::from(blank)];
        let way = &fork.ways[number];
        let at_end = unrank(end_rank, graph.odd_order(way.end), graph.tiles());
        let mut places = Places::default();
        for (place, end) in places.iter_mut().zip(&at_end[..graph.tiles()]) {
            *place =
                way.shuffle.iter().position(|moved| moved == end).expect("a shuffle loses no place") as u8;
        }
        if fork.finish.as_ref().is_some_and(|(_, solved)| *solved == places) {
            return Ok(None);
        }
        for (other, way) in fork.ways.iter().enumerate() {
            // An earlier way wins a tie.
            if self.through(way, &places)? < self.distance + u32::from(other < number) {
                return Ok(None);
            }
        }
        Ok(Some(table.position(Arrangement { blank, places })))
    }

    /// The length of the best solution that begins with `way`.
    fn through(&self, way: &Way, places: &Places) -> Result<u32, Error> {
        let (layout, mapped) = (&self.table.layout, &self.table.mapped);
        let (rank, _) = rank(way.apply(places, layout.graph.tiles()).into_iter().take(layout.graph.tiles()));
        let offset = layout.start(way.end) + rank as usize * layout.entry_len;
        let entry =
            mapped.body().bytes(offset..offset + layout.entry_len).map_err(|bad| mapped.damaged(bad))?;
        let entry = layout.decode(entry_value(entry), layout.graph.odd_distance[usize::from(way.end)]);
        Ok(entry.map_or(u32::MAX, |(distance, _)| distance + way.length))
    }
}

impl Tally {
    fn count(&self) -> u64 {
        self.before[self.before.len() - 1]
    }

    /// The entries that hold the distance, whatever their direction.
    fn values(&self, table: &Table) -> Range<u32> {
        let unreachable = (1 << (8 * table.layout.entry_len)) - 1;
        let first = |half: u32| (half * table.layout.radix).min(unreachable);
        first(self.distance / 2)..first(self.distance / 2 + 1)
    }

    fn stretch<'a>(&self, table: &'a Table, stretch: usize) -> Result<&'a [u8], Error> {
        let (start, length) = (table.layout.start(self.hub), STRETCH * table.layout.entry_len);
        let end = ((stretch + 1) * length).min(table.layout.hub_len() as usize);
        table
            .mapped
            .body()
            .bytes(start + stretch * length..start + end)
            .map_err(|bad| table.mapped.damaged(bad))
    }

    /// The rank of the nth entry that holds the distance.
    fn nth(&self, table: &Table, n: u64) -> Result<u64, Error> {
        let stretch = self.before.partition_point(|&before| before <= n) - 1;
        let values = self.values(table);
        let entries = self.stretch(table, stretch)?.chunks_exact(table.layout.entry_len).enumerate();
        let found = entries
            .filter(|(_, entry)| values.contains(&entry_value(entry)))
            .nth((n - self.before[stretch]) as usize);
        let (within, _) =
            found.ok_or_else(|| table.mapped.inconsistent("it changed while it was being read"))?;
        Ok((stretch * STRETCH + within) as u64)
    }
}

fn count_within(entries: &[u8], entry_len: usize, values: Range<u32>) -> u64 {
    if entry_len == 2 {
        return entries.chunks_exact(2).filter(|entry| values.contains(&entry_value(entry))).count() as u64;
    }
    // Sums that fit a byte let the compiler compare and add a whole vector at a time.
    let (first, count) = (values.start as u8, values.len() as u8);
    let in_run = |run: &[u8]| {
        run.iter().map(|entry| u8::from(entry.wrapping_sub(first) < count)).fold(0, u8::wrapping_add)
    };
    entries.chunks(128).map(|run| u64::from(in_run(run))).sum()
}
