//! What a walk of the blank does to the order of the tiles.

use std::fmt;

use super::Insertion;

/// Any permutation of the places: a chain of insertions, with its history forgotten.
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
        cells.windows(2).map(|step| Insertion::of_blank(step[0], step[1])).collect()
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

    /// What it does to the other tiles, once the one at `place` is taken away. Without place 1, which goes
    /// to 0, the targets `2 0 3 1` become `1 2 0`.
    pub fn without(&self, place: u8) -> Shuffle {
        let gone = self.apply(place);
        let mut rest = self.0.map(|target| target - u8::from(target > gone));
        rest.copy_within(usize::from(place) + 1.., place.into());
        rest[Shuffle::PLACES - 1] = Shuffle::PLACES as u8 - 1;
        Shuffle(rest)
    }
}

impl From<Insertion> for Shuffle {
    fn from(insertion: Insertion) -> Shuffle {
        [insertion].into_iter().collect()
    }
}

impl FromIterator<Insertion> for Shuffle {
    /// One insertion after another.
    fn from_iter<I: IntoIterator<Item = Insertion>>(insertions: I) -> Shuffle {
        insertions
            .into_iter()
            .fold(Shuffle::NONE, |so_far, insertion| Shuffle(so_far.0.map(|place| insertion.apply(place))))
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
    use crate::index::{Places, rank, unrank};

    #[test]
    fn the_worked_example() {
        assert_eq!(Shuffle::new(&[2, 0, 3, 1]).without(1), Shuffle::new(&[1, 2, 0]));
    }

    #[test]
    fn parity_inverse_and_rest_agree_with_shuffling_the_places() {
        let orders = || (0..720).map(|number| unrank(number / 2, number % 2 == 1, 6));
        let is_odd = |places: &Places| rank(places[..6].iter().copied()).1;
        let without_tile_5 = |places: &Places, tile: usize| places[tile] - u8::from(places[tile] > places[5]);
        for shuffle in orders().step_by(7).map(|targets| Shuffle::new(&targets[..6])) {
            let inverse = shuffle.inverse();
            for places in orders() {
                let moved = places.map(|place| shuffle.apply(place));
                assert_eq!(is_odd(&moved), is_odd(&places) != shuffle.is_odd());
                assert_eq!(moved.map(|place| inverse.apply(place)), places);
                let rest = shuffle.without(places[5]);
                for tile in 0..5 {
                    assert_eq!(rest.apply(without_tile_5(&places, tile)), without_tile_5(&moved, tile));
                }
            }
        }
    }
}
