//! A few tiles alone on a board: how many moves of their own take them home, if all others move for free.
//!
//! That is a pattern database, small enough to be worked out for one position in milliseconds. The graph of
//! such placements depends only on the board and the number of tiles. So one breadth-first search serves many
//! *groups* of tiles at once, each in a bit of its own, its *lane*.

mod distances;
mod graph;
mod groups;
mod losses;

pub(crate) use graph::MAX_TILES;
pub(crate) use groups::{Groups, Tally};
pub(crate) use losses::Losses;
