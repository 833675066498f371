//! The proof that pattern databases are right.
//!
//! One bit an entry cannot be checked against its neighbours alone, so this repeats the search in the
//! plainest way, a byte an entry and one entry at a time, and compares. It shares neither a kernel nor a
//! numbering of shapes with the generator.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::plain::Graph;
use super::table::{open_fitting, open_set};
use crate::parallel::for_each_job;
use crate::store::Mapped;
use crate::{Error, Size, TableFile};

/// A mark is 0 until its entry is seen, 1 or 2 while that waits, and both bits once it is expanded.
const EXPANDED: u8 = 3;
/// A thread takes this many shapes at a time.
const SHAPES_PER_JOB: usize = 256;

/// The mark of what waits to be expanded at `distance`.
fn waiting(distance: usize) -> u8 {
    1 + (distance % 2) as u8
}

pub(crate) fn prove(file: &TableFile, threads: usize, progress: &(dyn Fn(f64) + Sync)) -> Result<(), Error> {
    // A head alone can name patterns whose graphs take gigabytes, so the reader must accept the file first.
    open_fitting(file)?;
    let (mapped, set) = open_set(file)?;
    let body = mapped.verify(threads, &|_| ())?;
    let misfit = || mapped.inconsistent("its length does not fit its patterns");
    let mut first_byte = 0;
    for (spec, histogram) in set.stored() {
        let graph = Graph::new(file.goal(), file.metric(), *spec);
        let table = body[first_byte..].get(..graph.bytes()).ok_or_else(misfit)?;
        let report =
            |share: f64| progress((first_byte as f64 + share * table.len() as f64) / body.len() as f64);
        Proof::new(&mapped, &graph, table)?.run(histogram, threads, &report)?;
        first_byte += table.len();
    }
    if first_byte == body.len() { Ok(()) } else { Err(misfit()) }
}

/// The search of one pattern.
struct Proof<'a> {
    mapped: &'a Mapped,
    graph: &'a Graph,
    table: &'a [u8],
    /// One for each shape and order.
    marks: Vec<AtomicU8>,
    /// For each shape, the mark of its entries that wait, if any may.
    pending: Vec<AtomicU8>,
}

impl<'a> Proof<'a> {
    fn new(mapped: &'a Mapped, graph: &'a Graph, table: &'a [u8]) -> Result<Proof<'a>, Error> {
        let entries = graph.shapes().saturating_mul(2 * graph.ranks);
        let mut marks = Vec::new();
        marks.try_reserve_exact(entries).map_err(|_| {
            Error::Resources(format!(
                "the proof needs {} of memory, and the system refused it",
                Size(entries as f64)
            ))
        })?;
        marks.resize_with(entries, AtomicU8::default);
        let pending = (0..graph.shapes()).map(|_| AtomicU8::default()).collect();
        Ok(Proof { mapped, graph, table, marks, pending })
    }

    fn marks_of(&self, shape: usize) -> &[AtomicU8] {
        let orders = 2 * self.graph.ranks;
        &self.marks[shape * orders..][..orders]
    }

    fn run(&self, histogram: &[u64], threads: usize, progress: &dyn Fn(f64)) -> Result<(), Error> {
        let graph = self.graph;
        // The sorted order is even, and has the highest rank.
        self.marks_of(graph.goal_shape)[graph.ranks - 1].store(waiting(0), Relaxed);
        self.pending[graph.goal_shape].store(waiting(0), Relaxed);

        let mut seen = 0;
        let mut set_bits = 0;
        for (distance, &stored) in histogram.iter().chain([&0]).enumerate() {
            let job = |(count, orders): &mut (u64, Vec<u32>), job: u64| {
                for shape in (job as usize * SHAPES_PER_JOB..graph.shapes()).take(SHAPES_PER_JOB) {
                    *count += self.expand(shape, distance, orders)?;
                }
                Ok::<(), Error>(())
            };
            let jobs = graph.shapes().div_ceil(SHAPES_PER_JOB) as u64;
            let counts = for_each_job(threads, jobs, Default::default, job)?;
            if counts.iter().map(|(count, _)| count).sum::<u64>() != stored {
                return Err(self
                    .mapped
                    .inconsistent(format!("a pattern's histogram is wrong at distance {distance}")));
            }
            seen += stored;
            set_bits += stored * (distance / 2 % 2) as u64;
            progress(seen as f64 / self.marks.len() as f64);
        }
        if self.table.iter().map(|byte| u64::from(byte.count_ones())).sum::<u64>() != set_bits {
            return Err(self
                .mapped
                .inconsistent("a pattern has a bit set where there is no way to the goal"));
        }
        Ok(())
    }

    /// Checks a shape's entries at `distance`, marks their neighbours, and returns how many there are.
    /// They all have one colour, so no shape is both expanded and marked in one level.
    fn expand(&self, shape: usize, distance: usize, orders: &mut Vec<u32>) -> Result<u64, Error> {
        if self.pending[shape].load(Relaxed) != waiting(distance) {
            return Ok(0);
        }
        self.pending[shape].store(0, Relaxed);
        let marks = self.marks_of(shape);
        orders.resize(marks.len() + 1, 0);
        let mut found = 0;
        for (order, mark) in (0..).zip(marks) {
            orders[found] = order;
            found += usize::from(mark.load(Relaxed) == waiting(distance));
        }
        let orders = &orders[..found];
        for &order in orders {
            marks[order as usize].store(EXPANDED, Relaxed);
            let bit = self.graph.entry(shape, order as usize);
            if usize::from(self.table[(bit / 8) as usize] >> (bit % 8) & 1) != distance / 2 % 2 {
                return Err(self.mapped.inconsistent(format!("bit {bit} of a pattern is wrong")));
            }
        }
        for edge in self.graph.edges(shape).iter().filter(|_| found > 0) {
            let theirs = self.marks_of(edge.shape as usize);
            let reorder = &self.graph.reorders[edge.reorder as usize];
            for &order in orders {
                let mark = &theirs[reorder[order as usize] as usize];
                mark.store(mark.load(Relaxed) | waiting(distance + 1), Relaxed);
            }
            self.pending[edge.shape as usize].store(waiting(distance + 1), Relaxed);
        }
        Ok(found as u64)
    }
}
