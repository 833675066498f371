//! The breadth-first search of many groups at once, and the one bit that it keeps of each distance.

use multiversion::multiversion;

use super::graph::{Graph, Hop, Placement};
use crate::Budget;
use crate::memory::reserved;

/// A bit for each of 32 lanes.
pub(crate) type Word = u32;
const LANES: usize = Word::BITS as usize;

/// Whether each move takes each group nearer to its home or farther off.
///
/// A lane whose home is an odd shape starts at level 1, so that all lanes reach even shapes at even levels, and
/// a level visits only half of the shapes. Of a level, only bit 1 is kept. That is enough, since a move changes
/// the level by one: from the even level 6 (binary 110) the bit stays if it rises to 7, and flips if it falls to 5.
/// From an odd level it is the other way round.
#[derive(Debug)]
pub(crate) struct Distances {
    /// For each shape, order and word of lanes.
    bits: Vec<Word>,
    orders: usize,
    words: usize,
}

impl Distances {
    /// Searches `words` of lanes from `homes`, which are placements with their lanes; a lane's homes all have the same cells.
    /// Also returns the distance of each of `starts`, which can reach their homes. `None` if the budget or the
    /// memory runs out.
    pub(crate) fn new(
        graph: &Graph,
        words: usize,
        homes: &[(usize, Placement)],
        starts: &[(usize, Placement)],
        budget: Budget,
    ) -> Option<(Distances, Vec<u32>)> {
        let (shapes, orders) = (graph.is_odd.len(), graph.order_count());
        let zeros = || {
            let mut zeros = reserved(shapes * orders * words)?;
            zeros.resize(shapes * orders * words, 0);
            Some(zeros)
        };
        let mut distances = Distances { bits: zeros()?, orders, words };
        let mut search = Search { graph, seen: zeros()?, is_due: vec![false; shapes] };
        let mut first_levels = vec![0; words * LANES];
        for &(lane, home) in homes {
            search.seen[distances.index(home) + lane / LANES] |= 1 << (lane % LANES);
            graph.edges(home.shape()).for_each(|(_, edge)| search.is_due[edge.shape()] = true);
            first_levels[lane] = u32::from(graph.is_odd[home.shape()]);
        }
        let mut found = vec![0; starts.len()];
        let mut waiting: Vec<usize> = (0..starts.len()).collect();
        for level in 1.. {
            waiting.retain(|&number| {
                let (lane, start) = starts[number];
                let is_waiting =
                    search.seen[distances.index(start) + lane / LANES] >> (lane % LANES) & 1 == 0;
                if is_waiting {
                    found[number] = level - first_levels[lane];
                }
                is_waiting
            });
            if budget.is_over() {
                return None;
            } else if !search.is_due.contains(&true) {
                break;
            }
            visit_level(&mut search, &mut distances, level);
        }
        Some((distances, found))
    }

    #[inline(always)]
    fn index(&self, placement: Placement) -> usize {
        (placement.shape() * self.orders + placement.order()) * self.words
    }

    /// The lanes of one word for which a hop leads away from home.
    #[inline(always)]
    pub(crate) fn rises(&self, hop: Hop, word: usize) -> Word {
        let flips = self.bits[self.index(hop.from) + word] ^ self.bits[self.index(hop.to) + word];
        flips ^ Word::from(hop.is_from_odd).wrapping_sub(1)
    }
}

struct Search<'a> {
    graph: &'a Graph,
    /// Laid out as [`Distances::bits`].
    seen: Vec<Word>,
    /// For each shape, whether a neighbour has changed since it was last visited.
    is_due: Vec<bool>,
}

/// Each shape of the level's parity takes over all that its neighbours have seen.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn visit_level<'a>(search: &mut Search<'a>, distances: &mut Distances, level: u32) {
    let Search { graph, seen, is_due } = search;
    let (words, block) = (distances.words, distances.orders * distances.words);
    let kept = if level & 2 == 0 { 0 } else { Word::MAX };
    let mut reached = vec![0; block];
    for shape in 0..is_due.len() {
        if graph.is_odd[shape] != (level % 2 == 1) || !std::mem::take(&mut is_due[shape]) {
            continue;
        }
        reached.fill(0);
        for (slot, edge) in graph.edges(shape) {
            let theirs = &seen[edge.shape() * block..][..block];
            let reorder = &graph.reorders[slot][edge.slot()];
            if slot == edge.slot() {
                join(&mut reached, theirs);
            } else if words == 1 {
                reached
                    .iter_mut()
                    .zip(reorder)
                    .for_each(|(word, &order)| *word |= theirs[usize::from(order)]);
            } else {
                for (entry, &order) in reached.chunks_mut(words).zip(reorder) {
                    join(entry, &theirs[usize::from(order) * words..][..words]);
                }
            }
        }
        let mut any_new = 0;
        let own =
            seen[shape * block..][..block].iter_mut().zip(&mut distances.bits[shape * block..][..block]);
        for ((seen, bits), reached) in own.zip(&reached) {
            let new = reached & !*seen;
            *seen |= new;
            *bits |= new & kept;
            any_new |= new;
        }
        if any_new != 0 {
            graph.edges(shape).for_each(|(_, edge)| is_due[edge.shape()] = true);
        }
    }
}

#[inline(always)]
fn join(words: &mut [Word], others: &[Word]) {
    words.iter_mut().zip(others).for_each(|(word, other)| *word |= other);
}
