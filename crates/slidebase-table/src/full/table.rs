//! An open full table, seen from one goal.

use std::path::Path;

use slidebase_puzzle::{Goal, Metric, Move, Position, Symmetry};

use super::label_ranker::LabelRanker;
use super::ranker::DistinctRanker;
use super::view::View;
use super::walk::{self, Reader};
use super::{Arrangement, Layout};
use crate::index::Index;
use crate::store::{Identity, Labels, Mapped, Orientation};
use crate::{Error, Fault, Histogram, Refusal, TableFile, TableKind};

/// A full table: the exact distance and a best move of every position of one board.
///
/// Opening maps the file and reads only its head. Any number of threads may share one table.
/// Every query gives `None` for a position that cannot reach the goal. Distances are in the table's metric,
/// and a solution has a [`Move`] for each tile that moves in either.
///
/// Most programs want a `Solver`, which finds the file and serves larger boards too.
#[derive(Debug)]
pub struct Table {
    pub(super) reader: Reader,
    ranker: AnyRanker,
    histogram: Histogram,
}

#[derive(Debug)]
enum AnyRanker {
    Distinct(DistinctRanker),
    Labelled(LabelRanker),
}

/// Calls a function of [`walk`], each of which is compiled once for each ranker.
macro_rules! with_ranker {
    ($table:ident, $function:expr, $($argument:expr),*) => {
        match &$table.ranker {
            AnyRanker::Distinct(ranker) => $function(&$table.reader, ranker, $($argument),*),
            AnyRanker::Labelled(ranker) => $function(&$table.reader, ranker, $($argument),*),
        }
    };
}

fn full_table(goal: &Goal, metric: Metric) -> Result<Identity, Refusal> {
    let identity = Identity::of(TableKind::Full, goal);
    let identity = identity.ok_or_else(|| Refusal::NoTableForLabels { board: goal.board().to_string() })?;
    Ok(Identity { metric, ..identity })
}

impl Table {
    /// Opens the table at `path`, to answer for `goal`.
    ///
    /// One file serves every goal with the blank in the same cell, on a turned or flipped board too.
    ///
    /// # Errors
    /// If the file is missing, unreadable, damaged in its head, or for another board.
    pub fn open(path: impl AsRef<Path>, goal: impl Into<Goal>) -> Result<Table, Error> {
        let (path, goal) = (path.as_ref(), &goal.into());
        let metric =
            TableFile::found_at(path).and_then(Result::ok).map(|file| file.metric()).unwrap_or_default();
        Table::open_file(&TableFile::at(path, full_table(goal, metric)?), goal)
    }

    /// As [`Table::open`], for a table in memory: a `Vec<u8>`, or what `include_bytes!` gives.
    ///
    /// # Errors
    /// If the bytes are damaged in their head, or are not the full table for this goal.
    pub fn from_bytes(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        goal: impl Into<Goal>,
    ) -> Result<Table, Error> {
        let goal = &goal.into();
        let file = TableFile::from_bytes(bytes)?;
        if *file.identity() != full_table(goal, file.metric())? {
            return Err(file.bad(Fault::OtherBoard { holds: file.identity().to_string() }));
        }
        Table::open_file(&file, goal)
    }

    /// `file` must be a full table that serves `goal`.
    #[doc(hidden)]
    pub fn open_file(file: &TableFile, goal: &Goal) -> Result<Table, Error> {
        let labelled = (!goal.is_ordinary()).then(|| Labels::standard(goal)).flatten();
        let orientation =
            labelled.map_or_else(|| Orientation::of(goal.position()), |(orientation, _)| orientation);
        Table::open_turned(file, goal.position(), orientation.symmetry)
    }

    /// Opens `file` for its own standard goal.
    #[doc(hidden)]
    pub fn open_standard(file: &TableFile) -> Result<Table, Error> {
        Table::open_turned(
            file,
            file.goal(),
            Symmetry::all(file.goal().board()).next().expect("there are eight"),
        )
    }

