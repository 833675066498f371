//! What an INPUT argument names: standard input, a file, or a position written out. And what
//! is said when it cannot be read.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Once;

use serde::Serialize;
use slidebase::{Doubt, Entry, Id, MovesError, ParseErrorKind, Position, ReadError, Target};

use crate::failure::{Failure, Result, Status};
use crate::output::{Output, notice};
use crate::reading::{Reading, own_goal};
use crate::rows::Tag;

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

/// The flag that settles an error, as the end of its message.
pub fn advice(kind: &ParseErrorKind) -> &'static str {
    match kind {
        ParseErrorKind::TwoReadings { doubt } => match doubt {
            Doubt::Instance | Doubt::CutShort | Doubt::Turned | Doubt::WideGrid => {
                "; give the shape with --board WxH"
            }
            Doubt::Hash => "; for the first, give --blank '#', and for the second write the blank as 0",
            Doubt::Cross => "; for the second, give --blank x",
            _ => "",
        },
        ParseErrorKind::NoSquare { found: 13 } => "; for Twelve, give --board twelve",
        ParseErrorKind::NoSquare { .. } => "; if none is missing, give the shape with --board WxH",
        ParseErrorKind::NotATile { text } if text.chars().count() == 1 => {
            "; if it is the blank, give it as --blank"
        }
        ParseErrorKind::Repeated { .. } | ParseErrorKind::RepeatedLabel { .. } => {
            "; if tiles are meant to be alike, give a --goal that repeats them too"
        }
        ParseErrorKind::NotAGoal { .. } => ", or a file that holds one",
        _ => "",
    }
}

/// Input that cannot be answered, in a form that can take the answer's place.
#[derive(Debug, Serialize)]
pub struct Rejection {
    pub error: String,
    /// The line at fault, or 0.
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal_move: Option<usize>,
    #[serde(skip)]
    pub status: Status,
}

impl Rejection {
    pub fn new(line: usize, status: Status, error: String) -> Rejection {
        Rejection { error, line, id: None, legal: None, illegal_move: None, status }
    }

    pub fn of_moves(error: &MovesError) -> Rejection {
        let advice = error.legal_in().map(|other| format!("; the moves are legal with --notation {other}"));
        let message = format!("{error}{}", advice.unwrap_or_default());
        Rejection {
            legal: Some(false),
            illegal_move: error.number(),
            ..Rejection::new(0, Status::BadInput, message)
        }
    }

    /// Writes it among the results if they are rows, and flushes them, to come before its message.
    pub fn write(&self, output: &mut Output) -> Result {
        output.tag(Tag::default())?;
        output.row(self)?;
        output.flush()
    }

    pub fn into_failure(self) -> Failure {
        Failure::Error { status: self.status, message: self.error }
    }
}

impl From<Failure> for Rejection {
    fn from(failure: Failure) -> Rejection {
        match failure {
            Failure::Error { status, message } => Rejection::new(0, status, message),
            Failure::PipeClosed => unreachable!("reading writes no results"),
        }
    }
}

pub fn unreadable(name: &str, looks_like_path: bool, error: ReadError) -> Rejection {
    let ReadError::Parse(error) = error else {
        return Rejection::new(0, Status::Failed, format!("cannot read {name}: {error}"));
    };
    let message = match looks_like_path {
        true => format!("{name} is neither a file nor a position ({})", error.cause()),
        false => format!("{name}, {error}{}", advice(error.kind())),
    };
    Rejection { id: error.id().cloned(), ..Rejection::new(error.line(), Status::BadInput, message) }
}

/// Says, once in a run, that the tiles have been numbered anew.
pub fn note_numbering(entry: &Entry) {
    static NOTICE: Once = Once::new();
    if entry.counts_from_zero {
        NOTICE
            .call_once(|| notice("the tiles count from 0 beside the blank; in results, each is one higher"));
    }
}

/// The one position of a POSITION argument, and its goal.
pub fn one_position(
    argument: &OsStr,
    reading: &Reading,
) -> std::result::Result<(Position, Target), Rejection> {
    let Source { name, bytes, looks_like_path } = Source::open(argument)?;
    let mut entries =
        reading.entries(bytes).map(|entry| entry.map_err(|error| unreadable(&name, looks_like_path, error)));
    let (Some(entry), None) = (entries.next().transpose()?, entries.next().transpose()?) else {
        return Err(Failure::bad_input(format!("{name} must hold exactly one position")).into());
    };
    note_numbering(&entry);
    let goal = reading.goal(entry.position.board(), own_goal(&entry).as_ref())?;
    Ok((entry.position, goal))
}
