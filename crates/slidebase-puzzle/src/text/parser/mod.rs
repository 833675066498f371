//! Takes as many items of the input as make one position, and queues it or its error.

mod goals;
mod headers;
mod pairs;
mod records;
mod rows;
mod tile_file;

use std::collections::VecDeque;
use std::io::Read;

use super::cells::{Row, Settings};
use super::error::Result;
use super::flat::{List, Style};
use super::forms::role::Role;
use super::input::Input;
use super::line::Item;
use super::plain::excerpt;
use super::shortcut::{Layout, Shortcut};
use super::tiles::Known;
use super::{Entry, Id, ParseError, ParseErrorKind, ReadError, Unsupported, grid};
use headers::{Count, Header};
use pairs::Pairs;
pub(super) use {goals::read_goal, records::read_one};

/// What the line above held.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Above {
    #[default]
    Other,
    /// A position, or an attempt at one.
    Position,
    /// A flat list. It is hasty if it was answered before this line could show it to be the top of a grid.
    List { style: Style, is_hasty: bool },
}

#[derive(Debug)]
pub(super) struct Parser<R> {
    pub(super) input: Input<R>,
    results: VecDeque<Result<Entry>>,
    has_result: bool,
    has_ended: bool,
    above: Above,
    /// The header that waits for its position, and its line.
    header: Option<(Header, usize)>,
    id: Option<Id>,
    count: Option<Count>,
    pairs: Pairs,
    /// The error to give if no position follows the last title.
    unclaimed_title: Option<ParseError>,
    title_word: String,
    /// Set while the line above was a position of its own, and nothing is pending.
    shortcut: Option<Shortcut>,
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
            unclaimed_title: None,
            title_word: String::new(),
            shortcut: None,
        }
    }

    pub(super) fn next(&mut self) -> Option<std::result::Result<Entry, ReadError>> {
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
            Item::List(row) => {
                let list = List { row: &row, known: self.known(), may_be_numbered: false, above: None };
                self.give_line(list.read().map(|(entry, _)| entry), &[row]);
            }
            Item::Rows(rows) => self.take_rows(&rows),
            Item::Record(record) => self.take_record(&record, line),
            Item::StartHeading => {
                self.give_line(Err(ParseErrorKind::NotAPosition { text: "starting".into() }.at(line)), &[]);
                self.skip_rows();
            }
            Item::Refused(kind @ ParseErrorKind::Unsupported { feature: Unsupported::Pddl }) => {
                self.end_pairs();
                self.emit(Err(kind.at(line)));
                self.has_ended = true;
            }
            Item::Refused(kind) => self.give_line(Err(kind.at(line)), &[]),
        }
    }

    /// What the caller and a size above say of the next position.
    fn known(&self) -> Known<'_> {
        let size = match self.header {
            Some((Header::Size(width, height), _)) => Some((width, height)),
            _ => None,
        };
        Known::new(&self.input.settings, size)
    }

    fn take_rows(&mut self, rows: &[Row]) {
        let result = grid::read(rows, self.known());
        let shortcut = self.shortcut_after(&result, Layout::Rows);
        self.give_line(result, rows);
        self.shortcut = shortcut.filter(|_| self.pairs.is_idle());
    }

    fn shortcut_after(&self, result: &Result<Entry>, layout: Layout) -> Option<Shortcut> {
        let settings = &self.input.settings;
        let is_plain = self.header.is_none()
            && self.id.is_none()
            && settings.blank.is_none()
            && settings.labels.is_none()
            && !settings.in_pairs;
        Shortcut::new(
            result.as_ref().ok().filter(|entry| is_plain && entry.target.is_none())?.position.board(),
            layout,
        )
    }

    fn take_title(&mut self, row: &Row, is_sentence: bool, above: Above) {
        let word = row.first_word().map_or(String::new(), |cell| excerpt(&cell.sign.text()));
        let error = ParseErrorKind::NotAPosition { text: word.clone() }.at(row.line);
        if is_sentence && self.has_result {
            return;
        }
        // In a list of one position a line, words are a bad position, unless each position has such a title.
        if above != Above::Other && self.title_word != word {
            return self.give_line(Err(error), &[]);
        }
        self.unclaimed_title.get_or_insert(error);
        self.title_word = word;
    }

    /// Skips the rest of something that has been refused.
    fn skip_rows(&mut self) {
        let is_part = |item: &Item| matches!(item, Item::Row(_) | Item::Lone(..) | Item::GoalHeading);
        while self.input.next_if(is_part).is_some() {}
    }

    /// As [`Parser::give`], for a position that took one line.
    fn give_line(&mut self, result: Result<Entry>, rows: &[Row]) {
        self.give(result, rows);
        self.above = Above::Position;
    }

    /// Gives the position that `rows` made, or their error, with what the lines above said of it.
    fn give(&mut self, mut result: Result<Entry>, rows: &[Row]) {
        self.settle_header(&result, rows);
        if let Some(id) = self.id.take() {
            match &mut result {
                Ok(entry) => entry.id = Some(id),
                Err(error) => error.id = Some(Box::new(id)),
            }
        }
        self.unclaimed_title = None;
        self.pair(result);
    }

    fn emit(&mut self, result: Result<Entry>) {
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
        self.results.extend(self.unclaimed_title.take().or(nothing).map(Err));
    }
}
