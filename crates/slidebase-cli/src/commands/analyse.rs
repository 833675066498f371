use std::cell::Cell;

use clap::Args;
use serde::ser::{Error as _, SerializeSeq};
use serde::{Serialize, Serializer};
use slidebase::report::{AnalysisReport, IllegalReport, MistakeReport, Partial, SavingReport, Tag, Verdict};
use slidebase::{Analysis, Command, Error, Move, Position, Puzzle, Reading, Solver};

use super::grade::{self, Grading};
use crate::advice::worded;
use crate::failure::{Result, Status};
use crate::flags::Flags;
use crate::format::Format;
use crate::game::{GameArguments, GameQuestion};
use crate::output::{Output, counted, unit};
use crate::session::Tables;
use crate::stream::Stream;

const EXAMPLES: &str = "\
The moves may be the answer in a longer text, such as a language model writes.
With one argument, it grades a file of attempts: JSON lines or CSV with `position`, `moves` and perhaps `id`.

Examples:
  slidebase analyse \"1 2 3/4 0 5/7 8 6\" LRRD
  slidebase analyse --format csv attempts.jsonl";

#[derive(Debug, Args)]
#[command(alias = "analyze", after_help = EXAMPLES)]
pub struct Analyse {
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    options: Flags<{ Command::Analyse as usize }>,
}

impl Analyse {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        if !self.game.moves.is_empty() {
            return self.game.answer::<Analyse>(&self.options, tables, output);
        }
        let format = self.game.format();
        let stream =
            Stream { inputs: std::slice::from_ref(&self.game.position), options: &self.options, format };
        stream.answer(&Grading { lists_mistakes: format == Format::Json }, tables, output)
    }
}

impl GameQuestion for Analyse {
    type Answer<'a> = Option<Analysis<'a>>;

    const COLUMNS: &'static [&'static str] = &grade::COLUMNS;

    fn read(
        _: &Reading,
        puzzle: &Puzzle,
        text: &[u8],
        solver: &Solver,
        output: &mut Output,
    ) -> Result<Option<Vec<Move>>> {
        let error = match puzzle.goal.read_attempt(solver.options().notation, &puzzle.position, text) {
            Ok(moves) => return Ok(Some(moves)),
            Err(error) => error,
        };
        let report = IllegalReport::ask(solver, &puzzle.position, &error)?;
        output.tag(Tag { id: puzzle.id.clone(), seconds: None })?;
        if report.outcome.is_claim() {
            return grade::show_fault(&report, output).map(|()| None);
        }
        output.row(&report)?;
        output.complain(Status::BadInput, &worded(&error.into()));
        Ok(None)
    }

    fn ask<'a>(
        solver: &'a Solver,
        start: &Position,
        moves: &'a [Move],
    ) -> std::result::Result<Self::Answer<'a>, Error> {
        solver.analyse(start, moves)
    }

    fn show(
        solver: &Solver,
        start: &Position,
        moves: &[Move],
        analysis: Option<Analysis>,
        output: &mut Output,
    ) -> Result {
        let listed = analysis.as_ref().filter(|_| !output.is_csv());
        let mistakes = Mistakes { solver, analysis: listed, failure: Cell::new(None) };
        let report = AnalysisReport::new(solver, start, moves, analysis.as_ref(), &mistakes)?;
        let settled = output.settle(&report, &report.subject);
        if let Some(error) = mistakes.failure.take() {
            writeln!(output)?;
            return Err(error.into());
        }
        let (false, Some(verdict)) = (settled?, &report.verdict) else { return Ok(()) };
        if output.is_terminal {
            writeln!(output, "{}", solver.goal().grid(start))?;
        }
        let unit = unit(solver.counts_in());
        write!(output, "{} ({})", counted(moves.len(), "move"), counted(verdict.line_slides, "line slide"))?;
        show_verdict(verdict, unit, output)?;
        for mistake in mistakes.each() {
            show_mistake(&mistake?, unit, output)?;
        }
        output.name_notation(solver.options().notation)
    }
}

fn show_verdict<M>(verdict: &Verdict<M>, unit: &str, output: &mut Output) -> Result {
    let of_what = if unit == "move" { String::new() } else { format!(" {unit}s") };
    match (verdict.shortest, &verdict.partial) {
        (Some(shortest), _) => write!(output, "; the fewest{of_what} is {shortest}")?,
        (None, Some(Partial { lower_bound, best_known, .. })) => {
            write!(output, "; the fewest{of_what} is between {lower_bound} and {best_known}")?;
        }
        (None, None) => {}
    }
    verdict.lost.iter().try_for_each(|lost| write!(output, "; {lost} lost"))?;
    writeln!(output)?;
    match verdict.remaining {
        _ if verdict.solved => {}
        Some(remaining) => {
            writeln!(output, "not solved: the goal is still {} away", counted(remaining, unit))?
        }
        None => writeln!(output, "not solved")?,
    }
    let Some(partial) = &verdict.partial else { return Ok(()) };
    for SavingReport { number, played, saved, better } in &partial.savings {
        let better = if better.is_empty() { "nothing" } else { better };
        writeln!(
            output,
            "{}: {played} could be {better}, which saves {saved}",
            output.bold(format_args!("{unit} {number}"))
        )?;
    }
    let remedy = "a longer --time-limit, or --optimal, proves more";
    match partial.proven_from {
        Some(first) => writeln!(output, "every loss is found from {unit} {first} on; {remedy}"),
        None => writeln!(output, "no distance could be proven; {remedy}"),
    }
}

fn show_mistake(mistake: &MistakeReport, unit: &str, output: &mut Output) -> Result {
    let MistakeReport { number, played, lost, position, better } = mistake;
    let better = if better.is_empty() { "to stop, as it is solved" } else { better };
    let place = output.bold(format_args!("{unit} {number}"));
    writeln!(output, "{place}: {played} loses {lost} at {position}; best is {better}")
}

/// A game's mistakes, found as they are written: a long game has millions.
struct Mistakes<'a> {
    solver: &'a Solver,
    analysis: Option<&'a Analysis<'a>>,
    /// What ended the writing of JSON early.
    failure: Cell<Option<Error>>,
}

impl Mistakes<'_> {
    fn each(&self) -> impl Iterator<Item = std::result::Result<MistakeReport, Error>> {
        let mistakes = self.analysis.into_iter().flat_map(Analysis::mistakes);
        mistakes.map(|mistake| Ok(MistakeReport::new(self.solver, &mistake?)))
    }
}

impl Serialize for Mistakes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for mistake in self.each() {
            let note_failure = |error| {
                self.failure.set(Some(error));
                S::Error::custom("the analysis failed")
            };
            list.serialize_element(&mistake.map_err(note_failure)?)?;
        }
        list.end()
    }
}
