//! Solutions in named stages, as people solve by hand.

use std::ops::Range;

use slidebase_puzzle::{Move, Position, Target};
use slidebase_search::rows;
use slidebase_table::{Error, Refusal};

use super::{ByHand, Method, Solution, Solver, Stage};

/// So few cells are finished in one stage, as two rows always are.
const LAST_STAGE_CELLS: usize = 10;

/// A stage's name, its moves, and whether it is proven that there are no fewer.
type Part = (String, Vec<Move>, bool);

impl Solver {
    /// `position` is solvable.
    pub(super) fn solve_by_hand(&self, position: &Position, by_hand: ByHand) -> Result<Solution, Error> {
        if position.board().has_holes() {
            return Err(self.refuse(Refusal::RowsNeedRectangle));
        }
        let goal = self.near_goal(position);
        let (method, parts) = match by_hand {
            ByHand::Stages => (Method::Stages, self.shortest_stages(position, &goal)?),
            ByHand::Rows => {
                let stages = rows::in_stages(position, &goal, &|tile| self.target().label(tile));
                (Method::Rows, stages.into_iter().map(|(name, moves)| (name, moves, false)).collect())
            }
        };
        let mut solution = self.solution(Vec::new(), self.table_free_bound(position), method, 0);
        let mut reached = position.clone();
        for (name, moves, is_shortest) in parts {
            // With labels, the later stages may concern only tiles that don't matter.
            if !self.target().is_ordinary() && self.target().is_solved(&reached) {
                break;
            }
            reached = reached.after(&moves)?;
            let first = solution.moves.len();
            solution.moves.extend(moves);
            solution.stages.push(Stage { name, moves: first..solution.moves.len(), is_shortest });
        }
        Ok(solution)
    }

    /// Each stage is a puzzle of its own on the rows that are left, in which only one row's tiles matter.
    fn shortest_stages(&self, start: &Position, goal: &Position) -> Result<Vec<Part>, Error> {
        let (width, height) = (goal.board().width(), goal.board().height());
        let mut position = start.clone();
        let mut rows = 0..height;
        let mut parts = Vec::new();
        while !rows.is_empty() {
            let is_last = width == 1 || rows.len() <= 2 || width * rows.len() <= LAST_STAGE_CELLS;
            // The blank's row has to wait, so from there on the rows are taken from the bottom.
            let row = if goal.blank() / width == rows.start { rows.end - 1 } else { rows.start };
            let (part, part_goal) = cut_out(&position, goal, &rows);
            let target = Target::keeping(&part_goal, |cell| is_last || rows.start + cell / width == row);
            let solver = self.toward(&target).search_if_missing().time_limit(self.time_limit / height as u32);
            let solution = solver.any_solution(&part)?.expect("a finished row leaves the others solvable");
            position = position.after(&solution.moves)?;
            let name = match is_last && rows.len() > 1 {
                true => format!("rows {} to {}", rows.start + 1, rows.end),
                false => format!("row {}", row + 1),
            };
            // `goal` gives each of several equal tiles one home, and other homes might take fewer moves.
            let is_shortest = solution.is_optimal() && self.target().is_ordinary();
            parts.push((name, solution.moves, is_shortest));
            rows = match row == rows.start {
                _ if is_last => 0..0,
                true => row + 1..rows.end,
                false => rows.start..row,
            };
        }
        Ok(parts)
    }
}

/// Some rows of a position and of its goal, which hold the same tiles, numbered afresh from 1.
fn cut_out(position: &Position, goal: &Position, rows: &Range<usize>) -> (Position, Position) {
    let width = goal.board().width();
    let cells = rows.start * width..rows.end * width;
    let mut numbers = vec![0; goal.board().cell_count()];
    for (&tile, number) in goal.tiles()[cells.clone()].iter().filter(|&&tile| tile != 0).zip(1..) {
        numbers[usize::from(tile)] = number;
    }
    let part = |whole: &Position| {
        let tiles: Vec<u16> =
            whole.tiles()[cells.clone()].iter().map(|&tile| numbers[usize::from(tile)]).collect();
        Position::new(width, rows.len(), &tiles).expect("the other rows are finished")
    };
    (part(position), part(goal))
}
