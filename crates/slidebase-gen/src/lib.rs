//! Builds [`slidebase`] tables with a word-parallel breadth-first search.
//!
//! Give a [`Generator`] to a [`Tablebase`](slidebase::Tablebase), and tables are built on first use:
//!
//! ```no_run
#![doc = include_str!("../examples/game.rs")]
//! ```

mod board_space;
mod cells;
mod corridors;
mod engine;
mod entries;
mod folder;
mod full;
mod generator;
mod hubs;
mod job;
mod patterns;
mod plan;
mod publish;
mod resources;
mod run;
mod search;
mod sync;

pub use generator::Generator;
use run::Run;
pub use run::{Cost, Phase, Progress};
pub use search::Cluster;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
