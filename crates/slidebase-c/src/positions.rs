//! Positions as arrays of tiles: from and to text, and after a move.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use slidebase::{Error, Move, Position, Solver};

use crate::pointers::{self, bad, given};
use crate::solver::Handle;
use crate::status::{Status, status};

/// What stands in a cell that is no part of the board.
pub const SLIDEBASE_HOLE: u16 = 65535;
const _: () = assert!(SLIDEBASE_HOLE == Position::HOLE);

/// The position that C's array holds.
#[inline]
pub unsafe fn position(solver: &Solver, tiles: *const u16, count: usize) -> Result<Position, Error> {
    // SAFETY: the caller gives `count` cells.
    let tiles = unsafe { pointers::items("tiles", tiles, count) }?;
    let mut position = solver.goal().position().clone();
    if !position.refill(tiles) {
        let board = solver.goal().board();
        position = Position::new(board.width(), board.height(), tiles)?;
        position.check_board(board)?;
    }
    Ok(position)
}

/// The size of the board. A position has `width * height` cells.
#[unsafe(no_mangle)]
pub extern "C" fn slidebase_size(
    solver: Option<&Handle>,
    width: Option<&mut MaybeUninit<usize>>,
    height: Option<&mut MaybeUninit<usize>>,
) -> Status {
    status(|| {
        let board = given("solver", solver)?.0.goal().board();
        given("width", width)?.write(board.width());
        given("height", height)?.write(board.height());
        Ok(())
    })
}

/// Fills `tiles` with a solved position. Where the goal has labels, each tile still has a number of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidebase_goal(solver: Option<&Handle>, tiles: *mut u16, count: usize) -> Status {
    // SAFETY: the header's rule for pointers.
    status(|| unsafe { pointers::fill(tiles, count, given("solver", solver)?.0.goal().position().tiles()) })
}

/// Fills `tiles` from text in any form that the command line reads, such as "4 1 3/7 2 5/0 8 6".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidebase_read(
    solver: Option<&Handle>,
    text: *const c_char,
    tiles: *mut u16,
    count: usize,
) -> Status {
    // SAFETY: the header's rule for pointers.
    status(|| unsafe {
        let position = given("solver", solver)?.0.read_position(pointers::text("text", text)?.as_bytes())?;
        pointers::fill(tiles, count, position.tiles())
    })
}

/// The position as text, in the goal's labels. Free it with `slidebase_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidebase_write(
    solver: Option<&Handle>,
    tiles: *const u16,
    count: usize,
    text: Option<&mut MaybeUninit<*mut c_char>>,
) -> Status {
    status(|| {
        let text = given("text", text)?.write(null_mut());
        let Handle(solver) = given("solver", solver)?;
        // SAFETY: the header's rule for pointers.
        *text = pointers::give(&solver.goal().show(&unsafe { position(solver, tiles, count) }?));
        Ok(())
    })
}

/// Moves the blank 'U', 'D', 'L' or 'R'. An illegal move is bad input, and changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidebase_move(
    solver: Option<&Handle>,
    tiles: *mut u16,
    count: usize,
    letter: c_char,
) -> Status {
    status(|| {
        let step = Move::ALL.into_iter().find(|step| step.letter() as c_char == letter);
        let step = step.ok_or_else(|| bad("letter", "give U, D, L or R"))?;
        // SAFETY: the header's rule for pointers.
        unsafe {
            let after = position(&given("solver", solver)?.0, tiles, count)?.after(&[step])?;
            pointers::fill(tiles, count, after.tiles())
        }
    })
}
