//! Shards in files, which are a checkpoint at every moment.
//!
//! A visit writes new files, named for its shard, its sweep and their [`Part`]. The kept part is renamed into
//! place last, which is what makes the visit count, and only then are the files that it read removed. The
//! other phase's files do not change during a sweep, so a visit that was cut short can simply be made again.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use bytemuck::cast_slice;
use rustc_hash::FxHashMap;
use slidebase::Error;
use slidebase::io_error;

use super::scratch::{Scratch, parse_shard_file, shard_file};
use super::sealed::{self, Sealed, damaged};
use super::shards::Shards;
use super::store::{Memory, Store};
use super::visit::{Item, Items, Outcome, Visit};
use crate::engine::{Buffer, Pool, Tally};
use crate::folder::sync_folder;
use crate::sync::lock;

/// The items of a shard that are written together, and that die together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// Sets that other shards read, for the last time `life` sweeps later.
    Border { life: usize },
    /// One distance plane of one colour. It lasts until a level flips it again.
    Distance { colour: usize, bit: usize },
    /// What the shard's next visit reads.
    Kept,
}

impl Part {
    fn name(self) -> String {
        match self {
            Part::Border { life } => format!("border{life}"),
            Part::Distance { colour, bit } => format!("plane{bit}of{colour}"),
            Part::Kept => "kept".to_owned(),
        }
    }
}

pub(super) struct Disk<'a> {
    shards: &'a Shards<'a>,
    pub(super) scratch: &'a Scratch,
    process: usize,
    pool: Pool,
    states: Mutex<Vec<State>>,
    /// The bytes read and written so far.
    pub(super) traffic: AtomicU64,
}

#[derive(Clone, Copy, Default)]
struct State {
    last_sweep: Option<usize>,
    /// The neighbours that have read the border since then, and written their own files.
    finished_readers: usize,
}

