//! What goes wrong in reading a position.

use std::io;

use serde::Serialize;

use super::characters::excerpt;
use super::entry::Id;
use crate::PositionError;
use crate::rules::tile_name;

pub(super) type Result<T, E = ParseError> = std::result::Result<T, E>;

/// Why some text is not a position, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    pub(super) line: usize,
    pub(super) id: Option<Box<Id>>,
    pub(super) kind: Box<ParseErrorKind>,
    pub(super) cause: String,
}

impl ParseError {
    /// The line at fault, counting from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong, without the line. It is short, and safe to print on a terminal.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What is wrong, for a program that words it or advises on it.
    pub fn kind(&self) -> &ParseErrorKind {
        &self.kind
    }

    /// The name of the position at fault, if its label, JSON object or CSV row gives one.
    pub fn id(&self) -> Option<&Id> {
        self.id.as_deref()
    }
}

/// The kinds of [`ParseError`], with their facts. Pieces of the input are short, and safe to print.
///
/// It is serialised with the variant's name, in snake case, under `kind`. A `missing` tile 0 is the blank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum ParseErrorKind {
    #[error("this is a binary file, not text")]
    Binary,
    #[error("the line is longer than the limit of 1 MiB")]
    LongLine,
    #[error("the grid is too large: the largest board is 100x100")]
    TooLarge,
    #[error("{}", PositionError::Size { width: *width, height: *height })]
    Size { width: usize, height: usize },
    #[error("{feature} are not supported")]
    Unsupported { feature: Unsupported },
    #[error("two readings: {doubt}")]
    TwoReadings { doubt: Doubt },
    #[error(
        "two readings: {} and {} are a start and its goal, or two puzzles",
        named(first, "the position above"),
        named(second, "the next one")
    )]
    TwoNames { first: Option<String>, second: Option<String> },

    #[error("the JSON cannot be read: {reason}")]
    Json { reason: String },
    #[error("the record is longer than the limit of {limit}")]
    LongRecord { limit: &'static str },
    #[error("a quote opens in this row and is never closed")]
    OpenQuote,
    #[error(
        "the row has {found} fields, and the header has {expected}: put quotes round a field that has commas"
    )]
    FieldCount { found: usize, expected: usize },
    #[error("no field of this record holds a position")]
    NoField,
    #[error("this line is JSON, and the input began as plain text")]
    JsonInText,
    #[error("this line is a header of CSV, and the input began as plain text: remove the lines above it")]
    CsvInText,
    #[error("`{text}` cannot be the {name} of this position")]
    BadField { name: String, text: String },
    #[error("the {name} is given twice, as `{first}` and as `{second}`")]
    GivenTwice { name: String, first: String, second: String },
    #[error("this record is itself an error: {text}")]
    ErrorRecord { text: String },
    #[error("`{text}` is not an input format: give text, json, csv or tile")]
    NotAFormat { text: String },

    #[error("there is no position in the input")]
    NoPosition,
    #[error("there is no position here: `{text}` is not a tile number")]
    NotAPosition { text: String },
    #[error(
        "`{text}` is not a goal: give last, first, snail, top-row, left-column, fringe, rows, columns or a position"
    )]
    NotAGoal { text: String },
    #[error("`{text}` is not a board: give twelve, WxH (such as 4x3) or a goal position")]
    NotABoard { text: String },
    #[error("a second position starts here; give only one")]
    SecondPosition,
    #[error("this start has no goal after it")]
    NoGoal,
    #[error("this goal has no start: a goal for several positions goes before them")]
    NoStart,
    #[error(
        "this goal came after its start was answered: over a pipe, put it first or write POSITION -> GOAL"
    )]
    LateGoal,
    #[error("no position follows the size {width}x{height}")]
    LoneSize { width: usize, height: usize },
    #[error("{number} is neither a position nor the size of the next one")]
    LoneNumber { number: u32 },
    #[error("{}", wrong_count(*announced, *found))]
    Count { announced: u32, found: usize },

    #[error("`{text}` is not a tile number{}", if text.starts_with("0x") { HEX_HINT } else { "" })]
    NotATile { text: String },
    #[error("tile {tile} appears twice, and {} is missing", tile_name(*missing))]
    Repeated { tile: u32, missing: u32 },
    #[error("tile {tile} is out of range (the highest is {highest}){}",
        missing.map_or(String::new(), |missing| format!(", and {} is missing", tile_name(missing))))]
    OutOfRange { tile: u32, highest: u32, missing: Option<u32> },
    #[error("the blank appears twice, and tile {missing} is missing")]
    TwoBlanks { missing: u32 },
    #[error("there is no blank: write it as 0")]
    NoBlank,
    #[error("{}", PositionError::BadLabel { row: *row, column: *column })]
    BadLabel { row: usize, column: usize },
    #[error("{}", PositionError::Labels { extra: extra.clone(), missing: missing.clone() })]
    Labels { extra: Vec<String>, missing: Vec<String> },
    #[error("{}", PositionError::RepeatedLabel { label: text.clone() })]
    RepeatedLabel { text: String },

    #[error("the shape is in pieces: no tile can get to row {row}, column {column}")]
    Disconnected { row: usize, column: usize },
    #[error("row {row} has {}, and {}", counted(*found, "cell"),
        board.as_ref().map_or(format!("should have {expected}"), |board| format!("the board ({board}) has {expected} there")))]
    RowLength { row: usize, found: usize, expected: usize, board: Option<String> },
    #[error("the position has {}, and {} calls for {expected}", counted(*found, "row"), the_board_or(board, "its size"))]
    RowCount { found: usize, expected: usize, board: Option<String> },
    #[error("the list has {}, and {} has {expected}", counted(*found, "cell"), the_board_or(board, "the size or the list above"))]
    ListLength { found: usize, expected: usize, board: Option<String> },
    #[error("instance {instance} has {found} cells, and should have {expected}")]
    InstanceLength { instance: u32, found: usize, expected: usize },
    #[error("the list has {}, which make no square", counted(*found, "cell"))]
    NoSquare { found: usize },
    #[error("{}", other_board(found, expected))]
    OtherBoard { found: String, expected: String },

    #[error("a {board} board has no cell {cell}")]
    NoSuchCell { cell: u32, board: String },
    #[error("cell {cell} is given to two tiles")]
    SharedCell { cell: u32 },
    #[error("the {} lists {found} of {expected} cells", if *is_goal { "goal" } else { "start" })]
    CellsListed { found: usize, expected: usize, is_goal: bool },
}

