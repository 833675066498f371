//! A search's folder of scratch, and the marker there that says how far it has come.

use std::path::{Path, PathBuf};
use std::{fs, io};

use bytemuck::cast_slice;
use slidebase::Error;
use slidebase::internal::io_error;

use super::peers::Peers;
use super::sealed::{self, Sealed, UNFINISHED, damaged};
use crate::engine::{Space, Tally};
use crate::folder::{FolderLock, sync_folder};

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
        let words = if peers.is_first() && path.exists() { Sealed::open(&path)?.note } else { Vec::new() };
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
    _lock: Option<FolderLock>,
}

impl Scratch {
    pub(super) fn open(
        folder: &Path,
        space: &Space,
        peers: &Peers,
        on_wait: impl Fn(),
    ) -> Result<Scratch, Error> {
        let lock = peers.is_first().then(|| FolderLock::take(folder, on_wait)).transpose()?;
        // The run that was waited for may have removed it.
        fs::create_dir_all(folder).map_err(io_error("create the folder", folder))?;
        Ok(Scratch {
            folder: folder.to_owned(),
            fingerprint: fingerprint(space),
            is_synced: false,
            _lock: lock,
        })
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
        if peers.is_first() {
            remove(MARKER)?;
        }
        peers.meet();
        for name in self.list()? {
            if parse_shard_file(&name).is_some() || name.ends_with(UNFINISHED) {
                remove(&name)?;
            }
        }
        peers.meet();
        Ok(())
    }

    /// Removes the folder too, unless someone has put other things in it.
    pub(super) fn remove(self, peers: &Peers) -> Result<(), Error> {
        self.clear(peers)?;
        let _ = fs::remove_file(self.folder.join(FolderLock::FILE));
        let _ = fs::remove_dir(&self.folder);
        Ok(())
    }
}

/// The bytes that an earlier run has in `folder`.
pub(crate) fn bytes_in(folder: &Path) -> u64 {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.metadata().ok()).map(|metadata| metadata.len()).sum()
}
