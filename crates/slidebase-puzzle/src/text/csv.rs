//! The rows of a CSV file with a header.

use std::io::{self, Read};
use std::ops::Range;

use csv::{ByteRecord, ReaderBuilder};

use super::cells::is_blank_word;
use super::characters::{is_fence, is_hash_comment};
use super::error::{ParseErrorKind, ReadError};
use super::found::Fields;
use super::keys::{Gathered, Key};
use super::names::{Role, sure_role};
use super::settings::Settings;
use super::source::{MAX_LINE_BYTES, Source};

/// What the columns hold.
#[derive(Debug)]
pub(super) struct Header {
    delimiter: u8,
    names: Vec<String>,
    /// Each field with its name: one column, or for a board with a column a cell, many.
    fields: Vec<(Key, String, Range<usize>)>,
}

impl Header {
    fn new(delimiter: u8, names: Vec<String>) -> Header {
        let mut fields: Vec<(Key, String, Range<usize>)> = Vec::new();
        let mut start = 0;
        for run in names.chunk_by(|name, next| stem(name).is_some() && stem(name) == stem(next)) {
            let columns = start..start + run.len();
            start = columns.end;
            let Some(stem) = stem(&run[0]).filter(|_| run.len() >= 4) else {
                fields.extend(
                    run.iter().zip(columns).map(|(name, at)| (Key::of(name), name.clone(), at..at + 1)),
                );
                continue;
            };
            let is_goal = stem == "g" || sure_role(&stem) == Some(Role::Goal);
            fields.push((if is_goal { Key::Goal } else { Key::Position { rank: 1 } }, stem, columns));
        }
        Header { delimiter, names, fields }
    }

    fn of_line(line: &str) -> Option<Header> {
        let delimiter = line.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let record = builder(delimiter).from_reader(line.as_bytes()).into_records().next()?.ok()?;
        Some(Header::new(delimiter, record.iter().map(|name| name.trim().to_owned()).collect()))
    }

    /// The header that `line` is, if it names a position or a goal and is neither a position nor a sentence.
    pub(super) fn guess(line: &str, settings: &Settings) -> Option<Header> {
        let has_word = line
            .as_bytes()
            .windows(2)
            .any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_alphanumeric());
        let header = Header::of_line(line.trim_end_matches(['\r', '\n'])).filter(|_| has_word)?;
        let is_name = |name: &str| {
            let is_cell =
                is_blank_word(name) || settings.goal().is_some_and(|goal| goal.class_named(name).is_some());
            !is_cell
                && !name.starts_with(|c: char| c.is_ascii_digit())
                && !name.contains(['=', '[', '{'])
                && !name.ends_with([':', '!'])
        };
        let counts_up = |columns: &Range<usize>| {
            let numbers =
                || header.names[columns.clone()].iter().map_while(|name| name.parse::<usize>().ok());
            numbers().zip(numbers().skip(1)).all(|(number, next)| number.checked_add(1) == Some(next))
        };
        let is_sound = header.fields.iter().all(|(_, name, columns)| is_name(name) && counts_up(columns));
        let has_board =
            header.fields.iter().any(|(key, ..)| matches!(key, Key::Position { .. } | Key::Goal | Key::Id));
        (is_sound && has_board && header.names.iter().filter(|name| !name.is_empty()).count() > 1)
            .then_some(header)
    }

    /// Whether `line`, which is empty at the end of the input, may be the first row.
    pub(super) fn fits(&self, line: &[u8], is_below_title: bool, settings: &Settings) -> bool {
        let is_row =
            line.is_empty() || line.contains(&self.delimiter) || line.contains(&b'"') || line.contains(&b'/');
        // Of a header in two rows, the lower has the names of the columns.
        let lower = Header::guess(&String::from_utf8_lossy(line), settings);
        let is_upper = lower.is_some_and(|lower| lower.keys().count() > self.keys().count());
        // A second title may look like a header, as `Initial state, row by row` does.
        let has_columns = || {
            let row = builder(self.delimiter).from_reader(line).into_byte_records().next();
            row.is_some_and(|row| row.is_ok_and(|row| row.len() == self.names.len()))
        };
        is_row && !is_upper && (!is_below_title || has_columns())
    }

    /// Whether a column says more of the position beside it, so that the rows mean less without the header.
    pub(super) fn describes_position(&self) -> bool {
        self.keys().any(|key| matches!(key, Key::Position { .. }))
            && self
                .keys()
                .any(|key| matches!(key, Key::Goal | Key::Metric | Key::Width | Key::Height | Key::Size))
    }

    fn keys(&self) -> impl Iterator<Item = Key> {
        self.fields.iter().map(|&(key, ..)| key).filter(|&key| key != Key::Other)
    }

    fn read(&self, row: &ByteRecord, line: usize) -> Fields {
        let mut gathered = Gathered::new(line);
        let used = row.iter().rposition(|field| !field.trim_ascii().is_empty()).map_or(0, |last| last + 1);
        if used > self.names.len() {
            gathered.refuse(ParseErrorKind::FieldCount { found: used, expected: self.names.len() });
        }
        let text = |column: usize| String::from_utf8_lossy(row.get(column).unwrap_or_default());
        for (key, name, columns) in &self.fields {
            match columns.len() {
                1 => gathered.add(*key, name, without_guard(&text(columns.start))),
                _ => gathered.add(
                    *key,
                    name,
                    &format!("[{}]", columns.clone().map(text).collect::<Vec<_>>().join(",")),
                ),
            }
        }
        gathered.finish()
    }
}

