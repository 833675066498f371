//! JSON objects: one a line, in a list, or nested.
//!
//! A list at the top is read an object at a time. An object is held whole, since its goal may come last.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::io::{self, Read};
use std::ops::Range;
use std::rc::Rc;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::characters::{is_fence, shortened};
use super::entry::Id;
use super::error::ParseErrorKind;
use super::found::Fields;
use super::keys::{Gathered, Key};
use super::source::Source;

const MAX_OBJECT_BYTES: usize = 1 << 30;
const MAX_DEPTH: usize = 32;
/// The names of a file's members are few, and each is looked at once.
const MOST_KEYS_KEPT: usize = 1000;

#[derive(Debug, Default)]
pub(super) struct Json {
    /// The lists that are open at the top.
    depth: usize,
    /// The value at the top that is being read, and the line of a place in it.
    text: String,
    place: (usize, usize),
    /// Its parts that are still to be read, the next last.
    parts: Vec<Part>,
    has_given: bool,
    keys: HashMap<String, Key>,
}

/// A value that is or holds objects, with what the objects around it say.
#[derive(Debug)]
struct Part {
    range: Range<usize>,
    outer: Rc<Fields>,
    depth: usize,
}

impl Json {
    pub(super) fn next(&mut self, source: &mut Source<impl Read>) -> Option<Fields> {
        loop {
            while let Some(part) = self.parts.pop() {
                let text = std::mem::take(&mut self.text);
                let fields = self.read_part(&text, part);
                self.text = text;
                if fields.is_some() {
                    self.has_given = true;
                    return fields;
                }
            }
            if !std::mem::take(&mut self.text).is_empty() && !self.has_given {
                return Some(refused(self.place.1, ParseErrorKind::NoField));
            }
            if let Err(fields) = self.take_value(source)? {
                return Some(*fields);
            }
        }
    }

    /// Takes the next value at the top; `None` at the end of the input.
    fn take_value(&mut self, source: &mut Source<impl Read>) -> Option<Result<(), Box<Fields>>> {
        loop {
            match source.peek(0) {
                Some(b'[') => self.depth += 1,
                Some(b']') if self.depth > 0 => self.depth -= 1,
                Some(b',' | b' ' | b'\t' | b'\r' | b'\n' | 0x1a) => {}
                Some(b'`') if is_fence(source.peek_line(0)) => {
                    source.next_line();
                    continue;
                }
                Some(_) => break,
                None if std::mem::take(&mut self.depth) == 0 => return None,
                None => {
                    return Some(Err(refused(source.line(), unreadable("the list is never closed")).into()));
                }
            }
            source.take(1);
        }
        let line = source.line();
        match measure(source) {
            Ok(length) => {
                self.text = String::from_utf8_lossy(source.take(length)).into_owned();
                self.parts.push(Part { range: 0..self.text.len(), outer: Rc::default(), depth: 0 });
                self.place = (0, line);
                self.has_given = false;
                Some(Ok(()))
            }
            Err(error) if error.is_io() => {
                source.fail(ParseErrorKind::LongRecord { limit: "1 GiB" }.at(line));
                None
            }
            Err(error) => {
                let message = error.to_string();
                let fault = unreadable(message.split(" at line ").next().unwrap_or_default());
                // Among objects of a line each, a bad one costs only its line. In a longer one, nothing after
                // the fault can be trusted.
                let is_open = matches!(source.peek_line(0).trim_ascii_end().last(), Some(b'[' | b'{'));
                if self.depth == 0 && !is_open && (error.line(), error.column()) <= (2, 1) {
                    source.next_line();
                    return Some(Err(refused(line, fault).into()));
                }
                source.fail(fault.at(line + error.line().max(1) - 1));
                None
            }
        }
    }

    /// The fields of a part, if it is a record. Otherwise its own parts are queued.
    fn read_part(&mut self, text: &str, Part { range, outer, depth }: Part) -> Option<Fields> {
        let (counted, line) = self.place;
        let line = line + text.get(counted..range.start).unwrap_or_default().matches('\n').count();
        self.place = (range.start, line);
        let value = &text[range];
        let mut inner = Vec::new();
        let mut fields = if depth > MAX_DEPTH {
            return Some(refused(line, unreadable("it is nested too deeply")));
        } else if value.starts_with('[') {
            inner =
                serde_json::from_str::<Vec<&RawValue>>(value).ok()?.into_iter().map(RawValue::get).collect();
            Fields { id: None, moves: None, ..Fields::clone(&outer) }
        } else if value.starts_with('{') {
            let own = self.read_object(value, line, &mut inner, depth);
            let is_record = own.id.is_some() || own.error.is_some() || own.goal.is_some() && depth == 0;
            if own.position.is_some() || inner.is_empty() && (is_record || !own.others.is_empty()) {
                return Some(within(own, &outer));
            }
            within(own, &outer)
        } else {
            return Some(within(
                Fields { line, position: Some(text_of(value)?.into()), ..Fields::default() },
                &outer,
            ));
        };
        fields.error = None;
        let outer = Rc::new(fields);
        let start = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
        let parts = inner.iter().rev().map(|part| start(part)..start(part) + part.len());
        self.parts.extend(parts.map(|range| Part { range, outer: outer.clone(), depth: depth + 1 }));
        None
    }

