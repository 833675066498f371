//! Every public item of the release, with its type. If this does not compile, a user's program does not either.
//! Add to it at each release, and take nothing away.
#![cfg(feature = "serve")]
#![allow(clippy::type_complexity, dead_code, reason = "it spells types out, and is only compiled")]

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::iter::FusedIterator;
use std::net::SocketAddr;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use slidebase::*;
use slidebase_gen::{Cost, Generator, Phase, Progress};
use slidebase_web::{ServeError, Server};

type Reader = PositionReader<&'static [u8]>;

trait Plain: Send + Sync + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + UnwindSafe + RefUnwindSafe> Plain for T {}

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn holds<T: $($bounds)+>() {}
        holds::<$type>();
    }};
}

macro_rules! fields {
    ($type:ident $(::$variant:ident)?: $($name:ident: $field:ty),+) => {
        let _ = |value: $type| match value {
            $type $(::$variant)? { $($name),+, .. } => { $(let _: $field = $name;)+ }
            #[allow(unreachable_patterns)]
            _ => {}
        };
    };
}

struct OwnBuilder;

impl Builder for OwnBuilder {
    fn build_missing(&self, _: &TableFile) -> Result<(), Error> {
        Ok(())
    }
}

fn traits() {
    implements!(Error: Send + Sync + StdError + From<PositionError> + From<IllegalMove>);
    implements!(Fault: Plain + Clone + Eq + StdError);
    implements!(Table: Plain + Debug);
    implements!(Histogram: Plain + Clone + Debug + Eq);
    implements!(Board: Plain + Clone + Debug + Eq + Hash + Display + FromStr);
    implements!(Goal: Plain + Clone + Debug + Default + Eq + From<Position> + Display + FromStr);
    implements!(IllegalMove: Plain + Copy + Eq + StdError);
    implements!(Move: Plain + Copy + Debug + Ord + Hash + Display);
    implements!(Position: Plain + Clone + Eq + Hash + Display + Debug + FromStr);
    implements!(PositionError: Plain + Clone + Eq + StdError);
    implements!(Unsolvable: Plain + Copy + Eq + StdError);
    implements!(AllSolutions: Plain + Clone + Debug + Iterator<Item = Vec<Move>>);
    implements!(Analysis: Plain + Clone + Debug + Eq);
    implements!(Answer: Plain + Clone + Debug + Eq);
    implements!(Choice: Plain + Copy + Debug + Eq);
    implements!(Difficulty: Plain + Copy + Debug + Default + Eq);
    implements!(Distance: Plain + Copy + Debug + Eq);
    implements!(Method: Plain + Copy + Debug + Eq + Display);
    implements!(Mistake: Plain + Clone + Debug + Eq);
    implements!(Solution: Plain + Clone + Debug + Eq);
    implements!(Solver: Send + Sync + Clone + Debug);
    implements!(Stage: Plain + Clone + Debug + Eq);
    implements!(TableFile: Plain + Clone + Debug);
    implements!(TableKind: Plain + Copy + Debug + Eq + Display);
    implements!(Tablebase: Send + Sync + Clone + Default + Debug);
    implements!(Entry: Plain + Clone + Debug + Eq);
    implements!(MovesError: Plain + Clone + Eq + StdError);
    implements!(Notation: Plain + Copy + Debug + Default + Eq + Hash + FromStr + Display);
    implements!(ParseError: Plain + Clone + Eq + StdError);
    implements!(Reader: Send + Sync + Debug + Iterator<Item = Result<Entry, ReadError>> + FusedIterator);
    implements!(ReadError: Send + Sync + StdError + From<ParseError> + From<io::Error>);
    implements!(Cost: Plain + Copy + Debug + PartialEq);
    implements!(Generator: Send + Sync + Clone + Default + Builder + Debug);
    implements!(Phase: Plain + Copy + Debug + Eq);
    implements!(Progress<'static>: Plain + Copy + Debug);
    implements!(Server: Plain + Debug);
    implements!(ServeError: Send + Sync + StdError);
    implements!(Position: FromStr<Err = ParseError>);
    implements!(Board: FromStr<Err = ParseError>);
    implements!(Goal: FromStr<Err = ParseError>);
}

fn fields_and_variants() {
    fields!(Error::MissingTable: path: PathBuf, command: String);
    fields!(Error::BadTable: path: PathBuf, fault: Fault, command: String);
    fields!(Error::Io: action: &'static str, path: PathBuf, cause: io::Error);
    fields!(Error::Unfinished: lower_bound: u32);
    let _ = Fault::NotATable;
    fields!(Fault::NewerVersion: found: u32, supported: u32);
    fields!(Fault::OtherBoard: holds: String);
    fields!(Fault::CutShort: actual: u64, expected: u64);
    fields!(Fault::TooLong: actual: u64, expected: u64);
    fields!(Fault::Checksum: first: u64, last: u64);
    let _ = Goal::Usual;
    let _ = Goal::Last;
    let _ = Goal::First;
    let _ = Goal::Snail;
    fields!(IllegalMove: number: usize, step: Move);
    let _ = Move::Down;
    let _ = Move::Left;
    let _ = Move::Right;
    let _ = Move::Up;
    let _ = |width: usize, height: usize| PositionError::Size { width, height };
    let _ = |found: usize, expected: usize| PositionError::CellCount { found, expected };
    let _ = |row: usize, column: usize| PositionError::Disconnected { row, column };
    let _ = PositionError::NoBlank;
    let _ = |missing: u16| PositionError::TwoBlanks { missing };
    let _ = |tile: u16, missing: u16| PositionError::Repeated { tile, missing };
    let _ = |tile: u16, highest: u16, missing: u16| PositionError::OutOfRange { tile, highest, missing };
    let _ = |position: Board, goal: Board| PositionError::OtherBoard { position, goal };
    let _ = Unsolvable::Parity;
    fields!(Unsolvable::ShutIn: tile: u16);
    fields!(Unsolvable::RingOrder: tile: u16);
    fields!(Analysis: shortest: u32, remaining: u32, line_slides: usize, mistakes: Vec<Mistake>);
    fields!(Answer::OverLimit: lower_bound: u32);
    fields!(Choice: step: Move, tile: u16, distance: Distance);
    let _ = Difficulty::Any;
    let _ = Difficulty::Hardest;
    fields!(Distance: length: u32, optimal: bool);
    let _ = Method::Table;
    let _ = Method::Patterns;
    let _ = Method::LinearConflict;
    let _ = Method::Beam;
    let _ = Method::Rows;
    fields!(Mistake: number: usize, position: Position, played: Vec<Move>, better: Vec<Move>);
    fields!(Solution: moves: Vec<Move>, lower_bound: u32, method: Method, nodes: u64, stages: Vec<Stage>);
    fields!(Stage: name: String, moves: Range<usize>);
    let _ = TableKind::Full;
    let _ = TableKind::Patterns;
    fields!(Entry: position: Position, line: usize, goal: Option<Position>);
    let _ = Notation::Blank;
    let _ = Notation::Tile;
    let _ = Notation::Numbers;
    fields!(Cost: memory: f64, disk: f64, core_seconds: f64);
    let _ = Phase::Waiting;
    let _ = Phase::Starting;
    let _ = Phase::Searching;
    let _ = Phase::Writing;
    let _ = Phase::Ended;
    fields!(Progress: file: Option<&TableFile>, cost: Cost, phase: Phase, share: f64);
    let _ = |port: u16| ServeError::PortInUse { port };
    let _ = |port: u16, cause: io::Error| ServeError::Io { port, cause };
}

/// These may gain no variant, since users can match them whole.
fn closed_enums(step: Move, notation: Notation, error: ReadError) {
    let (Move::Down | Move::Left | Move::Right | Move::Up) = step;
    let (Notation::Blank | Notation::Tile | Notation::Numbers) = notation;
    let (ReadError::Parse(_) | ReadError::Io(_)) = error;
}

fn functions_and_constants() {
    let _: fn(PositionError) -> Error = Error::Position;
    let _: fn(IllegalMove) -> Error = Error::IllegalMove;
    let _: fn(String) -> Error = Error::Unsupported;
    let _: fn(String) -> Error = Error::Resources;
    let _: fn(&Error) -> bool = Error::is_bad_input;
    let _: fn(String) -> Fault = Fault::Inconsistent;
    let _: fn(&Table) -> &Position = Table::goal;
    let _: fn(&Table) -> &Histogram = Table::histogram;
    let _: fn(&Table) -> bool = Table::has_every_cell;
    let _: fn(&Table, &Position) -> Result<Option<u32>, Error> = Table::distance;
    let _: fn(&Table, &Position) -> Result<Option<Move>, Error> = Table::best_move;
    let _: fn(&Table, &Position) -> Result<Option<Vec<Move>>, Error> = Table::solution;
    let _: fn(&Table, &[Position]) -> Result<Vec<Option<u32>>, Error> = Table::distances;
    let _: fn(&Table, &[Position]) -> Result<Vec<Option<Vec<Move>>>, Error> = Table::solutions;
    let _: fn(Vec<u64>) -> Histogram = Histogram::new;
    let _: fn(&Position) -> Option<(Histogram, &'static str)> = Histogram::audited;
    let _: fn(&Histogram) -> &[u64] = Histogram::counts;
    let _: fn(&Histogram) -> u64 = Histogram::states;
    let _: fn(&Histogram) -> u32 = Histogram::diameter;
    let _: fn(&Histogram) -> f64 = Histogram::mean;
    let _: fn(&Histogram) -> u32 = Histogram::median;
    const _: usize = Board::MAX_SIDE;
    let _: fn(usize, usize) -> Result<Board, PositionError> = Board::rectangle;
    let _: fn() -> Board = Board::twelve;
    let _: fn(&Board) -> usize = Board::width;
    let _: fn(&Board) -> usize = Board::height;
    let _: fn(&Board) -> usize = Board::cell_count;
    let _: fn(&Board) -> bool = Board::has_holes;
    let _: fn(&Board, usize, Move) -> Option<usize> = Board::neighbour;
    let _: fn(Position) -> Goal = Goal::Position;
    let _: fn(&Goal, &Board) -> Result<Position, PositionError> = Goal::on;
    let _: fn(&Position) -> Goal = Goal::of;
    let _: fn(&str) -> Result<Position, ParseError> = Goal::parse_board;
    const _: [Move; 4] = Move::ALL;
    let _: fn(Move) -> Move = Move::reverse;
    let _: fn(&[Move]) -> usize = Move::line_slides;
    let _: fn(Move) -> char = Move::letter;
    const _: u16 = Position::HOLE;
    let _: fn(usize, usize, &[u16]) -> Result<Position, PositionError> = Position::new;
    let _: fn(&Position) -> &Board = Position::board;
    let _: fn(&Position) -> &[u16] = Position::tiles;
    let _: fn(&Position) -> usize = Position::blank;
    let _: fn(&mut Position, Move) -> Option<u16> = Position::slide;
    let _: fn(&Position, &[Move]) -> Result<Position, IllegalMove> = Position::after;
    let _: fn(&AllSolutions) -> u128 = AllSolutions::total;
    let _: fn(&AllSolutions) -> u32 = AllSolutions::length;
    let _: fn(Solution) -> Answer = Answer::Solved;
    let _: fn(Unsolvable) -> Answer = Answer::Unsolvable;
    let _: fn(&Answer) -> Option<&Solution> = Answer::solution;
    let _: fn(u32) -> Difficulty = Difficulty::Distance;
    let _: fn(Method) -> &'static str = Method::name;
    let _: fn(&Mistake) -> usize = Mistake::lost;
    let _: fn(&Solution) -> bool = Solution::is_optimal;
    let _: fn(&Solver, &Position) -> Result<Vec<Choice>, Error> = Solver::moves;
    let _: fn(&Solver, &Position, &[Move]) -> Result<Option<Analysis>, Error> = Solver::analyse;
    let _: fn(&Solver, &Position) -> Result<Answer, Error> = Solver::solve;
    let _: fn(&Solver, &Position) -> Result<Option<Distance>, Error> = Solver::distance;
    let _: fn(&Solver) -> bool = Solver::answers_by_table;
    let _: fn(&Solver, &Position) -> Result<Option<AllSolutions>, Error> = Solver::all_solutions;
    let _: fn(Solver, usize) -> Solver = Solver::threads;
    let _: fn(Solver, Duration) -> Solver = Solver::time_limit;
    let _: fn(Solver, u32) -> Solver = Solver::max_moves;
    let _: fn(Solver, bool) -> Solver = Solver::optimal;
    let _: fn(Solver) -> Solver = Solver::by_rows;
    let _: fn(Solver, Arc<AtomicBool>) -> Solver = Solver::stop_when;
    let _: fn(&Solver) -> &Position = Solver::goal;
    let _: fn(&Solver, &Position) -> Result<Option<Unsolvable>, Error> = Solver::why_unsolvable;
    let _: fn(&Solver, &Position) -> Vec<Goal> = Solver::named_goals_for;
    let _: fn(&Solver) -> f64 = Solver::solvable_count;
    let _: fn(&Solver, &Position) -> Result<Option<Move>, Error> = Solver::best_move;
    let _: fn(&Solver) -> Result<&Table, Error> = Solver::table;
    let _: fn(&Solver, usize) -> Result<Vec<Position>, Error> = Solver::hardest;
    let _: fn(&TableFile) -> Result<(), Error> = TableFile::check;
    let _: fn(&TableFile) -> &Path = TableFile::path;
    let _: fn(&TableFile) -> &Path = TableFile::folder;
    let _: fn(&TableFile) -> TableKind = TableFile::kind;
    let _: fn(&TableFile) -> &Position = TableFile::goal;
    let _: fn(&TableFile) -> bool = TableFile::exists;
    let _: fn(&Tablebase) -> &Path = Tablebase::folder;
    let _: fn(&Tablebase, &Position) -> Solver = Tablebase::solver;
    let _: fn(&Tablebase, &Position) -> Result<TableFile, Error> = Tablebase::file_for;
    let _: fn(&Tablebase) -> Result<Vec<(PathBuf, Option<TableFile>)>, Error> = Tablebase::list;
    let _: fn(&MovesError) -> Option<usize> = MovesError::number;
    let _: fn(Notation, &Position, &[Move]) -> String = Notation::write;
    let _: fn(Notation, &Position, &str) -> Result<Vec<Move>, MovesError> = Notation::read;
    let _: fn(&ParseError) -> usize = ParseError::line;
    let _: fn(&ParseError) -> &str = ParseError::cause;
    let _: fn(ParseError) -> ReadError = ReadError::Parse;
    let _: fn(io::Error) -> ReadError = ReadError::Io;
    let _: fn() -> Generator = Generator::new;
    let _: fn(Generator, usize) -> Generator = Generator::threads;
    let _: fn(Generator, bool) -> Generator = Generator::every_cell;
    let _: fn(Generator, bool) -> Generator = Generator::force;
    let _: fn(&Generator, &TableFile) -> Cost = Generator::cost;
    let _: fn(&Generator, &Position) -> Cost = Generator::count_cost;
    let _: fn(&Generator, &TableFile) -> Result<bool, Error> = Generator::generate;
    let _: fn(&Generator, &Position) -> Result<Histogram, Error> = Generator::count;
    let _: fn(&Path, u16) -> Result<Server, ServeError> = Server::bind;
    let _: fn(&Server) -> SocketAddr = Server::address;
    let _: fn(Server) -> Result<(), ServeError> = Server::run;
    const _: char = Move::Up.reverse().letter();
}

fn generic_functions() {
    let _ = |path: &Path, goal: &Position| -> Result<Table, Error> { Table::open(path, goal) };
    let _ = |a: &Histogram| -> Vec<f64> { Histogram::shares(a).collect() };
    let _ = |a: &Board, b: usize| -> Vec<(Move, usize)> { Board::neighbours(a, b).collect() };
    let _ = |a: &Board| -> Vec<usize> { Board::cells(a).collect() };
    let _ = |a: &Position| -> Vec<(Move, Position)> { Position::successors(a).collect() };
    let _ = |position: &Position| -> String { position.grid().to_string() };
    let _ = |a: &Solver, b: &[Position]| -> Vec<Result<Answer, Error>> { Solver::solve_many(a, b).collect() };
    let _ = |a: &Solver, b: &[Position]| -> Vec<Result<Option<Distance>, Error>> {
        Solver::distances(a, b).collect()
    };
    let _ =
        |solver: &Solver| -> Result<Vec<Position>, Error> { solver.sample(Difficulty::Any, 1u64)?.collect() };
    let _ = |solver: Solver| -> Solver { solver.on_bound(|_: u32| ()) };
    let _ = |file: &TableFile| -> Result<(), Error> { file.verify(1usize, |_: f64| ()) };
    let _ = |file: &TableFile| -> Result<(), Error> { file.prove(1usize, |_: f64| ()) };
    let _ = || -> [Tablebase; 2] { [Tablebase::new("text"), Tablebase::new(PathBuf::new())] };
    let _ = |tables: Tablebase| -> Tablebase { tables.with_builder(OwnBuilder) };
    let _ = |text: &'static [u8]| -> Reader { PositionReader::new(text) };
    let _ = |reader: Reader, board: Board| -> Reader { reader.on_board(board) };
    let _ = |generator: Generator| -> Generator { generator.on_progress(|_: Progress| ()) };
}