    /// `symmetry` lays `goal` on the standard goal.
    fn open_turned(file: &TableFile, goal: &Position, symmetry: Symmetry) -> Result<Table, Error> {
        let mapped = Mapped::open(file)?;
        if symmetry.position(goal).board() != file.goal().board() {
            return Err(mapped.inconsistent("its goal is not a standard one"));
        }
        let (layout, histogram) =
            Layout::read(file.identity(), &mapped.metadata.content, mapped.metadata.body_len)
                .map_err(|fault| file.bad(fault))?;
        let histogram = Histogram::new(histogram.to_vec());
        let ranker = match &layout.graph.board.index {
            Index::Distinct(tiles) => AnyRanker::Distinct(DistinctRanker::new(*tiles)),
            Index::Labelled(index) => AnyRanker::Labelled(LabelRanker::new(index)),
        };
        let view = View::new(&layout.graph.board, goal, symmetry);
        Ok(Table { reader: Reader::new(mapped, layout, view)?, ranker, histogram })
    }

    /// The goal that distances are measured to.
    pub fn goal(&self) -> &Position {
        &self.reader.view.goal
    }

    /// How many positions lie at each distance.
    pub fn histogram(&self) -> &Histogram {
        &self.histogram
    }

    /// Whether every arrangement has an entry of its own, not just those with the blank on a hub.
    pub fn has_every_cell(&self) -> bool {
        self.reader.layout.hubs == self.reader.layout.graph.all()
    }

    /// The fewest moves to the goal. Allocates nothing.
    ///
    /// # Errors
    /// If the position is on another board, or the part of the table that it needs is damaged.
    pub fn distance(&self, position: &Position) -> Result<Option<u32>, Error> {
        self.distance_of(self.reader.view.arrange(position)?)
    }

    /// The first move of a shortest solution; `None` at the goal too.
    ///
    /// # Errors
    /// As for [`Table::distance`].
    pub fn best_move(&self, position: &Position) -> Result<Option<Move>, Error> {
        let start = self.reader.view.arrange(position)?;
        with_ranker!(self, walk::best_move, start).map_err(|block| self.mapped().damaged(block))
    }

    /// A shortest solution.
    ///
    /// # Errors
    /// As for [`Table::distance`].
    pub fn solution(&self, position: &Position) -> Result<Option<Vec<Move>>, Error> {
        let mut solution = [None];
        with_ranker!(self, walk::solutions::<_, 1>, std::slice::from_ref(position), &mut solution)?;
        Ok(solution[0].take())
    }

    /// [`Table::distance`] for many positions, several times faster because their cache misses overlap.
    ///
    /// # Errors
    /// If any one position fails.
    pub fn distances(&self, positions: &[Position]) -> Result<Vec<Option<u32>>, Error> {
        self.prepare_for(positions.len());
        let mut distances = vec![None; positions.len()];
        with_ranker!(self, walk::distances, positions, &mut distances)?;
        Ok(distances)
    }

    /// [`Table::solution`] for many positions, several times faster because their cache misses overlap.
    ///
    /// # Errors
    /// If any one position fails.
    pub fn solutions(&self, positions: &[Position]) -> Result<Vec<Option<Vec<Move>>>, Error> {
        self.prepare_for(positions.len());
        let mut solutions = vec![None; positions.len()];
        with_ranker!(self, walk::solutions::<_, 16>, positions, &mut solutions)?;
        Ok(solutions)
    }

    /// The error for a table that contradicts itself or the rules.
    #[doc(hidden)]
    pub fn inconsistent(&self, what: impl Into<String>) -> Error {
        self.mapped().inconsistent(what)
    }

    #[doc(hidden)]
    pub fn miscounted(&self) -> Error {
        self.mapped().inconsistent("its entries disagree with its histogram")
    }

    fn prepare_for(&self, positions: usize) {
        // With a position for every half megabyte, read-ahead would fetch little that is not wanted.
        if positions as u64 > self.reader.layout.body_len() >> 19 {
            self.mapped().expect_bulk_reads();
        }
    }

    pub(crate) fn mapped(&self) -> &Mapped {
        &self.reader.mapped
    }

    #[inline]
    pub(super) fn distance_of(&self, start: Arrangement) -> Result<Option<u32>, Error> {
        with_ranker!(self, walk::distance, start).map_err(|block| self.mapped().damaged(block))
    }
}
