//! The dense index of an order of tiles, and how a move acts on it.
//!
//! Read the n tiles along a fixed order of the cells, skipping the blank; a tile's *place* is where it
//! comes, from 0. Number the tiles from 0 too. Digit t is how many lower tiles come before tile t, so it
//! is 0 to t. Digit 0 is always 0, and digit 1 follows from the parity of the order, so
//!
//! ```text
//! rank = digit 2 + 3 * (digit 3 + 4 * (digit 4 + 5 * ...))      0 <= rank < n!/2
//! ```
//!
//! For the order `3 0 2 1`, digit 2 is 1 (tile 0 comes before tile 2) and digit 3 is 0: rank 1.
//! The sorted order has the highest rank.

mod insertion;
mod labels;
mod shuffle;

pub use insertion::Insertion;
pub use labels::{Digit, LabelIndex, members};
pub use shuffle::Shuffle;

/// The place of each tile. Entries past the last tile are 0.
pub type Places = [u8; 16];

/// `WEIGHTS[t]` is what one step of digit t adds to the rank: t!/2, and nothing for tiles 0 and 1.
pub const WEIGHTS: [u64; 17] = {
    let mut weights = [0; 17];
    weights[2] = 1;
    let mut tile = 3;
    while tile < weights.len() {
        weights[tile] = weights[tile - 1] * tile as u64;
        tile += 1;
    }
    weights
};

/// The five lowest tiles have 60 ranks, which fill one word of a bit set.
pub const WORD_TILES: usize = 5;

/// How many ranks there are for up to 16 tiles.
pub const fn rank_count(tiles: usize) -> u64 {
    if tiles < 2 { 1 } else { WEIGHTS[tiles] }
}

/// The rank of an order, given as the place of each tile, and whether the order is odd.
#[inline(always)]
pub fn rank(places: impl Iterator<Item = u8>) -> (u64, bool) {
    let mut taken = 0u32;
    let mut rank = 0;
    let mut inversions = 0;
    for ((tile, place), weight) in (0u32..).zip(places).zip(&WEIGHTS) {
        let bit = 1u32 << (place & 31);
        let digit = (taken & (bit - 1)).count_ones();
        rank += u64::from(digit) * weight;
        inversions ^= tile ^ digit;
        taken |= bit;
    }
    (rank, inversions & 1 == 1)
}

/// The order that has this rank and parity.
pub fn unrank(rank: u64, odd: bool, tiles: usize) -> Places {
    let mut places = Places::default();
    let mut free: u32 = (1 << tiles) - 1;
    let mut inversions = u64::from(odd);
    for tile in (0..tiles).rev() {
        let digit = match tile {
            0 => 0,
            1 => 1 - inversions % 2,
            _ => rank / WEIGHTS[tile] % (tile as u64 + 1),
        };
        inversions += tile as u64 - digit;
        // The tile takes the free place that has `digit` free places before it.
        let place = (0..digit).fold(free, |free, _| free & (free - 1)).trailing_zeros();
        free ^= 1 << place;
        places[tile] = place as u8;
    }
    places
}

/// How a full table numbers the orders of its tiles.
#[derive(Clone, Debug)]
pub enum Index {
    /// This many distinct tiles. The blank's cell fixes the parity, so two orders share a rank.
    Distinct(usize),
    /// Every order that looks different has a rank of its own.
    Labelled(LabelIndex),
}

impl Index {
    /// How many ranks there are.
    pub fn rank_count(&self) -> u64 {
        match self {
            Index::Distinct(tiles) => rank_count(*tiles),
            Index::Labelled(index) => index.rank_count(),
        }
    }

    /// How many tiles its [`Places`] list.
    pub fn listed(&self) -> usize {
        match self {
            Index::Distinct(tiles) => *tiles,
            Index::Labelled(index) => index.listed(),
        }
    }

    /// The rank of an order after a shuffle.
    #[inline(always)]
    pub fn rank_after(&self, places: &Places, shuffle: &Shuffle) -> u64 {
        let moved = places.iter().map(|&place| shuffle.apply(place));
        match self {
            Index::Distinct(tiles) => rank(moved.take(*tiles)).0,
            Index::Labelled(index) => index.rank(moved),
        }
    }

    /// An order that has this rank; of distinct tiles, the one that is `odd` or not.
    pub fn unrank(&self, rank: u64, odd: bool) -> Places {
        match self {
            Index::Distinct(tiles) => unrank(rank, odd, *tiles),
            Index::Labelled(index) => index.unrank(rank),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example() {
        assert_eq!(rank([1, 3, 2, 0].into_iter()), (1, false));
        assert_eq!(rank(0..6), (359, false));
    }

    #[test]
    fn large_ranks_equal_plain_arithmetic() {
        for tiles in 13..=16 {
            let factorial = |n: usize| (1..=n as u128).product::<u128>();
            assert_eq!(u128::from(rank_count(tiles)), factorial(tiles) / 2);
            for step in 0..=997 {
                let number = (rank_count(tiles) - 1) * step / 997;
                let odd = step % 2 == 1;
                let places = &unrank(number, odd, tiles)[..tiles];
                let digit =
                    |tile: usize| places[..tile].iter().filter(|&&lower| lower < places[tile]).count();
                let sum: u128 = (2..tiles).map(|tile| digit(tile) as u128 * factorial(tile) / 2).sum();
                let inversions: usize = (0..tiles).map(|tile| tile - digit(tile)).sum();
                assert_eq!((sum, inversions % 2 == 1), (number.into(), odd));
                assert_eq!(rank(places.iter().copied()), (number, odd));
            }
        }
    }
}