const HEX_HINT: &str = " (a position in hex has 16 digits)";

/// A puzzle or a format that is recognised, and cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant")]
pub enum Unsupported {
    #[error("puzzles with two blanks or more")]
    SeveralBlanks,
    #[error("walls between cells")]
    Walls,
    #[error("PDDL files")]
    Pddl,
    #[error("Fifteen's random seeds, unlike its game IDs,")]
    Seed,
}

/// What some text leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant")]
pub enum Doubt {
    #[error("the first number is an instance number, or a tile of a board that is not square")]
    Instance,
    #[error("a grid that is cut short, or one with its highest number for the blank")]
    CutShort,
    #[error("the size gives the width first, or the height")]
    Turned,
    #[error("the line above was read as a whole position, but this one goes on as its second row")]
    WideGrid,
    #[error("the list fills a square, or each of its lines is a row")]
    Wrapped,
    #[error("an empty cell at an end may or may not be the blank; write the blank as 0")]
    EmptyEnd,
    #[error("`#` is the blank, or a hole in a position that has no blank")]
    Hash,
    #[error("`x` is a hole, which is written `#`, or the blank among tiles that count from 0")]
    Cross,
}

impl ParseErrorKind {
    pub(super) fn at(self, line: usize) -> ParseError {
        ParseError { line, id: None, cause: self.to_string(), kind: Box::new(self) }
    }
}

impl Doubt {
    pub(super) fn at(self, line: usize) -> ParseError {
        ParseErrorKind::from(self).at(line)
    }
}

impl PositionError {
    pub(super) fn at(self, line: usize) -> ParseError {
        ParseErrorKind::from(self).at(line)
    }
}

impl From<Doubt> for ParseErrorKind {
    fn from(doubt: Doubt) -> ParseErrorKind {
        ParseErrorKind::TwoReadings { doubt }
    }
}

impl From<Unsupported> for ParseErrorKind {
    fn from(feature: Unsupported) -> ParseErrorKind {
        ParseErrorKind::Unsupported { feature }
    }
}

impl From<PositionError> for ParseErrorKind {
    fn from(error: PositionError) -> ParseErrorKind {
        match error {
            PositionError::Size { width, height } => Self::Size { width, height },
            PositionError::CellCount { found, expected } => Self::ListLength { found, expected, board: None },
            PositionError::Disconnected { row, column } => Self::Disconnected { row, column },
            PositionError::NoBlank => Self::NoBlank,
            PositionError::SeveralBlanks => Unsupported::SeveralBlanks.into(),
            PositionError::BadLabel { row, column } => Self::BadLabel { row, column },
            PositionError::Labels { extra, missing } => {
                let excerpts = |labels: Vec<String>| labels.iter().map(|label| excerpt(label)).collect();
                Self::Labels { extra: excerpts(extra), missing: excerpts(missing) }
            }
            PositionError::RepeatedLabel { label } => Self::RepeatedLabel { text: excerpt(&label) },
            PositionError::TwoBlanks { missing } => Self::TwoBlanks { missing: missing.into() },
            PositionError::Repeated { tile, missing } => {
                Self::Repeated { tile: tile.into(), missing: missing.into() }
            }
            PositionError::OutOfRange { tile, highest, missing } => {
                Self::OutOfRange { tile: tile.into(), highest: highest.into(), missing: Some(missing.into()) }
            }
            PositionError::OtherBoard { position, goal } => {
                Self::OtherBoard { found: position.to_string(), expected: goal.to_string() }
            }
        }
    }
}

/// Why a [`PositionReader`](crate::PositionReader) has no position to give.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The text is at fault.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn the_board_or(board: &Option<String>, otherwise: &str) -> String {
    board.as_ref().map_or(otherwise.to_owned(), |board| format!("the board ({board})"))
}

fn named(name: &Option<String>, otherwise: &str) -> String {
    name.as_ref().map_or(otherwise.to_owned(), |name| format!("`{name}`"))
}

fn wrong_count(announced: u32, found: usize) -> String {
    if found == 0 {
        return format!("{announced} stands alone as a size or a count, but no position follows");
    }
    let found = counted(found, "position");
    format!("{announced} is neither the size of the board nor the count of cases: found {found}")
}

fn other_board(found: &str, expected: &str) -> String {
    if found == expected {
        return "the holes are not where the board has them".to_owned();
    }
    format!("the position is {found}, and the board is {expected}")
}

/// `1 row`, `2 rows`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
