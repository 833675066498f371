//! The one table reader: bytes whose blocks are checked the first time that they are touched.

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use prefetch_index::prefetch_index;

use super::bytes::Bytes;
use super::format::{BLOCK_LEN, Metadata, block_checksum, read_u32};
use super::identity::Identity;
use crate::error::io_error;
use crate::parallel::for_each_job;
use crate::{Error, Fault, TableFile};

/// The blocks whose check is remembered: 64 GB of them, in 8 MB. A later block is checked at every touch,
/// which costs little beside fetching it from the disk.
const REMEMBERED_BLOCKS: usize = 1 << 26;

#[derive(Debug)]
pub struct Mapped {
    pub file: TableFile,
    pub metadata: Metadata,
    bytes: Bytes,
    head_len: usize,
    /// One bit for each block that has passed its checksum.
    checked: Box<[AtomicU64]>,
    in_bulk: AtomicBool,
}

/// The number of a block that fails its checksum. Small, so that hot paths return it in a register.
#[derive(Clone, Copy, Debug)]
pub struct BadBlock(usize);

impl Mapped {
    pub fn open(file: &TableFile) -> Result<Mapped, Error> {
        let bytes = file.bytes().map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => file.missing(),
            _ => io_error("open", file.path())(cause),
        })?;
        let (metadata, head_len) = Metadata::from_file(&bytes).map_err(|fault| file.bad(fault))?;
        let identity = Identity::of_file(&metadata).map_err(|fault| file.bad(fault))?;
        if identity != *file.identity() {
            return Err(file.bad(Fault::OtherBoard { holds: identity.to_string() }));
        }
        let blocks = (metadata.body_len as usize).div_ceil(BLOCK_LEN).min(REMEMBERED_BLOCKS);
        let checked = bytemuck::zeroed_slice_box(blocks.div_ceil(64));
        Ok(Mapped { file: file.clone(), metadata, bytes, head_len, checked, in_bulk: AtomicBool::new(false) })
    }

    #[inline]
    pub fn body(&self) -> Body<'_> {
        let bytes = &self.bytes[self.head_len..][..self.metadata.body_len as usize];
        Body { bytes, checked: &self.checked, mapped: self }
    }

    /// Much of the file is about to be read, so the system may as well read ahead.
    pub fn expect_bulk_reads(&self) {
        if !self.in_bulk.swap(true, Relaxed) {
            self.bytes.read_ahead();
        }
    }

    pub fn damaged(&self, BadBlock(block): BadBlock) -> Error {
        self.damaged_blocks(block, block)
    }

    fn damaged_blocks(&self, first: usize, last: usize) -> Error {
        let end = ((last + 1) * BLOCK_LEN).min(self.metadata.body_len as usize);
        let (first, last) = (self.head_len + first * BLOCK_LEN, self.head_len + end - 1);
        self.file.bad(Fault::Checksum { first: first as u64, last: last as u64 })
    }

    pub fn inconsistent(&self, what: impl Into<String>) -> Error {
        self.file.bad(Fault::inconsistent(what))
    }

    /// Checks every block, and returns the body. An error spans from the first bad block to the last.
    pub fn verify(&self, threads: usize, progress: &(dyn Fn(f64) + Sync)) -> Result<&[u8], Error> {
        const BLOCKS_PER_JOB: usize = 4096;
        self.expect_bulk_reads();
        let body = self.body();
        let blocks = body.bytes.len().div_ceil(BLOCK_LEN);
        let jobs = blocks.div_ceil(BLOCKS_PER_JOB) as u64;
        let check = |(first, last): &mut (usize, usize), job: u64| -> Result<(), Error> {
            let start = job as usize * BLOCKS_PER_JOB;
            for block in (start..blocks.min(start + BLOCKS_PER_JOB)).filter(|&at| body.check(at).is_err()) {
                (*first, *last) = (block.min(*first), block.max(*last));
            }
            progress((job + 1) as f64 / jobs as f64);
            Ok(())
        };
        let spans = for_each_job(threads, jobs, || (usize::MAX, 0), check)?;
        match spans.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
            Some((first, last)) if first <= last => Err(self.damaged_blocks(first, last)),
            _ => Ok(body.bytes),
        }
    }

    #[cold]
    #[inline(never)]
    fn check_now(&self, block: usize) -> Result<(), BadBlock> {
        let (head, rest) = self.bytes.split_at(self.head_len);
        let (body, checksums) = rest.split_at(self.metadata.body_len as usize);
        let bytes = body.chunks(BLOCK_LEN).nth(block).ok_or(BadBlock(block))?;
        // Ask for all the block's cache lines at once, so that their misses overlap.
        prefetch_index(checksums, 4 * block);
        (0..BLOCK_LEN).step_by(64).for_each(|line| prefetch_index(bytes, line));
        if block_checksum(head, bytes) != read_u32(checksums, block) {
            return Err(BadBlock(block));
        }
        if let Some(word) = self.checked.get(block / 64) {
            word.fetch_or(1 << (block % 64), Relaxed);
        }
        Ok(())
    }
}

/// The body of a table. No byte leaves it before its block has passed its checksum.
#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    bytes: &'a [u8],
    checked: &'a [AtomicU64],
    mapped: &'a Mapped,
}

impl<'a> Body<'a> {
    #[inline(always)]
    fn check(&self, block: usize) -> Result<(), BadBlock> {
        match self.checked.get(block / 64) {
            Some(word) if word.load(Relaxed) >> (block % 64) & 1 == 1 => Ok(()),
            _ => self.mapped.check_now(block),
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, offset: usize) {
        prefetch_index(self.bytes, offset);
    }

    #[inline(always)]
    pub fn byte(&self, offset: usize) -> Result<u8, BadBlock> {
        self.check(offset / BLOCK_LEN)?;
        Ok(self.bytes[offset])
    }

    /// The number in the `len` bytes at an offset that is a multiple of that, if it is among the `wanted`.
    /// Only then is its block checked, so `None` may be due to damage.
    #[inline(always)]
    pub fn number_among(
        &self,
        offset: usize,
        len: usize,
        wanted: &Range<u32>,
    ) -> Result<Option<u32>, BadBlock> {
        let high = if len == 2 { self.bytes[offset + 1] } else { 0 };
        let number = u16::from_le_bytes([self.bytes[offset], high]).into();
        if !wanted.contains(&number) {
            return Ok(None);
        }
        self.check(offset / BLOCK_LEN).map(|()| Some(number))
    }

    #[inline(always)]
    pub fn bit(&self, bit: u64) -> Result<u32, BadBlock> {
        Ok(u32::from(self.byte((bit / 8) as usize)?) >> (bit % 8) & 1)
    }

    pub fn bytes(&self, range: Range<usize>) -> Result<&'a [u8], BadBlock> {
        (range.start / BLOCK_LEN..range.end.div_ceil(BLOCK_LEN)).try_for_each(|block| self.check(block))?;
        Ok(&self.bytes[range])
    }
}
