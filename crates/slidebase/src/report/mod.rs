//! The JSON objects that the front ends share. Their fields are promises: add only.

mod analysis;
mod answers;
mod stats;
mod subject;
mod tag;

pub use analysis::{
    AnalysisReport, IllegalReport, MistakeReport, Partial, SavingReport, ShortenReport, Verdict,
};
pub use answers::{
    BoundReport, ChoiceReport, DistanceReport, MovesReport, SampleReport, SolveReport, StageReport,
};
pub use stats::{Audit, HARDEST_LISTED, StatsReport};
pub use subject::Subject;
pub use tag::{Tag, Tagged, timed};
