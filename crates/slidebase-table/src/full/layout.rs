//! Where a full table keeps each entry, and what an entry's number means.

use slidebase_puzzle::Position;
use smallvec::SmallVec;

use crate::index::{Lift, Places, rank_count};
use crate::store::format::FullContent;
use crate::{Fault, TableKind};

/// A board's cells, numbered along the order in which tiles are read.
#[derive(Clone, Debug)]
pub struct CellGraph {
    /// The board's number for each cell.
    pub order: Vec<u8>,
    /// Each cell's neighbours, rising. A *direction* is a position in this list.
    pub neighbours: Vec<SmallVec<[u8; 4]>>,
    /// The blank's cell in the goal.
    pub home: u8,
    /// Whether each cell is an odd number of steps from `home`.
    pub odd_distance: Vec<bool>,
}

impl CellGraph {
    /// `order` must list each cell of the goal's board once.
    pub fn new(goal: &Position, order: Vec<u8>) -> CellGraph {
        let board = goal.board();
        let number = |cell| order.iter().position(|&at| usize::from(at) == cell).expect("a cell") as u8;
        let neighbours_of = |&cell: &u8| {
            let mut next: SmallVec<_> = board.neighbours(cell.into()).map(|(_, next)| number(next)).collect();
            next.sort_unstable();
            next
        };
        CellGraph {
            neighbours: order.iter().map(neighbours_of).collect(),
            home: number(goal.blank()),
            odd_distance: order
                .iter()
                .map(|&cell| board.manhattan(cell.into(), goal.blank()) % 2 == 1)
                .collect(),
            order,
        }
    }

    /// The number of tiles.
    pub fn tiles(&self) -> usize {
        self.order.len() - 1
    }

    /// Whether solvable arrangements with the blank on `cell` read as an odd order.
    ///
    /// Each move is one swap, so the permutation with the blank has the parity of the distance; taking
    /// the blank out of the sequence accounts for as many swaps as it has moved along the order.
    pub(crate) fn odd_order(&self, cell: u8) -> bool {
        self.odd_distance[usize::from(cell)] != ((cell ^ self.home) & 1 == 1)
    }

    /// Whether removing `hubs`, one bit a cell, leaves no cycle.
    pub fn is_cut_by(&self, hubs: u32) -> bool {
        // Strip leaves until none is left; only cycles survive.
        let mut left = ((1u32 << self.order.len()) - 1) & !hubs;
        let is_leaf = |left: u32, cell: usize| {
            left >> cell & 1 == 1
                && self.neighbours[cell].iter().filter(|&&next| left >> next & 1 == 1).count() < 2
        };
        while let Some(leaf) = (0..self.order.len()).find(|&cell| is_leaf(left, cell)) {
            left ^= 1 << leaf;
        }
        left == 0
    }

    /// Calls `visit` with every walk that extends `path` without stepping back and without passing a hub.
    /// The hubs must cut every cycle.
    pub fn each_walk(&self, hubs: u32, path: &mut Vec<u8>, visit: &mut impl FnMut(&[u8])) {
        visit(path);
        let cell = path[path.len() - 1];
        if hubs >> cell & 1 == 1 {
            return;
        }
        for &next in &self.neighbours[usize::from(cell)] {
            if path.len() < 2 || path[path.len() - 2] != next {
                path.push(next);
                self.each_walk(hubs, path, visit);
                path.pop();
            }
        }
    }
}

/// Where the tile at each place ends up when the blank follows `path`.
pub(crate) fn shuffle_along<'a>(path: impl IntoIterator<Item = &'a u8>) -> Places {
    let path: SmallVec<[u8; 16]> = path.into_iter().copied().collect();
    std::array::from_fn(|place| {
        path.windows(2).fold(place as u8, |place, step| Lift::of_blank(step[0], step[1]).apply(place))
    })
}

/// The arrangement of a full table's body.
///
/// Each hub has one entry per rank. An entry is `distance / 2 * radix + direction`, or all ones for an
/// arrangement that cannot reach the goal; the distance's parity follows from the hub.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The board.
    pub graph: CellGraph,
    /// The hubs, one bit a cell.
    pub hubs: u32,
    /// Bytes per entry: 1 or 2.
    pub entry_len: usize,
    /// The most neighbours that a hub has.
    pub radix: u32,
}

