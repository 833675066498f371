//! Builds [`slidebase`] tables with a word-parallel breadth-first search.
//!
//! Give a [`Generator`] to a [`Tablebase`](slidebase::Tablebase), and tables are built on first use:
//!
//! ```no_run
#![doc = include_str!("../examples/game.rs")]
//! ```

mod cells;
mod engine;
mod full;
mod generator;
mod hubs;
mod patterns;
mod publish;
mod resources;
mod run;
mod splits;

pub use generator::Generator;
use run::Run;
pub use run::{Cost, Phase, Progress};
