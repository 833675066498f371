//! What an INPUT argument names: standard input, a file, or a position written out.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Once;

use slidebase::{Entry, Target};

use crate::failure::{Failure, Result};
use crate::output::notice;
use crate::reading::{Reading, own_goal};
use crate::rejection::{Rejection, unreadable};

pub struct Source {
    /// How errors name it.
    pub name: String,
    pub bytes: Box<dyn Read>,
    /// It is no file, but may have been meant as one.
    pub looks_like_path: bool,
}

impl Source {
    pub fn open(argument: &OsStr) -> Result<Source> {
        let path = Path::new(argument);
        let text = argument.to_string_lossy();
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

/// Says, once in a run, that the tiles have been numbered anew.
pub fn note_numbering(entry: &Entry) {
    static NOTICE: Once = Once::new();
    if entry.counts_from_zero {
        NOTICE
            .call_once(|| notice("the tiles count from 0 beside the blank; in results, each is one higher"));
    }
}

/// The one entry of a POSITION argument, and its goal.
pub fn one_position(argument: &OsStr, reading: &Reading) -> std::result::Result<(Entry, Target), Rejection> {
    let Source { name, bytes, looks_like_path } = Source::open(argument)?;
    let mut entries =
        reading.entries(bytes).map(|entry| entry.map_err(|error| unreadable(&name, looks_like_path, error)));
    let (Some(entry), None) = (entries.next().transpose()?, entries.next().transpose()?) else {
        return Err(Failure::bad_input(format!("{name} must hold exactly one position")).into());
    };
    note_numbering(&entry);
    let goal = reading.goal(entry.position.board(), own_goal(&entry).as_ref())?;
    Ok((entry, goal))
}
