//! From INPUT arguments to batches of positions that share a solver.

use std::cell::RefCell;
use std::ffi::{OsStr, OsString};
use std::io::{self, BufReader, Read};
use std::path::Path;

use clap::Args;
use slidebase::report::Tag;
use slidebase::{Entry, Goal, Id, Metric, Options, Position, ReadError, Reading, Solver};

use crate::failure::{Failure, Result, Status};
use crate::format::{Format, RowFormatFlag};
use crate::input::{Source, note_numbering, unreadable};
use crate::output::{Output, notice};
use crate::rejection::Rejection;
use crate::session::{Session, Tables, is_interrupted};

// The arguments of every command that answers a stream of positions.
#[derive(Debug, Args)]
pub struct StreamArguments {
    /// A position, a file of one or many positions, or - [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    #[command(flatten)]
    format: RowFormatFlag,
}

impl StreamArguments {
    pub fn stream<'a>(&'a self, options: &'a Options) -> Stream<'a> {
        Stream { inputs: &self.inputs, options, format: self.format.format }
    }
}

/// Where positions come from, and how their answers are written.
#[derive(Debug)]
pub struct Stream<'a> {
    pub inputs: &'a [OsString],
    pub options: &'a Options,
    pub format: Format,
}

/// What the input says beside a position.
#[derive(Debug)]
pub struct Case {
    line: usize,
    pub id: Option<Id>,
    pub moves: Option<String>,
}

/// What a command does with positions.
pub trait Question: Sync {
    type Answer: Send;

    /// Its own columns of CSV.
    fn columns(&self) -> Vec<&'static str>;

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
        let mut columns = [&["id", "position"], &question.columns()[..]].concat();
        columns.extend(self.options.timing.then_some("seconds"));
        columns.extend(["reason", "error", "line"]);
        output.begin_rows(self.format, columns, self.options);
        let reading = match self.options.reading() {
            Ok(reading) => reading,
            Err(error) => return Rejection::of(error.into())?.report(output),
        };
        let batch = RefCell::new(Batch {
            options: self.options,
            reading: &reading,
            question,
            session: tables.session(),
            output,
            name: String::new(),
            runs: Vec::new(),
            failure: None,
        });
        for argument in self.arguments() {
            let Source { name, bytes, looks_like_path, is_pipe } = match Source::open(&argument) {
                Ok(source) => source,
                Err(failure) => {
                    Rejection::of(failure)?.report(batch.borrow_mut().output)?;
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
            let entries = reading
                .entries(BufReader::with_capacity(1 << 17, ReadAfter { bytes, before: &answer_first }));
            let mut entries = if is_pipe { entries.over_pipe() } else { entries };
            for entry in &mut entries {
                let mut batch = batch.borrow_mut();
                batch.failure.take().map_or(Ok(()), Err)?;
                match entry {
                    Ok(entry) => batch.push(entry)?,
                    Err(ReadError::Parse(error)) => {
                        batch.answer()?;
                        unreadable(&name, looks_like_path, error.into())?.report(batch.output)?;
                    }
                    Err(error) => return Err(Failure::failed(format!("cannot read {name}: {error}"))),
                }
            }
            batch.borrow_mut().answer()?;
            if entries.may_have_been_pair() && self.options.goal.is_none() {
                batch.borrow_mut().output.flush()?;
                notice(format_args!(
                    "{name} was read as two puzzles; for a start and its goal, give --pairs"
                ));
            }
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
struct ReadAfter<'a> {
    bytes: Box<dyn Read>,
    /// Not generic, or the whole reader would be compiled again for each command.
    before: &'a dyn Fn() -> bool,
}

impl Read for ReadAfter<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if (self.before)() { self.bytes.read(buffer) } else { Err(io::ErrorKind::Other.into()) }
    }
}

/// Brief searches toward different goals are answered side by side, this many goals at a time.
const MOST_RUNS: usize = 256;
/// A run with more positions keeps the cores busy by itself.
const SHORT_RUN: usize = 16;

/// Positions in a row that are for one solver.
struct Run {
    /// The goal and the metric that the input gave them, if any.
    given: (Option<Goal>, Option<Metric>),
    solver: Solver,
    positions: Vec<Position>,
    cases: Vec<Case>,
}

/// Positions that have been read and not yet answered.
struct Batch<'a, Q> {
    options: &'a Options,
    reading: &'a Reading<'a>,
    question: &'a Q,
    session: Session,
    output: &'a mut Output,
    name: String,
    /// The last one stays when it is answered, for the positions that follow.
    runs: Vec<Run>,
    failure: Option<Failure>,
}

