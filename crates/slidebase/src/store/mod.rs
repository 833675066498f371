//! Table files: their names, their bytes, and checked reading. What the entries mean is not known here.

pub(crate) mod format;
mod key;
mod mapped;
mod table_file;

pub(crate) use key::{Orientation, board_argument};
pub(crate) use mapped::{BadBlock, Body, Mapped};
pub use table_file::{TableFile, TableKind};
