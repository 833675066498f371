//! A full table, from the board's space to the entries of its hubs.

use slidebase::{Error, Histogram, Position, TableFile, TableKind};
use slidebase_table::full::{Layout, NodeGraph};
use slidebase_table::index::{Lift, rank_count, word_count};
use slidebase_table::store::Identity;
use slidebase_table::store::format::Metadata;

use crate::cells::best_graph;
use crate::engine::{self, Levels, Node, NodeSpec, Record, Simd, Space};
use crate::hubs::best_hubs;
use crate::publish::publish;
use crate::{Cost, Phase, Run};

/// Which cells get entries.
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
}

impl FullPlan {
    pub(crate) fn new(goal: &Position, stored: Stored) -> FullPlan {
        let graph = best_graph(&Identity::new(TableKind::Full, goal));
        let hubs = match stored {
            Stored::Nothing => 0,
            Stored::Hubs => best_hubs(&graph),
            Stored::EveryCell => graph.all(),
        };
        FullPlan { graph, hubs, has_holes: goal.board().has_holes() }
    }

    pub(crate) fn cost(&self) -> Cost {
        // Half of a rectangle's diameter fits six bits. Other shapes usually need seven; one that needs
        // more asks for the memory when it gets there.
        let planes = 2 + 6 + u32::from(self.has_holes);
        let count = count_cost(self.graph.board.order.len());
        let entries = f64::from(self.hubs.count_ones()) * rank_count(self.graph.board.tiles()) as f64;
        let recorded =
            f64::from(planes * self.hubs.count_ones()) * 8.0 * word_count(self.graph.board.tiles()) as f64;
        Cost {
            memory: count.memory + recorded,
            disk: 1.004 * entries + 4096.0,
            core_seconds: count.core_seconds + entries * 5e-9,
        }
    }

    fn space(&self) -> (Space, Vec<Node>) {
        let graph = &self.graph.board;
        let spec =
            |(cell, &is_odd): (usize, &bool)| NodeSpec { is_odd, is_recorded: self.hubs >> cell & 1 == 1 };
        let specs: Vec<NodeSpec> = graph.odd_distance.iter().enumerate().map(spec).collect();
        let edges = |cell: usize| {
            graph.neighbours[cell].iter().map(move |&next| (next.into(), Lift::of_blank(cell as u8, next)))
        };
        let record = Record { distance_bits: 16, direction_bits: 2 };
        Space::new((graph.tiles(), false), &specs, graph.home.into(), edges, record)
    }

    pub(crate) fn count(&self, run: &Run) -> Result<Histogram, Error> {
        Ok(Histogram::new(search(&self.space().0, run)?.histogram))
    }

    pub(crate) fn generate(&self, file: &TableFile, run: &Run) -> Result<(), Error> {
        let (space, nodes) = self.space();
        let levels = search(&space, run)?;
        let layout = Layout::new(self.graph.clone(), self.hubs, levels.histogram.len() - 1);
        let content = layout.content(levels.histogram.clone());
        let hubs = layout.hub_nodes().map(|hub| nodes[usize::from(hub)]).collect();
        let entries = Entries { space: &space, levels: &levels, layout: &layout, hubs, simd: run.simd };
        let metadata = Metadata::new(file.goal(), layout.body_len(), content);
        publish(file, &metadata, &|offset, bytes| entries.fill(offset, bytes), run)
    }
}

/// What counting takes on a board of any size.
pub(crate) fn count_cost(cells: usize) -> Cost {
    let arrangements: f64 = (3..=cells).map(|factor| factor as f64).product();
    let sets = arrangements * 8.0 / 60.0;
    Cost { memory: 1.01 * sets + engine::list_bytes(sets), disk: 0.0, core_seconds: arrangements * 0.8e-9 }
}

fn search<'a>(space: &'a Space, run: &Run) -> Result<Levels<'a>, Error> {
    engine::search(space, run.simd, &|reached| run.report(Phase::Searching, reached as f64 / run.solvable))
}

struct Entries<'a> {
    space: &'a Space,
    levels: &'a Levels<'a>,
    layout: &'a Layout,
    hubs: Vec<Node>,
    simd: Simd,
}

impl Entries<'_> {
    /// Writes the body's bytes from `offset` on.
    fn fill(&self, mut offset: u64, mut bytes: &mut [u8]) {
        let (entry_len, words) = (self.layout.entry_len, self.space.page_words());
        let page_bytes = self.space.page_len() * entry_len;
        let mut entries = vec![0; (60 * words + 4) * entry_len];
        while !bytes.is_empty() {
            let (page, skip) = ((offset / page_bytes as u64) as usize, (offset % page_bytes as u64) as usize);
            let page = self.levels.page(self.hubs[page / self.space.pages()], page % self.space.pages());
            let weights = |unit: u32| (0..).map(move |bit| (unit << bit) as u16);
            let mut sets: Vec<(&[u64], u16)> = page.direction_bits().zip(weights(1)).collect();
            sets.extend(page.distance_bits().zip(weights(self.layout.radix)));
            // What was never reached is in no other set, so its entry is this weight alone: all ones.
            let unreached: Option<Vec<u64>> =
                page.reached.map(|words| words.iter().map(|word| !word).collect());
            sets.extend(unreached.as_deref().map(|set| (set, u16::MAX >> (16 - 8 * entry_len))));
            self.simd.weigh(&sets, words, entry_len, &mut entries);

            let part = bytes.split_off_mut(..bytes.len().min(page_bytes - skip)).expect("the part fits");
            part.copy_from_slice(&entries[skip..][..part.len()]);
            offset += part.len() as u64;
        }
    }
}
