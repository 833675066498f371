//! A caller's goal laid on the table's board: from positions to arrangements and back.

use slidebase_puzzle::{Move, Position, PositionError, Symmetry};

use super::{Arrangement, CellGraph};
use crate::index::{Index, Places, Shuffle, members};

#[derive(Debug)]
pub(super) struct View {
    pub(super) goal: Position,
    /// For each cell of the table, the cell of the goal's board.
    board_cells: Vec<usize>,
    /// The inverse of `board_cells`.
    table_cells: Vec<u8>,
    /// The goal's tiles, by their numbers in the index.
    tiles: Vec<u16>,
    /// The inverse of `tiles`.
    numbers: [u8; Shuffle::PLACES],
    /// How many tiles the index lists.
    listed: usize,
    /// For each tile, if all are distinct: where `arrange_distinct` puts its place.
    shifts: Option<Places>,
}

impl View {
    /// `symmetry` must take `goal` to the table's standard goal.
    pub(super) fn new(board: &CellGraph, goal: &Position, symmetry: Symmetry) -> View {
        let source =
            |&image: &u8| goal.board().cells().find(|&cell| symmetry.cell(cell) == usize::from(image));
        let board_cells: Vec<usize> = board.order.iter().filter_map(source).collect();
        let mut table_cells = vec![0; goal.board().area()];
        for (table_cell, &cell) in (0..).zip(&board_cells) {
            table_cells[cell] = table_cell;
        }
        let homes = board.cells_by_tile(table_cells[goal.blank()]);
        let tiles: Vec<u16> =
            homes.iter().map(|&cell| goal.tiles()[board_cells[usize::from(cell)]]).collect();
        let mut numbers = [0; Shuffle::PLACES];
        for (number, &tile) in (0..).zip(&tiles) {
            numbers[usize::from(tile)] = number;
        }
        let shift = |tile: usize| numbers[tile] % 8 * 8 + numbers[tile] / 8 * 4;
        let shifts = matches!(board.index, Index::Distinct(_)).then(|| std::array::from_fn(shift));
        View {
            goal: goal.clone(),
            board_cells,
            table_cells,
            tiles,
            numbers,
            listed: board.index.listed(),
            shifts,
        }
    }

    /// The move between two neighbouring cells of the table.
    pub(super) fn step(&self, from: u8, to: u8) -> Move {
        let mut steps = self.goal.board().neighbours(self.board_cells[usize::from(from)]);
        steps
            .find(|&(_, cell)| cell == self.board_cells[usize::from(to)])
            .expect("the cells are neighbours")
            .0
    }

    #[inline(always)]
    pub(super) fn arrange(&self, position: &Position) -> Result<Arrangement, PositionError> {
        position.check_board(self.goal.board())?;
        let blank = self.table_cells[position.blank()];
        let tile_at = |place: u8| usize::from(position.tiles()[self.cell_of(place, blank)]);
        let placed = (0..self.tiles.len() as u8).map(|place| (tile_at(place), place));
        let places = match &self.shifts {
            Some(shifts) => arrange_distinct(shifts, placed),
            None => self.arrange_labelled(placed),
        };
        Ok(Arrangement { blank, places })
    }

    #[inline(always)]
    fn arrange_labelled(&self, placed: impl Iterator<Item = (usize, u8)>) -> Places {
        let mut places = [0; Shuffle::PLACES];
        for (tile, place) in placed {
            places[usize::from(self.numbers[tile])] = place;
        }
        std::array::from_fn(|number| places[number])
    }

    pub(super) fn position(&self, Arrangement { blank, places }: Arrangement) -> Position {
        let listed = &places[..self.listed];
        let free = listed.iter().fold(u64::MAX, |free, place| free & !(1 << place));
        let places = listed.iter().copied().chain(members(free).map(|place| place as u8));
        let placed = self.tiles.iter().zip(places).map(|(&tile, place)| (self.cell_of(place, blank), tile));
        Position::from_placements(
            self.goal.board(),
            placed.chain([(self.board_cells[usize::from(blank)], 0)]),
        )
    }

    /// The cell of the goal's board that has this place, when the blank is on the table's cell `blank`.
    #[inline(always)]
    fn cell_of(&self, place: u8, blank: u8) -> usize {
        self.board_cells[usize::from(place + u8::from(place >= blank))]
    }
}

/// Gathers the places in one register, since bytes written one by one would stall the read of all 16.
/// The index's tiles 0 to 7 take the low half of each of its bytes, and 8 to 15 the high half: so the
/// place of its tile 10 is shifted by 2 * 8 + 4 bits.
#[inline(always)]
fn arrange_distinct(shifts: &Places, placed: impl Iterator<Item = (usize, u8)>) -> Places {
    let halves =
        placed.fold(0, |halves, (tile, place)| halves | u64::from(place) << (shifts[tile % 16] % 64));
    bytemuck::cast([halves, halves >> 4].map(|half| (half & 0x0f0f_0f0f_0f0f_0f0f).to_le_bytes()))
}
