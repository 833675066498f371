//! The proof that a full table is right. It uses neither the generator's kernel nor the reader's ways.
//!
//! Give every order at every node a value: its entry on a hub, and elsewhere the least, over the exits of
//! its tree of plain nodes, of the edges to that exit plus the entry there (or the edges to a goal). Then
//! these facts make every value the true distance:
//!
//! 1. the goals, and only they, have the value 0;
//! 2. across every edge the value changes by at most one, or is "unreachable" on both sides;
//! 3. every other value has a neighbour that is one less, and a direction in an entry names one.
//!
//! Within a tree they hold by construction, so what is checked is each edge that touches a hub.

mod region;

use std::ops::Range;

use multiversion::multiversion;

use super::layout::entry_value;
use super::{Arrangement, Layout, Table};
use crate::Error;
use crate::index::Places;
use crate::parallel::for_each_job;
use region::{Region, Trail, regions};

/// Stands for "unreachable"; far above any distance, and safe to add to.
const FAR: u32 = 1 << 24;
/// The ranks that one job covers.
const JOB_LEN: u64 = 1 << 15;

/// An entry, and what is wrong with it.
type Flaw = (Arrangement, &'static str);

impl Table {
    pub(crate) fn prove(&self, threads: usize, progress: &(dyn Fn(f64) + Sync)) -> Result<(), Error> {
        let body = self.mapped().verify(threads, &|_| ())?;
        let layout = &self.reader.layout;
        let regions = regions(layout);
        let ranks = layout.graph.board.index.rank_count();
        // With no hub the board is one tree, and only the goals' own copies of it can be reached.
        let mut copies: Vec<u64> = regions[0].solved.iter().map(|solved| solved.rank).collect();
        copies.sort_unstable();
        copies.dedup();
        let jobs_per_region = if layout.hubs == 0 { copies.len() as u64 } else { ranks.div_ceil(JOB_LEN) };
        let ranks_of = |job: u64| match layout.hubs {
            0 => copies[job as usize]..copies[job as usize] + 1,
            _ => job * JOB_LEN..ranks.min((job + 1) * JOB_LEN),
        };
        let jobs = jobs_per_region * regions.len() as u64;
        // The last two counters take distances that the stored histogram lacks, and the unreachable.
        let new_counts = || vec![0; self.histogram().counts().len() + 2];
        let counts = for_each_job(threads, jobs, new_counts, |counts, job| {
            let check = Check { layout, body, region: &regions[(job / jobs_per_region) as usize] };
            check_ranks(&check, ranks_of(job % jobs_per_region), counts).map_err(|(at, why)| {
                self.inconsistent(format!("the entry for {} {why}", self.reader.view.position(at)))
            })?;
            progress((job + 1) as f64 / jobs as f64);
            Ok::<(), Error>(())
        })?;
        self.check_histogram(&counts)
    }

    fn check_histogram(&self, counts_by_thread: &[Vec<u64>]) -> Result<(), Error> {
        let graph = &self.reader.layout.graph;
        // In slides the goals were counted with the other positions of their lines, at distance 1.
        let miscounted_goals = u64::from(graph.last_slide()) * graph.board.goals.len() as u64;
        for (distance, &stored) in self.histogram().counts().iter().chain([&0]).enumerate() {
            let sum: u64 = counts_by_thread.iter().map(|counts| counts[distance]).sum();
            let counted = match distance {
                0 => sum + miscounted_goals,
                1 => sum - miscounted_goals,
                _ => sum,
            };
            if counted != stored {
                return Err(self.inconsistent(format!(
                    "its histogram has {stored} positions at distance {distance}, and its entries {counted}"
                )));
            }
        }
        Ok(())
    }
}

/// Checks the orders of `ranks` at the region's first node, and all that the blank reaches from them within
/// the region. Over all ranks, that is each of the region's arrangements once.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn check_ranks(check: &Check, ranks: Range<u64>, counts: &mut [u64]) -> Result<(), Flaw> {
    let graph = &check.layout.graph;
    let region = check.region;
    let is_two_coloured = graph.is_two_coloured();
    let mut values = vec![FAR; region.nodes.len() + region.exits.len()];
    let mut directions = vec![0; region.exits.len()];
    for rank in ranks {
        let order = graph.board.unrank(graph.node(region.first()).anchor, rank);
        let (inside, outside) = values.split_at_mut(region.nodes.len());
        for (exit, (value, direction)) in region.exits.iter().zip(outside.iter_mut().zip(&mut directions)) {
            (*value, *direction) = check.entry_after(&order.places, &exit.trail);
        }
        match region.is_hub {
            true => inside[0] = check.hub_value(&order.places, rank, outside).map_err(|why| (order, why))?,
            false => check.tree_values(rank, outside, inside),
        }
        for (exit, (&value, &direction)) in region.exits.iter().zip(outside.iter().zip(&directions)) {
            let neighbour = inside[exit.from];
            let why = if value.abs_diff(neighbour) > 1 {
                "is not within one move of its neighbour's"
            } else if is_two_coloured && direction == exit.back && neighbour > value && value > 0 {
                "names a move that is not best"
            } else {
                continue;
            };
            let places = order.places.map(|place| exit.trail.shuffle.apply(place));
            return Err((Arrangement { blank: graph.node(exit.trail.end()).anchor, places }, why));
        }
        let beyond = counts.len() - 2;
        for &[one, other] in &region.counted {
            let value = values[one].min(values[other]);
            counts[((value + graph.last_slide()) as usize).min(beyond) + usize::from(value == FAR)] += 1;
        }
    }
    Ok(())
}

