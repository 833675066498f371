//! The body of a full table, from the planes of its hubs.

use std::ops::Range;

use slidebase::Error;
use slidebase_table::full::Layout;

use crate::engine::{Node, Simd, Space};
use crate::publish::Body;
use crate::search::{Levels, Searched};

/// Entries are made this many at a time, so that they stay in the fastest cache: a segment of distinct tiles.
const RUN_LEN: usize = 20_160;
/// A run's first and last words can each hold this many entries more.
const WORD_ENTRIES: usize = 64;

pub(crate) struct Entries<'a> {
    pub(crate) space: &'a Space,
    pub(crate) searched: &'a Searched<'a>,
    pub(crate) levels: Levels<'a>,
    /// For each hub, its node or its twins.
    pub(crate) hubs: Vec<&'a [Node]>,
    pub(crate) layout: &'a Layout,
    pub(crate) simd: Simd,
}

impl Entries<'_> {
    fn segment_bytes(&self) -> u64 {
        (self.space.segment_len() * self.layout.entry_len) as u64
    }

    /// The body is the segments of each hub in turn.
    fn locate(&self, body_segment: u64) -> impl Iterator<Item = (Node, usize)> {
        let segments = self.space.segments() as u64;
        self.hubs[(body_segment / segments) as usize]
            .iter()
            .map(move |&node| (node, (body_segment % segments) as usize))
    }

    /// The entries of some arrangements of one segment, made in `spare`.
    ///
    /// Twins need no case of their own. Distance 7 is first reached at level 8 in one colour and at level 7
    /// in the other, so their planes hold the halves 4 and 3, and the sum is the distance.
    fn make<'r>(&self, body_segment: u64, arrangements: Range<usize>, spare: &'r mut [u8]) -> &'r [u8] {
        let entry_len = self.layout.entry_len;
        let (words, firsts) = self.space.words_of(arrangements.clone());
        let weights = |unit: u32| (0..).map(move |bit| (unit << bit) as u16);
        let mut sets: Vec<(&[u64], u16)> = Vec::new();
        let mut unreached = None;
        for (node, segment) in self.locate(body_segment) {
            let segment = self.levels.segment(node, segment);
            let planes = segment
                .direction_bits()
                .zip(weights(1))
                .chain(segment.distance_bits().zip(weights(self.layout.radix)));
            sets.extend(planes.map(|(plane, weight)| (&plane[words.clone()], weight)));
            unreached = segment.reached(words.clone());
        }
        // What was never reached is in no other set, so its entry is this weight alone.
        unreached.iter_mut().flatten().for_each(|word| *word = !*word);
        sets.extend(unreached.as_deref().map(|set| (set, self.layout.unreachable() as u16)));

        let mut firsts = firsts.peekable();
        let origin = *firsts.peek().expect("a run has a word");
        self.simd.weigh(&sets, firsts.map(|first| first - origin), entry_len, spare);
        &spare[(arrangements.start - origin) * entry_len..(arrangements.end - origin) * entry_len]
    }
}

impl Body for Entries<'_> {
    fn window_chunks(&self) -> usize {
        self.searched.window_chunks()
    }

    fn prepare(&mut self, window: Range<u64>) -> Result<(), Error> {
        let body_segments = window.start / self.segment_bytes()..window.end.div_ceil(self.segment_bytes());
        let segments: Vec<(Node, usize)> = body_segments.flat_map(|segment| self.locate(segment)).collect();
        self.searched.load(&mut self.levels, segments.into_iter())
    }

    /// A chunk begins and ends on an even byte of the body, and so between entries.
    fn fill(&self, mut offset: u64, mut bytes: &mut [u8]) {
        let entry_len = self.layout.entry_len;
        let mut spare = vec![0; (RUN_LEN + 2 * WORD_ENTRIES) * entry_len];
        while !bytes.is_empty() {
            let first = (offset % self.segment_bytes()) as usize / entry_len;
            let end = self.space.segment_len().min(first + RUN_LEN.min(bytes.len() / entry_len));
            let entries = self.make(offset / self.segment_bytes(), first..end, &mut spare);
            bytes.split_off_mut(..entries.len()).expect("the run fits").copy_from_slice(entries);
            offset += entries.len() as u64;
        }
    }
}
