//! A pure function from one line to its items. The first form that fits is taken.

use std::borrow::Cow;

use super::item::{Item, Place};
use super::split::Split;
use super::{code, comment, one_line, packed};
use crate::text::cells::{Cell, Row, Sign, is_lettered};
use crate::text::characters::is_separator;
use crate::text::entry::Id;
use crate::text::error::{ParseErrorKind, Unsupported};
use crate::text::forms::FLAT_LENGTH;
use crate::text::names::sure_role;
use crate::text::size::{self, Size};

/// `text` is in its plain form.
pub(super) fn read(text: &str, place: Place) -> Vec<Item> {
    let opening = text.trim_ascii_start();
    // Most lines are numbers and separators alone, and can be none of the forms that have words.
    if text.bytes().all(|byte| byte.is_ascii_digit() || b" ,/\t".contains(&byte)) {
        return read_cells(text, place);
    }
    if let Some(item) = one_line::link(text, place).or_else(|| one_line::devquiz(text, place)) {
        return vec![item];
    }
    if opening.starts_with("(define") && ["(problem", "(domain"].iter().any(|word| opening.contains(word)) {
        return vec![Item::Refused(Unsupported::Pddl.into())];
    }
    if opening.starts_with("{\"")
        && serde_json::from_str::<serde::de::IgnoredAny>(opening.trim_end_matches(',')).is_ok()
    {
        return vec![Item::Refused(ParseErrorKind::JsonInText)];
    }
    let text = &*without_latex(text);
    // A goal after an arrow may have any words for labels, and holes among them.
    let arrow = || one_line::arrow(text, place);
    let (content, remark) = text.split_at(comment::start(text, place).unwrap_or(text.len()));
    if !remark.is_empty() && content.chars().all(|c| is_separator(c) || c == '#') {
        match comment::written_goal(remark, place) {
            // Code that is commented out says nothing, and does not name the position below it either.
            Some(goal) if goal.contains('=') && goal.contains(['[', '{', '(']) => return Vec::new(),
            Some(goal) => return read(goal, place),
            None => {}
        }
        return vec![
            remark
                .contains("/")
                .then(arrow)
                .flatten()
                .filter(|_| !remark.starts_with("//") && !remark.contains(':'))
                .unwrap_or(Item::Comment(remark.to_owned())),
        ];
    }
    if let Some(item) = arrow() {
        return vec![item];
    }
    let mut items: Vec<Item> =
        (!remark.is_empty()).then(|| Item::Remark(remark.to_owned())).into_iter().collect();
    match one_line::sized(content, place) {
        Some(item) => items.push(item),
        None => items.extend(code::read(content, place).unwrap_or_else(|| read_cells(content, place))),
    }
    items
}

/// Labels such as `R&D` or `a\b` have the signs of LaTeX too, but within a word or in rows that `/` parts.
fn is_latex(text: &str) -> bool {
    let is_in_word = |(at, _): (usize, &str)| text[..at].ends_with(char::is_alphabetic);
    let has_command = text.contains("\\\\") || !text.match_indices('\\').all(is_in_word);
    has_command || text.contains('&') && !text.contains('/') && !text.match_indices('&').any(is_in_word)
}

/// A line of LaTeX with its rows and cells parted as ours are.
fn without_latex(text: &str) -> Cow<'_, str> {
    if !is_latex(text) {
        return text.into();
    }
    let text =
        text.trim_end_matches([' ', '\\']).replace("\\\\", "/").replace(['$', '~'], " ").replace('&', "|");
    let mut pieces = String::new();
    let mut after = text.as_str();
    while let Some((before, rest)) = after.split_once('\\') {
        let command = &rest[..rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len())];
        after = rest[command.len()..]
            .strip_prefix(['[', ']', '(', ')', ';', ','])
            .filter(|_| command.is_empty())
            .unwrap_or(&rest[command.len()..]);
        // The arguments of these name the kind of matrix, or are not shown.
        while matches!(command, "begin" | "end" | "phantom") && after.starts_with('{') {
            after = after.split_once('}').map_or("", |(_, after)| after);
        }
        let shown = match command {
            "square" | "Box" | "blacksquare" | "cdot" | "phantom" => " _ ",
            "to" | "rightarrow" | "Rightarrow" | "longrightarrow" => " -> ",
            _ => " ",
        };
        pieces.extend([before, shown]);
    }
    pieces += after;
    let rows: Vec<&str> = pieces.split('/').filter(|row| !row.trim().is_empty()).collect();
    rows.join("/").replace('|', ",").into()
}

