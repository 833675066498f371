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

mod batch;
mod groups;
mod region;

use super::Table;
use crate::Error;
use crate::parallel::for_each_job;
use batch::{Checker, check_ranks};
use region::regions;

/// The batches in one job.
const JOB_BATCHES: u64 = 256;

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
        let new_checker = || Checker::new(layout, body, self.histogram().counts().len());
        let job_len = JOB_BATCHES * new_checker().batch_len();
        let jobs_per_region = if layout.hubs == 0 { copies.len() as u64 } else { ranks.div_ceil(job_len) };
        let ranks_of = |job: u64| match layout.hubs {
            0 => copies[job as usize]..copies[job as usize] + 1,
            _ => job * job_len..ranks.min((job + 1) * job_len),
        };
        let jobs = jobs_per_region * regions.len() as u64;
        let checkers = for_each_job(threads, jobs, new_checker, |checker, job| {
            let region = &regions[(job / jobs_per_region) as usize];
            check_ranks(checker, region, ranks_of(job % jobs_per_region)).map_err(|(at, why)| {
                self.inconsistent(format!("the entry for {} {why}", self.reader.view.position(at)))
            })?;
            progress((job + 1) as f64 / jobs as f64);
            Ok::<(), Error>(())
        })?;
        self.check_histogram(&checkers)
    }

    fn check_histogram(&self, checkers: &[Checker]) -> Result<(), Error> {
        let graph = &self.reader.layout.graph;
        // In slides the goals were counted with the other positions of their lines, at distance 1.
        let miscounted_goals = u64::from(graph.last_slide()) * graph.board.goals.len() as u64;
        for (distance, &stored) in self.histogram().counts().iter().chain([&0]).enumerate() {
            let sum: u64 = checkers.iter().map(|checker| checker.counts[distance]).sum();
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
