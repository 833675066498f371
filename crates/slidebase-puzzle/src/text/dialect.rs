//! The choice between JSON, CSV, a `.tile` file and plain text. It is made at the first line that is
//! more than a title.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::characters::{excerpt, is_fence, is_hash_comment, is_separator};
use super::csv::Header;
use super::error::{ParseError, ParseErrorKind};
use super::plain::Records;
use super::settings::Settings;
use super::source::{MAX_LINE_BYTES, Source};
use super::tile_file;

/// A dialect of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Positions as people and programs write them.
    Text,
    /// JSON objects: one a line, in a list, or nested.
    Json,
    /// Rows under a header, parted by commas, semicolons or tabs.
    Csv,
    /// The cell of each tile, as in the files of eaburns/search.
    Tile,
}

impl FromStr for InputFormat {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<InputFormat, ParseError> {
        let all = [InputFormat::Text, InputFormat::Json, InputFormat::Csv, InputFormat::Tile];
        let named = all.into_iter().find(|format| format.to_string().eq_ignore_ascii_case(name));
        named.ok_or_else(|| ParseErrorKind::NotAFormat { text: excerpt(name) }.at(1))
    }
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Reads titles as plain text, up to the line that shows the dialect. The records hold what has been read.
pub(super) fn choose(
    source: &mut Source<impl Read>,
    asked: Option<InputFormat>,
    settings: &Settings,
) -> (InputFormat, Box<Records>) {
    let mut records = Box::<Records>::default();
    let mut is_below_title = false;
    loop {
        match at_next_line(source, asked, is_below_title, settings) {
            None => records.take_next_line(source, settings),
            Some(InputFormat::Text) => {
                records.take_next_line(source, settings);
                if !records.has_only_titles() {
                    return (InputFormat::Text, records);
                }
                is_below_title = true;
            }
            Some(format) => return (format, records),
        }
    }
}

/// The dialect that begins at the next line, unless the caller has chosen; `None` if that line holds
/// no record. It looks past a line only if that cannot be a whole position, so it never keeps a pipe waiting.
fn at_next_line(
    source: &mut Source<impl Read>,
    asked: Option<InputFormat>,
    is_below_title: bool,
    settings: &Settings,
) -> Option<InputFormat> {
    source.finish_line_end();
    let first = source.peek_line(0).to_vec();
    if holds_no_record(&first) {
        return None;
    }
    let after_first = first.len();
    let first = String::from_utf8_lossy(&first);
    let numbers: Option<Vec<usize>> = first
        .trim()
        .split(is_separator)
        .filter(|token| !token.is_empty())
        .map(|token| token.parse().ok())
        .collect();
    Some(match numbers.as_deref() {
        _ if let Some(asked) = asked => asked,
        _ if begins_object(source) => InputFormat::Json,
        Some([_, _]) if settings.board.as_ref().is_none_or(|board| board.area() > 2) => {
            let is_tile_file = tile_file::is_start_heading(&line_from(source, after_first).1);
            if is_tile_file { InputFormat::Tile } else { InputFormat::Text }
        }
        // DevQuiz begins with four budgets of moves, and then the count.
        Some(budgets @ [_, _, _, _]) if budgets.iter().all(|&budget| budget > 4) => {
            let (second, count) = line_from(source, after_first);
            if count.trim_ascii().iter().all(u8::is_ascii_digit) && !count.is_empty() {
                let (_, third) = line_from(source, second + count.len());
                if third.trim_ascii().iter().filter(|&&byte| byte == b',').count() >= 2
                    && !third.contains(&b' ')
                {
                    source.take(second);
                }
            }
            InputFormat::Text
        }
        _ if first.starts_with("sep=") => InputFormat::Csv,
        _ => match Header::guess(&first, settings) {
            Some(header) if header.fits(&line_from(source, after_first).1, is_below_title, settings) => {
                InputFormat::Csv
            }
            _ => InputFormat::Text,
        },
    })
}

/// Whether `line`, with its end, is empty, a comment, or a fence of Markdown.
fn holds_no_record(line: &[u8]) -> bool {
    let is_comment = line.starts_with(b"//") || is_hash_comment(line);
    is_comment || is_fence(line) || !line.is_empty() && line.trim_ascii().is_empty()
}

/// The first line from `ahead` on that may hold a record, and where it starts.
fn line_from(source: &mut Source<impl Read>, mut ahead: usize) -> (usize, Vec<u8>) {
    loop {
        let line = source.peek_line(ahead);
        if !holds_no_record(line) {
            return (ahead, line.to_vec());
        }
        ahead += line.len();
    }
}

/// Whether `{"name":` comes next, perhaps inside lists.
fn begins_object(source: &mut Source<impl Read>) -> bool {
    let mut ahead = 0;
    let mut first_but = |is_skipped: fn(u8) -> bool| {
        while ahead < MAX_LINE_BYTES && source.peek(ahead).is_some_and(is_skipped) {
            ahead += 1;
        }
        ahead += 1;
        source.peek(ahead - 1)
    };
    first_but(|byte| byte == b'[' || byte.is_ascii_whitespace()) == Some(b'{')
        && first_but(|byte| byte.is_ascii_whitespace()) == Some(b'"')
        && first_but(|byte| !b"\"\n".contains(&byte)) == Some(b'"')
        && first_but(|byte| byte == b' ') == Some(b':')
}
