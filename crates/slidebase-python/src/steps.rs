//! The rules on many boards at once, for environments. Nothing here needs a table or the GIL.

use slidebase::{Move, Position};

use crate::arrays::Rows;
use crate::codes::Codes;
use crate::errors::{Failure, in_row};

/// The moves that the numbers 0 to 3, and the columns of an array of moves, stand for.
pub const MOVES: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

/// Makes each row's move in place, and says whether it was legal.
pub fn step(codes: &Codes, rows: &mut Rows, moves: &[Move]) -> Result<Vec<bool>, Failure> {
    let mut position = codes.goal.position().clone();
    let mut legal = Vec::with_capacity(moves.len());
    for (row, (cells, &step)) in rows.codes.chunks_exact_mut(rows.width).zip(moves).enumerate() {
        codes.decode_into(cells, &mut position).map_err(|cause| in_row(row, cause))?;
        let blank = position.blank();
        let other = position.board().neighbour(blank, step);
        if let Some(other) = other {
            cells.swap(codes.place(blank, rows.width), codes.place(other, rows.width));
        }
        legal.push(other.is_some());
    }
    Ok(legal)
}

pub fn legal_moves(codes: &Codes, rows: &Rows) -> Result<Vec<[bool; 4]>, Failure> {
    of_each(codes, rows, |position| {
        MOVES.map(|step| position.board().neighbour(position.blank(), step).is_some())
    })
}

pub fn is_solved(codes: &Codes, rows: &Rows) -> Result<Vec<bool>, Failure> {
    of_each(codes, rows, |position| codes.goal.is_solved(position))
}

fn of_each<T>(codes: &Codes, rows: &Rows, ask: impl Fn(&Position) -> T) -> Result<Vec<T>, Failure> {
    let mut position = codes.goal.position().clone();
    let answer = |(row, cells)| {
        codes.decode_into(cells, &mut position).map_err(|cause| in_row(row, cause))?;
        Ok(ask(&position))
    };
    rows.codes.chunks_exact(rows.width).enumerate().map(answer).collect()
}
