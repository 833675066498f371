//! Shards in files, which are a checkpoint at every moment.
//!
//! A visit writes new files, named for its shard, its sweep and their [`Part`]. The kept part is renamed into
//! place last, which is what makes the visit count, and only then are the files that it read removed. The
//! other phase's files do not change during a sweep, so a visit that was cut short can simply be made again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use bytemuck::cast_slice;
use slidebase::Error;
use slidebase::internal::io_error;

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
    /// Sets that only other shards read, in the next sweep.
    Border,
    /// One distance plane of one colour. It lasts until a level flips it again.
    Distance { colour: usize, bit: usize },
    /// What the shard's next visit reads.
    Kept,
}

impl Part {
    fn name(self) -> String {
        match self {
            Part::Border => "border".to_owned(),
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
            let Some((shard, sweep)) = parse_shard_file(&name) else { continue };
            if self.shards.all.get(shard).is_some_and(|shard| shard.process == self.process) {
                let is_named = |part: Part| shard_file(shard, sweep, &part.name()) == name;
                let part = self.parts(shard, next_sweep).find(|&part| is_named(part));
                if part.and_then(|part| self.last_written(shard, part)) != Some(sweep) {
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
            for part in self.parts(shard, sweep) {
                if let Some(written) = self.last_written(shard, part) {
                    let mut items: Vec<_> = memory.peek(&self.items_of(shard, part)).into_iter().collect();
                    self.write_part(shard, part, written, &mut items, Default::default())?;
                }
            }
        }
        self.sync();
        Ok(())
    }

    /// The opposite of [`Disk::save`].
    pub(super) fn load(&self, memory: &Memory, sweep: usize) -> Result<(), Error> {
        for shard in self.shards.of_process(self.process) {
            // The neighbours of a shard that is visited next have read its sets already.
            let is_next = self.shards.all[shard].phase == sweep % 2;
            let readers =
                |item: Item| if item.is_set() && !is_next { self.shards.fate(item.book).readers } else { 1 };
            for part in self.parts(shard, sweep) {
                memory.insert(self.read(&self.items_of(shard, part))?, readers);
            }
        }
        Ok(())
    }

    /// The parts of a shard that may still be read from `sweep` on.
    fn parts(&self, shard: usize, sweep: usize) -> impl Iterator<Item = Part> {
        let has_border = lock(&self.states)[shard].last_sweep.is_some_and(|last| last + 1 >= sweep);
        let bits = self.shards.space.record.distance_bits;
        let planes = (0..2 * bits).map(|number| Part::Distance { colour: number % 2, bit: number / 2 });
        has_border.then_some(Part::Border).into_iter().chain(planes).chain([Part::Kept])
    }

    fn part_of(&self, item: Item) -> Part {
        match item.distance_bit() {
            Some(bit) => Part::Distance { colour: self.shards.space.colour_of(item.book), bit },
            None if self.shards.fate(item.book).is_kept => Part::Kept,
            None => Part::Border,
        }
    }

    fn items_of(&self, shard: usize, part: Part) -> Vec<Item> {
        let books = self.shards.books(&self.shards.all[shard].shelves.concat());
        let directions = 0..self.shards.space.record.direction_bits;
        let distance_bit = if let Part::Distance { bit, .. } = part { Some(bit) } else { None };
        let items = books.into_iter().flat_map(|book| {
            let planes = directions.clone().map(move |bit| Item::direction(book, bit));
            let planes = planes.chain(distance_bit.map(|bit| Item::distance(book, bit)));
            planes.filter(move |_| self.shards.space.is_recorded(book)).chain([Item::set(book)])
        });
        items.filter(|&item| self.part_of(item) == part).collect()
    }

    /// The sweep that wrote a shard's present file of this part. No list of files is trusted: the sweeps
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
    [Part::Border].into_iter().chain(visit.levels().filter_map(plane)).chain([Part::Kept])
}

fn remove(path: &Path) -> Result<(), Error> {
    fs::remove_file(path).map_err(io_error("remove", path))
}

impl Store for Disk<'_> {
    fn read(&self, wanted: &[Item]) -> Result<Items, Error> {
        let mut by_file: BTreeMap<(usize, Part), Vec<Item>> = BTreeMap::new();
        for &item in wanted {
            by_file.entry((self.shards.owner(item.book), self.part_of(item))).or_default().push(item);
        }
        let mut items = Items::default();
        for ((shard, part), mut wanted) in by_file {
            let Some(sweep) = self.last_written(shard, part) else { continue };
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
            // The shard's old border went with the last sweep.
            let old = self.last_written(shard, part).filter(|_| part != Part::Border);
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
                outdated.push(self.path(neighbour, Part::Border, sweep - 1));
            }
        }
        drop(states);
        outdated.iter().try_for_each(|path| remove(path))
    }
}
