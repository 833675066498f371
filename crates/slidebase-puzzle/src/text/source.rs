//! The input as UTF-8, whatever its encoding and line ends: line by line, or for JSON byte by byte.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::{ParseErrorKind, ReadError};

/// Room for a 100x100 position on one line, with a hundred bytes for each cell.
pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_CHUNK_BYTES: usize = 1 << 16;

/// `source` as UTF-8, by its byte order mark.
fn decoded<R: Read>(source: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// A whole text, decoded as a source is.
pub(super) fn decode(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    decoded(bytes).read_to_end(&mut text).expect("a slice cannot fail");
    String::from_utf8_lossy(&text).into_owned()
}

#[derive(Debug)]
pub(super) struct Source<R> {
    /// What broke the input off. To its readers, that looks like the end.
    pub(super) failure: Option<ReadError>,
    bytes: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// Where the unread bytes start in `buffer`.
    start: usize,
    /// How much the next read asks for. It starts small, since most texts are one position.
    chunk: usize,
    is_after_carriage_return: bool,
    has_ended: bool,
    lines_taken: usize,
}

impl<R: Read> Source<R> {
    pub(super) fn new(bytes: R) -> Source<R> {
        Source {
            failure: None,
            bytes: decoded(bytes),
            buffer: Vec::new(),
            start: 0,
            chunk: 256,
            is_after_carriage_return: false,
            has_ended: false,
            lines_taken: 0,
        }
    }

    /// The number of the line that the next byte is on.
    pub(super) fn line(&self) -> usize {
        self.lines_taken + 1
    }

    /// The bytes that have arrived and are not yet taken. Only a shortcut may depend on how many they are.
    #[inline]
    pub(super) fn unread(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// The byte `ahead` places on, waiting for it if need be.
    #[inline]
    pub(super) fn peek(&mut self, ahead: usize) -> Option<u8> {
        while self.start + ahead >= self.buffer.len() && !self.has_ended {
            self.fill();
        }
        self.buffer.get(self.start + ahead).copied()
    }

    /// The line that starts `ahead` bytes on, with the byte that ends it; empty at the end of the input.
    pub(super) fn peek_line(&mut self, ahead: usize) -> &[u8] {
        let mut end = ahead;
        while end < MAX_LINE_BYTES
            && let Some(byte) = self.peek(end)
        {
            end += 1;
            if byte == b'\n' || byte == b'\r' {
                break;
            }
        }
        self.unread().get(ahead..end).unwrap_or_default()
    }

    /// Takes `length` of the unread bytes.
    #[inline]
    pub(super) fn take(&mut self, length: usize) -> &[u8] {
        let taken = &self.buffer[self.start..][..length];
        for at in memchr::memchr2_iter(b'\n', b'\r', taken) {
            let is_after_return =
                if at == 0 { self.is_after_carriage_return } else { taken[at - 1] == b'\r' };
            self.lines_taken += usize::from(taken[at] == b'\r' || !is_after_return);
        }
        self.is_after_carriage_return =
            taken.last().map_or(self.is_after_carriage_return, |&last| last == b'\r');
        self.start += length;
        taken
    }

    /// Ends the input with an error.
    pub(super) fn fail(&mut self, failure: impl Into<ReadError>) {
        self.failure.get_or_insert(failure.into());
        self.has_ended = true;
        self.start = self.buffer.len();
    }

    fn fill(&mut self) {
        self.buffer.drain(..self.start);
        self.start = 0;
        let kept = self.buffer.len();
        self.buffer.resize(kept + self.chunk, 0);
        let read = self.bytes.read(&mut self.buffer[kept..]);
        self.buffer.truncate(kept + read.as_ref().map_or(0, |&length| length));
        match read {
            Ok(0) => self.has_ended = true,
            Ok(length) if length == self.chunk => self.chunk = (2 * length).min(MAX_CHUNK_BYTES),
            Err(error) if error.kind() != io::ErrorKind::Interrupted => self.fail(error),
            _ => {}
        }
    }

    /// Takes the `\n` of a `\r\n`, which UTF-16 with no byte order mark puts after a NUL.
    #[inline]
    pub(super) fn finish_line_end(&mut self) {
        if std::mem::take(&mut self.is_after_carriage_return) {
            let padding = usize::from(self.peek(0) == Some(0));
            if self.peek(padding) == Some(b'\n') {
                self.start += padding + 1;
            }
        }
    }

    /// The next line, without its end, and its number.
    #[inline]
    pub(super) fn next_line(&mut self) -> Option<(usize, &[u8])> {
        self.finish_line_end();
        let mut length = 0;
        let end = loop {
            let Some(_) = self.peek(length).filter(|_| length <= MAX_LINE_BYTES) else { break None };
            match memchr::memchr2(b'\n', b'\r', &self.unread()[length..]) {
                Some(at) => break Some(self.unread()[length..][at]).inspect(|_| length += at),
                None => length = self.unread().len(),
            }
        };
        if self.failure.is_some() || end.is_none() && length == 0 {
            return None;
        }
        self.lines_taken += 1;
        // A fold has no early exit, so it compiles to vector instructions.
        let has_binary = |line: &[u8]| line.iter().fold(false, |found, &byte| found | is_binary(byte));
        let is_binary = has_binary(&self.unread()[..length.min(MAX_LINE_BYTES)]);
        if is_binary || length > MAX_LINE_BYTES {
            let kind = if is_binary { ParseErrorKind::Binary } else { ParseErrorKind::LongLine };
            self.fail(kind.at(self.lines_taken));
            return None;
        }
        let start = self.start;
        self.start += length + usize::from(end.is_some());
        self.is_after_carriage_return = end == Some(b'\r');
        Some((self.lines_taken, &self.buffer[start..start + length]))
    }
}

/// Control characters, but for NUL, white space, DOS's end-of-file mark and those of coloured output.
fn is_binary(byte: u8) -> bool {
    byte < b' ' && !matches!(byte, 0 | b'\t'..=b'\r' | 0x0f | 0x1a | 0x1b)
}
