//! The rank of [`LabelIndex`], after several shuffles at once, and a byte of places at a time.
//!
//! A digit is a sum with a term C(place, nth) for each place in a set. The terms of one byte of the set depend
//! only on which byte it is, and on how many places the bytes below it hold. For the places 1, 9 and 12, the
//! second byte is 0b10010 and has one place below it, so its table gives C(9, 2) + C(12, 3) = 256.

use std::array::from_fn;

use super::bundle::{Bundle, LANES, MOST_ORDERED};
use super::ranker::Ranker;
use super::routes::Fork;
use crate::index::{Digit, LabelIndex, Places, Shuffle, members};

/// For each count of places below a byte, which is at most 16, and for each value of the byte.
type Terms = [[u64; 256]; 17];

#[derive(Debug)]
pub(super) struct LabelRanker {
    /// How many of the lowest labels have one tile each, and are ranked together.
    singles: usize,
    /// The tiles of those labels; or else of the lowest, whose digit is always 0.
    lowest_tiles: usize,
    /// The other labels but the highest.
    groups: Vec<Digit>,
    highest_weight: u64,
    highest_value: u64,
    /// For each byte of a set.
    terms: Vec<Terms>,
    /// For an order as it is.
    unmoved: Box<Bundle>,
    #[cfg(target_arch = "x86_64")]
    has_bmi2: bool,
}

impl LabelRanker {
    pub(super) fn new(index: &LabelIndex) -> LabelRanker {
        let (&highest, lower) = index.digits().split_last().expect("there is a label");
        let singles = lower.iter().take(MOST_ORDERED).take_while(|digit| digit.tiles == 1).count();
        let (lowest, groups) = lower.split_at(singles.max(1).min(lower.len()));
        let mut terms = vec![[[0; 256]; 17]; highest.places.div_ceil(8).max(2) as usize];
        for (byte, terms) in terms.iter_mut().enumerate() {
            for (below, terms) in terms[..=index.listed().min(8 * byte)].iter_mut().enumerate() {
                // Places that fill a set from the bottom add nothing to its value.
                *terms = from_fn(|bits| Digit::value((bits as u64) << (8 * byte) | ((1 << below) - 1)));
            }
        }
        LabelRanker {
            singles,
            lowest_tiles: lowest.last().map_or(0, |digit| digit.places as usize),
            groups: groups.to_vec(),
            highest_weight: highest.weight,
            highest_value: highest.radix() - 1,
            terms,
            unmoved: Box::new(Bundle::new([&Shuffle::NONE])),
            #[cfg(target_arch = "x86_64")]
            has_bmi2: is_x86_feature_detected!("bmi2"),
        }
    }

    /// As [`Digit::value`], for a set that lies within its lowest `bytes`.
    #[inline(always)]
    fn value(&self, set: u64, bytes: usize) -> u64 {
        let mut value = self.terms_of(set, 0) + self.terms_of(set, 1);
        for byte in 2..bytes {
            value += self.terms_of(set, byte);
        }
        value
    }

    /// What one byte of a set adds to its value.
    #[inline(always)]
    fn terms_of(&self, set: u64, byte: usize) -> u64 {
        let below = (set & ((1 << (8 * byte)) - 1)).count_ones() as usize;
        self.terms[byte][below][usize::from((set >> (8 * byte)) as u8)]
    }

    /// The places of `held`, counted along those of `taken` alone: 0b10010 within 0b10110 is 0b101.
    #[inline(always)]
    #[cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "one instruction replaces a loop"))]
    fn within(&self, held: u64, taken: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.has_bmi2 {
            // SAFETY: `new` found BMI2.
            return unsafe { std::arch::x86_64::_pext_u64(held, taken) };
        }
        members(held).map(|place| 1 << (taken % (1 << place)).count_ones()).sum()
    }

    /// Calls `each` with the ranks after the first `count` shuffles of a bundle.
    #[inline(always)]
    fn rank_bundle(&self, places: &Places, bundle: &Bundle, count: usize, mut each: impl FnMut(u64)) {
        let mut ranks = bundle.orders(&places[..self.singles]);
        let mut taken = bundle.images(&places[..self.lowest_tiles]);
        for digit in &self.groups {
            let held = bundle.images(&places[(digit.places - digit.tiles) as usize..digit.places as usize]);
            taken = from_fn(|lane| taken[lane] | held[lane]);
            for lane in 0..count.min(LANES) {
                // At most 16 tiles are listed, so their places among each other fit two bytes.
                ranks[lane] += self.value(self.within(held[lane], taken[lane]), 2) * digit.weight;
            }
        }
        for (rank, &taken) in ranks.iter().zip(&taken).take(count) {
            // The sets of the other places come in the opposite order.
            each(rank + (self.highest_value - self.value(taken, self.terms.len())) * self.highest_weight);
        }
    }
}

impl Ranker for LabelRanker {
    #[inline(always)]
    fn shuffled(&self, places: &Places, shuffle: &Shuffle) -> Places {
        from_fn(|tile| shuffle.apply(places[tile]))
    }

    #[inline(always)]
    fn rank(&self, places: &Places) -> (u64, bool) {
        let mut found = 0;
        self.rank_bundle(places, &self.unmoved, 1, |rank| found = rank);
        (found, false)
    }

    #[inline(always)]
    fn ranks_after(&self, places: &Places, fork: &Fork, mut each: impl FnMut(u64)) {
        for (bundle, ways) in fork.bundles.iter().zip(fork.ways.chunks(LANES)) {
            self.rank_bundle(places, bundle, ways.len(), &mut each);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_equals_the_plain_rank_with_the_instruction_and_without() {
        let cases: [&[u32]; 9] = [
            &[7],
            &[1, 1, 1, 1],
            &[3, 4, 4, 4],
            &[1, 1, 2, 5, 8],
            &[2, 1, 9],
            &[16, 16],
            &[1, 2, 60],
            &[1, 1, 1, 1, 1, 1, 1, 1, 3],
            &[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2],
        ];
        for tiles in cases {
            let index = LabelIndex::new(tiles).unwrap();
            let count = tiles.iter().sum::<u32>() as usize;
            // Each rotates the places, and then reverses some of them.
            let shuffles: [Shuffle; LANES] = from_fn(|lane| {
                let mut targets: Vec<u8> = (0..count as u8).collect();
                targets.rotate_left(lane % count);
                targets[..count * lane / (LANES - 1)].reverse();
                Shuffle::new(&targets)
            });
            let bundle = Bundle::new(&shuffles);
            let portable = LabelRanker {
                #[cfg(target_arch = "x86_64")]
                has_bmi2: false,
                ..LabelRanker::new(&index)
            };
            for ranker in [LabelRanker::new(&index), portable] {
                for rank in (0..=500).map(|step| (index.rank_count() - 1) * step / 500) {
                    let places = index.unrank(rank);
                    assert_eq!(ranker.rank(&places).0, rank, "{tiles:?}");
                    let mut ranks = Vec::new();
                    ranker.rank_bundle(&places, &bundle, LANES, |rank| ranks.push(rank));
                    let plain =
                        |shuffle: &Shuffle| index.rank(places.iter().map(|&place| shuffle.apply(place)));
                    assert_eq!(ranks, shuffles.each_ref().map(plain), "{tiles:?}");
                }
            }
        }
    }
}
