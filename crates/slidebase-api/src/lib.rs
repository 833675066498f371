#![doc = include_str!("../README.md")]

mod answers;
mod question;
mod request;
mod tables;
#[cfg(test)]
mod typescript;

pub use question::{Effort, Question, ROUTES};
pub use tables::{TableState, Tables, share_built};
