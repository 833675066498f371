//! Shuffling and ranking an order, which is nearly all the work of a look-up.

use super::routes::Fork;
use crate::index::{Places, Shuffle, rank};

/// An index, in the form that a look-up's inner loop wants.
pub(super) trait Ranker {
    /// The places after a shuffle.
    fn shuffled(&self, places: &Places, shuffle: &Shuffle) -> Places;

    /// The rank, and whether the order is odd, if the rank leaves that out.
    fn rank(&self, places: &Places) -> (u64, bool);

    /// Calls `each` with the rank at the end of each way in turn.
    #[inline(always)]
    fn ranks_after(&self, places: &Places, fork: &Fork, mut each: impl FnMut(u64)) {
        for way in &fork.ways {
            each(self.rank(&self.shuffled(places, &way.shuffle)).0);
        }
    }
}

/// Ranks distinct tiles, all at once where the processor can.
#[derive(Clone, Copy, Debug)]
pub(super) struct DistinctRanker {
    tiles: usize,
    /// All ones for each tile. It is there only if the processor has SSSE3.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    lanes: Option<Places>,
}

impl DistinctRanker {
    const MAX_TILES: usize = 15;

    pub(super) fn new(tiles: usize) -> DistinctRanker {
        assert!(tiles <= DistinctRanker::MAX_TILES, "{tiles} tiles are too many to rank");
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("ssse3") {
            let lanes = std::array::from_fn(|tile| if tile < tiles { 0xff } else { 0 });
            return DistinctRanker { tiles, lanes: Some(lanes) };
        }
        DistinctRanker { tiles, lanes: None }
    }
}

#[cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "it saves two fifths of a batched look-up"))]
impl Ranker for DistinctRanker {
    #[inline(always)]
    fn shuffled(&self, places: &Places, shuffle: &Shuffle) -> Places {
        #[cfg(target_arch = "x86_64")]
        if let Some(lanes) = self.lanes {
            // SAFETY: `new` found SSSE3.
            return unsafe { x86::shuffled(*places, shuffle.targets().as_chunks().0[0], lanes) };
        }
        std::array::from_fn(|tile| if tile < self.tiles { shuffle.apply(places[tile]) } else { 0 })
    }

    #[inline(always)]
    fn rank(&self, places: &Places) -> (u64, bool) {
        #[cfg(target_arch = "x86_64")]
        if let Some(lanes) = self.lanes {
            // SAFETY: `new` found SSSE3.
            return unsafe { x86::rank(*places, lanes) };
        }
        rank(places[..self.tiles].iter().copied())
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use crate::index::{Places, WEIGHTS};

    #[inline]
    #[target_feature(enable = "ssse3")]
    pub(super) fn shuffled(places: Places, targets: Places, lanes: Places) -> Places {
        cast(_mm_and_si128(_mm_shuffle_epi8(cast(targets), cast(places)), cast(lanes)))
    }

    #[inline]
    #[target_feature(enable = "ssse3")]
    pub(super) fn rank(places: Places, lanes: Places) -> (u64, bool) {
        // Compare each tile's place with that of the tile 1, 2, ... 14 below it. The places are made
        // negative, so that the zeros shifted in come before nothing.
        let places = _mm_sub_epi8(cast(places), _mm_set1_epi8(16));
        let mut digits = _mm_setzero_si128();
        macro_rules! count {
            ($($below:literal)*) => {
                $(digits = _mm_sub_epi8(digits, _mm_cmpgt_epi8(places, _mm_slli_si128::<$below>(places)));)*
            };
        }
        count!(1 2 3 4 5 6 7 8 9 10 11 12 13 14);
        digits = _mm_and_si128(digits, cast(lanes));
        // The weights are too large for a lane, so they go in by pairs, then by fours, and then the rest.
        // Digit 11 weighs 11!/2: 11 within its pair, times 90 for that pair within its four, times 8!/2.
        let within_pairs = _mm_setr_epi8(0, 0, 1, 3, 1, 5, 1, 7, 1, 9, 1, 11, 1, 13, 1, 0);
        let within_fours = _mm_setr_epi16(0, 1, 12, 360, 1, 9 * 10, 1, 13 * 14);
        let fours: [u32; 4] = cast(_mm_madd_epi16(_mm_maddubs_epi16(digits, within_pairs), within_fours));
        let rank = u64::from(fours[0] + fours[1])
            + u64::from(fours[2]) * WEIGHTS[8]
            + u64::from(fours[3]) * WEIGHTS[12];
        // Tile t has t minus its digit inversions; the signs show which of these counts are odd.
        let odd_tiles = _mm_and_si128(_mm_set1_epi16(0x0100), cast(lanes));
        let odd_counts = _mm_movemask_epi8(_mm_slli_epi16::<7>(_mm_xor_si128(digits, odd_tiles)));
        (rank, odd_counts.count_ones() % 2 == 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::index::{rank_count, unrank};

    #[test]
    fn the_fast_and_the_portable_ranker_agree() {
        for tiles in 2..=DistinctRanker::MAX_TILES {
            let (fast, portable) = (DistinctRanker::new(tiles), DistinctRanker { tiles, lanes: None });
            for step in 0..=1000 {
                let number = (rank_count(tiles) - 1) * step / 1000;
                let odd = step % 2 == 1;
                let places = unrank(number, odd, tiles);
                let shuffle = Shuffle::new(&unrank(number / 3, odd, tiles)[..tiles]);
                assert_eq!((fast.rank(&places), portable.rank(&places)), ((number, odd), (number, odd)));
                assert_eq!(fast.shuffled(&places, &shuffle), portable.shuffled(&places, &shuffle));
            }
        }
    }
}
