//! Goals with labels, against a plain BFS over the labels themselves.

use std::collections::{HashMap, HashSet};

use slidebase_puzzle::{Board, Goal, GoalName, Move, Orbit, Position, Random, Unsolvable};

const SHAPES: [&str; 12] = [
    "../..",
    ".../...",
    "..../....",
    ".../.#./...",
    "....",
    ".../.../#.#",
    "..#/.../#..",
    "..#../.....",
    "..../...#",
    ".#./.../.#.",
    ".../.../.##",
    "#../.../..#",
];

fn random_labels(shape: &str, random: &mut Random) -> Vec<&'static str> {
    let palettes: [&[&str]; 5] = [
        &["A", "B"],
        &["A", "?"],
        &["A", "B", "C", "?"],
        &["A", "B", "C", "D", "E", "F", "G", "H", "?"],
        &["?", "?", "A", "B"],
    ];
    let palette = palettes[random.below(palettes.len())];
    let cells = shape.chars().filter(|&cell| cell != '/');
    let mut labels: Vec<&str> =
        cells.map(|cell| if cell == '#' { "#" } else { palette[random.below(palette.len())] }).collect();
    if !labels.contains(&"?") || random.below(3) == 0 {
        let cells: Vec<usize> = (0..labels.len()).filter(|&cell| labels[cell] != "#").collect();
        labels[cells[random.below(cells.len())]] = "0";
    }
    labels
}

/// The solved arrangements, and all that can be reached from them.
fn search<'a>(width: usize, labels: &[&'a str]) -> (Vec<Vec<&'a str>>, HashSet<Vec<&'a str>>) {
    let with_blank = |cell: usize| [&labels[..cell], &["0"], &labels[cell + 1..]].concat();
    let blank = if labels.contains(&"0") { "0" } else { "?" };
    let solved: Vec<_> = (0..labels.len()).filter(|&cell| labels[cell] == blank).map(with_blank).collect();
    let mut seen: HashSet<_> = solved.iter().cloned().collect();
    let mut pending = solved.clone();
    while let Some(state) = pending.pop() {
        let blank = state.iter().position(|&label| label == "0").unwrap();
        let is_beside = |&cell: &usize| {
            (cell / width).abs_diff(blank / width) + (cell % width).abs_diff(blank % width) == 1
        };
        for cell in (0..state.len()).filter(is_beside).filter(|&cell| state[cell] != "#") {
            let mut next = state.clone();
            next.swap(blank, cell);
            if seen.insert(next.clone()) {
                pending.push(next);
            }
        }
    }
    (solved, seen)
}

fn shuffled(board: &Board, random: &mut Random) -> Position {
    let mut tiles: Vec<u16> = (0..board.cell_count() as u16).collect();
    random.shuffle(&mut tiles);
    Position::from_placements(board, board.cells().zip(tiles))
}

fn look(target: &Goal, position: &Position) -> Vec<String> {
    target.show(position).split([' ', '/']).filter(|label| !label.is_empty()).map(str::to_owned).collect()
}

fn distance_sum(from: &Position, to: &Position) -> usize {
    let cells = from.cells_of_tiles().into_iter().zip(to.cells_of_tiles()).skip(1);
    cells.map(|(from_cell, to_cell)| from.board().manhattan(from_cell, to_cell)).sum()
}

#[test]
fn random_labellings_agree_with_a_plain_search() {
    let mut random = Random::new(15);
    let mut reasons = HashSet::new();
    for shape in SHAPES.iter().cycle().take(30 * SHAPES.len()) {
        let labels = random_labels(shape, &mut random);
        let width = shape.find('/').unwrap_or(shape.len());
        let target = Goal::new(width, labels.len() / width, &labels).unwrap().showing_numbers(false);
        let (solved, reached) = search(width, &labels);
        let orbit = Orbit::of(&target);
        assert_eq!(orbit.size(), reached.len() as f64, "{target}");
        for round in 0..24 {
            let is_drawn = round % 2 == 0;
            let position =
                if is_drawn { orbit.draw(&mut random) } else { shuffled(target.board(), &mut random) };
            let look = look(&target, &position);
            let look: Vec<&str> = look.iter().map(String::as_str).collect();
            assert_eq!(orbit.check(&position).is_ok(), reached.contains(&look), "{target}: {position}");
            assert!(!is_drawn || reached.contains(&look), "{target}: {position}");
            assert_eq!(target.is_solved(&position), solved.contains(&look), "{target}: {position}");
            assert_eq!(target.show(&target.arrange(&look).unwrap()), target.show(&position));
            match orbit.near_goal(&position) {
                Ok(goal) => assert!(
                    target.is_solved(&goal) && Orbit::new(&goal).check(&position).is_ok(),
                    "{target}: {position}"
                ),
                Err(reason) => {
                    assert_eq!(orbit.check(&position), Err(reason));
                    reasons.insert(std::mem::discriminant(&reason));
                }
            }
        }
    }
    assert_eq!(reasons.len(), 4);
}