struct Check<'a> {
    layout: &'a Layout,
    body: &'a [u8],
    region: &'a Region,
}

impl Check<'_> {
    /// The value and the direction.
    #[inline(always)]
    fn entry(&self, hub: u8, rank: u64) -> (u32, u32) {
        let layout = self.layout;
        let bytes = &self.body[layout.start(hub) + rank as usize * layout.entry_len..][..layout.entry_len];
        let decoded = layout.decode(entry_value(bytes));
        decoded.map_or((FAR, 0), |(distance, direction)| (distance + layout.parity(hub), direction))
    }

    #[inline(always)]
    fn entry_after(&self, places: &Places, trail: &Trail) -> (u32, u32) {
        self.entry(trail.end(), self.layout.graph.board.index.rank_after(places, &trail.shuffle))
    }

    #[inline(always)]
    fn tree_values(&self, rank: u64, at_exits: &[u32], values: &mut [u32]) {
        values.fill(FAR);
        let exits = self.region.exits.iter().zip(at_exits).map(|(exit, &value)| (&exit.edges, value));
        let goals =
            self.region.solved.iter().filter(|solved| solved.rank == rank).map(|solved| (&solved.edges, 0));
        exits.chain(goals).for_each(|(edges, at_end)| {
            for (value, edges) in values.iter_mut().zip(edges) {
                *value = (*value).min(at_end + edges);
            }
        });
    }

    /// A hub's entry, once it has passed rules 1 and 3. A direction is checked from the node that it names.
    #[inline(always)]
    fn hub_value(&self, places: &Places, rank: u64, at_exits: &[u32]) -> Result<u32, &'static str> {
        let graph = &self.layout.graph;
        let region = self.region;
        let (value, direction) = self.entry(region.first(), rank);
        let has_goal_at =
            |edges: u32| region.solved.iter().any(|goal| goal.rank == rank && goal.edges[0] == edges);
        if (value == 0) != has_goal_at(0) {
            return Err("breaks the rule that the goal, and only the goal, is 0");
        }
        if value == 0 || value == FAR {
            return Ok(value);
        }
        if graph.is_two_coloured() {
            let exists = (direction as usize) < graph.node(region.first()).edges.len();
            return if exists { Ok(value) } else { Err("names a move that does not exist") };
        }
        let descends = has_goal_at(value)
            || at_exits.contains(&(value - 1))
            || region
                .crossings
                .iter()
                .any(|trail| self.entry_after(places, trail).0 + trail.edges() == value);
        if descends { Ok(value) } else { Err("has no neighbour that is nearer the goal") }
    }
}
