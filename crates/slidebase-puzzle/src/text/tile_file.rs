//! The `.tile` files of eaburns/search, which list the cell of each tile, for a start and then a goal.

use super::cells::Cell;
use super::grid::Shape;
use super::line::{Kind, Line};
use super::{Entry, ParseError};
use crate::{Board, Position};

#[derive(Debug)]
pub(super) struct TileFile {
    board: Board,
    first_line: usize,
    start: Option<Position>,
    /// The cell of each tile so far, the blank first.
    cells: Vec<usize>,
    is_taken: Vec<bool>,
}

impl TileFile {
    pub(super) fn new(width: usize, height: usize, first_line: usize) -> Result<TileFile, ParseError> {
        let board = Board::rectangle(width, height).map_err(|error| ParseError::new(first_line, error))?;
        Ok(TileFile {
            is_taken: vec![false; board.area()],
            board,
            first_line,
            start: None,
            cells: Vec::new(),
        })
    }

    /// Returns the entry once its goal is complete.
    pub(super) fn take(
        &mut self,
        kind: Kind,
        line: &Line,
        shape: Shape,
    ) -> Result<Option<Entry>, ParseError> {
        let fail = |cause| Err(ParseError::new(line.number, cause));
        match kind {
            Kind::Blank | Kind::Decoration => return Ok(None),
            Kind::GoalHeading if self.start.is_none() => {
                self.start = Some(self.finish_list().ok_or_else(|| self.cut_short())?);
                return Ok(None);
            }
            Kind::StartHeading | Kind::GoalHeading | Kind::Size(..) => return Err(self.cut_short()),
            _ => {}
        }
        for cell in line.cells().iter().filter(|&&cell| cell != Cell::Empty) {
            let Some(cell) = cell.number().map(|cell| cell as usize) else {
                return fail(format!("{} is not a cell number", line.word.as_deref().unwrap_or("`#`")));
            };
            match self.is_taken.get_mut(cell) {
                None => return fail(format!("a {} board has no cell {cell}", self.board)),
                Some(true) => return fail(format!("cell {cell} is given to two tiles")),
                Some(taken) => *taken = true,
            }
            self.cells.push(cell);
        }
        if self.start.is_none() {
            return Ok(None);
        }
        let Some(goal) = self.finish_list() else { return Ok(None) };
        let goal = Some(shape.check(goal, self.first_line)?);
        Ok(self.start.take().map(|position| Entry { position, line: self.first_line, goal }))
    }

    fn finish_list(&mut self) -> Option<Position> {
        (self.cells.len() == self.board.area()).then(|| {
            self.is_taken.fill(false);
            Position::from_placements(&self.board, self.cells.drain(..).zip(0..))
        })
    }

    pub(super) fn cut_short(&self) -> ParseError {
        let (listed, needed) = (self.cells.len(), self.board.area());
        let cause = match self.start {
            None if listed == needed => "the goal positions are missing".to_owned(),
            None => format!("the start lists {listed} of {needed} cells"),
            Some(_) => format!("the goal lists {listed} of {needed} cells"),
        };
        ParseError::new(self.first_line, cause)
    }
}
