//! Hands each item of the input to its form, and queues the positions and errors that they give.

use std::collections::VecDeque;
use std::io::Read;

use super::cells::{Row, Sign};
use super::error::Result;
use super::forms::flat::Style;
use super::forms::header::{Count, Header};
use super::forms::pair::{Pairs, Role};
use super::forms::prose::{self, Titles};
use super::forms::{packed, size};
use super::input::Input;
use super::line::Item;
use super::settings::Settings;
use super::shortcut::{Shortcut, Spelling};
use super::tiles::{Known, MAX_CELLS};
use super::{Entry, Id, ParseError, ParseErrorKind, ReadError, Unsupported};

/// What the line above held.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Above {
    #[default]
    Other,
    /// A position, or an attempt at one.
    Position,
    /// A flat list. It is hasty if it was answered before this line could show it to be the top of a grid.
    List { style: Style, is_hasty: bool },
}

impl Above {
    pub(super) fn style(self) -> Option<Style> {
        if let Above::List { style, .. } = self { Some(style) } else { None }
    }
}

#[derive(Debug)]
pub(super) struct Parser<R> {
    pub(super) input: Input<R>,
    results: VecDeque<Result<Entry>>,
    pub(super) has_result: bool,
    has_ended: bool,
    pub(super) above: Above,
    /// The header that waits for its position, and its line.
    pub(super) header: Option<(Header, usize)>,
    pub(super) id: Option<Id>,
    pub(super) count: Option<Count>,
    pub(super) pairs: Pairs,
    pub(super) titles: Titles,
    /// Set while the line above was a position of its own, and nothing is pending.
    pub(super) shortcut: Option<Shortcut>,
}

impl<R: Read> Parser<R> {
    pub(super) fn new(source: R, settings: Settings) -> Parser<R> {
        Parser {
            input: Input::new(source, settings),
            results: VecDeque::new(),
            has_result: false,
            has_ended: false,
            above: Above::Other,
            header: None,
            id: None,
            count: None,
            pairs: Pairs::default(),
            titles: Titles::default(),
            shortcut: None,
        }
    }

    pub(super) fn next(&mut self) -> Option<Result<Entry, ReadError>> {
        loop {
            if let Some(result) = self.results.pop_front() {
                return Some(result.map_err(ReadError::Parse));
            }
            if self.has_ended {
                return self.input.failure.take().map(Err);
            }
            if let Some(entry) = self.shortcut.as_ref().and_then(|shortcut| self.input.next_by(shortcut)) {
                self.count_case();
                if let (Above::List { style, .. }, Some(Id::Number(instance))) = (&mut self.above, &entry.id)
                {
                    style.instance = Some(*instance as u32);
                }
                return Some(Ok(entry));
            }
            self.shortcut = None;
            match self.input.next() {
                Some((line, item)) => self.take(line, item),
                None => self.finish(),
            }
            // What a broken input left unfinished deserves no error of its own.
            if self.input.failure.is_some() && self.input.queued(0).is_none() {
                self.results.retain(Result::is_ok);
            }
        }
    }

    fn take(&mut self, line: usize, item: Item) {
        let above = std::mem::take(&mut self.above);
        match item {
            Item::Title(row, _) | Item::Row(row) if self.take_letters(&row) => {}
            Item::Gap | Item::Frame { .. } | Item::ListStart => {}
            Item::ListEnd => self.above = above,
            Item::Role(role) => self.take_role(role),
            Item::GoalHeading => self.take_role(Role::Goal),
            Item::Id(id) => self.id = Some(id),
            Item::Title(row, is_sentence) => self.take_title(&row, is_sentence, above),
            Item::Size(width, height) => self.take_header(Header::Size(width, height), line),
            Item::Lone(row, text) => self.take_lone(row, text),
            Item::Row(row) => self.take_row(row, above),
            Item::List(row) => self.take_list(row),
            Item::Rows(rows) => self.take_rows(&rows),
            Item::Record(record) => self.take_record(&record, line),
            Item::StartHeading => self.refuse_tile_file(line),
            Item::Refused(kind @ ParseErrorKind::Unsupported { feature: Unsupported::Pddl }) => {
                self.end_pairs();
                self.emit(Err(kind.at(line)));
                self.has_ended = true;
            }
            Item::Refused(kind) => self.refuse_line(kind.at(line)),
        }
    }

    /// A row is a header, a flat list or the top of a grid.
    fn take_row(&mut self, row: Row, above: Above) {
        if !self.take_header_row(&row)
            && let Some(row) = self.take_if_flat(row, above)
        {
            self.take_grid(row, above);
        }
    }

