//! What one move does to the order of the tiles.

use std::ops::Range;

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
    /// Cells after the blank hold the place one below their number, so from cell 1 to cell 4 it lifts
    /// place 3 to place 1.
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
    ///
    /// Lifting place 0 to place 2 turns `1 3 0 2` into `3 0 1 2`. Tile 3 goes from place 1 to place 0, and
    /// so does its digit. Without it `1 0 2` becomes `0 1 2`: what is left lifts place 0 to place 1. So
    /// on the tiles `3..4`, the number 1 gives 0 and that lift, whatever the order of the lower tiles.
    pub fn act(self, number: u32, tiles: Range<usize>) -> (u32, Lift) {
        let mut weight: u32 = tiles.clone().map(|tile| tile as u32 + 1).product();
        let mut rest = self;
        let mut image = 0;
        for radix in tiles.rev().map(|tile| tile as u32 + 1) {
            weight /= radix;
            let digit = (number / weight % radix) as u8;
            image += u32::from(rest.apply(digit)) * weight;
            rest = rest.without(digit);
        }
        (image, rest)
    }

    /// What it does to the other tiles, once the one at `place` is taken away.
    fn without(self, place: u8) -> Lift {
        if place == self.from {
            return Lift::NONE;
        }
        Lift::new(self.from - u8::from(self.from > place), self.to - u8::from(self.to > self.apply(place)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::index::{rank, unrank};

    #[test]
    fn the_worked_example() {
        assert_eq!(Lift::new(0, 2).act(1, 3..4), (0, Lift::new(0, 1)));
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
