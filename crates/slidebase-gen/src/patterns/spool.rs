//! Where finished patterns wait. No block of the file can be checksummed before its head is known, and the head
//! has the histograms of them all.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;

use slidebase::io_error;
use slidebase::{Error, TableFile};

use crate::Run;
use crate::engine::Words;
use crate::publish::Body;

/// Patterns of more bytes than this in all wait on disk, so that only one is in memory at a time.
const MAX_HELD_BYTES: u64 = 1_000_000_000;

pub(super) enum Spool<'a> {
    /// Each pattern's words, and which bytes of the body they are.
    Held(Vec<(Words, Range<u64>)>),
    /// A file with no name beside the table, and the window of it that is being written.
    Spilled { table: &'a TableFile, file: File, window: Vec<u8>, window_start: u64 },
}

impl<'a> Spool<'a> {
    pub(super) fn spills(bytes: u64) -> bool {
        bytes > MAX_HELD_BYTES
    }

    pub(super) fn new(table: &'a TableFile, bytes: u64, run: &Run) -> Result<Spool<'a>, Error> {
        if !Spool::spills(bytes) || run.bytes.is_some() {
            return Ok(Spool::Held(Vec::new()));
        }
        Spool::on_disk(table)
    }

    fn on_disk(table: &'a TableFile) -> Result<Spool<'a>, Error> {
        let file = tempfile::tempfile_in(table.folder()).map_err(io_error("write in", table.folder()))?;
        Ok(Spool::Spilled { table, file, window: Vec::new(), window_start: 0 })
    }

    /// Adds the first `len` bytes of `words` to the body.
    pub(super) fn push(&mut self, words: Words, len: usize) -> Result<(), Error> {
        match self {
            Spool::Held(patterns) => {
                let start = patterns.last().map_or(0, |(_, bytes)| bytes.end);
                patterns.push((words, start..start + len as u64));
                Ok(())
            }
            Spool::Spilled { table, file, .. } => file
                .write_all(&bytemuck::cast_slice(&words)[..len])
                .map_err(io_error("write in", table.folder())),
        }
    }
}

impl Body for Spool<'_> {
    fn prepare(&mut self, wanted: Range<u64>) -> Result<(), Error> {
        let Spool::Spilled { table, file, window, window_start } = self else { return Ok(()) };
        window.resize((wanted.end - wanted.start) as usize, 0);
        *window_start = wanted.start;
        let read = file.seek(SeekFrom::Start(wanted.start)).and_then(|_| file.read_exact(window));
        read.map_err(io_error("read in", table.folder()))
    }

    fn fill(&self, offset: u64, bytes: &mut [u8]) {
        match self {
            Spool::Spilled { window, window_start, .. } => {
                bytes.copy_from_slice(&window[(offset - window_start) as usize..][..bytes.len()]);
            }
            Spool::Held(patterns) => {
                for (words, own) in patterns {
                    let shared = own.start.max(offset)..own.end.min(offset + bytes.len() as u64);
                    let within = |start: u64| (shared.start - start) as usize..(shared.end - start) as usize;
                    if !shared.is_empty() {
                        bytes[within(offset)]
                            .copy_from_slice(&bytemuck::cast_slice(words)[within(own.start)]);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use slidebase::{Goal, Tablebase};

    use super::*;

    #[test]
    fn a_window_has_the_same_bytes_from_memory_and_from_disk() {
        let folder = tempfile::tempdir().unwrap();
        let table =
            Tablebase::new(folder.path()).solver(Goal::parse_board("4x4").unwrap()).file(None).unwrap();
        for mut spool in [Spool::Held(Vec::new()), Spool::on_disk(&table).unwrap()] {
            for (byte, len) in [(1, 11), (2, 3), (3, 16)] {
                let mut words = Words::zeroed(2).unwrap();
                bytemuck::cast_slice_mut::<u64, u8>(&mut words).fill(byte);
                spool.push(words, len).unwrap();
            }
            let mut bytes = [0; 7];
            spool.prepare(8..20).unwrap();
            spool.fill(9, &mut bytes);
            assert_eq!(bytes, [1, 1, 2, 2, 2, 3, 3]);
        }
    }
}
