use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use slidebase_puzzle::{Goal, Metric};

use super::{BreadthFirst, Unfinished};
use crate::Budget;

const AMPLE: u64 = 1 << 30;

fn goal(rows: &str) -> Goal {
    let labels: Vec<&str> = rows.split([' ', '/']).collect();
    let height = rows.split('/').count();
    Goal::new(labels.len() / height, height, &labels).unwrap()
}

fn numbered(width: usize, height: usize, blank: usize) -> Goal {
    let mut labels: Vec<String> = (1..width * height).map(|tile| tile.to_string()).collect();
    labels.insert(blank, "0".to_owned());
    Goal::new(width, height, &labels.iter().map(String::as_str).collect::<Vec<_>>()).unwrap()
}

/// The positions at each distance as text, from a queue and a set. It ends once it has `enough`.
fn plain_search(goal: &Goal, metric: Metric, enough: usize) -> Vec<Vec<String>> {
    let goal = goal.showing_numbers(false);
    let solved = |cell: usize| {
        let mut tiles = goal.position().tiles().to_vec();
        tiles.swap(cell, goal.position().blank());
        slidebase_puzzle::Position::new(goal.board().width(), goal.board().height(), &tiles).unwrap()
    };
    let mut frontier: Vec<_> = goal.blank_cells().map(solved).collect();
    let mut seen: HashSet<String> = frontier.iter().map(|position| goal.show(position)).collect();
    let mut layers = Vec::new();
    while !frontier.is_empty() && layers.iter().map(Vec::len).sum::<usize>() < enough {
        layers.push(frontier.iter().map(|position| goal.show(position)).collect());
        let successors = frontier.iter().flat_map(|position| metric.successors(position));
        frontier = successors.map(|(_, next)| next).filter(|next| seen.insert(goal.show(next))).collect();
    }
    layers
}

fn assert_finds(mut search: BreadthFirst, goal: &Goal, layers: &[Vec<String>], memory: u64, threads: usize) {
    for layer in &layers[1..] {
        assert_eq!(search.deepen(memory, Budget { threads, ..Budget::UNLIMITED }), Ok(layer.len() as u64));
    }
    let goal = goal.showing_numbers(false);
    let depth = search.depth();
    assert!(search.into_positions(0..=depth).map(|position| goal.show(&position)).eq(layers.concat()));
}

fn counts(goal: &Goal, depth: u32) -> Vec<u64> {
    let mut search = BreadthFirst::new(goal, Metric::Tiles);
    while search.depth() < depth && search.deepen(AMPLE, Budget::UNLIMITED).unwrap() > 0 {}
    search.counts().collect()
}

#[test]
fn the_counts_are_the_published_ones() {
    // OEIS A090032, A090377 and A090378. Within 12 moves the blank meets no far edge of these boards.
    let six_by_six = [1, 2, 4, 10, 26, 66, 171, 440, 1112, 2786, 6820, 16720, 41106, 100856, 245793];
    assert_eq!(counts(&numbered(6, 6, 35), 14), six_by_six);
    let corner = [1, 2, 4, 10, 26, 66, 173, 456, 1230, 3318, 9066, 24768, 68304];
    assert_eq!(counts(&numbered(100, 100, 0), 12), corner);
    let side = [1, 3, 7, 19, 53, 147, 409, 1151, 3255, 9241, 26267, 74895, 213775];
    assert_eq!(counts(&numbered(25, 13, 12), 12), side);
}

#[test]
fn a_search_ends_when_it_has_every_position() {
    assert_eq!(counts(&goal("0"), 5), [1]);
    assert_eq!(counts(&goal("1/2/0"), 5), [1, 1, 1]);
    assert_eq!(counts(&goal("1 2/3 0"), 50), [1, 2, 2, 2, 2, 2, 1]);
    assert_eq!(counts(&goal("? ?/? ?"), 5), [4]);
}

#[test]
fn passes_and_threads_change_neither_counts_nor_order() {
    for (rows, metric) in [("1 2 3/4 5 6/7 8 0", Metric::Tiles), ("a a b b/c ? ? c/a b ? ?", Metric::Slides)]
    {
        let goal = goal(rows);
        let layers = plain_search(&goal, metric, 40_000);
        assert_finds(BreadthFirst::new(&goal, metric), &goal, &layers, 70_000, 3);
    }
}

#[test]
fn positions_with_the_same_hash_stay_apart() {
    let goal = goal("1 2 3/4 5 0");
    for metric in [Metric::Tiles, Metric::Slides] {
        let mut search = BreadthFirst::new(&goal, metric);
        search.rules.label_keys.fill(0);
        assert_finds(search, &goal, &plain_search(&goal, metric, usize::MAX), AMPLE, 1);
    }
}

#[test]
fn a_search_that_was_stopped_or_lacked_memory_goes_on() {
    let mut search = BreadthFirst::new(&numbered(6, 6, 35), Metric::Tiles);
    while search.deepen(AMPLE, Budget::UNLIMITED) != Ok(41106) {}
    let asked = AtomicU32::new(0);
    let stop = || asked.fetch_add(1, Relaxed) > 6;
    assert_eq!(
        search.deepen(AMPLE, Budget { stop: Some(&stop), ..Budget::UNLIMITED }),
        Err(Unfinished::Stopped)
    );
    let Err(Unfinished::OutOfMemory { needed }) = search.deepen(1000, Budget::UNLIMITED) else {
        panic!("a kilobyte was enough");
    };
    assert_eq!(search.deepen(needed - 1, Budget::UNLIMITED), Err(Unfinished::OutOfMemory { needed }));
    assert_eq!(search.deepen(needed, Budget::UNLIMITED), Ok(100856));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_shape_and_labels_give_what_a_plain_search_does(
        (width, height) in (1..6usize, 1..6usize),
        mut labels in prop::collection::vec(prop::sample::select(&["a", "b", "c", "d", "?", "?", "#"][..]), 25),
        blank in prop::option::weighted(0.7, 0..25usize),
        metric in prop::sample::select(&[Metric::Tiles, Metric::Slides][..]),
    ) {
        labels.truncate(width * height);
        if let Some(blank) = blank {
            labels[blank % (width * height)] = "0";
        }
        let goal = Goal::new(width, height, &labels);
        prop_assume!(goal.is_ok());
        let goal = goal.unwrap();
        assert_finds(BreadthFirst::new(&goal, metric), &goal, &plain_search(&goal, metric, 500), AMPLE, 1);
    }
}
