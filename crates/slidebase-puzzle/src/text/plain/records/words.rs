//! Titles, comments, and the numbers and sizes that stand above a position.

use super::{Above, Records};
use crate::text::cells::{Cell, Row, Sign};
use crate::text::characters::excerpt;
use crate::text::csv::Header;
use crate::text::entry::Id;
use crate::text::error::ParseErrorKind;
use crate::text::forms::{self};
use crate::text::found::{Count, Found, Record};
use crate::text::names::{Name, Role, Weight, is_sentence, sure_role};
use crate::text::plain::column::{self, Body, Lone};
use crate::text::settings::Settings;
use crate::text::size::{self, MAX_CELLS, Size};

impl Records {
    /// Notes the words in front of a line's cells, or with `is_remark` those behind them.
    pub(super) fn take_front(&mut self, text: &str, is_remark: bool) {
        self.front.goal = self.standing.note(text).or(self.front.goal);
        let name = Name::of(text, is_remark).filter(|name| !is_remark || name.weight == Weight::Label);
        self.front.call(name.filter(|_| !(is_remark && self.front.goal.is_some())));
    }

    pub(super) fn take_comment(&mut self, text: &str, line: usize, settings: &Settings) {
        let name = Name::of(text, true);
        let goal = self.standing.note(text);
        if goal.is_some()
            || name.as_ref().is_some_and(|name| name.role.is_some()) && self.grid.rows.len() != 1
        {
            self.end_by_name(settings);
        }
        match goal {
            Some(goal) => self.ready.push_back(Record::Goal(goal, line)),
            None if self.grid.is_empty() => self.heading.call(name),
            None => {}
        }
    }

    pub(super) fn take_title(&mut self, text: &str, row: &Row, line: usize, settings: &Settings) {
        if let Some([side, _]) = self.grid.rows.first().and_then(Row::numbers) {
            self.take_size_row(side, settings);
            self.size_row = None;
        }
        self.end_by_name(settings);
        let above = std::mem::take(&mut self.above);
        if let Some(goal) = self.standing.note(text) {
            return self.ready.push_back(Record::Goal(goal, line));
        }
        let (key, value) = text.split_once([':', '=']).map_or((text, ""), |(key, value)| (key, value.trim()));
        if key.trim_matches(|c: char| !c.is_alphabetic()).eq_ignore_ascii_case("id") && !value.is_empty() {
            self.heading.id = Some(Id::of(value.trim_matches([',', '"', '\'', ' '])));
            return;
        }
        let name = Name::of(text, false);
        let role = name.as_ref().and_then(|name| name.role);
        if let Some(Role::Both { is_goal_first }) =
            role.filter(|_| name.as_ref().is_some_and(|name| name.weight == Weight::Label))
        {
            self.halves = Some(is_goal_first);
        } else if Header::guess(text, settings).is_some_and(|header| header.describes_position()) {
            // Read as plain text, the rows below would lose their goals, sizes or metrics.
            self.has_ended = true;
            return self.give(Err(ParseErrorKind::CsvInText.at(line)), &[]);
        }
        self.heading.call(name);
        let word = excerpt(row.first_word().map_or("", Cell::text));
        let error = ParseErrorKind::NotAPosition { text: word }.at(line);
        if sure_role(key) == Some(Role::Goal) && text.contains([':', '=']) {
            // If no position follows, this was the goal, and it cannot be read.
            let error = ParseErrorKind::NotAGoal { text: excerpt(value) }.at(line);
            if value.is_empty() || value.contains(' ') {
                self.unclaimed = Some(error)
            } else {
                self.give(Err(error), &[])
            }
        } else if self.has_result && (is_sentence(text) || role.is_some() || text.contains([':', '='])) {
        } else if matches!(above, Above::Position | Above::List { .. }) {
            // In a list of one position a line, words are a bad position.
            self.heading.name = None;
            self.give(Err(error), &[]);
        } else {
            self.unclaimed.get_or_insert(error);
        }
    }

    pub(super) fn take_lone(&mut self, lone: Lone, settings: &Settings) {
        self.end_grid(settings);
        self.heading.absorb(std::mem::take(&mut self.front));
        if self.column.len() <= MAX_CELLS + 2 {
            self.column.push(lone);
        }
        if let Some(rows) = column::take_complete(&mut self.column, settings) {
            self.end_column(settings);
            self.give(forms::grid(&rows, self.known(settings)), &rows);
        }
    }

    pub(super) fn end_column(&mut self, settings: &Settings) {
        if self.column.is_empty() {
            return;
        }
        let mut headers = std::mem::take(&mut self.column);
        let body = column::take_body(&mut headers, settings);
        // A course's format: the number of tiles, then -1 for the usual goal.
        if let [(tiles, _), (_, minus_one)] = &mut headers[..]
            && let (Some([count]), "-1") = (tiles.numbers(), minus_one.trim())
            && (count + 1).isqrt().pow(2) == count + 1
        {
            tiles.cells.iter_mut().for_each(|cell| cell.sign = Sign::Number((count + 1).isqrt() as u32));
        }
        for (row, text) in headers {
            let (cell, line) = (row.written().next().expect("it has one cell"), row.line());
            match cell.sign {
                _ if let Some(sides) = size::written(&text) => self.take_size(Size::new(sides), line),
                // Judges end their input with 0 or -1.
                sign if sign.is_blank() => {}
                Sign::Number(number) if number as usize <= MAX_CELLS || !self.has_result => {
                    self.end_header();
                    self.heading.number = Some((number, line));
                }
                Sign::Number(number) => self.give(Err(ParseErrorKind::LoneNumber { number }.at(line)), &[]),
                _ if cell.is_prose() => self.take_title(&text, &row, line, settings),
                _ => self.give(Err(cell.not_a_tile()), &[]),
            }
        }
        match body {
            Body::Nothing => {}
            Body::List(list) => self.give_list(list, false, settings),
            Body::Packed(rows) => self.give(forms::grid(&rows, self.known(settings)), &rows),
        }
    }

    pub(super) fn take_size(&mut self, size: Size, line: usize) {
        self.end_header();
        self.heading.size = Some((size, line));
    }

    /// Disposes of a number or a size that has no position of its own.
    pub(super) fn end_header(&mut self) {
        if let Some((announced, line)) = self.heading.number.take() {
            self.ready.push_back(Record::Count(Count { announced, line, may_be_size: false }));
        }
        if let Some(((width, height), line)) =
            self.heading.size.take().and_then(|(size, line)| Some((size.sides()?, line)))
        {
            self.ready.push_back(Record::Position(Found::new(Err(ParseErrorKind::LoneSize {
                width,
                height,
            }
            .at(line)))));
            self.has_result = true;
        }
    }
}
