//! The reports of `apply`, `analyse` and `shorten`.

use serde::Serialize;

use super::outcome::Outcome;
use super::subject::{Shown, Subject};
use crate::{Analysis, Error, Mistake, Move, Position, Saving, Solver};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ApplyReport {
    /// The position after the moves.
    #[serde(flatten)]
    pub shown: Shown,
    pub length: usize,
    pub line_slides: usize,
    pub solved: bool,
}

impl ApplyReport {
    pub fn ask(solver: &Solver, start: &Position, moves: &[Move]) -> Result<ApplyReport, Error> {
        let end = start.after(moves)?;
        Ok(ApplyReport {
            shown: Shown::new(solver, &end),
            length: solver.counts_in().length(moves),
            line_slides: Move::line_slides(moves),
            solved: solver.goal().is_solved(&end),
        })
    }
}

/// `M` holds the mistakes: a list, or something that finds them as they are written.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AnalysisReport<M = Vec<MistakeReport>> {
    #[serde(flatten)]
    pub subject: Subject,
    pub outcome: Outcome,
    /// The player's moves, as they were read.
    pub moves: String,
    /// Always true: any other attempt gets an [`IllegalReport`](super::IllegalReport).
    pub legal: bool,
    pub length: usize,
    #[serde(flatten)]
    pub verdict: Option<Verdict<M>>,
}

/// What is not proven is null.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Verdict<M = Vec<MistakeReport>> {
    pub line_slides: usize,
    pub shortest: Option<u32>,
    pub lost: Option<usize>,
    pub solved: bool,
    pub remaining: Option<u32>,
    #[serde(flatten)]
    pub partial: Option<Partial>,
    pub mistakes: M,
}

/// What is known of a game that is not proven whole.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Partial {
    pub best_known: u32,
    pub lower_bound: u32,
    pub proven_from: Option<usize>,
    pub savings: Vec<SavingReport>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SavingReport {
    pub number: usize,
    #[serde(rename = "move")]
    pub played: String,
    pub saved: usize,
    pub better: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ShortenReport {
    #[serde(flatten)]
    pub shown: Shown,
    pub moves: String,
    pub length: usize,
    pub saved: usize,
}

impl ShortenReport {
    pub fn ask(solver: &Solver, start: &Position, moves: &[Move]) -> Result<ShortenReport, Error> {
        let shorter = solver.shorten(start, moves)?;
        let length = solver.counts_in().length(&shorter);
        Ok(ShortenReport {
            shown: Shown::new(solver, start),
            moves: solver.write_moves(start, &shorter),
            length,
            saved: solver.counts_in().length(moves) - length,
        })
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MistakeReport {
    pub number: usize,
    /// The move, or the moves in a row, that led away.
    #[serde(rename = "move")]
    pub played: String,
    pub lost: usize,
    pub position: String,
    pub better: String,
}

impl MistakeReport {
    pub fn new(solver: &Solver, mistake: &Mistake) -> MistakeReport {
        MistakeReport {
            number: mistake.number,
            played: solver.write_moves(&mistake.position, &mistake.played),
            lost: mistake.lost(),
            position: solver.goal().show(&mistake.position),
            better: solver.write_moves(&mistake.position, &mistake.better),
        }
    }
}

impl<M> AnalysisReport<M> {
    /// `analysis` is that of `moves` from `start`.
    pub fn new(
        solver: &Solver,
        start: &Position,
        moves: &[Move],
        analysis: Option<&Analysis>,
        mistakes: M,
    ) -> Result<AnalysisReport<M>, Error> {
        let length = solver.counts_in().length(moves);
        let verdict = analysis.map(|analysis| {
            let Analysis { shortest, remaining, lower_bound, proven_from, .. } = *analysis;
            let [proven_shortest, proven_remaining] =
                [shortest, remaining].map(|distance| distance.optimal.then_some(distance.length));
            let lost =
                |(shortest, remaining)| (length + remaining as usize).saturating_sub(shortest as usize);
            let report = |saving: &Saving| SavingReport {
                number: saving.number,
                played: solver.write_moves(&saving.position, &saving.played),
                saved: saving.saved,
                better: solver.write_moves(&saving.position, &saving.better),
            };
            let savings = analysis.savings.iter().map(report).collect();
            let partial = Partial { best_known: shortest.length, lower_bound, proven_from, savings };
            Verdict {
                line_slides: Move::line_slides(moves),
                shortest: proven_shortest,
                lost: proven_shortest.zip(proven_remaining).map(lost),
                solved: remaining.length == 0,
                remaining: proven_remaining,
                partial: (proven_from != Some(1)).then_some(partial),
                mistakes,
            }
        });
        Ok(AnalysisReport {
            subject: Subject::of(solver, start, verdict.is_some())?,
            outcome: if verdict.as_ref().is_some_and(|verdict| verdict.solved) {
                Outcome::Solved
            } else {
                Outcome::Unfinished
            },
            moves: solver.write_moves(start, moves),
            legal: true,
            length,
            verdict,
        })
    }
}

impl AnalysisReport {
    pub fn ask(solver: &Solver, start: &Position, moves: &[Move]) -> Result<AnalysisReport, Error> {
        let analysis = solver.analyse(start, moves)?;
        let mistakes = analysis.iter().flat_map(Analysis::mistakes);
        let mistakes = mistakes.map(|mistake| Ok(MistakeReport::new(solver, &mistake?)));
        AnalysisReport::new(solver, start, moves, analysis.as_ref(), mistakes.collect::<Result<_, Error>>()?)
    }
}
