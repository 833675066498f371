//! Which patterns a file holds, and the sets of them that a search can use.

use slidebase_puzzle::{Metric, Position};

use super::{MAX_SLIDE_CELLS, dense, is_own_transpose};
use crate::store::format::{ChosenContent, ChosenPattern, Content, PatternContent, PatternsName};
use crate::store::{MAX_PATTERN_TILES, MAX_PATTERNS};
use crate::{Patterns, TableKind};

/// The most partitions in a file in tiles.
const MAX_PARTITIONS: usize = 256;
/// The patterns in a file in slides.
pub const SLIDE_VIEWS: usize = 2;
/// A search counts distances in 16 bits.
const MAX_HISTOGRAM_LEN: usize = 1 << 11;

/// What one pattern can see of the tiles. In tiles, each is known by its goal cell; in slides, by its place in
/// the goal's class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatternSpec {
    /// The tiles that can be told apart. They are numbered from 0, in the order of these bits.
    pub numbered: u32,
    /// In slides: tiles that look alike, but unlike the rest.
    pub grouped: u32,
    /// In slides: whether its distances are to the class of the goal's column, and not of its row.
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
        let released =
            |pattern: &PatternContent| (PatternSpec::of_tiles(pattern.cells), pattern.histogram.clone());
        let chosen = |&ChosenPattern { numbered, grouped, ends_in_column, ref histogram }| {
            (PatternSpec { numbered, grouped, ends_in_column }, histogram.clone())
        };
        let lists = match content {
            Content::Patterns(lists) => {
                lists.iter().map(|list| list.iter().map(released).collect()).collect()
            }
            Content::ChosenPatterns(content) => {
                content.lists.iter().map(|list| list.iter().map(chosen).collect()).collect()
            }
            _ => return None,
        };
        Some(PatternSet { lists }).filter(|set| set.suits(goal, metric))
    }

    /// The patterns that have entries of their own, in the order of the body.
    pub(super) fn stored(&self) -> impl Iterator<Item = &(PatternSpec, Vec<u64>)> {
        self.lists.iter().flatten().filter(|(_, histogram)| !histogram.is_empty())
    }

    /// The metadata, in the first version of the format wherever that has room for it.
    pub fn into_content(self, metric: Metric, patterns: &Patterns) -> Content {
        let lists = self.lists.into_iter();
        let fits_version_1 = lists.as_slice().iter().all(|list| list.len() <= 4);
        if metric == Metric::Tiles && *patterns == Patterns::Standard && fits_version_1 {
            let released =
                |(spec, histogram): (PatternSpec, _)| PatternContent { cells: spec.numbered, histogram };
            return Content::Patterns(lists.map(|list| list.into_iter().map(released).collect()).collect());
        }
        let chosen = |(PatternSpec { numbered, grouped, ends_in_column }, histogram)| ChosenPattern {
            numbered,
            grouped,
            ends_in_column,
            histogram,
        };
        Content::ChosenPatterns(ChosenContent {
            in_slides: metric == Metric::Slides,
            name: PatternsName::of(patterns),
            lists: lists.map(|list| list.into_iter().map(chosen).collect()).collect(),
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
            cells <= TableKind::MAX_PATTERN_CELLS
                && (1..=MAX_PARTITIONS).contains(&lists)
                && (0..lists).all(|list| is_partition(specs(list), most_patterns, goal))
        };
        suits_metric && self.lists.iter().flatten().all(fits)
    }
}

/// Whether each tile is in one of the patterns, of which there are no more than `most`.
fn is_partition(specs: impl Iterator<Item = PatternSpec> + Clone, most: usize, goal: &Position) -> bool {
    let all_tiles: u32 = ((1 << goal.board().cell_count()) - 1) ^ 1 << dense(goal.board(), goal.blank());
    (1..=most).contains(&specs.clone().count())
        && specs.clone().all(|spec| spec == PatternSpec::of_tiles(spec.numbered))
        && specs.clone().map(PatternSpec::tiles).sum::<u32>() == all_tiles.count_ones()
        && specs.fold(0, |union, spec| union | spec.numbered) == all_tiles
}

/// Whether a pattern in slides names no place twice, and none past the last.
fn has_room_for(spec: PatternSpec, places: u32) -> bool {
    spec.numbered & spec.grouped == 0 && (spec.numbered | spec.grouped) >> places == 0
}
