//! The hash table in which edges that lead to the same position meet. Threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use prefetch_index::prefetch_index;

use crate::memory::reserved;

/// An entry is 20 bits of the hash above one more than the edge, so that 0 is a free slot.
pub(super) const EDGE_BITS: u32 = 44;
const EDGE_MASK: u64 = (1 << EDGE_BITS) - 1;

/// What became of an edge that was offered.
pub(super) enum Outcome {
    /// It is the first that leads to its position.
    Added,
    /// It took the place of this higher edge, which leads to the same position.
    Replaced(u64),
    /// A lower edge leads to the same position.
    Refused,
}

/// For each position, the lowest edge offered so far that leads to it.
pub(super) struct Seen {
    slots: Vec<AtomicU64>,
}

impl Seen {
    /// `None` if the system refuses the memory.
    pub(super) fn new(length: usize) -> Option<Seen> {
        let mut slots = reserved(length)?;
        slots.resize_with(length, AtomicU64::default);
        Some(Seen { slots })
    }

    pub(super) fn clear(&mut self) {
        self.slots.fill_with(AtomicU64::default);
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        // The slots that are tried often reach into the next cache line.
        prefetch_index(&self.slots, self.home(hash));
        prefetch_index(&self.slots, self.home(hash) + 7);
    }

    /// The hash only proposes rivals: `is_same` says whether another edge really leads to the position that
    /// `edge` does. It returns `None` if the table is full.
    #[inline]
    pub(super) fn offer(
        &self,
        hash: u64,
        edge: u64,
        mut is_same: impl FnMut(u64) -> bool,
    ) -> Option<Outcome> {
        let entry = hash << EDGE_BITS | (edge + 1);
        let (before, after) = self.slots.split_at(self.home(hash));
        for slot in after.iter().chain(before) {
            let mut held = slot.load(Relaxed);
            if held == 0 {
                match slot.compare_exchange(0, entry, Relaxed, Relaxed) {
                    Ok(_) => return Some(Outcome::Added),
                    Err(other) => held = other,
                }
            }
            if held >> EDGE_BITS == entry >> EDGE_BITS && is_same((held & EDGE_MASK) - 1) {
                // Another thread may have replaced the edge meanwhile, but only by one to the same position.
                let rival = (slot.fetch_min(entry, Relaxed) & EDGE_MASK) - 1;
                return Some(if rival > edge { Outcome::Replaced(rival) } else { Outcome::Refused });
            }
        }
        None
    }
}
