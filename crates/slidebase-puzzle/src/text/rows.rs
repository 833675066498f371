//! Makes a position of rows.

use super::ParseError;
use super::cells::Cell;
use super::error::counted;
use super::grid::{Fault, Grid, Shape, arrange, arrange_around_holes};
use crate::{Board, Position};

pub(super) fn position(grid: &Grid, shape: Shape) -> Result<Position, ParseError> {
    grid.check_no_word()?;
    let without_padding;
    let grid = if grid.cells().contains(&Cell::Empty) {
        without_padding = drop_padding(grid);
        &without_padding
    } else {
        grid
    };
    let position = match board_with_unwritten_holes(grid, shape) {
        Some(board) => around_holes(grid, &board),
        None => rectangle(grid, shape),
    };
    shape.check(position?, grid.first_line())
}

/// An empty cell is the blank, unless the blank is written elsewhere or the whole column is empty.
fn drop_padding(grid: &Grid) -> Grid {
    let blank_is_written = grid.cells().contains(&Cell::BLANK);
    let mut is_used = vec![false; grid.rows().map(|(row, _)| row.len()).max().unwrap_or(0)];
    for (row, _) in grid.rows() {
        for (used, &cell) in is_used.iter_mut().zip(row) {
            // In one row, or beside nothing but holes, an empty column is the blank.
            *used |= cell != Cell::Empty || grid.height() == 1 || grid.cells().len() == grid.height();
        }
    }
    let mut trimmed = Grid::default();
    for (row, line) in grid.rows() {
        let kept = row.iter().zip(&is_used).filter_map(|(&cell, &used)| match cell {
            Cell::Empty => (used && !blank_is_written).then_some(Cell::BLANK),
            _ => Some(cell),
        });
        trimmed.push(&kept.collect::<Vec<_>>(), line, None);
    }
    trimmed
}

fn board_with_unwritten_holes(grid: &Grid, shape: Shape) -> Option<Board> {
    if grid.cells().contains(&Cell::Hole) {
        return None;
    }
    match shape.board {
        Some(board) => board.has_holes().then(|| board.clone()),
        None if shape.size.is_some_and(|size| size != (3, 5)) => None,
        None => (grid.rows_like_twelve() >= 4).then(Board::twelve),
    }
}

fn around_holes(grid: &Grid, board: &Board) -> Result<Position, ParseError> {
    check_height(grid, board.height(), &format!("the board ({board})"))?;
    for (index, (row, line)) in grid.rows().enumerate() {
        let places = index * board.width()..(index + 1) * board.width();
        let expected = places.filter(|&cell| !board.is_hole(cell)).count();
        if row.len() != expected {
            let found = counted(row.len(), "cell");
            let cause =
                format!("row {} has {found}, and the board ({board}) has {expected} there", index + 1);
            return Err(ParseError::new(line, cause));
        }
    }
    arrange_around_holes(board, grid.cells()).map_err(|fault| locate(grid, fault))
}

fn rectangle(grid: &Grid, shape: Shape) -> Result<Position, ParseError> {
    let width = shape.size.map_or_else(|| usual_length(grid, shape), |(width, _)| width);
    if let Some((index, (row, line))) = grid.rows().enumerate().find(|(_, (row, _))| row.len() != width) {
        let cause = format!("row {} has {}, and should have {width}", index + 1, counted(row.len(), "cell"));
        return Err(ParseError::new(line, cause));
    }
    match (shape.size, shape.board) {
        (Some((_, height)), _) => check_height(grid, height, "the size above")?,
        (_, Some(board)) if board.width() == width => check_height(grid, board.height(), "the board")?,
        _ => {}
    }
    arrange(width, grid.height(), grid.cells()).map_err(|mut fault| {
        let too_high = |cell: &&Cell| cell.number().is_some_and(|tile| tile as usize > grid.cells().len());
        if shape.sides().is_none()
            && grid.height() < width
            && grid.cells().iter().filter(too_high).count() > 0
        {
            fault.cause += &format!("; with {} of {width}, is a row missing?", counted(grid.height(), "row"));
        }
        locate(grid, fault)
    })
}

/// The length that the rows should have: the board's if any has it, and else the commonest.
fn usual_length(grid: &Grid, shape: Shape) -> usize {
    let first = grid.lengths().next().unwrap_or(0);
    if grid.lengths().all(|length| length == first) {
        return first;
    }
    let board_width = shape.board.map(Board::width);
    let support = |length: usize| {
        let rows = grid.lengths().filter(|&other| other == length).count();
        (Some(length) == board_width, rows, length == grid.height(), length)
    };
    grid.lengths().take(Board::MAX_SIDE).max_by_key(|&length| support(length)).unwrap_or(first)
}

fn check_height(grid: &Grid, height: usize, authority: &str) -> Result<(), ParseError> {
    if grid.height() == height {
        return Ok(());
    }
    let cause =
        format!("the position has {}, and {authority} calls for {height}", counted(grid.height(), "row"));
    Err(ParseError::new(grid.first_line(), cause))
}

fn locate(grid: &Grid, fault: Fault) -> ParseError {
    let line = fault.number.and_then(|number| grid.last_line_of(number));
    ParseError::new(line.unwrap_or(grid.first_line()), fault.cause)
}
