//! What an INPUT argument names: standard input, a file, or a position written out.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Read};
use std::path::Path;

use slidebase::{Board, Position, PositionReader, ReadError};

use crate::failure::{Failure, Result};
use crate::output::notice;
use crate::reading::Reading;

pub struct Source {
    /// How errors name it.
    pub name: String,
    pub bytes: Box<dyn Read>,
    /// It is no file, but may have been meant as one.
    pub looks_like_path: bool,
}

impl Source {
    pub fn open(argument: &OsStr) -> Result<Source> {
        let (path, text) = (Path::new(argument), argument.to_string_lossy());
        let source = |name: String, bytes| Ok(Source { name, bytes, looks_like_path: false });
        if argument == "-" {
            if io::stdin().is_terminal() {
                notice("reading positions from the keyboard; end with Ctrl-D");
            }
            source("standard input".into(), Box::new(io::stdin()))
        } else if path.is_dir() {
            Err(Failure::bad_input(format!("{} is a folder, not a file of positions", path.display())))
        } else if path.exists() {
            let file = File::open(path)
                .map_err(|cause| Failure::failed(format!("cannot read {}: {cause}", path.display())))?;
            source(path.display().to_string(), Box::new(file))
        } else {
            let has_extension = path
                .extension()
                .and_then(OsStr::to_str)
                .is_some_and(|end| end.chars().all(char::is_alphabetic));
            let looks_like_path =
                has_extension || !text.contains([' ', ',', '\n']) && text.contains(char::is_alphabetic);
            let shown: String = text.chars().take(60).collect();
            let name = format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" });
            Ok(Source { name, bytes: Box::new(io::Cursor::new(text.into_owned())), looks_like_path })
        }
    }
}

pub fn entries(bytes: impl Read, board: Option<&Board>) -> PositionReader<BufReader<impl Read>> {
    board
        .cloned()
        .into_iter()
        .fold(PositionReader::new(BufReader::with_capacity(1 << 17, bytes)), PositionReader::on_board)
}

/// The line, and the failure, of an entry that could not be read.
pub fn unreadable(name: &str, looks_like_path: bool, error: ReadError) -> (usize, Failure) {
    match error {
        ReadError::Parse(error) if looks_like_path => (
            error.line(),
            Failure::bad_input(format!("{name} is neither a file nor a position ({})", error.cause())),
        ),
        ReadError::Parse(error) => (error.line(), Failure::bad_input(format!("{name}, {error}"))),
        error => (0, Failure::failed(format!("cannot read {name}: {error}"))),
    }
}

/// The one position of a POSITION argument, and its goal.
pub fn one_position(argument: &OsStr, reading: &Reading) -> Result<(Position, Position)> {
    let Source { name, bytes, looks_like_path } = Source::open(argument)?;
    let mut entries = entries(bytes, reading.board())
        .map(|entry| entry.map_err(|error| unreadable(&name, looks_like_path, error).1));
    match (entries.next().transpose()?, entries.next().transpose()?) {
        (Some(entry), None) => {
            reading.goal(entry.position.board(), entry.goal.as_ref()).map(|goal| (entry.position, goal))
        }
        _ => Err(Failure::bad_input(format!("{name} must hold exactly one position"))),
    }
}
