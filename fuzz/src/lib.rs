//! What each fuzz target checks. The tests of `slidebase` run the same checks on seeded input.

pub mod moves;
pub mod positions;
pub mod table;
