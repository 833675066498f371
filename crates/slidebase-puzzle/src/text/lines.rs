//! Splits bytes into lines, whatever their encoding and line ends.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::shortcut::Shortcut;
use super::{ParseErrorKind, ReadError};
use crate::Position;

/// Room for a 100x100 position on one line, with a hundred bytes for each cell.
pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_CHUNK_BYTES: usize = 1 << 16;

/// `source` as UTF-8, by its byte order mark.
fn decoded<R: Read>(source: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// A whole text, decoded as lines are.
pub(super) fn decode(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    decoded(bytes).read_to_end(&mut text).expect("a slice cannot fail");
    String::from_utf8_lossy(&text).into_owned()
}

#[derive(Debug)]
pub(super) struct Lines<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// Where the next line starts in `buffer`.
    start: usize,
    /// How much the next read asks for. It starts small, since most texts are one position.
    chunk: usize,
    after_carriage_return: bool,
    source_holds_more: bool,
    source_ended: bool,
    number: usize,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: R) -> Lines<R> {
        Lines {
            source: decoded(source),
            buffer: Vec::new(),
            start: 0,
            chunk: 256,
            after_carriage_return: false,
            source_holds_more: false,
            source_ended: false,
            number: 0,
        }
    }

    /// Whether everything that has arrived has been read, so that asking for more may block.
    pub(super) fn is_drained(&self) -> bool {
        !self.source_holds_more && self.start + self.rest_of_line_end() == self.buffer.len()
    }

    /// How many of the unread bytes still belong to the last line's end. Unmarked UTF-16 pads it with NULs.
    fn rest_of_line_end(&self) -> usize {
        match self.buffer[self.start..] {
            [0, b'\n', ..] if self.after_carriage_return => 2,
            [b'\n', ..] if self.after_carriage_return => 1,
            _ => 0,
        }
    }

    /// The position of a grid that has arrived whole, if `shortcut` reads it, and its first line.
    #[inline]
    pub(super) fn next_grid(&mut self, shortcut: &Shortcut) -> Option<(Position, usize)> {
        let (position, bytes, lines) = shortcut.read_grid(&self.buffer[self.start..])?;
        let first = self.number + 1;
        self.start += bytes;
        self.number += lines;
        self.after_carriage_return = false;
        Some((position, first))
    }

    /// The next line, without its end, and its number.
    pub(super) fn next(&mut self) -> Result<Option<(usize, &[u8])>, ReadError> {
        let mut searched = 0;
        let (length, terminator) = loop {
            if let skipped @ 1.. = self.rest_of_line_end() {
                self.start += skipped;
                self.after_carriage_return = false;
                searched = 0;
            }
            let unread = &self.buffer[self.start..];
            match memchr::memchr2(b'\n', b'\r', &unread[searched..]) {
                Some(at) => break (searched + at, Some(unread[searched + at])),
                None if self.source_ended && unread.is_empty() => return Ok(None),
                None if self.source_ended || unread.len() > MAX_LINE_BYTES => break (unread.len(), None),
                None => searched = unread.len(),
            }
            self.fill()?;
        };
        let line = &self.buffer[self.start..][..length];
        self.start += length + usize::from(terminator.is_some());
        self.after_carriage_return = terminator == Some(b'\r');
        self.number += 1;
        // A fold has no early exit, so it compiles to vector instructions.
        if line.iter().fold(false, |found, &byte| found | is_binary(byte)) {
            return Err(ParseErrorKind::Binary.at(self.number).into());
        }
        if length > MAX_LINE_BYTES {
            return Err(ParseErrorKind::LongLine.at(self.number).into());
        }
        Ok(Some((self.number, line)))
    }

    fn fill(&mut self) -> io::Result<()> {
        self.buffer.drain(..self.start);
        self.start = 0;
        let kept = self.buffer.len();
        self.buffer.resize(kept + self.chunk, 0);
        let read = self.source.read(&mut self.buffer[kept..]);
        self.buffer.truncate(kept + read.as_ref().map_or(0, |&length| length));
        let length = match read {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            other => other?,
        };
        self.source_ended = length == 0;
        self.source_holds_more = length == self.chunk;
        if self.source_holds_more {
            self.chunk = MAX_CHUNK_BYTES.min(4 * self.chunk);
        }
        Ok(())
    }
}

/// Control characters, but for NUL, white space, DOS's end-of-file mark and those of coloured output.
fn is_binary(byte: u8) -> bool {
    byte < b' ' && !matches!(byte, 0 | b'\t'..=b'\r' | 0x0f | 0x1a | 0x1b)
}
