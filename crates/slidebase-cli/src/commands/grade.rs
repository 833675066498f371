//! `analyse FILE`: many attempts, each graded in a row.

use slidebase::report::{AnalysisReport, IllegalReport, MistakeReport};
use slidebase::{Metric, Notation, Position, Solver, Target};

use crate::effort::Effort;
use crate::failure::{Failure, Result};
use crate::options::{Query, Tables};
use crate::output::{Output, counted, unit};
use crate::stream::{Case, Question};

pub const COLUMNS: [&str; 8] =
    ["legal", "illegal_move", "solved", "length", "line_slides", "shortest", "lost", "remaining"];

pub struct Grading<'a> {
    pub effort: &'a Effort,
    pub query: &'a Query,
    pub notation: Notation,
    /// They take most of the time, and only JSON shows them.
    pub lists_mistakes: bool,
}

pub enum Grade {
    Legal(AnalysisReport),
    Illegal(IllegalReport),
}

impl Grading<'_> {
    fn grade(&self, solver: &Solver, start: &Position, case: &Case) -> Result<Grade> {
        let no_moves =
            "there are no moves: give them after the position, or in a field `moves` of JSON or CSV";
        let text = case.moves.as_ref().ok_or_else(|| Failure::bad_input(no_moves))?;
        Ok(match solver.target().read_moves(self.notation, start, text.as_bytes()) {
            Err(error) => Grade::Illegal(IllegalReport::ask(solver, start, &error)?),
            Ok(moves) if self.lists_mistakes => {
                Grade::Legal(AnalysisReport::ask(solver, start, &moves, self.notation)?)
            }
            Ok(moves) => {
                let review = solver.review(start, &moves)?;
                let none = Vec::<MistakeReport>::new();
                Grade::Legal(AnalysisReport::new(
                    solver,
                    start,
                    &moves,
                    review.as_ref(),
                    self.notation,
                    none,
                )?)
            }
        })
    }
}

impl Question for Grading<'_> {
    type Answer = Grade;

    fn columns(&self) -> Vec<&'static str> {
        COLUMNS.to_vec()
    }

    fn metric(&self) -> Metric {
        self.query.metric()
    }

    fn solver(&self, tables: &Tables, goal: &Target) -> Solver {
        self.effort.apply(self.query.solver(tables, goal))
    }

    fn ask<'a>(
        &'a self,
        solver: &'a Solver,
        positions: &'a [Position],
        cases: &'a [Case],
    ) -> impl Iterator<Item = Result<Grade>> {
        positions.iter().zip(cases).map(|(start, case)| self.grade(solver, start, case))
    }

    fn show(&self, solver: &Solver, _: &Position, grade: Grade, output: &mut Output) -> Result {
        let report = match grade {
            Grade::Legal(report) => report,
            Grade::Illegal(report) if output.settle(&report, &report.subject)? => return Ok(()),
            Grade::Illegal(report) => return writeln!(output, "illegal: {}", report.error),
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
