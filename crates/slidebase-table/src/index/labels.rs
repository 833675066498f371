//! The dense index of an order in which labels repeat.
//!
//! Labels are numbered from the rarest to the commonest. Take away the tiles of all labels above label t.
//! Digit t then says *which places* label t holds among those that are left: the places p1 < p2 < ... have
//! the number C(p1, 1) + C(p2, 2) + ..., which counts such sets in the order of their bit masks. As with
//! distinct tiles, the highest label's digit is the most significant; but there is no parity to halve by.
//!
//! Take `C A C B C B`, where A is label 0. Digit 0 is always 0. Without the Cs the order is `A B B`, so
//! digit 1 is C(1, 1) + C(2, 2) = 2, of 3. The Cs hold places 0, 2 and 4, so digit 2 is
//! C(0, 1) + C(2, 2) + C(4, 3) = 5, of 20. The rank is 2 + 3 * 5 = 17, of 60.

use super::{Places, Shuffle};

/// `BINOMIALS[k][n]` is C(n, k).
static BINOMIALS: [[u64; Shuffle::PLACES]; Shuffle::PLACES] = {
    let mut binomials = [[0; Shuffle::PLACES]; Shuffle::PLACES];
    binomials[0] = [1; Shuffle::PLACES];
    let mut at = Shuffle::PLACES;
    while at < Shuffle::PLACES * Shuffle::PLACES {
        let (k, n) = (at / Shuffle::PLACES, at % Shuffle::PLACES);
        if n > 0 {
            binomials[k][n] = binomials[k][n - 1] + binomials[k - 1][n - 1];
        }
        at += 1;
    }
    binomials
};

#[inline(always)]
fn binomial(n: u32, k: u32) -> u64 {
    BINOMIALS[k as usize % Shuffle::PLACES][n as usize % Shuffle::PLACES]
}

/// One label's digit.
#[derive(Clone, Copy, Debug)]
pub struct Digit {
    /// The label's tiles.
    pub tiles: u32,
    /// The tiles of this label and of all lower ones.
    pub places: u32,
    /// What one step of the digit adds to the rank.
    pub weight: u64,
}

impl Digit {
    /// How many values it has.
    #[inline(always)]
    pub fn radix(&self) -> u64 {
        binomial(self.places, self.tiles)
    }

    /// The value for a set of places, one bit each.
    #[inline(always)]
    pub fn value(held: u64) -> u64 {
        members(held).zip(1..).map(|(place, nth)| binomial(place, nth)).sum()
    }

    /// The set of places that has this value.
    pub fn held(&self, mut value: u64) -> u64 {
        let mut held = 0;
        let mut left = self.tiles;
        for place in (0..self.places).rev() {
            let before = binomial(place, left);
            let is_held = before <= value;
            value -= if is_held { before } else { 0 };
            held |= u64::from(is_held) << place;
            left -= u32::from(is_held);
        }
        held
    }
}

/// The bits of `set`, rising.
#[inline(always)]
pub fn members(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Ranks the orders of some labels. Its [`Places`] list the tiles label by label, and leave out those of the
/// highest label, which hold whatever places remain.
#[derive(Clone, Debug)]
pub struct LabelIndex {
    digits: Vec<Digit>,
    rank_count: u64,
}

impl LabelIndex {
    /// `tiles` says how many each label has. There is no index for more than 63 tiles, for more than 16
    /// that are not of the highest label, or for more ranks than a `u64` holds.
    pub fn new(tiles: &[u32]) -> Option<LabelIndex> {
        let total: u32 = tiles.iter().sum();
        if total as usize >= Shuffle::PLACES || (total - tiles.last()?) as usize > size_of::<Places>() {
            return None;
        }
        let mut index = LabelIndex { digits: Vec::new(), rank_count: 1 };
        let mut places = 0;
        for &tiles in tiles {
            places += tiles;
            let digit = Digit { tiles, places, weight: index.rank_count };
            index.rank_count = index.rank_count.checked_mul(digit.radix())?;
            index.digits.push(digit);
        }
        Some(index)
    }

    /// The digits, least significant first.
    pub fn digits(&self) -> &[Digit] {
        &self.digits
    }

    /// How many orders look different.
    pub fn rank_count(&self) -> u64 {
        self.rank_count
    }

    /// How many tiles its [`Places`] list.
    #[inline(always)]
    pub fn listed(&self) -> usize {
        let (highest, _) = self.highest_and_lower();
        (highest.places - highest.tiles) as usize
    }

    #[inline(always)]
    fn highest_and_lower(&self) -> (&Digit, &[Digit]) {
        self.digits.split_last().expect("there is a label")
    }

    /// The rank of an order, given as the place of each listed tile.
    #[inline(always)]
    pub fn rank(&self, mut places: impl Iterator<Item = u8>) -> u64 {
        let (highest, lower) = self.highest_and_lower();
        let mut taken = 0u64;
        let mut rank = 0;
        for digit in lower {
            let own = places.by_ref().take(digit.tiles as usize);
            let mut held = own.fold(0u64, |held, place| held | 1 << (place % 64));
            taken |= held;
            let mut value = 0;
            for nth in 1..digit.tiles + 1 {
                let before_lowest = held.wrapping_sub(1) & !held;
                value += binomial((taken & before_lowest).count_ones(), nth);
                held &= held.wrapping_sub(1);
            }
            rank += value * digit.weight;
        }
        // The sets of the other places come in the opposite order.
        rank + (highest.radix() - 1 - Digit::value(taken)) * highest.weight
    }

    /// An order that has this rank.
    pub fn unrank(&self, mut rank: u64) -> Places {
        let mut places = Places::default();
        let mut free = (1u64 << self.highest_and_lower().0.places) - 1;
        for digit in self.digits.iter().rev() {
            let held = digit.held(rank / digit.weight);
            rank %= digit.weight;
            let own = members(free).enumerate().filter(|(nth, _)| held >> nth & 1 == 1);
            for (tile, (_, place)) in ((digit.places - digit.tiles) as usize..).zip(own) {
                free ^= 1 << place;
                if tile < self.listed() {
                    places[tile] = place as u8;
                }
            }
        }
        places
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example() {
        let index = LabelIndex::new(&[1, 2, 3]).unwrap();
        assert_eq!((index.rank([1, 5, 3].into_iter()), index.rank_count()), (17, 60));
        assert_eq!(index.unrank(17)[..3], [1, 3, 5]);
    }

    #[test]
    fn ranks_are_dense_up_to_the_limits() {
        let cases: [(&[u32], u64); 5] = [
            (&[7], 1),
            (&[1, 1, 1, 1], 24),
            (&[3, 4, 4, 4], 15_765_750),
            (&[16, 16], 601_080_390),
            (&[1, 2, 60], 63 * 1891),
        ];
        for (tiles, count) in cases {
            let index = LabelIndex::new(tiles).unwrap();
            assert_eq!(index.rank_count(), count);
            for rank in (0..=500).map(|step| (count - 1) * step / 500) {
                assert_eq!(index.rank(index.unrank(rank).into_iter()), rank);
            }
        }
        assert!([&[][..], &[17, 17], &[1, 63]].iter().all(|tiles| LabelIndex::new(tiles).is_none()));
    }
}
