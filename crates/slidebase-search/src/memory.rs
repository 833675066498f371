//! Asking for memory that may be refused, so that a search can narrow instead of ending the program.

/// What a search leaves for the small allocations, its own and others', which cannot be refused.
const HEADROOM: usize = 16 << 20;

/// An empty vector with room for `capacity` items.
pub(crate) fn reserved<T>(capacity: usize) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).ok()?;
    Some(items)
}

/// Whether `bytes` more could be had now, with some to spare. The memory is asked for, but not touched.
pub(crate) fn has_room(bytes: usize) -> bool {
    // The compiler may take an allocation that is never used to succeed.
    std::hint::black_box(reserved::<u8>(bytes.saturating_add(HEADROOM))).is_some()
}
