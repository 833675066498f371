//! The partitions of a board's tiles that keep the most neighbours together.
//!
//! A pattern sees only how its own tiles get in each other's way, and neighbours do so most.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use slidebase::Position;
use slidebase_table::pattern::{PatternSpec, bits, dense, transposed};

/// A search tries each partition before it chooses, and more than these seldom offer a better one.
const MAX_PARTITIONS: usize = 128;
/// The ways to place their tiles that all the different patterns may have: 156 patterns of six tiles on 5x5,
/// which take 3.5 GB.
const MAX_PLACEMENTS: f64 = 2e10;

/// Each cell's neighbours, as a mask.
struct Neighbours(Vec<u32>);

impl Neighbours {
    fn around(&self, cells: u32) -> u32 {
        bits(cells).fold(0, |around, cell| around | self.0[cell as usize]) & !cells
    }

    /// How many sides two of `cells` share: 7 in a block of 2x3, and 5 in a row of six.
    fn joints(&self, cells: u32) -> u32 {
        bits(cells).map(|cell| (self.0[cell as usize] & cells).count_ones()).sum::<u32>() / 2
    }

    /// Every connected set of `size` cells among `allowed`.
    fn connected(&self, allowed: u32, size: u32) -> BTreeSet<u32> {
        let grown = |cells: u32| bits(self.around(cells) & allowed).map(move |cell| cells | 1 << cell);
        let singles = bits(allowed).map(|cell| 1 << cell).collect();
        (1..size).fold(singles, |sets: BTreeSet<u32>, _| sets.into_iter().flat_map(grown).collect())
    }
}

/// Every way to cover `free` with one set from each of `choices` in turn, each having the first cell left.
fn covers(free: u32, choices: &[BTreeSet<u32>]) -> Vec<Vec<u32>> {
    let [sets, later @ ..] = choices else { return vec![Vec::new()] };
    if later.is_empty() {
        return sets.get(&free).map(|&last| vec![last]).into_iter().collect();
    }
    let fits = |&&set: &&u32| set & !free == 0 && set.trailing_zeros() == free.trailing_zeros();
    let with_rest =
        |&set: &u32| covers(free ^ set, later).into_iter().map(move |rest| [vec![set], rest].concat());
    sets.iter().filter(fits).flat_map(with_rest).collect()
}

/// The partitions into connected patterns of these sizes, most compact first. Of two that are each other's
/// mirror image it has one, since a search looks in the mirror anyway.
fn partitions(goal: &Position, sizes: &[u32]) -> Vec<Vec<PatternSpec>> {
    let board = goal.board();
    let around = |cell| board.neighbours(cell).map(|(_, next)| 1 << dense(board, next)).sum();
    let neighbours = Neighbours(board.cells().map(around).collect());
    let tiles = ((1 << board.cell_count()) - 1) ^ 1 << dense(board, goal.blank());
    let choices: Vec<_> = sizes.iter().map(|&size| neighbours.connected(tiles, size)).collect();
    let mut all = covers(tiles, &choices);
    if let Some(mirror) = transposed(goal) {
        let images: Vec<u32> = board.cells().map(|cell| dense(board, mirror.symmetry.cell(cell))).collect();
        let image = |&set: &u32| bits(set).map(|cell| 1 << images[cell as usize]).sum::<u32>();
        all.retain(|sets| sets.iter().copied().collect::<BTreeSet<_>>() <= sets.iter().map(image).collect());
    }
    all.sort_by_cached_key(|sets| Reverse(sets.iter().map(|&set| neighbours.joints(set)).sum::<u32>()));
    all.into_iter().map(|sets| sets.into_iter().map(PatternSpec::of_tiles).collect()).collect()
}

/// `lists`, and after them the most compact other partitions that have patterns as large as the first's.
pub(super) fn with_others(goal: &Position, mut lists: Vec<Vec<PatternSpec>>) -> Vec<Vec<PatternSpec>> {
    let cells = goal.board().cell_count() as u32;
    let placements =
        |set: &u32| (0..set.count_ones()).map(|placed| f64::from(cells - placed)).product::<f64>();
    let sets_of = |list: &[PatternSpec]| list.iter().map(|spec| spec.numbered).collect::<BTreeSet<u32>>();
    let sizes: Vec<u32> = lists[0].iter().map(|spec| spec.tiles()).collect();
    let mut stored = sets_of(&lists.concat());
    for list in partitions(goal, &sizes) {
        stored.extend(sets_of(&list));
        if lists.len() == MAX_PARTITIONS || stored.iter().map(placements).sum::<f64>() > MAX_PLACEMENTS {
            break;
        }
        if lists.iter().all(|earlier| sets_of(earlier) != sets_of(&list)) {
            lists.push(list);
        }
    }
    lists
}

#[cfg(test)]
mod tests {
    use slidebase::Goal;

    use super::*;

    /// Dominoes cover 3x3 without a corner in four ways, which are two and their mirror images.
    #[test]
    fn a_partition_stands_for_its_mirror_image() {
        assert_eq!(partitions(Goal::parse_board("3x3").unwrap().position(), &[2; 4]).len(), 2);
    }

    #[test]
    fn the_most_compact_partitions_of_5x5_have_three_blocks() {
        let is_block = |spec: &&PatternSpec| {
            [0b00111_00111, 0b00011_00011_00011].contains(&(spec.numbered >> spec.numbered.trailing_zeros()))
        };
        for list in &partitions(Goal::parse_board("5x5").unwrap().position(), &[6; 4])[..2] {
            assert_eq!(list.iter().filter(is_block).count(), 3);
            assert_eq!(list.iter().fold(0, |all, spec| all | spec.numbered), (1 << 24) - 1);
        }
    }
}
