//! From INPUT arguments to batches of positions that share a solver.

use std::cell::RefCell;
use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::path::Path;

use clap::Args;
use slidebase::report::Tag;
use slidebase::{Entry, Id, Metric, Position, Solver, Target};

use crate::failure::{Failure, Result, Status};
use crate::input::{Source, note_numbering};
use crate::options::{RowFormat, RowFormatFlag, Tables};
use crate::output::Output;
use crate::reading::{Reading, ReadingFlags, own_goal};
use crate::rejection::{Rejection, unreadable};
use crate::{effort, stopwatch};

/// Solvers hold their tables open, so only this many are kept.
const SOLVERS_KEPT: usize = 16;

// The arguments of every command that answers a stream of positions.
#[derive(Debug, Args)]
pub struct StreamFlags {
    /// A position, a file of one or many positions, or - [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    format: RowFormatFlag,
    /// Answer one position at a time, and give the seconds that each took, building a table aside
    #[arg(long)]
    timing: bool,
}

impl StreamFlags {
    pub fn stream(&self) -> Stream<'_> {
        Stream {
            inputs: &self.inputs,
            reading: &self.reading,
            format: self.format.format,
            is_timed: self.timing,
        }
    }
}

/// Where positions come from, and how their answers are written.
#[derive(Debug)]
pub struct Stream<'a> {
    pub inputs: &'a [OsString],
    pub reading: &'a ReadingFlags,
    pub format: RowFormat,
    pub is_timed: bool,
}

/// What the input says beside a position.
#[derive(Debug)]
pub struct Case {
    line: usize,
    id: Option<Id>,
    pub moves: Option<String>,
}

/// What a command does with positions.
pub trait Question {
    type Answer;

    /// Its own columns of CSV.
    fn columns(&self) -> Vec<&'static str>;

    fn metric(&self) -> Metric;

    fn solver(&self, tables: &Tables, goal: &Target) -> Solver;

    /// One answer for each position, in order. `cases` are those of the positions.
    fn ask<'a>(
        &'a self,
        solver: &'a Solver,
        positions: &'a [Position],
        cases: &'a [Case],
    ) -> impl Iterator<Item = Result<Self::Answer>>;

    fn show(&self, solver: &Solver, position: &Position, answer: Self::Answer, output: &mut Output)
    -> Result;
}

impl Stream<'_> {
    /// Answers every position, in order and in constant memory. Bad input costs only its own answer.
    pub fn answer(&self, question: &impl Question, tables: &Tables, output: &mut Output) -> Result {
        let reading = self.reading.read()?;
        let mut columns = [&["id", "position", "solvable"], &question.columns()[..]].concat();
        columns.extend(self.is_timed.then_some("seconds"));
        columns.extend(["reason", "error", "line"]);
        output.begin_rows(self.format, columns, question.metric())?;
        let batch = RefCell::new(Batch {
            stream: self,
            reading: &reading,
            question,
            tables,
            output,
            solvers: Vec::new(),
            name: String::new(),
            positions: Vec::new(),
            cases: Vec::new(),
            failure: None,
        });
        for argument in self.arguments() {
            let Source { name, bytes, looks_like_path } = match Source::open(&argument) {
                Ok(source) => source,
                Err(failure) => {
                    Rejection::from(failure).skip(batch.borrow_mut().output)?;
                    continue;
                }
            };
            batch.borrow_mut().name.clone_from(&name);
            // Whoever writes the input may be waiting for the answers so far before writing more.
            let answer_first = || {
                let mut batch = batch.borrow_mut();
                batch.failure = batch.answer().and_then(|()| batch.output.flush()).err();
                batch.failure.is_none()
            };
            for entry in reading.entries(ReadAfter { bytes, before: answer_first }) {
                let mut batch = batch.borrow_mut();
                batch.failure.take().map_or(Ok(()), Err)?;
                match entry {
                    Ok(entry) => batch.push(entry)?,
                    Err(error) => {
                        batch.answer()?;
                        let rejection = unreadable(&name, looks_like_path, error);
                        if rejection.status != Status::BadInput {
                            return Err(rejection.into_failure());
                        }
                        rejection.skip(batch.output)?;
                    }
                }
            }
            batch.borrow_mut().answer()?;
        }
        Ok(())
    }

    fn arguments(&self) -> Vec<OsString> {
        let is_one_cell = |first: &OsString| first.len() <= 2 && first != "-" && !Path::new(first).exists();
        match self.inputs {
            [] => vec!["-".into()],
            // A position typed without quotes.
            [first, _, ..] if is_one_cell(first) => vec![self.inputs.join(OsStr::new(" "))],
            inputs => inputs.to_vec(),
        }
    }
}

