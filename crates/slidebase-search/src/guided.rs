//! The searches that pattern tables guide, behind one type for every size of board.

use slidebase_puzzle::{Move, Position};
use slidebase_table::pattern::PatternTable;
use slidebase_table::store::Identity;
use slidebase_table::{Error, TableFile, TableKind};

use super::beam::Improved;
use super::deepening::{self, Spare};
use super::{Budget, Proof};
use crate::heuristic::Heuristic;
use crate::pattern_beam::improve;

/// Pattern tables, ready to search toward one goal. Small boards get smaller nodes.
#[derive(Debug)]
pub struct Guided(Nodes);

#[derive(Debug)]
enum Nodes {
    Small(Box<Heuristic<16, 2>>, Spare<16, 2>),
    Large(Box<Heuristic<25, 4>>, Spare<25, 4>),
}

impl Guided {
    /// Opens the tables in `file`.
    pub fn open(file: &TableFile, goal: &Position) -> Result<Guided, Error> {
        let table = PatternTable::open(file)?;
        Ok(Guided(match goal.board().cell_count() {
            ..=16 => Nodes::Small(Box::new(Heuristic::new(table, goal)), Spare::default()),
            _ => Nodes::Large(Box::new(Heuristic::new(table, goal)), Spare::default()),
        }))
    }

    /// Searches for a shortest solution of at most `max_moves`.
    pub fn search(&self, start: &Position, max_moves: u32, budget: Budget) -> Result<Proof, Error> {
        match &self.0 {
            Nodes::Small(heuristic, spare) => deepening::search(heuristic, spare, start, max_moves, budget),
            Nodes::Large(heuristic, spare) => deepening::search(heuristic, spare, start, max_moves, budget),
        }
    }

    /// Looks for a good solution by beam search.
    pub fn improve(&self, start: &Position, budget: Budget) -> Result<Improved, Error> {
        match &self.0 {
            Nodes::Small(heuristic, _) => improve(heuristic, start, budget),
            Nodes::Large(heuristic, _) => improve(heuristic, start, budget),
        }
    }
}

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
