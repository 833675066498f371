//! The way in to pattern tables for tests and the fuzzer.

use slidebase_puzzle::{Move, Position};
use slidebase_table::store::Identity;
use slidebase_table::{Error, TableFile, TableKind};

use crate::{Budget, Guided};

/// The search over pattern tables, without the solver that would prefer a full table on a small board.
#[derive(Debug)]
pub struct PatternSearch(Guided);

impl PatternSearch {
    /// Where the pattern tables for `goal` lie.
    pub fn file(folder: &std::path::Path, goal: &Position) -> TableFile {
        TableFile::named(folder, Identity::new(TableKind::Patterns, goal))
    }

    /// Opens them.
    pub fn open(file: &TableFile, goal: &Position) -> Result<PatternSearch, Error> {
        Guided::open(file, goal).map(PatternSearch)
    }

    /// The bound that about `nodes` expansions prove for a solvable position, and any solution found.
    pub fn search(
        &self,
        start: &Position,
        max_moves: u32,
        nodes: u64,
    ) -> Result<(u32, Option<Vec<Move>>), Error> {
        let proof = self.0.search(start, max_moves, Budget { threads: 2, nodes, ..Budget::UNLIMITED })?;
        Ok((proof.lower_bound, proof.moves))
    }
}
