//! Table files: their names, their bytes, and checked reading. What the entries mean is not known here.

pub mod format;
mod key;
mod mapped;
mod table_file;

pub use key::{Orientation, board_argument};
pub use mapped::{BadBlock, Body, Mapped};
pub use table_file::{TableFile, TableKind};
