//! The one breadth-first search, on 60 arrangements to a word: what a level does to one bucket.
//!
//! Each node of a [`Space`] has one bit per order of its tiles. What is within d moves at a node is the
//! union, over its edges, of what is within d less the edge's length at the other end. So a level makes each
//! segment afresh, by *pulling* the segments that its moves lead to. A segment has one writer, so there are
//! no atomics, and the result depends on neither the threads nor the order of the buckets.
//!
//! Where buckets live, and in what order they are made, is the business of [`crate::search`].

mod bit_plane;
mod census;
mod kernel;
mod layer;
mod level;
mod lists;
mod merge;
mod pool;
mod program;
mod pulls;
mod recorded;
mod set;
mod simd;
mod sizes;
mod space;
mod swizzle;
mod words;

pub(crate) use bit_plane::flipped_plane;
pub(crate) use census::{Census, MAX_BASELINES, Tally};
pub(crate) use level::{Engine, Level, Pieces};
pub(crate) use pool::{Buffer, Pool, SECTOR_WORDS};
pub(crate) use pulls::Sources;
pub(crate) use recorded::{RecordedBucket, RecordedSegment};
pub(crate) use simd::Simd;
pub(crate) use sizes::Orders;
pub(crate) use space::{Bucket, Node, NodeSpec, Record, Source, Space};
pub(crate) use words::{Words, refused};
