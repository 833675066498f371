//! Where a shuffle takes many neighbouring ranks, without ranking each.
//!
//! A *group* is the ranks that differ only in the order of the lowest tiles. A shuffle takes the places of
//! those tiles to other places, and so the group to one other group. Which rank goes where within it depends
//! only on how the shuffle reorders those places. Take three low tiles on places 1, 4 and 7, which go to 2, 0
//! and 7: the first two are swapped. So are those on 3, 5 and 6 if they go to 4, 2 and 6, and one list serves
//! both groups.
//!
//! Each list is made by unranking, shuffling and ranking every order of one group in the plain way.

use std::collections::HashMap;

use crate::full::{Arrangement, CellGraph};
use crate::index::{Index, Shuffle, rank_count};

/// The most ranks in a group.
const MOST_RANKS: u64 = 1024;
/// All lists are forgotten when they come to this many ranks, at two bytes each.
const MOST_REMEMBERED: usize = 1 << 22;

pub(super) struct Groups<'a> {
    board: &'a CellGraph,
    low_tiles: usize,
    /// The ranks in each.
    pub(super) len: u64,
    /// By the order of the low tiles in a group's first rank, before and after a shuffle.
    lists: HashMap<[u64; 2], Vec<u16>>,
}

impl<'a> Groups<'a> {
    pub(super) fn new(board: &'a CellGraph) -> Groups<'a> {
        let choices: Vec<(usize, u64)> = match &board.index {
            Index::Distinct(tiles) => (0..=*tiles).map(|low| (low, rank_count(low))).collect(),
            Index::Labelled(index) => index
                .digits()
                .iter()
                .map(|digit| ((digit.places - digit.tiles) as usize, digit.weight))
                .collect(),
        };
        let (low_tiles, len) = choices.into_iter().rfind(|&(_, len)| len <= MOST_RANKS).unwrap_or((0, 1));
        Groups { board, low_tiles, len, lists: HashMap::new() }
    }

    /// The first rank of the group that `shuffle` leads to, and how far beyond it each rank of this group
    /// goes. `rank` is this group's first, and `order` its arrangement.
    #[inline(always)]
    pub(super) fn after(&mut self, rank: u64, order: &Arrangement, shuffle: &Shuffle) -> (u64, &[u16]) {
        let Groups { board, len, .. } = *self;
        let image = board.index.rank_after(&order.places, shuffle);
        if len == 1 {
            return (image, &[0]);
        }
        let first = image - image % len;
        if self.lists.len() * len as usize > MOST_REMEMBERED {
            self.lists.clear();
        }
        let low = &order.places[..self.low_tiles];
        let key =
            [&Shuffle::NONE, shuffle].map(|shuffle| order_of(low.iter().map(|&place| shuffle.apply(place))));
        let within =
            |own: u64| board.index.rank_after(&board.unrank(order.blank, own).places, shuffle) - first;
        (
            first,
            self.lists
                .entry(key)
                .or_insert_with(|| (rank..rank + len).map(|own| within(own) as u16).collect()),
        )
    }
}

/// A number that tells apart the orders of up to 16 places: for each, how many earlier ones are less.
#[inline(always)]
fn order_of(places: impl Iterator<Item = u8>) -> u64 {
    let mut seen = 0u64;
    places.fold(0, |number, place| {
        seen |= 1 << place;
        number << 4 | u64::from((seen & ((1 << place) - 1)).count_ones())
    })
}

#[cfg(test)]
mod tests {
    use slidebase_puzzle::Position;

    use super::*;
    use crate::index::{LabelIndex, unrank};

    #[test]
    fn groups_go_where_their_ranks_do() {
        let goal = Position::new(3, 3, &[1, 2, 3, 4, 5, 6, 7, 8, 0]).unwrap();
        let mut board = CellGraph::new(&goal, None, (0..9).collect());
        let labelled = [&[1, 2, 2, 3][..], &[1, 1, 1, 1, 1, 1, 2], &[4, 4], &[8]];
        let labelled = labelled.map(|tiles| Index::Labelled(LabelIndex::new(tiles).unwrap()));
        for index in labelled.into_iter().chain([Index::Distinct(8)]) {
            board.index = index;
            let mut groups = Groups::new(&board);
            for number in (0..20_160).step_by(2_503) {
                let shuffle = Shuffle::new(&unrank(number, number % 2 == 1, 8)[..8]);
                let blank = (number % 9) as u8;
                for rank in (0..board.index.rank_count()).step_by(groups.len as usize) {
                    let (first, list) = groups.after(rank, &board.unrank(blank, rank), &shuffle);
                    for (own, &within) in (rank..).zip(list) {
                        let plain = board.index.rank_after(&board.unrank(blank, own).places, &shuffle);
                        assert_eq!(first + u64::from(within), plain);
                    }
                }
            }
        }
    }
}
