//! The items of the input in a queue, so that the parser can look ahead.

use std::collections::VecDeque;
use std::io::Read;

use super::cells::{Row, Settings, Sign};
use super::forms::record::{self, Braces, Columns};
use super::line::{Item, Line};
use super::lines::{Lines, MAX_LINE_BYTES};
use super::plain::{plain, visible};
use super::shortcut::Shortcut;
use super::tiles::MAX_CELLS;
use super::{Entry, ReadError};

#[derive(Debug)]
pub(super) struct Input<R> {
    pub(super) settings: Settings,
    /// What broke the input off.
    pub(super) failure: Option<ReadError>,
    lines: Lines<R>,
    has_ended: bool,
    /// Each item with its line.
    queue: VecDeque<(usize, Item)>,
    found: Vec<Item>,
    /// The rule above the next row: whether there is one, and whether it has an opening.
    frame: Option<bool>,
    is_in_frame: bool,
    /// A list in brackets with a cell on each line, so far.
    list: Option<Row>,
    /// The lines of a JSON object that is not closed yet, with the number of the first.
    json: Option<(usize, String, Braces)>,
    columns: Option<Columns>,
    /// A CSV row whose quoted field goes on, with its line.
    open_row: Option<(usize, String)>,
}

impl<R: Read> Input<R> {
    pub(super) fn new(source: R, settings: Settings) -> Input<R> {
        Input {
            settings,
            failure: None,
            lines: Lines::new(source),
            has_ended: false,
            queue: VecDeque::new(),
            found: Vec::new(),
            frame: None,
            is_in_frame: false,
            list: None,
            json: None,
            columns: None,
            open_row: None,
        }
    }

    /// The item `ahead` places on, if it is in the queue.
    pub(super) fn queued(&self, ahead: usize) -> Option<&Item> {
        self.queue.get(ahead).map(|(_, item)| item)
    }

    /// The item `ahead` places on, waiting for it if need be.
    pub(super) fn peek(&mut self, ahead: usize) -> Option<&Item> {
        while self.queue.len() <= ahead && !self.has_ended {
            self.read_line(None);
        }
        self.queued(ahead)
    }

    /// The item `ahead` places on, if it has arrived: its sender may be waiting for an answer.
    pub(super) fn peek_arrived(&mut self, ahead: usize) -> Option<&Item> {
        while self.queue.len() <= ahead && !self.has_ended && !self.lines.is_drained() {
            self.read_line(None);
        }
        self.queued(ahead)
    }

    /// The next item and its line.
    pub(super) fn next(&mut self) -> Option<(usize, Item)> {
        self.peek(0);
        self.queue.pop_front()
    }

    pub(super) fn next_if(&mut self, is_wanted: impl Fn(&Item) -> bool) -> Option<Item> {
        self.peek(0).filter(|item| is_wanted(item))?;
        self.queue.pop_front().map(|(_, item)| item)
    }

    /// The next item, if it is a row or has one.
    pub(super) fn next_row(&mut self) -> Option<Row> {
        match self.next()? {
            (_, Item::Row(row) | Item::Lone(row, _) | Item::Title(row, _)) => Some(row),
            _ => None,
        }
    }

    pub(super) fn put_back(&mut self, line: usize, item: Item) {
        self.queue.push_front((line, item));
    }

    /// The position on the next line, if `shortcut` reads it. If not, the line is queued as usual.
    pub(super) fn next_by(&mut self, shortcut: &Shortcut) -> Option<Entry> {
        let is_idle =
            self.queue.is_empty() && self.list.is_none() && self.json.is_none() && self.columns.is_none();
        if !is_idle || self.has_ended {
            return None;
        }
        match self.lines.next_grid(shortcut) {
            Some((position, line)) => Some(Entry::new(position, line)),
            None => self.read_line(Some(shortcut)),
        }
    }

    fn read_line(&mut self, shortcut: Option<&Shortcut>) -> Option<Entry> {
        match self.lines.next() {
            Ok(Some((number, bytes))) => {
                if let Some(entry) = shortcut.and_then(|shortcut| shortcut.read_line(bytes, number)) {
                    return Some(entry);
                }
                let text = visible(&String::from_utf8_lossy(bytes)).into_owned();
                self.take_line(number, text);
            }
            ending => {
                self.failure = ending.err();
                self.has_ended = true;
                self.end_json();
                self.end_row();
                self.end_list();
            }
        }
        None
    }

