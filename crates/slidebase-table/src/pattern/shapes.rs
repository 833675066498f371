//! What the two metrics' patterns have in common.
//!
//! A position of a pattern is a *shape* and an *order*. The order is that of its numbered tiles in reading
//! order, and the shape is all else that matters. Shapes have two colours, and every move changes the colour.

use std::fmt::Debug;
use std::sync::Arc;

use slidebase_puzzle::Board;

use super::PatternSpec;
use crate::index::Shuffle;

/// The numbering of the shapes of every pattern of one size on one board, and the moves between them.
pub trait Shapes: Debug + Send + Sync + Sized {
    type Shape: Copy + Debug + Send + Sync;

    /// For patterns with as many tiles as `spec`. `None` if there are more shapes than this can number.
    fn new(board: &Board, spec: PatternSpec) -> Option<Self>;

    /// The number of shapes.
    fn count(&self) -> u32;

    /// Each shape, by rising number.
    fn all(&self) -> impl Iterator<Item = Self::Shape>;

    fn number(&self, shape: Self::Shape) -> u32;

    /// The shape of a pattern's goal, where the blank is on `blank`.
    fn home(&self, spec: PatternSpec, blank: u32) -> Self::Shape;

    /// Whether every way between the two shapes has an odd number of moves.
    fn differ_in_colour(&self, one: Self::Shape, other: Self::Shape) -> bool;

    /// Every move: the shape that it leads to, and what it does to the order.
    fn moves(&self, shape: Self::Shape) -> impl Iterator<Item = (Self::Shape, Shuffle)>;

    /// The length of a pattern's table.
    fn bytes(&self) -> u64;

    /// Which bit of that table is the entry of a shape and an order. `parity` is 1 for an odd order.
    fn entry(&self, shape_number: u32, rank: u32, parity: u32) -> u64;
}

/// The shapes of each pattern, shared among those of one size. `None` if some cannot be numbered.
pub fn shapes_of<S: Shapes>(board: &Board, specs: impl Iterator<Item = PatternSpec>) -> Option<Vec<Arc<S>>> {
    let mut known: Vec<(PatternSpec, Arc<S>)> = Vec::new();
    for spec in specs {
        let shapes = match known.iter().find(|(earlier, _)| earlier.is_as_large_as(spec)) {
            Some((_, shapes)) => shapes.clone(),
            None => Arc::new(S::new(board, spec)?),
        };
        known.push((spec, shapes));
    }
    Some(known.into_iter().map(|(_, shapes)| shapes).collect())
}
