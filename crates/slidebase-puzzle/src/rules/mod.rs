//! The rules of the game. Nothing here does I/O or knows of tables.

mod board;
mod goal;
mod goal_name;
mod metric;
mod moves;
mod position;
mod solvability;
mod symmetry;

pub use board::Board;
pub use goal::Goal;
pub use goal_name::GoalName;
pub use metric::{Metric, Push, UnknownMetric};
pub use moves::{IllegalMove, Move};
#[cfg(feature = "text")]
pub(crate) use position::tile_name;
pub use position::{Position, PositionError};
pub use solvability::{Orbit, Unsolvable};
pub use symmetry::Symmetry;
