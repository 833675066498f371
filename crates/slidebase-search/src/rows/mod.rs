//! Solving a rectangle as people do by hand: row by row, then the last two rows column by column.

pub(super) mod grid;
mod hand;

use slidebase_puzzle::{Move, Position};

use grid::{Grid, cell_at};

/// A solution for a board without holes.
pub(crate) fn solve(start: &Position, goal: &Position) -> Vec<Move> {
    in_stages(start, goal, &|tile| tile.to_string()).into_iter().flat_map(|(_, moves)| moves).collect()
}

/// The same in named stages, where `label` names a tile. Stages that need no move are left out.
pub fn in_stages(
    start: &Position,
    goal: &Position,
    label: &dyn Fn(u16) -> String,
) -> Vec<(String, Vec<Move>)> {
    if start == goal {
        return Vec::new();
    }
    let (width, height) = (goal.board().width(), goal.board().height());
    let (blank_row, blank_column) = (goal.blank() / width, goal.blank() % width);
    let mut stages = Vec::new();
    let mut end_stage = |name: String, grid: &mut Grid| {
        if !grid.moves.is_empty() {
            stages.push((name, std::mem::take(&mut grid.moves)));
        }
    };
    if width == 1 || height == 1 {
        let mut grid = Grid::new(start, goal);
        grid.steer(cell_at(blank_row, blank_column));
        end_stage("the blank to its place".to_owned(), &mut grid);
        return stages;
    }

    let to_corner =
        [vec![Move::Right; width - 1 - blank_column], vec![Move::Down; height - 1 - blank_row]].concat();
    let cornered = goal.after(&to_corner).expect("a rectangle has no hole in the way");
    let tile = |row: usize, column: usize| label(cornered.tiles()[row * width + column]);
    let grid = &mut Grid::new(start, &cornered);
    let (low, right) = (height - 2, width - 2);
    for row in 0..low {
        grid.place_each(&(0..right).map(|column| cell_at(row, column)).collect::<Vec<_>>());
        let run: Vec<String> = (0..right).map(|column| tile(row, column)).collect();
        end_stage(format!("row {}: {}", row + 1, name_run(&run)), grid);
        grid.place_pair([cell_at(row, right), cell_at(row, right + 1)], Move::Down);
        let (first, second) = (tile(row, right), tile(row, right + 1));
        end_stage(format!("row {}: last two tiles, {first} and {second}", row + 1), grid);
    }
    for column in 0..right {
        grid.place_pair([cell_at(low, column), cell_at(low + 1, column)], Move::Right);
        let (upper, lower) = (tile(low, column), tile(low + 1, column));
        end_stage(format!("last two rows, column {}: tiles {upper} and {lower}", column + 1), grid);
    }
    let square = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| cell_at(low + row, right + column));
    grid.arrange([square[0], square[1]], &square, Some(square[3]));
    let (first, second, third) = (tile(low, right), tile(low, right + 1), tile(low + 1, right));
    end_stage(format!("last 2x2: tiles {first}, {second} and {third}"), grid);
    grid.moves.extend(Move::undoing(&to_corner));
    end_stage("the blank from the corner to its place".to_owned(), grid);
    stages
}

fn name_run(tiles: &[String]) -> String {
    let counts_up =
        |a: &String, b: &String| a.parse::<u32>().is_ok_and(|a| b.parse() == Ok(u64::from(a) + 1));
    match tiles {
        [tile] => format!("tile {tile}"),
        [first, .., last] if tiles.is_sorted_by(counts_up) => format!("tiles {first} to {last}"),
        _ => format!("first {} tiles", tiles.len()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::conflict::tests::{position, random_pair};
    use slidebase_puzzle::{Board, GoalName};

    #[test]
    fn solves_every_rectangle_for_any_goal() {
        let small = (1..=7).flat_map(|width| (1..=7).map(move |height| (width, height, 60)));
        let large = [(100, 1, 2), (1, 100, 2), (100, 2, 2), (2, 100, 2), (3, 40, 5), (100, 100, 1)];
        for (width, height, count) in small.chain(large) {
            for seed in 0..count {
                let (start, goal) = random_pair(&Board::rectangle(width, height).unwrap(), seed);
                let moves = solve(&start, &goal);
                assert_eq!(start.after(&moves), Ok(goal));
            }
        }
    }

    #[test]
    fn each_stage_does_what_its_name_says() {
        let start = position("2 3 0 8/15 12 6 7/13 1 4 9/14 11 10 5");
        let stages =
            in_stages(&start, GoalName::Last.on(start.board()).unwrap().position(), &|tile| tile.to_string());
        let expected: [(&str, &[u16]); 7] = [
            ("row 1: tiles 1 to 2", &[1, 2]),
            ("row 1: last two tiles, 3 and 4", &[3, 4]),
            ("row 2: tiles 5 to 6", &[5, 6]),
            ("row 2: last two tiles, 7 and 8", &[7, 8]),
            ("last two rows, column 1: tiles 9 and 13", &[9, 13]),
            ("last two rows, column 2: tiles 10 and 14", &[10, 14]),
            ("last 2x2: tiles 11, 12 and 15", &[11, 12, 15]),
        ];
        assert_eq!(stages.len(), expected.len());
        let mut reached = start;
        for ((name, moves), (expected_name, tiles)) in stages.iter().zip(expected) {
            reached = reached.after(moves).unwrap();
            assert_eq!(name, expected_name);
            assert!(tiles.iter().all(|&tile| reached.tiles()[usize::from(tile) - 1] == tile), "{name}");
        }
    }
}
