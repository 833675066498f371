//! Counting the positions that lie between the nodes, and so have no set of their own.
//!
//! Such a position is near the goal if the node on either side of it is. So what is within some distance there
//! is the union of two sets: a *baseline*, which the node itself had at an earlier level, and what one of its
//! edges pulls. The union's size is the baseline's, plus what the edge brings *beyond* the baseline.
//!
//! Take a corridor of 6 moves from A to B. At level 20, A pulls B's set of level 14, and compares it with three
//! baselines:
//!
//! ```text
//! the cell, in moves from A      1    2    3
//! baseline: A's set of level    18   16   14
//! their union is all within     19   18   17
//! ```
//!
//! B counts the other two cells. In slides the one baseline is a row, and the edges pull the columns that
//! cross it.

use std::ops::AddAssign;

use bytemuck::{Pod, Zeroable};
use prefetch_index::prefetch_index;

use super::set::{Address, Segment, flip_all};
use super::sizes::{CACHE_LINE_WORDS, Sizes};

/// The most baselines that a node has.
pub(crate) const MAX_BASELINES: usize = 4;

/// How a node takes part in counting.
#[derive(Clone, Debug, Default)]
pub(crate) struct Census {
    /// How many of the node's first edges lead to baselines. They have no shuffle, and each is older than the
    /// one before.
    pub(crate) baselines: usize,
    /// For each of its other edges, how many of the baselines it is compared with.
    pub(crate) compared: Vec<usize>,
    /// For each baseline, the positions that each of its orders stands for.
    pub(crate) weights: [u64; MAX_BASELINES],
}

/// What a level comes to, summed over its buckets, shards and processes. Checkpoints and messages carry it
/// as it is, so a new field needs only to be added up here.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tally {
    /// The arrangements of the level's colour that are no farther than the level.
    pub(crate) reached: u64,
    /// The same, each times its node's weights.
    pub(crate) weighted: [u64; MAX_BASELINES],
    /// For each baseline, what the edges that are compared with it brought beyond it.
    pub(crate) beyond: [u64; MAX_BASELINES],
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.reached += other.reached;
        for baseline in 0..MAX_BASELINES {
            self.weighted[baseline] += other.weighted[baseline];
            self.beyond[baseline] += other.beyond[baseline];
        }
    }
}

/// Compares pulled segments with baselines.
pub(super) struct Counter {
    segment_len: usize,
    /// The list that is being compared; and a segment that is all clear, but for that list.
    addresses: Vec<Address>,
    marks: Vec<u64>,
    /// As in [`Tally`].
    pub(super) beyond: [u64; MAX_BASELINES],
}

impl Counter {
    pub(super) fn new(sizes: &Sizes) -> Counter {
        let marks = vec![0; if sizes.list_limit > 0 { sizes.segment_words } else { 0 }];
        Counter {
            segment_len: sizes.segment_len,
            addresses: Vec::with_capacity(sizes.list_limit),
            marks,
            beyond: [0; MAX_BASELINES],
        }
    }

    /// Counts a pulled segment of bits.
    #[inline(always)]
    pub(super) fn add_bits(&mut self, pulled: &[u64], baselines: &[Segment]) {
        for (beyond, baseline) in self.beyond.iter_mut().zip(baselines) {
            *beyond += match *baseline {
                Segment::Empty => count_ones(pulled),
                Segment::Few(list) => count_ones(pulled) - count_among(list, pulled),
                Segment::Bits(bits) => count_beyond(pulled, bits),
                Segment::AllBut(list) => count_among(list, pulled),
                Segment::Full => 0,
            } as u64;
        }
    }

    /// Counts a pulled segment that has just the `listed` arrangements; or, if it `is_all_but`, all the others.
    #[inline(always)]
    pub(super) fn add_list(
        &mut self,
        listed: impl Iterator<Item = Address>,
        is_all_but: bool,
        baselines: &[Segment],
    ) {
        self.addresses.clear();
        // `extend` is not inlined, and would lose the kernel's instruction set.
        for address in listed {
            self.addresses.push(address);
        }
        let listed = &self.addresses[..];
        flip_all(&mut self.marks, listed);
        for (beyond, baseline) in self.beyond.iter_mut().zip(baselines) {
            let listed_and_lacking = match *baseline {
                Segment::Empty => listed.len(),
                Segment::Few(list) => listed.len() - count_among(list, &self.marks),
                Segment::Bits(bits) => listed.len() - count_among(listed, bits),
                Segment::AllBut(list) => count_among(list, &self.marks),
                Segment::Full => 0,
            };
            let lacking = || match *baseline {
                Segment::Empty => self.segment_len,
                Segment::Few(list) => self.segment_len - list.len(),
                Segment::Bits(bits) => self.segment_len - count_ones(bits),
                Segment::AllBut(list) => list.len(),
                Segment::Full => 0,
            };
            *beyond += if is_all_but { lacking() - listed_and_lacking } else { listed_and_lacking } as u64;
        }
        flip_all(&mut self.marks, listed);
    }
}

#[inline(always)]
pub(super) fn count_ones(segment: &[u64]) -> usize {
    segment.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() as usize
}

/// How many of the listed bits are set.
#[inline(always)]
fn count_among(list: &[Address], bits: &[u64]) -> usize {
    list.iter().map(|address| bits[usize::from(address / 64)] >> (address % 64) & 1).sum::<u64>() as usize
}

/// How many bits `pulled` has and `baseline` lacks.
#[inline(always)]
fn count_beyond(pulled: &[u64], baseline: &[u64]) -> usize {
    let (lines, end) = pulled.as_chunks::<CACHE_LINE_WORDS>();
    let (baseline_lines, baseline_end) = baseline[..pulled.len()].as_chunks::<CACHE_LINE_WORDS>();
    let beyond = |(pulled, baseline): (&u64, &u64)| u64::from((pulled & !baseline).count_ones());
    let mut counts = [0; CACHE_LINE_WORDS];
    for (at, (line, baseline_line)) in lines.iter().zip(baseline_lines).enumerate() {
        // A set's segments lie one after another, so what follows this one is wanted next.
        prefetch_index(baseline, 2 * pulled.len() + at * CACHE_LINE_WORDS);
        counts
            .iter_mut()
            .zip(line.iter().zip(baseline_line))
            .for_each(|(count, words)| *count += beyond(words));
    }
    (counts.iter().sum::<u64>() + end.iter().zip(baseline_end).map(beyond).sum::<u64>()) as usize
}
