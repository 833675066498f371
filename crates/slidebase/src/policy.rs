//! From a goal and the tables at hand to the method. Every threshold of that choice stands here.

use slidebase_puzzle::{Board, Metric, Position};
use slidebase_table::store::Identity;
use slidebase_table::{Patterns, Refusal, TableFile, TableKind};

/// Up to this many cells a full table is small enough to be built on first use.
const LOOKED_UP_CELLS: usize = 13;
/// Up to this many cells a board's name alone means its full table. On the last of them that takes
/// gigabytes, so pattern tables stand in until it is asked for.
const USUALLY_FULL_CELLS: usize = 14;
/// Up to this many cells an answer is proven unless the caller says otherwise.
const PROVEN_CELLS: usize = 16;

/// What a table-free search may try before pattern tables are opened (a millisecond), or built (seconds).
const NODES_BEFORE_OPENING: u64 = 10_000;
const NODES_BEFORE_BUILDING: u64 = 5_000_000;

/// Whether a search on this board goes on to a proof, unless the caller says otherwise.
pub(crate) fn proves(board: &Board) -> bool {
    board.cell_count() <= PROVEN_CELLS
}

/// What a solver can do about a table that is missing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Means {
    pub(crate) can_build_full: bool,
    pub(crate) can_build_patterns: bool,
    /// The caller takes a search where a full table would be usual.
    pub(crate) may_search: bool,
}

impl Means {
    pub(crate) const NONE: Means =
        Means { can_build_full: false, can_build_patterns: false, may_search: false };
}

/// The pattern tables that a search turns to once it has spent `after_nodes` without them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guidance<'a> {
    pub(crate) file: &'a TableFile,
    pub(crate) after_nodes: u64,
}

/// The tables that could serve one goal in one metric, whether they are there or not.
#[derive(Debug)]
pub(crate) struct Policy {
    board: Board,
    full: Option<TableFile>,
    count: Option<TableFile>,
    /// The strongest first.
    patterns: Vec<TableFile>,
    /// Those of them that are built if none is there.
    wanted_patterns: Option<TableFile>,
}

impl Policy {
    /// With `chosen` patterns no others are used. `locate` says where a table lies, or would lie.
    pub(crate) fn new(
        goal: &Position,
        metric: Metric,
        chosen: Option<&Patterns>,
        locate: impl Fn(Identity) -> TableFile,
    ) -> Policy {
        let board = goal.board().clone();
        let cells = board.cell_count();
        if cells > TableKind::MAX_PATTERN_CELLS {
            return Policy { board, full: None, count: None, patterns: Vec::new(), wanted_patterns: None };
        }
        let standard = Identity { metric, ..Identity::new(TableKind::Full, goal) };
        let usual_kind = if cells <= USUALLY_FULL_CELLS { TableKind::Full } else { TableKind::Patterns };
        let file = |kind, patterns: &Patterns| {
            let file = locate(Identity { kind, patterns: patterns.clone(), ..standard.clone() });
            if kind == usual_kind && *patterns == Patterns::Standard { file.usual() } else { file }
        };
        let whole = |kind| (cells <= TableKind::MAX_FULL_CELLS).then(|| file(kind, &Patterns::Standard));
        let has_patterns = metric == Metric::Tiles;
        let sets = match chosen {
            _ if !has_patterns => Vec::new(),
            Some(chosen) => vec![chosen],
            None => vec![&Patterns::Large, &Patterns::Standard, &Patterns::Small],
        };
        Policy {
            board,
            full: whole(TableKind::Full),
            count: whole(TableKind::Count),
            patterns: sets.into_iter().map(|set| file(TableKind::Patterns, set)).collect(),
            wanted_patterns: has_patterns
                .then(|| file(TableKind::Patterns, chosen.unwrap_or(&Patterns::Standard))),
        }
    }

    /// The table of one kind.
    pub(crate) fn file(&self, kind: TableKind) -> Result<&TableFile, Refusal> {
        let (board, cells) = (self.board.to_string(), self.board.cell_count());
        if kind == TableKind::Patterns {
            let most = TableKind::MAX_PATTERN_CELLS;
            return self.wanted_patterns.as_ref().ok_or(Refusal::NoTable { board, cells, most });
        }
        let file = if kind == TableKind::Count { &self.count } else { &self.full };
        file.as_ref().ok_or(Refusal::NoFullTable { board, cells, most: TableKind::MAX_FULL_CELLS })
    }

    /// The kind of table that the board's name alone means.
    pub(crate) fn usual_kind(&self) -> TableKind {
        if self.board.cell_count() <= USUALLY_FULL_CELLS { TableKind::Full } else { TableKind::Patterns }
    }

    /// Every table that could answer, in the order in which they are preferred.
    pub(crate) fn serving(&self) -> impl Iterator<Item = &TableFile> {
        self.full.iter().chain(&self.patterns)
    }

    /// The full table, if it is there already.
    pub(crate) fn full_at_hand(&self) -> Option<&TableFile> {
        self.full.as_ref().filter(|file| file.exists())
    }

    /// The full table for a question that only it can answer.
    pub(crate) fn full_needed(&self) -> Result<&TableFile, Refusal> {
        let file = self.file(TableKind::Full)?;
        match self.usual_kind() == TableKind::Full || file.exists() {
            true => Ok(file),
            false => Err(Refusal::FullTableNotBuilt { board: self.board.to_string() }),
        }
    }

    /// The table that gives the histogram: the full one, unless only a count is there.
    pub(crate) fn histogram_source(&self) -> Result<&TableFile, Refusal> {
        let count = self.count.as_ref().filter(|count| self.full_at_hand().is_none() && count.exists());
        count.map_or_else(|| self.full_needed(), Ok)
    }

    /// Whether positions are read from the full table rather than searched for. If that is missing and
    /// cannot be built, the answer is then an error that says so.
    pub(crate) fn looks_up(&self, means: Means) -> bool {
        let cells = self.board.cell_count();
        if cells <= LOOKED_UP_CELLS {
            return means.can_build_full || !means.may_search || self.full_at_hand().is_some();
        }
        let has_other_way = || means.may_search || self.guidance(means).is_some();
        self.full_at_hand().is_some() || cells <= USUALLY_FULL_CELLS && !has_other_way()
    }

    /// The pattern tables for a search: the strongest that are there, or else those that can be built.
    pub(crate) fn guidance(&self, means: Means) -> Option<Guidance<'_>> {
        if let Some(file) = self.patterns.iter().find(|file| file.exists()) {
            return Some(Guidance { file, after_nodes: NODES_BEFORE_OPENING });
        }
        let file = self.wanted_patterns.as_ref().filter(|_| means.can_build_patterns)?;
        Some(Guidance { file, after_nodes: NODES_BEFORE_BUILDING })
    }
}
