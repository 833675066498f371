//! Giving a finished position, with what its heading says of it.

use super::{Above, Records};
use crate::text::cells::Row;
use crate::text::entry::Entry;
use crate::text::error::{ParseErrorKind, Result};
use crate::text::forms::{self};
use crate::text::found::{Count, Fields, Found, Record};
use crate::text::names::Weight;
use crate::text::plain::heading::Heading;
use crate::text::plain::shortcut::{Shortcut, Spelling};
use crate::text::settings::Settings;
use crate::text::size::Size;

impl Records {
    /// Gives a flat list. It `is_hasty` if the next line has not been seen.
    pub(super) fn give_list(&mut self, row: Row, is_hasty: bool, settings: &Settings) {
        let reading = forms::list(&row, self.known(settings));
        let style = reading.as_ref().ok().map(|&(_, style)| style);
        let result = reading.map(|(entry, _)| entry);
        // The shortcut neither looks at the next line, nor reads holes in a list.
        let has_holes = result.as_ref().is_ok_and(|entry| entry.position.board().has_holes());
        let spelling =
            style.filter(|style| (settings.board.is_some() || is_hasty && !has_holes) && !style.has_results);
        let spelling =
            spelling.map(|style| if style.is_numbered { Spelling::Numbered } else { Spelling::Flat });
        self.give_in_batch(result, &[row], spelling, settings);
        if let (Some(style), Above::Position) = (style, self.above) {
            self.above = Above::List { style, is_hasty };
        }
    }

    /// As [`Records::give`]. If nothing else bears on the position, the shortcut reads the next ones of its `spelling`.
    pub(super) fn give_in_batch(
        &mut self,
        result: Result<Entry>,
        rows: &[Row],
        spelling: Option<Spelling>,
        settings: &Settings,
    ) {
        let is_plain = self.heading.is_empty()
            && self.front.is_empty()
            && self.standing.metric.is_none()
            && settings.has_usual_signs();
        let entry = result.as_ref().ok().filter(|entry| is_plain && entry.goal.is_none());
        let shortcut =
            entry.zip(spelling).and_then(|(entry, spelling)| Shortcut::new(entry.position.board(), spelling));
        self.give(result, rows);
        self.shortcut = shortcut.filter(|_| self.halves.is_none());
    }

    pub(super) fn give_fields(&mut self, mut fields: Fields) {
        if let (Some(is_goal_first), [_, _]) = (self.halves, &fields.others[..]) {
            fields.goal = Some(fields.others.remove(usize::from(!is_goal_first)).1);
        } else if self.halves.is_some() && fields.goal.is_none() {
            fields.fault.get_or_insert(ParseErrorKind::NoGoal);
        }
        if let Some((announced, line)) = self.heading.number.take() {
            self.ready.push_back(Record::Count(Count { announced, line, may_be_size: false }));
        }
        let Heading { name, id, goal, size, .. } = std::mem::take(&mut self.heading);
        self.ready.push_back(Record::Fields(Fields {
            // A title above a table is that of its columns.
            name: name.filter(|name| name.weight == Weight::Label && self.halves.is_none()),
            id: fields.id.or(id),
            goal: fields.goal.or(goal.map(|goal| goal.to_string())),
            size: fields.size.or(size.map(|(size, _)| size)),
            metric: fields.metric.or(self.standing.metric),
            ..fields
        }));
        (self.above, self.unclaimed, self.has_result) = (Above::Position, None, true);
    }

    pub(super) fn give(&mut self, result: Result<Entry>, rows: &[Row]) {
        self.give_found(Found::new(result), rows);
    }

    /// Gives the position that `rows` made, or their error, with what its heading says of it.
    pub(super) fn give_found(&mut self, mut found: Found, rows: &[Row]) {
        let heading = std::mem::take(&mut self.heading);
        let board = found.result.as_ref().ok().map(|entry| entry.position.board());
        if let Some((announced, line)) = heading.number {
            let side = announced as usize;
            let is_side = match (board, rows) {
                (Some(board), _) => board.sides() == (side, side),
                (None, [list]) => (list.length() + 1).isqrt() == side || list.length() == side,
                (None, _) => rows.len() == side || rows.iter().any(|row| row.length() == side),
            };
            let may_be_size = board.is_some_and(|board| board.cell_count() == side + 1);
            self.ready.extend((!is_side).then_some(Record::Count(Count { announced, line, may_be_size })));
        }
        // A size holds for the flat lists below too, and the shape of a start for its goal.
        if let Some(board) = board.filter(|_| {
            heading.size.is_some() || heading.name.as_ref().is_some_and(|name| name.role.is_some())
        }) {
            self.standing.hint = Some(Size::new(board.sides()));
        }
        if let Ok(entry) = &mut found.result {
            entry.metric = self.standing.metric;
        }
        self.above = if heading.name.as_ref().is_some_and(|name| name.weight > Weight::Aside) {
            Above::Other
        } else {
            Above::Position
        };
        self.ready.push_back(Record::Position(heading.describe(found)));
        (self.unclaimed, self.has_result) = (None, true);
    }
}
