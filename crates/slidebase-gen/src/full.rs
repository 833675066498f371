//! A full table or a count, from the board's space to the entries of its hubs.

use std::ops::Range;

use slidebase::{Error, Position, TableFile, TableKind};
use slidebase_table::full::{Layout, NodeGraph};
use slidebase_table::index::{Lift, rank_count};
use slidebase_table::store::Identity;
use slidebase_table::store::format::Metadata;

use crate::cells::best_graph;
use crate::engine::{Node, NodeSpec, Record, Simd, Space};
use crate::hubs::best_hubs;
use crate::publish::{Body, publish_body};
use crate::run::{Cost, Run};
use crate::search::{self, Levels, Searched};

/// The seconds of one core for each arrangement that is counted, and for each entry that is stored.
const ARRANGEMENT_SECONDS: f64 = 0.55e-9;
const ENTRY_SECONDS: f64 = 3e-9;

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
    /// Its nodes are the cells of the blank.
    pub(crate) space: Space,
    nodes: Vec<Node>,
}

impl FullPlan {
    pub(crate) fn new(goal: &Position, stored: Stored) -> FullPlan {
        let graph = best_graph(&Identity::new(TableKind::Full, goal));
        let board = &graph.board;
        let all_cells = (1 << board.order.len()) - 1;
        let hubs = match stored {
            Stored::Nothing => 0,
            Stored::Hubs => best_hubs(&graph),
            Stored::EveryCell => graph.all(),
        };
        let spec = |(cell, &is_odd): (usize, &bool)| NodeSpec { is_odd, is_recorded: hubs >> cell & 1 == 1 };
        let specs: Vec<NodeSpec> = board.odd_distance.iter().enumerate().map(spec).collect();
        let edges = |cell: usize| {
            board.neighbours[cell].iter().map(move |&next| (next.into(), Lift::of_blank(cell as u8, next)))
        };
        let record = Record { distance_bits: 16, direction_bits: 2 };
        let (space, nodes) = Space::new((board.tiles(), false), &specs, board.home.into(), edges, record);
        let odd_cells = (0..).zip(&board.odd_distance).map(|(cell, &is_odd)| u32::from(is_odd) << cell).sum();
        let space = space.with_cells(&nodes, |blank| all_cells ^ 1 << blank, odd_cells);
        FullPlan { graph, hubs, has_holes: goal.board().has_holes(), space, nodes }
    }

    /// Half of a rectangle's diameter fits six bits. Other shapes usually need seven; one that needs more
    /// asks for the room when it gets there.
    pub(crate) fn distance_planes(&self) -> usize {
        6 + usize::from(self.has_holes)
    }

    /// All but what depends on where the search is placed.
    pub(crate) fn cost(&self) -> Cost {
        let entries = f64::from(self.hubs.count_ones()) * rank_count(self.graph.board.tiles()) as f64;
        Cost {
            disk: 1.004 * entries + 4096.0,
            core_seconds: self.space.arrangements() as f64 * ARRANGEMENT_SECONDS + entries * ENTRY_SECONDS,
            ..Cost::NOTHING
        }
    }

    pub(crate) fn publish(&self, file: &TableFile, searched: &Searched, run: &Run) -> Result<(), Error> {
        let histogram = search::histogram(searched.tallies);
        let layout = Layout::new(self.graph.clone(), self.hubs, histogram.len() - 1);
        let metadata = Metadata::new(file.goal(), layout.body_len(), layout.content(histogram));
        let mut entries = Entries {
            space: &self.space,
            searched,
            levels: Levels::new(&self.space),
            hubs: layout.hub_nodes().map(|hub| self.nodes[usize::from(hub)]).collect(),
            layout: &layout,
            simd: run.simd,
        };
        publish_body(file, &metadata, &mut entries, run)
    }
}

/// What counting would take on a board that is too large to be planned.
pub(crate) fn count_cost(cells: usize) -> Cost {
    let arrangements: f64 = (3..=cells).map(|factor| factor as f64).product();
    // One colour, at 60 arrangements in 8 bytes, and half as much again in borders.
    Cost { memory: 0.1 * arrangements, core_seconds: arrangements * ARRANGEMENT_SECONDS, ..Cost::NOTHING }
}

struct Entries<'a> {
    space: &'a Space,
    searched: &'a Searched<'a>,
    levels: Levels<'a>,
    hubs: Vec<Node>,
    layout: &'a Layout,
    simd: Simd,
}

impl Entries<'_> {
    fn page_bytes(&self) -> u64 {
        (self.space.page_len() * self.layout.entry_len) as u64
    }

    /// The body is the pages of each hub in turn.
    fn locate(&self, body_page: u64) -> (Node, usize) {
        let pages = self.space.pages() as u64;
        (self.hubs[(body_page / pages) as usize], (body_page % pages) as usize)
    }
}

impl Body for Entries<'_> {
    fn window_chunks(&self) -> usize {
        self.searched.window_chunks()
    }

    fn prepare(&mut self, window: Range<u64>) -> Result<(), Error> {
        let body_pages = window.start / self.page_bytes()..window.end.div_ceil(self.page_bytes());
        let pages: Vec<(Node, usize)> = body_pages.map(|page| self.locate(page)).collect();
        self.searched.load(&mut self.levels, pages.into_iter())
    }

    fn fill(&self, mut offset: u64, mut bytes: &mut [u8]) {
        let entry_len = self.layout.entry_len;
        let words = self.space.page_words();
        let page_bytes = self.page_bytes();
        let mut entries = vec![0; (60 * words + 4) * entry_len];
        while !bytes.is_empty() {
            let (hub, page) = self.locate(offset / page_bytes);
            let page = self.levels.page(hub, page);
            let weights = |unit: u32| (0..).map(move |bit| (unit << bit) as u16);
            let mut sets: Vec<(&[u64], u16)> = page.direction_bits().zip(weights(1)).collect();
            sets.extend(page.distance_bits().zip(weights(self.layout.radix)));
            // What was never reached is in no other set, so its entry is this weight alone: all ones.
            let unreached = page.unreached();
            sets.extend(unreached.as_deref().map(|set| (set, u16::MAX >> (16 - 8 * entry_len))));
            self.simd.weigh(&sets, words, entry_len, &mut entries);

            let rest = &entries[(offset % page_bytes) as usize..page_bytes as usize];
            let part = bytes.split_off_mut(..bytes.len().min(rest.len())).expect("the part fits");
            part.copy_from_slice(&rest[..part.len()]);
            offset += part.len() as u64;
        }
    }
}
