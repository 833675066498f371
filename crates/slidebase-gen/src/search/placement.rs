//! How deep to cut a space, whether its shards go to disk, and what that takes.

use super::shards::{Fate, Read, Shards};
use crate::engine::{Pool, Space};

/// The visits, for each thread, whose foreign sets a process in a cluster fetches at once.
pub(super) const ROUND_VISITS: usize = 64;
/// What the tables of shards and items take, for each stripe and for each bucket in memory.
const STRIPE_BYTES: f64 = 60.0;
const BUCKET_BYTES: f64 = 150.0;
/// The pools' last slabs, and the programs.
const FIXED_BYTES: f64 = 7e6;
/// The recorded buckets, for each thread, that are brought from elsewhere at once to write a table from.
pub(super) const WINDOW_BUCKETS: usize = 5;
/// Deeper cuts give files too small to be worth a disk's while.
const MAX_DISK_DEPTH: usize = 3;

/// What a search must keep within. It is the same in every process.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) memory: f64,
    pub(crate) threads: usize,
    pub(crate) processes: usize,
    pub(crate) may_spill: bool,
    /// The distance planes that are expected.
    pub(crate) distance_planes: usize,
}

pub(crate) struct Placement<'a> {
    pub(super) shards: Shards<'a>,
    pub(crate) is_on_disk: bool,
    pub(super) limits: Limits,
    /// The bytes of memory that the neediest process takes.
    pub(crate) memory: f64,
    /// The bytes that its shards come to at their largest, in memory or on disk.
    pub(crate) stored: f64,
    pub(crate) largest_file: f64,
    /// The bytes that it reads and writes on disk, and gets from other processes, in a level whose segments are
    /// all bits.
    pub(crate) level_traffic: f64,
    pub(crate) level_received: f64,
}

