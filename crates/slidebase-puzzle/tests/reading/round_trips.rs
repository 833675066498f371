//! What is written reads back.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use slidebase_puzzle::{Position, PositionReader};

use crate::{read, read_on};

/// Up to `count` positions on one board, which may have holes.
fn positions(sides: std::ops::Range<usize>, count: usize) -> impl Strategy<Value = Vec<Position>> {
    (sides.clone(), sides, prop::collection::vec(0..100usize, 0..4))
        .prop_flat_map(move |(width, height, holes)| {
            let tiles: Vec<u16> =
                (0..(width * height) as u16).filter(|&cell| !holes.contains(&cell.into())).collect();
            let shuffled = Just((0..tiles.len() as u16).collect::<Vec<_>>()).prop_shuffle();
            prop::collection::vec(shuffled, 1..=count).prop_map(move |orders| {
                let place = |order: Vec<u16>| {
                    let mut cells = vec![Position::HOLE; width * height];
                    tiles.iter().zip(order).for_each(|(&cell, tile)| cells[usize::from(cell)] = tile);
                    Position::new(width, height, &cells).ok()
                };
                orders.into_iter().map(place).collect::<Option<Vec<_>>>()
            })
        })
        .prop_filter_map("the board is in pieces", |positions| positions)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn drawings(batch in positions(1..12, 1)) {
        prop_assert_eq!(batch[0].grid().to_string().parse(), Ok(batch[0].clone()));
    }

    #[test]
    fn refilling_accepts_just_what_making_does(
        batch in positions(1..8, 2),
        slip in prop::option::of(prop::sample::select(vec![0, 1, 5, 63, 64, 65, Position::HOLE])),
        at: prop::sample::Index,
    ) {
        let (old, board) = (&batch[0], batch[0].board());
        let mut tiles = batch[batch.len() - 1].tiles().to_vec();
        tiles[at.index(board.area())] = slip.unwrap_or(tiles[at.index(board.area())]);
        let made = Position::new(board.width(), board.height(), &tiles).ok().filter(|made| made.board() == board);
        let mut refilled = old.clone();
        prop_assert_eq!(refilled.refill(&tiles), made.is_some());
        prop_assert_eq!(&refilled, made.as_ref().unwrap_or(old));
    }

    #[test]
    fn batches(batch in positions(2..12, 5)) {
        let written: Vec<String> = batch.iter().map(Position::to_string).collect();
        prop_assert_eq!(&read(written.join("\n")), &written);
        prop_assert_eq!(&read(written.join("\n\n").replace('/', "\n")), &written);
        prop_assert_eq!(&read_on(&written[0], &written.join("\n").replace('/', "\n")), &written);
        prop_assert_eq!(&read_on(&written[0], &written.join("\n").replace('/', " ")), &written);
    }

    /// An invisible character keeps a line off the fast path, and must change nothing else.
    #[test]
    fn the_fast_paths_for_grids_and_numbered_lists_agree_too(
        batch in positions(2..6, 8),
        is_grid: bool,
        slip in prop::sample::select(vec!["1", "12", "\n"]),
        at: prop::sample::Index,
    ) {
        let case = |(number, position): (usize, &Position)| match is_grid {
            true => format!("{position}\n\n").replace('/', "\n"),
            false => format!("{} {position}\n", number + 20).replace('/', " "),
        };
        let mut text: String = batch.iter().enumerate().map(case).collect();
        text.insert_str(at.index(text.len()), slip);
        let entries = |text: &str| format!("{:?}", Vec::from_iter(PositionReader::new(text.as_bytes())));
        prop_assert_eq!(entries(&text), entries(&text.replace('\n', "\u{200b}\n")));
    }

    /// Doubled spaces keep a line off the fast path, and must change nothing else.
    #[test]
    fn the_fast_path_agrees_with_the_general_one(
        batch in positions(2..6, 6),
        row_end in prop::sample::select(vec!["/", " "]),
        slip in prop::sample::select(vec!["", "0", "1", " ", "/", "#", ",", "\n"]),
        at: prop::sample::Index,
    ) {
        let mut text: String = batch.iter().map(|position| format!("{position}\n").replace('/', row_end)).collect();
        let at = at.index(text.len());
        text.replace_range(at..=at, slip);
        let slow = text.replace(' ', "  ");
        prop_assert_eq!(read(&text), read(&slow));
        prop_assert_eq!(read_on(&batch[0].to_string(), &text), read_on(&batch[0].to_string(), &slow));
    }
}
