//! The rows of a CSV file with a header.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::{Passage, Record, is_goal_field, position_field};
use crate::text::Id;
use crate::text::lines::MAX_LINE_BYTES;

/// The columns of a CSV file whose header names a position.
#[derive(Debug)]
pub(super) struct Table {
    reader: Box<csv_core::Reader>,
    names: Vec<String>,
    position: usize,
    goal: Option<usize>,
    /// A row whose quoted field goes on.
    open_row: Option<Passage>,
}

impl Table {
    /// The table that `line` is the header of.
    pub(super) fn under(line: &str) -> Option<Table> {
        if !line.trim_start_matches([' ', '"', ',', ';', '\t']).starts_with(char::is_alphabetic) {
            return None;
        }
        let delimiter = line.bytes().find(|byte| b",;\t".contains(byte))?;
        let mut reader = Box::new(ReaderBuilder::new().delimiter(delimiter).build());
        let names: Vec<String> = fields(&mut reader, line).iter().map(|name| name.to_lowercase()).collect();
        let is_name = |name: &&String| name.starts_with(char::is_alphabetic);
        let is_data =
            |name: &String| name.starts_with(|c: char| c.is_ascii_digit()) || name.contains(['=', ':', '[']);
        if names.iter().any(is_data) || names.iter().filter(is_name).count() < 2 {
            return None;
        }
        let position = position_field(names.iter().map(String::as_str))?;
        let goal = names.iter().position(|name| is_goal_field(name));
        Some(Table { reader, names, position, goal, open_row: None })
    }

    /// Returns the row that `line` completes.
    pub(super) fn push(&mut self, number: usize, line: &str) -> Option<Passage> {
        let is_quote_open = self.open_row.is_some() != (line.matches('"').count() % 2 == 1);
        let row = self.open_row.get_or_insert_with(|| Passage::new(number));
        row.push(line);
        if is_quote_open && row.text.len() <= MAX_LINE_BYTES { None } else { self.end_row() }
    }

    pub(super) fn end_row(&mut self) -> Option<Passage> {
        let row = self.open_row.take()?;
        Some(Passage { records: self.record(&row.text).into_iter().collect(), ..row })
    }

    /// The record of a row, unless it does not fit the header.
    fn record(&mut self, row: &str) -> Option<Record> {
        let fields = fields(&mut self.reader, row);
        let used = fields.iter().rposition(|field| !field.is_empty())? + 1;
        let field = |index: usize| fields.get(index).cloned();
        let named = |wanted: &str| field(self.names.iter().position(|name| name == wanted)?);
        let position = field(self.position).filter(|_| used <= self.names.len() && !row.starts_with("# "))?;
        let id = named("id").filter(|id| !id.is_empty()).map(|id| Id::of(&id));
        let goal = self.goal.and_then(field).filter(|goal| !goal.is_empty());
        (fields != self.names).then(|| Record { position, goal, sides: None, id, moves: named("moves") })
    }
}

fn fields(reader: &mut csv_core::Reader, row: &str) -> Vec<String> {
    let mut bytes = vec![0; row.len() + 1];
    let mut ends = vec![0; row.len() + 2];
    reader.reset();
    let (result, _, written, mut count) = reader.read_record(row.as_bytes(), &mut bytes, &mut ends);
    if result == ReadRecordResult::InputEmpty {
        // Empty input ends the record.
        count += reader.read_record(&[], &mut bytes[written..], &mut ends[count..]).3;
    }
    let mut start = 0;
    let fields = ends[..count].iter().map(|&end| &bytes[std::mem::replace(&mut start, end)..end]);
    fields.map(|field| String::from_utf8_lossy(field).trim().to_owned()).collect()
}
