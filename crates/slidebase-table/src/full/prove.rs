//! The proof that a full table is right. It uses neither the generator's kernel nor the reader's ways.
//!
//! Give every arrangement a value: its entry on a hub, and elsewhere the least over the exits of its
//! tree of plain cells, of the steps to that exit plus the entry there (or the steps to the goal). Then
//! these facts make every value the true distance:
//!
//! 1. only the goal has the value 0;
//! 2. across every move the value changes by one, or is "unreachable" on both sides;
//! 3. every other value has a neighbour that is one less, and on a hub its direction names one.
//!
//! Within a tree they hold by construction, so what is checked is each move that touches a hub.
//! Tiles are moved cell by cell on the board, not through the index.

use multiversion::multiversion;

use super::layout::entry_value;
use super::table::Arrangement;
use super::{Layout, Table};
use crate::Error;
use crate::index::{Places, rank, rank_count, unrank};
use crate::parallel::for_each_job;

/// Stands for "unreachable"; far above any distance, and safe to add to.
const FAR: u32 = 1 << 24;
/// One job covers the orders of this many low tiles.
const JOB_TILES: usize = 8;

/// An entry, and what is wrong with it.
type Flaw = (Arrangement, &'static str);

/// A walk of the blank from a region's first cell.
struct Trail {
    /// Where the tile at each place ends up.
    shuffle: Places,
    cells: Vec<u8>,
}

impl Trail {
    fn new(cells: &[u8], cell_count: usize) -> Trail {
        let mut board: Vec<Option<usize>> = (0..cell_count - 1).map(Some).collect();
        board.insert(cells[0].into(), None);
        for step in cells.windows(2) {
            board.swap(step[0].into(), step[1].into());
        }
        let mut shuffle = Places::default();
        for (place, origin) in board.into_iter().flatten().enumerate() {
            shuffle[origin] = place as u8;
        }
        Trail { shuffle, cells: cells.to_vec() }
    }

    fn end(&self) -> u8 {
        self.cells[self.cells.len() - 1]
    }

    /// The steps between the ends of two trails in one tree.
    fn steps_to(&self, other: &Trail) -> u32 {
        let shared = self.cells.iter().zip(&other.cells).take_while(|(a, b)| a == b).count();
        (self.cells.len() + other.cells.len() - 2 * shared) as u32
    }
}

/// A move out of a region, onto a hub.
struct Exit {
    trail: Trail,
    /// The region's cell that it leaves from, as a position in `Region::cells`.
    from: usize,
    /// The direction that leads back.
    back: u32,
    start: usize,
    /// The steps from each cell of the region to this hub.
    steps: [u32; 16],
}

/// A tree of plain cells, or one hub.
struct Region {
    cells: Vec<Trail>,
    exits: Vec<Exit>,
    is_hub: bool,
}

fn regions(layout: &Layout) -> Vec<Region> {
    let (graph, mut regions) = (&layout.graph, Vec::<Region>::new());
    let cell_count = graph.order.len();
    // The goal's cell comes first, so that the goal is the first cell of its region.
    for first in [graph.home].into_iter().chain(0..cell_count as u8) {
        if regions.iter().flat_map(|region| &region.cells).any(|trail| trail.end() == first) {
            continue;
        }
        let is_hub = layout.is_hub(first);
        let (mut cells, mut ends) = (vec![Trail::new(&[first], cell_count)], Vec::new());
        let mut from = 0;
        while from < cells.len() {
            for &next in &graph.neighbours[usize::from(cells[from].end())] {
                let trail = Trail::new(&[&cells[from].cells[..], &[next]].concat(), cell_count);
                if layout.is_hub(next) {
                    ends.push((trail, from));
                } else if !is_hub && !cells[from].cells.contains(&next) {
                    cells.push(trail);
                }
            }
            from += 1;
        }
        let exit = |(trail, from): (Trail, usize)| {
            let mut around = graph.neighbours[usize::from(trail.end())].iter();
            let back =
                around.position(|&cell| cell == cells[from].end()).expect("moves are reversible") as u32;
            let steps =
                std::array::from_fn(|at| cells.get(at).map_or(0, |cell| cell.steps_to(&cells[from]) + 1));
            Exit { start: layout.start(trail.end()), trail, from, back, steps }
        };
        let exits = ends.into_iter().map(exit).collect();
        regions.push(Region { cells, exits, is_hub });
    }
    regions
}

impl Table {
    pub(crate) fn prove(&self, threads: usize, progress: &(dyn Fn(f64) + Sync)) -> Result<(), Error> {
        let body = self.mapped.verify(threads, &|_| ())?;
        let (regions, tiles) = (regions(&self.layout), self.layout.graph.tiles());
        let job_len = rank_count(tiles.min(JOB_TILES));
        let jobs_per_region = rank_count(tiles) / job_len;
        let jobs = jobs_per_region * regions.len() as u64;
        let stored = self.histogram.counts();
        // The last two counters take distances that the stored histogram lacks, and the unreachable.
        let new_counts = || vec![0; stored.len() + 2];
        let counts = for_each_job(threads, jobs, new_counts, |counts, job| {
            let region = &regions[(job / jobs_per_region) as usize];
            let first = job % jobs_per_region * job_len;
            check_region(&self.layout, body, region, first..first + job_len, counts).map_err(
                |(at, why)| self.mapped.inconsistent(format!("the entry for {} {why}", self.position(at))),
            )?;
            progress((job + 1) as f64 / jobs as f64);
            Ok::<(), Error>(())
        })?;
        for (distance, &stored) in stored.iter().chain([&0]).enumerate() {
            let counted: u64 = counts.iter().map(|counts| counts[distance]).sum();
            if counted != stored {
                let what = format!(
                    "its histogram has {stored} positions at distance {distance}, and its entries {counted}"
                );
                return Err(self.mapped.inconsistent(what));
            }
        }
        Ok(())
    }
}

/// Checks the arrangements of `ranks` with the blank on the region's first cell, and all that the blank
/// reaches from them within the region. Over all ranks, that is each of the region's arrangements once.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn check_region(
    layout: &Layout,
    body: &[u8],
    region: &Region,
    ranks: std::ops::Range<u64>,
    counts: &mut [u64],
) -> Result<(), Flaw> {
    let (graph, tiles) = (&layout.graph, layout.graph.tiles());
    let first = region.cells[0].end();
    let read = |hub: u8, start: usize, rank: u64| {
        let entry = &body[start + rank as usize * layout.entry_len..][..layout.entry_len];
        layout.decode(entry_value(entry), graph.odd_distance[usize::from(hub)]).unwrap_or((FAR, 0))
    };
    // With no hub the board is a tree, and only the goal's own copy of it is reachable.
    let ranks = if layout.hubs == 0 { ranks.start.max(rank_count(tiles) - 1)..ranks.end } else { ranks };
    let mut entries = vec![(0, 0); region.exits.len()];
    for number in ranks {
        let places = unrank(number, graph.odd_order(first), tiles);
        let is_goal = first == graph.home && number == rank_count(tiles) - 1;
        for (exit, entry) in region.exits.iter().zip(&mut entries) {
            let (rank, _) =
                rank(places[..tiles].iter().map(|&place| exit.trail.shuffle[usize::from(place & 15)]));
            *entry = read(exit.trail.end(), exit.start, rank);
        }
        let mut values = [FAR; 16];
        if region.is_hub {
            let (distance, direction) = read(first, layout.start(first), number);
            let at = Arrangement { blank: first, places };
            if (distance == 0) != is_goal {
                return Err((at, "breaks the rule that the goal, and only the goal, is 0"));
            }
            if !is_goal && direction as usize >= graph.neighbours[usize::from(first)].len() {
                return Err((at, "names a move that does not exist"));
            }
            values[0] = distance;
        } else if is_goal {
            for (value, trail) in values.iter_mut().zip(&region.cells) {
                *value = trail.cells.len() as u32 - 1;
            }
        } else {
            for (exit, &(distance, _)) in region.exits.iter().zip(&entries) {
                for (value, steps) in values.iter_mut().zip(exit.steps) {
                    *value = (*value).min(distance + steps);
                }
            }
        }
        for (exit, &(distance, direction)) in region.exits.iter().zip(&entries) {
            let inside = values[exit.from];
            let why = if distance.abs_diff(inside) != u32::from(distance < FAR) {
                "is not one move from its neighbour's"
            } else if direction == exit.back && inside > distance && distance > 0 {
                "names a move that is not best"
            } else {
                continue;
            };
            let places = places.map(|place| exit.trail.shuffle[usize::from(place)]);
            return Err((Arrangement { blank: exit.trail.end(), places }, why));
        }
        let beyond = counts.len() - 2;
        for &value in &values[..region.cells.len()] {
            counts[(value as usize).min(beyond) + usize::from(value == FAR)] += 1;
        }
    }
    Ok(())
}
