//! An evaluation for rectangles of up to 8x8, which `cargo xtask fit` has fitted to its own solving.
//!
//! It is a network with one hidden layer. Each *feature* of a position, such as "tile 9 is in cell 3", has a
//! row of [`LANES`] weights. The rows are added up, and the sums that are positive are weighed to give the
//! value. That is done in two *views*, the position and its transpose. A move changes one feature of a tile,
//! so it costs a few vector additions. The value is no bound: it only ranks the positions of a beam.

mod frame;
mod guide;
#[cfg(test)]
mod tests;

pub use frame::{Feature, Frame, placement};
pub(crate) use guide::FittedGuide;

/// The longest side of a board.
pub const SIDE: usize = 8;
/// Of the largest board.
pub const CELLS: usize = SIDE * SIDE;
/// The weights in a row.
pub const LANES: usize = 64;
/// The position and its transpose.
pub const VIEWS: usize = 2;

/// After the rows of the tiles come four for each cell of the blank, one for each width, and one for each height.
const BLANK_ROWS: usize = CELLS * CELLS;
const SIZE_ROWS: usize = BLANK_ROWS + 4 * CELLS;
/// The number of features.
pub const ROWS: usize = SIZE_ROWS + 2 * SIDE;

/// One move, in a rank.
pub const UNIT: i32 = 1 << 14;
