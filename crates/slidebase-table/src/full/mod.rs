//! Full tables: the distance and a best move of every position, stored for the hub cells only.

mod layout;
mod prove;
mod ranker;
mod shell;
mod table;
mod walk;

pub use layout::{CellGraph, Layout};
pub use shell::Shell;
pub use table::Table;
