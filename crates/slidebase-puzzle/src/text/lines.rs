//! Splits bytes into lines, whatever their encoding and line ends.

use std::io::{self, BufRead};

use super::{ParseError, ReadError};

/// Room for a 100x100 position on one line, with a hundred bytes for each cell.
const MAX_LINE_BYTES: usize = 1 << 20;
const CHUNK_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Encoding {
    Unknown,
    Bytes,
    Utf16(ByteOrder),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum ByteOrder {
    Little,
    Big,
}

#[derive(Debug)]
pub(super) struct Lines<R> {
    source: R,
    encoding: Encoding,
    /// Bytes that wait for the encoding to be known, or for the other half of a UTF-16 unit.
    undecoded: Vec<u8>,
    decoded: Vec<u8>,
    /// Where the next line starts in `decoded`.
    start: usize,
    after_carriage_return: bool,
    source_holds_more: bool,
    source_ended: bool,
    number: usize,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(source: R) -> Lines<R> {
        Lines {
            source,
            encoding: Encoding::Unknown,
            undecoded: Vec::new(),
            decoded: Vec::new(),
            start: 0,
            after_carriage_return: false,
            source_holds_more: false,
            source_ended: false,
            number: 0,
        }
    }

    /// Whether everything that has arrived has been read, so that asking for more may block.
    pub(super) fn is_drained(&self) -> bool {
        let unread = &self.decoded[self.start..];
        !self.source_holds_more && (unread.is_empty() || self.after_carriage_return && unread == b"\n")
    }

    /// The next line, without its end, and its number.
    pub(super) fn next(&mut self) -> Result<Option<(usize, &[u8])>, ReadError> {
        let mut searched = 0;
        let (length, terminator) = loop {
            if self.after_carriage_return && self.start < self.decoded.len() {
                self.start += usize::from(self.decoded[self.start] == b'\n');
                self.after_carriage_return = false;
            }
            let unread = &self.decoded[self.start..];
            match memchr::memchr2(b'\n', b'\r', &unread[searched..]) {
                Some(at) => break (searched + at, Some(unread[searched + at])),
                None if self.source_ended && unread.is_empty() => return Ok(None),
                None if self.source_ended || unread.len() > MAX_LINE_BYTES => break (unread.len(), None),
                None => searched = unread.len(),
            }
            self.fill()?;
        };
        let line = &self.decoded[self.start..][..length];
        self.start += length + usize::from(terminator.is_some());
        self.after_carriage_return = terminator == Some(b'\r');
        self.number += 1;
        // A fold has no early exit, so it compiles to vector instructions.
        if line.iter().fold(false, |found, &byte| found | is_binary(byte)) {
            return Err(ParseError::new(self.number, "this is a binary file, not text").into());
        }
        if length > MAX_LINE_BYTES {
            return Err(ParseError::new(self.number, "the line is longer than the limit of 1 MiB").into());
        }
        Ok(Some((self.number, line)))
    }

    fn fill(&mut self) -> io::Result<()> {
        self.decoded.drain(..self.start);
        self.start = 0;
        let available = match self.source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            other => other?,
        };
        let taken = available.len().min(CHUNK_BYTES);
        self.source_ended = available.is_empty();
        self.source_holds_more = taken < available.len();
        self.undecoded.extend_from_slice(&available[..taken]);
        self.source.consume(taken);
        self.decode();
        Ok(())
    }

    fn decode(&mut self) {
        if self.encoding == Encoding::Unknown {
            self.encoding = match self.undecoded[..] {
                [] | [_] if !self.source_ended => return,
                [0xff, 0xfe, ..] | [b'\t'..=b'~', 0, ..] => Encoding::Utf16(ByteOrder::Little),
                [0xfe, 0xff, ..] | [0, b'\t'..=b'~', ..] => Encoding::Utf16(ByteOrder::Big),
                _ => Encoding::Bytes,
            };
        }
        let Encoding::Utf16(order) = self.encoding else {
            return self.decoded.append(&mut self.undecoded);
        };
        let (pairs, odd_byte) = self.undecoded.as_chunks();
        for &pair in pairs {
            let unit = match order {
                ByteOrder::Little => u16::from_le_bytes(pair),
                ByteOrder::Big => u16::from_be_bytes(pair),
            };
            // Surrogate pairs can only be part of a title, so nothing is lost by replacing them.
            let character = char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER);
            self.decoded.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
        if self.source_ended {
            self.decoded.extend_from_slice(odd_byte);
        }
        self.undecoded.drain(..2 * pairs.len());
    }
}

/// Control characters, but for white space, DOS's end-of-file mark and the escape of coloured output.
fn is_binary(byte: u8) -> bool {
    byte < b' ' && !matches!(byte, b'\t'..=b'\r' | 0x1a | 0x1b)
}
