//! From a goal and the tables at hand to the method. Every threshold of that choice stands here.

use slidebase_puzzle::{Board, Metric, Target};
use slidebase_table::pattern::MAX_SLIDE_CELLS;
use slidebase_table::store::Identity;
use slidebase_table::{Patterns, Refusal, TableFile, TableKind};

/// Up to this many cells a full table is small enough to be built on first use.
const LOOKED_UP_CELLS: usize = 13;
/// With labels it goes by the arrangements that look different: this many take seconds, and a gigabyte.
const LOOKED_UP_LABELLED: f64 = 1e9;
/// Up to this many cells a board's name alone means its full table. On the last of them that takes
/// gigabytes, so pattern tables stand in until it is asked for.
const USUALLY_FULL_CELLS: usize = 14;
/// Up to this many cells an answer is proven unless the caller says otherwise.
const PROVEN_CELLS: usize = 16;

/// A search over pattern tables tries each solved position of a labelled goal, so they must be few.
/// Up to 16 cells, a goal with more has so few arrangements that it gets its full table.
const MAX_SOLVED_POSITIONS: f64 = 200_000.0;

/// What a table-free search may try before pattern tables are opened (a millisecond), or built (seconds).
const NODES_BEFORE_OPENING: u64 = 10_000;
const NODES_BEFORE_BUILDING: u64 = 5_000_000;

/// Whether a search on this board goes on to a proof, unless the caller says otherwise.
pub(crate) fn proves(board: &Board) -> bool {
    board.cell_count() <= PROVEN_CELLS
}

/// How readily a goal gets its full table.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Readiness {
    OnFirstUse,
    /// The goal's name alone means it, but a search stands in until it is asked for.
    Usual,
    OnRequest,
}

/// The full table for a target, unless it is past the limits of the index.
fn full_table(target: &Target, metric: Metric) -> Option<(Identity, Readiness)> {
    let cells = target.board().cell_count();
    if target.is_ordinary() && cells > TableKind::MAX_FULL_CELLS {
        return None;
    }
    let table = Identity { metric, ..Identity::of_target(TableKind::Full, target)? };
    let readiness = match cells {
        _ if table.labels.is_some() && table.arrangements() <= LOOKED_UP_LABELLED => Readiness::OnFirstUse,
        _ if table.labels.is_some() => Readiness::OnRequest,
        ..=LOOKED_UP_CELLS => Readiness::OnFirstUse,
        USUALLY_FULL_CELLS => Readiness::Usual,
        _ => Readiness::OnRequest,
    };
    Some((table, readiness))
}

fn most_pattern_cells(metric: Metric) -> usize {
    if metric == Metric::Slides { MAX_SLIDE_CELLS } else { TableKind::MAX_PATTERN_CELLS }
}

/// The standard pattern tables for a target, if any serve it. Labels use those of their ordinary goal.
fn pattern_tables(target: &Target, metric: Metric) -> Option<Identity> {
    (target.board().cell_count() <= most_pattern_cells(metric)
        && target.solved_count() <= MAX_SOLVED_POSITIONS)
        .then(|| Identity { metric, ..Identity::new(TableKind::Patterns, target.goal()) })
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
    metric: Metric,
    is_labelled: bool,
    readiness: Readiness,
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
        target: &Target,
        metric: Metric,
        chosen: Option<&Patterns>,
        locate: impl Fn(Identity) -> TableFile,
    ) -> Policy {
        let (full, readiness) = full_table(target, metric).unzip();
        let readiness = readiness.unwrap_or(Readiness::OnRequest);
        let is_usually_full = readiness <= Readiness::Usual;
        let file = |identity, is_usual| if is_usual { locate(identity).usual() } else { locate(identity) };
        let standard = pattern_tables(target, metric);
        let patterns = |set: &Patterns| {
            let is_usual = !is_usually_full && target.is_ordinary() && *set == Patterns::Standard;
            Some(file(Identity { patterns: set.clone(), ..standard.clone()? }, is_usual))
        };
        let sets =
            chosen.map_or(vec![&Patterns::Large, &Patterns::Standard, &Patterns::Small], |set| vec![set]);
        Policy {
            board: target.board().clone(),
            metric,
            is_labelled: !target.is_ordinary(),
            readiness,
            count: full.clone().map(|full| locate(Identity { kind: TableKind::Count, ..full })),
            full: full.map(|full| file(full, is_usually_full)),
            patterns: sets.into_iter().filter_map(patterns).collect(),
            wanted_patterns: patterns(chosen.unwrap_or(&Patterns::Standard)),
        }
    }

    /// The table of one kind.
    pub(crate) fn file(&self, kind: TableKind) -> Result<&TableFile, Refusal> {
        let file = match kind {
            TableKind::Patterns => &self.wanted_patterns,
            TableKind::Count => &self.count,
            _ => &self.full,
        };
        let board = self.board.to_string();
        let cells = self.board.cell_count();
        file.as_ref().ok_or(match kind {
            _ if self.is_labelled => Refusal::NoTableForLabels { board },
            TableKind::Patterns => Refusal::NoTable { board, cells, most: most_pattern_cells(self.metric) },
            _ => Refusal::NoFullTable { board, cells, most: TableKind::MAX_FULL_CELLS },
        })
    }

    /// The kind of table that the board's name alone means.
    pub(crate) fn usual_kind(&self) -> TableKind {
        let has_no_other = self.is_labelled && self.wanted_patterns.is_none();
        if self.readiness <= Readiness::Usual || has_no_other { TableKind::Full } else { TableKind::Patterns }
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
        let is_insisted_on = match self.readiness {
            Readiness::OnFirstUse => means.can_build_full || !means.may_search,
            Readiness::Usual => !means.may_search && self.guidance(means).is_none(),
            Readiness::OnRequest => false,
        };
        is_insisted_on || self.full_at_hand().is_some()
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
