//! Pattern databases, at one bit an entry.
//!
//! A *pattern* is a simpler puzzle, in which only some tiles can be told apart. Its table holds the distance
//! of each of that puzzle's positions, which is a lower bound for every real position that looks the same.

mod cells;
mod choice;
mod lines;
mod plain;
mod prove;
mod regions;
mod shapes;
mod table;

pub use cells::{bits, dense, is_own_transpose, transposed};
pub use choice::{PatternSet, PatternSpec, SLIDE_VIEWS};
pub use lines::{Line, MAX_SLIDE_CELLS, SlideClass, SlideClasses};
pub use regions::{Region, Regions};
pub use shapes::{Shapes, shapes_of};
pub use table::{Pattern, PatternDatabase};
pub(crate) use {prove::prove, table::verify};
