//! One level's work, cut into tasks, and the pages that each task has to pull.

use slidebase_table::index::Lift;

use super::program::Programs;
use super::space::{PageMap, Space};

/// What a slot holds after its side's last level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Empty,
    Unchanged,
    Changed,
}

/// What all the tasks of a level read.
pub(super) struct Level<'a> {
    pub(super) space: &'a Space,
    pub(super) colour: usize,
    /// The Gray code of half this level's distance.
    pub(super) code: u16,
    pub(super) page_map: &'a PageMap,
    pub(super) programs: &'a Programs,
    pub(super) source: &'a [u64],
    pub(super) source_marks: &'a [Mark],
}

/// What one task writes.
pub(super) struct Task<'a> {
    pub(super) first_slot: usize,
    pub(super) reached: &'a mut [u64],
    pub(super) counts: &'a mut [u16],
    pub(super) marks: &'a mut [Mark],
    pub(super) codes: &'a mut [u16],
    pub(super) directions: Vec<&'a mut [u64]>,
    pub(super) distances: Vec<&'a mut [u64]>,
}

/// One source page to merge into one of the task's slots.
#[derive(Clone, Copy)]
pub(super) struct Pull {
    pub(super) slot: u16,
    /// The slot's page in the task's planes.
    pub(super) recorded: Option<u16>,
    pub(super) source: u32,
    pub(super) lift: Lift,
    /// The slot's node, and the number of its edge.
    pub(super) node: u32,
    pub(super) direction: u8,
    /// Whether the slot's pulls give all that it held as well, so that it need not be read.
    pub(super) is_whole: bool,
}

impl Task<'_> {
    /// Starts the task, and lists the pulls that can bring something new: into a page that is not full, from
    /// one that has changed. An unrecorded slot with up to `whole_edges` edges then pulls all its sources.
    #[inline(always)]
    pub(super) fn plan(&mut self, level: &Level, whole_edges: usize) -> Vec<Pull> {
        for mark in self.marks.iter_mut() {
            *mark = if *mark == Mark::Empty { Mark::Empty } else { Mark::Unchanged };
        }
        let (space, colour) = (level.space, level.colour);
        let (nodes, source_nodes, page_len) =
            (space.nodes(colour), space.nodes(1 - colour), space.page_len());
        let (mut page, mut node) = (self.first_slot / nodes, self.first_slot % nodes);
        let (mut pulls, mut next_recorded) = (Vec::with_capacity(4 * self.counts.len()), 0);
        for (slot, &count) in (0..).zip(self.counts.iter()) {
            let recorded = (node < space.recorded(colour)).then_some(next_recorded);
            next_recorded += u16::from(recorded.is_some());
            if usize::from(count) < page_len {
                let (edges, first, mut has_news) = (space.edges(colour, node), pulls.len(), false);
                let is_whole = recorded.is_none() && edges.len() <= whole_edges;
                for (direction, edge) in (0..).zip(edges) {
                    let (source_page, lift) = level.page_map.follow(edge.lift, page);
                    let source = source_page * source_nodes + edge.to as usize;
                    let mark = level.source_marks[source];
                    has_news |= mark == Mark::Changed;
                    if mark == Mark::Changed || is_whole && mark == Mark::Unchanged {
                        let (source, node) = (source as u32, node as u32);
                        pulls.push(Pull { slot, recorded, source, lift, node, direction, is_whole });
                    }
                }
                if !has_news {
                    pulls.truncate(first);
                }
            }
            (page, node) = if node + 1 == nodes { (page + 1, 0) } else { (page, node + 1) };
        }
        pulls
    }
}
