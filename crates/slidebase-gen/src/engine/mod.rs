//! The one breadth-first search, on 60 arrangements to a word.
//!
//! Each node of a [`Space`] has one bit per order of its tiles, set once that arrangement is reached. The
//! graph is bipartite, so a level updates the nodes of one colour from those of the other: every page
//! *pulls* the pages that a move leads to. A page has one writer, so there are no atomics, and the result
//! does not depend on the threads.

mod kernel;
mod program;
mod simd;
mod space;
mod words;

use rayon::prelude::*;
use slidebase::Error;
use slidebase::internal::rank_count;

use kernel::{Level, Task};
use program::Programs;
pub(crate) use simd::Simd;
use space::PageMap;
pub(crate) use space::{Node, NodeSpec, Record, Space};
pub(crate) use words::Words;

/// A task is this many words of pages: enough to be worth handing out, few enough to share out evenly.
const TASK_WORDS: usize = 1 << 15;

/// The sets of one colour's nodes. A *slot* is one page of one node, at `page * nodes + node`, so that
/// moves that change no order pull from memory close by.
struct Side {
    reached: Words,
    /// For each slot: how many bits are set, and whether the side's last level set any.
    counts: Vec<u16>,
    changed: Vec<bool>,
    /// For recorded nodes only, one set for each bit of the direction, and of half the distance.
    direction_planes: Vec<Words>,
    distance_planes: Vec<Words>,
}

/// The finished search.
pub(crate) struct Levels<'a> {
    space: &'a Space,
    sides: [Side; 2],
    pub(crate) histogram: Vec<u64>,
}

/// What was recorded for one page of one node.
pub(crate) struct RecordedPage<'a> {
    /// `None` if every arrangement was reached.
    pub(crate) reached: Option<&'a [u64]>,
    side: &'a Side,
    words: std::ops::Range<usize>,
}

/// Searches all of `space`, calling `on_level` with the number of arrangements reached so far.
pub(crate) fn search<'a>(space: &'a Space, simd: Simd, on_level: &dyn Fn(u64)) -> Result<Levels<'a>, Error> {
    let (page_map, programs) = (PageMap::new(space), Programs::new(space));
    let (pages, page_words) = (space.pages(), space.page_words());
    let plane = |colour: usize| Words::zeroed(space.recorded(colour) * pages * page_words);
    let side = |colour: usize| -> Result<Side, Error> {
        let slots = space.nodes(colour) * pages;
        let direction_planes =
            (0..space.record.direction_bits).map(|_| plane(colour)).collect::<Result<_, _>>()?;
        let (counts, changed) = (vec![0; slots], vec![false; slots]);
        Ok(Side {
            reached: Words::zeroed(slots * page_words)?,
            counts,
            changed,
            direction_planes,
            distance_planes: vec![],
        })
    };
    let mut sides = [side(0)?, side(1)?];

    // The goal is the sorted order, which is even and has the highest rank.
    let (page_len, goal_rank) = (space.page_len(), rank_count(space.tiles) as usize - 1);
    let (slot, rank) = (goal_rank / page_len * space.nodes(0) + space.start, goal_rank % page_len);
    sides[0].reached[slot * page_words + rank / 60] = 1 << (rank % 60);
    (sides[0].counts[slot], sides[0].changed[slot]) = (1, true);

    let (mut histogram, mut reached) = (vec![1], 1);
    while reached < space.arrangements() {
        let (colour, half) = (histogram.len() % 2, histogram.len() / 2);
        let [even, odd] = &mut sides;
        let (target, source) = if colour == 0 { (even, odd) } else { (odd, even) };
        if half >> target.distance_planes.len() > 0
            && target.distance_planes.len() < space.record.distance_bits
        {
            target.distance_planes.push(plane(colour)?);
        }
        let level = Level {
            space,
            colour,
            page_map: &page_map,
            programs: &programs,
            source: &source.reached,
            source_changed: &source.changed,
        };
        let new: u64 =
            target.tasks(space, colour, half).into_par_iter().map(|task| simd.pull(&level, task)).sum();
        if new == 0 {
            break;
        }
        histogram.push(new);
        reached += new;
        on_level(reached);
    }
    if reached == space.arrangements() {
        // Nothing more to learn from these, and the system can use the memory to cache the file.
        for side in &mut sides {
            side.reached = Words::zeroed(0)?;
        }
    }
    Ok(Levels { space, sides, histogram })
}

impl Side {
    /// Cuts the side into runs of slots, each with its part of the planes that this level writes.
    fn tasks(&mut self, space: &Space, colour: usize, half_distance: usize) -> Vec<Task<'_>> {
        let (words, nodes, recorded) = (space.page_words(), space.nodes(colour), space.recorded(colour));
        let recorded_before = |slot: usize| slot / nodes * recorded + (slot % nodes).min(recorded);
        let mut directions: Vec<&mut [u64]> =
            self.direction_planes.iter_mut().map(|plane| &mut plane[..]).collect();
        let planes =
            self.distance_planes.iter_mut().enumerate().filter(|(bit, _)| half_distance >> bit & 1 == 1);
        let mut distances: Vec<&mut [u64]> = planes.map(|(_, plane)| &mut plane[..]).collect();
        let slots = (TASK_WORDS / words).min(1 << 11);
        let runs = self
            .reached
            .chunks_mut(slots * words)
            .zip(self.counts.chunks_mut(slots))
            .zip(self.changed.chunks_mut(slots));
        let mut tasks = Vec::new();
        for (first_slot, ((reached, counts), changed)) in (0..).step_by(slots).zip(runs) {
            let share = (recorded_before(first_slot + counts.len()) - recorded_before(first_slot)) * words;
            let [directions, distances] = [&mut directions, &mut distances]
                .map(|planes| planes.iter_mut().filter_map(|plane| plane.split_off_mut(..share)).collect());
            tasks.push(Task { first_slot, reached, counts, changed, directions, distances });
        }
        tasks
    }
}

impl Levels<'_> {
    pub(crate) fn page(&self, node: Node, page: usize) -> RecordedPage<'_> {
        let (side, words) = (&self.sides[node.colour], self.space.page_words());
        let slot = page * self.space.nodes(node.colour) + node.index;
        let recorded = page * self.space.recorded(node.colour) + node.index;
        let reached = side.reached.get(slot * words..(slot + 1) * words);
        RecordedPage { reached, side, words: recorded * words..(recorded + 1) * words }
    }
}

impl<'a> RecordedPage<'a> {
    /// For each bit of the direction, the arrangements that have it set.
    pub(crate) fn direction_bits(&self) -> impl Iterator<Item = &'a [u64]> {
        self.side.direction_planes.iter().map(|plane| &plane[self.words.clone()])
    }

    /// The same for half the distance. Bits that no arrangement has set may be left out.
    pub(crate) fn distance_bits(&self) -> impl Iterator<Item = &'a [u64]> {
        self.side.distance_planes.iter().map(|plane| &plane[self.words.clone()])
    }
}