impl<'a> Disk<'a> {
    pub(super) fn new(shards: &'a Shards<'a>, scratch: &'a Scratch, process: usize, pool: Pool) -> Disk<'a> {
        let states = Mutex::new(vec![State::default(); shards.all.len()]);
        Disk { shards, scratch, process, pool, states, traffic: AtomicU64::new(0) }
    }

    /// Takes the files to be those that the sweeps before `sweep` left.
    pub(super) fn stand_before(&self, sweep: usize) {
        for (state, shard) in lock(&self.states).iter_mut().zip(&self.shards.all) {
            *state =
                State { last_sweep: (0..sweep).rfind(|sweep| sweep % 2 == shard.phase), finished_readers: 0 };
        }
    }

    /// The tallies of a visit that an earlier run made, if it did.
    pub(super) fn recover(&self, visit: &Visit) -> Result<Option<[Tally; 2]>, Error> {
        if !self.path(visit.shard, Part::Kept, visit.sweep).exists() {
            return Ok(None);
        }
        let (_, tallies) = self.open(visit.shard, Part::Kept, visit.sweep)?;
        lock(&self.states)[visit.shard].last_sweep = Some(visit.sweep);
        Ok(Some(tallies))
    }

    /// Removes this process's files that `next_sweep` and later ones have no use for.
    pub(super) fn tidy(&self, next_sweep: usize) -> Result<(), Error> {
        for name in self.scratch.list()? {
            let Some((shard, _)) = parse_shard_file(&name) else { continue };
            if self.shards.all.get(shard).is_some_and(|shard| shard.process == self.process) {
                let is_named = |(part, sweep): (Part, usize)| shard_file(shard, sweep, &part.name()) == name;
                if !self.files(shard, next_sweep).into_iter().any(is_named) {
                    remove(&self.scratch.folder.join(name))?;
                }
            }
        }
        Ok(())
    }

    /// Writes all that `memory` holds before `sweep`.
    pub(super) fn save(&self, memory: &Memory, sweep: usize) -> Result<(), Error> {
        self.stand_before(sweep);
        for shard in self.shards.of_process(self.process) {
            for (part, written) in self.files(shard, sweep) {
                let mut items: Vec<_> =
                    memory.peek(&self.items_of(shard, part, written)).into_iter().collect();
                self.write_part(shard, part, written, &mut items, Default::default())?;
            }
        }
        self.sync();
        Ok(())
    }

    /// The opposite of [`Disk::save`].
    pub(super) fn load(&self, memory: &Memory, sweep: usize) -> Result<(), Error> {
        // Some of a set's readers have had it already. Those to come are all in the next few sweeps.
        let longest_life = self.shards.fates.iter().map(|fate| usize::from(fate.life)).fold(0, usize::max);
        let mut readers = FxHashMap::<Item, u16>::default();
        for sweep in sweep..sweep + longest_life {
            for shard in (0..self.shards.all.len()).filter(|&shard| self.shards.all[shard].phase == sweep % 2)
            {
                let wants = Visit { shards: self.shards, shard, sweep }.wants().into_iter();
                let is_own =
                    |item: &Item| self.shards.all[self.shards.owner(item.bucket)].process == self.process;
                wants
                    .filter(|item| item.level().is_some() && is_own(item))
                    .for_each(|set| *readers.entry(set).or_default() += 1);
            }
        }
        for shard in self.shards.of_process(self.process) {
            for (part, written) in self.files(shard, sweep) {
                let items = self.read(&self.items_of(shard, part, written))?;
                memory.insert(items, |item| readers.get(&item).copied().unwrap_or(1));
            }
        }
        Ok(())
    }

    /// The parts of a shard that may still be read from `sweep` on, each with the sweep that wrote it.
    fn files(&self, shard: usize, sweep: usize) -> Vec<(Part, usize)> {
        let Some(last_sweep) = lock(&self.states)[shard].last_sweep else { return Vec::new() };
        let borders = border_lives(self.shards, shard).into_iter().flat_map(|life| {
            let sweeps = (0..=last_sweep).rev().step_by(2).take_while(move |written| written + life >= sweep);
            sweeps.map(move |written| (Part::Border { life }, written))
        });
        let bits = self.shards.space.record.distance_bits;
        let planes = (0..2 * bits).map(|number| Part::Distance { colour: number % 2, bit: number / 2 });
        let planes = planes.filter_map(|part| Some((part, self.last_written(shard, part)?)));
        borders.chain(planes).chain([(Part::Kept, last_sweep)]).collect()
    }

    fn part_of(&self, item: Item) -> Part {
        match item.distance_bit() {
            Some(bit) => Part::Distance { colour: self.shards.space.colour_of(item.bucket), bit },
            None if item.level().is_none() || self.shards.fate(item.bucket).is_kept => Part::Kept,
            None => Part::Border { life: self.shards.fate(item.bucket).life.max(1).into() },
        }
    }

    fn items_of(&self, shard: usize, part: Part, sweep: usize) -> Vec<Item> {
        let buckets = self.shards.buckets(&self.shards.all[shard].stripes.concat());
        let directions = 0..self.shards.space.record.direction_bits;
        let distance_bit = if let Part::Distance { bit, .. } = part { Some(bit) } else { None };
        let items = buckets.into_iter().flat_map(|bucket| {
            let planes = directions.clone().map(move |bit| Item::direction(bucket, bit));
            let planes = planes.chain(distance_bit.map(|bit| Item::distance(bucket, bit)));
            let set = sweep.checked_sub(self.shards.delay(bucket)).map(|level| Item::set(bucket, level));
            planes.filter(move |_| self.shards.space.is_recorded(bucket)).chain(set)
        });
        items.filter(|&item| self.part_of(item) == part).collect()
    }

    /// The sweep that wrote a shard's latest file of this part. No list of files is trusted: the sweeps
    /// say which there must be, so one that has gone missing is noticed.
    fn last_written(&self, shard: usize, part: Part) -> Option<usize> {
        let last_sweep = lock(&self.states)[shard].last_sweep?;
        let mut visits =
            (0..=last_sweep).rev().step_by(2).map(|sweep| Visit { shards: self.shards, shard, sweep });
        visits.find(|visit| written_parts(visit).any(|written| written == part)).map(|visit| visit.sweep)
    }

    fn path(&self, shard: usize, part: Part, sweep: usize) -> PathBuf {
        self.scratch.folder.join(shard_file(shard, sweep, &part.name()))
    }

    /// What a file's note begins with, so that no other search's file, nor another of this one, passes for it.
    fn label(&self, shard: usize, part: Part, sweep: usize) -> [u64; 3] {
        let name = crc32fast::hash(shard_file(shard, sweep, &part.name()).as_bytes());
        [self.scratch.fingerprint, self.shards.depth as u64, name.into()]
    }

    fn open(&self, shard: usize, part: Part, sweep: usize) -> Result<(Sealed, [Tally; 2]), Error> {
        let path = self.path(shard, part, sweep);
        let file = Sealed::open(&path)?;
        let tallies = file.note.strip_prefix(&self.label(shard, part, sweep));
        match tallies.and_then(|words| bytemuck::try_pod_read_unaligned(cast_slice(words)).ok()) {
            Some(tallies) => Ok((file, tallies)),
            None => Err(damaged(&path, "it belongs to another search")),
        }
    }

    fn write_part(
        &self,
        shard: usize,
        part: Part,
        sweep: usize,
        items: &mut [(Item, Arc<Buffer>)],
        tallies: [Tally; 2],
    ) -> Result<(), Error> {
        items.sort_unstable_by_key(|(item, _)| *item);
        let note = [&self.label(shard, part, sweep), cast_slice(&tallies)].concat();
        let len = sealed::write(&self.path(shard, part, sweep), &note, items, self.scratch.is_synced)?;
        self.traffic.fetch_add(len, Relaxed);
        Ok(())
    }

    fn sync(&self) {
        if self.scratch.is_synced {
            sync_folder(&self.scratch.folder);
        }
    }
}

/// The kept part comes last.
fn written_parts(visit: &Visit) -> impl Iterator<Item = Part> {
    let plane = |level: usize| Some(Part::Distance { colour: level % 2, bit: visit.flipped_plane(level)? });
    let borders = border_lives(visit.shards, visit.shard).into_iter().map(|life| Part::Border { life });
    borders.chain(visit.levels().filter_map(plane)).chain([Part::Kept])
}

/// The lives of a shard's borders. There is always one of 1, even if it is empty.
fn border_lives(shards: &Shards, shard: usize) -> BTreeSet<usize> {
    let fates = shards.all[shard].stripes.iter().flatten().map(|&stripe| shards.fates[stripe as usize]);
    fates.filter(|fate| !fate.is_kept).map(|fate| fate.life.max(1).into()).chain([1]).collect()
}

fn remove(path: &Path) -> Result<(), Error> {
    fs::remove_file(path).map_err(io_error("remove", path))
}

impl Store for Disk<'_> {
    fn read(&self, wanted: &[Item]) -> Result<Items, Error> {
        let mut by_file: BTreeMap<(usize, Part, Option<usize>), Vec<Item>> = BTreeMap::new();
        for &item in wanted {
            let made_in = item.level().map(|level| level + self.shards.delay(item.bucket));
            by_file
                .entry((self.shards.owner(item.bucket), self.part_of(item), made_in))
                .or_default()
                .push(item);
        }
        let mut items = Items::default();
        for ((shard, part, made_in), mut wanted) in by_file {
            let Some(sweep) = made_in.or_else(|| self.last_written(shard, part)) else { continue };
            let (mut file, _) = self.open(shard, part, sweep)?;
            wanted.sort_unstable();
            items.extend(file.read(&wanted, &self.pool)?);
            self.traffic.fetch_add(file.traffic, Relaxed);
        }
        Ok(items)
    }

