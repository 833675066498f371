//! The rank of [`LabelIndex`], a byte of places at a time instead of a tile at a time.
//!
//! A digit is a sum with a term C(place, nth) for each place in a set. The terms of one byte of the set depend
//! only on which byte it is, and on how many places the bytes below it hold. For the places 1, 9 and 12, the
//! second byte is 0b10010 and has one place below it, so its table gives C(9, 2) + C(12, 3) = 256.

use super::ranker::Ranker;
use crate::index::{Digit, LabelIndex, Places, Shuffle, members};

/// For each byte of a set.
type Terms = [u64; 256];

#[derive(Debug)]
pub(super) struct LabelRanker {
    /// The weights of the lowest labels, as long as each has one tile.
    singles: Vec<u64>,
    /// The other labels but the highest.
    groups: Vec<Digit>,
    highest: Digit,
    highest_value: u64,
    /// For each byte, and each count of places below it.
    terms: Vec<Vec<Terms>>,
    #[cfg(target_arch = "x86_64")]
    has_bmi2: bool,
}

impl LabelRanker {
    pub(super) fn new(index: &LabelIndex) -> LabelRanker {
        let (&highest, lower) = index.digits().split_last().expect("there is a label");
        let (singles, groups) = lower.split_at(lower.iter().take_while(|digit| digit.tiles == 1).count());
        // Places that fill a set from the bottom add nothing to its value.
        let terms = |byte: usize, below: usize| -> Terms {
            std::array::from_fn(|bits| Digit::value((bits as u64) << (8 * byte) | ((1 << below) - 1)))
        };
        let of_byte =
            |byte: usize| (0..=index.listed().min(8 * byte)).map(|below| terms(byte, below)).collect();
        LabelRanker {
            singles: singles.iter().map(|digit| digit.weight).collect(),
            groups: groups.to_vec(),
            highest,
            highest_value: highest.radix() - 1,
            terms: (0..highest.places.div_ceil(8) as usize).map(of_byte).collect(),
            #[cfg(target_arch = "x86_64")]
            has_bmi2: is_x86_feature_detected!("bmi2"),
        }
    }

    /// As [`Digit::value`].
    #[inline(always)]
    fn value(&self, set: u64) -> u64 {
        let mut value = 0;
        let mut below = 0;
        for (terms, bits) in self.terms.iter().zip(set.to_le_bytes()) {
            value += terms[below][usize::from(bits)];
            below += bits.count_ones() as usize;
        }
        value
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

    #[inline(always)]
    fn rank_by(&self, places: &Places, moved: impl Fn(u8) -> u8) -> u64 {
        let bit = |&place: &u8| 1u64 << (moved(place) % 64);
        let mut taken = 0;
        let mut rank = 0;
        for (place, weight) in places.iter().zip(&self.singles) {
            rank += u64::from((taken & (bit(place) - 1)).count_ones()) * weight;
            taken |= bit(place);
        }
        for digit in &self.groups {
            let own = &places[(digit.places - digit.tiles) as usize..digit.places as usize];
            let held = own.iter().fold(0, |held, place| held | bit(place));
            taken |= held;
            // The lowest label's digit is always 0.
            if held != taken {
                rank += self.value(self.within(held, taken)) * digit.weight;
            }
        }
        // The sets of the other places come in the opposite order.
        rank + (self.highest_value - self.value(taken)) * self.highest.weight
    }
}

impl Ranker for LabelRanker {
    #[inline(always)]
    fn shuffled(&self, places: &Places, shuffle: &Shuffle) -> Places {
        std::array::from_fn(|tile| shuffle.apply(places[tile]))
    }

    #[inline(always)]
    fn rank(&self, places: &Places) -> (u64, bool) {
        (self.rank_by(places, |place| place), false)
    }

    #[inline(always)]
    fn rank_after(&self, places: &Places, shuffle: &Shuffle) -> u64 {
        self.rank_by(places, |place| shuffle.apply(place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_undoes_unranking_with_the_instruction_and_without() {
        let cases: [&[u32]; 7] =
            [&[7], &[1, 1, 1, 1], &[3, 4, 4, 4], &[1, 1, 2, 5, 8], &[2, 1, 9], &[16, 16], &[1, 2, 60]];
        for tiles in cases {
            let index = LabelIndex::new(tiles).unwrap();
            let portable = LabelRanker {
                #[cfg(target_arch = "x86_64")]
                has_bmi2: false,
                ..LabelRanker::new(&index)
            };
            for ranker in [LabelRanker::new(&index), portable] {
                for rank in (0..=500).map(|step| (index.rank_count() - 1) * step / 500) {
                    assert_eq!(ranker.rank(&index.unrank(rank)).0, rank, "{tiles:?}");
                }
            }
        }
    }
}
