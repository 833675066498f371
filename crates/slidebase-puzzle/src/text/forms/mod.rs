//! The forms that are told from their text alone, each in a file of its own.

pub(super) mod comment;
pub(super) mod packed;
pub(super) mod record;
pub(super) mod role;
pub(super) mod size;
