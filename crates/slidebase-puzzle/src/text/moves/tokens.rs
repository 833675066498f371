//! Finds the moves in a text: first the lines and parts of lines that hold them, then their tokens.

use std::borrow::Cow;

use serde_json::Value;

use super::Notation;
use crate::Move;
use crate::text::plain::{plain_form, visible};
use crate::text::split::is_separator;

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

/// `text` without what surrounds its moves: comments, labels, and the rest of what `solve` prints.
pub(super) fn content(text: &str) -> Cow<'_, str> {
    let text = visible(text);
    if text.trim_start().starts_with("{\"")
        && let Ok(Value::Object(object)) = serde_json::from_str(&text)
        && let Some(moves) = object.get("moves").filter(|moves| moves.is_string() || moves.is_array())
    {
        return moves.as_str().map_or_else(|| moves.to_string(), str::to_owned).into();
    }
    if !text.contains(['#', '/', ':', '.', ')', '+']) {
        return text;
    }
    let mut content = String::new();
    let mut is_in_drawing = false;
    let mut is_whole = false;
    for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
        is_in_drawing = line.starts_with('+') || is_in_drawing && line.starts_with('|');
        // Stages and drawn steps repeat the moves of the line above them.
        if line == "start" && !content.is_empty() {
            break;
        }
        if is_in_drawing || line.contains(" line slide") || is_whole && line.contains("): ") {
            continue;
        }
        is_whole |= line.contains("; method ");
        let remarks = ["#", "//", "(optimal", "(not proven", "(--"];
        let end = remarks.iter().filter_map(|remark| line.find(remark)).min().unwrap_or(line.len());
        content.extend([without_label(&line[..end]), "\n"]);
    }
    content.into()
}

/// What follows `Solution:`, `Step 3:`, `3.` or `3)`.
fn without_label(line: &str) -> &str {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if let Some(rest) = after_number.strip_prefix(['.', ')']).filter(|_| after_number.len() < line.len())
        && rest.contains(|c| !is_separator(c))
        && !rest.starts_with(|c: char| c.is_ascii_digit())
        && !rest.contains(['.', ')'])
    {
        return rest;
    }
    // In `RR: DD`, what looks like a label is moves.
    let is_moves = |label: &str| {
        let tokens = || Tokens::new(label, Notation::Blank);
        tokens().all(|token| !matches!(token, Token::Other(_)))
            && tokens().any(|token| matches!(token, Token::Way(..)))
    };
    match line.split_once(':') {
        Some((label, rest)) if !rest.contains(':') && !is_moves(label) => rest,
        _ => line,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    /// A direction as it is written, with its first character, and its run length.
    Way(Move, char, usize),
    Number(usize),
    Other(char),
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    notation: Notation,
    /// After a letter or a word, an arrow to the right only leads to the next.
    is_after_word: bool,
}

impl Tokens<'_> {
    pub(super) fn new(text: &str, notation: Notation) -> Tokens<'_> {
        Tokens { rest: text, notation, is_after_word: false }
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
        '↑' | '⇑' | '⬆' | '^' => Some(Move::Up),
        '↓' | '⇓' | '⬇' | 'v' => Some(Move::Down),
        '←' | '⇐' | '⬅' | '<' => Some(Move::Left),
        '→' | '⇒' | '➡' | '>' => Some(Move::Right),
        _ => None,
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            if let Some(number) = self.take_number() {
                self.is_after_word = self.notation == Notation::Numbers;
                return Some(Token::Number(number));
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
                    return Some(Token::Way(way, typed, self.take_number().unwrap_or(1)));
                }
                let mover = if self.notation == Notation::Blank { "blank" } else { "tile" };
                if FILLERS.iter().chain([&mover]).any(|word| self.take_word(word)) {
                    continue;
                }
            }
            self.rest = rest;
            let is_link = self.is_after_word && arrow(character) == Some(Move::Right);
            let is_hyphen = character == '-' && (self.is_after_word || rest.starts_with([' ', '>']));
            let is_stop = matches!(character, '.' | ':') && !rest.starts_with(|c: char| c.is_ascii_digit());
            if is_link || is_hyphen || is_stop || character.is_whitespace() || is_separator(character) {
                continue;
            }
            self.is_after_word = letter(character).is_some();
            return Some(match letter(character).or(arrow(character)) {
                Some(way) => Token::Way(way, typed, self.take_number().unwrap_or(1)),
                None => Token::Other(typed),
            });
        }
    }
}
