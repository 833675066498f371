//! What tells one table from another: its goal, kind, metric and patterns.

use std::fmt;

use slidebase_puzzle::{Goal, Metric, Position};

use super::format::{Content, Metadata, PatternsName};
use super::key::{Orientation, goal_name};
use super::{Labels, Split, split};
use crate::Fault;

/// The search of labels must fit one machine's memory, with tables of what each move does to each digit.
const MAX_LABELLED_ARRANGEMENTS: f64 = 5e10;
const MAX_LABEL_DIGIT: u64 = 1 << 23;

/// The sorts of table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableKind {
    /// The distance and a best move of every position.
    Full,
    /// Lower bounds that guide a search.
    Patterns,
    /// Only how many positions lie at each distance.
    Count,
}

impl TableKind {
    /// The most cells that a full table's index can number.
    #[doc(hidden)]
    pub const MAX_FULL_CELLS: usize = 16;
    /// The most cells that a pattern database's index can number.
    #[doc(hidden)]
    pub const MAX_PATTERN_CELLS: usize = split::MAX_CELLS;
}

impl fmt::Display for TableKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            TableKind::Full => "full",
            TableKind::Patterns => "patterns",
            TableKind::Count => "count",
        })
    }
}

/// Which pattern databases: larger ones take longer to build, and make a search faster.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Patterns {
    /// A few megabytes, for games and browsers.
    Small,
    /// Those that are built on first use.
    #[default]
    Standard,
    /// Gigabytes, for hard positions.
    Large,
    /// A split of the caller's own, in tiles.
    Own(Split),
}

impl Patterns {
    pub(crate) fn name_on_disk(&self) -> PatternsName {
        match self {
            Patterns::Small => PatternsName::Small,
            Patterns::Standard => PatternsName::Standard,
            Patterns::Large => PatternsName::Large,
            Patterns::Own(_) => PatternsName::Own,
        }
    }
}

impl fmt::Display for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Patterns::Small => "small",
            Patterns::Standard => "standard",
            Patterns::Large => "large",
            Patterns::Own(split) => return split.fmt(f),
        })
    }
}

/// Two files with one identity answer the same questions, and have the same name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// The standard goal.
    pub goal: Position,
    /// Which of its tiles are alike; `None` if none are, and the blank has one place.
    pub labels: Option<Labels>,
    /// The sort of table.
    pub kind: TableKind,
    /// What its distances count.
    pub metric: Metric,
    /// [`Patterns::Standard`] for a table that has none.
    pub patterns: Patterns,
}

impl Identity {
    /// The table of this kind that serves `goal`, in tiles and with the standard patterns.
    pub fn new(kind: TableKind, goal: &Position) -> Identity {
        let goal = Orientation::of(goal).standard;
        Identity { goal, labels: None, kind, metric: Metric::Tiles, patterns: Patterns::Standard }
    }

    /// The same for any goal. One that is not ordinary can have only a full table or a count, and has
    /// neither if it has more than 64 cells, or too many arrangements.
    pub fn of(kind: TableKind, goal: &Goal) -> Option<Identity> {
        if goal.is_ordinary() {
            return Some(Identity::new(kind, goal.position()));
        }
        let (Orientation { standard: goal, .. }, labels) = Labels::standard(goal)?;
        let identity = Identity {
            goal,
            labels: Some(labels),
            kind,
            metric: Metric::Tiles,
            patterns: Patterns::Standard,
        };
        identity.is_within_limits().then_some(identity)
    }

    /// Which table a file's head says that it is.
    pub(super) fn of_file(metadata: &Metadata) -> Result<Identity, Fault> {
        let goal = Position::new(metadata.width.into(), metadata.height.into(), &metadata.goal)
            .map_err(|error| Fault::inconsistent(format!("its goal is no position ({error})")))?;
        let (kind, in_slides, labels, patterns) = match &metadata.content {
            Content::Full(full) => (TableKind::Full, full.in_slides, &full.labels[..], Patterns::Standard),
            Content::Count(count) => {
                (TableKind::Count, count.in_slides, &count.labels[..], Patterns::Standard)
            }
            Content::Patterns(set) => {
                let patterns = match set.name {
                    PatternsName::Small => Patterns::Small,
                    PatternsName::Standard => Patterns::Standard,
                    PatternsName::Large => Patterns::Large,
                    PatternsName::Own => Patterns::Own(Split::of_file(&goal, &set.lists)?),
                };
                (TableKind::Patterns, set.in_slides, &[][..], patterns)
            }
        };
        let metric = if in_slides { Metric::Slides } else { Metric::Tiles };
        Ok(Identity { labels: Labels::read(&goal, labels)?, goal, kind, metric, patterns })
    }

    /// Whether the index and the generator have room for such a table. A file's head can name any.
    pub fn is_within_limits(&self) -> bool {
        let has_patterns = self.kind == TableKind::Patterns;
        let Some(labels) = &self.labels else {
            let most = if has_patterns { TableKind::MAX_PATTERN_CELLS } else { TableKind::MAX_FULL_CELLS };
            return self.goal.board().cell_count() <= most;
        };
        let Some(index) = labels.index(&self.goal) else { return false };
        let has_small_digits = index.digits().iter().all(|digit| digit.radix() <= MAX_LABEL_DIGIT);
        !has_patterns && has_small_digits && self.arrangements() <= MAX_LABELLED_ARRANGEMENTS
    }

    /// The arrangements that its full table covers. The file has a byte for about a quarter of them, and
    /// building it takes about a byte of memory for each.
    pub fn arrangements(&self) -> f64 {
        let cells = self.goal.board().cell_count();
        match self.labels.as_ref().and_then(|labels| labels.index(&self.goal)) {
            Some(index) => cells as f64 * index.rank_count() as f64,
            None => (3..=cells).map(|factor| factor as f64).product(),
        }
    }

    /// The standard goal as people write it.
    pub fn written_goal(&self) -> String {
        self.labels.as_ref().map_or_else(|| self.goal.to_string(), |labels| labels.written(&self.goal))
    }

    /// `3x4`, `2x2-labels-aab0`, `4x4-patterns`, `4x4-slides-patterns-small`. Part of the format: never
    /// change a name.
    pub fn name(&self) -> String {
        let board = self.goal.board();
        let mut name = match &self.labels {
            Some(labels) => {
                let letters: String = labels.letters(&self.goal).collect();
                format!("{}x{}-labels-{letters}", board.width(), board.height())
            }
            None => goal_name(&self.goal),
        };
        if self.metric != Metric::Tiles {
            name += &format!("-{}", self.metric);
        }
        if self.kind != TableKind::Full {
            name += &format!("-{}", self.kind);
        }
        match &self.patterns {
            Patterns::Standard => {}
            Patterns::Own(split) => name.extend(std::iter::once('-').chain(split.letters())),
            named => name += &format!("-{named}"),
        }
        name
    }
}

impl fmt::Display for Identity {
    /// `4x4 (patterns, small, in slides), goal ...`
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}", self.goal.board(), self.kind)?;
        if self.patterns != Patterns::Standard {
            write!(f, ", {}", self.patterns)?;
        }
        if self.metric != Metric::Tiles {
            write!(f, ", in {}", self.metric)?;
        }
        write!(f, "), goal {}", self.written_goal())
    }
}