    fn write(&self, visit: &Visit, outcome: Outcome) -> Result<(), Error> {
        let Visit { shard, sweep, .. } = *visit;
        let mut items: Vec<_> = outcome.items.into_iter().collect();
        let mut outdated = Vec::new();
        for part in written_parts(visit) {
            let mut own: Vec<_> = items.extract_if(.., |(item, _)| self.part_of(*item) == part).collect();
            self.write_part(shard, part, sweep, &mut own, outcome.tallies)?;
            // Old borders go when their last readers have had them.
            let old = self.last_written(shard, part).filter(|_| !matches!(part, Part::Border { .. }));
            outdated.extend(old.map(|old| self.path(shard, part, old)));
        }
        self.sync();

        let mut states = lock(&self.states);
        states[shard] = State { last_sweep: Some(sweep), finished_readers: 0 };
        for neighbour in self.shards.neighbours(shard) {
            let state = &mut states[neighbour];
            state.finished_readers += 1;
            let is_read = state.finished_readers == self.shards.neighbours(neighbour).len();
            if is_read && sweep > 0 && self.shards.all[neighbour].process == self.process {
                outdated.push(self.path(neighbour, Part::Border { life: 1 }, sweep - 1));
            }
        }
        drop(states);
        outdated.iter().try_for_each(|path| remove(path))
    }
}
