//! The directions and numbers of a text that is moves.

use crate::Move;
use crate::text::characters::{is_separator, plain_form};

const WORDS: [(&str, Move); 12] = [
    ("up", Move::Up),
    ("down", Move::Down),
    ("left", Move::Left),
    ("right", Move::Right),
    ("north", Move::Up),
    ("south", Move::Down),
    ("west", Move::Left),
    ("east", Move::Right),
    ("вверх", Move::Up),
    ("вниз", Move::Down),
    ("влево", Move::Left),
    ("вправо", Move::Right),
];
/// Words that say nothing, each before any that it begins with.
const FILLERS: [&str; 8] = ["moves", "move", "steps", "step", "slide", "then", "the", "and"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    /// A direction as it is written, with its first character and its run length; and what goes that way, if the
    /// text says.
    Way {
        way: Move,
        typed: char,
        run: usize,
        mover: Option<Mover>,
    },
    Number(usize),
    /// A number that the text calls a tile.
    Tile(usize),
    Other(char),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mover {
    Blank,
    Tile,
}

/// Whether `text` has nothing in it but directions and numbers.
pub(super) fn is_readable(text: &str, are_numbers: bool) -> bool {
    Tokens::new(text, are_numbers).all(|token| !matches!(token, Token::Other(_)))
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// Whether the moves are the numbers of tiles.
    are_numbers: bool,
    /// After a letter or a word, an arrow to the right only leads to the next.
    is_after_word: bool,
    /// The word before a number that makes it a tile, as in `slide 7 down`.
    is_after_verb: bool,
    mover: Option<Mover>,
}

impl Tokens<'_> {
    pub(super) fn new(text: &str, are_numbers: bool) -> Tokens<'_> {
        Tokens { rest: text, are_numbers, is_after_word: false, is_after_verb: false, mover: None }
    }

    fn way(&mut self, way: Move, typed: char) -> Token {
        self.is_after_verb = false;
        Token::Way { way, typed, run: self.take_number().unwrap_or(1), mover: self.mover.take() }
    }

    fn take_word(&mut self, word: &str) -> bool {
        let start = self.rest.get(..word.len());
        let is_there = start.is_some_and(|start| start.chars().flat_map(char::to_lowercase).eq(word.chars()));
        if is_there {
            self.rest = &self.rest[word.len()..];
        }
        is_there
    }

    fn take_number(&mut self) -> Option<usize> {
        let mut number = None;
        while let Some(character) = self.rest.chars().next()
            && let Some(digit) = plain_form(character).to_digit(10)
        {
            number = Some(number.unwrap_or(0usize).saturating_mul(10).saturating_add(digit as usize));
            self.rest = &self.rest[character.len_utf8()..];
        }
        number
    }
}

fn letter(character: char) -> Option<Move> {
    Move::ALL.into_iter().find(|step| step.letter() == character.to_ascii_uppercase())
}

fn arrow(character: char) -> Option<Move> {
    match character {
        '↑' | '⇑' | '⬆' | '￪' | '^' => Some(Move::Up),
        '↓' | '⇓' | '⬇' | '￬' | 'v' => Some(Move::Down),
        '←' | '⇐' | '⬅' | '￩' | '<' => Some(Move::Left),
        '→' | '⇒' | '➡' | '￫' | '>' => Some(Move::Right),
        _ => None,
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            if let Some(number) = self.take_number() {
                self.is_after_word = self.are_numbers;
                let is_tile = self.mover == Some(Mover::Tile);
                if std::mem::take(&mut self.is_after_verb) {
                    self.mover.get_or_insert(Mover::Tile);
                }
                return Some(if is_tile { Token::Tile(number) } else { Token::Number(number) });
            }
            let mut characters = self.rest.chars();
            let typed = characters.next()?;
            let character = plain_form(typed);
            let rest = characters.as_str();
            // No word has U, D, L or R for both its first two letters, which spares long lines the search.
            let is_word = |next: char| next.is_alphabetic() && letter(character).and(letter(next)).is_none();
            if character.is_alphabetic() && characters.next().is_some_and(is_word) {
                if let Some(&(_, way)) = WORDS.iter().find(|(word, _)| self.take_word(word)) {
                    self.is_after_word = true;
                    return Some(self.way(way, typed));
                }
                let movers = [("blank", Mover::Blank), ("tile", Mover::Tile)];
                if let Some(&(_, mover)) = movers.iter().find(|(word, _)| self.take_word(word)) {
                    self.mover = Some(mover);
                    continue;
                }
                if let Some(&word) = FILLERS.iter().find(|word| self.take_word(word)) {
                    self.is_after_verb =
                        ["move", "slide"].contains(&word) || word == "the" && self.is_after_verb;
                    continue;
                }
            }
            self.rest = rest;
            let is_link = self.is_after_word && arrow(character) == Some(Move::Right);
            let is_hyphen = character == '-' && (self.is_after_word || rest.starts_with([' ', '>']));
            let is_stop = matches!(character, '.' | ':') && !rest.starts_with(|c: char| c.is_ascii_digit());
            self.is_after_verb &= character == ' ';
            if is_link
                || is_hyphen
                || is_stop
                || character == '#'
                || character.is_whitespace()
                || is_separator(character)
            {
                continue;
            }
            self.is_after_word = letter(character).is_some();
            return Some(match letter(character).or(arrow(character)) {
                Some(way) => self.way(way, typed),
                None => Token::Other(typed),
            });
        }
    }
}
