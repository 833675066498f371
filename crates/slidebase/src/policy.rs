//! Which method answers, how long it may take, and which tables are built unasked. Every threshold of those
//! choices stands here.

use std::time::Duration;

use slidebase_puzzle::{Board, Goal, Metric};
use slidebase_table::pattern::MAX_SLIDE_CELLS;
use slidebase_table::store::Identity;
use slidebase_table::{Patterns, Refusal, TableFile, TableKind};

use crate::builder::Estimate;
use crate::options::Options;

/// Up to this many cells a full table is small enough to be built on first use.
const LOOKED_UP_CELLS: usize = 13;
/// With labels it goes by the arrangements that look different: this many take seconds, and a gigabyte.
const LOOKED_UP_LABELLED: f64 = 1e9;
/// Up to this many cells a board's name alone means its full table. On the last of them that takes
/// gigabytes, so a search answers until it is asked for.
const USUALLY_FULL_CELLS: usize = 14;
/// Up to this many cells an answer is proven unless the caller sets a limit.
const PROVEN_CELLS: usize = 16;

/// A search over pattern databases tries each solved position of a labelled goal, so they must be few.
/// Up to 16 cells, a goal with more has so few arrangements that it gets its full table.
const MAX_SOLVED_POSITIONS: f64 = 200_000.0;

/// What a search with no table may try before pattern databases are opened (a millisecond), or small ones
/// are built (a tenth of a second), or larger ones (seconds).
pub(crate) const NODES_BEFORE_OPENING: u64 = 10_000;
const NODES_BEFORE_BUILDING_SMALL: u64 = 500_000;
const NODES_BEFORE_BUILDING: u64 = 5_000_000;

/// A table of this size is built in a second or less, so every front end builds it unasked.
const SMALL_BYTES: f64 = 10e6;
/// A table of this size is built in about the time of one search.
const TINY_BYTES: f64 = 2e6;
/// The largest table that is built unasked.
const MAX_UNASKED_BYTES: f64 = 2e9;
/// The most that one tablebase writes unasked. A file of many shapes would otherwise fill the disk.
pub(crate) const MAX_UNASKED_BYTES_IN_ALL: f64 = 4e9;
/// The most that it keeps in memory of the tables that it built there.
pub(crate) const MAX_BYTES_BUILT_IN_MEMORY: u64 = 200_000_000;
/// A WebAssembly module has 4 GiB at most, and browsers give less.
const MAX_BROWSER_MEMORY: f64 = 2e9;
/// A build may take this many times its estimate, on a slow or busy machine.
const BUILD_TIME_MARGIN: f64 = 2.0;

/// The most positions that are listed with no table, those at smaller distances included.
pub(crate) const MAX_LISTED: u64 = 20_000_000;

/// The time for an answer that need not be proven, unless the caller gives another.
pub(crate) const USUAL_TIME: Duration = Duration::from_secs(1);
/// The time spent on a solution to show in case a proof is stopped.
pub(crate) const FALLBACK_TIME: Duration = Duration::from_millis(50);

/// Up to this time limit, a batch shares the cores across positions and not within each search.
pub(crate) const BRIEF_TIME: Duration = Duration::from_millis(100);

/// The shares of the time at which the first try, the first beam and the proof over groups of tiles end.
pub(crate) const SHARES_ROUND_A_PROOF: [f64; 3] = [0.05, 0.25, 0.95];
/// So many expansions find a shortest solution of most positions that can be proven.
pub(crate) const NODES_OF_FIRST_BEAM: u64 = 300_000;
/// On a larger rectangle, groups of tiles prove only what linear conflict proves sooner.
const GROUPED_RECTANGLE_CELLS: usize = 25;

/// How long the searches for one answer may go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limit {
    /// Until there is a proof.
    Proof,
    /// The usual time, which building a table is not part of.
    Usual,
    /// The time that the caller gave, which holds for everything.
    Given,
}

