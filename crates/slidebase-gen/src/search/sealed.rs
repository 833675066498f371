//! The files of a scratch folder. Each has a checksummed head, and then items with checksums of their own.
//!
//! ```text
//! head    its length in words | its checksum | the number of items | an entry for each | the caller's note
//! items   each padded to whole sectors
//! ```
//!
//! Everything is in the machine's own byte order: scratch is not for keeping.

use std::fs::{self, File};
use std::io::{self, IoSlice, IoSliceMut};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use slidebase::Error;
use slidebase::io_error;

use super::direct::DirectFile;
use super::visit::Item;
use crate::engine::{Buffer, Pool, SECTOR_WORDS, Words};
use crate::folder::sync_file;

/// A file has this ending until it is whole.
pub(super) const UNFINISHED: &str = "unfinished";
const PREFIX_WORDS: usize = 3;
const ENTRY_WORDS: usize = size_of::<Entry>() / 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(8))]
struct Entry {
    item: Item,
    words: u32,
    checksum: u32,
}

fn padded(words: usize) -> usize {
    words.next_multiple_of(SECTOR_WORDS)
}

/// Writes the whole file or none of it, and returns its length. `items` are rising.
pub(super) fn write(
    path: &Path,
    note: &[u64],
    items: &[(Item, Arc<Buffer>)],
    is_synced: bool,
) -> Result<u64, Error> {
    let entry = |(item, buffer): &(Item, Arc<Buffer>)| Entry {
        item: *item,
        words: buffer.used as u32,
        checksum: crc32fast::hash(buffer.used_bytes()),
    };
    let entries: Vec<Entry> = items.iter().map(entry).collect();
    let sealed = [&[items.len() as u64], cast_slice(&entries), note].concat();
    let head_words = 2 + sealed.len();
    let mut head = Words::zeroed(padded(head_words))?;
    head[0] = head_words as u64;
    head[1] = crc32fast::hash(cast_slice(&sealed)).into();
    head[2..head_words].copy_from_slice(&sealed);

    let parts =
        std::iter::once(&head[..]).chain(items.iter().map(|(_, buffer)| &buffer[..padded(buffer.used)]));
    let mut slices: Vec<IoSlice> = parts.map(|words| IoSlice::new(cast_slice(words))).collect();
    let len = slices.iter().map(|slice| slice.len() as u64).sum();
    let draft = path.with_added_extension(UNFINISHED);
    let mut write_draft = || {
        let mut direct = DirectFile::open(&draft, File::options().write(true).create(true).truncate(true))?;
        direct.write_all(&mut slices)?;
        if is_synced { sync_file(&direct.file) } else { Ok(()) }
    };
    let written = write_draft().and_then(|()| fs::rename(&draft, path));
    if written.is_err() {
        // A full disk should get this room back.
        let _ = fs::remove_file(&draft);
    }
    written.map(|()| len).map_err(io_error("write", path))
}

/// A file whose head has been checked.
pub(super) struct Sealed {
    path: PathBuf,
    file: DirectFile,
    /// Each with the word of the file at which its item begins.
    entries: Vec<(Entry, u64)>,
    pub(super) note: Vec<u64>,
    /// The bytes read so far.
    pub(super) traffic: u64,
}

/// The error for scratch that cannot be what the search left.
pub(super) fn damaged(path: &Path, what: &str) -> Error {
    let folder = path.parent().unwrap_or(path).display();
    let cause =
        io::Error::new(io::ErrorKind::InvalidData, format!("{what}; remove {folder} to start afresh"));
    io_error("go on from", path)(cause)
}

fn unreadable(path: &Path, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::NotFound => damaged(path, "it is missing"),
        io::ErrorKind::UnexpectedEof => damaged(path, "it is cut short"),
        _ => io_error("read", path)(cause),
    }
}

impl Sealed {
    pub(super) fn open(path: &Path) -> Result<Sealed, Error> {
        let failed = |cause| unreadable(path, cause);
        let mut file = DirectFile::open(path, File::options().read(true)).map_err(failed)?;
        let file_len = file.file.metadata().map_err(failed)?.len();
        if !file_len.is_multiple_of(8 * SECTOR_WORDS as u64) {
            return Err(damaged(path, "its length is wrong"));
        }
        let mut read_head = |words: usize| -> Result<Words, Error> {
            let mut head = Words::zeroed(padded(words))?;
            file.read_all(0, &mut [IoSliceMut::new(cast_slice_mut(&mut head))]).map_err(failed)?;
            Ok(head)
        };
        let mut head = read_head(PREFIX_WORDS)?;
        if !(PREFIX_WORDS as u64..=file_len / 8).contains(&head[0]) {
            return Err(damaged(path, "its head is damaged"));
        }
        let head_words = head[0] as usize;
        if head_words > head.len() {
            head = read_head(head_words)?;
        }
        let is_intact = head[1] == u64::from(crc32fast::hash(cast_slice(&head[2..head_words])));
        let parts =
            head[PREFIX_WORDS..head_words].split_at_checked((head[2] as usize).saturating_mul(ENTRY_WORDS));
        let (entries, note) =
            parts.filter(|_| is_intact).ok_or_else(|| damaged(path, "its head is damaged"))?;
        let mut end = head.len() as u64;
        let place = |&entry: &Entry| {
            let start = end;
            end += padded(entry.words as usize) as u64;
            (entry, start)
        };
        let entries = cast_slice(entries).iter().map(place).collect();
        Ok(Sealed {
            path: path.to_owned(),
            file,
            entries,
            note: note.to_vec(),
            traffic: 8 * head.len() as u64,
        })
    }

    /// Those of the rising `wanted` that the file has.
    pub(super) fn read(&mut self, wanted: &[Item], pool: &Pool) -> Result<Vec<(Item, Arc<Buffer>)>, Error> {
        let mut found = Vec::new();
        for &(entry, start) in
            self.entries.iter().filter(|(entry, _)| wanted.binary_search(&entry.item).is_ok())
        {
            let mut buffer = pool.take()?;
            buffer.used = entry.words as usize;
            if buffer.used > buffer.len() {
                return Err(damaged(&self.path, "its head is damaged"));
            }
            found.push((entry, start, buffer));
        }
        // Items that follow each other are read with one call.
        for run in
            found.chunk_by_mut(|(_, start, buffer), (_, next, _)| start + padded(buffer.used) as u64 == *next)
        {
            let offset = 8 * run[0].1;
            let buffers =
                run.iter_mut().map(|(entry, _, buffer)| &mut buffer[..padded(entry.words as usize)]);
            let mut slices: Vec<_> = buffers.map(|words| IoSliceMut::new(cast_slice_mut(words))).collect();
            self.traffic += slices.iter().map(|slice| slice.len() as u64).sum::<u64>();
            self.file.read_all(offset, &mut slices).map_err(|cause| unreadable(&self.path, cause))?;
        }
        let checked = |(entry, _, buffer): (Entry, u64, Buffer)| match crc32fast::hash(buffer.used_bytes()) {
            checksum if checksum == entry.checksum => Ok((entry.item, Arc::new(buffer))),
            _ => Err(damaged(&self.path, "it is damaged: a part fails its checksum")),
        };
        found.into_iter().map(checked).collect()
    }
}
