//! Says what one line holds, as far as the line alone can tell.

use super::cells::{CLOSERS, OPENERS, Row, Settings, Sign, Split, is_separator};
use super::forms::record::Record;
use super::forms::role::Role;
use super::forms::{comment, packed, size};
use super::{Id, ParseErrorKind, Unsupported, labels};

/// One thing on a line. Most lines hold one.
#[derive(Debug)]
pub(super) enum Item {
    /// An empty line.
    Gap,
    /// A rule with a corner, as in `+---+`.
    Frame {
        has_opening: bool,
    },
    /// An opening bracket with nothing after it.
    ListStart,
    /// The bracket that closes a list of rows.
    ListEnd,
    /// `Start:`, `goal =` and the like.
    Role(Role),
    /// The number in front of a position, as in `12: ...`.
    Id(Id),
    /// Mostly words; with whether they read as a sentence or a closing word.
    Title(Row, bool),
    /// `4x3`.
    Size(usize, usize),
    /// One cell, and its text: a size, a count, part of a list written downward, or a row run together.
    Lone(Row, String),
    /// A row of a grid, a flat list, or two numbers that are a size.
    Row(Row),
    /// A flat list that is a position for certain.
    List(Row),
    /// All the rows of a position.
    Rows(Vec<Row>),
    /// A JSON object or a CSV row.
    Record(Box<Record>),
    /// The two headings of a `.tile` file.
    StartHeading,
    GoalHeading,
    Refused(ParseErrorKind),
}

/// A line in its plain form, and the items found on it.
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) settings: &'a Settings,
    /// Whether the line above was part of a drawing.
    pub(super) is_in_frame: bool,
    pub(super) items: &'a mut Vec<Item>,
}