impl Layout {
    /// The layout with the narrowest entries that hold `diameter`.
    pub fn new(graph: CellGraph, hubs: u32, diameter: usize) -> Layout {
        let mut layout = Layout { graph, hubs, entry_len: 1, radix: 1 };
        let degrees = layout.hub_cells().map(|hub| layout.graph.neighbours[usize::from(hub)].len() as u32);
        layout.radix = degrees.fold(1, u32::max);
        if (diameter / 2 + 1) * layout.radix as usize > usize::from(u8::MAX) {
            layout.entry_len = 2;
        }
        layout
    }

    /// Accepts nothing that could make a later look-up go out of bounds or round in circles.
    pub(crate) fn read(goal: &Position, content: &FullContent, body_len: u64) -> Result<Layout, Fault> {
        let require = |holds: bool, what: &str| match holds {
            true => Ok(()),
            false => Err(Fault::inconsistent(format!("its {what} cannot be right"))),
        };
        let FullContent { order, hubs, entry_len, histogram } = content;
        let mut sorted: Vec<usize> = order.iter().map(|&cell| cell.into()).collect();
        sorted.sort_unstable();
        require(order.len() <= TableKind::MAX_FULL_CELLS && goal.board().cells().eq(sorted), "cell order")?;
        let graph = CellGraph::new(goal, order.clone());
        require(
            hubs.is_sorted_by(|a, b| a < b) && hubs.iter().all(|&hub| usize::from(hub) < order.len()),
            "hubs",
        )?;
        let hubs = hubs.iter().map(|hub| 1 << hub).sum();
        require(graph.is_cut_by(hubs), "hubs")?;
        let layout = Layout { entry_len: (*entry_len).into(), ..Layout::new(graph, hubs, 0) };
        require(matches!(entry_len, 1 | 2) && layout.body_len() == body_len, "length")?;
        let counts = 1..=rank_count(order.len());
        let is_plausible =
            histogram.first() == Some(&1) && histogram.iter().all(|count| counts.contains(count));
        require(is_plausible, "histogram")?;
        Ok(layout)
    }

    /// The metadata that describes this layout.
    pub fn content(&self, histogram: Vec<u64>) -> FullContent {
        let (order, entry_len) = (self.graph.order.clone(), self.entry_len as u8);
        FullContent { order, hubs: self.hub_cells().collect(), entry_len, histogram }
    }

    /// The hubs, in the order of their entries.
    pub fn hub_cells(&self) -> impl Iterator<Item = u8> {
        (0..self.graph.order.len() as u8).filter(|&cell| self.is_hub(cell))
    }

    /// The bytes that one hub takes.
    pub fn hub_len(&self) -> u64 {
        rank_count(self.graph.tiles()) * self.entry_len as u64
    }

    /// The bytes that all hubs take.
    pub fn body_len(&self) -> u64 {
        u64::from(self.hubs.count_ones()) * self.hub_len()
    }

    pub(crate) fn is_hub(&self, cell: u8) -> bool {
        self.hubs >> cell & 1 == 1
    }

    /// Where a hub's entries begin in the body.
    pub(crate) fn start(&self, hub: u8) -> usize {
        (self.hubs & ((1 << hub) - 1)).count_ones() as usize * self.hub_len() as usize
    }

    /// The distance and the direction in an entry of a hub at an odd or even distance.
    #[inline(always)]
    pub(crate) fn decode(&self, entry: u32, odd: bool) -> Option<(u32, u32)> {
        // Division by a variable is slow; for 16 bits and a radix up to 4 this product is exact.
        const RECIPROCALS: [u64; 4] = [1 << 20, 1 << 19, (1 << 20) / 3 + 1, 1 << 18];
        let half = ((u64::from(entry) * RECIPROCALS[(self.radix as usize - 1) & 3]) >> 20) as u32;
        (entry != (1 << (8 * self.entry_len)) - 1)
            .then_some((2 * half + u32::from(odd), entry - half * self.radix))
    }
}

/// The number in an entry's one or two bytes.
#[inline(always)]
pub(crate) fn entry_value(bytes: &[u8]) -> u32 {
    u32::from(bytes[0]) | bytes.get(1).map_or(0, |&high| u32::from(high) << 8)
}
