//! Answers as plain data, in the goal's labels and the options' notation: the JSON of every front end.
//!
//! The manual's page on commands describes the fields. They are promises, so fields are only ever added.
#![expect(missing_docs, reason = "the manual describes the fields")]

mod analysis;
mod answers;
mod error;
mod goal;
mod grade;
mod outcome;
mod stats;
mod subject;

pub use analysis::{
    AnalysisReport, ApplyReport, MistakeReport, Partial, SavingReport, ShortenReport, Verdict,
};
pub use answers::{
    BoundReport, BoundUsed, ChoiceReport, DistanceReport, MovesReport, SampleReport, SolveReport, StageReport,
};
pub use error::ErrorReport;
pub use goal::{GoalReport, LabelsReport};
pub use grade::{GradeReport, IllegalReport};
pub use outcome::Outcome;
pub use stats::{Audit, DepthReport, StatsReport};
pub use subject::{Obstacle, Shown, Subject, Tag, Tagged};
