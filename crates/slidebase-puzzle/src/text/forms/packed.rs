//! Cells run together, a character each: `413725086`, `413 725 086` on one line or three, or sixteen hex digits.

use std::io::Read;

use smallvec::SmallVec;

use super::grid;
use crate::Board;
use crate::text::Id;
use crate::text::cells::{Cell, Row, Sign};
use crate::text::line::{Item, TextLine};
use crate::text::parser::Parser;
use crate::text::settings::Settings;
use crate::text::split::is_separator;

/// A line that is a whole position, perhaps after an instance number.
pub(super) fn whole(line: &TextLine) -> Option<Vec<Item>> {
    let tokens = line.content().split(is_separator).filter(|token| !token.is_empty());
    let mut groups: SmallVec<[&str; 9]> = tokens.take(9).collect();
    let mut id = None;
    match groups[..] {
        [number, token] if number.len() < token.len() && token.len() >= 9 => {
            id = Some(Item::Id(Id::Number(number.trim_end_matches('.').parse().ok()?)));
            groups.remove(0);
        }
        [token] if token.len() == "413-725-086".len() => groups = token.split('-').collect(),
        _ => {}
    }
    let mut rows = rows(&groups, line.place.number, line.place.settings)?;
    let position = if rows.len() == 1 { Item::List(rows.remove(0)) } else { Item::Rows(rows) };
    Some(id.into_iter().chain([position]).collect())
}

/// As [`whole`], but cells of one character each are not run together.
pub(super) fn among_cells(line: &TextLine) -> Option<Vec<Item>> {
    let has_long_cell = line.split.row.cells.iter().any(|cell| cell.span.len() > 1);
    if has_long_cell { whole(line) } else { None }
}

/// A line that may be one row, as an item that leaves this for the parser to decide.
pub(super) fn possible_row(line: &TextLine) -> Option<Item> {
    may_be_row(line.content(), line.place.settings)
        .then(|| Item::Lone(line.split.row.clone(), line.content().to_owned()))
}

impl<R: Read> Parser<R> {
    /// The position whose rows are run together on the lines from `ahead` on, as `412`, `5x3` and `786`.
    pub(super) fn packed_rows(&mut self, ahead: usize) -> Option<Vec<Row>> {
        let Some(Item::Lone(first, text)) = self.input.queued(ahead) else { return None };
        let line = first.line;
        let length = text.trim_matches(is_separator).chars().count();
        let (_, height) = shapes(&self.input.settings).find(|&(width, _)| width == length)?;
        let mut groups = Vec::new();
        for index in 0..height {
            let Some(Item::Lone(_, text)) = self.input.peek(ahead + index) else { return None };
            groups.push(text.trim_matches(is_separator).to_owned());
        }
        let groups: Vec<&str> = groups.iter().map(String::as_str).collect();
        let rows = rows(&groups, line, &self.input.settings)?;
        // A list written downward can begin with three numbers of three digits.
        let is_in_list = matches!(self.input.peek_arrived(ahead + rows.len()), Some(Item::Lone(..)));
        (!is_in_list || grid::read(&rows, self.known()).is_ok()).then_some(rows)
    }

    /// Takes such a position if one comes next, and says whether it did.
    pub(in crate::text) fn take_packed_rows(&mut self) -> bool {
        let Some(rows) = self.packed_rows(0) else { return false };
        self.input.skip(rows.len());
        self.give(grid::read(&rows, self.known()), &rows);
        true
    }
}

/// The sides of the boards that may be written so.
fn shapes(settings: &Settings) -> impl Iterator<Item = (usize, usize)> {
    let given = settings.board.as_ref().filter(|board| board.area() <= 16 && board.width() > 1);
    given.map(Board::sides).into_iter().chain([(3, 3), (4, 4)])
}

/// Whether `text` may be one row of such a position.
pub(in crate::text) fn may_be_row(text: &str, settings: &Settings) -> bool {
    let token = text.trim_matches(is_separator);
    shapes(settings).any(|(width, height)| {
        token.chars().count() == width && token.chars().all(|c| sign(c, width * height, settings).is_some())
    })
}

/// The rows that `groups` are, if there is a group for each; or one flat list, if there is one group.
fn rows(groups: &[&str], line: usize, settings: &Settings) -> Option<Vec<Row>> {
    if let [token] = groups
        && let Some(hex) = token.strip_prefix("0x").or(token.strip_prefix("0X"))
        && hex.len() == 16
    {
        return rows(&[hex], line, settings);
    }
    let length = groups.first()?.chars().count();
    let area = length * groups.len();
    let fits =
        shapes(settings).any(|(width, height)| width * height == area && [1, height].contains(&groups.len()));
    let are_even = groups.iter().all(|group| group.chars().count() == length);
    if !fits || !are_even || are_tiles(groups, area, settings) {
        return None;
    }
    let is_alphabet = is_alphabet(groups, area);
    let sign = |c: char| {
        if is_alphabet && c.is_alphabetic() { Some(Sign::Letter(c)) } else { sign(c, area, settings) }
    };
    let cell = |character| Some(Cell { sign: sign(character)?, line, span: 0..0 });
    let row = |group: &&str| Some(Row::new(group.chars().map(cell).collect::<Option<_>>()?, line));
    let rows: Vec<Row> = groups.iter().map(row).collect::<Option<_>>()?;
    let digits = groups.iter().flat_map(|group| group.bytes()).filter(u8::is_ascii_digit).count();
    // `4.0 1.0 3.0` is a row of decimals: a position has one blank.
    let marks = rows.iter().map(|row| row.count(|sign| *sign == Sign::Blank)).sum::<usize>();
    ((is_alphabet || 2 * digits > area) && marks <= 1).then_some(rows)
}

/// Whether all but one of the characters are a stretch of an alphabet, as in `dc.baeghf` and in no word.
fn is_alphabet(groups: &[&str], area: usize) -> bool {
    let letters = groups.iter().flat_map(|group| group.chars()).filter(|c| c.is_alphabetic());
    let mut letters: Vec<u32> = letters.map(u32::from).collect();
    letters.sort_unstable();
    letters.len() + 1 == area && letters.windows(2).all(|pair| pair[0] + 1 == pair[1])
}

/// Whether the groups are rather one row of a tall board, as `301 302 303` is.
fn are_tiles(groups: &[&str], area: usize, settings: &Settings) -> bool {
    if groups.len() == 1 || !groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit())) {
        return false;
    }
    let is_on_board = settings.board.as_ref().is_some_and(|board| board.area() == area);
    let most_cells = if is_on_board { area } else { groups.len() * Board::MAX_SIDE };
    let are_low = groups.iter().all(|group| group.parse().is_ok_and(|tile: usize| tile < most_cells));
    // Cells run together all differ, but for a slip.
    let distinct = ('0'..='9').filter(|&digit| groups.iter().any(|group| group.contains(digit))).count();
    are_low || distinct + 1 < area
}

fn sign(character: char, area: usize, settings: &Settings) -> Option<Sign> {
    let radix = if area > 10 { 16 } else { 10 };
    if let Some(digit) = character.to_digit(radix) {
        return Some(Sign::Number(digit));
    }
    let sign = Sign::of(character.encode_utf8(&mut [0; 4]), settings);
    (!sign.is_word()).then_some(sign)
}
