//! What shuffles do to digits, as tables.
//!
//! A shuffle takes the highest digit to a new value, and leaves a shuffle for the digits below: its *rest*.
//! Few different rests are ever left, so they are numbered, and acting on a digit is one look-up. Take the
//! insertion from place 1 to place 3 among six tiles, and tile 5's digit:
//!
//! ```text
//! digit        0        1      2       3       4        5
//! its image    0        3      1       2       4        5
//! rest         0 to 2   none   1 to 2  1 to 2  1 to 3   1 to 3
//! ```
//!
//! For digit 1 the moved tile is tile 5 itself, so the others keep their order.

use rustc_hash::FxHashMap;
use slidebase_table::index::{Digit, Shuffle, members};

/// A shuffle's number among those that reach some digit.
pub(super) type Rest = u32;
/// The number of the shuffle that changes nothing.
pub(super) const NO_REST: Rest = 0;

/// Different shuffles, numbered in the order in which they were met.
pub(super) struct Rests {
    pub(super) all: Vec<Shuffle>,
    numbers: FxHashMap<Shuffle, Rest>,
}

impl Rests {
    pub(super) fn new() -> Rests {
        Rests { all: vec![Shuffle::NONE], numbers: [(Shuffle::NONE, NO_REST)].into_iter().collect() }
    }

    pub(super) fn number(&mut self, shuffle: Shuffle) -> Rest {
        *self.numbers.entry(shuffle).or_insert_with(|| {
            self.all.push(shuffle);
            self.all.len() as Rest - 1
        })
    }
}

/// Where one value of some digits goes, and what is left for those below.
pub(super) type Image = (u32, Rest);

/// Some shuffles, on some neighbouring digits that are read as one number.
pub(super) struct Layer {
    radix: usize,
    /// For each shuffle and value.
    images: Vec<Vec<Image>>,
}

impl Layer {
    /// `digits` are least significant first. Returns what is left below them too.
    pub(super) fn new(digits: &[Digit], shuffles: &[Shuffle]) -> (Layer, Vec<Shuffle>) {
        let Some((highest, lower)) = digits.split_last() else {
            let images = (0..shuffles.len() as Rest).map(|rest| vec![(0, rest)]).collect();
            return (Layer { radix: 1, images }, shuffles.to_vec());
        };
        let (high, between) = Layer::of_digit(highest, shuffles);
        if lower.is_empty() {
            return (high, between);
        }
        let (low, rests) = Layer::new(lower, &between);
        let within = |&(first, rest): &Image| {
            low.of(rest).iter().map(move |&(value, rest)| (first * low.radix as u32 + value, rest))
        };
        let images = high.images.iter().map(|images| images.iter().flat_map(within).collect()).collect();
        (Layer { radix: high.radix * low.radix, images }, rests)
    }

    fn of_digit(digit: &Digit, shuffles: &[Shuffle]) -> (Layer, Vec<Shuffle>) {
        let mut rests = Rests::new();
        let renumbered = |(mut images, own): (Vec<Image>, Vec<Shuffle>)| {
            let numbers: Vec<Rest> = own.into_iter().map(|rest| rests.number(rest)).collect();
            images.iter_mut().for_each(|(_, rest)| *rest = numbers[*rest as usize]);
            images
        };
        let images = shuffles.iter().map(|shuffle| act(digit, shuffle)).map(renumbered).collect();
        (Layer { radix: digit.radix() as usize, images }, rests.all)
    }

    /// The image of each value under one of the shuffles.
    #[inline(always)]
    pub(super) fn of(&self, shuffle: Rest) -> &[Image] {
        &self.images[shuffle as usize]
    }
}

/// The image of each value of one digit, and the rests that those number.
fn act(digit: &Digit, shuffle: &Shuffle) -> (Vec<Image>, Vec<Shuffle>) {
    // A digit can have millions of values, but a shuffle sees only the stretch of places that it moves. The
    // change to a value depends on just which of those are held, and on how many before them are.
    let moved = || (0..digit.places as u8).filter(|&place| shuffle.apply(place) != place);
    let before = moved().next().map_or(0, |first| (1u64 << first) - 1);
    let stretch = moved().next_back().map_or(0, |last| (2u64 << last) - 1) & !before;
    let mut known = FxHashMap::default();
    let mut rests = Vec::new();
    let mut held = (1u64 << digit.tiles) - 1;
    let image = |value: u32| {
        let (change, rest) =
            *known.entry((held & stretch, (held & before).count_ones())).or_insert_with(|| {
                let image = members(held).map(|place| 1 << shuffle.apply(place as u8)).sum();
                // Each tile that is taken away brings the later ones a place nearer.
                let places = members(held).zip(0..).map(|(place, gone)| (place - gone) as u8);
                rests.push(places.fold(*shuffle, |rest, place| rest.without(place)));
                ((Digit::value(image) as u32).wrapping_sub(value), rests.len() as Rest - 1)
            });
        held = next_set(held);
        (value.wrapping_add(change), rest)
    };
    ((0..digit.radix() as u32).map(image).collect(), rests)
}

/// The next larger number with as many bits set: the lowest run of ones gives one to the place above it,
/// and the others drop to the bottom. So 0b01110 is followed by 0b10011.
fn next_set(set: u64) -> u64 {
    let carried = set + (1 << set.trailing_zeros());
    carried | (set & !carried) >> set.trailing_zeros() >> 1
}

#[cfg(test)]
mod tests {
    use slidebase_table::index::{Insertion, LabelIndex};

    use super::*;

    #[test]
    fn acting_on_digits_equals_shuffling_the_tiles() {
        let index = LabelIndex::new(&[1, 2, 2, 3]).unwrap();
        let insertions = (0..64).map(|pair| Insertion::new(pair / 8, pair % 8));
        let chains: Vec<Shuffle> =
            insertions.map(|insertion| [insertion, Insertion::new(2, 5)].into_iter().collect()).collect();
        let (layer, _) = Layer::new(index.digits(), &chains);
        for (number, shuffle) in (0..).zip(&chains) {
            for (rank, &(image, _)) in (0..).zip(layer.of(number)) {
                let moved = index.unrank(rank).map(|place| shuffle.apply(place));
                assert_eq!(u64::from(image), index.rank(moved.into_iter()));
            }
        }
    }
}
