//! The items of the input in a queue, so that the parser can look ahead.

use std::collections::VecDeque;
use std::io::Read;

use super::cells::{Row, Sign};
use super::forms::column::Bracketed;
use super::forms::frame::Frame;
use super::forms::record::{Gatherer, Passage};
use super::line::{Item, Place};
use super::lines::Lines;
use super::plain::{plain, visible};
use super::settings::Settings;
use super::shortcut::Shortcut;
use super::split::CLOSERS;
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
    // The forms whose lines become one item.
    frame: Frame,
    list: Bracketed,
    records: Gatherer,
}

impl<R: Read> Input<R> {
    pub(super) fn new(source: R, settings: Settings) -> Input<R> {
        Input {
            settings,
            failure: None,
            lines: Lines::new(source),
            has_ended: false,
            queue: VecDeque::new(),
            frame: Frame::default(),
            list: Bracketed::default(),
            records: Gatherer::default(),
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

    pub(super) fn skip(&mut self, items: usize) {
        for _ in 0..items {
            self.next();
        }
    }

    pub(super) fn next_if(&mut self, is_wanted: impl Fn(&Item) -> bool) -> Option<Item> {
        self.peek(0).filter(|item| is_wanted(item))?;
        self.queue.pop_front().map(|(_, item)| item)
    }

    /// Takes the next item, and gives its row if it has one.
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
        let is_idle = self.queue.is_empty() && !self.list.is_open() && self.records.is_idle();
        if !is_idle || self.has_ended {
            return None;
        }
        match self.lines.next_grid(shortcut) {
            Some((position, line)) => Some(Entry::new(position, line)),
            None => self.read_line(Some(shortcut)),
        }
    }

    /// Queues the items of the next line, unless `shortcut` reads it.
    fn read_line(&mut self, shortcut: Option<&Shortcut>) -> Option<Entry> {
        match self.lines.next() {
            Ok(Some((number, bytes))) => {
                if let Some(entry) = shortcut.and_then(|shortcut| shortcut.read_line(bytes, number)) {
                    return Some(entry);
                }
                let passages = self.records.take(number, &visible(&String::from_utf8_lossy(bytes)));
                passages.for_each(|passage| self.take_passage(passage));
            }
            ending => {
                self.failure = ending.err();
                self.has_ended = true;
                self.records.end().into_iter().for_each(|passage| self.take_passage(passage));
                self.queue.extend(self.list.close());
            }
        }
        None
    }

    fn take_passage(&mut self, Passage { first, text, records }: Passage) {
        if records.is_empty() {
            (first..).zip(text.lines()).for_each(|(number, line)| self.take_text(number, line));
        }
        records.into_iter().for_each(|record| self.enqueue(first, Item::Record(Box::new(record))));
    }

    fn take_text(&mut self, number: usize, typed: &str) {
        let text = plain(typed);
        let place = Place { number, settings: &self.settings, is_in_frame: self.frame.is_open };
        let mut items = place.read(&text);
        if text != typed {
            restore_first_word(&mut items, &text, typed);
        }
        if items.is_empty() && self.list.has_cells() && text.contains(CLOSERS) {
            self.queue.extend(self.list.close());
        }
        items.into_iter().for_each(|item| self.enqueue(number, item));
    }

    /// Queues an item, or notes what it means for the next ones.
    fn enqueue(&mut self, line: usize, item: Item) {
        if self.list.absorb(&item) {
            return;
        }
        self.queue.extend(self.list.close());
        match self.frame.pass(item) {
            Some(Item::ListStart) => self.list.open(),
            item => self.queue.extend(item.map(|item| (line, item))),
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
