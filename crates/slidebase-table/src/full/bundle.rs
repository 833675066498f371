//! Several shuffles side by side, so that one instruction applies them all to a tile.

use crate::index::Shuffle;

/// The most shuffles in a bundle.
pub(super) const LANES: usize = 8;
/// The most tiles that [`Bundle::orders`] takes: the 8! orders of so many fit 16 bits.
pub(super) const MOST_ORDERED: usize = 8;
/// A 1 in each byte.
const ONES: u64 = u64::MAX / 0xff;

/// For each place, where each shuffle takes it.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Bundle {
    /// As a set. If the first shuffle takes place 1 to place 3 and the second leaves it alone, `sets[1]`
    /// begins with 0b1000 and 0b10.
    sets: [[u64; LANES]; Shuffle::PLACES],
    /// As a byte, from the lowest: `bytes[1]` then ends in 0x0103.
    bytes: [u64; Shuffle::PLACES],
}

impl Bundle {
    pub(super) fn new<'a>(shuffles: impl IntoIterator<Item = &'a Shuffle>) -> Bundle {
        let mut bundle = Bundle { sets: [[0; LANES]; _], bytes: [0; _] };
        for (lane, shuffle) in shuffles.into_iter().enumerate() {
            for (place, &target) in shuffle.targets().iter().enumerate() {
                bundle.sets[place][lane] = 1 << target;
                bundle.bytes[place] |= u64::from(target) << (8 * lane);
            }
        }
        bundle
    }

    /// For each shuffle, the set that it takes these places to.
    #[inline(always)]
    pub(super) fn images(&self, places: &[u8]) -> [u64; LANES] {
        let mut images = [0; LANES];
        for &place in places {
            let sets = &self.sets[usize::from(place) % Shuffle::PLACES];
            images.iter_mut().zip(sets).for_each(|(image, set)| *image |= set);
        }
        images
    }

    /// For each shuffle, the order in which it leaves distinct tiles that have these places: the sum, over
    /// the tiles t, of t! times the number of lower tiles before t.
    #[inline(always)]
    pub(super) fn orders(&self, places: &[u8]) -> [u64; LANES] {
        // The even and the odd lanes, at 16 bits each.
        let mut sums = [0; 2];
        let mut targets = [0; MOST_ORDERED];
        let mut weight = 1;
        for tile in 0..MOST_ORDERED {
            let Some(&place) = places.get(tile) else { break };
            targets[tile] = self.bytes[usize::from(place) % Shuffle::PLACES];
            // A byte keeps its top bit just if the lower tile comes first: 0x85 - 3 does, and 0x85 - 7 does
            // not.
            let own = targets[tile] | ONES << 7;
            let digits: u64 = targets[..tile].iter().map(|lower| (own - lower) >> 7 & ONES).sum();
            sums[0] += (digits & 0x00ff_00ff_00ff_00ff) * weight;
            sums[1] += (digits >> 8 & 0x00ff_00ff_00ff_00ff) * weight;
            weight *= tile as u64 + 1;
        }
        std::array::from_fn(|lane| sums[lane % 2] >> (lane / 2 * 16) & 0xffff)
    }
}
