//! The `.tile` files of eaburns/search, which list the cell of each tile, for a start and then a goal.

use std::io::Read;

use crate::text::cells::Sign;
use crate::text::error::Result;
use crate::text::line::{Item, TextLine};
use crate::text::parser::Parser;
use crate::text::split::is_separator;
use crate::text::{Entry, ParseErrorKind};
use crate::{Board, Position};

pub(super) fn heading(line: &TextLine) -> Option<Vec<Item>> {
    let opening = line.opening();
    if opening.starts_with("starting positions for each tile") {
        return Some(vec![Item::StartHeading]);
    }
    let is_goal = opening.trim_end_matches(|c| is_separator(c) || c == ':') == "goal positions";
    is_goal.then(|| vec![Item::GoalHeading])
}

impl<R: Read> Parser<R> {
    /// Takes all that follows the line of the size.
    pub(super) fn take_tile_file(&mut self, width: usize, height: usize, line: usize) {
        self.end_header();
        let result = self.start_and_goal(width, height, line);
        if result.is_err() {
            self.input.next_if(|item| matches!(item, Item::StartHeading));
            self.skip_rows();
        }
        self.give(result.and_then(|entry| self.known().check(entry)), &[]);
    }

    /// Refuses a file whose first heading has no size above it.
    pub(in crate::text) fn refuse_tile_file(&mut self, line: usize) {
        self.refuse_line(ParseErrorKind::NotAPosition { text: "starting".into() }.at(line));
        self.skip_rows();
    }

    fn start_and_goal(&mut self, width: usize, height: usize, line: usize) -> Result<Entry> {
        let board = Board::rectangle(width, height).map_err(|error| error.at(line))?;
        let start = self.cells_of_tiles(&board, false, line)?;
        let goal = self.cells_of_tiles(&board, true, line)?;
        Ok(Entry { goal: Some(goal), ..Entry::new(start, line) })
    }

    /// Takes a heading and its list, which gives the blank's cell first.
    fn cells_of_tiles(&mut self, board: &Board, is_goal: bool, first_line: usize) -> Result<Position> {
        let expected = board.area();
        let mut cells = Vec::new();
        let mut is_taken = vec![false; expected];
        while cells.len() < expected {
            let belongs = |item: &Item| match item {
                Item::StartHeading => cells.is_empty() && !is_goal,
                Item::GoalHeading => cells.is_empty() && is_goal,
                _ => matches!(item, Item::Gap | Item::Row(_) | Item::Lone(..) | Item::Title(..)),
            };
            if !self.input.peek(0).is_some_and(belongs) {
                return Err(
                    ParseErrorKind::CellsListed { found: cells.len(), expected, is_goal }.at(first_line)
                );
            }
            let Some(row) = self.input.next_row() else { continue };
            for sign in row.signs() {
                cells.push(take_cell(sign, board, &mut is_taken).map_err(|kind| kind.at(row.line))?);
            }
        }
        Ok(Position::from_placements(board, cells.into_iter().zip(0..)))
    }
}

/// The cell that `sign` names, if no other tile has it.
fn take_cell(sign: &Sign, board: &Board, is_taken: &mut [bool]) -> Result<usize, ParseErrorKind> {
    let cell = sign.number().ok_or_else(|| sign.not_a_tile())?;
    match is_taken.get_mut(cell as usize).map(|is_taken| std::mem::replace(is_taken, true)) {
        None => Err(ParseErrorKind::NoSuchCell { cell, board: board.to_string() }),
        Some(true) => Err(ParseErrorKind::SharedCell { cell }),
        Some(false) => Ok(cell as usize),
    }
}
