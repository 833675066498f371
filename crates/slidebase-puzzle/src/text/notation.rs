//! The three ways to write moves.

use std::fmt;
use std::str::FromStr;

use super::cells::ends_token;
use super::error::quote;
use super::plain::plain_form;
use crate::{Move, Position};

/// Far above the few million moves that solve a 100x100 board.
const MAX_MOVES: usize = 50_000_000;

/// A way to write moves.
///
/// ```
/// use slidebase_puzzle::{Notation, Position};
///
/// let start: Position = "0 1 2/4 5 3".parse()?;
/// let moves = Notation::Blank.read(&start, "r2 d")?;
/// assert_eq!(Notation::Blank.write(&start, &moves), "RRD");
/// assert_eq!(Notation::Tile.write(&start, &moves), "L2U");
/// assert_eq!(Notation::Numbers.write(&start, &moves), "1 2 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Notation {
    /// A letter for each move, naming where the blank goes: `RRD`.
    #[default]
    Blank,
    /// Letters naming where the tiles go, with run lengths: `L2U`.
    Tile,
    /// The tiles that move: `1 2 3`.
    Numbers,
}

/// Why some text is not a sequence of legal moves, or not the name of a notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct MovesError {
    number: Option<usize>,
    message: String,
}

impl MovesError {
    /// The move at fault, counting single tiles from 1.
    pub fn number(&self) -> Option<usize> {
        self.number
    }
}

impl Notation {
    const ALL: [Notation; 3] = [Notation::Blank, Notation::Tile, Notation::Numbers];

    /// Writes `moves`, as played from `start`. An illegal move slides no tile, so `Numbers` has `?` for it.
    pub fn write(self, start: &Position, moves: &[Move]) -> String {
        let mut text = Vec::with_capacity(moves.len() * if self == Notation::Numbers { 3 } else { 1 });
        match self {
            Notation::Blank => text.extend(moves.iter().map(|step| step.letter() as u8)),
            Notation::Tile => {
                for run in moves.chunk_by(|step, next| step == next) {
                    text.push(run[0].reverse().letter() as u8);
                    if run.len() > 1 {
                        push_number(&mut text, run.len());
                    }
                }
            }
            Notation::Numbers => {
                let mut position = start.clone();
                for &step in moves {
                    match position.slide(step) {
                        Some(tile) => push_number(&mut text, tile.into()),
                        None => text.push(b'?'),
                    }
                    text.push(b' ');
                }
                text.pop();
            }
        }
        String::from_utf8(text).expect("only ASCII was written")
    }

    /// Reads moves that are played from `start`.
    ///
    /// Letters may be of either case and have run lengths. Spaces, commas, quotes and brackets are skipped.
    ///
    /// # Errors
    /// At the first move that is unreadable or illegal, or past 50 million moves. The message says so if
    /// the text is legal in another notation.
    pub fn read(self, start: &Position, text: &str) -> Result<Vec<Move>, MovesError> {
        self.play(start, text).map_err(|mut error| {
            let mut others = Notation::ALL.into_iter().filter(|&other| other != self);
            if let Some(other) = others.find(|other| other.play(start, text).is_ok()) {
                error.message += &format!("; the moves are legal with --notation {other}");
            }
            error
        })
    }

    fn play(self, start: &Position, text: &str) -> Result<Vec<Move>, MovesError> {
        let mut game = Game { position: start.clone(), moves: Vec::new() };
        let mut characters = text.chars().filter_map(plain_form).peekable();
        while let Some(character) = characters.next() {
            if character.is_whitespace() || u8::try_from(character).is_ok_and(ends_token) {
                continue;
            }
            let mut number = character.to_digit(10).map(|digit| digit as usize);
            while let Some(digit) = characters.next_if(char::is_ascii_digit) {
                let digit = usize::from(digit as u8 - b'0');
                number = Some(number.unwrap_or(0).saturating_mul(10).saturating_add(digit));
            }
            let letter = Move::ALL.into_iter().find(|step| step.letter() == character.to_ascii_uppercase());
            match (self, letter, number) {
                (Notation::Numbers, _, Some(tile)) if character.is_ascii_digit() => game.slide_tile(tile)?,
                (Notation::Numbers, ..) => return Err(game.unreadable(character, "a tile number")),
                (_, None, _) => return Err(game.unreadable(character, "U, D, L or R")),
                (_, _, Some(0)) => return Err(game.error("has a run length of 0")),
                (_, Some(way), run) => {
                    (0..run.unwrap_or(1)).try_for_each(|_| game.slide_toward(way, self))?
                }
            }
        }
        Ok(game.moves)
    }
}

fn push_number(text: &mut Vec<u8>, number: usize) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(b'0' + (number % 10) as u8);
}

/// The moves read so far, and where they have led.
struct Game {
    position: Position,
    moves: Vec<Move>,
}

impl Game {
    fn slide_toward(&mut self, way: Move, notation: Notation) -> Result<(), MovesError> {
        let (step, refusal) = match notation {
            Notation::Tile => (way.reverse(), "no tile can go"),
            _ => (way, "the blank cannot go"),
        };
        if self.position.slide(step).is_none() {
            let way = ["down", "left", "right", "up"][way as usize];
            return Err(self.error(&format!("is illegal: {refusal} {way}")));
        }
        self.record(step)
    }

    fn slide_tile(&mut self, tile: usize) -> Result<(), MovesError> {
        let (board, tiles) = (self.position.board(), self.position.tiles());
        if !(1..board.cell_count()).contains(&tile) {
            return Err(self.error(&format!("is illegal: the tiles are 1 to {}", board.cell_count() - 1)));
        }
        let beside =
            board.neighbours(self.position.blank()).find(|&(_, cell)| usize::from(tiles[cell]) == tile);
        let Some((step, _)) = beside else {
            return Err(self.error(&format!("is illegal: tile {tile} is not next to the blank")));
        };
        self.position.slide(step);
        self.record(step)
    }

    fn record(&mut self, step: Move) -> Result<(), MovesError> {
        if self.moves.len() == MAX_MOVES {
            return Err(self.error("is past the limit of 50 million moves"));
        }
        self.moves.push(step);
        Ok(())
    }

    fn unreadable(&self, character: char, expected: &str) -> MovesError {
        self.error(&format!("is unreadable: {} is not {expected}", quote(&character.to_string())))
    }

    fn error(&self, complaint: &str) -> MovesError {
        let number = self.moves.len() + 1;
        MovesError { number: Some(number), message: format!("move {number} {complaint}") }
    }
}

impl FromStr for Notation {
    type Err = MovesError;

    /// Reads `blank`, `tile` or `numbers`.
    ///
    /// # Errors
    /// If the text is none of these.
    fn from_str(text: &str) -> Result<Notation, MovesError> {
        let named = Notation::ALL.into_iter().find(|name| name.to_string().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| MovesError {
            number: None,
            message: format!("{} is not a notation: give blank, tile or numbers", quote(text)),
        })
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Notation::Blank => "blank",
            Notation::Tile => "tile",
            Notation::Numbers => "numbers",
        })
    }
}
