//! The `.tile` files of eaburns/search, which list the cell of each tile, for a start and then a goal.

use std::io::Read;

use super::cells::whole_number;
use super::characters::{excerpt, is_separator, plain, visible};
use super::entry::Entry;
use super::error::{ParseErrorKind, Result};
use super::found::Found;
use super::settings::Settings;
use super::source::Source;
use crate::{Board, Position};

pub(super) fn is_start_heading(line: &[u8]) -> bool {
    let heading = String::from_utf8_lossy(line).to_lowercase();
    heading.trim_start_matches(is_separator).starts_with("starting positions for each tile")
}

/// The next start with its goal. A fault ends the input, since nothing marks where the next one begins.
pub(super) fn next(source: &mut Source<impl Read>, settings: &Settings) -> Option<Found> {
    let (line, sides) = next_tokens(source)?;
    match read(source, line, &sides, settings) {
        Ok(entry) => Some(Found { has_goal: true, ..Found::new(Ok(entry)) }),
        Err(error) => {
            source.fail(error);
            None
        }
    }
}

fn read(source: &mut Source<impl Read>, line: usize, sides: &[String], settings: &Settings) -> Result<Entry> {
    let [Ok(width), Ok(height)] = sides.iter().map(|side| side.parse::<usize>()).collect::<Vec<_>>()[..]
    else {
        return Err(
            ParseErrorKind::BadField { name: "size".to_owned(), text: excerpt(&sides.join(" ")) }.at(line)
        );
    };
    let board = Board::rectangle(width, height).map_err(|error| error.at(line))?;
    let start = cells_of_tiles(source, &board, false, line)?;
    let goal = cells_of_tiles(source, &board, true, line)?;
    settings.board.iter().try_for_each(|board| start.check_board(board)).map_err(|error| error.at(line))?;
    let goal = settings
        .goal()
        .filter(|_| settings.keeps_goal)
        .map_or(goal.into(), |kept| kept.showing_numbers(true));
    Ok(Entry { goal: Some(goal), ..Entry::new(start, line) })
}

/// Takes a heading and its list, which gives the blank's cell first.
fn cells_of_tiles(
    source: &mut Source<impl Read>,
    board: &Board,
    is_goal: bool,
    first_line: usize,
) -> Result<Position> {
    let expected = board.area();
    let mut cells = Vec::new();
    let mut is_taken = vec![false; expected];
    let is_heading =
        |tokens: &[String]| ["starting", "goal"].iter().any(|word| tokens[0].eq_ignore_ascii_case(word));
    let has_heading = next_tokens(source).is_some_and(|(_, tokens)| is_heading(&tokens));
    while cells.len() < expected {
        let Some((line, tokens)) =
            next_tokens(source).filter(|(_, tokens)| has_heading && !is_heading(tokens))
        else {
            return Err(ParseErrorKind::CellsListed { found: cells.len(), expected, is_goal }.at(first_line));
        };
        for token in tokens {
            let cell = whole_number(&token)
                .ok_or_else(|| ParseErrorKind::NotATile { text: excerpt(&token) }.at(line))?;
            match is_taken.get_mut(cell as usize).map(|is_taken| std::mem::replace(is_taken, true)) {
                None => return Err(ParseErrorKind::NoSuchCell { cell, board: board.to_string() }.at(line)),
                Some(true) => return Err(ParseErrorKind::SharedCell { cell }.at(line)),
                Some(false) => cells.push(cell as usize),
            }
        }
    }
    Ok(Position::from_placements(board, cells.into_iter().zip(0..)))
}

/// The tokens of the next line that has any, and its number.
fn next_tokens(source: &mut Source<impl Read>) -> Option<(usize, Vec<String>)> {
    loop {
        let (number, line) = source.next_line()?;
        let text = plain(&visible(&String::from_utf8_lossy(line))).into_owned();
        let tokens: Vec<String> =
            text.split(is_separator).filter(|token| !token.is_empty()).map(str::to_owned).collect();
        if !tokens.is_empty() {
            return Some((number, tokens));
        }
    }
}
