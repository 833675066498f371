//! `analyse FILE`: many attempts, each graded in a row.

use slidebase::report::{GradeReport, IllegalReport, Outcome};
use slidebase::{Position, Solver};

use crate::failure::{Failure, Result};
use crate::output::{Output, counted, unit};
use crate::stream::{Case, Question};

pub const COLUMNS: [&str; 11] = [
    "solvable",
    "legal",
    "illegal_move",
    "solved",
    "length",
    "line_slides",
    "shortest",
    "lost",
    "remaining",
    "outcome",
    "moves",
];

pub struct Grading {
    /// They take most of the time, and only JSON shows them.
    pub lists_mistakes: bool,
}

impl Grading {
    fn grade(&self, solver: &Solver, start: &Position, case: &Case) -> Result<GradeReport> {
        let no_moves =
            "there are no moves: give them after the position, or in a field `moves` of JSON or CSV";
        let text = case.moves.as_ref().ok_or_else(|| Failure::bad_input(no_moves))?;
        Ok(GradeReport::ask(solver, start, text.as_bytes(), self.lists_mistakes)?)
    }
}

/// Shows an attempt that is not legal moves.
pub fn show_fault(report: &IllegalReport, output: &mut Output) -> Result {
    let error = report.error.as_deref().unwrap_or_default();
    match report.outcome {
        Outcome::RightlyUnsolvable if output.is_text() => write!(output, "rightly called ")?,
        _ if !output.is_text() || !report.subject.solvable => {}
        Outcome::WronglyUnsolvable => writeln!(output, "wrongly called unsolvable")?,
        Outcome::Illegal => writeln!(output, "illegal: {error}")?,
        _ => writeln!(output, "unreadable: {error}")?,
    }
    output.settle(report, &report.subject).map(drop)
}

impl Question for Grading {
    type Answer = GradeReport;

    fn columns(&self) -> Vec<&'static str> {
        COLUMNS.to_vec()
    }

    fn ask<'a>(
        &'a self,
        solver: &'a Solver,
        positions: &'a [Position],
        cases: &'a [Case],
    ) -> impl Iterator<Item = Result<GradeReport>> {
        positions.iter().zip(cases).map(|(start, case)| self.grade(solver, start, case))
    }

    fn show(&self, solver: &Solver, _: &Position, grade: GradeReport, output: &mut Output) -> Result {
        let report = match grade {
            GradeReport::Legal(report) => report,
            GradeReport::Illegal(report) => return show_fault(&report, output),
        };
        let (false, Some(verdict)) = (output.settle(&report, &report.subject)?, &report.verdict) else {
            return Ok(());
        };
        let outcome = if verdict.solved { "solved in" } else { "not solved after" };
        write!(output, "{outcome} {}", counted(report.length, unit(solver.counts_in())))?;
        verdict.shortest.iter().try_for_each(|shortest| write!(output, "; the fewest is {shortest}"))?;
        verdict.lost.iter().try_for_each(|lost| write!(output, "; {lost} lost"))?;
        writeln!(output)
    }
}
