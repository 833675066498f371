//! What a solver is asked: distances, hints, solutions and samples.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use slidebase::{Difficulty, Position};

use crate::pointers::{self, bad, given};
use crate::positions::position;
use crate::solver::Handle;
use crate::status::{Status, status};

/// For `slidebase_sample`: any solvable position.
pub const SLIDEBASE_ANY: i32 = -1;
/// For `slidebase_sample`: one of the farthest from the goal. This needs a full table.
pub const SLIDEBASE_HARDEST: i32 = -2;

/// The length of the best solution known.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Length {
    /// In the solver's metric; -1 if there is no solution.
    pub moves: i32,
    /// Whether it is proven that no solution is shorter.
    pub optimal: bool,
}

const NO_SOLUTION: Length = Length { moves: -1, optimal: false };

/// How far the position is from the goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidebase_distance(
    solver: Option<&Handle>,
    tiles: *const u16,
    count: usize,
    length: Option<&mut MaybeUninit<Length>>,
) -> Status {
    status(|| {
        let (Handle(solver), length) = (given("solver", solver)?, given("length", length)?);
        // SAFETY: the header's rule for pointers.
        let found = solver.distance(&unsafe { position(solver, tiles, count) }?)?;
        length.write(
            found.map_or(NO_SOLUTION, |found| Length { moves: found.length as i32, optimal: found.optimal }),
        );
        Ok(())
    })
}

/// Where the blank goes next: 'U', 'D', 'L' or 'R'; or 0 at the goal, and if there is no solution.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidebase_hint(
    solver: Option<&Handle>,
    tiles: *const u16,
    count: usize,
    letter: Option<&mut MaybeUninit<c_char>>,
) -> Status {
    status(|| {
        let (Handle(solver), letter) = (given("solver", solver)?, given("letter", letter)?);
        // SAFETY: the header's rule for pointers.
        let step = solver.best_move(&unsafe { position(solver, tiles, count) }?)?;
        letter.write(step.map_or(0, |step| step.letter() as c_char));
        Ok(())
    })
}

/// A solution, in the solver's notation; free it with `slidebase_free`. It is null if the position is
/// unsolvable, or has none within the option `max_moves`. `length` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidebase_solve(
    solver: Option<&Handle>,
    tiles: *const u16,
    count: usize,
    moves: Option<&mut MaybeUninit<*mut c_char>>,
    length: Option<&mut MaybeUninit<Length>>,
) -> Status {
    status(|| {
        let moves = given("moves", moves)?.write(null_mut());
        let Handle(solver) = given("solver", solver)?;
        // SAFETY: the header's rule for pointers.
        let start = unsafe { position(solver, tiles, count) }?;
        let mut found = NO_SOLUTION;
        if let Some(solution) = solver.solve(&start)?.solution() {
            *moves = pointers::give(&solver.write_moves(&start, &solution.moves));
            found = Length { moves: solution.length() as i32, optimal: solution.is_optimal() };
        }
        length.map(|length| length.write(found));
        Ok(())
    })
}

/// Fills `tiles` with uniformly random positions that are exactly `distance` moves from the goal, one after
/// another; `count` is a multiple of a position's cells. A seed gives the same ones as on the command line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slidebase_sample(
    solver: Option<&Handle>,
    distance: i32,
    seed: u64,
    tiles: *mut u16,
    count: usize,
) -> Status {
    status(|| {
        let Handle(solver) = given("solver", solver)?;
        let difficulty = match distance {
            SLIDEBASE_ANY => Difficulty::Any,
            SLIDEBASE_HARDEST => Difficulty::Hardest,
            0.. => Difficulty::Distance(distance as u32),
            _ => return Err(bad("distance", "give a number of moves, SLIDEBASE_ANY or SLIDEBASE_HARDEST")),
        };
        let area = solver.goal().board().area();
        if count == 0 || !count.is_multiple_of(area) {
            return Err(bad("count", format_args!("give a multiple of {area}, not {count}")));
        }
        let drawn: Vec<Position> =
            solver.sample(difficulty, seed)?.take(count / area).collect::<Result<_, _>>()?;
        let cells: Vec<u16> = drawn.iter().flat_map(Position::tiles).copied().collect();
        // SAFETY: the header's rule for pointers.
        unsafe { pointers::fill(tiles, count, &cells) }
    })
}