impl<Q: Question> Batch<'_, Q> {
    fn push(
        &mut self,
        Entry { position, goal, metric, line, id, moves, counts_from_zero, .. }: Entry,
    ) -> Result {
        note_numbering(counts_from_zero);
        let given = (goal, metric);
        let fits = |run: &Run| run.given == given && run.solver.goal().board() == position.board();
        if !self.runs.last().is_some_and(fits) {
            if self.runs.len() >= MOST_RUNS || !self.runs.last().is_some_and(|run| run.solver.is_brief()) {
                self.answer()?;
            }
            let goal = self.reading.goal_on(position.board(), given.0.as_ref()).map_err(Failure::from);
            match goal.and_then(|goal| self.session.solver(&goal, &self.options.or_metric(metric))) {
                Ok(solver) => self.runs.push(Run { given, solver, positions: Vec::new(), cases: Vec::new() }),
                Err(failure) => {
                    self.answer()?;
                    return Rejection::of(failure)?.at(&self.name, line, id).report(self.output);
                }
            }
        }
        let run = self.runs.last_mut().expect("the last run fits");
        run.positions.push(position);
        run.cases.push(Case { line, id, moves });
        Ok(())
    }

    fn answer(&mut self) -> Result {
        let (mut runs, question) = (std::mem::take(&mut self.runs), self.question);
        let waiting = runs.iter().filter(|run| !run.positions.is_empty());
        let mut jobs: Vec<(&Run, Option<Vec<_>>)> = waiting.map(|run| (run, None)).collect();
        if jobs.len() > 1 {
            runs[0].solver.share_out(&mut jobs, |(Run { solver, positions, cases, .. }, answers)| {
                if positions.len() <= SHORT_RUN {
                    *answers = Some(question.ask(&solver.clone().threads(1), positions, cases).collect());
                }
            });
        }
        for (Run { solver, positions, cases, .. }, answers) in jobs {
            if let Some(answers) = answers {
                self.show(solver, positions, cases, answers.into_iter())?;
                continue;
            }
            let together = if self.options.timing { 1 } else { positions.len() };
            for (positions, cases) in positions.chunks(together).zip(cases.chunks(together)) {
                self.show(solver, positions, cases, question.ask(solver, positions, cases))?;
            }
        }
        if let Some(mut last) = runs.pop() {
            last.positions.clear();
            last.cases.clear();
            self.runs.push(last);
        }
        Ok(())
    }

    fn show(
        &mut self,
        solver: &Solver,
        positions: &[Position],
        cases: &[Case],
        mut answers: impl Iterator<Item = Result<Q::Answer>>,
    ) -> Result {
        let is_slow = !solver.answers_by_table();
        let mut next_answer = || answers.next().expect("each position has an answer");
        for (position, Case { line, id, .. }) in positions.iter().zip(cases) {
            if is_interrupted() {
                let message = format!("interrupted before line {line} of {}", self.name);
                return Err(Failure::Own { status: Status::Interrupted, message });
            }
            let (answer, seconds) = match self.options.timing {
                true => {
                    let (answer, seconds) = solver.tablebase().timed(&mut next_answer);
                    (answer, Some(seconds))
                }
                false => (next_answer(), None),
            };
            let show = |answer| {
                self.output.tag(Tag { id: id.clone(), seconds })?;
                self.question.show(solver, position, answer, self.output)
            };
            if let Err(failure) = answer.and_then(show) {
                Rejection::of(failure)?.at(&self.name, *line, id.clone()).report(self.output)?;
            }
            if is_slow {
                self.output.flush()?;
            }
        }
        Ok(())
    }
}
