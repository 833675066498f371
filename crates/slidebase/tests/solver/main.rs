//! The solver's answers, against a plain BFS and published figures.

mod analyses;
#[path = "../../../slidebase-gen/tests/common/mod.rs"]
mod common;
mod counts;
mod hints;
mod options;
mod policy;
mod questions;
mod shapes;