    /// An object's fields. The members that hold other records go to `inner`.
    fn read_object<'a>(
        &mut self,
        object: &'a str,
        line: usize,
        inner: &mut Vec<&'a str>,
        depth: usize,
    ) -> Fields {
        let Ok(Members(members)) = serde_json::from_str(object) else {
            return refused(line, unreadable("a name in it is not text"));
        };
        let mut gathered = Gathered::new(line);
        let mut described = Vec::new();
        for (Text(name), value) in members {
            let (key, value) = (self.key(&name), value.get());
            if value.starts_with('{') && depth <= MAX_DEPTH {
                let mut nested = Vec::new();
                let mut fields = self.read_object(value, line, &mut nested, depth + 1);
                // An object may be the start or the goal, or only describe the board, or be a record of its own.
                match (key, fields.position.take()) {
                    (Key::Goal | Key::Position { rank: 0 | 1 }, Some(position)) => {
                        gathered.add(key, &name, &position)
                    }
                    (Key::Goal, None) => gathered.add(key, &name, value),
                    (_, None) if nested.is_empty() => fields.id = None,
                    _ => {
                        inner.push(value);
                        continue;
                    }
                }
                described.push(fields);
            } else if value.trim_start_matches(['[', ' ', '\t', '\r', '\n']).starts_with('{')
                && key != Key::Goal
            {
                inner.push(value);
            } else if key == Key::Id {
                id_of(value).into_iter().for_each(|id| gathered.set_id(id));
            } else if key != Key::Moves || value.starts_with(['"', '[']) {
                text_of(value).into_iter().for_each(|text| gathered.add(key, &name, &text));
            }
        }
        described.iter().fold(gathered.finish(), within)
    }

    fn key(&mut self, name: &str) -> Key {
        self.keys.get(name).copied().unwrap_or_else(|| {
            let key = Key::of(name);
            if self.keys.len() < MOST_KEYS_KEPT {
                self.keys.insert(name.to_owned(), key);
            }
            key
        })
    }
}

/// The length of the value that `source` begins with.
fn measure(source: &mut Source<impl Read>) -> serde_json::Result<usize> {
    let mut arrived = serde_json::Deserializer::from_slice(source.unread()).into_iter::<IgnoredAny>();
    if source.unread().starts_with(b"{") && matches!(arrived.next(), Some(Ok(_))) {
        return Ok(arrived.byte_offset());
    }
    let mut values = serde_json::Deserializer::from_reader(Ahead { source, at: 0 }).into_iter::<IgnoredAny>();
    values.next().transpose().map(|_| values.byte_offset())
}

/// Reads a source without taking anything from it.
struct Ahead<'a, R> {
    source: &'a mut Source<R>,
    at: usize,
}

impl<R: Read> Read for Ahead<'_, R> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.at == MAX_OBJECT_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let (Some(slot), Some(byte)) = (buffer.first_mut(), self.source.peek(self.at)) else { return Ok(0) };
        *slot = byte;
        self.at += 1;
        Ok(1)
    }
}

/// `own`, with what it leaves open filled from `outer`.
fn within(mut own: Fields, outer: &Fields) -> Fields {
    own.others.extend(outer.others.iter().cloned());
    Fields {
        goal: own.goal.or_else(|| outer.goal.clone()),
        size: own.size.map(|size| size.or(outer.size)).or(outer.size),
        extent: own.extent.or(outer.extent),
        metric: own.metric.or(outer.metric),
        id: own.id.or_else(|| outer.id.clone()),
        moves: own.moves.or_else(|| outer.moves.clone()),
        fault: own.fault.or_else(|| outer.fault.clone()),
        ..own
    }
}

/// A value as plain text; `None` for `null`, `true` and `false`.
fn text_of(value: &str) -> Option<Cow<'_, str>> {
    match value.as_bytes().first()? {
        b'n' | b't' | b'f' => None,
        b'"' => Some(serde_json::from_str(value).map_or(value.into(), |Text(text)| text)),
        _ if value.contains('\\') => {
            Some(value.parse::<Value>().map_or(value.into(), |list| list.to_string().into()))
        }
        _ => Some(value.into()),
    }
}

fn id_of(value: &str) -> Option<Id> {
    let is_number = value.starts_with(|c: char| c == '-' || c.is_ascii_digit());
    match value.parse() {
        Ok(number) => Some(Id::Number(number)),
        Err(_) if is_number => Some(Id::Numeral(value.to_owned())),
        Err(_) => (value != "null").then(|| Id::Text(text_of(value).unwrap_or(value.into()).into())),
    }
}

fn unreadable(reason: &str) -> ParseErrorKind {
    ParseErrorKind::Json { reason: shortened(reason, 100) }
}

fn refused(line: usize, fault: ParseErrorKind) -> Fields {
    Fields { line, fault: Some(fault), ..Fields::default() }
}

/// A string, which is copied only if it has escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// An object's members in their order, and both of any that share a name.
struct Members<'a>(Vec<(Text<'a>, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Members<'a>, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Members<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Members<'a>, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