/// Reads a line that has no list in brackets.
fn read_cells(text: &str, place: Place) -> Vec<Item> {
    // The bars of a drawing are not part of its cells.
    let trimmed = text.trim_ascii();
    let inside = trimmed.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let from = inside.map_or(0, |_| text.len() - text.trim_ascii_start().len() + 1);
    let text = inside.map_or(text, |inside| &text[..from + inside.len()]);
    let content = &text[from..];
    if let Some(spread) = place.settings.goal().and_then(|goal| packed::spread(content, goal)) {
        return vec![place.cells(&spread, place.split(&spread, 0))];
    }
    let mut split = place.split(text, from);
    split.row.bars = inside.map(|_| split.bars.len());
    let row = &split.row;
    // An arrow on a line of its own leads from a start to its goal.
    if matches!(&row.cells[..], [cell] if cell.sign == Sign::Arrow || ["↓", "⇓", "⬇"].contains(&cell.text()))
    {
        return vec![Item::Title("goal:".to_owned(), Row::default())];
    }
    if !content.contains(char::is_alphanumeric)
        && !row.cells.iter().any(|cell| cell.is_prose() || cell.sign.is_tile())
    {
        return punctuation(text, from, split, place).into_iter().collect();
    }
    if let Some(sides) = size::written(content)
        .filter(|(width, height)| row.length() == 1 || width == height)
        .filter(|_| packed::whole(content, place.number, place.settings).is_none())
    {
        // Only the lines round `5x3` show whether it is a row run together. `4 x 3` is a row.
        let may_be_row = packed::may_be_row(content, place.settings);
        return vec![if may_be_row {
            Item::Lone(split.row, content.to_owned())
        } else {
            Item::Size(Size::new(sides))
        }];
    }
    if row.first_word().is_some() && packed::whole(content, place.number, place.settings).is_none() {
        let sentence = in_sentence(text, row, place);
        let has_several = sentence
            .iter()
            .filter(|item| !matches!(item, Item::Label(_) | Item::Remark(_) | Item::Id(_)))
            .count()
            > 1;
        if let Some(items) = (!has_several).then(|| after_label(text, from, row, place)).flatten() {
            return items;
        }
        let are_columns = sentence.is_empty() || text.contains('\t') || one_line::has_option_column(text);
        if are_columns && let Some(item) = one_line::columns(text, &split, place) {
            return vec![item];
        }
        if !sentence.is_empty() {
            return sentence;
        }
        if is_title(content, &split, place) {
            let may_be_row = packed::may_be_row(content, place.settings);
            return vec![if may_be_row {
                Item::Lone(split.row, content.to_owned())
            } else {
                Item::Title(content.to_owned(), split.row)
            }];
        }
    } else if let Some(item) =
        one_line::devquiz(text, place).or_else(|| one_line::columns(text, &split, place))
    {
        return vec![item];
    }
    vec![place.cells(content, split)]
}

/// A line with no letter or digit is a row only if it is drawn as one, or made of holes.
fn punctuation(text: &str, from: usize, mut split: Split, place: Place) -> Option<Item> {
    let row = &mut split.row;
    let is_boxed = row.bars.is_some();
    let trimmed = text[from..].trim_ascii();
    if is_boxed && row.length() == 0 {
        row.cells.resize(row.cells.len().max(1), Cell::new(Sign::Empty, "", place.number, from));
        return Some(Item::Row(split.row));
    }
    let has_holes = row.count(|sign| sign == Sign::Hole) > 0 && row.first_word().is_none();
    if trimmed.len() == 1 && row.count(Sign::is_blank) == 1 || has_holes && (is_boxed || row.length() > 1) {
        return Some(place.cells(trimmed, split));
    }
    if trimmed.starts_with('+') || is_boxed && trimmed.contains('+') {
        let has_opening = trimmed.contains("+ +") || trimmed.contains("  ") && trimmed.contains('-');
        return Some(Item::Rule { start: text.len() - text.trim_ascii_start().len(), has_opening });
    }
    (row.length() == 0).then_some(Item::Gap)
}

