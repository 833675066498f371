//! A search's folder of scratch, and the marker there that says how far it has come.

use std::path::{Path, PathBuf};
use std::{fs, io};

use bytemuck::cast_slice;
use slidebase::io_error;
use slidebase::{Error, TableFile, TableKind};

use super::peers::Peers;
use super::sealed::{self, Sealed, UNFINISHED, damaged};
use crate::engine::{Space, Tally};
use crate::folder::{FolderLock, sync_folder};
use crate::resources::{check_disk, nearest_folder, share_a_disk};

const FOLDER_ENDING: &str = ".scratch";
const EVERY_CELL: &str = "-every-cell";
const MARKER: &str = "marker";
/// Changes whenever scratch files come to mean something else.
const VERSION: u64 = 1;

/// Every shard has been through the sweeps before `sweep`, and has the files to show for it.
#[derive(Clone, Default)]
pub(super) struct Marker {
    pub(super) depth: usize,
    pub(super) is_on_disk: bool,
    pub(super) sweep: usize,
    /// For each level. Only half of the shards have done the last.
    pub(super) tallies: Vec<Tally>,
}

impl Marker {
    fn to_words(&self, fingerprint: u64) -> Vec<u64> {
        // Inverted, so that a shard's file cannot pass for a marker.
        let facts = [!fingerprint, self.depth as u64, self.is_on_disk.into(), self.sweep as u64];
        [&facts, cast_slice(&self.tallies)].concat()
    }

    fn from_words(words: &[u64], fingerprint: u64) -> Option<Marker> {
        let (&[own, depth, is_on_disk, sweep], tallies) = words.split_first_chunk()?;
        let tallies = bytemuck::try_cast_slice(tallies).ok().filter(|_| own == !fingerprint)?.to_vec();
        Some(Marker { depth: depth as usize, is_on_disk: is_on_disk == 1, sweep: sweep as usize, tallies })
    }

    /// The marker in `folder`, if there is one. The first process reads it for all.
    pub(super) fn find(folder: &Path, space: &Space, peers: &Peers) -> Result<Option<Marker>, Error> {
        let path = folder.join(MARKER);
        let words = match peers.is_first().then(|| path.exists().then(|| Sealed::open(&path))).flatten() {
            // Unless another run has just finished, and removed it.
            Some(opened) if opened.is_ok() || path.exists() => opened?.note,
            _ => Vec::new(),
        };
        match &peers.gather(&words)[0][..] {
            [] => Ok(None),
            words => Marker::from_words(words, fingerprint(space))
                .map(Some)
                .ok_or_else(|| damaged(&path, "it belongs to another search")),
        }
    }
}

fn fingerprint(space: &Space) -> u64 {
    VERSION << 32 | u64::from(space.fingerprint())
}

/// The folder under `root` for the search of this table.
pub(crate) fn scratch_folder(root: &Path, file: &TableFile, every_cell: bool) -> PathBuf {
    let layout = if every_cell && file.kind() == TableKind::Full { EVERY_CELL } else { "" };
    root.join(format!("{}{layout}{FOLDER_ENDING}", file.identity().name()))
}

pub(super) fn shard_file(shard: usize, sweep: usize, part: &str) -> String {
    format!("shard{shard}-sweep{sweep}-{part}")
}

/// The shard and the sweep in such a name.
pub(super) fn parse_shard_file(name: &str) -> Option<(usize, usize)> {
    let (shard, rest) = name.strip_prefix("shard")?.split_once("-sweep")?;
    Some((shard.parse().ok()?, rest.split_once('-')?.0.parse().ok()?))
}

/// The folder, held for one search. Processes may share it, or each have one of that name on its own disk.
pub(super) struct Scratch {
    pub(super) folder: PathBuf,
    pub(super) fingerprint: u64,
    /// Whether files are to outlast a power cut, and not only the process.
    pub(super) is_synced: bool,
    lock: Option<FolderLock>,
}

impl Scratch {
    pub(super) fn open(
        folder: &Path,
        space: &Space,
        peers: &Peers,
        on_wait: impl Fn(),
    ) -> Result<Scratch, Error> {
        let lock = peers.is_first().then(|| FolderLock::take(folder, on_wait)).transpose()?;
        // Until then, the run that is waited for may still remove the folder.
        peers.meet();
        fs::create_dir_all(folder).map_err(io_error("create the folder", folder))?;
        Ok(Scratch { folder: folder.to_owned(), fingerprint: fingerprint(space), is_synced: false, lock })
    }

    pub(super) fn list(&self) -> Result<Vec<String>, Error> {
        let entries = fs::read_dir(&self.folder).map_err(io_error("list", &self.folder))?;
        Ok(entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect())
    }