impl Line<'_> {
    pub(super) fn read(&mut self, text: &str) {
        let trimmed = text.trim_ascii();
        let is_boxed = trimmed.len() > 1 && trimmed.starts_with('|') && trimmed.ends_with('|');
        let from = if is_boxed { text.len() - text.trim_ascii_start().len() + 1 } else { 0 };
        let text = if is_boxed { &text[..from + trimmed.len() - 2] } else { text };
        let mut split = self.split(text, from);
        if is_boxed {
            split.row.bars = Some(split.bars.len());
        }
        if let Some(spread) = self.settings.labels.as_ref().and_then(|labels| labels.spread(&text[from..])) {
            self.read_cells(&spread, 0, self.split(&spread, 0));
        } else if !text.contains(|c: char| c.is_alphanumeric())
            && split.row.count(|sign| sign.is_prose() || sign.is_tile()) == 0
        {
            self.read_punctuation(text, split);
        } else if split.row.first_word().is_some() {
            self.read_words(text, from, split);
        } else {
            self.read_cells(text, from, split);
        }
    }

    fn split(&self, text: &str, from: usize) -> Split {
        Split::new(text, from, self.number, self.settings)
    }

    /// A line with no letter or digit is a row only if it is drawn as one, or made of holes.
    fn read_punctuation(&mut self, text: &str, mut split: Split) {
        let row = &mut split.row;
        let is_boxed = row.bars.is_some();
        let trimmed = text.trim_ascii();
        let has_holes = row.count(|sign| *sign == Sign::Hole) > 0 && row.first_word().is_none();
        if is_boxed && row.cells.is_empty() {
            row.cells = self.split(",", 0).row.cells[..1].to_vec();
            return self.items.push(Item::Row(split.row));
        }
        let is_lone_blank = trimmed.len() == 1 && row.count(Sign::is_blank) == 1;
        if is_lone_blank || has_holes && (is_boxed || row.length() > 1) {
            return self.read_cells(text, 0, split);
        }
        let has_opening = trimmed.contains("+ +") || trimmed.contains("  ") && trimmed.contains('-');
        self.items.extend(match text.rfind(|c| OPENERS.contains(&c) || CLOSERS.contains(&c)) {
            Some(bracket) => text[bracket..].starts_with(OPENERS).then_some(Item::ListStart),
            None if trimmed.starts_with('+') || is_boxed && text.contains('+') => {
                Some(Item::Frame { has_opening })
            }
            None => (row.length() == 0 && !is_boxed).then_some(Item::Gap),
        });
    }

    fn read_words(&mut self, text: &str, from: usize, split: Split) {
        let content = &text[from..];
        let opening = content.trim_start_matches(is_separator).to_ascii_lowercase();
        if let Some((_, game)) = content.split_once("fifteen.html#") {
            return match size::in_front(game) {
                Some((sides, list)) => self.read_sized(text, text.len() - list.len(), sides),
                None => self.items.push(Item::Refused(Unsupported::Seed.into())),
            };
        }
        if let Some(start) = comment::start(text, &split) {
            let (before, remark) = text.split_at(start);
            return match before.chars().all(|c| is_separator(c) || c == '#') {
                true => self.items.extend(Role::of(remark).map(Item::Role)),
                // The cut is in or before the first word, so this recursion is at most two levels deep.
                false => self.read(before),
            };
        }
        if opening.starts_with("starting positions for each tile") {
            return self.items.push(Item::StartHeading);
        }
        if opening.trim_end_matches(|c| is_separator(c) || c == ':') == "goal positions" {
            return self.items.push(Item::GoalHeading);
        }
        if content.trim_ascii_start().starts_with('(') && opening.starts_with("define") {
            return self.items.push(Item::Refused(Unsupported::Pddl.into()));
        }
        if self.read_packed(content) {
            return;
        }
        if let Some((width, height)) = size::alone(content) {
            // Only the lines around `5x3` show whether it is a row run together.
            let may_be_row = packed::may_be_row(content, self.settings);
            return self.items.push(if may_be_row {
                Item::Lone(split.row, content.to_owned())
            } else {
                Item::Size(width, height)
            });
        }
        if let Some((sides, list)) = size::in_front(content)
            && self.split(list, 0).row.count(Sign::is_prose) == 0
        {
            return self.read_sized(text, text.len() - list.len(), sides);
        }
        // NumPy and its kin close an array with `, dtype=uint8)`.
        if let Some((array, options)) = text.rsplit_once("],")
            && ["dtype=", "device="].iter().any(|option| options.trim_ascii_start().starts_with(option))
        {
            return self.read(&format!("{array}])"));
        }
        if self.read_labelled(text, from) {
            return;
        }
        let row = &split.row;
        // A date such as 1/2/2010 counts as one number.
        let dated = text.as_bytes().windows(2).filter(|pair| matches!(pair, [b'0'..=b'9', b'/'])).count();
        let numbers = row.count(Sign::is_tile).saturating_sub(dated);
        if row.count(Sign::is_prose) < numbers.max(1)
            || opening.starts_with("0x")
            || self.is_whole_in_labels(&split)
        {
            return self.read_cells(text, from, split);
        }
        let begins_with_word = row.signs().next().is_some_and(Sign::is_word);
        self.items.push(match Role::of(content) {
            Some(role) => Item::Role(role),
            None if packed::may_be_row(content, self.settings) => Item::Lone(split.row, content.to_owned()),
            None => Item::Title(split.row, begins_with_word && comment::is_sentence(content)),
        });
    }

    /// Whether a line of words has the look of a whole position in labels or in letters.
    fn is_whole_in_labels(&self, split: &Split) -> bool {
        let row = &split.row;
        if let (Some(_), Some(board)) = (&self.settings.labels, &self.settings.board) {
            return row.length() >= board.cell_count()
                && (!split.slashes.is_empty() || row.count(Sign::is_tile) > 1);
        }
        let has_rows = !split.slashes.is_empty() || !split.closers.is_empty();
        let has_blank = row.count(|sign| matches!(sign, Sign::Blank | Sign::Number(0))) > 0;
        labels::is_lettered(row.signs()) && (has_rows || has_blank && row.length() > 8)
    }

    /// Reads the position that follows its size.
    fn read_sized(&mut self, text: &str, from: usize, (width, height): (usize, usize)) {
        self.items.push(Item::Size(width, height));
        self.read_cells(text, from, self.split(text, from));
        if let Some(Item::Row(row)) = self.items.pop_if(|item| matches!(item, Item::Row(_))) {
            self.items.push(if row.length() == width { Item::Row(row) } else { Item::List(row) });
        }
    }

    /// Reads what follows `start:`, `12:` or `board = array(`, and says whether there was such a label.
    fn read_labelled(&mut self, text: &str, from: usize) -> bool {
        let after_colon = text.rfind([':', '=']).map(|colon| colon + 1);
        let searched = after_colon.unwrap_or(from);
        let bracket = text[searched..].find(OPENERS).map(|offset| searched + offset);
        let Some(start) = bracket.or(after_colon) else { return false };
        let label = text[from..after_colon.map_or(start, |after| after - 1)].trim_ascii();
        // In `int goal[3][3] = {`, the brackets belong to the declaration.
        let name = label.split_once('[').filter(|_| label.ends_with(']')).map_or(label, |(name, _)| name);
        if self.split(name, 0).row.count(Sign::is_tile) > 1 {
            return false;
        }
        let role = Role::of(name);
        let content = &text[start..];
        let split = self.split(text, start);
        let mark = self.items.len();
        self.items.extend(role.map(Item::Role));
        self.items.extend(name.parse().ok().map(|number| Item::Id(Id::Number(number))));
        let fewest = if bracket.is_some() || role.is_some() { 2 } else { 4 };
        // Under `Start:`, a slip is a bad position and not more of a title.
        let words_allowed = if role.is_some() { split.row.count(Sign::is_tile) / 2 } else { 0 };
        if split.row.length() == 0 && content.trim_ascii_end().ends_with(OPENERS) {
            self.items.push(Item::ListStart);
        } else if self.read_packed(content) {
        } else if (split.row.count(Sign::is_word) <= words_allowed || self.is_whole_in_labels(&split))
            && split.row.length() >= fewest
        {
            self.read_cells(text, start, split);
        } else {
            self.items.truncate(mark);
        }
        self.items.len() > mark
    }

    fn read_packed(&mut self, text: &str) -> bool {
        let Some((instance, mut rows)) = packed::in_line(text, self.number, self.settings) else {
            return false;
        };
        self.items.extend(instance.map(|number| Item::Id(Id::Number(number))));
        self.items.push(if rows.len() == 1 { Item::List(rows.remove(0)) } else { Item::Rows(rows) });
        true
    }

    fn read_cells(&mut self, text: &str, from: usize, split: Split) {
        let Split { row, slashes, closers, bars } = split;
        let content = &text[from..];
        let length = row.length();
        if row.cells.iter().any(|cell| cell.span.len() > 1) && self.read_packed(content) {
            return;
        }
        // With equal sides `4 x 4` cannot be a row, as `4 x 3` can.
        if length == 3
            && row.count(|sign| matches!(sign, Sign::Letter(_))) == 1
            && let Some((width, height)) = size::alone(content).filter(|(width, height)| width == height)
        {
            return self.items.push(Item::Size(width, height));
        }
        if !slashes.is_empty() {
            return self.read_rows(text, row.cut(&slashes));
        }
        let lists = if closers.is_empty() { Vec::new() } else { row.cut(&closers) };
        if !lists.is_empty() && lists.iter().all(|list| list.length() > 1) {
            self.items.extend(lists.into_iter().map(Item::Row));
            let tail = text.chars().rev().take_while(|&c| is_separator(c) && !OPENERS.contains(&c));
            return self
                .items
                .extend((tail.filter(|c| CLOSERS.contains(c)).count() > 1).then_some(Item::ListEnd));
        }
        let may_be_rows = bars.len() + 2 < length && !(self.is_in_frame && row.bars.is_some());
        if may_be_rows && !bars.is_empty() {
            let rows = row.cut(&bars);
            if rows.iter().filter(|row| row.length() > 1).count() > 1 {
                return self.items.push(Item::Rows(rows));
            }
        }
        // `3,` may be a row of a 2x2 board whose other cell is the blank.
        let has_empty_neighbour = match &row.cells[..] {
            [_, last] if last.sign == Sign::Empty => true,
            [.., before, last] => before.sign == Sign::Empty && last.sign != Sign::Empty,
            _ => false,
        };
        let is_lone = length == 1 && row.bars.is_none() && !has_empty_neighbour;
        self.items.push(if is_lone { Item::Lone(row, content.to_owned()) } else { Item::Row(row) });
    }

    /// Rows joined by `/` may follow an instance number, set off as in `7.` or `7)`, or by a tab.
    fn read_rows(&mut self, text: &str, mut rows: Vec<Row>) {
        if let [first, second, ..] = &mut rows[..]
            && first.cells.len() == second.cells.len() + 1
            && let Some(number) = first.cells[0].sign.number()
            && let Some(mark) = text.get(first.cells[0].span.end - 1..)
            && (mark.starts_with('.') || mark[1..].starts_with([')', '\t']) && text.matches('\t').count() < 2)
        {
            first.cells.remove(0);
            self.items.push(Item::Id(Id::Number(number.into())));
        }
        self.items.extend((!rows.is_empty()).then_some(Item::Rows(rows)));
    }
}
