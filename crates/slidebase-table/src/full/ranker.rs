//! Shuffling and ranking an order, which is nearly all the work of a look-up: 16 places at a time where the
//! processor can.

use crate::index::{Places, rank};

#[derive(Clone, Copy, Debug)]
pub(super) struct Ranker {
    tiles: usize,
    /// All ones for each tile. It is there only if the processor has SSSE3.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    lanes: Option<Places>,
}

#[cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "it saves two fifths of a batched look-up"))]
impl Ranker {
    /// For up to 13 tiles.
    pub(super) fn new(tiles: usize) -> Ranker {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("ssse3") {
            return Ranker {
                tiles,
                lanes: Some(std::array::from_fn(|tile| if tile < tiles { 0xff } else { 0 })),
            };
        }
        Ranker { tiles, lanes: None }
    }

    /// The places after the tile at each place p has gone to `shuffle[p]`.
    #[inline(always)]
    pub(super) fn shuffled(&self, places: &Places, shuffle: &Places) -> Places {
        #[cfg(target_arch = "x86_64")]
        if let Some(lanes) = self.lanes {
            // SAFETY: `new` found SSSE3.
            return unsafe { x86::shuffled(*places, *shuffle, lanes) };
        }
        std::array::from_fn(
            |tile| if tile < self.tiles { shuffle[usize::from(places[tile] & 15)] } else { 0 },
        )
    }

    /// As [`rank`].
    #[inline(always)]
    pub(super) fn rank(&self, places: &Places) -> (u64, bool) {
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
    pub(super) fn shuffled(places: Places, shuffle: Places, lanes: Places) -> Places {
        cast(_mm_and_si128(_mm_shuffle_epi8(cast(shuffle), cast(places)), cast(lanes)))
    }

    #[inline]
    #[target_feature(enable = "ssse3")]
    pub(super) fn rank(places: Places, lanes: Places) -> (u64, bool) {
        // Compare each tile's place with that of the tile 1, 2, ... 12 below it. The places are made
        // negative, so that the zeros shifted in come before nothing.
        let places = _mm_sub_epi8(cast(places), _mm_set1_epi8(16));
        let mut digits = _mm_setzero_si128();
        macro_rules! count {
            ($($below:literal)*) => {
                $(digits = _mm_sub_epi8(digits, _mm_cmpgt_epi8(places, _mm_slli_si128::<$below>(places)));)*
            };
        }
        count!(1 2 3 4 5 6 7 8 9 10 11 12);
        digits = _mm_and_si128(digits, cast(lanes));
        // The weights, in two rounds of pairs: each is relative to the lower of its pair.
        let pairs = _mm_maddubs_epi16(digits, _mm_setr_epi8(0, 0, 1, 3, 1, 5, 1, 7, 1, 9, 1, 11, 1, 0, 0, 0));
        let fours: [u32; 4] = cast(_mm_madd_epi16(pairs, _mm_setr_epi16(0, 1, 12, 360, 1, 90, 1, 0)));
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
        for (tiles, step) in (2..=13).flat_map(|tiles| (0..=1000).map(move |step| (tiles, step))) {
            let (number, odd) = ((rank_count(tiles) - 1) * step / 1000, step % 2 == 1);
            let (places, shuffle) = (unrank(number, odd, tiles), unrank(number / 3, odd, tiles));
            let (fast, portable) = (Ranker::new(tiles), Ranker { tiles, lanes: None });
            assert_eq!((fast.rank(&places), portable.rank(&places)), ((number, odd), (number, odd)));
            assert_eq!(fast.shuffled(&places, &shuffle), portable.shuffled(&places, &shuffle));
        }
    }
}