    /// Says that all processes have come this far. None goes on to remove older files before it is said.
    pub(super) fn mark(&self, marker: &Marker, peers: &Peers) -> Result<(), Error> {
        peers.meet();
        if peers.is_first() {
            sealed::write(
                &self.folder.join(MARKER),
                &marker.to_words(self.fingerprint),
                &[],
                self.is_synced,
            )?;
            if self.is_synced {
                sync_folder(&self.folder);
            }
        }
        peers.meet();
        Ok(())
    }

    /// Removes every file that a search writes, the marker first.
    pub(super) fn clear(&self, peers: &Peers) -> Result<(), Error> {
        let remove = |name: &str| match fs::remove_file(self.folder.join(name)) {
            // Another process may have been quicker.
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(io_error("empty", &self.folder)(cause))
            }
            _ => Ok(()),
        };
        let unmarked = if peers.is_first() { remove(MARKER) } else { Ok(()) };
        peers.meet();
        let is_ours = |name: &&String| parse_shard_file(name).is_some() || name.ends_with(UNFINISHED);
        let emptied =
            unmarked.and_then(|()| self.list()?.iter().filter(is_ours).try_for_each(|name| remove(name)));
        // Even a process that has failed meets the others, so that its caller may ignore the error.
        peers.meet();
        emptied
    }

    /// Removes the folder too, unless someone has put other things in it.
    pub(super) fn remove(self, peers: &Peers) -> Result<(), Error> {
        self.clear(peers)?;
        drop(self.lock);
        let _ = fs::remove_dir(&self.folder);
        Ok(())
    }
}

/// Removes the scratch under `root` of runs that were killed once their table had appeared in `tables`.
/// What cannot go now goes another time.
pub(crate) fn remove_spent_scratch(root: &Path, tables: &Path, peers: &Peers) {
    let entries = peers.is_first().then(|| fs::read_dir(root)).into_iter().flatten().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let mut spent: Vec<(String, FolderLock)> = names
        .filter(|name| is_spent(root, name, tables))
        .filter_map(|name| FolderLock::try_take(&root.join(&name)).map(|lock| (name, lock)))
        .collect();
    // The first process names them for all, since the others may have their parts on disks of their own.
    let names: Vec<&str> = spent.iter().map(|(name, _)| name.as_str()).collect();
    let names = peers.gather_text(&names.join("/")).swap_remove(0);
    for name in names.split_terminator('/').rev() {
        let lock = spent.pop().map(|(_, lock)| lock);
        let _ = Scratch { folder: root.join(name), fingerprint: 0, is_synced: false, lock }.remove(peers);
    }
}

/// Whether `name` is a search's folder whose table was written after its last checkpoint. A later checkpoint
/// is that of a rebuild, which can still go on.
fn is_spent(root: &Path, name: &str, tables: &Path) -> bool {
    let Some(table) = name.strip_suffix(FOLDER_ENDING).filter(|_| root.join(name).is_dir()) else {
        return false;
    };
    let table = format!("{}.{}", table.trim_end_matches(EVERY_CELL), TableFile::EXTENSION);
    let written = |path: PathBuf| path.metadata().and_then(|metadata| metadata.modified()).ok();
    written(tables.join(table)).is_some_and(|table| Some(table) >= written(root.join(name).join(MARKER)))
}

/// Refuses a search for which the disk of `folder` has no room: `each` bytes for every process whose scratch
/// is on that disk, and `beside` more.
pub(crate) fn check_scratch_room(
    what: &str,
    folder: &Path,
    each: f64,
    beside: f64,
    peers: &Peers,
) -> Result<(), Error> {
    let mut folders = folders_on_this_disk(folder, peers);
    let needed = each * folders.len() as f64 + beside;
    folders.sort();
    folders.dedup();
    let used: u64 = folders.iter().map(|folder| bytes_in(folder)).sum();
    check_disk(what, folder, needed - used as f64)
}

/// The scratch folder of each process that shares this one's disk, itself included.
///
/// Two machines may each have a disk of one size under one path. So every process leaves a file near its
/// folder, and only those whose file can be seen from here count.
fn folders_on_this_disk(folder: &Path, peers: &Peers) -> Vec<PathBuf> {
    let own = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let near = nearest_folder(&own).filter(|_| peers.count() > 1);
    let sign = near.and_then(|near| tempfile::NamedTempFile::new_in(near).ok());
    let signs =
        peers.gather_text(&sign.as_ref().map(|sign| sign.path().to_string_lossy()).unwrap_or_default());
    let folders = peers.gather_text(&own.to_string_lossy());
    let is_here = |sign: &Path| sign.exists() && share_a_disk(sign, &own);
    let others = (0..peers.count()).filter(|&peer| peer != peers.own() && is_here(signs[peer].as_ref()));
    let mut here: Vec<PathBuf> = others.map(|peer| PathBuf::from(&folders[peer])).collect();
    // The signs stay until all have looked.
    peers.meet();
    here.push(own);
    here
}

/// The bytes that an earlier run has in `folder`.
fn bytes_in(folder: &Path) -> u64 {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.metadata().ok()).map(|metadata| metadata.len()).sum()
}
