//! A full table or a count, from the board's space to the entries of its hubs.

use slidebase::{Error, Metric, TableFile};
use slidebase_table::full::{Layout, NodeGraph};
use slidebase_table::store::Identity;
use slidebase_table::store::format::Metadata;

use crate::board_space;
use crate::cells::best_graph;
use crate::corridors::Junctions;
use crate::engine::{Node, Space, Tally};
use crate::entries::Entries;
use crate::hubs::best_hubs;
use crate::publish::publish_body;
use crate::run::{Cost, Run};
use crate::search::{Levels, Searched};

/// The seconds of one core for each arrangement that is counted, and for each entry that is stored.
const ARRANGEMENT_SECONDS: f64 = 0.55e-9;
const ENTRY_SECONDS: f64 = 3e-9;

/// Which nodes get entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stored {
    Nothing,
    Hubs,
    EveryCell,
}

pub(crate) struct FullPlan {
    graph: NodeGraph,
    hubs: u64,
    has_holes: bool,
    /// As [`Junctions::share_of_work`].
    share_of_work: f64,
    pub(crate) space: Space,
    /// For each node of the graph, those of the space.
    nodes: Vec<Vec<Node>>,
}

impl FullPlan {
    pub(crate) fn new(identity: &Identity, stored: Stored) -> FullPlan {
        FullPlan::searching(identity, stored, |graph, hubs| Junctions::best(graph, hubs))
    }

    /// A plan that searches the junctions which `choose` picks, given the hubs. They do not change the table.
    pub(crate) fn searching(
        identity: &Identity,
        stored: Stored,
        choose: impl Fn(&NodeGraph, u64) -> Junctions,
    ) -> FullPlan {
        let graph = best_graph(identity);
        let hubs = match stored {
            Stored::Nothing => 0,
            Stored::Hubs => best_hubs(&graph),
            Stored::EveryCell => graph.all(),
        };
        let junctions = choose(&graph, hubs);
        let (space, nodes) = board_space::space_of(&graph, hubs, junctions);
        let share_of_work = junctions.share_of_work();
        FullPlan { graph, hubs, has_holes: identity.goal.board().has_holes(), share_of_work, space, nodes }
    }

    /// The positions at each distance.
    pub(crate) fn histogram(&self, tallies: &[Tally]) -> Vec<u64> {
        board_space::histogram(&self.graph, &self.space, tallies)
    }

    /// Half of a rectangle's diameter fits six bits, or in slides five. Other shapes usually need one more; one
    /// that needs yet more asks for the memory when it gets there.
    pub(crate) fn distance_planes(&self) -> usize {
        6 + usize::from(self.has_holes) - usize::from(self.graph.metric == Metric::Slides)
    }

    /// All but what depends on where the search is placed.
    pub(crate) fn cost(&self) -> Cost {
        let entries = f64::from(self.hubs.count_ones()) * self.graph.board.index.rank_count() as f64;
        // A corridor's sets come from farther away, so the time falls more slowly than their number.
        let searching = self.space.arrangements() as f64 * ARRANGEMENT_SECONDS * self.share_of_work.sqrt();
        Cost {
            memory: self.space.program_bytes(),
            disk: 1.004 * entries + 4096.0,
            core_seconds: searching + entries * ENTRY_SECONDS,
            ..Cost::NOTHING
        }
    }

    pub(crate) fn publish(&self, file: &TableFile, searched: &Searched, run: &Run) -> Result<(), Error> {
        let histogram = self.histogram(searched.tallies);
        let layout = Layout::new(self.graph.clone(), self.hubs, histogram.len() - 1);
        let metadata = Metadata::new(file.goal(), layout.body_len(), layout.content(histogram));
        let mut entries = Entries {
            space: &self.space,
            searched,
            levels: Levels::new(&self.space),
            hubs: layout.hub_nodes().map(|hub| &self.nodes[usize::from(hub)][..]).collect(),
            layout: &layout,
            simd: run.simd,
        };
        publish_body(file, &metadata, &mut entries, run)
    }
}
