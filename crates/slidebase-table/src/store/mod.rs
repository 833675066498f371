//! Table files: their names, their bytes, and checked reading. What the entries mean is not known here.

mod bytes;
pub mod format;
mod identity;
mod key;
mod labels;
mod mapped;
mod split;
mod table_file;

pub use identity::{Identity, Patterns, TableKind};
pub use key::Orientation;
pub use labels::Labels;
pub use mapped::{BadBlock, Body, Mapped};
pub(crate) use split::is_partition;
pub use split::{BadSplit, MAX_PATTERN_TILES, MAX_PATTERNS, Split};
pub use table_file::TableFile;
