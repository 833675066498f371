//! Says what one line holds, as far as the line alone can tell.

use super::cells::{Row, Sign};
use super::forms::pair::Role;
use super::forms::record::Record;
use super::forms::{self, frame};
use super::labels::is_lettered;
use super::settings::Settings;
use super::split::{Split, is_separator};
use super::{Id, ParseErrorKind};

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

/// Where a line stands in the input.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) number: usize,
    pub(super) settings: &'a Settings,
    /// Whether the line above was part of a drawing.
    pub(super) is_in_frame: bool,
}

impl<'a> Place<'a> {
    /// The line that is `text` from the byte `from` on.
    pub(super) fn line(self, text: &'a str, from: usize) -> TextLine<'a> {
        TextLine { place: self, text, from, split: Split::new(text, from, self.number, self.settings) }
    }

    /// The items of a line in its plain form.
    pub(super) fn read(self, text: &str) -> Vec<Item> {
        let line = frame::without_bars(self, text);
        if let Some(spread) = self.settings.labels.as_ref().and_then(|labels| labels.spread(line.content())) {
            return self.line(&spread, 0).read_cells();
        }
        if frame::is_punctuation(&line) {
            return frame::read_punctuation(line);
        }
        if line.split.row.first_word().is_some()
            && let Some(items) = forms::WITH_WORDS.iter().find_map(|form| form(&line))
        {
            return items;
        }
        line.read_cells()
    }
}

/// A line, or the end of one, split into cells.
pub(super) struct TextLine<'a> {
    pub(super) place: Place<'a>,
    pub(super) text: &'a str,
    /// Where in `text` it begins. What comes before is kept, so that cells know their columns.
    pub(super) from: usize,
    pub(super) split: Split,
}

impl<'a> TextLine<'a> {
    pub(super) fn content(&self) -> &'a str {
        &self.text[self.from..]
    }

    /// The content from its first cell on, in small letters.
    pub(super) fn opening(&self) -> String {
        self.content().trim_start_matches(is_separator).to_ascii_lowercase()
    }

    /// The line that is the last `bytes` of this one.
    pub(super) fn last(&self, bytes: usize) -> TextLine<'a> {
        self.place.line(self.text, self.text.len() - bytes)
    }

    /// Whether its words have the look of a whole position in labels or in letters.
    pub(super) fn is_whole_in_labels(&self) -> bool {
        let Split { row, slashes, closers, .. } = &self.split;
        let settings = self.place.settings;
        if let (Some(_), Some(board)) = (&settings.labels, &settings.board) {
            return row.length() >= board.cell_count()
                && (!slashes.is_empty() || row.count(Sign::is_tile) > 1);
        }
        let has_rows = !slashes.is_empty() || !closers.is_empty();
        let has_blank = row.count(|sign| matches!(sign, Sign::Blank | Sign::Number(0))) > 0;
        is_lettered(row.signs()) && (has_rows || has_blank && row.length() > 8)
    }

    /// Reads a line that is nothing but cells: a whole position, or one row.
    pub(super) fn read_cells(self) -> Vec<Item> {
        if let Some(items) = forms::IN_CELLS.iter().find_map(|form| form(&self)) {
            return items;
        }
        let content = self.content();
        let row = self.split.row;
        // `3,` may be a row of a 2x2 board whose other cell is the blank.
        let has_empty_neighbour = match &row.cells[..] {
            [_, last] if last.sign == Sign::Empty => true,
            [.., before, last] => before.sign == Sign::Empty && last.sign != Sign::Empty,
            _ => false,
        };
        let is_lone = row.length() == 1 && row.bars.is_none() && !has_empty_neighbour;
        vec![if is_lone { Item::Lone(row, content.to_owned()) } else { Item::Row(row) }]
    }
}
