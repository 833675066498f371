//! A memory of recent positions, of fixed size.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::memory::reserved;

/// Room for the last few layers.
const SLOTS_PER_WIDTH: usize = 8;
const MIN_SLOTS: usize = 1 << 12;

/// Forgets a position when another takes its slot, and two threads may both be told that one is new.
/// Either only lets a duplicate through.
#[derive(Debug)]
pub(crate) struct Seen {
    fingerprints: Vec<AtomicU32>,
}

impl Seen {
    pub(super) const BYTES_PER_WIDTH: usize = SLOTS_PER_WIDTH * size_of::<AtomicU32>();

    /// `None` if memory is short.
    pub(crate) fn new(width: usize) -> Option<Seen> {
        let slots = MIN_SLOTS.max(width * SLOTS_PER_WIDTH);
        let mut fingerprints = reserved(slots)?;
        fingerprints.resize_with(slots, AtomicU32::default);
        Some(Seen { fingerprints })
    }

    /// The high half of the hash, as a fraction of 2^32, picks the slot; the low half is the fingerprint.
    /// A high half of 2^30 is a quarter, and of 4,096 slots picks number 1,024.
    #[inline]
    fn slot(&self, hash: u64) -> usize {
        (((hash >> 32) * self.fingerprints.len() as u64) >> 32) as usize
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch_index::prefetch_index(&self.fingerprints, self.slot(hash));
    }

    /// Remembers a well-mixed hash, and says whether it is new.
    #[inline]
    pub(crate) fn insert(&self, hash: u64) -> bool {
        let slot = &self.fingerprints[self.slot(hash)];
        // Odd, so that no fingerprint looks like an empty slot.
        let fingerprint = hash as u32 | 1;
        let is_new = slot.load(Relaxed) != fingerprint;
        slot.store(fingerprint, Relaxed);
        is_new
    }
}

/// Makes every bit depend on every bit of `value`, by folding a full product.
#[inline]
pub(crate) const fn mix(value: u64) -> u64 {
    const fn fold(value: u64) -> u64 {
        let product = value as u128 * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    }
    fold(fold(value))
}
