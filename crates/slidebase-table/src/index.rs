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

use std::ops::Range;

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

/// How many words hold one bit for each rank.
pub const fn word_count(tiles: usize) -> u64 {
    rank_count(tiles).div_ceil(rank_count(WORD_TILES))
}

/// The rank of an order, given as the place of each tile, and whether the order is odd.
#[inline(always)]
pub fn rank(places: impl Iterator<Item = u8>) -> (u64, bool) {
    let (mut taken, mut rank, mut inversions) = (0u32, 0, 0);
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

/// What a move does to the order: it lifts the tile at one place and puts it down at another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lift {
    /// The place that the tile leaves.
    pub from: u8,
    /// Its place afterwards.
    pub to: u8,
}

impl Lift {
    /// The lift that changes nothing.
    pub const NONE: Lift = Lift { from: 0, to: 0 };

    /// Every lift that changes nothing is [`Lift::NONE`].
    pub fn new(from: u8, to: u8) -> Lift {
        if from == to { Lift::NONE } else { Lift { from, to } }
    }

    /// The blank goes from cell `blank` to cell `next`, both counted along the order of the cells.
    /// Cells after the blank hold the place one below their number.
    pub fn of_blank(blank: u8, next: u8) -> Lift {
        if next > blank { Lift::new(next - 1, blank) } else { Lift::new(next, blank - 1) }
    }

    /// Whether it passes an odd number of tiles, and so flips the order's parity.
    pub fn is_odd(self) -> bool {
        (self.from ^ self.to) & 1 == 1
    }

    /// Where the tile at `place` ends up.
    pub fn apply(self, place: u8) -> u8 {
        if place == self.from {
            return self.to;
        }
        let closed_up = place - u8::from(place > self.from);
        closed_up + u8::from(closed_up >= self.to)
    }

    /// Acts on the digits of `tiles`, given as one number with the highest tile most significant.
    /// Returns the new number, and the smaller lift that is left for the tiles below.
    ///
    /// A digit is its tile's place once all higher tiles are taken away, so the lift moves the top digit
    /// as it moves a place, and taking that tile away leaves a lift on the rest.
    pub fn act(self, number: u32, tiles: Range<usize>) -> (u32, Lift) {
        let mut weight: u32 = tiles.clone().map(|tile| tile as u32 + 1).product();
        let (mut lift, mut image) = (self, 0);
        for radix in tiles.rev().map(|tile| tile as u32 + 1) {
            weight /= radix;
            let before = (number / weight % radix) as u8;
            let after = lift.apply(before);
            image += u32::from(after) * weight;
            lift = match before == lift.from {
                true => Lift::NONE,
                false => {
                    Lift::new(lift.from - u8::from(lift.from > before), lift.to - u8::from(lift.to > after))
                }
            };
        }
        (image, lift)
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
    fn a_lift_on_digits_equals_the_lift_on_places() {
        for (number, odd) in (0..360).flat_map(|number| [(number, false), (number, true)]) {
            let places = unrank(number, odd, 6);
            assert_eq!(rank(places[..6].iter().copied()), (number, odd));
            for lift in (0..36).map(|pair| Lift::new(pair / 6, pair % 6)) {
                let moved = rank(places[..6].iter().map(|&place| lift.apply(place)));
                assert_eq!(moved, (lift.act(number as u32, 2..6).0.into(), odd != lift.is_odd()));
            }
        }
    }
}
