//! The `.tile` files of eaburns/search, which list the cell of each tile, for a start and then a goal.

use std::io::Read;

use crate::text::cells::is_separator;
use crate::text::error::Result;
use crate::text::line::{Found, Item, TextLine};
use crate::text::parser::Parser;
use crate::text::plain::excerpt;
use crate::text::{Entry, ParseErrorKind};
use crate::{Board, Position};

pub(super) fn heading(line: &TextLine, found: &mut Found) -> bool {
    let opening = line.opening();
    let is_start = opening.starts_with("starting positions for each tile");
    let is_goal = opening.trim_end_matches(|c| is_separator(c) || c == ':') == "goal positions";
    found.extend(is_start.then_some(Item::StartHeading).or(is_goal.then_some(Item::GoalHeading)));
    is_start || is_goal
}

impl<R: Read> Parser<R> {
    /// Takes all that follows the line of the size.
    pub(in crate::text) fn take_tile_file(&mut self, width: usize, height: usize, line: usize) {
        self.end_header();
        let result = Board::rectangle(width, height)
            .map_err(|error| ParseErrorKind::from(error).at(line))
            .and_then(|board| {
                let start = self.cells_of_tiles(&board, false, line)?;
                let goal = self.cells_of_tiles(&board, true, line)?;
                Ok(Entry { goal: Some(goal), ..Entry::new(start, line) })
            });
        if result.is_err() {
            self.input.next_if(|item| matches!(item, Item::StartHeading));
            self.skip_rows();
        }
        self.give(result.and_then(|entry| self.known().check(entry)), &[]);
    }

    /// Refuses a file whose first heading has no size above it.
    pub(in crate::text) fn refuse_tile_file(&mut self, line: usize) {
        self.give_line(Err(ParseErrorKind::NotAPosition { text: "starting".into() }.at(line)), &[]);
        self.skip_rows();
    }

    /// Takes a heading and its list, which gives the blank's cell first.
    fn cells_of_tiles(&mut self, board: &Board, is_goal: bool, first_line: usize) -> Result<Position> {
        let mut cells = Vec::new();
        let mut is_taken = vec![false; board.area()];
        while cells.len() < board.area() {
            let is_heading = |item: &Item| {
                if is_goal { matches!(item, Item::GoalHeading) } else { matches!(item, Item::StartHeading) }
            };
            let belongs = |item: &Item| {
                matches!(item, Item::Gap | Item::Row(_) | Item::Lone(..) | Item::Title(..))
                    || cells.is_empty() && is_heading(item)
            };
            let row = match self.input.next_if(belongs) {
                Some(Item::Row(row) | Item::Lone(row, _) | Item::Title(row, _)) => row,
                Some(_) => continue,
                None => {
                    let kind =
                        ParseErrorKind::CellsListed { found: cells.len(), expected: board.area(), is_goal };
                    return Err(kind.at(first_line));
                }
            };
            for sign in row.signs() {
                let cell = sign
                    .number()
                    .ok_or_else(|| ParseErrorKind::NotATile { text: excerpt(&sign.text()) }.at(row.line))?;
                match is_taken.get_mut(cell as usize) {
                    None => {
                        return Err(
                            ParseErrorKind::NoSuchCell { cell, board: board.to_string() }.at(row.line)
                        );
                    }
                    Some(true) => return Err(ParseErrorKind::SharedCell { cell }.at(row.line)),
                    Some(taken) => *taken = true,
                }
                cells.push(cell as usize);
            }
        }
        Ok(Position::from_placements(board, cells.into_iter().zip(0..)))
    }
}
