//! One step of the blank.

use std::fmt;

/// A move, named for where the *blank* goes: `Up` slides the tile above the blank down.
///
/// Moves sort as their letters do: D, L, R, U.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// The blank goes down.
    Down,
    /// The blank goes left.
    Left,
    /// The blank goes right.
    Right,
    /// The blank goes up.
    Up,
}

impl Move {
    /// The four moves, in alphabetical order.
    pub const ALL: [Move; 4] = [Move::Down, Move::Left, Move::Right, Move::Up];

    /// The longest sequence that is read or given as a solution: far above the few million moves that solve
    /// a 100x100 board.
    pub const MAX_SEQUENCE: usize = 50_000_000;

    /// The move that undoes this one; also the way that the tile goes.
    #[inline]
    pub const fn reverse(self) -> Move {
        Move::ALL[3 - self as usize]
    }

    /// The moves that undo `moves`.
    pub fn undoing(moves: &[Move]) -> Vec<Move> {
        moves.iter().rev().map(|step| step.reverse()).collect()
    }

    /// The length of `moves` in line slides, where a run of moves in one direction counts once.
    pub fn line_slides(moves: &[Move]) -> usize {
        moves.chunk_by(|a, b| a == b).count()
    }

    /// `D`, `L`, `R` or `U`.
    #[inline]
    pub const fn letter(self) -> char {
        b"DLRU"[self as usize] as char
    }

    /// The direction as a message names it.
    pub fn word(self) -> &'static str {
        ["down", "left", "right", "up"][self as usize]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A move that would take the blank off the board or into a hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} is illegal: the blank cannot go {}", step.word())]
#[non_exhaustive]
pub struct IllegalMove {
    /// Its place in the sequence, counting from 1.
    pub number: usize,
    /// The move.
    pub step: Move,
}
