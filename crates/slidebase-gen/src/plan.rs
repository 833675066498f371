//! From a table's identity to what is searched for it, and what is written.

use slidebase::{Error, Metric, TableFile, TableKind, Tablebase};
use slidebase_table::store::format::{Content, CountContent, Metadata};

use crate::engine::{Space, Tally};
use crate::full::{FullPlan, Stored};
use crate::patterns::PatternPlan;
use crate::publish::publish;
use crate::run::{Cost, Run};

pub(crate) enum Plan {
    /// A full table, or a count.
    Full(Box<FullPlan>),
    Patterns(Box<PatternPlan>),
}

/// What a plan is asked for, besides its table's identity.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wishes {
    pub(crate) every_cell: bool,
}

impl Plan {
    /// Refuses a table that nothing here can build.
    pub(crate) fn new(file: &TableFile, wishes: Wishes) -> Result<Plan, Error> {
        let full = |stored| Ok(Plan::Full(Box::new(FullPlan::new(file.identity(), stored))));
        let cannot_be_built = || file.cannot_be_built("it is past the limits of the index");
        match file.kind() {
            _ if !file.identity().is_within_limits() => Err(cannot_be_built()),
            TableKind::Count => full(Stored::Nothing),
            TableKind::Full if wishes.every_cell => full(Stored::EveryCell),
            TableKind::Full => full(Stored::Hubs),
            TableKind::Patterns if wishes.every_cell => {
                Err(file.cannot_be_built("only a full table can have every cell"))
            }
            TableKind::Patterns => Ok(Plan::Patterns(Box::new(PatternPlan::new(file)?))),
            _ => Err(cannot_be_built()),
        }
    }

    /// The plan's one space, with the distance planes that it is expected to need. The job places it, in
    /// memory, on disk or over a cluster. A plan that has none does its own searches, in one process.
    pub(crate) fn space(&self) -> Option<(&Space, usize)> {
        match self {
            Plan::Full(plan) => Some((&plan.space, plan.distance_planes())),
            Plan::Patterns(_) => None,
        }
    }

    /// About how many arrangements its search will reach: only of cells and distinct tiles is that known.
    pub(crate) fn reachable(&self, file: &TableFile) -> f64 {
        match self.space() {
            Some((space, _)) if file.metric() != Metric::Tiles || file.identity().labels.is_some() => {
                space.arrangements() as f64
            }
            _ => Tablebase::new("").solver(file.goal()).solvable_count(),
        }
    }

    /// All but what the threads and the placed space take.
    pub(crate) fn cost(&self) -> Cost {
        match self {
            Plan::Full(plan) => plan.cost(),
            Plan::Patterns(plan) => plan.cost(),
        }
    }

    /// Searches, and writes the run's file if it has one. Returns the positions at each distance; or
    /// nothing, for pattern databases.
    pub(crate) fn carry_out(&self, run: &Run) -> Result<Vec<u64>, Error> {
        match self {
            Plan::Full(plan) => {
                let tallies: Vec<Tally> = run.search(|searched| match run.file {
                    Some(file) if file.kind() == TableKind::Full => plan.publish(file, searched, run),
                    Some(file) => publish_count(file, plan.histogram(searched.tallies), run),
                    None => Ok(()),
                })?;
                Ok(plan.histogram(&tallies))
            }
            Plan::Patterns(plan) => {
                run.file.map_or(Ok(()), |file| plan.generate(file, run))?;
                Ok(Vec::new())
            }
        }
    }
}

fn publish_count(file: &TableFile, histogram: Vec<u64>, run: &Run) -> Result<(), Error> {
    let labels = file.identity().labels.as_ref().map_or(Vec::new(), |labels| labels.cells().to_vec());
    let content =
        Content::Count(CountContent { in_slides: file.metric() == Metric::Slides, labels, histogram });
    publish(file, &Metadata::new(file.goal(), 0, content), &|_, _| (), run)
}
