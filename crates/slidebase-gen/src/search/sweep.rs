//! One sweep in one process: its visits, in *rounds* that each begin by fetching what other processes have.

use std::sync::mpsc;
use std::thread;

use rayon::prelude::*;
use slidebase::Error;

use super::peers::Peers;
use super::placement::Placement;
use super::store::Store;
use super::visit::{Item, Items, Outcome, Visit};
use crate::engine::{Engine, Tally};

pub(super) struct Sweep<'a> {
    pub(super) engine: &'a Engine<'a>,
    pub(super) placement: &'a Placement<'a>,
    pub(super) peers: &'a Peers,
    pub(super) store: &'a dyn Store,
    pub(super) visits: &'a [Visit<'a>],
}

pub(super) fn sum(a: [Tally; 2], b: [Tally; 2]) -> [Tally; 2] {
    let mut sum = a;
    sum.iter_mut().zip(b).for_each(|(sum, tally)| *sum += tally);
    sum
}

impl<'a> Sweep<'a> {
    /// Returns this process's tallies of the sweep's two levels.
    pub(super) fn run(&self) -> Result<[Tally; 2], Error> {
        let mut rounds: Vec<&[Visit]> = self.visits.chunks(self.placement.round_visits()).collect();
        // A process that has finished must go on serving the others.
        let counts = self.peers.gather(&[rounds.len() as u64]).concat();
        rounds.resize(counts.into_iter().max().unwrap_or(0) as usize, &[]);
        if self.placement.is_on_disk { self.overlapped(&rounds) } else { self.in_turn(&rounds) }
    }

    fn in_turn(&self, rounds: &[&[Visit]]) -> Result<[Tally; 2], Error> {
        let mut tallies = Default::default();
        let has_thread_a_shard = self.placement.has_thread_a_shard();
        for round in rounds {
            let fetched = self.fetch(round)?;
            let make = |visit: &Visit| {
                let outcome = visit.run(self.engine, self.inputs(visit, &fetched)?, !has_thread_a_shard)?;
                let tallies = outcome.tallies;
                self.store.write(visit, outcome).map(|()| tallies)
            };
            // Taken in order, so that each border is soon read for the last time.
            let made: Result<Vec<_>, Error> = match has_thread_a_shard {
                true => round.iter().par_bridge().map(make).collect(),
                false => round.iter().map(make).collect(),
            };
            tallies = made?.into_iter().fold(tallies, sum);
        }
        Ok(tallies)
    }

    /// Reads the next shard and writes the last while this one is computed.
    fn overlapped(&self, rounds: &[&[Visit<'a>]]) -> Result<[Tally; 2], Error> {
        let no_thread = |cause| Error::Resources(format!("cannot start a thread for the disk: {cause}"));
        thread::scope(|scope| {
            let (to_compute, read) = mpsc::sync_channel::<(Visit, Items)>(0);
            let (to_write, computed) = mpsc::sync_channel::<(Visit, Outcome)>(0);
            // A stage that fails hangs up, and so ends the others.
            let read_all = move || {
                for round in rounds {
                    let fetched = self.fetch(round)?;
                    if let Some(visit) = round.first() {
                        let inputs = self.inputs(visit, &fetched)?;
                        drop(fetched);
                        if to_compute.send((*visit, inputs)).is_err() {
                            break;
                        }
                    }
                }
                Ok(())
            };
            let write_all =
                move || computed.iter().try_for_each(|(visit, outcome)| self.store.write(&visit, outcome));
            let reader = thread::Builder::new().spawn_scoped(scope, read_all).map_err(no_thread)?;
            let writer = thread::Builder::new().spawn_scoped(scope, write_all).map_err(no_thread)?;
            let mut tallies = Default::default();
            for (visit, inputs) in read {
                let outcome = visit.run(self.engine, inputs, true)?;
                tallies = sum(tallies, outcome.tallies);
                if to_write.send((visit, outcome)).is_err() {
                    break;
                }
            }
            drop(to_write);
            let [written, read] =
                [writer, reader].map(|stage| stage.join().expect("the disk's threads do not panic"));
            written.and(read).map(|()| tallies)
        })
    }

    fn is_own(&self, item: &Item) -> bool {
        let shards = &self.placement.shards;
        shards.all[shards.owner(item.bucket)].process == self.peers.own()
    }

    fn fetch(&self, round: &[Visit]) -> Result<Items, Error> {
        if self.peers.count() == 1 {
            return Ok(Items::default());
        }
        let wanted: Vec<Item> =
            round.iter().flat_map(Visit::wants).filter(|item| !self.is_own(item)).collect();
        self.peers.fetch(&wanted, &self.placement.shards, self.store, &self.engine.pool)
    }

    fn inputs(&self, visit: &Visit, fetched: &Items) -> Result<Items, Error> {
        let (own, foreign): (Vec<Item>, Vec<Item>) =
            visit.wants().into_iter().partition(|item| self.is_own(item));
        let mut inputs = self.store.read(&own)?;
        inputs.extend(foreign.iter().filter_map(|item| Some((*item, fetched.get(item)?.clone()))));
        Ok(inputs)
    }
}
