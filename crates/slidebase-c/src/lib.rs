//! slidebase as a C library: C's values in, the library's answers out. It has no puzzle logic.
//!
//! The doc comments here become those of `include/slidebase.h`, which a test writes and checks.
#![expect(unsafe_code, reason = "C passes raw pointers, and finds functions by their plain names")]

mod pointers;
mod positions;
mod questions;
mod solver;
mod status;
