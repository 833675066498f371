//! The one step of plain text that has state: it gathers the items of lines into records.
//!
//! Each line is pushed in, and nothing looks ahead. So whether a record is complete depends on its form alone.

mod give;
mod rows;
mod words;

use std::collections::VecDeque;
use std::io::Read;

use super::column::Lone;
use super::grid::Grid;
use super::heading::{Heading, Standing};
use super::item::{Item, Place};
use super::line;
use super::shortcut::{Shortcut, Spelling};
use crate::text::cells::{Cell, Row, Sign};
use crate::text::characters::{plain, visible};
use crate::text::entry::{Entry, Id};
use crate::text::error::{ParseError, Unsupported};
use crate::text::forms::{self, Known, Style};
use crate::text::found::Record;
use crate::text::names::Weight;
use crate::text::settings::Settings;
use crate::text::size::MAX_CELLS;
use crate::text::source::Source;

/// What the line above held.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Above {
    #[default]
    Other,
    /// A position with no name, or an attempt at one.
    Position,
    /// A flat list. It is hasty if it was given before this line could show it to be the top of a grid.
    List { style: Style, is_hasty: bool },
    /// A row of a grid that has been refused, with its length.
    Refused(usize),
    /// A rule of a drawing, with its first column and whether it has an opening.
    Rule(usize, bool),
    /// A row between bars.
    Drawing,
}

#[derive(Debug, Default)]
pub(in crate::text) struct Records {
    ready: VecDeque<Record>,
    heading: Heading,
    /// What stands beside the cells of the present line. It joins the heading once they begin a position.
    front: Heading,
    standing: Standing,
    grid: Grid,
    /// Two numbers above the grid that are taken for its size, unless they prove to be its top row.
    size_row: Option<Row>,
    column: Vec<Lone>,
    /// The cells since an opening bracket.
    list: Option<Vec<Cell>>,
    above: Above,
    /// Where the frame of the last drawing starts. Numbers to the left of it count its rows.
    frame: Option<usize>,
    /// The error to give if no position follows the last title.
    unclaimed: Option<ParseError>,
    /// Under a heading that names both a start and a goal: whether the goal is first.
    halves: Option<bool>,
    /// Set while the line above was a position of its own, and nothing is pending.
    shortcut: Option<Shortcut>,
    has_result: bool,
    has_ended: bool,
}

impl Records {
    pub(in crate::text) fn next(
        &mut self,
        source: &mut Source<impl Read>,
        settings: &Settings,
    ) -> Option<Record> {
        while self.ready.is_empty() && !self.has_ended {
            self.take_next_line(source, settings);
        }
        self.pop()
    }

    pub(in crate::text) fn take_next_line(&mut self, source: &mut Source<impl Read>, settings: &Settings) {
        match source.next_line() {
            Some((number, line)) => self.take_line(number, &String::from_utf8_lossy(line), settings),
            None => self.has_ended = true,
        }
        // What a broken input left unfinished deserves no error of its own.
        if self.has_ended && source.failure.is_none() {
            self.finish(settings);
        }
    }

    /// Whether the lines so far are only titles, so that another dialect may still begin below them.
    pub(in crate::text) fn has_only_titles(&self) -> bool {
        let is_label = self.heading.name.as_ref().is_some_and(|name| name.weight == Weight::Label);
        let is_announced = is_label || self.heading.size.is_some() || self.heading.number.is_some();
        let has_cells = !self.grid.is_empty()
            || self.list.is_some()
            || self.column.last().is_some_and(|(row, _)| !row.written().all(Cell::is_prose));
        !(self.has_result || self.has_ended || is_announced || has_cells)
    }

    /// Puts the size and the metric that the titles mention into `settings`, for the dialect below them.
    pub(in crate::text) fn hand_over(&mut self, settings: &mut Settings) {
        self.end_position(settings);
        (settings.hint, settings.metric) = (self.standing.hint, self.standing.metric);
    }

    pub(in crate::text) fn pop(&mut self) -> Option<Record> {
        self.ready.pop_front()
    }

    /// The next position, if it is written just as the last was, and has arrived.
    #[inline]
    pub(in crate::text) fn next_by_shortcut(&mut self, source: &mut Source<impl Read>) -> Option<Entry> {
        let shortcut = self.shortcut.as_ref().filter(|_| self.ready.is_empty())?;
        source.finish_line_end();
        let (entry, length) = shortcut.read_next(source.unread(), source.line())?;
        source.take(length);
        if let (Above::List { style, .. }, Some(Id::Number(instance))) = (&mut self.above, &entry.id) {
            style.instance = Some(*instance as u32);
        }
        Some(entry)
    }