    fn take_line(&mut self, number: usize, text: String) {
        // Among JSON lines, one that is cut short must not swallow the next.
        if self
            .json
            .as_ref()
            .is_some_and(|(_, json, _)| text.starts_with("{\"") || json.len() > MAX_LINE_BYTES)
        {
            self.end_json();
        }
        if self.json.is_some() || self.columns.is_none() && record::may_begin_json(&text) {
            let (_, json, braces) =
                self.json.get_or_insert_with(|| (number, String::new(), Braces::default()));
            json.extend([&text, "\n"]);
            if braces.close_in(&text) {
                self.end_json();
            }
        } else if self.columns.is_some() {
            let is_quote_open = self.open_row.is_some() != (text.matches('"').count() % 2 == 1);
            let (_, row) = self.open_row.get_or_insert_with(|| (number, String::new()));
            row.extend([&text, "\n"]);
            if !is_quote_open || row.len() > MAX_LINE_BYTES {
                self.end_row();
            }
        } else if let Some(columns) = Columns::from_header(&text) {
            self.columns = Some(columns);
        } else {
            self.take_text(number, &text);
        }
    }

    /// What is not JSON after all, or names no position, is read like any other lines.
    fn end_json(&mut self) {
        let Some((first, json, _)) = self.json.take() else { return };
        let records = record::from_json(&json);
        if records.is_empty() {
            return (first..).zip(json.lines()).for_each(|(number, text)| self.take_text(number, text));
        }
        records.into_iter().for_each(|record| self.enqueue(first, Item::Record(Box::new(record))));
    }

    fn end_row(&mut self) {
        let Some((first, row)) = self.open_row.take() else { return };
        match self.columns.as_mut().and_then(|columns| columns.record(&row)) {
            Some(record) => self.enqueue(first, Item::Record(Box::new(record))),
            None => (first..).zip(row.lines()).for_each(|(number, text)| self.take_text(number, text)),
        }
    }

    fn take_text(&mut self, number: usize, typed: &str) {
        let mut items = std::mem::take(&mut self.found);
        let text = plain(typed);
        Line { number, settings: &self.settings, is_in_frame: self.is_in_frame, items: &mut items }
            .read(&text);
        if text != typed {
            restore_first_word(&mut items, &text, typed);
        }
        if items.is_empty()
            && self.list.as_ref().is_some_and(|list| !list.cells.is_empty())
            && text.contains([']', ')', '}'])
        {
            self.end_list();
        }
        items.drain(..).for_each(|item| self.enqueue(number, item));
        self.found = items;
    }

    /// Queues an item, or notes what it means for the next ones.
    fn enqueue(&mut self, line: usize, mut item: Item) {
        if let (Some(list), Item::Row(row) | Item::Lone(row, _)) = (&mut self.list, &mut item)
            && row.length() == 1
            && list.cells.len() <= MAX_CELLS
        {
            list.line = if list.cells.is_empty() { line } else { list.line };
            return list.cells.extend(row.cells.drain(..).filter(|cell| cell.sign != Sign::Empty));
        }
        self.end_list();
        let frame = self.frame.take();
        self.is_in_frame = matches!(&item, Item::Frame { .. } | Item::Row(Row { bars: Some(_), .. }));
        match &mut item {
            Item::Frame { has_opening } => return self.frame = Some(*has_opening),
            Item::ListStart => return self.list = Some(Row::default()),
            Item::Row(row) => {
                row.is_under_frame = frame.is_some();
                row.is_under_opening = frame == Some(true);
            }
            _ => {}
        }
        self.queue.push_back((line, item));
    }

    fn end_list(&mut self) {
        if let Some(list) = self.list.take().filter(|list| !list.cells.is_empty()) {
            self.queue.push_back((list.line, Item::Row(list)));
        }
    }
}

/// An error quotes the first word of a line, and should show what was typed, not its plain form.
fn restore_first_word(items: &mut [Item], plain: &str, typed: &str) {
    let rows = items.iter_mut().flat_map(|item| match item {
        Item::Row(row) | Item::List(row) | Item::Lone(row, _) | Item::Title(row, _) => {
            std::slice::from_mut(row)
        }
        Item::Rows(rows) => rows,
        _ => &mut [],
    });
    if let Some(cell) = rows.flat_map(|row| &mut row.cells).find(|cell| matches!(cell.sign, Sign::Word(_)))
        && let (Some(before), Some(word)) = (plain.get(..cell.span.start), plain.get(cell.span.clone()))
    {
        let word: String = typed.chars().skip(before.chars().count()).take(word.chars().count()).collect();
        cell.sign = Sign::Word(word.into());
    }
}
