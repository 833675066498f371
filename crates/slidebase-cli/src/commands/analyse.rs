use std::cell::Cell;

use clap::Args;
use serde::ser::{Error as _, SerializeSeq};
use serde::{Serialize, Serializer};
use slidebase::report::{AnalysisReport, MistakeReport, Partial, SavingReport, Verdict};
use slidebase::{Error, Notation, Review, Solver};

use super::grade::{self, Grading};
use crate::effort::Effort;
use crate::failure::Result;
use crate::game::{Game, GameFlags};
use crate::options::{Query, RowFormat, RowFormatFlag, Tables};
use crate::output::{Output, counted, unit};
use crate::stream::Stream;

const EXAMPLES: &str = "\
With one argument, it grades a file of attempts: JSON lines or CSV with `position`, `moves` and perhaps `id`.

Examples:
  slidebase analyse \"1 2 3/4 0 5/7 8 6\" LRRD
  slidebase analyse --format csv attempts.jsonl";

#[derive(Debug, Args)]
#[command(alias = "analyze", after_help = EXAMPLES)]
pub struct Analyse {
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    format: RowFormatFlag,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    query: Query,
}

impl Analyse {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        let format = self.format.format;
        let notation = self.game.notation();
        if self.game.moves.is_empty() {
            let inputs = std::slice::from_ref(&self.game.position);
            let lists_mistakes = format == RowFormat::Json;
            let grading = Grading { effort: &self.effort, query: &self.query, notation, lists_mistakes };
            return Stream { inputs, reading: &self.game.reading, format, is_timed: false }
                .answer(&grading, tables, output);
        }
        let columns = [&["id", "position", "solvable"], &grade::COLUMNS[..], &["reason", "error"]].concat();
        output.begin_rows(format, columns, self.query.metric())?;
        let Game { start, moves, goal } = self.game.read(false, output)?;
        let solver = self.effort.apply(self.query.solver(tables, &goal));
        let review = solver.review(&start, &moves)?;
        let listed = review.as_ref().filter(|_| format != RowFormat::Csv);
        let mistakes = Mistakes { solver: &solver, review: listed, notation, failure: Cell::new(None) };
        let report = AnalysisReport::new(&solver, &start, &moves, review.as_ref(), notation, &mistakes)?;
        let settled = output.settle(&report, &report.subject);
        if let Some(error) = mistakes.failure.take() {
            writeln!(output)?;
            return Err(error.into());
        }
        let (false, Some(verdict)) = (settled?, &report.verdict) else { return Ok(()) };
        if output.is_terminal {
            writeln!(output, "{}", goal.grid(&start))?;
        }
        let unit = unit(solver.counts_in());
        write!(output, "{} ({})", counted(moves.len(), "move"), counted(verdict.line_slides, "line slide"))?;
        show_verdict(verdict, unit, output)?;
        for mistake in mistakes.each() {
            show_mistake(&mistake?, unit, output)?;
        }
        output.name_notation(notation)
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
    review: Option<&'a Review<'a>>,
    notation: Notation,
    /// What ended the writing of JSON early.
    failure: Cell<Option<Error>>,
}

impl Mistakes<'_> {
    fn each(&self) -> impl Iterator<Item = std::result::Result<MistakeReport, Error>> {
        let mistakes = self.review.into_iter().flat_map(Review::mistakes);
        mistakes.map(|mistake| Ok(MistakeReport::new(self.solver, &mistake?, self.notation)))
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