    pub(in crate::text) fn take_line(&mut self, number: usize, typed: &str, settings: &Settings) {
        if self.has_ended {
            return;
        }
        self.shortcut = None;
        let is_in_frame = matches!(self.above, Above::Rule(..) | Above::Drawing);
        let place = Place { number, settings, is_in_frame, is_in_list: self.list.is_some() };
        let visible = visible(typed);
        let text = plain(&visible);
        // The number of a row stands to the left of the frame.
        let margin = self
            .frame
            .and_then(|start| text.get(..start))
            .filter(|margin| text[margin.len()..].starts_with('|'));
        let text = margin.map_or(text.clone(), |margin| {
            format!("{:1$}{2}", "", margin.len(), &text[margin.len()..]).into()
        });
        for item in line::read(&text, place) {
            self.take(item, number, settings);
        }
    }

    pub(in crate::text) fn finish(&mut self, settings: &Settings) {
        self.end_list(settings);
        self.end_position(settings);
        self.end_header();
        if let Some(error) = self.unclaimed.take() {
            self.give(Err(error), &[]);
        }
        self.has_ended = true;
    }

    fn take(&mut self, item: Item, line: usize, settings: &Settings) {
        match (item, &mut self.list) {
            (Item::Label(text), _) => self.take_front(&text, false),
            (Item::Remark(text), _) => self.take_front(&text, true),
            (Item::Id(id), _) => self.front.id = Some(id),
            (Item::Row(row) | Item::Lone(row, _), Some(list)) if list.len() <= MAX_CELLS => {
                // A comma at the end of a line, or at the start of the next, leaves no cell empty.
                let is_continued = !list.is_empty();
                list.pop_if(|last| last.sign == Sign::Empty);
                list.extend(
                    row.cells.into_iter().skip_while(|cell| is_continued && cell.sign == Sign::Empty),
                );
            }
            (Item::Gap | Item::Comment(_), Some(list)) if !list.is_empty() => {}
            (Item::Close, Some(_)) => self.end_list(settings),
            (Item::Close, None) => self.end_grid(settings),
            (item, _) => {
                self.end_list(settings);
                self.take_outside_list(item, line, settings);
            }
        }
    }

    fn take_outside_list(&mut self, item: Item, line: usize, settings: &Settings) {
        if !matches!(item, Item::Lone(..) | Item::Comment(_)) {
            self.end_column(settings);
        }
        match item {
            Item::Open => self.list = Some(Vec::new()),
            Item::Gap => self.take_gap(settings),
            Item::Rule { start, has_opening } => {
                self.above = Above::Rule(start, has_opening);
                self.frame = Some(start).filter(|&start| start > 0);
            }
            Item::Title(_, row) | Item::Lone(row, _) if self.expects(&row, settings) => {
                self.add_row(row, None, settings)
            }
            Item::Title(text, row) => self.take_title(&text, &row, line, settings),
            Item::Comment(text) => self.take_comment(&text, line, settings),
            Item::Lone(row, text) => self.take_lone((row, text), settings),
            Item::Row(row) => self.take_row(row, settings),
            Item::Size(size) => {
                self.end_grid(settings);
                self.take_size(size, line);
            }
            Item::List(row) => {
                self.begin(row.length(), settings);
                self.give_list(row, false, settings);
            }
            Item::Rows(rows) => {
                self.begin(rows[0].length(), settings);
                let result = forms::joined(&rows, self.known(settings));
                self.give_in_batch(result, &rows, Some(Spelling::Rows), settings);
            }
            Item::Fields(fields) => {
                self.begin(0, settings);
                self.give_fields(*fields);
            }
            Item::Refused(kind) => {
                self.begin(0, settings);
                self.has_ended = kind == Unsupported::Pddl.into();
                self.give(Err(kind.at(line)), &[]);
            }
            _ => {}
        }
    }

    fn known<'a>(&self, settings: &'a Settings) -> Known<'a> {
        let above = if let Above::List { style, .. } = self.above { Some(style) } else { None };
        let size = self.heading.size.map(|(size, _)| size).or(settings.size);
        let known = Known { settings, size, hint: self.standing.hint.or(settings.hint), above };
        self.grid.sized(known, self.heading.number.map(|(number, _)| number as usize))
    }

    fn end_list(&mut self, settings: &Settings) {
        if let Some(cells) = self.list.take().filter(|cells| !cells.is_empty()) {
            self.take_row(Row::new(cells), settings);
        }
    }

    /// Ends whatever is open, for a position whose first row has `length` cells.
    fn begin(&mut self, length: usize, settings: &Settings) {
        self.take_size_row(length, settings);
        if length > 0 {
            self.drop_column_names();
        }
        if self.front.name.is_some() {
            self.end_by_name(settings)
        } else {
            self.end_grid(settings)
        }
        self.heading.absorb(std::mem::take(&mut self.front));
    }

    /// Ends what is open because a name has come, which may be that of its goal.
    fn end_by_name(&mut self, settings: &Settings) {
        let before = self.ready.len();
        self.end_position(settings);
        if let Some(Record::Position(found)) = self.ready.range_mut(before..).next_back() {
            found.may_wait = true;
        }
    }

    fn end_position(&mut self, settings: &Settings) {
        self.end_column(settings);
        self.end_grid(settings);
    }
}
