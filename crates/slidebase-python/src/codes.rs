//! The numbers that stand for tiles in an array.

use std::collections::BTreeMap;

use slidebase::{Error, Goal, Position};
use smallvec::SmallVec;

use crate::errors::bad;

pub const HOLE: i16 = -1;

/// A tile's *code* is its own number; or with labels, its label if those are numbers, and else the label's
/// place among them from 1. The blank's is 0.
#[derive(Debug)]
pub struct Codes {
    pub goal: Goal,
    /// Whether each code is its tile's own number.
    are_tiles: bool,
    of_tile: Vec<i16>,
    /// The tiles in the order of their codes. With the goal `7 7/2 0` they are 0, 3, 1, 2.
    tiles: Vec<u16>,
    /// Where each code's tiles begin there, and the last one's end: in that example 0, 1, 1, 2, 2, 2, 2, 2, 4.
    starts: Vec<u16>,
    /// The board's cells that are not holes.
    cells: Vec<usize>,
}

impl Codes {
    pub fn new(goal: &Goal) -> Codes {
        let all_tiles = 0..goal.board().cell_count() as u16;
        let as_number = |tile: u16| {
            goal.label(tile).parse().ok().filter(|&code: &i16| (code > 0) == (tile > 0) && code >= 0)
        };
        let of_tile: Vec<i16> = match all_tiles.clone().map(as_number).collect() {
            _ if goal.takes_numbers() => all_tiles.clone().map(|tile| tile as i16).collect(),
            Some(numbers) => numbers,
            None => all_tiles.clone().map(|tile| goal.class_of(tile) as i16).collect(),
        };
        let code_of = |&tile: &u16| i32::from(of_tile[usize::from(tile)]);
        let mut tiles: Vec<u16> = all_tiles.collect();
        tiles.sort_by_key(code_of);
        let codes = 0..=code_of(&tiles[tiles.len() - 1]) + 1;
        let starts = codes.map(|code| tiles.partition_point(|tile| code_of(tile) < code) as u16).collect();
        let are_tiles = of_tile.iter().copied().eq(0..of_tile.len() as i16);
        Codes { goal: goal.clone(), are_tiles, of_tile, tiles, starts, cells: goal.board().cells().collect() }
    }

    /// Whether some tile has this code.
    pub fn is_used(&self, code: i16) -> bool {
        self.of_tile.contains(&code)
    }

    /// Each code's label.
    pub fn labels(&self) -> BTreeMap<i16, String> {
        (0..).zip(&self.of_tile).map(|(tile, &code)| (code, self.goal.label(tile))).collect()
    }

    /// The codes of a position, row by row, holes included.
    pub fn encode<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = i16> + 'a {
        position.tiles().iter().map(|&tile| self.of_tile.get(usize::from(tile)).copied().unwrap_or(HOLE))
    }

    /// Where a cell's code stands among `count` of them, which may leave out the holes.
    #[inline]
    pub fn place(&self, cell: usize, count: usize) -> usize {
        if count == self.goal.board().area() {
            cell
        } else {
            self.cells.partition_point(|&other| other < cell)
        }
    }

    /// As [`Codes::decode`], writing over a position of the goal's board, which is several times quicker.
    #[inline]
    pub fn decode_into(&self, codes: &[i16], position: &mut Position) -> Result<(), Error> {
        if !(self.are_tiles && position.refill(bytemuck::cast_slice(codes))) {
            *position = self.decode(codes)?;
        }
        Ok(())
    }

    /// The position with these codes: one for each cell, with the holes or without.
    pub fn decode(&self, codes: &[i16]) -> Result<Position, Error> {
        let board = self.goal.board();
        let has_holes = codes.len() != self.cells.len();
        if has_holes {
            let is_hole_missing = |&cell: &usize| board.is_hole(cell) && codes[cell] != HOLE;
            if let Some(cell) = (0..codes.len()).find(is_hole_missing) {
                return Err(bad(format_args!(
                    "cell {cell} is a hole, which is written -1, not {}",
                    codes[cell]
                )));
            }
        }
        let code_at = |place: usize| codes[if has_holes { self.cells[place] } else { place }];
        let mut next: SmallVec<[u16; 64]> = SmallVec::from_slice(&self.starts);
        for code in (0..self.cells.len()).map(code_at) {
            let Some(&[first, end]) = self.starts.get(code as u16 as usize..).and_then(<[u16]>::first_chunk)
            else {
                return Err(bad(format_args!("there is no tile {code}")));
            };
            match next[code as usize] {
                _ if first == end => return Err(bad(format_args!("there is no tile {code}"))),
                used if used == end => {
                    return Err(bad(format_args!("tile {code} appears more often than in the goal")));
                }
                _ => next[code as usize] += 1,
            }
        }
        // Every code's count now stands at its end, so counting down from the last cell deals out its tiles.
        let deal = |place: usize| {
            let next = &mut next[code_at(place) as usize];
            *next -= 1;
            (self.cells[place], self.tiles[usize::from(*next)])
        };
        Ok(Position::from_placements(board, (0..self.cells.len()).rev().map(deal)))
    }
}
