//! What a walk of the blank does to the order of the tiles.

use std::fmt;
use std::ops::Range;

use super::Lift;
use super::lift::act_on_digits;

/// Any permutation of the places: a chain of lifts, with its history forgotten.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shuffle([u8; Shuffle::PLACES]);

impl Shuffle {
    /// The most places that it can move.
    pub const PLACES: usize = 64;

    /// The shuffle that changes nothing.
    pub const NONE: Shuffle = {
        let mut targets = [0; Shuffle::PLACES];
        let mut place = 0;
        while place < targets.len() {
            targets[place] = place as u8;
            place += 1;
        }
        Shuffle(targets)
    };

    /// The tile at place p goes to `targets[p]`, which must be a permutation. Later places stay.
    pub fn new(targets: &[u8]) -> Shuffle {
        let mut shuffle = Shuffle::NONE;
        shuffle.0[..targets.len()].copy_from_slice(targets);
        shuffle
    }

    /// The blank visits `cells` in turn, each a neighbour of the last, counted along the order of the cells.
    pub fn of_walk(cells: &[u8]) -> Shuffle {
        cells.windows(2).map(|step| Lift::of_blank(step[0], step[1])).collect()
    }

    /// Where the tile at `place` ends up.
    #[inline(always)]
    pub fn apply(&self, place: u8) -> u8 {
        self.0[usize::from(place) % Shuffle::PLACES]
    }

    /// Where the tile at each place ends up.
    #[inline(always)]
    pub fn targets(&self) -> &[u8; Shuffle::PLACES] {
        &self.0
    }

    /// The shuffle that undoes this one.
    pub fn inverse(&self) -> Shuffle {
        let mut inverse = Shuffle::NONE;
        for (place, &target) in (0..).zip(&self.0) {
            inverse.0[usize::from(target)] = place;
        }
        inverse
    }

    /// Whether it flips the parity of an order.
    pub fn is_odd(&self) -> bool {
        let mut taken = 0u64;
        let mut inversions = 0;
        for &target in &self.0 {
            inversions += (taken >> target).count_ones();
            taken |= 1 << target;
        }
        inversions % 2 == 1
    }

    /// What it does to the other tiles, once the one at `place` is taken away.
    pub fn without(&self, place: u8) -> Shuffle {
        let gone = self.apply(place);
        let mut rest = self.0.map(|target| target - u8::from(target > gone));
        rest.copy_within(usize::from(place) + 1.., place.into());
        rest[Shuffle::PLACES - 1] = Shuffle::PLACES as u8 - 1;
        Shuffle(rest)
    }

    /// As [`Lift::act`]: the new number, and the shuffle that is left for the tiles below.
    pub fn act(&self, number: u32, tiles: Range<usize>) -> (u32, Shuffle) {
        act_on_digits(*self, number, tiles, |shuffle, place| (shuffle.apply(place), shuffle.without(place)))
    }
}

impl From<Lift> for Shuffle {
    fn from(lift: Lift) -> Shuffle {
        [lift].into_iter().collect()
    }
}

impl FromIterator<Lift> for Shuffle {
    /// One lift after another.
    fn from_iter<I: IntoIterator<Item = Lift>>(lifts: I) -> Shuffle {
        lifts.into_iter().fold(Shuffle::NONE, |so_far, lift| Shuffle(so_far.0.map(|place| lift.apply(place))))
    }
}

impl fmt::Debug for Shuffle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moved = (0u8..).zip(self.0).filter(|(place, target)| place != target);
        f.debug_map().entries(moved).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::index::{rank, unrank};

    #[test]
    fn a_shuffle_on_digits_equals_the_shuffle_on_places() {
        let orders = || (0..720).map(|number| (number / 2, unrank(number / 2, number % 2 == 1, 6)));
        for shuffle in orders().step_by(7).map(|(_, targets)| Shuffle::new(&targets[..6])) {
            for (number, places) in orders() {
                let (_, was_odd) = rank(places[..6].iter().copied());
                let moved = rank(places[..6].iter().map(|&place| shuffle.apply(place)));
                let (high, rest) = shuffle.act(number as u32 / 12, 4..6);
                let (low, _) = rest.act(number as u32 % 12, 2..4);
                assert_eq!(moved, (u64::from(12 * high + low), was_odd != shuffle.is_odd()));
                assert_eq!(shuffle.inverse().apply(shuffle.apply(places[0])), places[0]);
            }
        }
    }
}
