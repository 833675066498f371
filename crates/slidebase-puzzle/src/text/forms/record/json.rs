//! JSON objects: one a line, in a list, or nested.

use serde_json::{Map, Value};

use super::{Passage, Record, is_goal_field, position_field};
use crate::text::Id;
use crate::text::lines::MAX_LINE_BYTES;

/// Whether a JSON object may begin on this line, perhaps inside a list.
pub(super) fn may_begin(text: &str) -> bool {
    let inside = text.trim_start_matches([' ', '\t', '[', ',']).strip_prefix('{');
    inside.is_some_and(|inside| matches!(inside.trim_ascii_start().bytes().next(), None | Some(b'"')))
}

/// The lines of an object so far. Its braces tell where it ends, so that it need not wait for the rest of a stream.
#[derive(Debug)]
pub(super) struct Object {
    lines: Passage,
    depth: usize,
}

impl Object {
    pub(super) fn new(first_line: usize) -> Object {
        Object { lines: Passage::new(first_line), depth: 0 }
    }

    /// Among JSON lines, one that is cut short must not swallow the next.
    pub(super) fn is_broken_off_by(&self, line: &str) -> bool {
        line.starts_with("{\"") || self.lines.text.len() > MAX_LINE_BYTES
    }

    pub(super) fn push(&mut self, line: &str) {
        self.lines.push(line);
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
    }

    pub(super) fn is_closed(&self) -> bool {
        self.depth == 0
    }

    /// The lines may hold several objects, and be any part of a list.
    pub(super) fn end(mut self) -> Passage {
        let objects = self.lines.text.trim_matches([' ', '\t', '\n', '[', ']', ',']);
        if let Ok(list) = serde_json::from_str(&format!("[{objects}]")) {
            collect(&list, &Record::default(), &mut self.lines.records);
        }
        self.lines
    }
}

/// `outer` has the goal and size that an enclosing object gives.
fn collect(value: &Value, outer: &Record, records: &mut Vec<Record>) {
    let object = match value {
        Value::Object(object) => object,
        Value::Array(list) => return list.iter().for_each(|value| collect(value, outer, records)),
        _ => return,
    };
    let fields: Vec<_> = object.iter().filter(|(_, value)| may_hold_cells(value)).collect();
    let goal = fields.iter().find(|(name, _)| is_goal_field(name)).map(|(_, value)| text(value));
    let mut record = Record {
        goal: goal.or(outer.goal.clone()),
        sides: sides(object).or(outer.sides),
        ..Record::default()
    };
    let Some(index) = position_field(fields.iter().map(|(name, _)| name.as_str())) else {
        return object.values().for_each(|value| collect(value, &record, records));
    };
    let (_, position) = fields[index];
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
