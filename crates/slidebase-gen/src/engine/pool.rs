//! The memory of a search: buffers of one size, each for one bucket.
//!
//! A thread gets the buffer that it gave back last, so what it writes usually lands in its own cache. That
//! saves up to a third of the time that counting Twelve takes.
#![expect(unsafe_code, reason = "buffers share huge pages, and yet each has an owner of its own")]

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::{Arc, Mutex};

use slidebase::Error;

use super::words::Words;
use crate::sync::lock;

/// A buffer begins and ends on a multiple of this, as a disk wants for reading straight into it.
pub(crate) const SECTOR_WORDS: usize = 512;
/// Memory is taken from the system in slabs of two huge pages.
const SLAB_WORDS: usize = 1 << 19;

#[derive(Clone)]
pub(crate) struct Pool(Arc<Shared>);

struct Shared {
    buffer_words: usize,
    slab_words: usize,
    stock: Mutex<Stock>,
}

#[derive(Default)]
struct Stock {
    /// Kept only so that they outlive the buffers.
    slabs: Vec<Words>,
    /// For each thread, what it gave back, the latest last.
    free: Vec<VecDeque<Start>>,
}

impl Stock {
    fn own_list(&mut self) -> &mut VecDeque<Start> {
        // Threads that only read and write the disk share the first.
        let thread = rayon::current_thread_index().map_or(0, |index| index + 1);
        if self.free.len() <= thread {
            self.free.resize_with(thread + 1, VecDeque::new);
        }
        &mut self.free[thread]
    }

    /// The thread's own latest; or else the one that another is least likely to miss.
    fn pop(&mut self) -> Option<Start> {
        self.own_list().pop_back().or_else(|| self.free.iter_mut().max_by_key(|list| list.len())?.pop_front())
    }
}

/// The first word of a buffer, and the sole right to that buffer.
struct Start(NonNull<u64>);

// SAFETY: like a `&mut [u64]`, it is the only way to its words, and no thread is tied to them.
unsafe impl Send for Start {}
// SAFETY: a shared one only reads them, since writing takes a `&mut Buffer`.
unsafe impl Sync for Start {}

/// Words that go back to their pool when dropped. At first they hold what their last user left.
pub(crate) struct Buffer {
    start: Start,
    /// How many of the words matter, and so are saved or sent.
    pub(crate) used: usize,
    pool: Pool,
}

impl Pool {
    /// A pool of buffers of at least `words` words, of which about `expected` will be needed.
    pub(crate) fn new(words: usize, expected: usize) -> Pool {
        let buffer_words = words.next_multiple_of(SECTOR_WORDS);
        let slab_words = buffer_words.saturating_mul(expected).min(SLAB_WORDS).max(buffer_words);
        Pool(Arc::new(Shared { buffer_words, slab_words, stock: Mutex::default() }))
    }

    /// The bytes that each buffer of a large pool costs, with its share of what a slab has left over.
    pub(crate) fn bytes_per_buffer(words: usize) -> f64 {
        let buffer_words = words.next_multiple_of(SECTOR_WORDS);
        let slab_words = SLAB_WORDS.max(buffer_words);
        8.0 * slab_words as f64 / (slab_words / buffer_words) as f64
    }

    pub(crate) fn take(&self) -> Result<Buffer, Error> {
        let mut stock = lock(&self.0.stock);
        loop {
            if let Some(start) = stock.pop() {
                return Ok(Buffer { start, used: 0, pool: self.clone() });
            }
            let mut slab = Words::zeroed(self.0.slab_words)?;
            let buffers = slab.chunks_exact_mut(self.0.buffer_words).rev();
            stock.own_list().extend(buffers.map(|buffer| Start(NonNull::from(buffer).cast())));
            stock.slabs.push(slab);
        }
    }
}

impl Buffer {
    pub(crate) fn used_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self[..self.used])
    }

    pub(crate) fn used_bytes_mut(&mut self) -> &mut [u8] {
        let used = self.used;
        bytemuck::cast_slice_mut(&mut self[..used])
    }
}

impl Deref for Buffer {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        // SAFETY: these words lie in a slab that `pool` keeps alive, and no other buffer has them.
        unsafe { std::slice::from_raw_parts(self.start.0.as_ptr(), self.pool.0.buffer_words) }
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        // SAFETY: as for `deref`.
        unsafe { std::slice::from_raw_parts_mut(self.start.0.as_ptr(), self.pool.0.buffer_words) }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        lock(&self.pool.0.stock).own_list().push_back(Start(self.start.0));
    }
}
