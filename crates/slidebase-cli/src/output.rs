//! Results on standard output, messages on standard error, and the exit code so far.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use serde::Serialize;
use slidebase::report::{Subject, Tag, Tagged};
use slidebase::{Metric, Notation, Options};

use crate::csv::Csv;
use crate::failure::{Result, Status};
use crate::format::Format;
use crate::spinner;

pub struct Output {
    writer: BufWriter<Stdout>,
    /// A person is reading, so boards are drawn and notations named.
    pub is_terminal: bool,
    has_colour: bool,
    status: Status,
    rows: Rows,
    /// What belongs to the answer that is being written.
    tag: Tag,
}

enum Rows {
    Text,
    Json,
    Csv(Csv),
}

impl Output {
    pub fn new() -> Output {
        let stdout = io::stdout();
        let is_terminal = stdout.is_terminal();
        // On Windows it is making the stream that turns escape sequences on.
        let has_colour =
            is_terminal && AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
        let writer = BufWriter::with_capacity(1 << 16, Stdout { lock: stdout.lock(), is_terminal });
        Output {
            writer,
            is_terminal,
            has_colour,
            status: Status::Answered,
            rows: Rows::Text,
            tag: Tag::default(),
        }
    }

    /// Lets `write!` and `writeln!` write results.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result {
        Ok(self.writer.write_fmt(text)?)
    }

    pub fn json(&mut self, object: &impl Serialize) -> Result {
        serde_json::to_writer(&mut self.writer, object).map_err(io::Error::from)?;
        Ok(self.writer.write_all(b"\n")?)
    }

    /// Sets the format of [`Output::row`], and the columns that it has in CSV.
    pub fn begin_rows(&mut self, format: Format, mut columns: Vec<&'static str>, options: &Options) {
        columns.extend((options.metric == Some(Metric::Slides)).then_some("metric"));
        self.rows = match format {
            Format::Text => Rows::Text,
            Format::Json => Rows::Json,
            Format::Csv => Rows::Csv(Csv::new(columns)),
        };
    }

    pub fn is_text(&self) -> bool {
        matches!(self.rows, Rows::Text)
    }

    pub fn is_csv(&self) -> bool {
        matches!(self.rows, Rows::Csv(_))
    }

    /// Tags the rows that follow. Text shows an id only to a person, or beside a time.
    pub fn tag(&mut self, tag: Tag) -> Result {
        if self.is_text() {
            let id = tag.id.as_ref().map(|id| id.to_string().escape_debug().to_string());
            match (id, tag.seconds) {
                (Some(id), Some(seconds)) => write!(self, "{id}, {seconds:.6} s:")?,
                (None, Some(seconds)) => write!(self, "{seconds:.6} s:")?,
                (Some(id), None) if self.is_terminal => write!(self, "{id}:")?,
                _ => return Ok(()),
            }
            write!(self, "{}", if self.is_terminal { '\n' } else { ' ' })?;
        }
        self.tag = tag;
        Ok(())
    }

    /// Writes a row of JSON or CSV; in text, nothing.
    pub fn row(&mut self, report: &impl Serialize) -> Result {
        let tagged = Tagged { tag: &self.tag, report };
        match &mut self.rows {
            Rows::Text => Ok(()),
            Rows::Csv(csv) => Ok(csv.write(&tagged, &mut self.writer)?),
            Rows::Json => {
                serde_json::to_writer(&mut self.writer, &tagged).map_err(io::Error::from)?;
                Ok(self.writer.write_all(b"\n")?)
            }
        }
    }

    /// Ends the results. CSV with no rows still gets its header.
    pub fn finish(&mut self) -> Result {
        if let Rows::Csv(csv) = &mut self.rows {
            csv.begin(&mut self.writer)?;
        }
        self.flush()
    }

    pub fn flush(&mut self) -> Result {
        Ok(self.writer.flush()?)
    }

    pub fn bold(&self, text: impl Display) -> String {
        let style = if self.has_colour { Style::new().bold() } else { Style::new() };
        format!("{style}{text}{style:#}")
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn complain(&mut self, status: Status, message: &str) {
        self.raise(status);
        notice(format_args!("error: {message}"));
    }

    /// Writes an answer about a position as a row, or its "unsolvable" line. Returns whether that was all.
    pub fn settle(&mut self, report: &impl Serialize, subject: &Subject) -> Result<bool> {
        if !subject.solvable {
            self.raise(Status::NoSolution);
        }
        if !self.is_text() {
            self.row(report)?;
        } else if let Some(reason) = &subject.reason {
            let goals: Vec<String> =
                subject.solvable_under.iter().flatten().map(|goal| format!("--goal {goal}")).collect();
            let hint = if goals.is_empty() {
                String::new()
            } else {
                format!(" It is solvable with {}.", goals.join(" or "))
            };
            writeln!(self, "{}: {reason}.{hint}", self.bold("unsolvable"))?;
        }
        Ok(!self.is_text() || !subject.solvable)
    }

    /// On a terminal, says how to read the moves.
    pub fn name_notation(&mut self, notation: Notation) -> Result {
        let meaning = match notation {
            Notation::Tile => "each letter is the way that a tile goes",
            Notation::Numbers => "each number is the tile that moves",
            _ => "each letter is the way that the blank goes",
        };
        if self.is_terminal { writeln!(self, "(--notation {notation}: {meaning})") } else { Ok(()) }
    }
}

/// Standard output, which on a terminal shares the screen with the spinner.
struct Stdout {
    lock: StdoutLock<'static>,
    is_terminal: bool,
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal { spinner::hidden(|| self.lock.write(bytes)) } else { self.lock.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.lock.flush()
    }
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
pub fn notice(message: impl Display) {
    let _ = spinner::hidden(|| io::stderr().write_all(format!("{message}\n").as_bytes()));
}

/// `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// What a metric counts, in the singular.
pub fn unit(metric: Metric) -> &'static str {
    if metric == Metric::Slides { "slide" } else { "move" }
}

/// `1 move`, `2 moves`.
pub fn counted(number: impl TryInto<u128>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u128::MAX);
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}
