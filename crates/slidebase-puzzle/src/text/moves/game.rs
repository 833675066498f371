//! Plays the tokens of a text, and checks each move.

use super::error::{MovesError, MovesErrorKind};
use super::notation::Notation;
use super::tokens::{Mover, Token, Tokens};
use crate::text::characters::excerpt;
use crate::{Board, Move, Position};

/// What the numbers that stand by themselves are. All those of one text are the same.
#[derive(Clone, Copy, PartialEq)]
enum Numbers {
    /// `4 D 1 L`, or just `4 1`.
    Tiles,
    /// `1 D 2 L`.
    Steps,
    /// `2 DL`, as `solve` prints it; with tiles, only the first number.
    Count,
}

/// Which end of the moves the given position is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    Start,
    End,
}

/// A move as the text gives it.
#[derive(Clone, Copy)]
enum Written {
    /// Where the blank goes, and what the text spoke of.
    Step(Move, Mover),
    Tile(usize),
}

/// The moves of the first reading that is legal, or else the error of the one that got furthest.
/// From the end, they are the moves that undo the text.
pub(super) fn play(
    notation: Notation,
    start: &Position,
    anchor: Anchor,
    text: &str,
) -> Result<Vec<Move>, MovesError> {
    let mut furthest: Option<(usize, MovesError)> = None;
    // Prose is unreadable, though its first letter may be an illegal move.
    let is_readable = || super::tokens::is_readable(text, notation == Notation::Numbers);
    for numbers in [Numbers::Tiles, Numbers::Steps, Numbers::Count] {
        let unchecked = (anchor == Anchor::End).then(Vec::new);
        let mut game =
            Game { notation, position: start.clone(), moves: Vec::new(), unchecked, has_number: false };
        let read = game.play(text, numbers);
        let written = game.len();
        let is_undoing = read.is_ok();
        let Err(kind) = read.and_then(|()| game.undo_unchecked()) else { return Ok(game.moves) };
        let is_count = matches!(kind, MovesErrorKind::MoveCount { .. });
        // One number and one move that disagree are more likely a tile and its direction than a count.
        let reach = game.len().saturating_sub(is_count.into());
        if furthest.as_ref().is_none_or(|&(best, _)| reach > best && notation != Notation::Numbers) {
            let number = (!is_count).then(|| if is_undoing { written - reach } else { reach + 1 });
            let mut error = MovesError::new(number, kind);
            if error.is_illegal() && !is_readable() {
                error = unreadable(notation, text);
            } else if error.is_illegal() {
                error.read = directions(notation, text).unwrap_or(game.moves);
            }
            furthest = Some((reach, error));
        }
        if !game.has_number {
            break;
        }
    }
    Err(furthest.expect("a reading was tried").1)
}

/// The error of the first thing in `text` that is no direction or number.
fn unreadable(notation: Notation, text: &str) -> MovesError {
    let mut number: usize = 1;
    for token in Tokens::new(text, notation == Notation::Numbers) {
        match token {
            Token::Other(typed) => return MovesError::new(Some(number), not_a_move(notation, typed)),
            Token::Way { run, .. } => number = number.saturating_add(run),
            _ => number = number.saturating_add(usize::from(notation == Notation::Numbers)),
        }
    }
    unreachable!("the text is unreadable")
}

fn not_a_move(notation: Notation, typed: impl ToString) -> MovesErrorKind {
    let text = excerpt(&typed.to_string());
    if notation == Notation::Numbers {
        MovesErrorKind::NotATile { text }
    } else {
        MovesErrorKind::NotADirection { text }
    }
}

/// All the moves of a text that gives their directions, legal or not.
fn directions(notation: Notation, text: &str) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    for token in Tokens::new(text, false) {
        if let Token::Way { way, run, mover, .. } = token {
            // No legal run is longer than a side.
            moves.extend(std::iter::repeat_n(notation.step(way, mover).0, run.min(Board::MAX_SIDE)));
        }
        (moves.len() <= Move::MAX_SEQUENCE).then_some(())?;
    }
    (!moves.is_empty()).then_some(moves)
}

/// The moves read so far, and where they have led.
struct Game {
    notation: Notation,
    position: Position,
    moves: Vec<Move>,
    /// While a text is read from its end position, its moves wait here.
    unchecked: Option<Vec<Written>>,
    has_number: bool,
}