impl Limit {
    pub(crate) fn of(options: &Options, board: &Board) -> Limit {
        if options.time_limit.is_some() || options.best_effort {
            Limit::Given
        } else if options.optimal || options.heuristic.is_some() || proves(board) {
            Limit::Proof
        } else {
            Limit::Usual
        }
    }
}

/// Whether a search on this board goes on to a proof, unless the caller sets a limit.
pub(crate) fn proves(board: &Board) -> bool {
    board.cell_count() <= PROVEN_CELLS
}

/// The share of the time that goes to the exact search. Where a proof is unlikely, it is only enough for
/// easy positions, and the rest goes to finding a short solution.
pub(crate) fn share_for_proof(options: &Options, board: &Board) -> f64 {
    match options.heuristic {
        Some(_) => 1.0,
        None if options.optimal || proves(board) => 0.8,
        None if options.time_limit.is_some_and(|time| time <= BRIEF_TIME) => 0.05,
        None => 0.15,
    }
}

/// Whether working out groups of tiles is likely to pay, in a search that has only `time`.
pub(crate) fn tries_groups(board: &Board, time: Duration) -> bool {
    proves(board) || time > BRIEF_TIME && (board.has_holes() || board.cell_count() <= GROUPED_RECTANGLE_CELLS)
}

/// How long searches toward one goal must have taken before a table is built for it unasked. Rectangles and
/// Twelve are asked about again and again, but most other shapes only once.
pub(crate) fn search_before_building(board: &Board, estimate: Estimate) -> Duration {
    let pays_at_once = estimate.bytes <= TINY_BYTES || !board.has_holes() || *board == Board::twelve();
    if pays_at_once { Duration::ZERO } else { Duration::from_secs_f64(estimate.seconds) }
}

/// Whether a table may be built without being asked for: where there is `time` for it, and room.
pub(crate) fn builds_unasked(estimate: Estimate, only_small: bool, time: Option<Duration>) -> bool {
    estimate.bytes <= if only_small { SMALL_BYTES } else { MAX_UNASKED_BYTES }
        && time.is_none_or(|time| BUILD_TIME_MARGIN * estimate.seconds <= time.as_secs_f64())
}

/// Whether a table is so small that it is as well built into memory, each time that a program runs.
pub(crate) fn is_small(estimate: Estimate) -> bool {
    estimate.bytes <= SMALL_BYTES
}

/// What a search with no table may try before these pattern databases are built.
pub(crate) fn nodes_before_building(estimate: Estimate) -> u64 {
    if is_small(estimate) { NODES_BEFORE_BUILDING_SMALL } else { NODES_BEFORE_BUILDING }
}

/// The memory that a count may take unless a limit is given: most of what is `free`, if that is known.
pub(crate) fn memory_for_counting(free: Option<u64>) -> u64 {
    free.map_or(MAX_BROWSER_MEMORY as u64, |free| free / 4 * 3)
}

/// Whether a browser has the memory to build a table and hold it.
pub fn fits_in_browser(estimate: Estimate) -> bool {
    estimate.memory + estimate.bytes <= MAX_BROWSER_MEMORY
}

/// Whether building a table may go to disk unasked. A smaller one takes seconds and under a gigabyte.
pub fn may_use_scratch(file: &TableFile) -> bool {
    file.goal().board().cell_count() > LOOKED_UP_CELLS
}

/// How readily a goal gets its full table.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Readiness {
    OnFirstUse,
    /// The goal's name alone means it, but a search answers until it is asked for.
    Usual,
    OnRequest,
}