/// Cells after a name or a number, as in `start: ...`, `12: ...` or `goal ...`.
fn after_label(text: &str, from: usize, row: &Row, place: Place) -> Option<Vec<Item>> {
    let after_words = || {
        row.written()
            .find(|cell| !cell.is_prose())
            .map(|cell| cell.start)
            .filter(|&at| sure_role(&text[from..at]).is_some())
    };
    let start =
        text.rfind([':', '=']).map(|colon| colon + 1).filter(|&start| start > from).or_else(after_words)?;
    let label = &text[from..start];
    let name = label.trim_matches(|c| is_separator(c) || ":=#".contains(c));
    let value = place.split(text, start);
    let row = &value.row;
    let has_role = sure_role(name).is_some();
    // Under `Start:`, a slip is a bad position and not more of a title.
    let words_allowed = if has_role { row.count(Sign::is_tile) / 2 } else { 0 };
    let fewest =
        if has_role || name.ends_with(|c: char| c.is_ascii_digit()) && !name.contains(':') { 2 } else { 4 };
    let are_cells = row.length() >= fewest
        && (row.count(Sign::is_word) <= words_allowed || is_whole_in_labels(&value, place));
    let cells = match place.settings.goal().and_then(|goal| packed::spread(&text[start..], goal)) {
        Some(spread) => place.cells(&spread, place.split(&spread, 0)),
        None if are_cells || packed::whole(&text[start..], place.number, place.settings).is_some() => {
            place.cells(&text[start..], value)
        }
        None => return None,
    };
    let is_number = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit());
    let front = if is_number { Item::Id(Id::of(name)) } else { Item::Label(label.to_owned()) };
    (place.split(name, 0).row.count(|sign| matches!(sign, Sign::Number(1..))) <= 2)
        .then(|| vec![front, cells])
}

/// The positions that stand among words, each with the words in front of it.
fn in_sentence(text: &str, row: &Row, place: Place) -> Vec<Item> {
    if row.cells.iter().all(|cell| cell.text().len() < FLAT_LENGTH) && row.length() < 5 {
        return Vec::new();
    }
    let spaced = text.replace([':', '='], " ");
    let row = place.split(&spaced, row.cells[0].start).row;
    let is_word = |cell: &Cell| cell.sign == Sign::Word && cell.is_prose();
    let mut items = Vec::new();
    let mut described_to = 0;
    let mut spare_words = 0;
    for run in
        row.cells.chunk_by(|a, b| !is_word(a) && !is_word(b) && !text[a.end()..b.start].contains([':', '=']))
    {
        let range = run[0].start..run[run.len() - 1].end();
        if one_line::is_position(&text[range.clone()], place) {
            let label = &text[described_to..range.start];
            items.extend(label.contains(char::is_alphanumeric).then(|| Item::Label(label.to_owned())));
            items.push(
                match place.cells(&text[range.clone()], place.split(&text[..range.end], range.start)) {
                    Item::Row(row) => Item::List(row),
                    item => item,
                },
            );
            described_to = range.end;
        } else {
            // Many numbers beside it may be the rest of a board that has a slip.
            spare_words += run
                .iter()
                .map(|cell| if is_word(cell) { 1 } else { -isize::from(cell.sign.is_tile()) })
                .sum::<isize>();
        }
    }
    if spare_words < 0 {
        items.clear();
    } else if !items.is_empty() {
        items.insert(0, Item::Remark(text[described_to..].to_owned()));
    }
    items
}

/// Whether a line has at least as many words as numbers, and they are not labels.
fn is_title(content: &str, split: &Split, place: Place) -> bool {
    let row = &split.row;
    // A date such as 1/2/2010 counts as one number.
    let dated = content.as_bytes().windows(2).filter(|pair| matches!(pair, [b'0'..=b'9', b'/'])).count();
    let numbers = row.count(Sign::is_tile).saturating_sub(dated);
    let is_row_of_letters = row.length() > 1 && is_lettered(row.written());
    row.cells.iter().filter(|cell| cell.is_prose()).count() >= numbers.max(1)
        && !content.trim_start_matches(is_separator).starts_with("0x")
        && !is_row_of_letters
        && !is_whole_in_labels(split, place)
}

/// Whether some words have the look of a whole position in labels or in letters.
fn is_whole_in_labels(Split { row, slashes, .. }: &Split, place: Place) -> bool {
    match place.settings.goal() {
        Some(goal) => {
            row.length() >= goal.board().cell_count() && (!slashes.is_empty() || row.count(Sign::is_tile) > 1)
        }
        None => is_lettered(row.written()) && (!slashes.is_empty() || row.length() >= FLAT_LENGTH),
    }
}
