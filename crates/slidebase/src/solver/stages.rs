//! Solutions in named stages, as people solve by hand.

use std::ops::Range;

use slidebase_puzzle::{Goal, Move, Position};
use slidebase_search::rows;
use slidebase_table::{Error, Refusal};

use super::{Method, Solution, Solver, Stage};
use crate::options::Strategy;

/// So few cells are finished in one stage, as two rows always are.
const LAST_STAGE_CELLS: usize = 10;

/// On a larger board, no search steers one row home in fewer moves than a person takes.
const MOST_SEARCHED_CELLS: usize = 121;

/// A stage's name, its moves, and whether it is proven that there are no fewer.
type Part = (String, Vec<Move>, bool);

impl Solver {
    /// `position` is solvable.
    pub(super) fn solve_by_hand(&self, position: &Position) -> Result<Solution, Error> {
        if position.board().has_holes() {
            return Err(Error::from(Refusal::RowsNeedRectangle));
        }
        let goal = self.near_goal(position);
        let (method, parts) = match self.options.method {
            Strategy::Stages => (Method::Stages, self.short_stages(position, &goal)?),
            _ => (Method::Rows, self.by_rows(position, &goal)),
        };
        let mut solution = self.solution(Vec::new(), self.table_free_bound(position), method, 0);
        let mut reached = position.clone();
        for (name, moves, is_shortest) in parts {
            // With labels, the later stages may concern only tiles that don't matter.
            if !self.goal().is_ordinary() && self.goal().is_solved(&reached) {
                break;
            }
            reached = reached.after(&moves)?;
            let first = solution.moves.len();
            solution.moves.extend(moves);
            solution.stages.push(Stage { name, moves: first..solution.moves.len(), is_shortest });
        }
        Ok(solution)
    }

    fn by_rows(&self, start: &Position, goal: &Position) -> Vec<Part> {
        let stages = rows::in_stages(start, goal, &|tile| self.goal().label(tile));
        stages.into_iter().map(|(name, moves)| (name, moves, false)).collect()
    }

    /// The shortest way through each stage, where that can be searched for. Where it cannot, or the whole comes out
    /// longer, the stages of the rows method are shortened instead.
    fn short_stages(&self, start: &Position, goal: &Position) -> Result<Vec<Part>, Error> {
        let deadline = self.now().saturating_add(self.time);
        let mut parts = self.by_rows(start, goal);
        if goal.board().area() <= MOST_SEARCHED_CELLS {
            let length = |parts: &[Part]| {
                self.length_of(&parts.iter().flat_map(|part| part.1.clone()).collect::<Vec<_>>())
            };
            let shortest = self.shortest_stages(start, goal)?;
            if length(&shortest) <= length(&parts) {
                return Ok(shortest);
            }
        }
        let mut position = start.clone();
        let mut moves_left: usize = parts.iter().map(|(_, moves, _)| moves.len()).sum();
        for (_, moves, _) in &mut parts {
            let time_left = deadline.saturating_sub(self.now());
            if time_left.is_zero() {
                break;
            }
            let time = time_left.mul_f64(moves.len() as f64 / moves_left.max(1) as f64);
            moves_left -= moves.len();
            *moves = self.shorten_within(&position, moves, time);
            position = position.after(moves)?;
        }
        Ok(parts)
    }

    /// A solver with these options, but the usual method, for another goal.
    fn toward(&self, goal: Goal) -> Solver {
        let Solver { rules, tables, .. } = self.tablebase().solver(goal);
        Solver { rules, tables, ..self.clone() }.changing(|options| options.method = Strategy::Auto)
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
            let stage_goal = Goal::keeping(&part_goal, |cell| is_last || rows.start + cell / width == row);
            let solver = self.toward(stage_goal).with_time(self.time / height as u32);
            let solution = solver.any_solution(&part)?.expect("a finished row leaves the others solvable");
            position = position.after(&solution.moves)?;
            let name = match is_last && rows.len() > 1 {
                true => format!("rows {} to {}", rows.start + 1, rows.end),
                false => format!("row {}", row + 1),
            };
            // `goal` gives each of several equal tiles one home, and other homes might take fewer moves.
            let is_shortest = solution.is_optimal() && self.goal().is_ordinary();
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