/// Calls `before` ahead of every read, which might block; and fails if that returns false.
struct ReadAfter<F> {
    bytes: Box<dyn Read>,
    before: F,
}

impl<F: Fn() -> bool> Read for ReadAfter<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if (self.before)() { self.bytes.read(buffer) } else { Err(io::ErrorKind::Other.into()) }
    }
}

/// Positions that have been read and not yet answered. All are for the first of the solvers.
struct Batch<'a, Q> {
    stream: &'a Stream<'a>,
    reading: &'a Reading<'a>,
    question: &'a Q,
    tables: &'a Tables,
    output: &'a mut Output,
    /// Each with the goal that its positions' file gave, if any; the latest used comes first.
    solvers: Vec<(Option<Target>, Solver)>,
    name: String,
    positions: Vec<Position>,
    cases: Vec<Case>,
    failure: Option<Failure>,
}

impl<Q: Question> Batch<'_, Q> {
    fn push(&mut self, entry: Entry) -> Result {
        note_numbering(&entry);
        let goal = own_goal(&entry);
        let Entry { position, line, id, moves, .. } = entry;
        let fits = |(in_file, solver): &(Option<Target>, Solver)| {
            *in_file == goal && solver.goal().board() == position.board()
        };
        match self.solvers.iter().position(fits) {
            Some(0) => {}
            Some(known) => {
                self.answer()?;
                self.solvers[..=known].rotate_right(1);
            }
            None => {
                self.answer()?;
                let target = match self.reading.goal(position.board(), goal.as_ref()) {
                    Err(Failure::Error { status: Status::BadInput, message }) => {
                        return Rejection::of_question(&self.name, line, id, &message).skip(self.output);
                    }
                    target => target?,
                };
                let solver = self.question.solver(self.tables, &target);
                self.solvers.truncate(SOLVERS_KEPT - 1);
                self.solvers.insert(0, (goal, solver));
            }
        }
        self.positions.push(position);
        self.cases.push(Case { line, id, moves });
        Ok(())
    }

    fn answer(&mut self) -> Result {
        let Some((_, solver)) = self.solvers.first().filter(|_| !self.positions.is_empty()) else {
            return Ok(());
        };
        let is_slow = !solver.answers_by_table();
        let together = if self.stream.is_timed { 1 } else { self.positions.len() };
        for (positions, cases) in self.positions.chunks(together).zip(self.cases.chunks(together)) {
            let mut answers = self.question.ask(solver, positions, cases);
            let mut next_answer = || answers.next().expect("each position has an answer");
            for (position, Case { line, id, .. }) in positions.iter().zip(cases) {
                if effort::is_interrupted() {
                    let message = format!("interrupted before line {line} of {}", self.name);
                    return Err(Failure::Error { status: Status::Interrupted, message });
                }
                let (answer, seconds) = match self.stream.is_timed {
                    true => {
                        let (answer, seconds) = stopwatch::time(&mut next_answer);
                        (answer, Some(seconds))
                    }
                    false => (next_answer(), None),
                };
                let show = |answer| {
                    self.output.tag(Tag { id: id.clone(), seconds })?;
                    self.question.show(solver, position, answer, self.output)
                };
                match answer.and_then(show) {
                    Err(Failure::Error { status: Status::BadInput, message }) => {
                        Rejection::of_question(&self.name, *line, id.clone(), &message).skip(self.output)?;
                    }
                    shown => shown?,
                }
                if is_slow {
                    self.output.flush()?;
                }
            }
        }
        self.positions.clear();
        self.cases.clear();
        Ok(())
    }
}
