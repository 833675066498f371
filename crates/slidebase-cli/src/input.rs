//! What an INPUT argument names: standard input, a file, or a position written out.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Once;

use slidebase::Error;

use crate::failure::{Failure, Result};
use crate::output::notice;
use crate::rejection::Rejection;

pub struct Source {
    /// How errors name it.
    pub name: String,
    pub bytes: Box<dyn Read>,
    /// It is no file, but may have been meant as one.
    pub looks_like_path: bool,
    /// Its writer may be waiting for an answer before it sends more.
    pub is_pipe: bool,
}

impl Source {
    pub fn open(argument: &OsStr) -> Result<Source> {
        let path = Path::new(argument);
        let text = argument.to_string_lossy();
        let is_file = |file: &File| file.metadata().is_ok_and(|metadata| metadata.is_file());
        let source =
            |name: String, is_pipe, bytes| Ok(Source { name, bytes, looks_like_path: false, is_pipe });
        if argument == "-" {
            if io::stdin().is_terminal() {
                notice("reading positions from the keyboard; end with Ctrl-D");
            }
            let is_pipe = !same_file::Handle::stdin().is_ok_and(|stdin| is_file(stdin.as_file()));
            source("standard input".into(), is_pipe, Box::new(io::stdin()))
        } else if path.is_dir() {
            Err(Failure::bad_input(format!("{} is a folder, not a file of positions", path.display())))
        } else if path.exists() {
            let file = File::open(path)
                .map_err(|cause| Failure::failed(format!("cannot read {}: {cause}", path.display())))?;
            source(path.display().to_string(), !is_file(&file), Box::new(file))
        } else {
            let has_extension = path
                .extension()
                .and_then(OsStr::to_str)
                .is_some_and(|end| end.chars().all(char::is_alphabetic));
            let looks_like_path =
                has_extension || !text.contains([' ', ',', '\n']) && text.contains(char::is_alphabetic);
            let shown: String = text.chars().take(60).collect();
            let name = format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" });
            Ok(Source {
                name,
                bytes: Box::new(io::Cursor::new(text.into_owned())),
                looks_like_path,
                is_pipe: false,
            })
        }
    }
}

/// What is said of an input whose text is at fault.
pub fn unreadable(name: &str, looks_like_path: bool, error: Error) -> Result<Rejection> {
    let cause = if let Error::Parse(cause) = error.cause() { Some(cause.cause().to_owned()) } else { None };
    Ok(Rejection::of(error.into())?.reworded(|words| match cause {
        Some(cause) if looks_like_path => format!("{name} is neither a file nor a position ({cause})"),
        Some(_) => format!("{name}, {words}"),
        None => format!("{name}: {words}"),
    }))
}

/// Says, once in a run, that the tiles have been numbered anew.
pub fn note_numbering(counts_from_zero: bool) {
    static NOTICE: Once = Once::new();
    if counts_from_zero {
        NOTICE
            .call_once(|| notice("the tiles count from 0 beside the blank; in results, each is one higher"));
    }
}