/// The full table for a goal, unless it is past the limits of the index.
fn full_table(goal: &Goal, metric: Metric) -> Option<(Identity, Readiness)> {
    let cells = goal.board().cell_count();
    if goal.is_ordinary() && cells > TableKind::MAX_FULL_CELLS {
        return None;
    }
    let table = Identity { metric, ..Identity::of(TableKind::Full, goal)? };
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

/// The standard pattern databases for a goal, if any serve it. Labels use those of their ordinary goal.
fn pattern_tables(goal: &Goal, metric: Metric) -> Option<Identity> {
    (goal.board().cell_count() <= most_pattern_cells(metric) && goal.solved_count() <= MAX_SOLVED_POSITIONS)
        .then(|| Identity { metric, ..Identity::new(TableKind::Patterns, goal.position()) })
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
    has_chosen_patterns: bool,
}

impl Policy {
    /// With `chosen` patterns no other table answers. `place` says where a table would lie.
    pub(crate) fn new(
        goal: &Goal,
        metric: Metric,
        chosen: Option<&Patterns>,
        place: impl Fn(Identity) -> TableFile,
    ) -> Policy {
        let (full, readiness) = full_table(goal, metric).unzip();
        let standard = pattern_tables(goal, metric);
        let patterns = |set: &Patterns| Some(place(Identity { patterns: set.clone(), ..standard.clone()? }));
        let sets =
            chosen.map_or(vec![&Patterns::Large, &Patterns::Standard, &Patterns::Small], |set| vec![set]);
        Policy {
            board: goal.board().clone(),
            metric,
            is_labelled: !goal.is_ordinary(),
            readiness: readiness.unwrap_or(Readiness::OnRequest),
            count: full.clone().map(|full| place(Identity { kind: TableKind::Count, ..full })),
            full: full.map(&place),
            patterns: sets.into_iter().filter_map(patterns).collect(),
            has_chosen_patterns: chosen.is_some(),
        }
    }

    /// The table of one kind.
    pub(crate) fn file(&self, kind: TableKind) -> Result<&TableFile, Refusal> {
        let file = match kind {
            TableKind::Patterns => self.patterns_to_build().next(),
            TableKind::Count => self.count.as_ref(),
            _ => self.full.as_ref(),
        };
        file.ok_or_else(|| {
            let board = self.board.to_string();
            let cells = self.board.cell_count();
            match kind {
                _ if self.is_labelled => Refusal::NoTableForLabels { board },
                TableKind::Patterns => {
                    Refusal::NoTable { board, cells, most: most_pattern_cells(self.metric) }
                }
                _ => Refusal::NoFullTable { board, cells, most: TableKind::MAX_FULL_CELLS },
            }
        })
    }

    /// The kind of table that is meant if none is named.
    pub(crate) fn usual_kind(&self) -> TableKind {
        let has_no_other = self.is_labelled && self.patterns.is_empty();
        match !self.has_chosen_patterns && (self.builds_full_if_needed() || has_no_other) {
            true => TableKind::Full,
            false => TableKind::Patterns,
        }
    }

    /// The usual table; and after it any smaller one that answers until that is built.
    pub(crate) fn offered(&self) -> impl Iterator<Item = &TableFile> {
        let full = self.full.iter().filter(|_| self.usual_kind() == TableKind::Full);
        let patterns = self.patterns_to_build().filter(|_| !self.builds_full_on_first_use());
        full.chain(patterns).take(2)
    }

    /// The full table, if it may answer for positions.
    pub(crate) fn full(&self) -> Option<&TableFile> {
        self.full.as_ref().filter(|_| !self.has_chosen_patterns)
    }

    /// The pattern databases that may answer, the strongest first.
    pub(crate) fn patterns(&self) -> &[TableFile] {
        &self.patterns
    }

    /// Those that may be built if none is there: the chosen ones; or the standard ones, and failing that the small.
    pub(crate) fn patterns_to_build(&self) -> impl Iterator<Item = &TableFile> {
        self.patterns
            .iter()
            .filter(|file| self.has_chosen_patterns || file.patterns() != Some(&Patterns::Large))
    }

    /// Whether the full table is built for a question about a position.
    pub(crate) fn builds_full_on_first_use(&self) -> bool {
        self.readiness == Readiness::OnFirstUse && !self.has_chosen_patterns
    }

    /// Whether it is built for a question that nothing else can answer.
    pub(crate) fn builds_full_if_needed(&self) -> bool {
        self.readiness <= Readiness::Usual
    }
}
