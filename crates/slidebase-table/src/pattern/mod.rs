//! Zero-aware additive pattern tables, at one bit an entry.
//!
//! A pattern is a set of tiles. Its entry is the fewest moves *of those tiles* that bring them and the
//! blank home, so the entries of disjoint patterns add up to a lower bound.

mod prove;
mod shapes;
mod table;

pub use shapes::{Shapes, dense};
pub use table::{MAX_PATTERN_TILES, Pattern, PatternTable, is_own_transpose, transposed};
