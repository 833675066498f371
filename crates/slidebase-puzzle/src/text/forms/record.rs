//! Positions in named fields: JSON objects, and the rows of a CSV file with a header.

use csv_core::{ReadRecordResult, ReaderBuilder};
use serde_json::{Map, Value};

use super::role::Role;
use crate::text::Id;

/// The names of a position's field, best first. Any name of a start is better than all but the first.
const POSITION_NAMES: [&str; 6] = ["position", "tiles", "state", "puzzle", "grid", "board"];

/// The fields that matter, as text that is still to be read.
#[derive(Clone, Debug, Default)]
pub(in crate::text) struct Record {
    pub(in crate::text) position: String,
    pub(in crate::text) goal: Option<String>,
    pub(in crate::text) sides: Option<(usize, usize)>,
    pub(in crate::text) id: Option<Id>,
    pub(in crate::text) moves: Option<String>,
}

/// Which of some fields hold a position, as their index.
fn position_field<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let named = |wanted: &str| names.clone().position(|name| name.eq_ignore_ascii_case(wanted));
    let start = || names.clone().position(|name| Role::of(name) == Some(Role::Start));
    named(POSITION_NAMES[0]).or_else(start).or_else(|| POSITION_NAMES.into_iter().find_map(named))
}

fn is_goal_field(name: &str) -> bool {
    // Most names are told at a glance, which matters in a batch.
    name.starts_with(['g', 'G', 't', 'T', 'f', 'F', 'e', 'E']) && Role::of(name) == Some(Role::Goal)
}

/// Whether a JSON object may begin on this line, perhaps inside a list.
pub(in crate::text) fn may_begin_json(text: &str) -> bool {
    let inside = text.trim_start_matches([' ', '\t', '[', ',']).strip_prefix('{');
    inside.is_some_and(|inside| matches!(inside.trim_ascii_start().bytes().next(), None | Some(b'"')))
}

/// Finds where JSON objects end, line by line, so that none waits for the rest of a stream.
#[derive(Debug, Default)]
pub(in crate::text) struct Braces {
    depth: usize,
}

impl Braces {
    /// Whether every object is closed after this line.
    pub(in crate::text) fn close_in(&mut self, line: &str) -> bool {
        let mut is_in_string = false;
        let mut bytes = line.bytes();
        while let Some(byte) = bytes.next() {
            match byte {
                b'\\' => drop(bytes.next()),
                b'"' => is_in_string = !is_in_string,
                b'{' if !is_in_string => self.depth += 1,
                b'}' if !is_in_string => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
        self.depth == 0
    }
}

/// The records of one object or several, which may be part of a list. None, if this is not such JSON.
pub(in crate::text) fn from_json(text: &str) -> Vec<Record> {
    let objects = text.trim_matches([' ', '\t', '\n', '[', ']', ',']);
    let mut records = Vec::new();
    if let Ok(value) =
        serde_json::from_str(objects).or_else(|_| serde_json::from_str(&format!("[{objects}]")))
    {
        collect(&value, &Record::default(), &mut records);
    }
    records
}

/// `outer` has the goal and size that an enclosing object gives.
fn collect(value: &Value, outer: &Record, records: &mut Vec<Record>) {
    let object = match value {
        Value::Object(object) => object,
        Value::Array(list) => return list.iter().for_each(|value| collect(value, outer, records)),
        _ => return,
    };
    let fields = || object.iter().filter(|(_, value)| may_hold_cells(value));
    let goal = fields().find(|(name, _)| is_goal_field(name)).map(|(_, value)| text(value));
    let mut record = Record {
        goal: goal.or(outer.goal.clone()),
        sides: sides(object).or(outer.sides),
        ..Record::default()
    };
    let position =
        position_field(fields().map(|(name, _)| name.as_str())).and_then(|index| fields().nth(index));
    let Some((_, position)) = position else {
        return object.values().for_each(|value| collect(value, &record, records));
    };
    record.position = text(position);
    record.moves = object.get("moves").filter(|moves| may_hold_cells(moves)).map(text);
    record.id = object
        .get("id")
        .filter(|id| !id.is_null())
        .map(|id| id.as_u64().map_or_else(|| Id::Text(text(id)), Id::Number));
    records.push(record);
}

fn may_hold_cells(value: &Value) -> bool {
    value.is_string() || value.as_array().is_some_and(|list| !list.iter().any(Value::is_object))
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn sides(object: &Map<String, Value>) -> Option<(usize, usize)> {
    let side = |names: &[&str]| names.iter().find_map(|&name| object.get(name)?.as_u64()?.try_into().ok());
    Some((side(&["width", "columns", "cols"])?, side(&["height", "rows"])?))
}

/// The columns of a CSV file whose header names a position.
#[derive(Debug)]
pub(in crate::text) struct Columns {
    reader: Box<csv_core::Reader>,
    names: Vec<String>,
    position: usize,
    goal: Option<usize>,
}

impl Columns {
    pub(in crate::text) fn from_header(line: &str) -> Option<Columns> {
        if !line.trim_start_matches([' ', '"', ',', ';', '\t']).starts_with(char::is_alphabetic) {
            return None;
        }
        let delimiter = line.bytes().find(|byte| b",;\t".contains(byte))?;
        let mut reader = Box::new(ReaderBuilder::new().delimiter(delimiter).build());
        let names: Vec<String> = fields(&mut reader, line).iter().map(|name| name.to_lowercase()).collect();
        let is_name = |name: &&String| name.starts_with(char::is_alphabetic);
        let has_data = names
            .iter()
            .any(|name| name.starts_with(|c: char| c.is_ascii_digit()) || name.contains(['=', ':', '[']));
        if has_data || names.iter().filter(is_name).count() < 2 {
            return None;
        }
        let position = position_field(names.iter().map(String::as_str))?;
        let goal = names.iter().position(|name| is_goal_field(name));
        Some(Columns { reader, names, position, goal })
    }

    /// The record of a row, unless it does not fit the header.
    pub(in crate::text) fn record(&mut self, row: &str) -> Option<Record> {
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