    /// A lone cell is a row run together, a size, the top of a column, a header or a title.
    fn take_lone(&mut self, row: Row, text: String) {
        let line = row.line;
        let sign = row.signs().next().cloned().unwrap_or(Sign::Empty);
        let is_number = sign.number().is_some_and(|number| number as usize <= MAX_CELLS || !self.has_result);
        if !is_number && !sign.is_blank() && !packed::may_be_row(&text, &self.input.settings) {
            return self.refuse_line(stray(&sign).at(line));
        }
        let size = size::alone(&text);
        let is_sentence = prose::is_sentence(&text);
        self.input.put_back(line, Item::Lone(row, text));
        if self.take_packed_rows() || size.is_none() && self.take_column(line) {
            return;
        }
        let Some(row) = self.input.next_row() else { return };
        match (size, &sign) {
            (Some((width, height)), _) => self.take_header(Header::Size(width, height), line),
            (_, &Sign::Number(number)) => self.take_number(number, line),
            _ if sign.is_blank() => {}
            _ if sign.is_prose() => self.take_title(&row, is_sentence, Above::Other),
            _ => self.refuse_line(stray(&sign).at(line)),
        }
    }

    /// What the caller and a size above say of the next position.
    pub(super) fn known(&self) -> Known<'_> {
        let size = match self.header {
            Some((Header::Size(width, height), _)) => Some((width, height)),
            _ => None,
        };
        Known::new(&self.input.settings, size)
    }

    /// Skips the rest of something that has been refused.
    pub(super) fn skip_rows(&mut self) {
        let is_part = |item: &Item| matches!(item, Item::Row(_) | Item::Lone(..) | Item::GoalHeading);
        while self.input.next_if(is_part).is_some() {}
    }

    /// Gives the error of a line that stands where a position should.
    pub(super) fn refuse_line(&mut self, error: ParseError) {
        self.give(Err(error), &[]);
        self.above = Above::Position;
    }

    /// As [`Parser::give`]. If nothing else bears on the position, the shortcut reads the next ones of its `spelling`.
    pub(super) fn give_in_batch(&mut self, result: Result<Entry>, rows: &[Row], spelling: Option<Spelling>) {
        let is_plain = self.header.is_none() && self.id.is_none() && self.input.settings.has_usual_signs();
        let shortcut = match (&result, spelling) {
            (Ok(entry), Some(spelling)) if is_plain && entry.target.is_none() => {
                Shortcut::new(entry.position.board(), spelling)
            }
            _ => None,
        };
        self.give(result, rows);
        self.shortcut = shortcut.filter(|_| self.pairs.is_idle());
    }

    /// Gives the position that `rows` made, or their error, with what the lines above said of it.
    pub(super) fn give(&mut self, mut result: Result<Entry>, rows: &[Row]) {
        self.settle_header(&result, rows);
        if let Some(id) = self.id.take() {
            match &mut result {
                Ok(entry) => entry.id = Some(id),
                Err(error) => error.id = Some(Box::new(id)),
            }
        }
        self.titles.unclaimed = None;
        self.pair(result);
    }

    pub(super) fn emit(&mut self, result: Result<Entry>) {
        self.count_case();
        self.results.push_back(result);
        self.has_result = true;
    }

    fn finish(&mut self) {
        self.has_ended = true;
        self.end_pairs();
        self.end_header();
        self.end_count();
        let nothing = (!self.has_result).then(|| ParseErrorKind::NoPosition.at(1));
        self.results.extend(self.titles.unclaimed.take().or(nothing).map(Err));
    }
}

fn stray(sign: &Sign) -> ParseErrorKind {
    match *sign {
        Sign::Number(number) => ParseErrorKind::LoneNumber { number },
        _ => sign.not_a_tile(),
    }
}

/// The positions of `text`, or their errors. There is at least one.
pub(super) fn read_all(text: &str, settings: &Settings) -> impl Iterator<Item = Result<Entry>> {
    let plain = Shortcut::read_alone(text).filter(|position| {
        settings.has_usual_signs() && settings.board.as_ref().is_none_or(|board| board == position.board())
    });
    let mut parser = plain.is_none().then(|| Box::new(Parser::new(text.as_bytes(), settings.clone())));
    let parsed = std::iter::from_fn(move || parser.as_mut()?.next()).map(|result| match result {
        Ok(entry) => Ok(entry),
        Err(ReadError::Parse(error)) => Err(error),
        Err(ReadError::Io(error)) => unreachable!("a slice cannot fail: {error}"),
    });
    plain.map(|position| Ok(Entry::new(position, 1))).into_iter().chain(parsed)
}

/// The one position of `text`.
pub(super) fn read_one(text: &str, settings: &Settings) -> Result<Entry> {
    let mut entries = read_all(text, settings);
    let first = entries.next().unwrap_or_else(|| Err(ParseErrorKind::NoPosition.at(1)))?;
    match entries.next().transpose()? {
        Some(second) => Err(ParseErrorKind::SecondPosition.at(second.line)),
        None => Ok(first),
    }
}
