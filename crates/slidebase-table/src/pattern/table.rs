//! An open file of pattern databases.
//!
//! An entry is bit 1 of the distance. Bit 0 is the shape's colour, and a move changes the distance by
//! exactly one, so that one bit tells a search whether it rose or fell: the neighbours of a position at
//! distance 5 are at 4, where bit 1 is clear, or at 6, where it is set.

use std::sync::Arc;

use slidebase_puzzle::Metric;

use super::choice::PatternSet;
use super::{PatternSpec, Regions, Shapes, SlideClasses, dense, shapes_of};
use crate::index::{Places, rank};
use crate::store::{MAX_PATTERN_TILES, Mapped};
use crate::{Error, TableFile};

#[derive(Debug)]
pub struct PatternDatabase<S: Shapes> {
    pub mapped: Mapped,
    /// As in a [`PatternSet`].
    pub lists: Vec<Vec<Pattern<S>>>,
}

#[derive(Debug)]
pub struct Pattern<S: Shapes> {
    pub spec: PatternSpec,
    pub shapes: Arc<S>,
    /// Where its entries begin in the body.
    pub first_bit: u64,
    /// The shape of its goal.
    home: S::Shape,
    /// No entry is farther from the goal.
    diameter: u32,
}

impl<S: Shapes> Clone for Pattern<S> {
    fn clone(&self) -> Self {
        Pattern { shapes: self.shapes.clone(), ..*self }
    }
}

/// Maps a file of pattern databases, and checks that they suit its goal.
pub(super) fn open_set(file: &TableFile) -> Result<(Mapped, PatternSet), Error> {
    let mapped = Mapped::open(file)?;
    // Even one search reads all over the file.
    mapped.expect_bulk_reads();
    match PatternSet::from_content(&mapped.metadata.content, file.goal(), file.metric()) {
        Some(set) => Ok((mapped, set)),
        None => Err(mapped.inconsistent("its patterns do not split the board's tiles")),
    }
}

/// Maps a file whose length fits its patterns.
pub(super) fn open_fitting(file: &TableFile) -> Result<Mapped, Error> {
    Ok(match file.metric() {
        Metric::Slides => PatternDatabase::<SlideClasses>::open(file)?.mapped,
        _ => PatternDatabase::<Regions>::open(file)?.mapped,
    })
}

/// Checks that the file's length fits its patterns, and every checksum.
pub(crate) fn verify(file: &TableFile, threads: usize, progress: &(dyn Fn(f64) + Sync)) -> Result<(), Error> {
    open_fitting(file)?.verify(threads, progress).map(drop)
}

impl<S: Shapes> PatternDatabase<S> {
    pub fn open(file: &TableFile) -> Result<Self, Error> {
        let (mapped, set) = open_set(file)?;
        let board = file.goal().board();
        let blank = dense(board, file.goal().blank());
        let shapes = shapes_of::<S>(board, set.stored().map(|&(spec, _)| spec));
        let shapes = shapes.ok_or_else(|| mapped.inconsistent("a pattern has too many shapes"))?;
        let mut stored: Vec<Pattern<S>> = Vec::new();
        let mut bytes = 0;
        for (&(spec, ref histogram), shapes) in set.stored().zip(shapes) {
            let first_bit = 8 * bytes;
            bytes += shapes.bytes();
            let diameter = histogram.len() as u32 - 1;
            stored.push(Pattern { spec, home: shapes.home(spec, blank), shapes, first_bit, diameter });
        }
        if bytes != mapped.metadata.body_len {
            return Err(mapped.inconsistent("its length does not fit its patterns"));
        }
        let find =
            |(spec, _): &(PatternSpec, _)| stored.iter().find(|pattern| pattern.spec == *spec).cloned();
        let lists = set.lists.iter().map(|list| list.iter().map(find).collect()).collect::<Option<_>>();
        let lists = lists.ok_or_else(|| mapped.inconsistent("a pattern has no entries"))?;
        Ok(PatternDatabase { mapped, lists })
    }

    /// A pattern's entry in full, found by counting the steps downhill to the goal. `places` has the place
    /// of each numbered tile among them.
    pub fn distance(
        &self,
        pattern: &Pattern<S>,
        mut shape: S::Shape,
        mut places: Places,
    ) -> Result<u32, Error> {
        let bit_of = |shape: S::Shape, places: &Places| {
            let (rank, is_odd) = rank(places[..pattern.spec.tiles() as usize].iter().copied());
            pattern.bit(shape, rank as u32, is_odd.into())
        };
        let body = self.mapped.body();
        let read = |bit: u64| body.bit(bit).map_err(|block| self.mapped.damaged(block));
        let goal = bit_of(pattern.home, &std::array::from_fn(|tile| tile as u8));
        let mut here = bit_of(shape, &places);
        // The distance, modulo 4.
        let mut residue = 2 * read(here)? + u32::from(pattern.shapes.differ_in_colour(shape, pattern.home));
        let mut neighbours = Vec::new();
        for distance in 0..=pattern.diameter {
            if here == goal {
                return Ok(distance);
            }
            residue = (residue + 3) % 4;
            neighbours.clear();
            for (next, shuffle) in pattern.shapes.moves(shape) {
                let mut moved = places;
                moved[..MAX_PATTERN_TILES].iter_mut().for_each(|place| *place = shuffle.apply(*place));
                let bit = bit_of(next, &moved);
                body.prefetch((bit / 8) as usize);
                neighbours.push((bit, next, moved));
            }
            for &neighbour in &neighbours {
                if read(neighbour.0)? == residue / 2 {
                    (here, shape, places) = neighbour;
                    break;
                }
            }
        }
        Err(self.contradiction())
    }

    pub fn contradiction(&self) -> Error {
        self.mapped.inconsistent("its entries do not lead to the goal")
    }
}

impl<S: Shapes> Pattern<S> {
    /// Which bit of the body is the entry of a shape and an order.
    #[inline(always)]
    pub fn bit(&self, shape: S::Shape, rank: u32, parity: u32) -> u64 {
        self.first_bit + self.shapes.entry(self.shapes.number(shape), rank, parity)
    }
}