#[test]
fn the_ordinary_goals_are_those_that_a_plain_search_reaches() {
    let mut random = Random::new(16);
    for shape in SHAPES.iter().filter(|shape| shape.matches('.').count() < 8).cycle().take(100) {
        let labels = random_labels(shape, &mut random);
        let width = shape.find('/').unwrap_or(shape.len());
        let target = Goal::new(width, labels.len() / width, &labels).unwrap();
        let start = shuffled(target.board(), &mut random);
        let mut seen = HashSet::from([start.clone()]);
        let mut pending = vec![start.clone()];
        while let Some(position) = pending.pop() {
            pending
                .extend(position.successors().map(|(_, next)| next).filter(|next| seen.insert(next.clone())));
        }
        seen.retain(|position| target.is_solved(position));
        let goals: Vec<Position> = Orbit::of(&target).goals(&start).collect();
        assert!(
            goals.len() == seen.len() && goals.len() as f64 <= target.solved_count(),
            "{target}: {start}"
        );
        assert_eq!(HashSet::from_iter(goals), seen, "{target}: {start}");
    }
}

#[test]
fn a_draw_is_uniform_even_where_the_endings_differ() {
    for goal in ["? A B/A # A/B A ?", "? A #/B ? C/# D ?", "A A B/B C 0", "? A A/B B C/? # #"] {
        let target: Goal = goal.parse().unwrap();
        let orbit = Orbit::of(&target);
        let mut random = Random::new(17);
        let mut counts: HashMap<String, f64> = HashMap::new();
        for _ in 0..100 * orbit.size() as usize {
            *counts.entry(target.show(&orbit.draw(&mut random))).or_default() += 1.0;
        }
        let chi_square: f64 = counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
        assert_eq!(counts.len() as f64, orbit.size(), "{goal}");
        assert!(chi_square < orbit.size() + 5.0 * (2.0 * orbit.size()).sqrt(), "{goal}: {chi_square}");
    }
}

#[test]
fn the_near_goal_is_near_the_nearest() {
    let target: Goal = "1 1 1 1/1 2 2 2/3 4 5 6/7 8 9 0".parse().unwrap();
    let orbit = Orbit::of(&target);
    let mut random = Random::new(18);
    for _ in 0..50 {
        let start = orbit.draw(&mut random);
        let least = orbit.goals(&start).map(|goal| distance_sum(&start, &goal)).min().unwrap();
        assert!(distance_sum(&start, &orbit.near_goal(&start).unwrap()) <= least + 2, "{start}");
    }
}

#[test]
fn the_largest_boards_get_a_near_goal() {
    let board = Board::rectangle(100, 100).unwrap();
    let mut random = Random::new(19);
    let chequers: Vec<&str> =
        (0..10_000).map(|cell| if cell == 0 { "0" } else { ["A", "B"][(cell / 100 + cell) % 2] }).collect();
    // Each with the most that a tile should travel on average. Tiles sent anywhere would travel 67.
    for (target, most) in [
        (GoalName::TopRow.on(&board), 2),
        (GoalName::Rows.on(&board), 42),
        (Goal::new(100, 100, &chequers), 3),
    ] {
        let target = target.unwrap();
        let orbit = Orbit::of(&target);
        let start = shuffled(&board, &mut random);
        let goal = orbit.near_goal(&start).unwrap();
        assert!(target.is_solved(&goal) && Orbit::new(&goal).check(&start).is_ok());
        assert!(distance_sum(&start, &goal) <= most * 10_000, "{}", distance_sum(&start, &goal));
        assert_eq!(orbit.near_goal(&goal), Ok(goal));
    }
}

#[test]
fn named_targets_and_their_counts() {
    for (name, board, written, count) in [
        ("top-row", "4x4", "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?", 524_160.0),
        ("left-column", "3x2", "1 ? ?/4 ? ?", 120.0),
        ("fringe", "4x4", "1 2 3 4/5 ? ? ?/9 ? ? ?/13 ? ? ?", 518_918_400.0),
        ("rows", "4x4", "A A A A/B B B B/C C C C/D D D 0", 252_252_000.0),
        ("columns", "3x3", "A B C/A B C/A B 0", 5040.0),
        ("top-row", "3x1", "1 2 0/", 3.0),
    ] {
        let goal = GoalName::find(name).unwrap();
        let target = goal.on(&board.parse().unwrap()).unwrap();
        assert_eq!((goal.to_string(), target.to_string()), (name.to_owned(), written.to_owned()));
        assert_eq!(Orbit::of(&target).size(), count);
        assert_eq!(target.show(target.position()), target.position().to_string());
    }
}

#[test]
fn a_reason_names_the_label() {
    let target: Goal = "A A B/A # B/C B 0".parse().unwrap();
    let position = target.arrange(&["A", "B", "A", "A", "#", "B", "C", "B", "0"]).unwrap();
    let reason = Orbit::of(&target).check(&position).unwrap_err();
    assert!(matches!(reason, Unsolvable::RingOrder { .. }));
    assert!(target.explain(reason).starts_with("tile B is out of order on a ring"));
    assert!(!target.is_solved(&target.position().after(&[Move::Up]).unwrap()));
}