impl<'a> Placement<'a> {
    /// The fastest placement within the limits; or, if there is none, one that needs little memory.
    pub(crate) fn choose(space: &'a Space, limits: Limits) -> Placement<'a> {
        let deepest = space.top_tiles();
        // In memory small shards are best, since they fit the cache; on disk large ones, which have less
        // border. Planning the smallest takes a while, so first see whether there is any hope.
        let coarse = Placement::new(space, limits, deepest.min(2), false);
        let has_hope = coarse.stored <= 1.5 * limits.memory;
        let in_memory = (0..=deepest).rev().filter(|_| has_hope).map(|depth| (depth, false));
        let on_disk =
            (1..=deepest.min(MAX_DISK_DEPTH)).filter(|_| limits.may_spill).map(|depth| (depth, true));
        let mut least = coarse;
        for (depth, is_on_disk) in in_memory.chain(on_disk) {
            let placement = Placement::new(space, limits, depth, is_on_disk);
            if placement.memory <= limits.memory {
                return placement;
            }
            if placement.memory < least.memory {
                least = placement;
            }
        }
        least
    }

    pub(crate) fn new(space: &'a Space, limits: Limits, depth: usize, is_on_disk: bool) -> Placement<'a> {
        let shards = Shards::new(space, depth, limits.processes);
        let mut placement = Placement {
            shards,
            is_on_disk,
            limits,
            memory: 0.0,
            stored: 0.0,
            largest_file: 0.0,
            level_traffic: 0.0,
            level_received: 0.0,
        };
        let loads = placement.loads();
        let stripe_bytes =
            f64::from(placement.shards.stripe_buckets) * Pool::bytes_per_buffer(space.bucket_words());
        let most = |stripes: &dyn Fn(&Load) -> usize| {
            loads.iter().map(stripes).max().unwrap_or(0) as f64 * stripe_bytes
        };
        let stored = |load: &Load| load.lasting + load.peak_border;
        let held = match is_on_disk {
            // One shard is read while one is computed and one written; and other processes are served.
            true => {
                most(&|load| 2 * load.most_read + load.most_made + load.most_written + load.most_received)
            }
            false => {
                let at_once = placement.visits_at_once();
                most(&|load| stored(load) + at_once * load.most_made_first + load.most_received)
            }
        };
        let is_recorded = (0..2).any(|colour| !space.recorded_buckets(colour).is_empty());
        let window_buckets =
            if is_recorded && !placement.is_at_hand() { WINDOW_BUCKETS * limits.threads } else { 0 };
        let layers = 1 + space.record.direction_bits + limits.distance_planes;
        let window = (window_buckets * layers) as f64 * Pool::bytes_per_buffer(space.bucket_words());
        let held = if is_on_disk { held.max(window) } else { held + window };
        placement.largest_file = most(&|load| load.most_written);
        placement.memory = held * (1.0 + BUCKET_BYTES / Pool::bytes_per_buffer(space.bucket_words()))
            + STRIPE_BYTES * placement.shards.owners.len() as f64
            + FIXED_BYTES;
        placement.stored = most(&|load| stored(load) + usize::from(is_on_disk) * load.most_written);
        // Two sweeps make two levels.
        placement.level_traffic = if is_on_disk { most(&|load| load.traffic) / 2.0 } else { 0.0 };
        placement.level_received = most(&|load| load.received) / 2.0;
        placement
    }

    /// Whether every shard is in this process's memory.
    pub(super) fn is_at_hand(&self) -> bool {
        !self.is_on_disk && self.limits.processes == 1
    }

    /// Whether each thread takes whole shards, which it does if they are the smallest and there are enough.
    pub(super) fn has_thread_a_shard(&self) -> bool {
        let sweep_visits = self.shards.all.len() / 2 / self.limits.processes;
        !self.is_on_disk
            && self.shards.depth == self.shards.space.top_tiles()
            && sweep_visits >= 2 * self.limits.threads
    }

    fn visits_at_once(&self) -> usize {
        if self.has_thread_a_shard() { self.limits.threads } else { 1 }
    }

    /// The visits of one round, between two exchanges with the other processes.
    pub(super) fn round_visits(&self) -> usize {
        match (self.is_on_disk, self.limits.processes) {
            (true, _) => 1,
            (false, 1) => usize::MAX,
            (false, _) if self.shards.depth < self.shards.space.top_tiles() => 1,
            (false, _) => ROUND_VISITS * self.limits.threads,
        }
    }

    fn loads(&self) -> Vec<Load> {
        let shards = &self.shards;
        let record = shards.space.record;
        let visit_planes = record.direction_bits + record.distance_bits.min(1);
        let mut loads = vec![Load::default(); self.limits.processes];
        // Each shard's turn among its process's visits of a sweep; and the turn of each stripe's last reader.
        let mut turns = Vec::with_capacity(shards.all.len());
        let mut last_reads = vec![0; shards.owners.len()];
        let mut round_received = vec![[0; 2]; loads.len()];
        for (number, shard) in shards.all.iter().enumerate() {
            let load = &mut loads[shard.process];
            let turn = load.visits[shard.phase];
            load.visits[shard.phase] += 1;
            turns.push(turn);

            let own = || shard.stripes.iter().flatten();
            let recorded = own().filter(|&&stripe| shards.is_recorded(stripe)).count();
            let kept = own().filter(|&&stripe| shards.fates[stripe as usize].is_kept).count();
            let written = own().filter(|&&stripe| shards.fates[stripe as usize].readers > 0).count();
            let reads = shards.reads(number);
            let mut received = 0;
            for &Read { stripe, .. } in &reads {
                let is_remote = shards.all[shards.owners[stripe as usize] as usize].process != shard.process;
                received += usize::from(is_remote);
                // A file that another process reads stays until the sweep ends.
                let turn = if is_remote && self.is_on_disk { usize::MAX } else { turn };
                last_reads[stripe as usize] = last_reads[stripe as usize].max(turn);
            }
            let in_round = &mut round_received[shard.process][shard.phase];
            *in_round = received + if turn % self.round_visits() == 0 { 0 } else { *in_round };

            let unrecorded_first =
                shard.stripes[1 - shard.phase].iter().filter(|&&stripe| !shards.is_recorded(stripe));
            load.lasting += kept + recorded * (record.direction_bits + self.limits.distance_planes);
            load.most_read = load.most_read.max(reads.len() + recorded * visit_planes);
            load.most_made_first = load.most_made_first.max(unrecorded_first.count());
            load.most_made = load.most_made.max(shard.stripes[0].len().max(shard.stripes[1].len()));
            load.most_written = load.most_written.max(written + recorded * visit_planes);
            load.most_received = load.most_received.max(*in_round);
            load.traffic += reads.len() + written + 2 * recorded * visit_planes;
            load.received += received;
        }
        for phase in 0..2 {
            self.find_peak_borders(phase, &turns, &last_reads, &mut loads);
        }
        loads
    }

    /// During a sweep of `phase`, its borders appear turn by turn, and older ones go as they are last read.
    fn find_peak_borders(&self, phase: usize, turns: &[usize], last_reads: &[usize], loads: &mut [Load]) {
        let mut changes: Vec<Vec<isize>> = loads.iter().map(|load| vec![0; load.visits[phase] + 1]).collect();
        for (shard, &turn) in self.shards.all.iter().zip(turns) {
            let changes = &mut changes[shard.process];
            let own = shard.stripes.iter().flatten().map(|&stripe| stripe as usize);
            let border = own.filter(|&stripe| {
                self.shards.fates[stripe].readers > 0 && !self.shards.fates[stripe].is_kept
            });
            // On disk a shard's border is one file.
            let file_read = shard.stripes.iter().flatten().filter(|_| self.is_on_disk);
            let file_read = file_read.map(|&stripe| last_reads[stripe as usize]).max();
            for stripe in border {
                let Fate { life, .. } = self.shards.fates[stripe];
                let is_made = shard.phase == phase;
                // With a life of 3, the sets of the sweep before last are there when its own sweep begins; and
                // those of 1 and 3 sweeps ago when the other begins, which reads the older for the last time.
                changes[0] += isize::from(life + u8::from(!is_made)) / 2;
                if is_made {
                    changes[turn] += 1;
                }
                // Files of a longer life are removed only after the sweep.
                if is_made == (life % 2 == 0) && (life == 1 || !self.is_on_disk) {
                    let gone =
                        file_read.unwrap_or(last_reads[stripe]).saturating_add(1).min(changes.len() - 1);
                    changes[gone] -= 1;
                }
            }
        }
        for (load, changes) in loads.iter_mut().zip(changes) {
            let mut live = 0;
            for change in changes {
                live += change;
                load.peak_border = load.peak_border.max(live as usize);
            }
        }
    }
}

/// What one process has to do with, in stripes. A plane counts as a stripe.
#[derive(Clone, Default)]
struct Load {
    /// For each phase.
    visits: [usize; 2],
    /// Kept sets and planes, which are there all the time.
    lasting: usize,
    peak_border: usize,
    /// The most in any one visit.
    most_read: usize,
    most_made: usize,
    most_made_first: usize,
    most_written: usize,
    /// The most in any one round.
    most_received: usize,
    /// Sums over two sweeps.
    traffic: usize,
    received: usize,
}
