//! Where a full table keeps each entry, and what an entry's number means.

use std::ops::Range;

use slidebase_puzzle::Metric;

use super::{CellGraph, NodeGraph};
use crate::index::members;
use crate::store::Identity;
use crate::store::format::{Content, FullContent};
use crate::{Fault, TableKind};

/// The arrangement of a full table's body.
///
/// Each hub has one entry per rank, which is all ones if the goal cannot be reached. On a two-coloured graph
/// the hub gives the distance's parity, and an entry is `distance / 2 * radix + direction`: with a radix of
/// 3, the entry 22 on an odd hub says distance 15 and direction 1. Otherwise it is just the distance.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The nodes.
    pub graph: NodeGraph,
    /// The nodes that have entries, one bit each.
    pub hubs: u64,
    /// Bytes per entry: 1 or 2.
    pub entry_len: usize,
    /// The most edges that a hub has; or 1, if entries hold no direction.
    pub radix: u32,
    /// What one step of `entry / radix` adds to the distance: 2 or 1.
    pub(super) stride: u32,
}

impl Layout {
    /// The layout with the narrowest entries that hold `diameter`.
    pub fn new(graph: NodeGraph, hubs: u64, diameter: usize) -> Layout {
        let most_edges = members(hubs).map(|hub| graph.node(hub as u8).edges.len() as u32).fold(1, u32::max);
        let (radix, stride) = if graph.is_two_coloured() { (most_edges, 2) } else { (1, 1) };
        let values = (diameter / stride as usize + 1) * radix as usize;
        let entry_len = if values > usize::from(u8::MAX) { 2 } else { 1 };
        Layout { graph, hubs, entry_len, radix, stride }
    }

    /// Accepts nothing that could make a later look-up go out of bounds or round in circles.
    /// Returns the histogram too.
    pub(super) fn read<'a>(
        identity: &Identity,
        content: &'a Content,
        body_len: u64,
    ) -> Result<(Layout, &'a [u64]), Fault> {
        let require = |holds: bool, what: &str| match holds {
            true => Ok(()),
            false => Err(Fault::inconsistent(format!("its {what} cannot be right"))),
        };
        let Content::Full(FullContent { anchors, order, hubs, entry_len, histogram, .. }) = content else {
            return Err(Fault::OtherBoard { holds: identity.to_string() });
        };
        let Identity { goal, labels, metric, .. } = identity;
        let has_index = match labels {
            Some(labels) => labels.index(goal).is_some(),
            None => order.len() <= TableKind::MAX_FULL_CELLS,
        };
        let mut sorted: Vec<usize> = order.iter().map(|&cell| cell.into()).collect();
        sorted.sort_unstable();
        require(has_index && goal.board().cells().eq(sorted), "cell order")?;

        let mut graph = NodeGraph::new(CellGraph::new(goal, labels.as_ref(), order.clone()), *metric);
        require(anchors.len() == graph.nodes.len(), "anchors")?;
        for (node, anchor) in graph.nodes.iter_mut().zip(anchors) {
            require(node.cells.contains(anchor), "anchors")?;
            node.anchor = *anchor;
        }
        require(
            hubs.is_sorted_by(|a, b| a < b) && hubs.iter().all(|hub| graph.numbers().contains(hub)),
            "hubs",
        )?;
        let hubs = hubs.iter().map(|hub| 1 << hub).sum();
        require(graph.is_cut_by(hubs), "hubs")?;

        // No product below can overflow, since a cell has at most two nodes, and an entry two bytes.
        let positions = graph.board.index.rank_count().saturating_mul(order.len() as u64);
        require(positions < u64::MAX / 4, "labels")?;
        let goals = graph.board.goals.len() as u64;
        let layout = Layout { entry_len: (*entry_len).into(), ..Layout::new(graph, hubs, 0) };
        require(matches!(entry_len, 1 | 2) && layout.body_len() == body_len, "length")?;
        let counted = histogram.iter().try_fold(0u64, |sum, &count| sum.checked_add(count));
        let is_plausible = histogram.first() == Some(&goals) && !histogram.contains(&0);
        require(is_plausible && counted.is_some_and(|counted| counted <= positions), "histogram")?;
        Ok((layout, histogram))
    }

    /// The metadata that describes this layout.
    pub fn content(&self, histogram: Vec<u64>) -> Content {
        let NodeGraph { board, metric, nodes } = &self.graph;
        Content::Full(FullContent {
            in_slides: *metric == Metric::Slides,
            labels: board.labels.as_ref().map_or(Vec::new(), |labels| labels.cells().to_vec()),
            anchors: nodes.iter().map(|node| node.anchor).collect(),
            order: board.order.clone(),
            hubs: self.hub_nodes().collect(),
            entry_len: self.entry_len as u8,
            histogram,
        })
    }

    /// The hubs, in the order of their entries.
    pub fn hub_nodes(&self) -> impl Iterator<Item = u8> {
        members(self.hubs).map(|hub| hub as u8)
    }

    /// The bytes that one hub takes.
    pub fn hub_len(&self) -> u64 {
        self.graph.board.index.rank_count() * self.entry_len as u64
    }

    /// The bytes that all hubs take.
    pub fn body_len(&self) -> u64 {
        u64::from(self.hubs.count_ones()) * self.hub_len()
    }

    /// The entry of an arrangement that cannot reach the goal.
    #[inline(always)]
    pub fn unreachable(&self) -> u32 {
        (1 << (8 * self.entry_len)) - 1
    }

    pub(super) fn is_hub(&self, node: u8) -> bool {
        self.hubs >> node & 1 == 1
    }

    /// Where a hub's entries begin in the body.
    pub(super) fn start(&self, hub: u8) -> usize {
        (self.hubs & ((1 << hub) - 1)).count_ones() as usize * self.hub_len() as usize
    }

    /// The part of a node's distances that its entries leave out.
    pub(super) fn parity(&self, node: u8) -> u32 {
        u32::from(self.graph.is_two_coloured() && self.graph.board.odd_distance[usize::from(node)])
    }

    /// The entries that [`Layout::decode`] to `distance`, by their direction. With a radix of 3, distance 14
    /// has 21, 22 and 23.
    #[inline(always)]
    pub(super) fn entries_of(&self, distance: u32) -> Range<u32> {
        let first = (distance >> (self.stride - 1)) * self.radix;
        first..first + self.radix
    }

    /// The distance in an entry, without its hub's parity, and the direction.
    #[inline(always)]
    pub(super) fn decode(&self, entry: u32) -> Option<(u32, u32)> {
        // Division by a variable is slow; for 16 bits and a radix up to 4 this product is exact.
        const RECIPROCALS: [u64; 4] = [1 << 20, 1 << 19, (1 << 20) / 3 + 1, 1 << 18];
        let strides = ((u64::from(entry) * RECIPROCALS[(self.radix as usize - 1) & 3]) >> 20) as u32;
        (entry != self.unreachable()).then_some((strides * self.stride, entry - strides * self.radix))
    }
}

/// The number in an entry's one or two bytes.
#[inline(always)]
pub(super) fn entry_value(bytes: &[u8]) -> u32 {
    u32::from(bytes[0]) | bytes.get(1).map_or(0, |&high| u32::from(high) << 8)
}
