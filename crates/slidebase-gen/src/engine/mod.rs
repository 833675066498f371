//! The one breadth-first search, on 60 arrangements to a word.
//!
//! Each node of a [`Space`] has one bit per order of its tiles, set once that arrangement is reached. The
//! graph is bipartite, so a level updates the nodes of one colour from those of the other: every page
//! *pulls* the pages that a move leads to. A page has one writer, so there are no atomics, and the result
//! does not depend on the threads. The first levels reach few arrangements, and [`frontier`] follows each of
//! them; after that [`kernel`] pulls whole pages.

mod frontier;
mod kernel;
mod plan;
mod program;
mod simd;
mod space;
mod words;

use rayon::prelude::*;
use slidebase::Error;
use slidebase_table::index::rank_count;

use frontier::Frontier;
pub(crate) use frontier::list_bytes;
use plan::{Level, Mark, Task};
use program::Programs;
pub(crate) use simd::Simd;
pub(crate) use space::{Node, NodeSpec, Record, Space};
use space::{PageMap, TASK_WORDS};
pub(crate) use words::{Words, refused};

/// The sets of one colour's nodes. A *slot* is one page of one node, at `page * nodes + node`, so that
/// moves that change no order pull from memory close by.
struct Side {
    reached: Words,
    /// For each slot: how many bits are set, and whether the side's last level set any.
    counts: Vec<u16>,
    marks: Vec<Mark>,
    /// For each task, what the side's last level reached. Dropped for good once the lists get too long.
    frontiers: Vec<Frontier>,
    /// For recorded nodes only, one set for each bit of the direction, and of half the distance.
    direction_planes: Vec<Words>,
    distance_planes: Vec<Words>,
    /// During the search the distance planes hold a Gray code, so that a level writes only one of them.
    /// This is, for each slot, the code that its unreached arrangements have there.
    codes: Vec<u16>,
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
        Ok(Side {
            reached: Words::zeroed(slots * page_words)?,
            counts: vec![0; slots],
            marks: vec![Mark::Empty; slots],
            frontiers: (0..slots.div_ceil(space.task_slots())).map(|_| Frontier::default()).collect(),
            direction_planes,
            distance_planes: vec![],
            codes: vec![0; slots],
        })
    };
    let mut sides = [side(0)?, side(1)?];

    // The goal is the sorted order, which is even and has the highest rank.
    let (page_len, goal_rank) = (space.page_len(), rank_count(space.tiles) as usize - 1);
    let (slot, rank) = (goal_rank / page_len * space.nodes(0) + space.start, goal_rank % page_len);
    sides[0].reached[slot * page_words + rank / 60] = 1 << (rank % 60);
    (sides[0].counts[slot], sides[0].marks[slot]) = (1, Mark::Changed);
    sides[0].frontiers[slot / space.task_slots()] =
        Frontier::of_goal(slot % space.task_slots(), rank / 60, rank % 60);

    let (mut histogram, mut reached) = (vec![1], 1);
    while reached < space.arrangements() {
        let (colour, half) = (histogram.len() % 2, histogram.len() / 2 % (1 << space.record.distance_bits));
        let [even, odd] = &mut sides;
        let (target, source) = if colour == 0 { (even, odd) } else { (odd, even) };
        if half >> target.distance_planes.len() > 0 {
            target.distance_planes.push(plane(colour)?);
        }
        let changed_words =
            || source.marks.iter().filter(|&&mark| mark == Mark::Changed).count() * page_words;
        if !source.frontiers.is_empty() && !Frontier::pays(histogram[histogram.len() - 1], changed_words()) {
            (target.frontiers, source.frontiers) = (Vec::new(), Vec::new());
        }
        let level = Level {
            space,
            colour,
            code: (half ^ half >> 1) as u16,
            page_map: &page_map,
            programs: &programs,
            source: &source.reached,
            source_marks: &source.marks,
        };
        let mut frontiers = std::mem::take(&mut target.frontiers);
        let tasks = target.tasks(space, colour).into_par_iter();
        let new: u64 = match frontiers.is_empty() {
            true => tasks.map(|task| simd.pull(&level, task)).sum(),
            false => tasks
                .zip(&mut frontiers)
                .map(|(task, own)| own.advance(&level, task, &source.frontiers))
                .sum(),
        };
        target.frontiers = frontiers;
        if new == 0 {
            break;
        }
        histogram.push(new);
        reached += new;
        on_level(reached);
    }
    sides.iter_mut().enumerate().for_each(|(colour, side)| side.decode_distances(space, colour));
    if reached == space.arrangements() {
        // Nothing more to learn from these, and the system can use the memory to cache the file.
        for side in &mut sides {
            side.reached = Words::zeroed(0)?;
        }
    }
    Ok(Levels { space, sides, histogram })
}

impl Side {
    /// Cuts the side into runs of slots, each with its part of the planes.
    fn tasks(&mut self, space: &Space, colour: usize) -> Vec<Task<'_>> {
        let (words, slots) = (space.page_words(), self.counts.len());
        let mut planes = [&mut self.direction_planes, &mut self.distance_planes]
            .map(|planes| planes.iter_mut().map(|plane| &mut plane[..]).collect::<Vec<_>>());
        let run = space.task_slots();
        let sets = self.reached.chunks_mut(run * words).zip(self.counts.chunks_mut(run));
        let states = self.marks.chunks_mut(run).zip(self.codes.chunks_mut(run));
        let mut tasks = Vec::new();
        for (first_slot, ((reached, counts), (marks, codes))) in (0..slots).step_by(run).zip(sets.zip(states))
        {
            let recorded = space.recorded_before(colour, first_slot + counts.len())
                - space.recorded_before(colour, first_slot);
            let [directions, distances] = planes.each_mut().map(|planes| {
                planes.iter_mut().filter_map(|plane| plane.split_off_mut(..recorded * words)).collect()
            });
            tasks.push(Task { first_slot, reached, counts, marks, codes, directions, distances });
        }
        tasks
    }

    /// Turns the distance planes into plain binary, with 0 for what was never reached.
    fn decode_distances(&mut self, space: &Space, colour: usize) {
        let words = space.page_words();
        let is_left_open =
            |&slot: &usize| self.codes[slot] != 0 && usize::from(self.counts[slot]) < space.page_len();
        for slot in (0..self.codes.len()).filter(is_left_open) {
            for plane in &mut self.distance_planes {
                let plane = plane[space.recorded_before(colour, slot) * words..].iter_mut();
                plane
                    .zip(&self.reached[slot * words..][..words])
                    .for_each(|(plane, reached)| *plane &= reached);
            }
        }
        // Each binary digit is its Gray digit, flipped by the binary digit above.
        for bit in (1..self.distance_planes.len()).rev() {
            let (lower, upper) = self.distance_planes.split_at_mut(bit);
            let runs = lower[bit - 1].par_chunks_mut(TASK_WORDS).zip(upper[0].par_chunks(TASK_WORDS));
            runs.for_each(|(lower, upper)| {
                lower.iter_mut().zip(upper).for_each(|(lower, upper)| *lower ^= upper)
            });
        }
    }
}

impl Levels<'_> {
    pub(crate) fn page(&self, node: Node, page: usize) -> RecordedPage<'_> {
        let (side, words) = (&self.sides[node.colour], self.space.page_words());
        let slot = page * self.space.nodes(node.colour) + node.index;
        let recorded = self.space.recorded_before(node.colour, slot);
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