/// What the names of a board's columns share: `cell` for `cell_12`, `rc` for `r1c2`, nothing for `7`.
fn stem(name: &str) -> Option<String> {
    name.ends_with(|c: char| c.is_ascii_digit()).then(|| name.chars().filter(|c| c.is_alphabetic()).collect())
}

/// Text without the apostrophe that keeps a spreadsheet from running it as a formula.
fn without_guard(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| rest.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']))
        .unwrap_or(text)
}

fn builder(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}

/// Hands the CSV reader a line at a time, so that the line of each row is known, and its size.
#[derive(Debug)]
struct Feed<R> {
    source: Source<R>,
    line: Vec<u8>,
    given: usize,
    /// The number of the present row's first line, and how many bytes the row has had.
    row: Option<(usize, usize)>,
    has_ended: bool,
}

impl<R: Read> Read for Feed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.given == self.line.len() {
            if let Some((first, MAX_LINE_BYTES..)) = self.row {
                self.source.fail(ParseErrorKind::LongRecord { limit: "1 MiB" }.at(first));
            }
            let Some((number, line)) = self.source.next_line() else {
                self.has_ended = true;
                return Ok(0);
            };
            if self.row.is_some() || !(line.is_empty() || is_hash_comment(line) || is_fence(line)) {
                self.row.get_or_insert((number, 0)).1 += line.len() + 1;
                self.line.clear();
                self.line.extend_from_slice(line);
                self.line.push(b'\n');
                self.given = 0;
            }
        }
        let length = (&self.line[self.given..]).read(buffer)?;
        self.given += length;
        Ok(length)
    }
}

#[derive(Debug)]
pub(super) struct Csv<R> {
    reader: csv::Reader<Feed<R>>,
    header: Header,
    row: ByteRecord,
}

impl<R: Read> Csv<R> {
    pub(super) fn new(mut source: Source<R>) -> Csv<R> {
        let mut next_line = || source.next_line().map(|(_, line)| String::from_utf8_lossy(line).into_owned());
        // A spreadsheet may be told the delimiter by a line above the header.
        let first = next_line().filter(|line| !line.starts_with("sep=")).or_else(next_line);
        let header =
            first.as_deref().and_then(Header::of_line).unwrap_or_else(|| Header::new(b',', Vec::new()));
        let feed = Feed { source, line: Vec::new(), given: 0, row: None, has_ended: false };
        Csv { reader: builder(header.delimiter).from_reader(feed), header, row: ByteRecord::new() }
    }

    pub(super) fn next(&mut self) -> Option<Fields> {
        loop {
            self.reader.read_byte_record(&mut self.row).ok().filter(|&has_row| has_row)?;
            let feed = self.reader.get_mut();
            let (line, _) = feed.row.take()?;
            // Every line is given with its end, so only a field in quotes goes on to the end of the input.
            if feed.has_ended {
                feed.source.fail(ParseErrorKind::OpenQuote.at(line));
                return None;
            }
            let is_header =
                self.row.iter().map(<[u8]>::trim_ascii).eq(self.header.names.iter().map(String::as_bytes));
            let has_numbers_for_names = || self.header.names.iter().all(|name| name.parse::<u16>().is_ok());
            if !self.row.as_slice().trim_ascii().is_empty() && (!is_header || has_numbers_for_names()) {
                return Some(self.header.read(&self.row, line));
            }
        }
    }

    pub(super) fn failure(&mut self) -> &mut Option<ReadError> {
        &mut self.reader.get_mut().source.failure
    }
}
