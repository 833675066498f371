//! Writing a table: its head, its body a few chunks at a time, and the body's checksums.

use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Mutex, mpsc};

use rayon::prelude::*;
use slidebase::io_error;
use slidebase::{Error, TableFile};
use slidebase_table::store::format::{BLOCK_LEN, Metadata, block_checksum, file_len};

use crate::engine::refused;
use crate::folder::{Draft, check_room, sync_file};
use crate::run::{Phase, Run};
use crate::sync::lock;

/// Aligned writes of this size let Linux cache the file in huge pages, which makes look-ups faster.
const CHUNK_LEN: u64 = 2 << 20;

/// The bytes between a table's head and its checksums. They are asked for a *window* at a time, in order.
pub(crate) trait Body: Sync {
    /// The chunks in a window, for each thread.
    fn window_chunks(&self) -> usize {
        16
    }

    /// Gets ready to fill this window.
    fn prepare(&mut self, _window: Range<u64>) -> Result<(), Error> {
        Ok(())
    }

    /// Gives the bytes from `offset` on.
    fn fill(&self, offset: u64, bytes: &mut [u8]);
}

/// A body that is all in memory.
struct AtHand<'a>(&'a (dyn Fn(u64, &mut [u8]) + Sync));

impl Body for AtHand<'_> {
    fn fill(&self, offset: u64, bytes: &mut [u8]) {
        self.0(offset, bytes);
    }
}

/// [`publish_body`], where `fill` can give the bytes from any offset on.
pub(crate) fn publish(
    table: &TableFile,
    metadata: &Metadata,
    fill: &(dyn Fn(u64, &mut [u8]) + Sync),
    run: &Run,
) -> Result<(), Error> {
    publish_body(table, metadata, &mut AtHand(fill), run)
}

/// Writes the table and puts it under its name; or hands it to a run that wants its bytes.
pub(crate) fn publish_body(
    table: &TableFile,
    metadata: &Metadata,
    body: &mut dyn Body,
    run: &Run,
) -> Result<(), Error> {
    let head = metadata.to_head();
    let len = file_len(head.len(), metadata.body_len);
    let writer = Writer { table, head: &head, body_len: metadata.body_len, run };
    if let Some(bytes) = run.bytes {
        let mut zeros = Vec::new();
        zeros.try_reserve_exact(len.try_into().unwrap_or(usize::MAX)).map_err(|cause| refused(len, cause))?;
        zeros.resize(len as usize, 0);
        *lock(bytes) = zeros;
        return writer.write(body, &|offset, part| {
            lock(bytes)[offset as usize..][..part.len()].copy_from_slice(part);
            Ok(())
        });
    }
    check_room(table, len as f64)?;
    let draft = Draft::create(table)?;
    let failed = io_error("write", table.path());
    std::thread::scope(|scope| {
        // Syncing all along lets the disk work while the entries are still being made.
        let (wake, woken) = mpsc::sync_channel::<()>(1);
        let file = draft.file();
        let sync = move || woken.iter().try_for_each(|()| sync_file(file));
        let syncer = std::thread::Builder::new().spawn_scoped(scope, sync).map_err(&failed)?;
        let file = Mutex::new(file);
        writer.write(body, &move |offset, bytes| {
            let mut file = lock(&file);
            file.seek(SeekFrom::Start(offset))?;
            file.write_all(bytes)?;
            let _ = wake.try_send(());
            Ok(())
        })?;
        syncer.join().expect("syncing does not panic").map_err(&failed)
    })?;
    draft.rename_to(table).map_err(failed)
}

type WriteAt<'a> = dyn Fn(u64, &[u8]) -> io::Result<()> + Sync + 'a;

struct Writer<'a> {
    table: &'a TableFile,
    /// Shorter than a chunk, and a whole number of blocks.
    head: &'a [u8],
    body_len: u64,
    run: &'a Run<'a>,
}

impl Writer<'_> {
    fn write(&self, body: &mut dyn Body, write_at: &WriteAt) -> Result<(), Error> {
        let failed = io_error("write", self.table.path());
        let body_end = self.head.len() as u64 + self.body_len;
        let chunks = body_end.div_ceil(CHUNK_LEN);
        let window_chunks = body.window_chunks() * rayon::current_num_threads();
        let spare_buffers = Mutex::new(Vec::new());
        let mut checksums_end = body_end;
        for first in (0..chunks).step_by(window_chunks) {
            let end = chunks.min(first + window_chunks as u64);
            body.prepare(self.body_offset(first)..self.body_offset(end))?;
            let write_chunk = |chunk: u64| {
                let mut bytes = lock(&spare_buffers).pop().unwrap_or_default();
                let checksums = self.make_chunk(chunk, body, &mut bytes);
                write_at(chunk * CHUNK_LEN, &bytes)?;
                lock(&spare_buffers).push(bytes);
                Ok((chunk, checksums))
            };
            // Handed out in order, so that the file is laid down front to back.
            let checksums: io::Result<Vec<_>> = (first..end).par_bridge().map(write_chunk).collect();
            let mut checksums = checksums.map_err(&failed)?;
            checksums.sort_unstable();
            let checksums: Vec<u8> = checksums.into_iter().flat_map(|(_, checksums)| checksums).collect();
            write_at(checksums_end, &checksums).map_err(&failed)?;
            checksums_end += checksums.len() as u64;
            self.run.report(Phase::Writing, end as f64 / chunks as f64);
        }
        Ok(())
    }

    /// How much of the body lies before a chunk of the file.
    fn body_offset(&self, chunk: u64) -> u64 {
        (chunk * CHUNK_LEN).saturating_sub(self.head.len() as u64).min(self.body_len)
    }

    /// Fills `bytes` with a chunk of the file, and returns the checksums of its part of the body.
    fn make_chunk(&self, chunk: u64, body: &dyn Body, bytes: &mut Vec<u8>) -> Vec<u8> {
        let head = if chunk == 0 { self.head } else { &[] };
        let offset = self.body_offset(chunk);
        bytes.resize(head.len() + (self.body_offset(chunk + 1) - offset) as usize, 0);
        let (front, part) = bytes.split_at_mut(head.len());
        front.copy_from_slice(head);
        body.fill(offset, part);
        part.chunks(BLOCK_LEN).flat_map(|block| block_checksum(self.head, block).to_le_bytes()).collect()
    }
}
