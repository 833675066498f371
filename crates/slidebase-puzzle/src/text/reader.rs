//! A stream of positions.

use std::io::BufRead;

use super::characters::plain;
use super::csv::Csv;
use super::dialect::{self, InputFormat};
use super::entry::Entry;
use super::error::ReadError;
use super::found::Record;
use super::json::Json;
use super::pairs::Pairs;
use super::plain::Records;
use super::settings::{Pairing, Settings};
use super::source::Source;
use super::{fields, tile_file};
use crate::{Board, Goal};

/// Reads positions in any form, in constant memory.
///
/// The result depends only on the bytes, never on how they arrive. If their writer waits for each answer, see
/// [`PositionReader::over_pipe`].
///
/// ```
/// let text = "1 2 3\n4 0 5\n\n1 2/2 0\n123456708\n";
/// let entries: Vec<_> = slidebase_puzzle::PositionReader::new(text.as_bytes()).collect();
/// assert_eq!(entries[0].as_ref().unwrap().position.to_string(), "1 2 3/4 0 5");
/// assert_eq!(entries[1].as_ref().unwrap_err().to_string(), "line 4: tile 2 appears twice, and 3 is missing");
/// assert_eq!(entries[2].as_ref().unwrap().line, 5);
/// ```
///
/// # Errors
/// A bad position yields one error in its place, and reading goes on. A binary file, a line longer than
/// 1 MiB or a failure of the source yields an error and ends the stream. So does an input with no position.
#[derive(Debug)]
pub struct PositionReader<R> {
    settings: Settings,
    asked: Option<InputFormat>,
    dialect: Dialect<R>,
    pairs: Pairs,
}

#[derive(Debug)]
enum Dialect<R> {
    Unknown(Source<R>),
    Text(Source<R>, Box<Records>),
    Json(Source<R>, Json),
    Csv(Box<Csv<R>>),
    Tile(Source<R>),
    /// With what broke the input off.
    Ended(Option<ReadError>),
}

impl<R: BufRead> PositionReader<R> {
    /// A reader that takes each position's shape from the way that it is written.
    pub fn new(source: R) -> PositionReader<R> {
        PositionReader::with_settings(source, Settings::default())
    }

    pub(super) fn with_settings(source: R, settings: Settings) -> PositionReader<R> {
        PositionReader {
            settings,
            asked: None,
            dialect: Dialect::Unknown(Source::new(source)),
            pairs: Pairs::default(),
        }
    }

    /// Gives flat lists the shape of `board`, and makes a position on any other board an error.
    #[must_use]
    pub fn on_board(mut self, board: Board) -> PositionReader<R> {
        self.settings.board = Some(board);
        self
    }

    /// Reads positions on the board of `goal` and in its labels, unless the input gives them another goal. Equal
    /// tiles are numbered in reading order.
    #[must_use]
    pub fn by_default_toward(mut self, goal: &Goal) -> PositionReader<R> {
        self.settings.aim_at(goal);
        self
    }

    /// As [`PositionReader::by_default_toward`], but a goal with labels holds whatever the input says.
    #[must_use]
    pub fn toward(mut self, goal: &Goal) -> PositionReader<R> {
        self.settings.keeps_goal = !goal.is_plain();
        self.by_default_toward(goal)
    }

    /// Takes `symbol` for the blank. If that leaves a tile 0, the tiles count from 0.
    #[must_use]
    pub fn with_blank(mut self, symbol: &str) -> PositionReader<R> {
        self.settings.blank = Some(plain(symbol.trim()).into_owned());
        self
    }

    /// Takes positions in twos, a start and then its [`Entry::goal`]; or with `false`, each as a puzzle of its
    /// own, whatever it is called.
    #[must_use]
    pub fn in_pairs(mut self, in_pairs: bool) -> PositionReader<R> {
        self.settings.pairing = if in_pairs { Pairing::InTwos } else { Pairing::Never };
        self
    }

    /// Reads the input in this dialect, in place of the one that its start shows.
    #[must_use]
    pub fn in_format(mut self, format: InputFormat) -> PositionReader<R> {
        self.asked = Some(format);
        self
    }

    /// Yields a position with no name as soon as it is complete, since its writer may be waiting for the answer.
    /// A goal that comes for it after that is an error.
    #[must_use]
    pub fn over_pipe(mut self) -> PositionReader<R> {
        self.settings.is_pipe = true;
        self
    }

    /// Whether all that was read is two positions on one board, of which nothing says whether the second is the
    /// goal of the first.
    pub fn may_have_been_pair(&self) -> bool {
        self.pairs.may_be_pair()
    }

    /// Chooses the dialect, and keeps what the titles above it say.
    fn begin(&mut self, mut source: Source<R>) -> Dialect<R> {
        let (format, mut records) = dialect::choose(&mut source, self.asked, &self.settings);
        let dialect = match format {
            InputFormat::Text => return Dialect::Text(source, records),
            InputFormat::Json => Dialect::Json(source, Json::default()),
            InputFormat::Csv => Dialect::Csv(Box::new(Csv::new(source))),
            InputFormat::Tile => Dialect::Tile(source),
        };
        records.hand_over(&mut self.settings);
        while let Some(record) = records.pop() {
            self.pairs.take(record, &self.settings, &fields::read);
        }
        dialect
    }

    /// Reads a little more of the input.
    fn advance(&mut self) {
        let settings = &self.settings;
        let record = match &mut self.dialect {
            Dialect::Text(source, records) => records.next(source, settings),
            Dialect::Json(source, json) => json.next(source).map(Record::Fields),
            Dialect::Csv(csv) => csv.next().map(Record::Fields),
            Dialect::Tile(source) => tile_file::next(source, settings).map(Record::Position),
            Dialect::Unknown(_) | Dialect::Ended(_) => None,
        };
        if let Some(record) = record {
            return self.pairs.take(record, settings, &fields::read);
        }
        let failure = match std::mem::replace(&mut self.dialect, Dialect::Ended(None)) {
            Dialect::Unknown(source) => {
                self.dialect = self.begin(source);
                return;
            }
            Dialect::Text(source, _) | Dialect::Json(source, _) | Dialect::Tile(source) => source.failure,
            Dialect::Csv(mut csv) => csv.failure().take(),
            Dialect::Ended(failure) => failure,
        };
        match failure {
            Some(_) => self.pairs.break_off(),
            None => self.pairs.finish(settings),
        }
        self.dialect = Dialect::Ended(failure);
    }
}

impl<R: BufRead> Iterator for PositionReader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let has_ended = matches!(self.dialect, Dialect::Ended(_));
            if let Some(result) = self.pairs.pop(!has_ended && !self.settings.is_pipe) {
                return Some(result.map_err(ReadError::Parse));
            }
            match &mut self.dialect {
                Dialect::Ended(failure) => return failure.take().map(Err),
                Dialect::Text(source, records) if self.pairs.is_idle(&self.settings) => {
                    if let Some(entry) = records.next_by_shortcut(source) {
                        self.pairs.count_one();
                        return Some(Ok(entry));
                    }
                }
                _ => {}
            }
            self.advance();
        }
    }
}

impl<R: BufRead> std::iter::FusedIterator for PositionReader<R> {}
