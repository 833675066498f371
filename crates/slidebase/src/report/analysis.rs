//! The reports of `analyse` and `shorten`.

use serde::Serialize;

use super::subject::{Subject, metric_field};
use crate::{Error, Mistake, Move, MovesError, Notation, Position, Review, Saving, Solver};

/// `M` holds the mistakes: a list, or something that finds them as they are written.
#[derive(Debug, Serialize)]
pub struct AnalysisReport<M = Vec<MistakeReport>> {
    #[serde(flatten)]
    pub subject: Subject,
    /// Always true: an attempt with an illegal move gets an [`IllegalReport`].
    pub legal: bool,
    /// The player's moves.
    pub length: usize,
    #[serde(flatten)]
    pub verdict: Option<Verdict<M>>,
}

/// An attempt that cannot be played to its end.
#[derive(Debug, Serialize)]
pub struct IllegalReport {
    #[serde(flatten)]
    pub subject: Subject,
    pub legal: bool,
    pub illegal_move: Option<usize>,
    pub error: String,
    pub shortest: Option<u32>,
    pub solved: bool,
}

impl IllegalReport {
    pub fn ask(solver: &Solver, start: &Position, error: &MovesError) -> Result<IllegalReport, Error> {
        let distance = solver.distance(start)?;
        Ok(IllegalReport {
            subject: Subject::of(solver, start, distance.is_some())?,
            legal: false,
            illegal_move: error.number(),
            error: error.to_string(),
            shortest: distance.filter(|distance| distance.optimal).map(|distance| distance.length),
            solved: false,
        })
    }
}

/// What is not proven is null.
#[derive(Debug, Serialize)]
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
pub struct Partial {
    pub best_known: u32,
    pub lower_bound: u32,
    pub proven_from: Option<usize>,
    pub savings: Vec<SavingReport>,
}

#[derive(Debug, Serialize)]
pub struct SavingReport {
    pub number: usize,
    #[serde(rename = "move")]
    pub played: String,
    pub saved: usize,
    pub better: String,
}

#[derive(Debug, Serialize)]
pub struct ShortenReport {
    pub position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<&'static str>,
    pub moves: String,
    pub length: usize,
    pub saved: usize,
}

impl ShortenReport {
    pub fn ask(
        solver: &Solver,
        start: &Position,
        moves: &[Move],
        notation: Notation,
    ) -> Result<ShortenReport, Error> {
        let shorter = solver.shorten(start, moves)?;
        let length = solver.counts_in().length(&shorter);
        Ok(ShortenReport {
            position: solver.target().show(start),
            metric: metric_field(solver),
            moves: solver.target().write_moves(notation, start, &shorter),
            length,
            saved: solver.counts_in().length(moves) - length,
        })
    }
}

#[derive(Debug, Serialize)]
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
    pub fn new(solver: &Solver, mistake: &Mistake, notation: Notation) -> MistakeReport {
        MistakeReport {
            number: mistake.number,
            played: solver.target().write_moves(notation, &mistake.position, &mistake.played),
            lost: mistake.lost(),
            position: solver.target().show(&mistake.position),
            better: solver.target().write_moves(notation, &mistake.position, &mistake.better),
        }
    }
}

impl<M> AnalysisReport<M> {
    /// `review` is that of `moves` from `start`.
    pub fn new(
        solver: &Solver,
        start: &Position,
        moves: &[Move],
        review: Option<&Review>,
        notation: Notation,
        mistakes: M,
    ) -> Result<AnalysisReport<M>, Error> {
        let length = solver.counts_in().length(moves);
        let verdict = review.map(|review| {
            let Review { shortest, remaining, lower_bound, proven_from, .. } = *review;
            let [proven_shortest, proven_remaining] =
                [shortest, remaining].map(|distance| distance.optimal.then_some(distance.length));
            let lost =
                |(shortest, remaining)| (length + remaining as usize).saturating_sub(shortest as usize);
            let report = |saving: &Saving| SavingReport {
                number: saving.number,
                played: solver.target().write_moves(notation, &saving.position, &saving.played),
                saved: saving.saved,
                better: solver.target().write_moves(notation, &saving.position, &saving.better),
            };
            let savings = review.savings.iter().map(report).collect();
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
            legal: true,
            length,
            verdict,
        })
    }
}

impl AnalysisReport {
    pub fn ask(
        solver: &Solver,
        start: &Position,
        moves: &[Move],
        notation: Notation,
    ) -> Result<AnalysisReport, Error> {
        let review = solver.review(start, moves)?;
        let mistakes = review.iter().flat_map(Review::mistakes);
        let mistakes = mistakes.map(|mistake| Ok(MistakeReport::new(solver, &mistake?, notation)));
        AnalysisReport::new(
            solver,
            start,
            moves,
            review.as_ref(),
            notation,
            mistakes.collect::<Result<_, Error>>()?,
        )
    }
}