impl Game {
    fn play(&mut self, text: &str, numbers: Numbers) -> Result<(), MovesErrorKind> {
        let mut tokens = Tokens::new(text, self.notation == Notation::Numbers).peekable();
        // A number that counts the steps says nothing of what moves.
        let told =
            |mover: Option<Mover>| mover.filter(|&mover| mover == Mover::Blank || numbers != Numbers::Steps);
        let mut count = None;
        let mut steps = 0;
        while let Some(token) = tokens.next() {
            let number = match token {
                Token::Number(number) => number,
                Token::Tile(tile) => {
                    match tokens.peek() {
                        Some(&Token::Way { way, .. }) => self.check_tile(tile, way.reverse())?,
                        _ => self.take(Written::Tile(tile), 1)?,
                    }
                    continue;
                }
                Token::Way { way, run, mover, .. }
                    if self.notation != Notation::Numbers || mover.is_some() =>
                {
                    let (step, mover) = self.notation.step(way, told(mover));
                    self.take(Written::Step(step, mover), run)?;
                    continue;
                }
                Token::Way { typed, .. } | Token::Other(typed) => {
                    return Err(not_a_move(self.notation, typed));
                }
            };
            self.has_number = true;
            steps += 1;
            match (numbers, self.notation, tokens.peek()) {
                (Numbers::Count, ..) if count.is_none() => count = Some(number),
                (Numbers::Tiles, _, Some(&Token::Way { way, mover: Some(Mover::Tile), .. })) => {
                    self.check_tile(number, way.reverse())?
                }
                (Numbers::Tiles | Numbers::Count, Notation::Numbers, _) => {
                    self.take(Written::Tile(number), 1)?
                }
                (Numbers::Tiles, _, Some(&Token::Way { way, mover, .. })) => {
                    self.check_tile(number, self.notation.step(way, mover).0)?
                }
                (Numbers::Steps, _, Some(Token::Way { .. })) if number == steps => {}
                _ => return Err(not_a_move(self.notation, number)),
            }
        }
        match count.filter(|&announced| announced != self.len()) {
            Some(announced) => Err(MovesErrorKind::MoveCount { announced, found: self.len() }),
            None => Ok(()),
        }
    }

    /// The moves so far, checked or not.
    fn len(&self) -> usize {
        self.unchecked.as_ref().map_or(self.moves.len(), Vec::len)
    }

    /// Makes a move `run` times, or keeps it for later if the text is read from its end.
    fn take(&mut self, written: Written, run: usize) -> Result<(), MovesErrorKind> {
        match &mut self.unchecked {
            _ if run == 0 => Err(MovesErrorKind::EmptyRun),
            None => (0..run).try_for_each(|_| self.make(written)),
            Some(unchecked) if run > Move::MAX_SEQUENCE - unchecked.len() => {
                Err(MovesErrorKind::TooManyMoves)
            }
            Some(unchecked) => {
                unchecked.extend(std::iter::repeat_n(written, run));
                Ok(())
            }
        }
    }

    fn undo_unchecked(&mut self) -> Result<(), MovesErrorKind> {
        self.unchecked.take().into_iter().flatten().rev().try_for_each(|written| match written {
            Written::Step(step, mover) => self.make(Written::Step(step.reverse(), mover)),
            Written::Tile(_) => self.make(written),
        })
    }

    fn make(&mut self, written: Written) -> Result<(), MovesErrorKind> {
        let step = match written {
            Written::Step(step, _) => step,
            Written::Tile(tile) => self.step_to(tile)?,
        };
        self.position.slide(step).ok_or_else(|| match written {
            Written::Step(_, Mover::Tile) => MovesErrorKind::NoTileCanGo { way: step.reverse().word() },
            _ => MovesErrorKind::BlankCannotGo { way: step.word() },
        })?;
        if self.moves.len() == Move::MAX_SEQUENCE {
            return Err(MovesErrorKind::TooManyMoves);
        }
        self.moves.push(step);
        Ok(())
    }

    fn check_tile(&self, named: usize, step: Move) -> Result<(), MovesErrorKind> {
        let cell = self.position.board().neighbour(self.position.blank(), step);
        match cell.map(|cell| usize::from(self.position.tiles()[cell])) {
            Some(moved) if moved != named && self.unchecked.is_none() => {
                Err(MovesErrorKind::OtherTile { named, moved })
            }
            _ => Ok(()),
        }
    }

    /// Where the blank goes, for `tile` to slide.
    fn step_to(&self, tile: usize) -> Result<Move, MovesErrorKind> {
        let board = self.position.board();
        if !(1..board.cell_count()).contains(&tile) {
            return Err(MovesErrorKind::NoSuchTile { highest: board.cell_count() - 1 });
        }
        let holds_tile = |&(_, cell): &(Move, usize)| usize::from(self.position.tiles()[cell]) == tile;
        let beside = board.neighbours(self.position.blank()).find(holds_tile);
        beside.map(|(step, _)| step).ok_or(MovesErrorKind::NotNextToBlank { tile })
    }
}
