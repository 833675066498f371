//! Which patterns a file holds, and the sets of them that a search can use.

use slidebase_puzzle::{Metric, Position};

use super::{MAX_SLIDE_CELLS, is_own_transpose};
use crate::Patterns;
use crate::store::format::{Content, PatternContent, PatternsContent};
use crate::store::{MAX_PATTERN_TILES, MAX_PATTERNS, is_partition};

/// The most partitions in a file in tiles.
const MAX_PARTITIONS: usize = 256;
/// The patterns in a file in slides.
pub const SLIDE_VIEWS: usize = 2;
/// A search counts distances in 16 bits.
const MAX_HISTOGRAM_LEN: usize = 1 << 11;

/// What one pattern can see of the tiles. In tiles, each is known by its goal cell; in slides, by its place in
/// the goal's slide class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatternSpec {
    /// The tiles that can be told apart. They are numbered from 0, in the order of these bits.
    pub numbered: u32,
    /// In slides: tiles that look alike, but unlike the rest.
    pub grouped: u32,
    /// In slides: whether its distances are to the slide class of the goal's column, and not of its row.
    pub ends_in_column: bool,
}

impl PatternSpec {
    /// The pattern that counts the moves of the tiles whose goal cells are the bits of `cells`.
    pub fn of_tiles(cells: u32) -> PatternSpec {
        PatternSpec { numbered: cells, grouped: 0, ends_in_column: false }
    }

    /// How many numbered tiles it has.
    pub fn tiles(self) -> u32 {
        self.numbered.count_ones()
    }

    /// Whether the two have the same shapes.
    pub fn is_as_large_as(self, other: PatternSpec) -> bool {
        self.tiles() == other.tiles() && self.grouped.count_ones() == other.grouped.count_ones()
    }
}

/// The patterns of one file, in the order of its body, each with the number of its entries at each distance.
#[derive(Clone, Debug)]
pub struct PatternSet {
    /// In tiles, each list is a partition of the tiles. In slides there is one list. A pattern with no
    /// histogram has no entries of its own, and shares those of the first one like it.
    pub lists: Vec<Vec<(PatternSpec, Vec<u64>)>>,
}

impl PatternSet {
    /// `None` if the content is of another kind, or its patterns do not suit the goal.
    pub(crate) fn from_content(content: &Content, goal: &Position, metric: Metric) -> Option<PatternSet> {
        let Content::Patterns(content) = content else { return None };
        let pattern = |&PatternContent { numbered, grouped, ends_in_column, ref histogram }| {
            (PatternSpec { numbered, grouped, ends_in_column }, histogram.clone())
        };
        let lists = content.lists.iter().map(|list| list.iter().map(pattern).collect()).collect();
        Some(PatternSet { lists }).filter(|set| set.suits(goal, metric))
    }

    /// The patterns that have entries of their own, in the order of the body.
    pub(super) fn stored(&self) -> impl Iterator<Item = &(PatternSpec, Vec<u64>)> {
        self.lists.iter().flatten().filter(|(_, histogram)| !histogram.is_empty())
    }

    /// The metadata of its file.
    pub fn into_content(self, metric: Metric, patterns: &Patterns) -> Content {
        let pattern = |(PatternSpec { numbered, grouped, ends_in_column }, histogram)| PatternContent {
            numbered,
            grouped,
            ends_in_column,
            histogram,
        };
        Content::Patterns(PatternsContent {
            in_slides: metric == Metric::Slides,
            name: patterns.name_on_disk(),
            lists: self.lists.into_iter().map(|list| list.into_iter().map(pattern).collect()).collect(),
        })
    }

    /// Whether these are patterns that a search toward `goal` can hold, and that give a true bound.
    fn suits(&self, goal: &Position, metric: Metric) -> bool {
        let fits = |(spec, histogram): &(PatternSpec, Vec<u64>)| {
            (1..=MAX_PATTERN_TILES as u32).contains(&spec.tiles()) && histogram.len() < MAX_HISTOGRAM_LEN
        };
        let cells = goal.board().cell_count();
        let specs = |list: usize| self.lists[list].iter().map(|&(spec, _)| spec);
        let lists = self.lists.len();
        let suits_metric = if metric == Metric::Slides {
            cells <= MAX_SLIDE_CELLS
                && lists == 1
                && specs(0).len() == SLIDE_VIEWS
                && specs(0).all(|spec| has_room_for(spec, cells as u32 - 1))
        } else {
            // A search looks a partition up twice if there is a mirror.
            let views = if is_own_transpose(goal) { 2 * lists } else { lists };
            let most_patterns = if views <= 2 { MAX_PATTERNS } else { MAX_PATTERNS / 2 };
            let splits_tiles = |list: usize| {
                let cells: Vec<u32> = specs(list).map(|spec| spec.numbered).collect();
                specs(list).all(|spec| spec == PatternSpec::of_tiles(spec.numbered))
                    && cells.len() <= most_patterns
                    && is_partition(&cells, goal)
            };
            (1..=MAX_PARTITIONS).contains(&lists) && (0..lists).all(splits_tiles)
        };
        suits_metric && self.lists.iter().flatten().all(fits)
    }
}

/// Whether a pattern in slides names no place twice, and none past the last.
fn has_room_for(spec: PatternSpec, places: u32) -> bool {
    spec.numbered & spec.grouped == 0 && (spec.numbered | spec.grouped) >> places == 0
}
